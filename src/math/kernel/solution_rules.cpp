// That rows are solutions is shown by substitution. That there are no others is shown by deriving consequences of the
// constraints, case by case, until each case names a row or is absurd. A consequence may be weaker than its source.
#include <algorithm>
#include "math/arith/attempt.h"
#include "math/arith/decimal.h"
#include "math/arith/polynomial.h"
#include "math/kernel/decimals.h"
#include "math/kernel/rule.h"
#include "math/kernel/solutions.h"

namespace reckon {
namespace {

constexpr long kBitsOfSolutions = 256;  // An enclosure that is too wide only leaves a gap in the proof.
constexpr long kMostCases = 100'000;    // Of one step.
constexpr long kLogOfWiderDisc = 16;    // Any ratio from 2 up is sound. A large one forgives a loose enclosure.
constexpr Heads kDefinedEverywhere = "exp sin cos sinh cosh asin acos asinh acosh abs cbrt";

bool mentions_any(const Expr& e, const Exprs& symbols) {
  return std::ranges::any_of(symbols, [&e](const Expr& x) { return contains(e, x); });
}

// Sums, products and positive whole powers have a value wherever their parts do.
bool may_lack_value(const Expr& e) {
  return e.is(Kind::pow) ? !(e[1].is_integer() && e[1].value() > 0) : e.is(Kind::call) && is_scalar(e);
}

// Collects the goals that a step leaves.
struct Debts {
  Goal goal;
  std::set<Expr> valued = {};  // Terms that are known to have a value.
  Goals left = {};

  // Only a comparison that must hold vouches for its parts: one under `or`, or a branch not taken, does not.
  void note_values(const Exprs& constraints) {
    for (const Expr& each : constraints) {
      if (!is_relation(each) || has_call(each, "piecewise")) continue;
      for (const Expr& part : parts_where(each, may_lack_value)) valued.insert(part);
    }
  }

  void owe(const Expr& statement) { left.push_back(goal.with(statement)); }

  // Factor by factor, since a hypothesis may keep a multiple of one from 0.
  void owe_nonzero(const Expr& e) {
    if (!e.has_symbols() || e.known(kNonzero)) return owe(relation("!=", e, 0));
    std::set<Expr> excused;
    for (const Expr& known : goal.hypotheses) {
      if (!known.is_among("!= < >") || !is_scalar(known[0]) || known.has_infinity() || known.has_decimals()) continue;
      for (const auto& [factor, power] : factorization(known[0] - known[1]).factors) {
        if (power > 0) excused.insert({factor, -factor});
      }
    }
    const Factorization parts = factorization(e);
    owe(relation("!=", parts.unit, 0));
    for (const auto& [factor, power] : parts.factors) {
      if (power > 0 && !excused.contains(factor)) owe(relation("!=", factor, 0));
    }
  }

  bool owe_value(const Expr& e) {
    return std::ranges::all_of(parts_where(e, may_lack_value), [this](const Expr& part) {
      if (!valued.insert(part).second || part.is_among(kDefinedEverywhere)) return true;
      if (!part.has_symbols()) return enclose(part).finite();
      if (part.is_call("log") || (part.is(Kind::pow) && !part[1].known(kPositive))) owe_nonzero(part[0]);
      return part.is(Kind::pow) || (part.is_call("log") && part.size() == 1);
    });
  }

