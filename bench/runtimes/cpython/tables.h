// CPython's list and dict as tables, through the fastest calls that are safe among writers.
#pragma once

#include <Python.h>

#include <cstddef>

#include "bench/harness/table.h"
#include "bench/runtimes/cpython/node.h"

namespace bench::cpython {

class List : public KeyedByIndex {
 public:
  Ref<Node> get(Key index) const {
    return Ref<Node>::steal(PyList_GetItemRef(list_.get(), static_cast<Py_ssize_t>(index)));
  }
  void set(Key index, Ref<Node> node) {
    require(PyList_SetItem(list_.get(), static_cast<Py_ssize_t>(index), node.release()) == 0);
  }
  void add(Key /*next*/, const Ref<Node>& node) {
    require(PyList_Append(list_.get(), node.object()) == 0);
  }
  std::size_t size() const { return static_cast<std::size_t>(PyList_GET_SIZE(list_.get())); }
  void for_each(auto visit) const {
    for (Key index = 0; index < size(); ++index) visit(get(index).get());
  }

 private:
  Ref<PyObject> list_ = checked(PyList_New(0));
};

// A request brings the very key object that the dict holds, so a hit compares only addresses.
template <PyObject* (*make_key)(std::size_t)>
class Dict {
 public:
  using Key = Ref<PyObject>;
  static Key key(std::size_t index) { return checked(make_key(index)); }

  Ref<Node> get(const Key& key) const {
    PyObject* value = nullptr;
    PyDict_GetItemRef(dict_.get(), key.get(), &value);
    return Ref<Node>::steal(value);
  }
  void set(const Key& key, const Ref<Node>& node) {
    require(PyDict_SetItem(dict_.get(), key.get(), node.object()) == 0);
  }
  void add(const Key& key, const Ref<Node>& node) { set(key, node); }
  std::size_t size() const { return static_cast<std::size_t>(PyDict_GET_SIZE(dict_.get())); }

  // It counts nothing, but keeps writers out from first to last.
  void for_each(auto visit) const {
    Py_BEGIN_CRITICAL_SECTION(dict_.get());
    PyObject* value = nullptr;
    for (Py_ssize_t position = 0; PyDict_Next(dict_.get(), &position, nullptr, &value);) {
      visit(reinterpret_cast<Node*>(value));
    }
    Py_END_CRITICAL_SECTION();
  }

 private:
  Ref<PyObject> dict_ = checked(PyDict_New());
};

inline PyObject* integer_key(std::size_t index) { return PyLong_FromSize_t(index); }

inline PyObject* interned_key(std::size_t index) {
  return PyUnicode_InternFromString(key_text(index).c_str());
}

}  // namespace bench::cpython
