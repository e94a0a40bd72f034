// CPython's list and dict as tables, through the fastest calls that are safe among writers.
#pragma once

#include <Python.h>

#include <cstddef>

#include "bench/harness/table.h"
#include "bench/runtimes/cpython/ref.h"

namespace bench::cpython {

template <class T>
class List : public KeyedByIndex {
 public:
  using Element = T;

  Ref<T> get(Key index) const {
    return Ref<T>::steal(PyList_GetItemRef(list_.object(), static_cast<Py_ssize_t>(index)));
  }
  void set(Key index, Ref<T> node) {
    require(PyList_SetItem(list_.object(), static_cast<Py_ssize_t>(index), node.release()) == 0);
  }
  void add(Key /*next*/, const Ref<T>& node) {
    require(PyList_Append(list_.object(), node.object()) == 0);
  }
  std::size_t size() const { return static_cast<std::size_t>(PyList_GET_SIZE(list_.object())); }
  void for_each(auto visit) const {
    for (Key index = 0; index < size(); ++index) visit(get(index).get());
  }

 private:
  Handle list_ = checked(PyList_New(0));
};

// A request brings the very key object that the dict holds, so a hit compares only addresses.
template <class T, PyObject* (*make_key)(std::size_t)>
class Dict {
 public:
  using Element = T;
  using Key = Handle;
  static Key key(std::size_t index) { return checked(make_key(index)); }

  Ref<T> get(const Key& key) const {
    PyObject* value = nullptr;
    PyDict_GetItemRef(dict_.object(), key.object(), &value);
    return Ref<T>::steal(value);
  }
  void set(const Key& key, const Ref<T>& node) {
    require(PyDict_SetItem(dict_.object(), key.object(), node.object()) == 0);
  }
  void add(const Key& key, const Ref<T>& node) { set(key, node); }
  std::size_t size() const { return static_cast<std::size_t>(PyDict_GET_SIZE(dict_.object())); }

  // It counts nothing, but keeps writers out from first to last.
  void for_each(auto visit) const {
    Py_BEGIN_CRITICAL_SECTION(dict_.object());
    PyObject* value = nullptr;
    for (Py_ssize_t position = 0; PyDict_Next(dict_.object(), &position, nullptr, &value);) {
      visit(body_of<T>(value));
    }
    Py_END_CRITICAL_SECTION();
  }

 private:
  Handle dict_ = checked(PyDict_New());
};

inline PyObject* integer_key(std::size_t index) { return PyLong_FromSize_t(index); }

inline PyObject* interned_key(std::size_t index) {
  return PyUnicode_InternFromString(key_text(index).c_str());
}

}  // namespace bench::cpython
