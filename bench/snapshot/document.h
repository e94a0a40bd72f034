// The JSON text of a snapshot, read on demand. Its strings are decoded only if wanted: they are
// most of a large file, and may hold unpaired surrogates that a strict parser would refuse.
#pragma once

#include <simdjson.h>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bench::snapshot {

class Document {
 public:
  // Refuses anything but one whole JSON object.
  explicit Document(simdjson::padded_string text);

  // The text of the top-level object `key`.
  std::string_view object(const char* key);

  // Reads the top-level array `key` as `records` of `width` numbers each, and gives the wanted
  // columns.
  std::vector<std::vector<std::uint64_t>> columns(const char* key, std::size_t records,
                                                  std::size_t width,
                                                  std::initializer_list<std::size_t> wanted);

  // The entries of "strings" at these rising indices. One that is not Unicode keeps its escapes.
  std::vector<std::string> strings(std::span<const std::uint64_t> wanted);

 private:
  simdjson::ondemand::value member(const char* key, simdjson::ondemand::json_type type);

  simdjson::padded_string text_;
  simdjson::ondemand::parser parser_;
  simdjson::ondemand::document root_;
};

}  // namespace bench::snapshot
