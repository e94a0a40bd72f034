// Figures and tables for a terminal.
#pragma once

#include <string>
#include <vector>

namespace cli {

inline constexpr double mebibyte = 1 << 20;

// Rows of cells, the headings first. Every row has a cell for each heading.
using Table = std::vector<std::vector<std::string>>;

// In characters, for UTF-8.
std::size_t width_of(const std::string& text);

// Aligns the first columns to the left and the others to the right.
std::string render(const Table& table, std::size_t left_columns = 1);

// About three significant digits, and never an exponent.
std::string figure(double value);

// "1 point", "2 points".
std::string counted(std::size_t count, const std::string& noun);

}  // namespace cli
