#pragma once

#include <string>

namespace cli {

// Safe in an element or a quoted attribute, of HTML or SVG.
std::string escape_html(const std::string& text);

}  // namespace cli
