#include "bench/snapshot/document.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/strip.h>

#include <new>
#include <nlohmann/json.hpp>
#include <utility>

#include "bench/snapshot/errors.h"

namespace bench::snapshot {
namespace {

using simdjson::ondemand::json_type;

std::runtime_error truncated() {
  return std::runtime_error("truncated: the file ends before its JSON does");
}

void check(simdjson::error_code error) {
  switch (error) {
    case simdjson::SUCCESS: return;
    case simdjson::MEMALLOC: throw std::bad_alloc();
    case simdjson::UNCLOSED_STRING:
    case simdjson::INCOMPLETE_ARRAY_OR_OBJECT: throw truncated();
    default: throw foreign("malformed JSON: ", simdjson::error_message(error));
  }
}

// Gives the text from its opening brace on.
absl::string_view skip_preamble(absl::string_view text) {
  if (absl::StartsWith(text, "\x1f\x8b")) throw foreign("it is compressed; gunzip it first");
  if (absl::StartsWith(text, "\xff\xfe") || absl::StartsWith(text, "\xfe\xff")) {
    throw foreign("it is UTF-16; convert it to UTF-8");
  }
  text = absl::StripLeadingAsciiWhitespace(absl::StripPrefix(text, "\xef\xbb\xbf"));
  if (text.empty()) throw foreign("it is empty");
  if (text.front() != '{') throw foreign("it does not begin with a JSON object");
  return text;
}

}  // namespace

Document::Document(simdjson::padded_string text) : text_(std::move(text)) {
  const absl::string_view json = skip_preamble({text_.data(), text_.size()});
  check(parser_.iterate(json.data(), json.size(), json.size() + simdjson::SIMDJSON_PADDING)
            .get(root_));

  // Skipping the whole object matches its brackets, which on-demand reading would never do.
  std::string_view whole;
  if (root_.raw_json().get(whole) != simdjson::SUCCESS) throw truncated();
  if (root_.current_location().error() == simdjson::SUCCESS) {
    throw foreign("more text follows its JSON object");
  }
}

simdjson::ondemand::value Document::member(const char* key, json_type type) {
  root_.rewind();
  simdjson::ondemand::value value;
  const simdjson::error_code error = root_.find_field(key).get(value);
  if (error == simdjson::NO_SUCH_FIELD) throw foreign("it has no \"", key, "\"");
  check(error);

  json_type actual{};
  check(value.type().get(actual));
  if (actual != type) {
    throw foreign("its \"", key, "\" is not an ", type == json_type::array ? "array" : "object");
  }
  return value;
}

std::string_view Document::object(const char* key) {
  simdjson::ondemand::value value = member(key, json_type::object);
  std::string_view text;
  check(simdjson::to_json_string(value).get(text));
  return text;
}

std::vector<std::vector<std::uint64_t>> Document::columns(
    const char* key, std::size_t records, std::size_t width,
    std::initializer_list<std::size_t> wanted) {
  // Nothing is reserved: the header's counts are not to be trusted until the data bears them out.
  std::vector<std::vector<std::uint64_t>> result(wanted.size());
  std::vector<std::vector<std::uint64_t>*> destinations(width);
  for (auto* next = result.data(); const std::size_t column : wanted) destinations[column] = next++;

  std::size_t numbers = 0;
  simdjson::ondemand::value array = member(key, json_type::array);
  for (auto element : array) {
    check(element.error());
    if (auto* destination = destinations[numbers % width]) {
      if (element.get(destination->emplace_back()) != simdjson::SUCCESS) {
        throw inconsistent(key, "[", numbers, "] is not a whole number of 0 or more");
      }
    }
    ++numbers;
  }
  if (numbers % width != 0 || numbers / width != records) {
    throw inconsistent("the header promises ", records, " ", key, " of ", width,
                       " numbers each, but \"", key, "\" holds ", numbers, " numbers");
  }
  return result;
}

std::vector<std::string> Document::strings(std::span<const std::uint64_t> wanted) {
  std::vector<std::string> result;
  std::size_t index = 0;
  simdjson::ondemand::value array = member("strings", json_type::array);
  for (auto element : array) {
    if (result.size() == wanted.size()) break;
    check(element.error());
    if (index++ != wanted[result.size()]) continue;

    std::string_view token;
    check(element.raw_json_token().get(token));
    if (!token.starts_with('"')) throw inconsistent("strings[", index - 1, "] is not a string");
    const auto decoded = nlohmann::json::parse(token, nullptr, /*allow_exceptions=*/false);
    result.push_back(decoded.is_string() ? decoded.get<std::string>()
                                         : std::string(token.substr(1, token.rfind('"') - 1)));
  }
  if (result.size() != wanted.size()) {
    throw inconsistent("a node is named by strings[", wanted.back(), "], but there are only ",
                       index);
  }
  return result;
}

}  // namespace bench::snapshot
