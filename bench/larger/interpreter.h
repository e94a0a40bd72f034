// All threads run one program, so they share its code and constants. Frames are their own.
#pragma once

#include <utility>

#include "bench/harness/threads.h"
#include "bench/harness/workload.h"
#include "bench/larger/common.h"
#include "bench/larger/language.h"

namespace bench::larger {

// What is done to each object of the program before it runs.
enum class Constants { ordinary, deferred, immortal };

template <Runtime R, Constants treatment>
class Program {
 public:
  using CodeRef = Ref<R, Code<R>>;

  // With n in the outermost frame:
  //
  //   letrec fib = k -> if k < 2 then k else fib(k + -1) + fib(k + -2)
  //   in (a -> b -> a + b)(fib(n))(100)
  CodeRef compile() {
    const auto fib_of_k_plus = [&](std::int64_t step) {
      return form(Form::call, variable(1), form(Form::add, variable(0), constant(step)));
    };
    CodeRef fib = form(Form::lambda, form(Form::if_less, variable(0), constant(2), variable(0),
                                          form(Form::add, fib_of_k_plus(-1), fib_of_k_plus(-2))));
    CodeRef plus =
        form(Form::lambda, form(Form::lambda, form(Form::add, variable(1), variable(0))));
    CodeRef partial = form(Form::call, std::move(plus), form(Form::call, variable(0), variable(1)));
    return form(Form::letrec, std::move(fib), form(Form::call, std::move(partial), constant(100)));
  }

  static constexpr std::int64_t result_for(std::size_t n) {
    std::int64_t current = 0;
    for (std::int64_t next = 1; n > 0; --n) next += std::exchange(current, next);
    return current + 100;
  }

  std::size_t objects() const { return objects_; }

 private:
  template <class T>
  Ref<R, T> make_shared_part(auto argument) {
    ++objects_;
    Ref<R, T> part = make<R, T>(argument);
    if constexpr (treatment == Constants::deferred) R::defer_counts(part);
    if constexpr (treatment == Constants::immortal) R::make_immortal(part);
    return part;
  }

  CodeRef form(Form kind, auto... operands) {
    CodeRef code = make_shared_part<Code<R>>(kind);
    code->operands = {std::move(operands)...};
    return code;
  }

  CodeRef variable(unsigned distance) {
    CodeRef code = form(Form::variable);
    code->distance = distance;
    return code;
  }

  CodeRef constant(std::int64_t number) {
    CodeRef code = form(Form::constant);
    code->constant = make_shared_part<Integer<R>>(number);
    return code;
  }

  std::size_t objects_ = 0;
};

template <Runtime R, Constants treatment>
void interpret(Trial& trial) {
  Program<R, treatment> program;
  const Root<R, Code<R>> code(program.compile());
  const std::size_t runs = trial.whole("runs");
  const std::size_t most = trial.whole("argument");

  const std::size_t right = time_threads<R>(trial, runs, [&](Seat seat) {
    Random random = trial.random(seat.index);
    std::size_t count = 0;
    for (std::size_t left = seat.share_of(runs); left > 0; --left) {
      const std::size_t n = random.below(most + 1);
      const auto globals =
          make<R, Frame<R>>(make<R, Integer<R>>(static_cast<std::int64_t>(n)), Ref<R, Frame<R>>());
      if (evaluate_number(*code.get(), globals) == program.result_for(n)) ++count;
    }
    return count;
  });

  Trial::expect("runs with the right result", right, runs);
  // Runtimes differ on whether an immortal object counts as one of the heap's.
  if (treatment != Constants::immortal) expect_survivors<R>(trial, program.objects());
}

template <Runtime R, Constants treatment>
Workload describe_interpreter(std::string_view name, std::string_view about) {
  return {.name = name,
          .about = about,
          .unit = "run",
          .threads = Threads::any,
          .parameters = {size_parameter("runs", 2e5, 1, 1e10, "Runs, on all threads together"),
                         whole_parameter("argument", 7, 0, 30, "Each computes fib(0 to this)")},
          .run = interpret<R, treatment>};
}

template <Runtime R>
struct Interpreter {
  static Workload describe() {
    return describe_interpreter<R, Constants::ordinary>(
        "interpreter", "Evaluate closures and frames over code and constants that threads share");
  }
};

template <Deferring R>
struct InterpreterDeferred {
  static Workload describe() {
    return describe_interpreter<R, Constants::deferred>(
        "interpreter_deferred", "The interpreter, with deferred counts on code and constants");
  }
};

template <Immortalizing R>
struct InterpreterImmortal {
  static Workload describe() {
    return describe_interpreter<R, Constants::immortal>(
        "interpreter_immortal", "The interpreter, with immortal code and constants");
  }
};

}  // namespace bench::larger
