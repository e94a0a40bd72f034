#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include <algorithm>
#include <array>

#include "experiments/cli/lab/limits.h"
#include "experiments/cli/lab/syntax.h"
#include "experiments/cli/lab/tokens.h"

namespace cli::lab {
namespace {

struct Keyword {
  std::string word;
  Verb verb;
  std::string operands;
  std::string about;
};

const std::vector<Keyword>& keywords() {
  static const std::vector<Keyword> all = {
      {"del", Verb::del, "PLACE", "Remove a name, a field or an entry"},
      {"add", Verb::add, "PLACE VALUE", "Add to a list or a weak_set"},
      {"scope", Verb::scope, "", "Begin a scope"},
      {"end", Verb::end, "", "End it, and drop its names"},
      {"finalizer", Verb::finalizer, "PLACE[: STATEMENT]", "Give an object a finalizer"},
      {"on_death", Verb::on_death, "PLACE[: STATEMENT]", "Give an object an action"},
      {"throw", Verb::fail, "\"TEXT\"", "Fail, in a finalizer or an action"},
      {"collect", Verb::collect, "[GENERATION]", "Collect cycles"},
      {"threshold", Verb::threshold, "N0 N1 N2", "Collect automatically"},
      {"freeze", Verb::freeze, "", "Leave today's objects out of collections"},
      {"unfreeze", Verb::unfreeze, "", "Take them back in"},
      {"immortal", Verb::immortal, "PLACE", "Stop counting an object"},
      {"defer", Verb::defer, "PLACE", "Defer its counts"},
      {"print", Verb::print, "VALUE, ...", "Print values, A is B, or A == B"},
      {"count", Verb::count, "PLACE", "Print the reference count"},
      {"counts", Verb::counts, "PLACE", "Print the owner, and the local and shared counts"},
      {"why", Verb::why, "PLACE", "Print what keeps an object alive"},
      {"show", Verb::show, "", "Print every object"},
      {"generations", Verb::generations, "", "Print each generation"},
  };
  return all;
}

constexpr std::array<std::pair<std::string_view, Form>, 11> value_words = {{
    {"new", Form::bag},
    {"closure", Form::closure},
    {"list", Form::list},
    {"weak_values", Form::weak_values},
    {"weak_keys", Form::weak_keys},
    {"weak_set", Form::weak_set},
    {"weak", Form::weak},
    {"intern", Form::interned},
    {"none", Form::none},
    {"true", Form::boolean},
    {"false", Form::boolean},
}};

std::optional<Form> form_of(std::string_view word) {
  for (const auto& [text, form] : value_words) {
    if (text == word) return form;
  }
  return std::nullopt;
}

class Parser {
 public:
  explicit Parser(std::string_view text) : tokens_(tokenize(text)) {}

  std::optional<Statement> line(int number) {
    if (at_end()) return std::nullopt;
    std::string thread = "main";
    if (peek().kind == Token::word && peek(1).text == ":") {
      thread = take().text;
      take();
    }
    Statement result = statement(number);
    if (!at_end()) expected("the end of the line");
    if (result.verb == Verb::fail) throw Mistake("throw belongs in a finalizer or an action");
    result.thread = thread;
    result.source.assign(tokens_.front().text.begin(), tokens_.back().text.end());
    return result;
  }

 private:
  const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
  }
  const Token& take() { return tokens_[next_++]; }
  bool at_end() const { return peek().kind == Token::end; }

  bool accept(std::string_view text) {
    if (peek().text != text) return false;
    take();
    return true;
  }

  [[noreturn]] void expected(const std::string& what) const {
    throw Mistake(absl::StrCat("expected ", what, ", but found ", peek().quoted()));
  }

  std::string word(const std::string& what) {
    if (peek().kind != Token::word) expected(what);
    return std::string(take().text);
  }

  Expression string(Form form) {
    if (peek().kind != Token::string) expected("a string in double quotes");
    const std::string_view text = take().text;
    return {form, std::string(text.substr(1, text.size() - 2))};
  }

  Expression number(int64_t least, int64_t most, const std::string& what) {
    int64_t value = 0;
    if (peek().kind != Token::number || !absl::SimpleAtoi(std::string(peek().text), &value) ||
        value < least || value > most) {
      expected(what);
    }
    take();
    return {.form = Form::number, .number = value};
  }

  Expression name() {
    if (form_of(peek().text)) throw Mistake(peek().quoted() + " is a keyword, not a name");
    return {Form::name, word("a name")};
  }

  Expression place() {
    for (Expression result = name();;) {
      if (accept(".")) {
        result = {Form::field, word("a field's name"), 0, {std::move(result)}};
      } else if (accept("[")) {
        result = {.form = Form::item, .parts = {std::move(result), value()}};
        if (!accept("]")) expected("']'");
      } else {
        return result;
      }
    }
  }

