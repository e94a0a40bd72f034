#pragma once

// All of the engine's use of oneTBB.
namespace ftgc::detail {

unsigned available_cores() noexcept;

// Calls `task(argument, index)` for indices below `count`, in an arena of the collector's own. The
// caller takes part, so it does not matter if every oneTBB thread is busy or stopped. If oneTBB
// fails, some of the calls are not made.
void run_in_tbb_arena(unsigned count, void (*task)(void*, unsigned), void* argument) noexcept;

}  // namespace ftgc::detail
