#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string_view>

// What is known of a collection when it is over. Nothing here depends on the variant.
namespace ftgc {

// An object's age is its generation: 0 until it survives a collection, and at most this.
inline constexpr int oldest_age = 2;

// A name that is known at compile time, so a record can keep it for ever.
class Label : public std::string_view {
 public:
  constexpr Label() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): written as a plain literal
  consteval Label(const char* text) : std::string_view(text) {}
};

// A short list that needs no allocation. It ignores what does not fit.
template <class T, size_t capacity>
class Few {
 public:
  void push_back(const T& item) {
    if (size_ < capacity) items_[size_++] = item;
  }
  size_t size() const { return size_; }
  const T& operator[](size_t index) const { return items_[index]; }
  T* begin() { return items_.data(); }
  T* end() { return items_.data() + size_; }
  const T* begin() const { return items_.data(); }
  const T* end() const { return items_.data() + size_; }

 private:
  std::array<T, capacity> items_{};
  size_t size_ = 0;
};

// A thread as the system knows it.
struct ThreadLabel {
  int id = 0;                      // from gettid()
  std::array<char, 16> text = {};  // ends with a zero

  std::string_view name() const { return text.data(); }
  bool operator==(const ThreadLabel&) const = default;
};

struct PauseRecord {
  std::chrono::steady_clock::time_point began;  // when the threads were asked to stop
  std::chrono::nanoseconds to_safepoint{};      // until the last of them had
  std::chrono::nanoseconds length{};            // until they were let go
  std::chrono::nanoseconds parallel{};  // of that, in work that the collector's threads can share
  ThreadLabel last_thread = {};         // to stop; its id is 0 if none had to
};

struct Phase {
  Label name;
  std::chrono::nanoseconds time{};
};

struct Counter {
  Label name;
  int64_t value = 0;
};

struct Collection {
  size_t collected = 0;  // traced objects found unreachable and not revived
  size_t revived = 0;    // found unreachable, then reached again by a finalizer or an action
  size_t examined = 0;
  size_t collected_bytes = 0;  // the cells of the collected objects
  size_t examined_bytes = 0;
  bool skipped = false;  // it did not take place: see collect() and after_collection()

  Label cause = {};              // "collect", "out-of-memory", or what the trigger said
  std::string_view policy = {};  // that chose the set; empty if the caller did

  // Every object of this age or younger was examined. It is -1 for any other set.
  int generation = -1;

  std::chrono::steady_clock::time_point began = {};
  std::chrono::nanoseconds duration{};  // on the collecting thread, the teardown included
  std::chrono::nanoseconds pause{};     // the sum of `pauses`
  Few<PauseRecord, 3> pauses = {};
  Few<Phase, 16> phases = {};  // the policy's, and the engine's
  Few<Counter, 8> counters = {};
};

}  // namespace ftgc
