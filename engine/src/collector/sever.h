#pragma once

#include <utility>
#include <vector>

#include "collector/marks.h"

namespace ftgc::detail {

// In the pause that condemns it: traces the garbage for the last time, while all of it is whole. A
// trace() may read its neighbours, so none may run once any field has been emptied.
//
// Where a page's objects all have their fields in the same words, this only notes those in the
// extent. It empties any other field itself, and returns the references to live objects that it
// took, for the caller to release after the pause.
std::vector<Header*> sever_garbage(PageSet doomed) noexcept;

// As a plain pointer whether the field is a Ref or an AtomicRef: nothing else reaches it.
inline Header* empty_field(void* field) noexcept {
  using Pointer [[gnu::may_alias]] = Header*;
  return std::exchange(*static_cast<Pointer*>(field), nullptr);
}

}  // namespace ftgc::detail
