// A workload, and the list of those that a runtime can run.
#pragma once

#include <string_view>
#include <vector>

#include "bench/harness/parameter.h"
#include "bench/harness/runtime.h"
#include "bench/harness/trial.h"

namespace bench {

// The thread counts at which a workload makes sense.
enum class Threads { one, any, pairs };

struct Workload {
  std::string_view name;
  std::string_view about;
  std::string_view unit;  // what one operation is
  Threads threads = Threads::one;
  std::string_view input = {};  // what file it needs, if any
  std::vector<Parameter> parameters = {};
  std::vector<std::string_view> figures = {};  // what it gives to `Trial::report`
  void (*run)(Trial&) = nullptr;
};

using Suite = std::vector<Workload>;

// A workload is a class template with a static `describe()`, which gives its Workload. The
// constraint on its parameter says what it needs, and it is left out if `R` does not meet that.
template <Runtime R, template <class> class First, template <class> class... Rest>
void add(Suite& suite) {
  if constexpr (requires { typename First<R>; }) suite.push_back(First<R>::describe());
  if constexpr (sizeof...(Rest) > 0) add<R, Rest...>(suite);
}

}  // namespace bench
