// Ways to write the gap of an inequality so that its sign shows, or rests on that of something simpler.
#include <algorithm>
#include <set>
#include "math/areas/claims/steps.h"
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/methods/conditions.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

bool is_ordering(const Expr& e) {
  return e.is_among("< <= > >=") && is_scalar(e[0]) && is_scalar(e[1]) && !e.has_infinity() && !e.has_decimals();
}

Expr gap_of(const Expr& e) { return e.is_among("< <=") ? e[1] - e[0] : e[0] - e[1]; }

bool is_plainly(const Goal& goal, std::string_view head, const Expr& e) {
  return plainly(goal.with(relation(head, e, 0))).has_value();
}

bool seems_negative(const Expr& e, const Goal& goal) {
  for (const Substitution& point : trial_points(goal)) {
    const Ball value = enclose(e, to_point(point));
    if (value.positive() || value.negative()) return value.negative();
  }
  return is_plainly(goal, "<=", e);
}

// Whether the gap is seen to fall somewhere on the way from the start towards the far end.
bool falls_on_the_way(const Expr& gap, const Expr& x, const Expr& start, int side, const Expr& far) {
  const Expr slope = side * derivative(gap, x);
  return std::ranges::any_of(Exprs{rational(1, 100), rational(1, 3), 1, 2, 4, 10}, [&](const Expr& step) {
    const Expr place = start + (is_infinite(far) ? side * step : (far - start) * step / (step + 1));
    return enclose(slope, {{x, enclose(place)}}).negative();
  });
}

// Puts a new symbol in the place of a term.
std::optional<Proof> renamed(const Expr& term, const Goal& goal, const Tactic& deeper, const Tactic& then) {
  const Expr name = fresh_symbol(term.facts());
  return by_rule("name", {name, term}, goal, deeper, [&](const Goal& named) {
    const Tactic from_name = [&](const Goal& same) {
      return same.statement.is_call("=") ? by_rule("assumed equations", {equation(name, term), -1}, same, plainly)
                                         : deeper(same);
    };
    return by_rule("replace", {term, name}, named, from_name, then);
  });
}

std::optional<Proof> within_ranges(std::span<const Expr> waves, const Goal& goal, const Tactic& deeper) {
  if (waves.empty()) return deeper(goal);
  const Tactic with_rest = [&](const Goal& next) { return within_ranges(waves.subspan(1), next, deeper); };
  if (!contains(goal.statement, waves[0])) return with_rest(goal);
  return by_rule("known range", {waves[0]}, goal, deeper,
                 [&](const Goal& bounded) { return renamed(waves[0], bounded, deeper, with_rest); });
}

}  // namespace

std::optional<Proof> from_factors(const Goal& goal, const Tactic& deeper) {
  if (goal.statement.is_call("=")) return std::nullopt;
  const Factorization parts = factorization(gap_of(goal.statement));
  if (parts.factors.empty() || (parts.factors.size() == 1 && parts.factors[0].second == 1)) return std::nullopt;
  Exprs certificate = {parts.unit, 1};
  for (const auto& [base, exponent] : parts.factors) {
    const int sign = exponent % 2 != 0 && is_ordering(goal.statement) && seems_negative(base, goal) ? -1 : 1;
    certificate[0] = sign * certificate[0];
    certificate.insert(certificate.end(), {sign * base, exponent});
  }
  return by_rule("signed factors", certificate, goal, deeper, plainly);
}

// The gap divides one that is assumed not to vanish, or it has one sign.
std::optional<Proof> from_nonzero_multiple(const Goal& goal, const Tactic& deeper) {
  if (!goal.statement.is_call("!=")) return std::nullopt;
  const Expr gap = gap_of(goal.statement);
  for (const Expr& known : goal.hypotheses) {
    if (!known.is_among("!= < >") || !is_scalar(known[0]) || !is_scalar(known[1]) || known.has_infinity()) continue;
    const auto [above, below] = numerator_and_denominator(gap_of(known) / gap);
    if (below != numerator_and_denominator(gap_of(known)).second) continue;
    if (auto proof = by_rule("nonzero multiple", {known, above / below}, goal, plainly)) return proof;
  }
  const int sign = seems_negative(gap, goal) ? -1 : 1;
  return by_rule("nonzero multiple", {relation(">", sign * gap, 0), sign}, goal, deeper, plainly);
}

// a*y^2 + b*y + c is (4*a*c - b^2)/(4*a) + (2*a*y + b)^2/(4*a), where y is a symbol or its square.
std::optional<Proof> from_squares(const Goal& goal, const Tactic& deeper) {
  if (!is_ordering(goal.statement)) return std::nullopt;
  const Expr gap = gap_of(goal.statement);
  for (const Expr& x : symbols_of(gap)) {
    Exprs c = coefficients(gap, x).value_or(Exprs());
    const bool is_in_square = c.size() == 5 && c[1] == 0 && c[3] == 0;
    if (is_in_square) c = {c[0], c[2], c[4]};
    if (c.size() != 3 || !deeper(goal.with(relation(">", c[2], 0)))) continue;
    const Expr root = 2 * c[2] * pow(x, is_in_square ? 2 : 1) + c[1];
    const Expr square = pow(root, 2) / (4 * c[2]);
    const Tactic for_term = [&](const Goal& each) {
      return each.statement == relation(">=", square, 0)
                 ? by_rule("signed factors", {root, 2, 4 * c[2], -1}, each, deeper)
                 : deeper(each);
    };
    const Expr least = expand(4 * c[0] * c[2] - c[1] * c[1]) / (4 * c[2]);
    if (auto proof = by_rule("signed terms", {least, square}, goal, for_term, plainly)) return proof;
  }
  return std::nullopt;
}

