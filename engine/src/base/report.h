#pragma once

#include <cstdio>
#include <cstdlib>
#include <string_view>

#include <absl/strings/str_format.h>

// Messages on stderr. They do not allocate, so they work when memory has run out.
namespace ftgc::detail {

// Abseil may be built with a string_view of its own.
inline absl::string_view printable(std::string_view text) { return {text.data(), text.size()}; }

template <class... Args>
[[gnu::cold]] void warn(const absl::FormatSpec<Args...>& format, const Args&... args) noexcept {
  char text[1024];
  absl::SNPrintF(text, sizeof text, format, args...);
  std::fprintf(stderr, "ftgc: %s\n", text);
}

// For misuse that would corrupt the heap, found where nothing can be thrown.
template <class... Args>
[[noreturn, gnu::cold]] void fatal(const absl::FormatSpec<Args...>& format,
                                   const Args&... args) noexcept {
  warn(format, args...);
  std::abort();
}

}  // namespace ftgc::detail
