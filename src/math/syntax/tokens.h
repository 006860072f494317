// Splits input into tokens. Unicode signs become their ASCII spellings here, so the grammar sees one notation.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace reckon {

constexpr int kMaxNesting = 500;

struct Token {
  enum class Type : std::uint8_t { number, name, text, sign, command, end };
  Type type = Type::end;
  std::string text;
  size_t at = 0;         // The byte of the input where it starts.
  bool spaced = false;   // White space comes before it.
  bool implied = false;  // A bracket that stands for LaTeX's layout, and was not written.
  bool starts_line = false;

  bool is(std::string_view sign) const { return type == Type::sign && text == sign; }
  bool is_name(std::string_view name) const { return type == Type::name && text == name; }
  bool is_command(std::string_view name) const { return type == Type::command && text == name; }
};
using Tokens = std::vector<Token>;

// Ends with an `end` token.
Tokens tokenize(std::string_view input);

// Fails with bad_input, showing the place in the input.
[[noreturn]] void syntax_error(std::string_view input, size_t at, std::string_view problem);
[[noreturn]] void nested_too_deeply();

bool is_greek_name(std::string_view name);
bool is_letter_name(std::string_view name);  // One letter, perhaps Greek, with any subscript, digits or primes.

}  // namespace reckon
