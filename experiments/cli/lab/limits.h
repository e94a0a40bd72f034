#pragma once

#include <cstddef>

namespace cli::lab {

inline constexpr std::size_t most_file_bytes = 1 << 20;
inline constexpr std::size_t most_lines = 10'000;
inline constexpr std::size_t most_line_bytes = 500;  // which bounds the parser's recursion too
inline constexpr std::size_t most_threads = 16;

// Each step copies the heap.
inline constexpr std::size_t most_objects = 1'000;

// Each frame of a page is a drawing of its own.
inline constexpr std::size_t most_page_steps = 300;
inline constexpr std::size_t most_page_objects = 50;
inline constexpr std::size_t most_page_edges = 200;

}  // namespace cli::lab
