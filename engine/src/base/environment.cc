#include "base/environment.h"

#include <cstdlib>
#include <optional>
#include <stdexcept>
#include <string>

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>

#include "base/parse.h"

namespace ftgc::detail {
namespace {

// A program that runs with raised privileges sees none, since FTGC_PLUGIN loads code.
std::optional<std::string> read_text(const char* name) {
  const absl::string_view text =
      absl::StripAsciiWhitespace(absl::NullSafeStringView(secure_getenv(name)));
  return text.empty() ? std::nullopt : std::optional(std::string(text));
}

template <class T>
std::optional<T> read(const char* name, const Syntax<T>& syntax) {
  const std::optional<std::string> text = read_text(name);
  if (!text) return std::nullopt;
  if (std::optional<T> value = syntax.parse(absl::AsciiStrToLower(*text))) return value;
  throw std::invalid_argument(
      absl::StrFormat("ftgc: %s is \"%s\", but should be %s", name, *text, syntax.expected));
}

std::optional<std::chrono::microseconds> read_time(const char* name) {
  const auto time = read(name, syntax::duration);
  if (!time) return std::nullopt;
  return std::chrono::duration_cast<std::chrono::microseconds>(*time);
}

}  // namespace

Options options_from_environment() {
  return {
      .policy = read_text("FTGC_POLICY"),
      .trigger = read_text("FTGC_TRIGGER"),
      .plugin = read_text("FTGC_PLUGIN"),
      .heap_limit = read("FTGC_HEAP_LIMIT", syntax::bytes),
      .collector_threads = read("FTGC_COLLECTOR_THREADS", syntax::number),
      .min_growth = read("FTGC_MIN_GROWTH", syntax::bytes),
      .growth_percent = read("FTGC_GROWTH_PERCENT", syntax::number),
      .switch_interval = read_time("FTGC_SWITCH_INTERVAL"),
      .stall_timeout = read_time("FTGC_STALL_TIMEOUT"),
      .finalizer_thread = read("FTGC_FINALIZER_THREAD", syntax::on_or_off),
      .log = read("FTGC_LOG", syntax::on_or_off),
      .trace = read_text("FTGC_TRACE"),
  };
}

}  // namespace ftgc::detail
