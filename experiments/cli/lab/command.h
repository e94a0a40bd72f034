#pragma once

#include <filesystem>

namespace cli {

struct LabCommand {
  // This process becomes the worker, which so has the terminal and its signals to itself.
  [[noreturn]] int operator()() const;

  std::filesystem::path scene;
  std::filesystem::path html;
  bool interactive = false;
};

}  // namespace cli
