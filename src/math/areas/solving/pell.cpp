// Completing squares gives X^2 - d*Y^2 = n, with X and Y whole and linear in the unknowns. Along each class of its
// solutions |Y| falls and then rises, so those below a bound are found by walking both ways from a seed.
#include "math/areas/solving/pell.h"

#include "math/areas/solving/lattice.h"
#include "math/arith/pell_classes.h"
#include "math/arith/polynomial.h"
#include "math/methods/conditions.h"
#include "math/term/effort.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kLargestPellCoefficient = 10'000'000'000;  // The least solution may then have 200,000 digits.
constexpr size_t kMostPellBits = 40'000'000;              // Of all the solutions that are gone through.
constexpr size_t kFirstPellRows = 5;                      // Of an endless list.
constexpr int kMostPellRounds = 30;  // Powers of the unit, among which a congruence is likely to be met.

struct PellForm {
  Integer d;
  Integer n;
  Exprs forms;         // X and Y.
  Exprs unknowns;      // One of the forms holds the second alone.
  Integer total_size;  // Of the coefficients of the equation.

  // Nothing unless the unknowns are whole there.
  std::optional<Substitution> point(const WholePair& values) const {
    Substitution found;
    for (const Expr& x : {unknowns[1], unknowns[0]}) {
      const bool is_first = contains(forms[0], unknowns[0]) == (x == unknowns[0]);
      const auto [slope, offset] = slope_and_offset(substitute(forms[is_first ? 0 : 1], found), x).value();
      found[x] = (Expr(is_first ? values.first : values.second) - offset) / slope;
      if (!found[x].is_integer()) return std::nullopt;
    }
    return found;
  }
};

std::optional<PellForm> pell_form_of(const Problem& problem) {
  if (problem.unknowns.size() != 2 || !problem.is_over_integers() || problem.equations.size() != 1 ||
      !is_rational_in_symbols(problem.equations[0]) ||
      symbols_of(list(problem.constraints())) != symbols_of(list(problem.unknowns)))
    return std::nullopt;
  std::map<Expr, Expr> terms = collect_terms(numerator_and_denominator(problem.equations[0]).first, problem.unknowns);
  if (!std::ranges::all_of(terms, [](const auto& term) { return term.second.is_number(); })) return std::nullopt;
  Integer common = 1;
  for (const auto& term : terms) common = lcm(common, term.second.value().get_den());
  for (auto& term : terms) term.second = term.second * common;
  const auto at = [&terms](const Expr& part) { return terms[part].integer(); };
  Expr x = problem.unknowns[0];
  Expr y = problem.unknowns[1];
  if (::abs(at(y * y)) < ::abs(at(x * x))) std::swap(x, y);
  // Scaled to a*x^2 + 2*b*x*y + c*y^2 + 2*u*x + 2*v*y + f, with a > 0.
  const bool has_halves = at(x * y) % 2 != 0 || at(x) % 2 != 0 || at(y) % 2 != 0;
  const int scale = (has_halves ? 2 : 1) * (at(x * x) < 0 ? -1 : 1);
  const Integer a = scale * at(x * x);
  const Integer b = scale * at(x * y) / 2;
  const Integer u = scale * at(x) / 2;
  const Integer d = b * b - a * scale * at(y * y);
  const Integer g = b * u - a * (scale * at(y) / 2);
  const Integer h = u * u - a * scale * at(1);
  constexpr size_t kTermsOfQuadratic = 6;  // Each has been looked up by now.
  if (terms.size() > kTermsOfQuadratic || d <= 0 || d > kLargestPellCoefficient ||
      mpz_perfect_square_p(d.get_mpz_t()) != 0)
    return std::nullopt;
  Integer total;
  for (const auto& term : terms) total += ::abs(term.second.integer());
  // Times a, the equation is first^2 = d*y^2 + 2*g*y + h.
  const Expr first = Expr(a) * x + Expr(b) * y + u;
  const PellForm form = g % d == 0 ? PellForm{d, h - g * g / d, {first, y + Integer(g / d)}, {x, y}, total}
                                   : PellForm{d, g * g - d * h, {Expr(d) * y + g, first}, {x, y}, total};
  return Integer(::abs(form.n)).fits_slong_p() ? std::optional(form) : std::nullopt;
}

