// Figures and tables for a terminal.
#pragma once

#include <string>
#include <vector>

namespace cli {

inline constexpr double mebibyte = 1 << 20;

// Rows of cells, the headings first. Every row has a cell for each heading.
using Table = std::vector<std::vector<std::string>>;

// Aligns the first column to the left and the others to the right.
std::string render(const Table& table);

// About three significant digits, and never an exponent.
std::string figure(double value);

}  // namespace cli
