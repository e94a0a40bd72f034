// Typed access to a TOML table. Every complaint is a Mistake, with its line.
#pragma once

#include <toml++/toml.h>

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>

#include <cmath>

#include "experiments/cli/experiment/experiment.h"

namespace cli {

inline int line_of(const toml::node& node) {
  return std::max(1, static_cast<int>(node.source().begin.line));
}

// One value or a list of them, as text.
inline Choice choice_of(const std::string& key, const toml::node& node) {
  Choice choice{.line = line_of(node)};
  const auto add = [&](const toml::node& item) {
    std::string value;
    if (const auto* text = item.as_string()) {
      value = absl::StrFormat("%s", absl::StripAsciiWhitespace(text->get()));
    } else if (const auto* whole = item.as_integer()) {
      value = std::to_string(whole->get());
    } else if (const auto* real = item.as_floating_point(); real && std::isfinite(real->get())) {
      value = spell(real->get());
    } else if (const auto* flag = item.as_boolean()) {
      value = flag->get() ? "true" : "false";
    }
    if (value.empty() || value.find('\0') != value.npos) {
      throw Mistake(line_of(item), key + " must be a word, a number, or a list of them");
    }
    choice.values.push_back(value);
  };
  if (const toml::array* list = node.as_array()) {
    if (list->empty()) throw Mistake(choice.line, key + " is an empty list");
    for (const toml::node& item : *list) add(item);
  } else {
    add(node);
  }
  return choice;
}

class Fields {
 public:
  Fields(const toml::node& node, std::string name)
      : table_(node.as_table()), name_(std::move(name)) {
    if (!table_) throw Mistake(line_of(node), name_ + " must be a table of keys and values");
  }

  const toml::table& table() const { return *table_; }
  int line() const { return line_of(*table_); }
  int line(const std::string& key) const { return contains(key) ? line_of(at(key)) : line(); }
  bool contains(const std::string& key) const { return table_->contains(key); }

  void allow(const Names& keys) const {
    for (const auto& [key, node] : *table_) {
      require_known(std::string(key.str()), keys, "key in " + name_ + ":", line_of(node));
    }
  }

  const toml::node& at(const std::string& key) const {
    if (const toml::node* node = table_->get(key)) return *node;
    throw Mistake(line(), absl::StrFormat("%s needs the key \"%s\"", name_, key));
  }

  std::string text(const std::string& key) const {
    const auto* value = at(key).as_string();
    if (!value) throw Mistake(line(key), key + " must be text in quotes");
    return absl::StrFormat("%s", absl::StripAsciiWhitespace(value->get()));
  }
  std::string optional_text(const std::string& key) const { return contains(key) ? text(key) : ""; }
  std::string word(const std::string& key) const { return absl::AsciiStrToLower(text(key)); }

  Names names(const std::string& key) const {
    return contains(key) ? choice_of(key, at(key)).values : Names{};
  }

  template <class T>
  std::optional<T> number(const std::string& key, T least, T most) const {
    if (!contains(key)) return std::nullopt;
    if (at(key).is_string()) throw Mistake(line(key), key + " must be a number, without quotes");
    const std::optional<double> value = at(key).value<double>();
    const auto low = static_cast<double>(least);
    const auto high = static_cast<double>(most);
    if (!value || !(*value >= low && *value <= high) ||
        (std::integral<T> && *value != std::floor(*value))) {
      throw Mistake(line(key),
                    absl::StrFormat("%s must be a %snumber from %s to %s", key,
                                    std::integral<T> ? "whole " : "", spell(low), spell(high)));
    }
    return static_cast<T>(*value);
  }

  // The tables written [[name]], where `name` ends in the key.
  std::vector<Fields> tables(const std::string& name) const {
    const std::string key = name.substr(name.rfind('.') + 1);
    std::vector<Fields> all;
    if (!contains(key)) return all;
    const toml::array* list = at(key).as_array();
    if (!list) throw Mistake(line(key), "write [[" + name + "]], with two brackets");
    for (const toml::node& item : *list) all.emplace_back(item, "[[" + name + "]]");
    return all;
  }

 private:
  const toml::table* table_;
  std::string name_;
};

}  // namespace cli
