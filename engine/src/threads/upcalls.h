#pragma once

#include <atomic>

// What threads need from the layers above them.
namespace ftgc::detail {

// Reads the environment and reserves the heap, once. Throws if either fails. (collector/options.cc)
void start_engine();

// Some thread should soon ask whether a collection is due. (collector/pacing.cc)
inline constinit std::atomic<bool> look_wanted = false;

// Merges what other threads have queued to this one, which may run deaths. (counting/queue.cc)
void settle_queue() noexcept;

// Merges it too, but leaves the deaths to the next thread that settles. (counting/queue.cc)
void abandon_queue() noexcept;
bool any_abandoned() noexcept;

}  // namespace ftgc::detail
