#pragma once

#include <ftgc/detail/type.h>

namespace ftgc::detail {

// Ends the program if tracing these objects reports a field twice, which would explain away a
// reference from outside and free a live object. A checked build audits every object; any other
// audits the first page of each type.
void audit_trace(Type& type, Objects objects) noexcept;

}  // namespace ftgc::detail
