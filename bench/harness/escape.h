// Keeping the optimiser from removing what is being measured.
#pragma once

namespace bench {

// The object escapes and all memory may change here, so the compiler can neither cancel an
// acquisition against its drop nor move either out of a loop.
inline void escape(const void* object) { asm volatile("" : : "r"(object) : "memory"); }

}  // namespace bench
