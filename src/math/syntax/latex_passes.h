// The passes that LaTeX goes through, in their order, and what they share. Each takes and gives tokens that close with
// an `end` token. An environment is the commands "begin:NAME" and "end:NAME", and words are the command "text:WORDS".
// What is not understood stays a command until the last pass, since a comment or a label may hold anything.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "math/syntax/tokens.h"

namespace reckon::latex {

using Type = Token::Type;
using Names = std::set<std::string, std::less<>>;
using IsFunction = std::function<bool(std::string_view)>;

// Splits runs of letters as TeX does, and drops labels and phantoms. Delimiters such as $ are the environment "math".
Tokens scan(std::string_view input, const IsFunction& is_function, const Names& values);
// Writes the components of bold letters that have no value.
Tokens expand_vectors(std::string_view input, Tokens source, const Names& values);
// Makes one number of 1{,}000.
Tokens join_digit_groups(std::string_view input, const Tokens& source);
// Drops sizes and fonts, and spells simple commands. Every environment that only lays out rows becomes "rows".
Tokens spell_commands(const Tokens& source, const IsFunction& is_function);
// Puts each argument in braces, and makes one name of x_1.
Tokens brace_arguments(std::string_view input, Tokens source, const IsFunction& is_function);
// Makes one claim of rows, without their comments and closing punctuation.
Tokens join_rows(std::string_view input, Tokens source);
// Makes one name of \Delta x and a fraction of \partial_x, and marks the bracket of m(a - b) as a factor.
Tokens settle_names(std::string_view input, Tokens source, const Names& values);
// Turns groups, fractions and big operators into brackets and calls.
Tokens translate(std::string_view input, Tokens source, const IsFunction& is_function, const Names& values);

bool is_sign_of(const Token& t, std::string_view spaced_signs);
bool is_name_of(const Token& t, std::string_view spaced_names);
bool is_command_of(const Token& t, std::string_view spaced_commands);
bool is_tagged(const Token& t, std::string_view tag);  // A command that starts with "begin:", "end:" or "text:".
bool is_whole_number(const Token& t);
bool is_letter(const Token& t);  // Latin or Greek.

bool is_d(const Token& t);  // Of a derivative, plain or partial.

bool is_relation(const Token& t);
bool is_implication(const Token& t);
bool is_connective(const Token& t);
bool is_operator(const Token& t);
bool opens_group(const Token& t);
bool closes_group(const Token& t);
bool starts_operand(const Token& t);
bool ends_operand(const Token& t);

// The first word of a "text:" command, in lower case.
std::string first_word(const Token& text);

struct Span {
  size_t from = 0;
  size_t to = 0;
  bool empty() const { return from >= to; }
  size_t size() const { return empty() ? 0 : to - from; }
};

// Tokens whose brackets and environments are matched.
class Groups {
 public:
  Groups(std::string_view input, Tokens tokens);

  const Token& operator[](size_t index) const { return tokens_[std::min(index, tokens_.size() - 1)]; }
  Span all() const { return {0, tokens_.size() - 1}; }
  size_t after(size_t index) const {
    return after_[std::min(index, after_.size() - 1)];
  }  // Past the token, or past all that it opens.
  Span inside(size_t open) const { return {open + 1, after_[open] - 1}; }

  // The first index in the span, outside any group, whose token is wanted; else its end.
  template <typename Wanted>
  size_t find(Span span, const Wanted& wanted) const {
    while (span.from < span.to && !wanted(tokens_[span.from])) span.from = after_[span.from];
    return std::min(span.from, span.to);
  }
  template <typename Wanted>
  bool holds(Span span, const Wanted& wanted) const {
    return find(span, wanted) < span.to;
  }
  size_t find_sign(Span span, std::string_view spaced_signs) const;
  size_t index_of(const Token& t) const { return &t - tokens_.data(); }

  std::string_view written(size_t index) const { return input_.substr((*this)[index].at); }  // And all after it.

  [[noreturn]] void error(size_t index, std::string_view problem) const;

 private:
  std::string_view input_;
  Tokens tokens_;
  std::vector<size_t> after_;
};

bool is_sum(const Groups& source, Span span);  // Of several terms.

// The left side of the first definition of each name in a program: `f(x, y)` or `u`.
using Definitions = std::map<std::string, Span, std::less<>>;
Definitions definitions_in(const Groups& source);

}  // namespace reckon::latex
