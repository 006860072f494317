#include "math/kernel/sums.h"

#include <algorithm>
#include "math/arith/matrix.h"
#include "math/arith/polynomial.h"
#include "math/kernel/calculus.h"
#include "math/kernel/rule.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

Expr sign_of_kind(Kind kind) { return Expr::text(kind == Kind::add ? "+" : "*"); }
Expr joined_by(const Expr& sign, const Exprs& parts) { return sign.name() == "+" ? add(parts) : mul(parts); }
bool are_exact_scalars(const Exprs& items) {
  return std::ranges::all_of(items, [](const Expr& e) { return is_scalar(e) && !e.has_decimals(); });
}

Reduction by_total_of_lists(const Goal& goal) {
  const Exprs& terms = goal.statement[1].args();
  const Expr& value = goal.statement[2];
  if (goal.statement[0].name() == "*") {
    if (!std::ranges::all_of(terms, is_matrix)) return std::nullopt;
    Matrix product(terms[0]);
    for (size_t i = 1; i < terms.size(); ++i) product = product * Matrix(terms[i]);
    return Goals{goal.with(equation(product.to_expr(), value))};
  }
  const auto fits = [&value](const Expr& e) { return e.is_list() && e.size() == value.size(); };
  if (!std::ranges::all_of(terms, fits)) return std::nullopt;
  Goals members;
  for (size_t i = 0; i < value.size(); ++i)
    members.push_back(goal.with(has_total(Kind::add, mapped(terms, [i](const Expr& e) { return e[i]; }), value[i])));
  return members;
}

Reduction by_total(const Goal& goal, const Exprs& forms) {
  const Exprs& terms = goal.statement[1].args();
  const Expr& value = goal.statement[2];
  if (value.is_list() && !terms.empty()) return by_total_of_lists(goal);
  if (!are_exact_scalars(terms) || !are_exact_scalars(forms)) return std::nullopt;
  const Expr total = joined_by(goal.statement[0], terms);
  if (total == value) return Goals();
  if (forms.empty()) return Goals{goal.with(equation(total, value))};
  const Exprs summands = terms_of(total);
  if (forms.size() != summands.size()) return std::nullopt;
  Goals goals = {goal.with(equation(add(forms), value))};
  for (size_t i = 0; i < forms.size(); ++i) {
    // A form with symbols might have no value where the summand has one.
    if (forms[i].has_symbols()) return std::nullopt;
    if (forms[i] != summands[i]) goals.push_back(goal.with(equation(summands[i], forms[i])));
  }
  return goals;
}

// The functions are kept to where they are continuous, since `identity` passes through their recurrences.
Reduction by_domains(const Goal& goal, const Exprs& /*certificate*/) {
  const Expr& k = goal.statement[1];
  if (!k.is(Kind::symbol) || !are_exact_scalars(goal.statement[0].args())) return std::nullopt;
  const Expr index = goal.statement[2] + fresh_symbol(kInteger | kNonnegative);
  const auto at_index = [&](const Expr& e) { return expand(substitute(e, k, index)); };
  Goals goals;
  for (const Expr& part : parts_where(goal.statement[0], [&k](const Expr& e) { return contains(e, k); })) {
    if (part.is(Kind::pow)) {
      if (!at_index(part[1]).known(kNonnegative)) goals.push_back(goal.with(relation("!=", at_index(part[0]), 0)));
    } else if (part.is_among("log gamma digamma polygamma")) {
      goals.push_back(goal.with(relation(">", at_index(part.args().back()), 0)));
    } else if (part.is_among("factorial harmonic binomial")) {
      goals.push_back(goal.with(relation(">", at_index(part[0] + 1), 0)));
    } else if (part.is(Kind::call) && !part.is_among("list sin cos sinh cosh abs fibonacci")) {
      return std::nullopt;
    }
  }
  return goals;
}

Reduction by_induction(const Goal& goal, const Exprs& certificate) {
  const auto is_said_whole = [&goal](const Expr& e) {
    return std::ranges::count(goal.hypotheses, equation(Expr::node(Kind::call, {e}, "floor"), e)) > 0;
  };
  const Expr& sign = goal.statement[0];
  const Expr& term = goal.statement[1];
  const Expr& k = goal.statement[2];
  const Expr& low = goal.statement[3];
  const Expr& high = goal.statement[4];
  const Expr& value = goal.statement[5];
  if (certificate.size() != 2 || !are_exact_scalars(certificate) || !k.is(Kind::symbol)) return std::nullopt;
  const Expr& formula = certificate[0];
  const Expr& start = certificate[1];
  if ((start != low && start != low - 1) || contains(list({low, high, value}), k)) return std::nullopt;
  Substitution whole;
  for (const Expr& s : symbols_of(list({low, high}))) {
    if (is_said_whole(s)) whole[s] = Expr::symbol(s.name(), s.facts() | kInteger);
  }
  for (const Expr& bound : {low, high}) {
    if (bound.has_infinity() || !(is_said_whole(bound) || substitute(bound, whole).known(kInteger)))
      return std::nullopt;
  }
  // The formula is believed only where the statement's terms have values, so it may not need more than they do.
  const Expr own = list({term, low, high, value});
  const auto is_foreign = [&](const Expr& part) {
    if (contains(part, k) || part.is_number() || part.is(Kind::add) || part.is(Kind::mul)) return false;
    if (part.is(Kind::symbol)) return !any_part(own, [&](const Expr& s) { return s == part && s.known(part.facts()); });
    return !(part.is(Kind::pow) && part[1].known(kNonnegative)) && !contains(own, part);
  };
  if (any_part(formula, is_foreign)) return std::nullopt;
  const auto at = [&k](const Expr& e, const Expr& index) { return substitute(e, k, index); };
  const Expr before = start + fresh_symbol(kInteger | kNonnegative);
  return Goals{
      goal.with(relation(">=", high, start)),
      goal.with(has_values_from({term}, k, low)),
      goal.with(has_values_from({formula}, k, start)),
      goal.with(equation(at(formula, start), joined_by(sign, start == low ? Exprs{at(term, low)} : Exprs()))),
      goal.with(equation(at(formula, before + 1), joined_by(sign, {at(formula, before), at(term, before + 1)}))),
      goal.with(equation(at(formula, high), value))};
}

