// Divide-and-conquer recurrences. If each index is n times a whole power of b, then along n = first*b^k the recurrence
// takes whole steps in k. It is solved and checked there, and says nothing of any other n.
#include "math/areas/function_equations/recurrence.h"

#include "math/areas/solving/system.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/kernel/normal_form.h"
#include "math/kernel/sums.h"
#include "math/methods/simplify.h"
#include "math/term/print.h"

namespace reckon {
namespace {

// The whole j with ratio = base^j, for a base above 1.
std::optional<long> whole_logarithm(const Rational& ratio, const Integer& base) {
  if (ratio <= 0 || (ratio.get_den() != 1 && ratio.get_num() != 1)) return std::nullopt;
  Integer rest = ratio.get_num() * ratio.get_den();
  const auto count = static_cast<long>(mpz_remove(rest.get_mpz_t(), rest.get_mpz_t(), base.get_mpz_t()));
  return rest == 1 ? std::optional(ratio < 1 ? -count : count) : std::nullopt;
}

// The greatest whole number of which each ratio is a power, by Euclid's algorithm on the exponents.
std::optional<Integer> common_base(const std::set<Rational>& ratios) {
  Integer base = 1;
  for (const Rational& ratio : ratios) {
    if (ratio.get_den() != 1 && ratio.get_num() != 1) return std::nullopt;
    for (Integer other = ratio.get_num() * ratio.get_den(); other != 1; other /= base) {
      if (other < base || base == 1) std::swap(base, other);
      if (other == 1) break;
      if (other % base != 0) return std::nullopt;
    }
  }
  return base;
}

struct Ladder {
  Expr n;
  Integer base;
  Integer first;
  long lowest = 0;                           // The least index in the equation is n*base^lowest.
  Expr k = Expr::symbol("~rung", kInteger);  // The method and the checks must name it alike.
  Expr equations = 0;                        // In k.

