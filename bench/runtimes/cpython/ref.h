// An owning reference to a Python object.
#pragma once

#include <Python.h>

#include <concepts>
#include <cstddef>
#include <utility>

#include "bench/runtimes/pointer.h"

namespace bench::cpython {

#ifdef Py_GIL_DISABLED
inline constexpr bool free_threaded = true;
#else
inline constexpr bool free_threaded = false;
#endif

// A workload's object lies just after the header that the interpreter made for it.
template <class T>
T* body_of(PyObject* object) {
  return reinterpret_cast<T*>(object + 1);
}
inline PyObject* header_of(void* body) { return static_cast<PyObject*>(body) - 1; }

template <class T>
class Ref : public Pointer<T> {
 public:
  Ref() = default;
  Ref(std::nullptr_t) {}
  Ref(const Ref& other) : Pointer<T>(other.get()) {
    if (*this) Py_INCREF(object());
  }
  Ref(Ref&& other) noexcept : Pointer<T>(other.take()) {}
  template <std::derived_from<T> U>
  Ref(Ref<U> other) noexcept : Pointer<T>(other.take()) {}
  ~Ref() {
    if (*this) Py_DECREF(object());
  }

  Ref& operator=(Ref other) noexcept {
    std::swap(this->slot(), other.slot());
    return *this;
  }

  // These take over a reference, and give one up.
  static Ref adopt(T* body) { return Ref(body); }
  T* take() { return std::exchange(this->slot(), nullptr); }

  // The same for the C API: a new reference or null, and one for a call to steal.
  static Ref steal(PyObject* object) { return Ref(object ? body_of<T>(object) : nullptr); }
  PyObject* release() { return header_of(take()); }

  // It must not be null.
  PyObject* object() const { return header_of(this->get()); }

 private:
  explicit Ref(T* body) : Pointer<T>(body) {}
};

// To one of the interpreter's own objects.
struct Opaque {};
using Handle = Ref<Opaque>;

// No call into the interpreter is expected to fail, and a measurement cannot outlive one that does.
inline void require(bool succeeded) {
  if (succeeded) [[likely]] {
    return;
  }
  PyErr_Print();
  Py_FatalError("a call into the interpreter failed");
}

inline Handle checked(PyObject* new_reference) {
  require(new_reference != nullptr);
  return Handle::steal(new_reference);
}

}  // namespace bench::cpython