// abs(u) < c is two linear conditions.
Exprs without_bars(const Exprs& conditions) {
  Exprs plain;
  for (const Expr& c : conditions) {
    const size_t lesser = c.is_among("< <=") ? 0 : 1;
    if (!c.is_among("< <= > >=") || !c[lesser].is_call("abs")) {
      plain.push_back(c);
      continue;
    }
    for (const int sign : {1, -1}) plain.push_back(relation("<=", sign * c[lesser][0], c[1 - lesser]));
  }
  return plain;
}

// If one unknown is at most m in size, the other is a root of a quadratic, and at most 2*total*(m + 1).
std::optional<Integer> bound_on_second_form(const PellForm& form, const Problem& problem) {
  if (form.n == 0) return 0;
  std::optional<Integer> least;
  for (const Expr& x : problem.unknowns) {
    const WholeBounds bounds = whole_bounds(without_bars(problem.conditions), problem.unknowns, x);
    if (!bounds.least || !bounds.most) continue;
    const Integer size = std::max<Integer>(::abs(*bounds.least), ::abs(*bounds.most));
    least = std::min(size, least.value_or(size));
  }
  if (!least) return std::nullopt;
  Integer weight;
  for (const auto& term : collect_terms(form.forms[1], problem.unknowns)) weight += ::abs(term.second.integer());
  return weight * 2 * form.total_size * (*least + 1);
}

// Those with neither part negative and Y within the bound, rising.
std::set<WholePair> pell_solutions_within(const PellForm& form, const PellClasses& classes, const Integer& bound) {
  std::set<WholePair> found;
  size_t bits = 0;
  for (const WholePair& seed : classes.seeds) {
    for (const int direction : {1, -1}) {
      const Integer& u = classes.unit.first;
      const Integer v = direction * classes.unit.second;
      for (auto [x, y] = seed;;) {
        spend_steps(1);
        if (::abs(y) <= bound && found.emplace(::abs(x), ::abs(y)).second) bits += bits_of(x);
        if (bits > kMostPellBits)
          fail(Fault::too_large, "The solutions have over ten million digits. Lower the bound.");
        const Integer next = v * x + u * y;
        if (::abs(next) >= ::abs(y) && (::abs(next) > bound || form.n == 0)) break;
        x = u * x + form.d * v * y;
        y = next;
      }
    }
  }
  return found;
}

// With each choice of signs, unless a condition is seen to fail.
std::set<Substitution> pell_points(const PellForm& form, const Problem& problem, const WholePair& sizes) {
  std::set<Substitution> points;
  for (const int first : {1, -1}) {
    for (const int second : {1, -1}) {
      const std::optional<Substitution> point = form.point({first * sizes.first, second * sizes.second});
      if (point && holds_exactly(call("and", problem.conditions), *point, problem.scope) != Truth::no)
        points.insert(*point);
    }
  }
  return points;
}

PellClasses classes_by_second_route(const PellForm& form) {
  return form.n == 0 ? PellClasses{{1, 0}, {{0, 0}}} : pell_classes_by_fractions(form.d, form.n.get_si());
}

// A step back makes a part negative just if X + Y*sqrt(d) is below sqrt(|n|) times the unit. This bounds such a Y.
Integer reach_of_least(const PellForm& form, const PellClasses& classes) {
  return 2 * classes.unit.first * (sqrt(::abs(form.n)) + 1);
}

// Every solution comes from these, by multiplying with the unit and changing signs.
Exprs least_of_classes(const PellForm& form, const PellClasses& classes) {
  const auto& [u, v] = classes.unit;
  Exprs least;
  for (const auto& [x, y] : pell_solutions_within(form, classes, reach_of_least(form, classes))) {
    if (u * x < form.d * v * y || u * y < v * x) least.push_back(list({x, y}));
  }
  return least;
}

