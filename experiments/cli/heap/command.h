// `ftgc heap`: what a heap snapshot holds, and what keeps it alive.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>

namespace cli {

struct HeapCommand {
  int operator()() const;

  std::filesystem::path file;
  std::size_t top = 10;
  std::optional<std::uint64_t> object;
  std::filesystem::path picture;
  std::size_t limit = 30;
};

}  // namespace cli
