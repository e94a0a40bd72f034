#include "base/json.h"

#include <cstddef>
#include <cstdint>

#include <absl/strings/str_format.h>

namespace ftgc::detail {
namespace {

// The bytes of the first character, or zero if they are not well-formed UTF-8.
size_t character_length(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0x80) return 1;
  const size_t length = lead < 0xc0 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : lead < 0xf8 ? 4 : 0;
  if (length == 0 || length > text.size()) return 0;

  uint32_t code = lead & (0x7fU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if ((byte & 0xc0) != 0x80) return 0;
    code = code << 6 | static_cast<uint32_t>(byte & 0x3f);
  }
  constexpr uint32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xd800 && code < 0xe000;
  return code < least_code[length] || code > 0x10ffff || surrogate ? 0 : length;
}

}  // namespace

std::string json_string(std::string_view text) {
  std::string quoted = "\"";
  while (!text.empty()) {
    const size_t length = character_length(text);
    if (length == 0) {
      quoted += "\\ufffd";
    } else if (static_cast<uint8_t>(text[0]) < 0x20) {
      absl::StrAppendFormat(&quoted, "\\u%04x", text[0]);
    } else {
      if (text[0] == '"' || text[0] == '\\') quoted += '\\';
      quoted += text.substr(0, length);
    }
    text.remove_prefix(length == 0 ? 1 : length);
  }
  quoted += '"';
  return quoted;
}

}  // namespace ftgc::detail
