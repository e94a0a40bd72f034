// Tells on standard error how far a run has come.
#pragma once

#include <chrono>

#include "experiments/cli/run/schedule.h"

namespace cli {

// A terminal gets one line that changes. A log gets a line now and then.
class Progress {
 public:
  Progress(std::string name, const Schedule& schedule);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void starting(int round, const Point& point);
  void say(const std::string& news) const;

 private:
  void clear() const;

  std::string name_;
  const Schedule& schedule_;
  bool on_terminal_;
  int round_ = -1;
  std::chrono::steady_clock::time_point shown_;
};

}  // namespace cli
