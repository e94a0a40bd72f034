#include "lifetime/user_code.h"

#include <atomic>

#include <ftgc/cleanup.h>

#include "base/report.h"

namespace ftgc {
namespace {

constinit std::atomic<ExceptionHandler> current_handler = nullptr;

void print_exception(const std::exception_ptr& exception, const char* source) noexcept {
  try {
    std::rethrow_exception(exception);
  } catch (const std::exception& error) {
    detail::warn("%s threw an exception: %s", source, error.what());
  } catch (...) {
    detail::warn("%s threw something that is not a std::exception", source);
  }
}

}  // namespace

ExceptionHandler set_exception_handler(ExceptionHandler handler) noexcept {
  return current_handler.exchange(handler);
}

void detail::handle_exception(std::exception_ptr exception, const char* source) noexcept {
  const ExceptionHandler handler = current_handler.load();
  if (handler == nullptr) return print_exception(exception, source);
  try {
    handler(std::move(exception));
  } catch (...) {
    print_exception(std::current_exception(), "the exception handler");
  }
}

}  // namespace ftgc
