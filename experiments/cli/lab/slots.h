// Named references: the names of a scope, the fields of an object, or what an action captured.
#pragma once

#include <ftgc/constants.h>
#include <ftgc/tracer.h>
#include <ftgc/weak.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace cli::lab {

using Value = ftgc::Ref<ftgc::Object>;

struct Slot {
  Value strong = {};  // null if the reference is weak
  ftgc::Weak<ftgc::Object> weak = {};

  // The target, or none once it has died.
  Value get() const {
    const Value target = strong ? strong : weak.lock();
    return target ? target : Value(ftgc::none());
  }
};

// A drop can run a finalizer that uses these same slots, so each change drops last.
class Slots {
 public:
  using Entry = std::pair<std::string, Slot>;

  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }

  Slot* find(const std::string& name) {
    const auto entry = std::ranges::find(entries_, name, &Entry::first);
    return entry != entries_.end() ? &entry->second : nullptr;
  }

  void set(const std::string& name, Slot slot) {
    Slot* const existing = find(name);
    std::swap(existing != nullptr ? *existing : entries_.emplace_back(name, Slot{}).second, slot);
  }

  bool erase(const std::string& name) {
    const auto entry = std::ranges::find(entries_, name, &Entry::first);
    if (entry == entries_.end()) return false;
    const Slot dropped = std::move(entry->second);
    entries_.erase(entry);
    return true;
  }

  // Newest first, as C++ ends a scope.
  void clear() {
    while (!entries_.empty()) erase(std::string(entries_.back().first));
  }

  void trace(ftgc::Tracer& visit) {
    for (Entry& entry : entries_) visit(entry.second.strong, entry.second.weak);
  }

 private:
  std::vector<Entry> entries_;
};

}  // namespace cli::lab
