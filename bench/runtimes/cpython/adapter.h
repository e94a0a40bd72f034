// CPython through its C API, with no bytecode in any measured loop.
#pragma once

#include <Python.h>

#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "bench/harness/table.h"
#include "bench/runtimes/cpython/interpreter.h"
#include "bench/runtimes/cpython/node.h"
#include "bench/runtimes/cpython/tables.h"

// Exported by 3.14, but declared only in its internal headers.
extern "C" PyAPI_FUNC(void) _Py_SetImmortal(PyObject*);  // NOLINT: the name is CPython's

namespace bench::cpython {

// Calls `enter` now, and `leave` with its result at the end of the scope.
template <auto enter, auto leave>
class Scope {
 public:
  Scope() = default;
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;
  ~Scope() { leave(state_); }

 private:
  decltype(enter()) state_ = enter();
};

inline void restore_collection(int was_enabled) {
  if (was_enabled) PyGC_Enable();
}

class Adapter {
 public:
  static constexpr std::string_view name = "cpython";

  using Node = cpython::Node;
  using Ref = cpython::Ref<Node>;
  using Vector = std::vector<Ref>;
  using Attached = Scope<PyGILState_Ensure, PyGILState_Release>;
  using Detached = Scope<PyEval_SaveThread, PyEval_RestoreThread>;
  using NoCollect = Scope<PyGC_Disable, restore_collection>;
  using List = cpython::List;
  using IntDict = Dict<integer_key>;
  using StrDict = Dict<interned_key>;

  class Root {
   public:
    explicit Root(Ref ref) : ref_(std::move(ref)) {
      require(PySet_Add(roots(), ref_.object()) == 0);
    }
    Root(const Root&) = delete;
    Root& operator=(const Root&) = delete;
    ~Root() { PySet_Discard(roots(), ref_.object()); }

    Node* get() const { return ref_.get(); }

   private:
    Ref ref_;
  };

  class Weak {
   public:
    explicit Weak(const Ref& target) : weak_(checked(PyWeakref_NewRef(target.object(), nullptr))) {}

    Ref lock() const {
      PyObject* target = nullptr;
      PyWeakref_GetRef(weak_.get(), &target);
      return Ref::steal(target);
    }

   private:
    cpython::Ref<PyObject> weak_;
  };

  static Ref make(Ref left = {}, Ref right = {}) {
    if (++nodes_made % nodes_between_polls == 0) check_eval_breaker();
    return construct(PyObject_GC_New(PyObject, &node_type), std::move(left), std::move(right));
  }

  static Ref make_weak_target() {
    auto* target = PyObject_GC_New(WeakTarget, &weak_target_type);
    require(target != nullptr);
    target->weak_references = nullptr;
    return construct(&target->node.header, {}, {});
  }

  static void make_immortal(const Ref& ref) { _Py_SetImmortal(ref.object()); }
  static void defer_counts(const Ref& ref) {
    require(PyUnstable_Object_EnableDeferredRefcount(ref.object()) == 1);
  }
  static std::size_t use_count(const Ref& ref) {
    return static_cast<std::size_t>(Py_REFCNT(ref.object()));
  }

  static void safepoint() { check_eval_breaker(); }
  static void collect() { collect_all(); }
  static Pauses pauses() { return collection_times(); }
  static std::size_t live_nodes() { return count_nodes(); }

 private:
  static constexpr unsigned nodes_between_polls = 512;

  static Ref construct(PyObject* storage, Ref&& left, Ref&& right) {
    Ref node = checked<Node>(storage);
    std::construct_at(&node.get()->left, std::move(left));
    std::construct_at(&node.get()->right, std::move(right));
    track(storage);
    return node;
  }

  // The default model in a loaded module would cost a call for each node.
  [[gnu::tls_model("initial-exec")]] static inline thread_local unsigned nodes_made = 0;
};

static_assert(Complete<Adapter> && HasAllTables<Adapter>);

}  // namespace bench::cpython
