// Operands that the grammar could join, but that their writer as likely meant otherwise.
#include "base/text.h"
#include "math/syntax/parser.h"
#include "math/syntax/slips.h"
#include "math/term/walk.h"

namespace reckon {

void Parser::refuse_unclear_neighbours(const Expr& left) const {
  const Token& first = peek();
  const auto is_operand = [this](const Token& t, std::string_view bracket) {
    return t.is(bracket) || (t.type == Type::name && has_value(t.text));
  };
  if (first.is_name("x") && !has_value("x") && first.spaced && peek(1).spaced && is_operand(token(at_ - 1), "]") &&
      is_operand(peek(1), "["))
    error(first, "This x could be a symbol or a sign of multiplication. Write *, or cross(a, b).");
  if (first.type == Type::number && is_unit(token(at_ - 1)) && !is_unit(peek(1)) && !peek(1).is("^"))
    error(first, "This number has no unit. Write it, as in 5 ft 11 inch, or write *.");
  if (!first.is("(") || first.spaced || first.implied) return;
  if (left.is_named(construct::kIndex) && !may_be_list(left[0]) && peek(1).type == Type::name && peek(2).is(")"))
    error(first, "A family of functions is not read. Name each, as y1(t) and y2(t); for a product, write *.");
  const auto is_bare_function = [this](const Expr& e) {
    return e.is(Kind::symbol) && functions_.contains(e.name()) && !locals_.contains(e.name());
  };
  const bool is_at_point = past_brackets(at_) == at_ + 3 && (left.is_call("diff") || left.is_named(construct::kSlope));
  if (is_at_point || any_part(left, is_bare_function))
    error(
        first,
        "Only a function's name takes arguments. Write f(2) + g(2), f'(2) or subs(..., x, 2); for a product, write *.");
}

// A conjugate of what is real would silently vanish.
void Parser::refuse_bar_over_real(const Token& bar, const Exprs& under) const {
  const bool has_imaginary = std::ranges::any_of(
      tokens_, [](const Token& t) { return t.is_name("i") || t.is_name("I") || t.is_name(kImaginaryMark); });
  for (const Expr& e : under) {
    if (!e.is(Kind::symbol) || is_constant_name(e.name()) || vocabulary_.symbols.contains(e.name()) ||
        (has_value(e.name()) && has_imaginary))
      continue;
    error(
        bar,
        fmt::format(
            R"(A bar could be a mean or a conjugate. Write mean({0}) or a name of its own, or add "{0} complex" to 'assume'.)",
            e.name()));
  }
}

// In 3^-1 mod 7, the power is likelier a modular inverse than a fraction.
void Parser::refuse_inverse_before_modulus() const {
  for (size_t i = at_; i-- > 0 && !token(i).is(",") && !token(i).is(";");) {
    if (token(i).is("^") && (token(i + 1).is("-") || (token(i + 1).is("(") && token(i + 2).is("-"))))
      error(token(i), "For a negative power modulo m, write power_mod(a, -1, m) or inverse_mod(a, m).");
  }
}

// In Python, [0]*3 repeats and L + [k] appends.
void Parser::refuse_list_idiom(const Exprs& operands, const Token& where, bool is_sum) const {
  const auto is_lone_item = [](const Expr& e) { return e.is_list() && e.size() == 1 && e[0].size() == 0; };
  if (operands.size() < 2) return;
  const bool joins =
      std::ranges::any_of(operands, is_lone_item) || std::ranges::all_of(operands, construct::is_generator);
  if (!(is_sum ? joins : is_lone_item(operands[0]))) return;
  error(where,
        "Lists combine entry by entry, and not as in Python. To repeat, write [0 for k in range(n)]; to join, [v for "
        "part "
        "in [a, b] for v in part].");
}

// Braces of constants beside = are a set, unless the request is Wolfram's or the other side is a list of formulas.
bool Parser::compares_sets(const Expr& left, size_t left_start, size_t sign, const Expr& right) const {
  const bool has_solutions = left.is_named("solve") || right.is_named("solve");  // Which have no order.
  const auto is_set = [&](const Expr& side, size_t start) {
    const auto is_constant = [](const Expr& e) {
      return !e.is_list() && std::ranges::all_of(symbols_of(e), is_constant_name, &Expr::name);
    };
    return (token(start).is("{") || has_solutions) && side.is_list() && std::ranges::all_of(side.args(), is_constant);
  };
  const auto may_be_set = [&](const Expr& side, size_t start) {
    return is_set(side, start) || side.is_named("solve") || side.is(Kind::symbol);
  };
  const bool has_set = is_set(left, left_start) || is_set(right, sign + 1);
  const bool is_named =
      (left.is(Kind::symbol) && !has_value(left.name())) || (right.is(Kind::symbol) && !has_value(right.name()));
  return !is_wolfram_ && has_set && !is_named && may_be_set(left, left_start) && may_be_set(right, sign + 1);
}

}  // namespace reckon
