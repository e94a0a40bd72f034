// The ways in which a file can fail to be a snapshot.
#pragma once

#include <absl/strings/str_cat.h>

#include <stdexcept>

namespace bench::snapshot {

std::runtime_error foreign(const auto&... detail) {
  return std::runtime_error(absl::StrCat("not a V8 heap snapshot: ", detail...));
}

std::runtime_error inconsistent(const auto&... detail) {
  return std::runtime_error(absl::StrCat("inconsistent snapshot: ", detail...));
}

}  // namespace bench::snapshot
