#pragma once

#include <exception>

#include <ftgc/detail/page.h>

namespace ftgc::detail {

void handle_exception(std::exception_ptr exception,
                      const char* source = "a finalizer or on_death action") noexcept;

// Runs a finalizer or an action. What it throws goes to the handler.
template <class Function>
void run_user_code(Function function) noexcept {
  try {
    function();
  } catch (...) {
    handle_exception(std::current_exception());
  }
}

inline void run_finalizer(Header* object) noexcept {
  run_user_code([object] { type_at(object).finalize(object); });
}

}  // namespace ftgc::detail