  // A root_of is a zero of each multiple of its own polynomial.
  void owe_zero(const Expr& e) {
    const Exprs roots = parts_where(e, [](const Expr& part) { return part.is_call("root_of"); });
    const Exprs variables = roots.size() == 1 ? symbols_of(roots[0][0]) : Exprs();
    if (variables.size() == 1) {
      const Expr t = fresh_symbol(0);
      const Expr above = numerator_and_denominator(substitute(e, roots[0], t)).first;
      if (is_rational_in_symbols(above) && divide(above, substitute(roots[0][0], variables[0], t), t).second == 0)
        return;
    }
    owe(equation(e, 0));
  }
};

Reduction by_trying_rows(const Goal& goal, const Exprs& /*certificate*/) {
  const Precision working(kBitsOfSolutions);
  const Exprs& unknowns = goal.statement[1].args();
  const Expr& constraints = goal.statement[2];
  const auto depends = [&unknowns](const Expr& e) { return mentions_any(e, unknowns); };
  Debts debts{goal};
  std::erase_if(debts.goal.hypotheses, depends);
  debts.note_values(constraints.args());
  std::erase_if(debts.valued, depends);
  const Exprs partial = parts_where(constraints, may_lack_value);
  for (const Expr& row : goal.statement[0].args()) {
    if (!row.is_list() || row.size() != unknowns.size() || row.has_infinity() || !debts.owe_value(row)) return {};
    Substitution values;
    for (size_t i = 0; i < row.size(); ++i) values[unknowns[i]] = row[i];
    // Each part by itself, since a factor 0 would hide a pole beside it.
    if (!std::ranges::all_of(partial, [&](const Expr& part) { return debts.owe_value(substitute(part, values)); }))
      return std::nullopt;
    for (const Expr& each : mapped(constraints.args(), [&](const Expr& c) { return substitute(c, values); })) {
      if (each.is_call("=")) debts.owe_zero(each[0] - each[1]);
      if (each.is_call("!=")) debts.owe_nonzero(each[0] - each[1]);
      if (!each.is_among("= !=")) debts.owe(each);
    }
  }
  return debts.left;
}

// Each constraint is a goal of its own, since one that has no value at a point would excuse the others there.
Reduction by_both_inclusions(const Goal& goal, const Exprs& /*certificate*/) {
  const Expr& region = goal.statement[0];
  const Exprs& constraints = goal.statement[1].args();
  Goals left = {{region, constraints}};
  for (const Expr& each : constraints) left.push_back({each, conjuncts_of(region)});
  for (const Expr& part : parts_where(list({region, list(constraints)}), may_lack_value)) {
    if (part.is_call("abs") || enclose(part).finite()) continue;
    if (!part.is(Kind::pow) || !part[1].is_number() || contains(region, part)) return std::nullopt;
    if (part[1].value() < 0) left.push_back({relation("!=", part[0], 0), conjuncts_of(region)});
  }
  return left;
}

Reduction by_reality(const Goal& goal, const Exprs& /*certificate*/) {
  const Precision working(kBitsOfSolutions);
  const Expr& value = goal.statement[0];
  if (value.known(kReal) || (enclose(value).finite() && enclose(value).is_real())) return Goals();
  return Goals{goal.with(equation(call("im", {value}), 0))};
}

Reduction by_wholeness(const Goal& goal, const Exprs& /*certificate*/) {
  return closed_if(goal.statement[0].known(kInteger));
}

// One step in the proof of a `forces`.
struct Deduction : Debts {
  Exprs given = {};  // The certificate.