// Takes away the multiple of an assumed inequality that removes a symbol, as Fourier and Motzkin do.
std::optional<Proof> from_bounds(const Goal& goal, const Tactic& deeper) {
  if (!is_ordering(goal.statement)) return std::nullopt;
  const Expr gap = gap_of(goal.statement);
  for (const Expr& x : symbols_of(gap)) {
    const auto own = slope_and_offset(gap, x);
    for (const Expr& known : own ? goal.hypotheses : Exprs()) {
      const auto line = is_ordering(known) ? slope_and_offset(gap_of(known), x) : std::nullopt;
      if (!line || !line->first.is_number() || !is_plainly(goal, ">=", own->first / line->first)) continue;
      const Expr used = own->first / line->first * gap_of(known);
      const Expr rest = expand(gap - used);
      const Exprs terms = is_plainly(goal, ">", used) ? Exprs{used, rest} : Exprs{rest, used};
      if (auto proof = by_rule("signed terms", terms, goal, deeper, plainly)) return proof;
    }
  }
  return std::nullopt;
}

// An equation such as x^2 + y^2 = 1 can take the place of the gap's constant term.
std::optional<Proof> from_level_equation(const Goal& goal, const Tactic& deeper) {
  if (!is_ordering(goal.statement)) return std::nullopt;
  const auto constant_term = [](const Expr& e) {
    Exprs terms = terms_of(expand(e));
    std::erase_if(terms, [](const Expr& term) { return term.has_symbols(); });
    return add(terms);
  };
  const Expr gap = gap_of(goal.statement);
  for (const Expr& known : goal.hypotheses) {
    if (!known.is_call("=") || !is_scalar(known[0]) || !is_scalar(known[1]) || known.has_infinity()) continue;
    const Expr level = constant_term(gap_of(known));
    if (!level.known(kNonzero) || constant_term(gap) == 0) continue;
    const Expr even = expand(gap - constant_term(gap) / level * gap_of(known));
    if (auto proof = by_rule("signed terms", {even}, goal, deeper)) return proof;
  }
  return std::nullopt;
}

// A symbol that is not negative is the square of its root.
std::optional<Proof> without_roots(const Goal& goal, const Tactic& deeper) {
  for (const Expr& x : symbols_of(goal.statement)) {
    const auto is_root = [&x](const Expr& e) {
      return e.is(Kind::pow) && e[0] == x && e[1].is_number() && e[1].value().get_den() == 2;
    };
    if (!x.known(kNonnegative) || !any_part(goal.statement, is_root)) continue;
    const Expr root = fresh_symbol(x.facts() & kPositive);
    const Tactic as_square = [&](const Goal& same) {
      return by_rule("assumed equations", {equation(root, sqrt(x)), -root - sqrt(x)}, same, plainly);
    };
    return by_rule("name", {root, sqrt(x)}, goal, deeper, [&](const Goal& named) {
      return by_rule("replace", {x, root * root}, named, as_square, deeper);
    });
  }
  return std::nullopt;
}

// Takes sines and cosines as any numbers in [-1, 1]. If there are several, so are their powers, which makes it linear.
std::optional<Proof> without_waves(const Goal& goal, const Tactic& deeper) {
  const auto is_bounded = [](const Expr& e) {
    return e.is_among("sin cos tanh") && e.has_symbols() && e[0].known(kReal);
  };
  Exprs waves = parts_where(goal.statement, is_bounded);
  if (waves.empty() || goal.statement.is_call("=")) return std::nullopt;
  if (waves.size() > 1) {
    waves = parts_where(goal.statement, [&](const Expr& e) {
      return is_bounded(e) || (e.is(Kind::pow) && is_bounded(e[0]) && e[1].known(kInteger | kPositive));
    });
  }
  std::ranges::reverse(waves);
  return within_ranges(waves, goal, deeper);
}

// A gap that starts right at some place, and rises from there to each side on which the symbol may lie.
std::optional<Proof> from_slopes(const Goal& goal, const Tactic& deeper) {
  const Exprs symbols = symbols_of(goal.statement);
  if (!is_ordering(goal.statement) || symbols.size() != 1 || !symbols[0].known(kReal)) return std::nullopt;
  const Expr& x = symbols[0];
  const Expr gap = gap_of(goal.statement);
  if (is_rational_function(gap, x)) return std::nullopt;
  const std::pair<Expr, Expr> ends = stated_bounds(goal.hypotheses, x);
  for (const Expr& start : std::set<Expr>{ends.first, ends.second, 0, 1}) {
    if (is_infinite(start) || !unless_refused([&] { return is_plainly(goal, ">=", substitute(gap, x, start)); }))
      continue;
    const Tactic on_one_side = [&](const Goal& each) {
      const bool is_above = is_plainly(each, ">=", x - start);
      const int side = is_above ? 1 : -1;
      const Expr& far = is_above ? ends.second : ends.first;
      Exprs certificate = {x, fresh_symbol(), start, side};
      if (!is_infinite(far)) certificate.push_back(far);
      return falls_on_the_way(gap, x, start, side, far) ? std::nullopt
                                                        : by_rule("mean value", certificate, each, deeper);
    };
    const bool is_one_sided = is_plainly(goal, ">=", x - start) || is_plainly(goal, "<=", x - start);
    if (auto proof = is_one_sided ? on_one_side(goal) : by_rule("split", {relation(">", x, start)}, goal, on_one_side))
      return proof;
  }
  return std::nullopt;
}

}  // namespace reckon
