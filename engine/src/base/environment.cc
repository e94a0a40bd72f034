#include "base/environment.h"

#include <cstdlib>
#include <optional>
#include <stdexcept>
#include <string>

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_format.h>
#include <absl/strings/strip.h>
#include <absl/time/time.h>

namespace ftgc::detail {
namespace {

std::optional<std::string> parse_name(absl::string_view text) { return std::string(text); }

std::optional<unsigned> parse_number(absl::string_view text) {
  unsigned number = 0;
  return absl::SimpleAtoi(text, &number) ? std::optional(number) : std::nullopt;
}

std::optional<bool> parse_switch(absl::string_view text) {
  bool on = false;
  return absl::SimpleAtob(text, &on) ? std::optional(on) : std::nullopt;
}

// 4096, 256M, 1.5g, 2GB, 2GiB: all in powers of 1024.
std::optional<size_t> parse_bytes(absl::string_view text) {
  constexpr absl::string_view units = "kmgt";
  if (!absl::ConsumeSuffix(&text, "ib")) absl::ConsumeSuffix(&text, "b");
  double scale = 1;
  if (const size_t unit = text.empty() ? units.npos : units.find(text.back()); unit != units.npos) {
    scale = static_cast<double>(size_t{1024} << 10 * unit);
    text.remove_suffix(1);
  }
  double number = 0;
  if (!absl::SimpleAtod(text, &number) || !(number >= 0 && number * scale < 0x1p63)) return {};
  return static_cast<size_t>(number * scale);
}

std::optional<std::chrono::microseconds> parse_duration(absl::string_view text) {
  absl::Duration duration;
  if (!absl::ParseDuration(text, &duration)) return std::nullopt;
  return absl::ToChronoMicroseconds(duration);
}

template <class T>
std::optional<T> read(const char* name, std::optional<T> (*parse)(absl::string_view),
                      const char* expected) {
  const absl::string_view text =
      absl::StripAsciiWhitespace(absl::NullSafeStringView(std::getenv(name)));
  if (text.empty()) return std::nullopt;
  if (std::optional<T> value = parse(absl::AsciiStrToLower(text))) return value;
  throw std::invalid_argument(
      absl::StrFormat("ftgc: %s is \"%s\", but should be %s", name, text, expected));
}

}  // namespace

Options options_from_environment() {
  const char* const size = "a size such as 1048576, 256M or 2G";
  const char* const number = "a whole number";
  const char* const time = "a time with its unit, such as 500us, 5ms or 10s";
  return {
      .policy = read("FTGC_POLICY", parse_name, "a name"),
      .heap_limit = read("FTGC_HEAP_LIMIT", parse_bytes, size),
      .collector_threads = read("FTGC_COLLECTOR_THREADS", parse_number, number),
      .min_growth = read("FTGC_MIN_GROWTH", parse_bytes, size),
      .growth_percent = read("FTGC_GROWTH_PERCENT", parse_number, number),
      .switch_interval = read("FTGC_SWITCH_INTERVAL", parse_duration, time),
      .stall_timeout = read("FTGC_STALL_TIMEOUT", parse_duration, time),
      .finalizer_thread = read("FTGC_FINALIZER_THREAD", parse_switch, "1, 0, true or false"),
  };
}

}  // namespace ftgc::detail
