#pragma once

// The two things that threads need from the layers above them.
namespace ftgc::detail {

// Reads the environment and reserves the heap, once. Throws if either fails. (collector/options.cc)
void start_engine();

// Merges what other threads have queued to this one, which may run deaths. (counting/queue.cc)
void settle_queue() noexcept;

}  // namespace ftgc::detail
