#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>

namespace ftgc {

// Each option is also read from the environment, as FTGC_ and its name in capitals.
struct Options {
  // What automatic collections examine: "NAME" or "NAME:key=value,key=value". Setting it starts the
  // policy afresh. Default: "adaptive".
  std::optional<std::string> policy = std::nullopt;

  // When they happen: any number of triggers, written like a policy and joined by `+`. Default:
  // "policy+request+idle", where `policy` stands for the policy's own rule.
  std::optional<std::string> trigger = std::nullopt;

  // A shared library with more policies and triggers. It stays loaded, even if another option is
  // refused. Setting it again adds another, and options() gives it as empty.
  std::optional<std::string> plugin = std::nullopt;

  // The most bytes of pages that may be in use. Default: 0, no limit.
  std::optional<size_t> heap_limit = std::nullopt;

  // Threads that work in a pause, the caller included. Default: 0, one for each core up to 16.
  std::optional<unsigned> collector_threads = std::nullopt;

  // The whole heap is due for collection when it has grown by both of these. Defaults: 4 MiB and
  // 100.
  std::optional<size_t> min_growth = std::nullopt;
  std::optional<unsigned> growth_percent = std::nullopt;

  // How long a thread waits for the `gil` lock before it forces a hand-over. Default: 5 ms.
  std::optional<std::chrono::microseconds> switch_interval = std::nullopt;

  // How long collect() waits for a thread that does not stop. After a tenth of this, the thread is
  // named on stderr. Default: 10 s.
  std::optional<std::chrono::microseconds> stall_timeout = std::nullopt;

  // Whether collections, with their finalizers, actions and destructors, run on a thread of their
  // own. An object that dies by count still does so on the thread that drops it. Default: false.
  std::optional<bool> finalizer_thread = std::nullopt;

  // Whether each collection prints a line on stderr. Default: false.
  std::optional<bool> log = std::nullopt;

  // A file to write a Chrome trace to, in place of what it holds. `%p` stands for the process id.
  // Default: "", for none.
  std::optional<std::string> trace = std::nullopt;
};

// Changes the options that are set in `changes`, at any time and on any thread. If one is not
// valid, it changes none and throws std::invalid_argument.
void configure(const Options& changes);

// The options in force, with every field set.
Options options();

}  // namespace ftgc