  Expr rung() const { return log(n / first) / log(base); }
  Expr at_rung(const Expr& e, const Expr& j) const { return expand_logarithms(substitute(e, n, first * pow(base, j))); }
  Expr in_equation(const Expr& e) const;
  Expr in_index(const Expr& e) const;  // Of a formula in k.
  Expr in_rung(const Expr& e) const;   // Of a formula in n.
  Exprs conditions() const;
};

// With the least index on the rung k, so that nothing below the first rung is rounded.
Expr Ladder::in_equation(const Expr& e) const {
  const Expr unrounded = rewrite_up(e, [this](const Expr& part) {
    const Expr share = part.is_among("floor ceil") ? part[0] / n : n;
    return share.is_number() && whole_logarithm(share.value(), base).value_or(lowest - 1) >= lowest ? part[0] : part;
  });
  return at_rung(unrounded, k - lowest);
}

// c^k is (n/first)^(log(c)/log(base)) for a positive c.
Expr Ladder::in_index(const Expr& e) const {
  const Expr powers = rewrite_down(e, [this](const Expr& part) -> std::optional<Expr> {
    const bool grows = part.is(Kind::pow) && part[0].known(kPositive) && !contains(part[0], k);
    const auto line = grows ? slope_and_offset(part[1], k) : std::nullopt;
    if (!line) return std::nullopt;
    const Expr written = log(pow(part[0], line->first)) / log(base);
    const Expr reduced = cancel(expand_logarithms(written));
    return pow(part[0], line->second) * pow(n / first, has_call(reduced, "log") ? written : reduced);
  });
  return substitute(powers, k, rung());
}

Expr Ladder::in_rung(const Expr& e) const {
  // n^(log(3)/log(2)) is 3^k.
  const auto without_logarithms = [this](const Expr& part) {
    const bool grows = part.is(Kind::pow) && part[0] == n / first && !contains(part[1], n) && has_call(part[1], "log");
    return grows ? pow(exp(part[1] * log(base)), k) : part;
  };
  return expand_deep(at_rung(rewrite_up(e, without_logarithms), k));
}

// The nearest rung is taken, so that a reader's rounding error cannot fail the condition.
Exprs Ladder::conditions() const {
  const Expr unit = whole_logarithm(first, base) ? 1 : first;
  const Expr nearest = call("floor", {log(n / unit) / log(base) + rational(1, 2)});
  return {equation(n, unit * pow(base, nearest)), relation(">=", n, first)};
}

Expr without_rounding(const Expr& index) { return index.is_among("floor ceil") ? index[0] : index; }

Integer first_place(const Exprs& uses, const Expr& n) {
  std::set<Expr> places;
  for (const Expr& use : uses) {
    if (contains(use, n)) continue;
    if (!use[0].is_integer() || use[0].value() < 0)
      fail(Fault::unable, "A starting value must be at a whole number, unlike {}.", quote(use));
    places.insert(use[0]);
  }
  if (places.erase(0) > 0 && places.empty())
    fail(Fault::unable, "Division does not lead from {} down to 0. Give the value at 1.", quote(n));
  return places.empty() ? 1 : std::ranges::min(places, {}, &Expr::value).integer();
}

std::optional<Ladder> ladder_of(const Recurrence& q) {
  const Expr& function = q.functions[0];
  const Expr& n = function[0];
  const auto is_use = [&function](const Expr& e) { return e.is_named(function.name()) && e.size() == 1; };
  const Exprs uses = parts_where(q.equations, is_use);
  std::set<Rational> shares;
  for (const Expr& use : uses) {
    if (!contains(use, n)) continue;
    const Expr share = without_rounding(use[0]) / n;
    if (share.has_symbols() && !contains(share, n))
      fail(Fault::unable, "In {}, divide {} by a number.", quote(use), quote(n));
    if (!share.is_number() || share.value() < 0) return std::nullopt;
    shares.insert(share.value());
  }
  if (shares.size() < 2 || q.functions.size() > 1) return std::nullopt;
  const std::optional<Integer> base = common_base(shares);
  if (!base) fail(Fault::unable, "Each index must be {0} times a power of one whole number, as {0}/2 is.", quote(n));
  Ladder ladder{n, *base, first_place(uses, n), *whole_logarithm(*shares.begin(), *base)};
  const long order = *whole_logarithm(*shares.rbegin(), *base) - ladder.lowest;
  Substitution steps;
  Substitution terms;
  for (const Expr& use : uses) {
    if (use[0] == 0 && order == 1) continue;
    const bool moves = contains(use, n);
    const auto j = whole_logarithm((without_rounding(use[0]) / (moves ? n : ladder.first)).value(), *base);
    if (!j)
      fail(Fault::unable, "{} is not at {} times a power of {}. Leave it out.", quote(use), quote(ladder.first),
           quote(*base));
    terms[steps[use] = fresh_symbol()] = call(function.name(), {moves ? ladder.k + (*j - ladder.lowest) : *j});
  }
  Exprs items;
  for (const Expr& item : q.equations.is_list() ? q.equations.args() : conjuncts_of(q.equations)) {
    const Expr named = substitute(item, steps);
    if (!any_part(named, is_use)) {
      items.push_back(substitute(ladder.in_equation(named), terms));
    } else if (std::ranges::any_of(terms, [&](const auto& t) { return contains(named, t.first); })) {
      fail(Fault::unable, "The value at 0 is never reached by division. Put it in as a number.");
    }
  }
  ladder.equations = list(items);
  return ladder;
}

// Each term by itself, so that a reader sees which grows fastest.
Expr by_growth(const Expr& formula, const Expr& k) {
  Exprs terms;
  for (const auto& [part, coefficient] : collect_terms(expand(formula), {k})) terms.push_back(tidy(coefficient) * part);
  return add(terms);
}

std::optional<Candidate> solved_on(const Ladder& ladder, const Recurrence& q) {
  for (const Expr& needed : q.given.hypotheses.with({Role::stated})) {
    if (contains(needed, ladder.n))
      fail(Fault::unable, "An inner result holds only for {}. Take the ops one at a time.", quote(needed));
  }
  const FunctionProblem problem(ladder.equations, {call(q.functions[0].name(), {ladder.k})}, true);
  const Exprs divisors = mapped(q.denominators(), [&ladder](const Expr& e) { return ladder.in_equation(e); });
  const Reach reach = reach_of_recurrence(problem, divisors, q.scope);
  const auto general = reach.gap || !reach.is_known ? std::nullopt : solve_recurrence(problem.single(), 0, q.scope);
  if (!general || contains(list(general->conditions), ladder.k)) return std::nullopt;
  SystemSolutions fits{{Substitution()}};
  if (!problem.conditions.empty()) {
    const auto at_start = [&](const Expr& c) { return problem.with_solution(c, {general->formula}); };
    fits = solve_system(mapped(problem.conditions, at_start), problem.constants_in({general->formula}), q.scope);
  }
  if (fits.solutions.size() != 1) return std::nullopt;
  const Expr formula = by_growth(substitute(general->formula, fits.solutions[0]), ladder.k);
  Candidate answer(equation(q.functions[0], ladder.in_index(formula)));
  answer.witnesses = {general->formula};
  answer.conditions = ladder.conditions();
  std::ranges::copy(general->conditions, std::back_inserter(answer.conditions));
  std::ranges::copy(generic_conditions(problem, problem.as_answer({{formula}}), fits.divisors, q.scope),
                    std::back_inserter(answer.conditions));
  const auto on_rung = [&ladder](long j) { return quote(ladder.first * pow(ladder.base, j)); };
  answer.remarks.note(
      fmt::format("It holds for {} = {}, {}, {}, ..., each {} times the one before, and is not claimed between them.",
                  quote(ladder.n), on_rung(0), on_rung(1), on_rung(2), quote(ladder.base)));
  return answer;
}

}  // namespace

Candidate rsolve_by_steps_or_division(const Recurrence& q) {
  const std::optional<Ladder> ladder = ladder_of(q);
  if (std::optional<Candidate> answer = ladder ? solved_on(*ladder, q) : rsolve(q)) {
    if (has_call(q.equations, "heaviside"))
      answer->remarks.note("heaviside(0) is 1/2. For a step that is 1 at 0, write piecewise(n >= 0, 1, 0).");
    return *std::move(answer);
  }
  fail(Fault::unable,
       "No closed form that meets the conditions was found. For its values, define it, as in a(0) = 1; a(n) = n*a(n - "
       "1) + 1; a(10).");
}

InSteps::InSteps(const Recurrence& q, const Candidate& given)
    : scope(q.scope), answer(given), equations_(q.equations), functions_(q.functions) {
  const std::optional<Ladder> ladder = ladder_of(q);
  if (!ladder) return;
  equations_ = ladder->equations;
  functions_ = {call(q.functions[0].name(), {ladder->k})};
  const auto is_stated = [this](const Expr& condition) { return std::erase(answer.conditions, condition) > 0; };
  const bool fits = given.value.is_call("=") && given.value[0] == q.functions[0] &&
                    std::ranges::all_of(ladder->conditions(), is_stated);
  answer.value = fits ? equation(functions_[0], ladder->in_rung(given.value[1])) : list({});
}

}  // namespace reckon
