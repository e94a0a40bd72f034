#include "experiments/cli/lab/evaluator.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <ftgc/cast.h>
#include <ftgc/counts.h>
#include <ftgc/make.h>
#include <ftgc/value.h>

namespace cli::lab {
namespace {

using ftgc::cast;

constexpr const char* only_slots_are_weak = "only a name or a field can hold a weak reference";

std::string literal(const Expression& expression) {
  return expression.form == Form::number ? absl::StrCat(expression.number)
                                         : '"' + expression.text + '"';
}

std::string key_of(const Expression& key) {
  if (key.form == Form::number || key.form == Form::string) return literal(key);
  throw Mistake("write the key of a weak_values as a number or a string");
}

std::size_t index_in(const List& list, const Expression& key) {
  if (key.form != Form::number) throw Mistake("write the index of a list as a number");
  if (key.number < 0 || std::cmp_greater_equal(key.number, list.size())) {
    throw Mistake(absl::StrCat("there is no index ", key.number, " in a list of ", list.size()));
  }
  return static_cast<std::size_t>(key.number);
}

void names_in(const Expression& expression, std::vector<std::string>& names) {
  if (expression.form == Form::name) names.push_back(expression.text);
  for (const Expression& part : expression.parts) names_in(part, names);
}

}  // namespace

void Evaluator::refuse(const Value& object, const std::string& why) const {
  throw Mistake(stage_.identity(object.get()).label + " " + why);
}

Slots* Evaluator::scope_of(const std::string& name) {
  for (Slots& scope : stage_.scopes) {
    if (scope.find(name) != nullptr) return &scope;
    if (own_ != nullptr) break;
  }
  return nullptr;
}

Slot& Evaluator::named(const std::string& name) {
  Slots* const scope = own_ != nullptr && own_->find(name) != nullptr ? own_ : scope_of(name);
  if (scope == nullptr) throw Mistake("there is no name '" + name + "'");
  return *scope->find(name);
}

Slot Evaluator::slot(const Expression& expression) {
  if (expression.form == Form::weak) return {.weak = value(expression.parts[0])};
  return {.strong = value(expression)};
}

ftgc::Ref<Bag> Evaluator::bag(const Expression& expression) {
  const Value object = value(expression);
  ftgc::Ref<Bag> result = cast<Bag>(object);
  if (!result) refuse(object, "has no fields");
  return result;
}

Value Evaluator::item(const Value& container, const Expression& key) {
  if (const auto list = cast<List>(container)) return list->get(index_in(*list, key));
  if (const auto map = cast<WeakValues>(container)) return Slot{map->get(key_of(key))}.get();
  if (const auto map = cast<WeakKeys>(container)) return Slot{map->get(value(key))}.get();
  refuse(container, "has no entries to look up");
}

Value Evaluator::value(const Expression& expression) {
  const auto& [form, text, number, parts] = expression;
  const auto boolean = [this](bool truth) {
    return stage_.enroll_constant(ftgc::boolean(truth), Form::boolean, truth ? "true" : "false");
  };
  switch (form) {
    case Form::name: return named(text).get();
    case Form::field: {
      const ftgc::Ref<Bag> object = bag(parts[0]);
      if (const Slot* field = object->fields.find(text)) return field->get();
      refuse(object, "has no field '" + text + "'");
    }
    case Form::item: return item(value(parts[0]), parts[1]);
    case Form::number: {
      const Value object = ftgc::integer(number);
      if (is_immortal(object)) return stage_.enroll_constant(object, form, literal(expression));
      return stage_.enroll(object, form, "Int", "(" + literal(expression) + ")");
    }
    case Form::string:
      return stage_.enroll(ftgc::make<ftgc::Str>(text), form, "Str",
                           "(" + literal(expression) + ")");
    case Form::interned:
      return stage_.enroll_constant(ftgc::intern(text), form, literal(expression));
    case Form::none: return ftgc::none();
    case Form::boolean: return boolean(number != 0);
    case Form::bag: return stage_.enroll(ftgc::make<Bag>(stage_), form, text);
    case Form::closure: {
      Slots captured;
      for (const Expression& name : parts) captured.set(name.text, named(name.text));
      const auto closure = ftgc::make<Bag>(stage_);
      closure->fields = std::move(captured);
      return stage_.enroll(closure, Form::bag, "Closure");
    }
    case Form::list: return stage_.enroll(ftgc::make<List>(), form, "List");
    case Form::weak_values: return stage_.enroll(ftgc::make<WeakValues>(), form, "WeakValueMap");
    case Form::weak_keys: return stage_.enroll(ftgc::make<WeakKeys>(), form, "WeakKeyMap");
    case Form::weak_set: return stage_.enroll(ftgc::make<WeakSet>(), form, "WeakSet");
    case Form::identical:
    case Form::equal: {
      const Value left = value(parts[0]);
      const Value right = value(parts[1]);
      return boolean(form == Form::identical ? left == right : ftgc::equal(left, right));
    }
    case Form::weak: break;
  }
  throw Mistake(only_slots_are_weak);
}

void Evaluator::assign(const Expression& place, Slot slot) {
  if (place.form == Form::name) {
    Slots* const scope = scope_of(place.text);
    Slots& home = own_ != nullptr ? stage_.scopes.front() : stage_.scopes.back();
    return (scope != nullptr ? *scope : home).set(place.text, std::move(slot));
  }
  if (place.form == Form::field)
    return bag(place.parts[0])->fields.set(place.text, std::move(slot));

  if (!slot.strong) throw Mistake(only_slots_are_weak);
  const Value container = value(place.parts[0]);
  const Expression& key = place.parts[1];
  if (const auto list = cast<List>(container)) {
    list->set(index_in(*list, key), std::move(slot.strong));
  } else if (const auto values = cast<WeakValues>(container)) {
    values->set(key_of(key), slot.strong);
  } else if (const auto keys = cast<WeakKeys>(container)) {
    keys->set(value(key), std::move(slot.strong));
  } else {
    refuse(container, "has no entries to set");
  }
}

void Evaluator::erase(const Expression& place) {
  if (place.form == Form::name) {
    Slots* const scope = scope_of(place.text);
    if (scope == nullptr) throw Mistake("there is no name '" + place.text + "'");
    scope->erase(place.text);
    return;
  }
  if (place.form == Form::field) {
    const ftgc::Ref<Bag> object = bag(place.parts[0]);
    if (!object->fields.erase(place.text)) refuse(object, "has no field '" + place.text + "'");
    return;
  }
  const Value container = value(place.parts[0]);
  const Expression& key = place.parts[1];
  bool found = false;
  if (const auto list = cast<List>(container)) found = list->erase(index_in(*list, key)) != nullptr;
  if (const auto map = cast<WeakValues>(container)) found = map->erase(key_of(key));
  if (const auto map = cast<WeakKeys>(container)) found = map->erase(value(key));
  if (const auto set = cast<WeakSet>(container)) found = set->erase(value(key));
  if (!found) refuse(container, "has no such entry");
}

void Evaluator::add(const Value& container, const Value& element) {
  if (const auto list = cast<List>(container)) return list->push_back(element);
  const auto set = cast<WeakSet>(container);
  if (!set) refuse(container, "is neither a list nor a weak_set");
  set->insert(element);
}

void Evaluator::print(const std::vector<Expression>& values) {
  std::vector<std::string> words;
  words.reserve(values.size());
  for (const Expression& each : values) {
    words.push_back(each.form == Form::string ? each.text : stage_.describe(value(each)));
  }
  stage_.output.push_back(absl::StrJoin(words, " "));
}

void Evaluator::run(const Statement& statement) {
  const std::vector<Expression>& operands = statement.operands;
  switch (statement.verb) {
    case Verb::assign: return assign(operands[0], slot(operands[1]));
    case Verb::del: return erase(operands[0]);
    case Verb::add: {
      const Value container = value(operands[0]);
      return add(container, value(operands[1]));
    }
    case Verb::print: return print(operands);
    default: throw Thrown(operands[0].text);
  }
}

Slots Evaluator::capture(const Statement& statement) {
  std::vector<std::string> names;
  const bool changes_first = statement.verb == Verb::assign || statement.verb == Verb::del;
  for (const Expression& operand : statement.operands) {
    const bool is_target = changes_first && &operand == statement.operands.data();
    if (!is_target || operand.form != Form::name) names_in(operand, names);
  }
  Slots captured;
  for (const std::string& name : names) captured.set(name, named(name));
  return captured;
}

void run_last_words(Stage& stage, const char* kind, const Identity& dying,
                    const std::vector<Statement>& body, Slots& own) {
  if (stage.closing) return;
  stage.output.push_back(absl::StrCat(kind, " of ", dying.label));
  stage.mourned.push_back(dying.id);
  for (const Statement& statement : body) {
    on_line(statement.line, [&] { Evaluator(stage, &own).run(statement); });
  }
}

void Bag::finalize() {
  if (!has_finalizer) return;
  Slots own;
  own.set("self", {ftgc::ref(this)});
  run_last_words(*stage, "finalizer", stage->identity(this), finalizer, own);
}

}  // namespace cli::lab
