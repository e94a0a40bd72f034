// Values, places, and the statements that finalizers and actions may use too.
#pragma once

#include "experiments/cli/lab/stage.h"

namespace cli::lab {

// What `throw` throws.
struct Thrown : std::runtime_error {
  using runtime_error::runtime_error;
};

class Evaluator {
 public:
  // A finalizer or an action sees its `own` names and the outermost scope, and no other.
  explicit Evaluator(Stage& stage, Slots* own = nullptr) : stage_(stage), own_(own) {}

  Value value(const Expression& expression);
  void run(const Statement& statement);

  // The names that `statement` reads, with the values that they have now.
  Slots capture(const Statement& statement);

 private:
  Slots* scope_of(const std::string& name);
  Slot& named(const std::string& name);
  Slot slot(const Expression& expression);
  ftgc::Ref<Bag> bag(const Expression& expression);
  Value item(const Value& container, const Expression& key);
  void assign(const Expression& place, Slot slot);
  void erase(const Expression& place);
  void add(const Value& container, const Value& element);
  void print(const std::vector<Expression>& values);
  [[noreturn]] void refuse(const Value& object, const std::string& why) const;

  Stage& stage_;
  Slots* own_;
};

// Runs a finalizer or an action. What its statements throw goes to the engine's handler.
void run_last_words(Stage& stage, const char* kind, const Identity& dying,
                    const std::vector<Statement>& body, Slots& own);

}  // namespace cli::lab
