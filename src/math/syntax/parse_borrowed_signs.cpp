// Signs that have a meaning of their own inside one op, put into the words that the grammar has for it.
#include <span>

#include "base/text.h"
#include "math/syntax/parser.h"
#include "math/syntax/slips.h"

namespace reckon {
namespace {

void respell(Token& token, Token::Type type, std::string_view text) {
  token.type = type;
  token.text = text;
}

bool is_relation_sign(const Token& t) { return is_sign_of(t, "= == != < <= > >="); }

// SymPy's A | ~B. Beside a relation, bars are those of an absolute value.
void read_truth_signs(std::span<Token> claim) {
  if (std::ranges::any_of(claim, is_relation_sign)) return;
  for (Token& t : claim) {
    if (t.is("|") || t.is("~") || t.is("!")) respell(t, Token::Type::name, t.is("|") ? "or" : "not");
  }
}

// Python's {x: 1, y: 2}.
void read_replacements(std::span<Token> arguments) {
  for (size_t i = 2; i < arguments.size(); ++i) {
    const bool is_key =
        arguments[i - 1].type == Token::Type::name && (arguments[i - 2].is("{") || arguments[i - 2].is(","));
    if (arguments[i].is(":") && is_key &&
        std::any_of(arguments.data(), &arguments[i], [](const Token& t) { return t.is("{"); }))
      arguments[i].text = "=";
  }
}

}  // namespace

// The one bar of probability(A | B, ...).
void Parser::read_condition_bar(size_t open) {
  std::vector<size_t> bars;
  size_t end = open + 1;
  for (; end + 1 < past_brackets(open) && !token(end).is(","); end = past_brackets(end)) {
    if (token(end).is("|")) bars.push_back(end);
  }
  if (bars.size() != 1 || std::none_of(&token(bars[0]), &token(end), is_relation_sign)) return;  // 3 | X divides.
  if (token(bars[0] - 1).is(")") && token(bars[0] + 1).is("("))
    error(token(bars[0]), "This bar could mean 'or' or 'given'. Write or, or given=... as a further argument.");
  note("| was read as 'given'. For a union, write or.");
  const size_t at = token(bars[0]).at;
  tokens_[bars[0]].text = ",";
  tokens_.insert(tokens_.begin() + static_cast<long>(bars[0]) + 1, {{Type::name, "given", at}, {Type::sign, "=", at}});
  match_brackets();
}

void Parser::read_borrowed_signs() {
  for (size_t i = 0; i + 1 < tokens_.size(); ++i) {
    const Token& t = token(i);
    if ((t.is(">") || t.is("<")) && token(i + 1).is(t.text))
      error(t, "For a shift, write n // 2^k or n*2^k. Bits combine by bit_and, bit_or and bit_xor, and claims by =>.");
    if (t.type != Type::name || !token(i + 1).is("(") || functions_.contains(t.text) || has_value(t.text)) continue;
    const std::span inside(&tokens_[i + 1], past_brackets(i + 1) - i - 1);
    if (t.text == "satisfiable") read_truth_signs(inside);
    if (t.text == "subs" && (i == 0 || !token(i - 1).is("."))) read_replacements(inside);
    if (t.text == "C" && token(i + 2).type == Type::number && token(i + 3).is(",") &&
        token(i + 4).type == Type::number && token(i + 5).is(")") &&
        std::ranges::none_of(tokens_, [](const Token& use) {
          return use.is_name("C") && (&use)[1].is("(") && (&use)[2].type == Type::name;
        }))
      tokens_[i].text = "binomial";
    if (is_word_of(t.text, "probability expectation")) read_condition_bar(i + 1);
  }
}

}  // namespace reckon
