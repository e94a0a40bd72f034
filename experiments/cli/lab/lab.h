// Runs statements on the engine, one at a time.
#pragma once

#include <ftgc/record.h>

#include <memory>

#include "experiments/cli/lab/picture.h"

namespace cli::lab {

struct Step {
  int line = 0;
  std::string source;
  std::vector<std::string> output = {};
  std::vector<ftgc::Collection> collections = {};
  std::vector<int> mourned = {};  // the objects whose finalizers or actions ran
  Picture after = {};
  std::optional<Mistake> mistake = {};  // the rest tells what happened all the same

  std::string indented_output() const;
  std::string transcript() const { return "> " + source + "\n" + indented_output(); }
};

// It takes over the heap's policy and exception handler, so a process has one at a time. The thread
// that makes it is the scene's `main`.
class Lab {
 public:
  Lab();
  ~Lab();

  Step run(const Statement& statement);

 private:
  class Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace cli::lab
