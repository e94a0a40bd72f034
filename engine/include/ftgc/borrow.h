#pragma once

#include <ftgc/attach.h>
#include <ftgc/detail/header.h>

namespace ftgc {

namespace detail {

void begin_borrow() noexcept;
void end_borrow() noexcept;

// From a writer that has just unlinked the object: gives each open Borrow a reference to it.
void lend_to_borrowers(Header* object) noexcept;

}  // namespace detail

// A scope for reading containers without counting. A pointer from `peek` stays valid until the
// scope ends, provided that the container lives. Whatever is removed meanwhile from any container
// that has been peeked at dies no sooner than that, so keep the scope short. It attaches the
// thread.
class [[nodiscard]] Borrow {
 public:
  Borrow() { detail::begin_borrow(); }
  ~Borrow() { detail::end_borrow(); }
  Borrow(const Borrow&) = delete;
  Borrow& operator=(const Borrow&) = delete;

 private:
  Attached attached_;
};

}  // namespace ftgc
