#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

#include <ftgc/policy/scratch.h>
#include <ftgc/record.h>

namespace ftgc {

template <class T>
struct Parameter {
  Label name;
  T usual;
  Label about;
  T least = {};
  T most = {};  // zero for no limit
};

// What the constructor of a policy or trigger takes. Reading a parameter declares it, so the
// constructor must read the same ones every time. A bad value throws std::invalid_argument.
class Setup {
 public:
  virtual int64_t integer(const Parameter<int64_t>& parameter) = 0;
  virtual double real(const Parameter<double>& parameter) = 0;
  virtual size_t bytes(const Parameter<size_t>& parameter) = 0;  // written as 4096, 256K or 1.5M
  virtual std::chrono::nanoseconds duration(
      const Parameter<std::chrono::nanoseconds>& parameter) = 0;  // written as 500us or 2ms

  // For a policy: while it is in force, new memory comes in the system's small pages. The first
  // touch of a huge one can take milliseconds.
  virtual void avoid_huge_pages() = 0;

  template <class T>
  Scratch<T> scratch() {
    return Scratch<T>(reserve(sizeof(T)));
  }

 protected:
  ~Setup() = default;

 private:
  virtual ScratchMemory reserve(size_t entry_size) = 0;
};

}  // namespace ftgc
