#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>

#include <ftgc/detail/header.h>
#include <ftgc/detail/retired.h>

// How a weak container learns that an object has died.
namespace ftgc::detail {

struct Watch;

// The part of a weak container that its entries point to, and that lasts as long as they do.
struct Watcher {
  virtual ~Watcher() = default;

  // Takes an expired entry out of the table, if it is still there.
  virtual void sweep(Watch& watch) noexcept = 0;

  // Guards the table. It is not the container's own lock, which users may hold for long: any
  // release may need this one. Its holder is attached and reaches no safepoint.
  std::mutex mutex;

  std::atomic<size_t> size = 0;  // entries whose target lives
  Header* container = nullptr;   // null from its destructor on

  // The container is garbage, so what it refers to may be too, and is the teardown's to release.
  bool condemned = false;

  uint64_t examination = 0;  // the last that had the container in its set
};

// An entry of a weak container. The target's annex and the table each hold it.
struct Watch : Retirable {
  std::atomic<Header*> target = nullptr;  // goes null with the target's weak references

  // A reference that counts only while both target and container are reachable, as it is stored in
  // a slot. Vacant if the container has no values.
  std::atomic<Header*> value = nullptr;

  Header* address = nullptr;  // of the target, for good
  uint64_t hash = 0;
  std::shared_ptr<Watcher> watcher;
  std::atomic<int> holders = 1;
  Watch* previous = nullptr;  // in the annex
  Watch* next = nullptr;
};

struct DropWatch {
  void operator()(Watch* watch) const noexcept;
};
using WatchHolder = std::unique_ptr<Watch, DropWatch>;

// For a target that the caller holds a reference to. With `has_value`, the target becomes the key
// of an ephemeron.
WatchHolder new_watch(std::shared_ptr<Watcher> watcher, Header* target, bool has_value);

// Returns whether the target still lived. If so, nothing will sweep the entry.
bool cancel_watch(Watch& watch) noexcept;

}  // namespace ftgc::detail
