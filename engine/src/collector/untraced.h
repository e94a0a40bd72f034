#pragma once

namespace ftgc::detail {

// In a pause of a checked build: names on stderr, once, each type with a reference that its trace
// leaves out. It sees those in the object itself and in its vectors of references. Such a field is
// legal, so the program goes on. It reads the whole heap, so automatic collections do it ever more
// seldom.
void report_untraced_fields(bool automatic) noexcept;

}  // namespace ftgc::detail
