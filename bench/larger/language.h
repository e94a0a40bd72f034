// A small functional language, evaluated as a dynamic language's interpreter would: every number,
// closure and frame is an object on the heap, and code holds its constants.
#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>
#include <utility>

#include "bench/harness/runtime.h"

namespace bench::larger {

// Programs are taken to be well typed, so a value carries no tag.
template <class R>
using Value = Ref<R, typename R::Object>;

template <class R>
struct Integer : R::Object {
  explicit Integer(std::int64_t its_number) : number(its_number) {}

  std::int64_t number;
};

enum class Form {
  constant,
  variable,  // the value in the frame that lies `distance` frames out
  add,
  if_less,  // if operand 0 < operand 1 then operand 2 else operand 3
  lambda,   // operand 0, with the argument in a new frame
  call,     // operand 0 applied to operand 1
  letrec,   // operand 1, in a new frame that holds operand 0, which can see that frame too
};

template <class R>
struct Code : R::Object {
  explicit Code(Form its_form) : form(its_form) {}
  void trace(Tracer<R>& visit) { visit(constant, operands); }

  Form form;
  unsigned distance = 0;
  Value<R> constant;
  std::array<Ref<R, Code>, 4> operands;
};

template <class R>
struct Frame : R::Object {
  Frame(Value<R> its_value, Ref<R, Frame> its_outer)
      : value(std::move(its_value)), outer(std::move(its_outer)) {}
  void trace(Tracer<R>& visit) { visit(value, outer); }

  Value<R> value;
  Ref<R, Frame> outer;
};

template <class R>
struct Closure : R::Object {
  Closure(Ref<R, Code<R>> its_body, Ref<R, Frame<R>> its_frame)
      : body(std::move(its_body)), frame(std::move(its_frame)) {}
  void trace(Tracer<R>& visit) { visit(body, frame); }

  Ref<R, Code<R>> body;
  Ref<R, Frame<R>> frame;
};

template <Runtime R>
Value<R> evaluate(const Code<R>& code, const Ref<R, Frame<R>>& frame);

template <Runtime R>
std::int64_t evaluate_number(const Code<R>& code, const Ref<R, Frame<R>>& frame) {
  return static_cast<const Integer<R>*>(evaluate(code, frame).get())->number;
}

template <Runtime R>
Value<R> evaluate(const Code<R>& code, const Ref<R, Frame<R>>& frame) {
  const auto& operands = code.operands;
  const auto number = [&](std::size_t operand) {
    return evaluate_number(*operands[operand], frame);
  };
  switch (code.form) {
    case Form::constant: return code.constant;
    case Form::variable: {
      const Frame<R>* holder = frame.get();
      for (unsigned left = code.distance; left > 0; --left) holder = holder->outer.get();
      return holder->value;
    }
    case Form::add: return make<R, Integer<R>>(number(0) + number(1));
    case Form::if_less: return evaluate(*operands[number(0) < number(1) ? 2 : 3], frame);
    case Form::lambda: return make<R, Closure<R>>(operands[0], frame);
    case Form::call: {
      const Value<R> callee = evaluate(*operands[0], frame);
      const auto& closure = *static_cast<const Closure<R>*>(callee.get());
      return evaluate(*closure.body,
                      make<R, Frame<R>>(evaluate(*operands[1], frame), closure.frame));
    }
    case Form::letrec: {
      const auto inner = make<R, Frame<R>>(Value<R>(), frame);
      inner->value = evaluate(*operands[0], inner);
      Value<R> result = evaluate(*operands[1], inner);
      // Without a collector the cycle is broken by hand, so the function must not outlive this.
      if constexpr (!Collecting<R>) inner->value = {};
      return result;
    }
  }
  throw std::logic_error("code of no known form");
}

}  // namespace bench::larger