Reduction by_putting_in(const Goal& goal, const Exprs& /*certificate*/) {
  const Exprs& rows = goal.statement[1].args();
  for (const Expr& row : rows) {
    if (!row.is_call("=") || row[0].size() != 1 || !row[0][0].is(Kind::symbol) || !are_exact_scalars(row.args()))
      return std::nullopt;
    const auto is_slope = [&row](const Expr& e) { return function_of(e) == row[0].name() && primes_of(e) > 0; };
    if (any_part(goal.statement[0], is_slope) && !is_smooth_in(row[1], row[0][0])) return std::nullopt;
  }
  Goals goals;
  for (const Expr& gap : goal.statement[0].args())
    goals.push_back(goal.with(equation(with_functions_replaced(gap, rows), 0)));
  return goals;
}

Reduction by_jacobian_minor(const Goal& goal, const Exprs& certificate) {
  if (certificate.size() != 3 || !std::ranges::all_of(certificate, &Expr::is_list)) return std::nullopt;
  const Expr& terms = certificate[0];
  const Expr& constants = certificate[1];
  const Expr& variables = goal.statement[3];
  const auto is_taken_from = [](const Expr& few, const Expr& all) {
    return std::ranges::all_of(few.args(), [&all](const Expr& e) { return std::ranges::count(all.args(), e) > 0; });
  };
  const size_t size = terms.size();
  if (size == 0 || goal.statement[2] != std::ssize(terms.args()) || constants.size() != size ||
      certificate[2].size() != variables.size() || !is_taken_from(terms, goal.statement[0]) ||
      !is_taken_from(constants, goal.statement[1]))
    return std::nullopt;
  Substitution point;
  for (size_t i = 0; i < variables.size(); ++i) {
    if (!certificate[2][i].is_number() || !certificate[2][i].known(variables[i].facts())) return std::nullopt;
    point[variables[i]] = certificate[2][i];
  }
  Matrix minor(size, size);
  for (size_t i = 0; i < size; ++i) {
    for (size_t j = 0; j < size; ++j) {
      if (!is_smooth_in(terms[i], constants[j])) return std::nullopt;
      minor(i, j) = substitute(derivative(terms[i], constants[j]), point);
    }
  }
  return Goals{goal.with(relation("!=", determinant(minor), 0))};
}

}  // namespace

std::string_view function_of(const Expr& use) {
  return use.is(Kind::call) && use.size() == 1 ? std::string_view(use.name()).substr(0, use.name().find('\'')) : "";
}

long primes_of(const Expr& use) { return std::ranges::count(use.name(), '\''); }

Expr with_functions_replaced(const Expr& e, const Exprs& rows) {
  return rewrite_up(e, [&rows](const Expr& use) {
    const auto row = std::ranges::find_if(rows, [&use](const Expr& r) { return r[0].name() == function_of(use); });
    if (row == rows.end()) return use;
    const Expr& x = (*row)[0][0];
    return substitute(derivative((*row)[1], x, primes_of(use)), x, use[0]);
  });
}

Expr has_total(Kind kind, const Exprs& terms, const Expr& value) {
  return predicate("total", {sign_of_kind(kind), list(terms), value});
}

Expr has_values_from(const Exprs& terms, const Expr& k, const Expr& first) {
  return predicate("values from", {list(terms), k, first});
}

Expr has_total_over(Kind kind, const Expr& term, const Expr& k, const Expr& low, const Expr& high, const Expr& value) {
  return predicate("total over", {sign_of_kind(kind), term, k, low, high, value});
}

Expr is_solved_by(const Exprs& gaps, const Exprs& rows) { return predicate("solved by", {list(gaps), list(rows)}); }

Expr has_jacobian_rank(const Exprs& terms, const Exprs& constants, long rank, const Exprs& variables) {
  return predicate("jacobian rank", {list(terms), list(constants), rank, list(variables)});
}

std::vector<Rule> sum_rules() {
  return {{"?total", by_total},
          {"?values from", by_domains},
          {"?total over", by_induction},
          {"?solved by", by_putting_in},
          {"?jacobian rank", by_jacobian_minor}};
}

}  // namespace reckon
