#include "experiments/cli/lab/tokens.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <locale>

#include "experiments/cli/lab/limits.h"
#include "experiments/cli/lab/syntax.h"

namespace cli::lab {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool is_digit(char c) { return absl::ascii_isdigit(static_cast<unsigned char>(c)); }
bool in_word(char c) { return absl::ascii_isalnum(static_cast<unsigned char>(c)) || c == '_'; }
bool is_control(char c) { return absl::ascii_iscntrl(static_cast<unsigned char>(c)) && c != '\t'; }

// The bytes of the first so many characters, or of as many as are valid UTF-8.
std::size_t utf8_length(std::string_view text, std::size_t characters) {
  using Decoder = std::codecvt<char32_t, char8_t, std::mbstate_t>;
  const std::u8string bytes(text.begin(), text.end());
  std::mbstate_t state{};
  return static_cast<std::size_t>(
      std::use_facet<Decoder>(std::locale::classic())
          .length(state, bytes.data(), bytes.data() + bytes.size(), characters));
}

Token first_token(std::string_view rest) {
  const auto word_from = [&](std::size_t start) {
    return std::string_view(rest.begin(),
                            std::find_if_not(rest.begin() + start, rest.end(), in_word));
  };
  if (is_digit(rest[0]) || (rest[0] == '-' && rest.size() > 1 && is_digit(rest[1]))) {
    return {Token::number, word_from(1)};
  }
  if (in_word(rest[0])) return {Token::word, word_from(0)};
  if (rest[0] == '"') {
    const std::size_t close = rest.find('"', 1);
    if (close == std::string_view::npos) throw Mistake("the string has no closing \"");
    return {Token::string, rest.substr(0, close + 1)};
  }
  if (rest.starts_with("==")) return {Token::sign, rest.substr(0, 2)};
  if (rest.find_first_of("=.,:[]") == 0) return {Token::sign, rest.substr(0, 1)};
  const std::size_t length = utf8_length(rest, 1);
  throw Mistake(absl::StrCat("unexpected character '", std::string(rest.substr(0, length)), "'",
                             length > 1 ? "; outside strings and comments, write ASCII" : "",
                             rest[0] == '\'' ? "; strings take double quotes" : ""));
}

}  // namespace

std::string Token::quoted() const {
  return kind == end ? "the end of the line" : "'" + std::string(text) + "'";
}

std::vector<Token> tokenize(std::string_view line) {
  if (line.find('\0') != std::string_view::npos || utf8_length(line, line.size()) != line.size()) {
    throw Mistake("this is not plain UTF-8 text; save the scene as UTF-8");
  }
  if (std::ranges::any_of(line, is_control)) throw Mistake("the line has a control character");
  if (line.size() > most_line_bytes) {
    throw Mistake(absl::StrCat("a line may have at most ", most_line_bytes, " bytes"));
  }
  if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  std::vector<Token> tokens;
  for (std::size_t next = 0;;) {
    const std::size_t start = line.find_first_not_of(" \t", next);
    if (start == std::string_view::npos || line[start] == '#') {
      tokens.push_back({Token::end, line.substr(next, 0)});
      return tokens;
    }
    tokens.push_back(first_token(line.substr(start)));
    next = start + tokens.back().text.size();
  }
}

}  // namespace cli::lab
