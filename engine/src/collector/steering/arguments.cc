#include "collector/steering/arguments.h"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include "base/report.h"
#include "base/settings.h"
#include "memory/arena.h"

namespace ftgc::detail {
namespace {

std::string plain(absl::string_view text) {
  return absl::AsciiStrToLower(absl::StripAsciiWhitespace(text));
}

std::pair<absl::string_view, absl::string_view> split_at(absl::string_view text, char separator) {
  return absl::StrSplit(text, absl::MaxSplits(separator, 1));
}

}  // namespace

Arguments::Arguments(absl::string_view text, const std::string& option)
    : context_(absl::StrFormat("ftgc: %s says \"%s\", but ", option, text)) {
  const auto [name, list] = split_at(text, ':');
  name_ = plain(name);
  for (const absl::string_view item : absl::StrSplit(list, ',', absl::SkipWhitespace())) {
    if (item.find('=') == item.npos) refuse("each parameter is written as key=value");
    const auto [key, value] = split_at(item, '=');
    if (!values_.emplace(plain(key), plain(value)).second) refuse(plain(key) + " is given twice");
  }
}

void Arguments::refuse(const std::string& reason) const {
  throw std::invalid_argument(context_ + reason);
}

void Arguments::refuse_undeclared() const {
  std::vector<std::string> keys;
  keys.reserve(declared_.size());
  for (const Offer::Setting& setting : declared_) keys.push_back(setting.name);
  for (const auto& [key, value] : values_) {
    if (std::ranges::find(keys, key) != keys.end()) continue;
    if (keys.empty()) refuse(name_ + " has no parameters");
    refuse(absl::StrFormat("%s has no parameter \"%s\". It has: %s", name_, key,
                           absl::StrJoin(keys, ", ")));
  }
}

template <class T>
T Arguments::read(const Parameter<T>& parameter, const Syntax<T>& syntax) {
  const std::string key = plain(printable(parameter.name));
  declared_.push_back(
      {key, syntax.name, syntax.print(parameter.usual), std::string(parameter.about)});
  const auto given = values_.find(key);
  if (given == values_.end()) return parameter.usual;

  const std::optional<T> value = syntax.parse(given->second);
  if (!value) refuse(key + " should be " + syntax.expected);
  if (*value < parameter.least) refuse(key + " must be at least " + syntax.print(parameter.least));
  if (parameter.most != T{} && *value > parameter.most) {
    refuse(key + " must be at most " + syntax.print(parameter.most));
  }
  return *value;
}

int64_t Arguments::integer(const Parameter<int64_t>& parameter) {
  return read(parameter, syntax::integer);
}

double Arguments::real(const Parameter<double>& parameter) { return read(parameter, syntax::real); }

size_t Arguments::bytes(const Parameter<size_t>& parameter) {
  return read(parameter, syntax::bytes);
}

std::chrono::nanoseconds Arguments::duration(const Parameter<std::chrono::nanoseconds>& parameter) {
  return read(parameter, syntax::duration);
}

ScratchMemory Arguments::reserve(size_t entry_size) {
  static_assert(page_unit == slice_size);
  const size_t places =
      std::bit_ceil(arena().space().slices * slice_size / ScratchMemory::bytes_per_place);
  const size_t size = places * entry_size;
  return {tables_.emplace_back(reserve_table(size), size).first, places};
}

void Arguments::choose_page_size() const {
  settings.huge_pages = huge_pages_;
  const AddressSpace& space = arena().space();
  advise_table(space.marks, space.slices * mark_bytes_per_slice, huge_pages_);
  for (const auto& [table, size] : tables_) advise_table(table.get(), size, huge_pages_);
}

}  // namespace ftgc::detail
