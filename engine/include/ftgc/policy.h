#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

// The collector offers one exact operation: free what is unreachable within a set of pages. A
// Trigger says when to apply it and a Policy says to which set. A wrong one can be slow or leak; it
// cannot free a live object. The engine calls them one at a time, and they must not call it back.
namespace ftgc {

struct HeapUsage {
  size_t live_bytes = 0;      // with those declared outside the heap
  size_t baseline_bytes = 0;  // the least that was live since the last collection
  size_t min_growth = 0;      // as in Options
  unsigned growth_percent = 0;
};

class Trigger {
 public:
  virtual ~Trigger() = default;

  // Asked again whenever the program has allocated a small share of the heap.
  virtual bool due(const HeapUsage& usage) noexcept = 0;
};

// A page of objects that a collection could free, all of one type.
struct PageInfo {
  std::string_view type_name;
  size_t objects = 0;
  size_t object_size = 0;
};

class Policy {
 public:
  virtual ~Policy() = default;

  // Asked of each page, inside the pause of an automatic collection.
  virtual bool examines(const PageInfo& page) noexcept = 0;
};

// Makes a policy available to `Options::policy`. Throws std::invalid_argument if the name is taken.
void register_policy(std::string_view name, std::unique_ptr<Policy> policy);

}  // namespace ftgc
