#include "experiments/cli/escape_html.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include <algorithm>

namespace cli {

std::string escape_html(const std::string& text) {
  std::string safe = absl::StrReplaceAll(
      text, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}});
  // XML has no way to write most control characters.
  std::ranges::replace_if(safe, absl::ascii_iscntrl, ' ');
  return safe;
}

}  // namespace cli