  const Exprs& constraints() const { return goal.statement[0].args(); }
  bool knows(const Expr& condition) const { return std::ranges::count(constraints(), condition) > 0; }
  bool knows_zero(const Expr& e) const { return knows(equation(e, 0)); }
  void owe_case(const Exprs& known, const Expr& values) {
    owe(forces(known, values.args(), goal.statement[2].args(), goal.statement[3].args()));
  }
  void owe_case(const Expr& zero) {
    Exprs known = constraints();
    known.insert(known.begin(), equation(zero, 0));
    owe_case(known, goal.statement[1]);
  }
};

// Symbols are equal by name, so one in a certificate could smuggle in facts of its own.
template <bool (*Step)(Deduction&), size_t Items>
Reduction deduce(const Goal& goal, const Exprs& certificate) {
  if (!goal.statement.is_named("?forces") || certificate.size() != Items) return std::nullopt;
  std::map<std::string, Facts> own;
  for (const Expr& symbol : symbols_of(goal.statement)) own[symbol.name()] = symbol.facts();
  const Expr items = canonical(list(certificate));
  const auto is_foreign = [&own](const Expr& e) {
    return e.is(Kind::symbol) && (!own.contains(e.name()) || (e.facts() & ~own[e.name()]) != 0);
  };
  if (items.has_decimals() || items.has_infinity() || any_part(items, is_foreign)) return std::nullopt;
  const Precision working(kBitsOfSolutions);
  Deduction step{{goal}, items.args()};
  step.note_values(step.constraints());
  return Step(step) ? Reduction(step.left) : std::nullopt;
}

// [place of a row, [a whole number for each count]]
bool names_row(Deduction& d) {
  const Expr& rows = d.goal.statement[2];
  const Exprs& counts = d.goal.statement[3].args();
  const long place = d.given[0].small_integer().value_or(-1);
  if (place < 0 || place >= std::ssize(rows.args()) || d.given[1].size() != counts.size()) return false;
  Substitution chosen;
  for (size_t i = 0; i < counts.size(); ++i) chosen[counts[i]] = d.given[1][i];
  for (const auto& [count, value] : chosen) d.owe(is_whole_number(value));
  d.owe(equation(d.goal.statement[1], substitute(rows[place], chosen)));
  return !mentions_any(list(d.goal.hypotheses), counts) && d.owe_value(d.given[1]);
}

// [a constraint that fails]
bool is_absurd(Deduction& d) {
  const Expr& claim = d.given[0];
  if (!d.knows(claim)) return false;
  if (is_predicate(claim)) {
    const Ball value = enclose(claim[0]);
    if (claim.is_named("?whole")) return value.finite() && acb_contains_int(value) == 0;
    return claim.is_named("?real") && value.finite() && !value.may_be_real();
  }
  if (!claim.has_symbols() && holds(claim, {}) == Truth::no) return true;
  claim.is_call("=") ? d.owe_nonzero(claim[0] - claim[1]) : d.owe(call("not", {claim}));
  return is_relation(claim);
}

// [[zeros], [cofactors], [factors]]: a combination of known zeros is a product, so one of its factors is 0.
bool splits_product(Deduction& d) {
  const Exprs& zeros = d.given[0].args();
  if (zeros.size() != d.given[1].size() || !d.given[2].is_list()) return false;
  Exprs terms;
  for (size_t i = 0; i < zeros.size(); ++i) terms.push_back(zeros[i] * d.given[1][i]);
  d.owe(equation(add(terms), mul(d.given[2].args())));
  for (const Expr& factor : d.given[2].args()) {
    if (!factor.known(kNonzero)) d.owe_case(factor.is(Kind::pow) && !may_lack_value(factor) ? factor[0] : factor);
  }
  return std::ranges::all_of(zeros, [&d](const Expr& e) { return d.knows_zero(e); }) && d.owe_value(list(d.given));
}

// [polynomial, x, [roots]]: as many different roots as its degree are all that it has.
bool counts_roots(Deduction& d) {
  const Expr& x = d.given[1];
  const Exprs& roots = d.given[2].args();
  if (!d.knows_zero(d.given[0]) || symbols_of(d.given[0]) != Exprs{x} || d.given[2].has_symbols()) return false;
  const Exprs c = coefficients(d.given[0], x).value_or(Exprs());
  if (c.size() != roots.size() + 1) return false;
  d.owe_nonzero(c.back());
  std::vector<Ball> seen;
  for (const Expr& root : roots) {
    const Ball place = enclose(root);
    if (!place.finite() || std::ranges::any_of(seen, [&](const Ball& b) { return acb_overlaps(b, place) != 0; }))
      return false;
    seen.push_back(place);
    d.owe_zero(substitute(d.given[0], x, root));
    d.owe_case(x - root);
  }
  return true;
}

// [part, value], whose difference is known to be 0. A constraint that then has no value is forgotten.
bool replaces(Deduction& d) {
  if (!d.knows_zero(d.given[0] - d.given[1]) || !d.owe_value(list(d.given))) return false;
  Exprs known;
  for (const Expr& each : d.constraints()) {
    const auto changed = unless_refused([&] { return std::optional(substitute(each, d.given[0], d.given[1])); });
    if (changed && *changed != equation(0, 0)) known.push_back(*changed);
  }
  d.owe_case(known, substitute(d.goal.statement[1], d.given[0], d.given[1]));
  return true;
}

// [left, right, name of a function]
bool applies_to_both_sides(Deduction& d) {
  const std::string& name = d.given[2].name();
  if (!d.knows_zero(d.given[0] - d.given[1]) || !d.owe_value(list(d.given))) return false;
  if (name != "log" && name != "tan" && !kDefinedEverywhere.contains(Head::named(name))) return false;
  if (name == "log" || name == "tan") d.owe_nonzero(name == "log" ? d.given[1] : cos(d.given[1]));
  d.owe_case(call(name, {d.given[0]}) - call(name, {d.given[1]}));
  return true;
}

// [sin(u) or cos(u) or tan(u), its value, an unused name for the number of turns]. It holds for complex u too.
bool inverts_wave(Deduction& d) {
  const Expr& wave = d.given[0];
  const Expr turns = Expr::symbol(d.given[2].name(), kInteger);
  if (!wave.is_among("sin cos tan") || !d.knows_zero(wave - d.given[1]) || !d.owe_value(list(d.given))) return false;
  const Expr angle = call("a" + wave.name(), {d.given[1]});
  d.owe_case(wave[0] - angle - (wave.is_call("tan") ? 1 : 2) * pi() * turns);
  if (!wave.is_call("tan")) d.owe_case(wave[0] + angle - (wave.is_call("sin") ? pi() : 0) - 2 * pi() * turns);
  return !contains(d.goal.statement, turns) && !contains(list(d.goal.hypotheses), turns);
}

// [n, least, most, a constraint that fails below the least, one that fails above the most], both linear in n.
bool tries_range(Deduction& d) {
  const Expr& n = d.given[0];
  const auto least = d.given[1].small_integer();
  const auto most = d.given[2].small_integer();
  if (!n.is(Kind::symbol) || !n.known(kInteger) || !least || !most || *most - *least > kMostCases) return false;
  for (const long side : {1, -1}) {
    const Expr& bound = d.given[side == 1 ? 3 : 4];
    if (!d.knows(bound) || !bound.is_among("< <= > >=")) return false;
    const auto line = slope_and_offset((bound.is_among("> >=") ? 1 : -1) * (bound[0] - bound[1]), n);
    if (!line) return false;
    d.owe(relation(">", side * line->first, 0));
    d.owe(relation("<", line->first * ((side == 1 ? *least : *most) - side) + line->second, 0));
  }
  for (long k = *least; k <= *most; ++k) d.owe_case(n - k);
  return true;
}

// [a, b, product]: a*b - product is known to be 0. So a, if both are whole, is a divisor.
bool tries_divisors(Deduction& d) {
  const long size = std::abs(d.given[2].small_integer().value_or(0));
  if (size == 0 || size > kMostCases || !d.knows_zero(d.given[0] * d.given[1] - d.given[2])) return false;
  for (long k = -size; k <= size; ++k) {
    if (k != 0 && size % k == 0) d.owe_case(d.given[0] - k);
  }
  return d.given[0].known(kInteger) && d.given[1].known(kInteger) && d.owe_value(list(d.given));
}

// A holomorphic f has a zero in a real range if it is real there and changes sign. It has one in a disc if its linear
// term outweighs the rest on the rim (Rouche), where Cauchy's estimate on a wider disc bounds the `tail` after that
// term.
Reduction by_enclosed_zero(const Goal& goal, const Exprs& certificate) {
  if (certificate.size() != 3 || !std::ranges::all_of(certificate, &Expr::is_number)) return std::nullopt;
  const Expr& f = goal.statement[0];
  const Expr& x = goal.statement[1];
  const Precision working(kBitsOfSolutions + 2 * static_cast<long>(bits_of(certificate[2].value())));
  const Ball centre = enclose(certificate[0] + imaginary_unit() * certificate[1]).middle();
  const Ball reach = enclose(certificate[2]).middle();
  const auto at = [&](const Ball& place) { return enclose(f, {{x, place}}, true); };
  Ball box = Ball::between(centre.real_part() - reach, centre.real_part() + reach);
  if (certificate[1] == 0 && at(box).is_real()) {
    if (!(at(centre - reach) * at(centre + reach)).negative()) return std::nullopt;
  } else {
    const Ball square = Ball::between(Ball(-1), Ball(1)) * (1 + enclose(imaginary_unit()));
    const Ball wider = Ball::power_of_two(kLogOfWiderDisc);
    const auto size = [](const Ball& value) { return find_function("abs")->ball({value}, false); };
    box = centre + reach * square;
    const Ball tail = 2 * size(at(centre + reach * wider * square)) / (wider * wider);
    if (!(size(at(centre + reach) - at(centre)) - size(at(centre)) - 2 * tail).positive()) return std::nullopt;
  }
  const auto is_met = [&](const Expr& condition) {
    return (condition.is_call("!=") || box.is_real()) && holds(condition, {{x, box}}) == Truth::yes;
  };
  return closed_if(at(box).finite() && has_digits(box, goal.statement[2]) &&
                   std::ranges::all_of(goal.statement[3].args(), is_met));
}

}  // namespace

Expr is_real_number(const Expr& value) { return predicate("real", {value}); }
Expr is_whole_number(const Expr& value) { return predicate("whole", {value}); }

Expr are_solutions(const Exprs& rows, const Exprs& unknowns, const Exprs& constraints) {
  return predicate("are solutions", {list(rows), list(unknowns), list(constraints)});
}

Expr forces(const Exprs& constraints, const Exprs& values, const Exprs& rows, const Exprs& counts) {
  return predicate("forces", {list(constraints), list(values), list(rows), list(counts)});
}

Expr describes(const Expr& region, const Exprs& constraints) {
  return predicate("describes", {region, list(constraints)});
}

Expr has_zero_with_digits(const Expr& f, const Expr& x, const Expr& shown, const Exprs& conditions) {
  return predicate("zero with digits", {f, x, shown, list(conditions)});
}

std::vector<Rule> solution_rules() {
  return {{"?are solutions", by_trying_rows},
          {"?describes", by_both_inclusions},
          {"?real", by_reality},
          {"?whole", by_wholeness},
          {"?forces", deduce<names_row, 2>},
          {"absurd case", deduce<is_absurd, 1>},
          {"zero product", deduce<splits_product, 3>},
          {"count of roots", deduce<counts_roots, 3>},
          {"replacement", deduce<replaces, 2>},
          {"both sides", deduce<applies_to_both_sides, 3>},
          {"inverse of a wave", deduce<inverts_wave, 3>},
          {"whole range", deduce<tries_range, 5>},
          {"whole divisors", deduce<tries_divisors, 3>},
          {"?zero with digits", by_enclosed_zero}};
}

}  // namespace reckon
