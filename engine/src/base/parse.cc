#include "base/parse.h"

#include <cmath>

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/strip.h>
#include <absl/time/time.h>

namespace ftgc::detail {
namespace {

constexpr absl::string_view byte_units = "kmgt";

template <class T>
std::string print_number(T value) {
  return absl::StrCat(value);
}

template <class T>
std::optional<T> parse_whole(absl::string_view text) {
  T number = 0;
  return absl::SimpleAtoi(text, &number) ? std::optional(number) : std::nullopt;
}

std::optional<double> parse_real(absl::string_view text) {
  double number = 0;
  if (!absl::SimpleAtod(text, &number) || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::optional<bool> parse_switch(absl::string_view text) {
  bool on = false;
  return absl::SimpleAtob(text, &on) ? std::optional(on) : std::nullopt;
}

// 4096, 256M, 1.5g, 2GB, 2GiB: all in powers of 1024.
std::optional<size_t> parse_bytes(absl::string_view text) {
  if (!absl::ConsumeSuffix(&text, "ib")) absl::ConsumeSuffix(&text, "b");
  double scale = 1;
  if (const size_t unit = text.empty() ? text.npos : byte_units.find(text.back());
      unit != text.npos) {
    scale = static_cast<double>(size_t{1024} << 10 * unit);
    text.remove_suffix(1);
  }
  const std::optional<double> number = parse_real(text);
  if (!number || *number < 0 || *number * scale >= 0x1p63) return std::nullopt;
  return static_cast<size_t>(*number * scale);
}

std::string print_bytes(size_t bytes) {
  std::string unit;
  for (const char next : byte_units) {
    if (bytes == 0 || bytes % 1024 != 0) break;
    bytes /= 1024;
    unit = absl::ascii_toupper(static_cast<unsigned char>(next));
  }
  return absl::StrCat(bytes, unit);
}

std::optional<std::chrono::nanoseconds> parse_duration(absl::string_view text) {
  absl::Duration duration;
  if (!absl::ParseDuration(text, &duration)) return std::nullopt;
  return absl::ToChronoNanoseconds(duration);
}

std::string print_duration(std::chrono::nanoseconds time) {
  return absl::FormatDuration(absl::FromChrono(time));
}

}  // namespace

namespace syntax {
constinit const Syntax<bool> on_or_off{"switch", "1, 0, true or false", parse_switch, print_number};
constinit const Syntax<unsigned> number{"number", "a whole number", parse_whole, print_number};
constinit const Syntax<int64_t> integer{"integer", "a whole number", parse_whole, print_number};
constinit const Syntax<double> real{"real", "a number", parse_real, print_number};
constinit const Syntax<size_t> bytes{"bytes", "a size such as 1048576, 256M or 2G", parse_bytes,
                                     print_bytes};
constinit const Syntax<std::chrono::nanoseconds> duration{
    "duration", "a time with its unit, such as 500us, 5ms or 10s", parse_duration, print_duration};
}  // namespace syntax

}  // namespace ftgc::detail
