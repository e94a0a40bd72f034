#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include <absl/strings/string_view.h>

// The values of options and parameters, from text in lower case.
namespace ftgc::detail {

template <class T>
struct Syntax {
  const char* name;
  const char* expected;
  std::optional<T> (*parse)(absl::string_view text);
  std::string (*print)(T value);
};

namespace syntax {
extern const Syntax<bool> on_or_off;
extern const Syntax<unsigned> number;
extern const Syntax<int64_t> integer;
extern const Syntax<double> real;
extern const Syntax<size_t> bytes;
extern const Syntax<std::chrono::nanoseconds> duration;
}  // namespace syntax

}  // namespace ftgc::detail
