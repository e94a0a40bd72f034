#pragma once

namespace ftgc::detail {

// In a pause of a checked build: names on stderr, once, each type with a reference that its trace
// leaves out. It sees those in the object itself and in its vectors of references. Such a field is
// legal, so the program goes on.
void report_untraced_fields() noexcept;

}  // namespace ftgc::detail
