// The words, numbers, strings and signs of one line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cli::lab {

struct Token {
  enum Kind { word, number, string, sign, end };

  Kind kind = end;
  std::string_view text;  // a string's includes its quotes

  // For a message.
  std::string quoted() const;
};

// The last is of kind `end`, and its empty text lies where the one before it stops.
std::vector<Token> tokenize(std::string_view line);

}  // namespace cli::lab