  Expression value() {
    if (peek().kind == Token::number) return number(INT64_MIN, INT64_MAX, "a 64-bit integer");
    if (peek().kind == Token::string) return string(Form::string);
    if (peek().kind != Token::word) expected("a value");
    const std::optional<Form> form = form_of(peek().text);
    if (!form) return place();

    Expression result{.form = *form, .number = take().text == "true" ? 1 : 0};
    if (form == Form::interned) return string(Form::interned);
    if (form == Form::weak) result.parts = {place()};
    if (form == Form::bag) {
      if (peek().kind == Token::string) return string(Form::bag);
      result.text = peek().kind == Token::word && peek().text != "is" ? take().text : "Object";
    }
    while (form == Form::closure && (result.parts.empty() || peek().kind == Token::word)) {
      result.parts.push_back(name());
    }
    return result;
  }

  Expression comparison() {
    Expression left = value();
    if (accept("is")) return {.form = Form::identical, .parts = {std::move(left), value()}};
    if (accept("==")) return {.form = Form::equal, .parts = {std::move(left), value()}};
    return left;
  }

  Statement statement(int line) {
    if (const std::string_view second = peek(1).text;
        second == "=" || second == "." || second == "[") {
      Expression target = place();
      if (!accept("=")) expected("'='");
      return {.verb = Verb::assign, .operands = {std::move(target), value()}, .line = line};
    }
    const std::string first = word("a statement");
    const auto keyword =
        std::ranges::find(keywords(), absl::AsciiStrToLower(first), &Keyword::word);
    if (keyword == keywords().end()) throw Mistake("there is no statement '" + first + "'");
    if (keyword->word != first) throw Mistake("write '" + keyword->word + "' in lower case");

    Statement result{.verb = keyword->verb, .operands = operands(*keyword), .line = line};
    if ((result.verb == Verb::finalizer || result.verb == Verb::on_death) && accept(":")) {
      result.body = {statement(line)};
      if (result.body[0].verb > Verb::fail) {
        throw Mistake("a finalizer or an action may only assign, del, add, print or throw");
      }
    }
    return result;
  }

  std::vector<Expression> operands(const Keyword& keyword) {
    const auto threshold = [this] { return number(0, INT32_MAX, "three thresholds of 0 or more"); };
    if (keyword.operands.empty() || (keyword.verb == Verb::collect && at_end())) return {};
    switch (keyword.verb) {
      case Verb::add: return {place(), value()};
      case Verb::fail: return {string(Form::string)};
      case Verb::collect: return {number(0, 2, "a generation from 0 to 2")};
      case Verb::threshold: return {threshold(), threshold(), threshold()};
      case Verb::print: {
        std::vector<Expression> values = {comparison()};
        while (accept(",")) values.push_back(comparison());
        return values;
      }
      default: return {place()};
    }
  }

  std::vector<Token> tokens_;
  std::size_t next_ = 0;
};

}  // namespace

std::optional<Statement> parse_line(std::string_view text, int line) {
  return on_line(line, [&] { return Parser(text).line(line); });
}

std::string usage() {
  std::string text;
  const auto add = [&](const std::string& form, const std::string& about) {
    absl::StrAppendFormat(&text, "%-30s%s\n", form, about);
  };
  add("PLACE = VALUE", "Bind a name, or set a field or an entry");
  for (const Keyword& keyword : keywords())
    add(keyword.word + " " + keyword.operands, keyword.about);
  add("THREAD: STATEMENT", "Run a statement on that thread");
  return text +
         "\nA PLACE is a name, PLACE.field or PLACE[KEY]. A VALUE is a PLACE, new [LABEL], weak "
         "PLACE,\nclosure NAME..., list, weak_values, weak_keys, weak_set, 42, \"text\", intern "
         "\"text\", none,\ntrue or false.\n";
}

Scene parse_scene(std::string_view text) {
  const std::string plain = absl::StrReplaceAll(std::string(text), {{"\r\n", "\n"}, {"\r", "\n"}});
  Scene scene;
  scene.lines = absl::StrSplit(absl::StripSuffix(plain, "\n"), '\n');
  if (scene.lines.size() > most_lines) {
    throw Mistake(absl::StrCat("a scene may have at most ", most_lines, " lines"), most_lines + 1);
  }
  int line = 0;
  for (const std::string& source : scene.lines) {
    if (auto statement = parse_line(source, ++line))
      scene.statements.push_back(*std::move(statement));
  }
  return scene;
}

}  // namespace cli::lab
