// The scene language as plain values. docs/lab.md describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace cli::lab {

struct Mistake : std::runtime_error {
  explicit Mistake(const std::string& what, int where = 0) : runtime_error(what), line(where) {}

  int line;  // zero until a caller that knows it fills it in
};

// Calls `work`, and puts the line on a mistake that has none.
template <class Work>
auto on_line(int line, Work work) {
  try {
    return work();
  } catch (Mistake& mistake) {
    if (mistake.line == 0) mistake.line = line;
    throw;
  }
}

enum class Form {
  name,
  field,  // parts[0].text
  item,   // parts[0][parts[1]]
  number,
  string,
  interned,
  none,
  boolean,
  bag,  // the first that makes a traced object
  closure,
  list,  // the first container
  weak_values,
  weak_keys,
  weak_set,
  weak,
  identical,
  equal,
};

struct Expression {
  Form form = Form::none;
  std::string text = {};
  int64_t number = 0;
  std::vector<Expression> parts = {};

  bool is_place() const { return form == Form::name || form == Form::field || form == Form::item; }
};

enum class Verb {
  assign,
  del,
  add,
  print,
  fail,  // the last that a finalizer or an action may use
  scope,
  end,
  finalizer,
  on_death,
  collect,
  threshold,
  freeze,
  unfreeze,
  immortal,
  defer,
  count,
  counts,
  why,
  show,
  generations,
};

struct Statement {
  Verb verb = Verb::show;
  std::vector<Expression> operands = {};
  std::vector<Statement> body = {};  // of a finalizer or an action: one statement, or none
  std::string thread = "main";
  std::string source = {};  // without its comment
  int line = 0;
};

// Nothing for a blank line or a comment.
std::optional<Statement> parse_line(std::string_view text, int line);

// How each statement is written, a line for each.
std::string usage();

struct Scene {
  std::vector<std::string> lines;
  std::vector<Statement> statements;
};

Scene parse_scene(std::string_view text);

}  // namespace cli::lab
