// An owning reference to a Python object.
#pragma once

#include <Python.h>

#include <utility>

namespace bench::cpython {

// `T` begins with a PyObject.
template <class T>
class Ref {
 public:
  Ref() = default;
  Ref(const Ref& other) : object_(Py_XNewRef(other.object_)) {}
  Ref(Ref&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  ~Ref() { Py_XDECREF(object_); }

  Ref& operator=(Ref other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }

  // Takes over what the C API calls a new reference.
  static Ref steal(PyObject* object) {
    Ref ref;
    ref.object_ = object;
    return ref;
  }

  // For a call that steals a reference.
  PyObject* release() { return std::exchange(object_, nullptr); }

  T* get() const { return reinterpret_cast<T*>(object_); }
  PyObject* object() const { return object_; }

 private:
  PyObject* object_ = nullptr;
};

// No call into the interpreter is expected to fail, and a measurement cannot outlive one that does.
inline void require(bool succeeded) {
  if (succeeded) [[likely]] {
    return;
  }
  PyErr_Print();
  Py_FatalError("a call into the interpreter failed");
}

template <class T = PyObject>
Ref<T> checked(PyObject* new_reference) {
  require(new_reference != nullptr);
  return Ref<T>::steal(new_reference);
}

}  // namespace bench::cpython
