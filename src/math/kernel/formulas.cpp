#include "math/kernel/formulas.h"

#include <algorithm>
#include <set>
#include "math/arith/polynomial.h"
#include "math/kernel/encoder.h"
#include "math/kernel/subgoals.h"

namespace reckon {
namespace {

bool is_same_truth(const Expr& e) { return e.is_named("?same truth") && e.size() == 2; }
bool joins_formulas(const Expr& e) { return e.is_among("and or not") || is_same_truth(e); }

std::optional<Expr> first_open_part(const Expr& formula) {
  if (formula == boolean(true) || formula == boolean(false)) return std::nullopt;
  if (!joins_formulas(formula)) {
    // A bare relation is no formula: `not` would turn it round. Two decimals that look the same need not be.
    require_shape((formula.is_named("?is so") || is_for_all(formula)) && !formula.has_decimals());
    return formula;
  }
  for (const Expr& part : formula.args()) {
    if (auto open = first_open_part(part)) return open;
  }
  throw Failure(Fault::unable, "The formula is not in its standard form.");
}

Expr with_truth_value(const Expr& formula, const Expr& part, bool value) {
  if (formula == part) return boolean(value);
  if (!joins_formulas(formula)) {
    first_open_part(formula);
    return formula;
  }
  const Exprs parts = mapped(formula.args(), [&](const Expr& own) { return with_truth_value(own, part, value); });
  return is_same_truth(formula) ? same_truth(parts[0], parts[1]) : call(formula.name(), parts);
}

// Shannon's expansion. What is left of a formula is often the same in many rows of its table.
bool can_be_false(const Expr& formula, Substitution& values, std::set<Expr>& tautologies) {
  const std::optional<Expr> part = first_open_part(formula);
  if (!part) return formula == boolean(false);
  if (tautologies.contains(formula)) return false;
  for (const bool value : {true, false}) {
    if (!can_be_false(with_truth_value(formula, *part, value), values, tautologies)) continue;
    values[*part] = boolean(value);
    return true;
  }
  tautologies.insert(formula);
  return false;
}

Expr for_some(const Expr& variable, const Exprs& conditions) {
  return call("not", {for_all({variable}, call("not", {call("and", conditions)}))});
}

// Neither a sum, a product nor a whole power.
bool is_beyond_quotients(const Expr& e) {
  if (e.is(Kind::pow)) return !e[1].is_integer();
  return !e.is_number() && !e.is(Kind::add) && !e.is(Kind::mul) && !(e.is(Kind::symbol) && e.known(kReal));
}

// The same condition, wherever it divides by no 0. Each function goes by its cases or by its defining property, the
// innermost first, so its arguments are real.
Expr in_polynomials(const std::string& head, const Expr& gap) {
  const Exprs functions = parts_where(gap, is_beyond_quotients);
  if (functions.empty()) {
    const auto [above, below] = numerator_and_denominator(gap);
    return relation(head, expand(head == "=" || head == "!=" ? above : above * below), 0);
  }
  const Expr& f = functions[0];
  require_shape(f.size() > 0);
  const Expr& u = f[0];
  const auto as = [&](const Expr& value) { return in_polynomials(head, substitute(gap, f, value)); };
  const auto where = [&](const char* sign, const Expr& term, const Expr& value) {
    return call("and", {in_polynomials(sign, term), as(value)});
  };
  if (f.is_call("abs")) return call("or", {where(">=", u, u), where("<", u, -u)});
  if (f.is_call("sign")) return call("or", {where(">", u, 1), where("=", u, 0), where("<", u, -1)});
  if (f.is_among("min max")) {
    return call("or", mapped(f.args(), [&](const Expr& best) {
                  Exprs parts = mapped(f.args(), [&](const Expr& other) {
                    return in_polynomials(f.is_call("min") ? "<=" : ">=", best - other);
                  });
                  parts.push_back(as(best));
                  return call("and", parts);
                }));
  }
  if (f.is_call("floor") || (f.is_call("mod") && f.size() == 2 && f[1].is_number() && f[1].known(kPositive))) {
    const Expr unit = f.is_call("mod") ? f[1] : 1;
    const Expr count = fresh_symbol(kInteger);
    const Expr rest = u - unit * count;
    return for_some(count, {in_polynomials(">=", rest), where("<", rest - unit, f.is_call("mod") ? rest : count)});
  }
  require_shape(f.is(Kind::pow) && f[1].is_number() && u.known(kNonnegative) &&
                f[1].value().get_den() <= kHighestEncodedRoot);
  const Expr root = fresh_symbol();
  return for_some(root, {relation(">=", root, 0), where("=", pow(root, Integer(f[1].value().get_den())) - u,
                                                        pow(root, Integer(f[1].value().get_num())))});
}

Expr exact_relation(const Expr& e) {
  require_shape(is_relation(e) && is_scalar(e[0]) && is_scalar(e[1]) && is_plain_term(e));
  Exprs parts;
  // The sides are read apart, since a part with no value, or no real one, may cancel between them.
  for (const Expr& part : parts_where(e, [](const Expr& own) { return is_scalar(own); })) {
    if (is_beyond_quotients(part)) in_polynomials("=", part);
    if (part.is(Kind::pow) && part[1].known(kNegative)) parts.push_back(in_polynomials("!=", part[0]));
  }
  parts.push_back(in_polynomials(e.name(), e[0] - e[1]));
  return call("and", parts);
}

Expr exact_formula(const Expr& e) {
  if (e == boolean(true) || e == boolean(false)) return e;
  if (e.is_among("and or not")) return call(e.name(), mapped(e.args(), exact_formula));
  if (e.is_named("?is so") && e.size() == 1) return exact_relation(e[0]);
  if (is_same_truth(e)) {
    const Expr a = exact_formula(e[0]);
    const Expr b = exact_formula(e[1]);
    return call("or", {call("and", {a, b}), call("not", {call("or", {a, b})})});
  }
  require_shape(is_for_all(e));
  // A bound symbol gets a new name, and its facts become conditions. Those inside it have got theirs by then.
  Expr body = exact_formula(e[1]);
  for (const Expr& x : e[0].args()) {
    require_shape(x.is(Kind::symbol) && x.known(kReal) &&
                  !any_part(e[1], [&x](const Expr& own) { return own == x && (own.facts() & ~x.facts()) != 0; }));
    const Expr plain = fresh_symbol(x.facts() & kInteger);
    const Expr is_outside = call("not", {call("and", conditions_for(x.facts(), plain))});
    body = for_all({plain}, call("or", {is_outside, substitute(body, x, plain)}));
  }
  return body;
}

bool multiplies_symbols(const Expr& e) {
  return e.is(Kind::pow) || (e.is(Kind::mul) && std::ranges::count_if(e.args(), &Expr::has_symbols) > 1);
}

Reduction by_truth_table(const Goal& goal, const Exprs& /*certificate*/) {
  return closed_if(goal.statement.size() == 1 && !falsifying_values(goal.statement[0]));
}

Reduction by_quantified_arithmetic(const Goal& goal, const Exprs& certificate) {
  require_shape(goal.statement.size() == 1 && certificate.size() == 1);
  const long steps = certificate[0].small_integer().value_or(0);
  require_shape(steps > 0 && steps <= kExhaustive.steps);
  const auto [negation, procedure] = exact_negation(goal.statement[0]);
  return closed_if(z3_can_meet(negation, procedure, {steps}) == Truth::no);
}

}  // namespace

Expr is_so(const Expr& relation) { return predicate("is so", {relation}); }

Expr same_truth(const Expr& a, const Expr& b) {
  if (a.is(Kind::constant)) return a == boolean(true) ? b : call("not", {b});
  return b.is(Kind::constant) ? same_truth(b, a) : predicate("same truth", {a, b});
}

Expr is_tautology(const Expr& formula) { return predicate("truth table", {formula}); }

std::optional<Substitution> falsifying_values(const Expr& formula) {
  Substitution values;
  std::set<Expr> tautologies;
  return can_be_false(formula, values, tautologies) ? std::optional(values) : std::nullopt;
}

Expr is_valid(const Expr& formula) { return predicate("quantified arithmetic", {formula}); }

PolynomialFormula exact_negation(const Expr& formula) {
  constexpr size_t kHeaviest = 100'000;  // Z3 would not decide a longer one.
  const Expr negation = call("not", {exact_formula(formula)});
  require_shape(negation.weight() <= kHeaviest);
  const Exprs symbols = symbols_of(negation);
  const auto is_whole = [](const Expr& x) { return x.known(kInteger); };
  if (std::ranges::none_of(symbols, is_whole)) return {negation, Z3Procedure::cells};
  require_shape(std::ranges::all_of(symbols, is_whole) && !any_part(negation, multiplies_symbols) &&
                !any_part(negation, [](const Expr& e) { return e.is_number() && !e.is_integer(); }));
  return {negation, Z3Procedure::simplex};
}

std::vector<Rule> formula_rules() {
  return {{"?truth table", by_truth_table}, {"?quantified arithmetic", by_quantified_arithmetic, "Z3"}};
}

}  // namespace reckon