void note_recurrence(const PellForm& form, const PellClasses& classes, const Problem& problem, Remarks& remarks) {
  const bool is_plain = form.forms == form.unknowns;
  const bool is_taken = problem.depends(list({Expr::symbol("X"), Expr::symbol("Y")}));
  const Expr x = is_plain ? form.forms[0] : Expr::symbol(is_taken ? "X1" : "X");
  const Expr y = is_plain ? form.forms[1] : Expr::symbol(is_taken ? "Y1" : "Y");
  const auto& [u, v] = classes.unit;
  const std::string names = is_plain ? ""
                                     : fmt::format(" (where {} and {})", to_text(equation(x, form.forms[0])),
                                                   to_text(equation(y, form.forms[1])));
  const std::string step =
      fmt::format("Up to signs, each solution {}{} comes from one of {} by repeating the step to {}.",
                  to_text(list({x, y})), names, to_text(list(least_of_classes(form, classes))),
                  to_text(list({Expr(u) * x + Expr(Integer(form.d * v)) * y, Expr(v) * x + Expr(u) * y})));
  constexpr size_t kLongestNote = 2000;
  if (step.size() <= kLongestNote) remarks.note(step);
}

// An ordering that is not linear may bound the unknowns, as a search sees.
bool has_curved_bound(const Problem& problem) {
  return std::ranges::any_of(without_bars(problem.conditions), [](const Expr& c) {
    return c.is_among("< <= > >=") && any_part(c, [](const Expr& e) { return e.is(Kind::pow) && e.has_symbols(); });
  });
}

}  // namespace

std::optional<SystemSolutions> solve_pell(const Problem& problem, Remarks& remarks) {
  const std::optional<PellForm> form = pell_form_of(problem);
  if (!form) return std::nullopt;
  const std::optional<Integer> bound = bound_on_second_form(*form, problem);
  const PellClasses classes = form->n == 0 ? classes_by_second_route(*form) : pell_classes_by_pari(form->d, form->n);
  SystemSolutions found;
  found.complete = bound || classes.seeds.empty();
  if (!found.complete && has_curved_bound(problem)) return std::nullopt;
  const auto has_enough = [&found] { return !found.complete && found.solutions.size() >= kFirstPellRows; };
  Integer reach = bound.value_or(::abs(form->n));
  for (const Expr& number : bound ? Exprs() : parts_where(list(problem.conditions), &Expr::is_number))
    reach += ::abs(floor_of(number.value()));  // It may be a bound from below.
  for (int round = 0; round < (found.complete ? 1 : kMostPellRounds) && !has_enough(); ++round) {
    found.solutions.clear();
    for (const WholePair& sizes : pell_solutions_within(*form, classes, reach)) {
      if (!has_enough()) std::ranges::copy(pell_points(*form, problem, sizes), std::back_inserter(found.solutions));
    }
    reach *= 2 * classes.unit.first;
  }
  if (!found.complete) note_recurrence(*form, classes, problem, remarks);
  return found;
}

std::optional<Check> test_pell_rows(const Problem& problem, const Exprs& rows) {
  const std::optional<PellForm> form = pell_form_of(problem);
  if (!form) return std::nullopt;
  const PellClasses classes = classes_by_second_route(*form);
  const std::optional<Integer> bound = bound_on_second_form(*form, problem);
  const std::set<Expr> listed(rows.begin(), rows.end());
  for (const WholePair& sizes : pell_solutions_within(*form, classes, bound.value_or(reach_of_least(*form, classes)))) {
    for (const Substitution& point : pell_points(*form, problem, sizes)) {
      if (!listed.contains(substitute(list(problem.unknowns), point)) &&
          holds_exactly(call("and", problem.constraints()), point, problem.scope) != Truth::no)
        return refuted();
    }
  }
  if (!bound && !classes.seeds.empty()) return std::nullopt;  // Other conditions may have ended the list.
  return tested("continued fractions give no other solution");
}

}  // namespace reckon
