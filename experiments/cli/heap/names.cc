#include "experiments/cli/heap/names.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

namespace cli {

std::string shown_name(const std::string& name) {
  constexpr std::size_t most_characters = 80;
  if (name.empty()) return "(no name)";
  std::string text;
  std::size_t characters = 0;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const auto byte = static_cast<unsigned char>(name[at]);
    if ((byte & 0xc0) != 0x80 && ++characters > most_characters) return text + "…";
    const bool wide_control = byte == 0xc2 && static_cast<unsigned char>(name[at + 1]) < 0xa0;
    if (wide_control) ++at;
    if (wide_control || absl::ascii_iscntrl(byte)) {
      absl::StrAppendFormat(&text, "\\x%02x", static_cast<unsigned char>(name[at]));
    } else {
      text += name[at];
    }
  }
  return text;
}

std::string name_and_id(const ftgc::HeapGraph& graph, ftgc::NodeId node) {
  return absl::StrCat(shown_name(graph.type_name(node)), " @", graph.nodes[node].address);
}

}  // namespace cli
