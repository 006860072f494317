// Limits, series and residues.
#include "base/text.h"
#include "math/areas/limits/limit.h"
#include "math/areas/limits/ops.h"
#include "math/areas/limits/series.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/evidence/recognize.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/language/legacy.h"
#include "math/term/print.h"

namespace reckon {
namespace {

std::vector<Approach> approaches_of(const Args& a) {
  if (is_infinite(a[2])) return {{a[1], a[2], a[2] == infinity() ? -1 : 1}};
  const std::string& direction = a.word(3, "+ - +- both right left plus minus FromAbove FromBelow");
  const Expr x = Expr::symbol(a[1].name());
  std::vector<Approach> sides;
  if (!is_word_of(direction, "- left minus FromBelow") && !(a[2] == 0 && a[1].known(kNonpositive)))
    sides.push_back({x, a[2], 1});
  if (!is_word_of(direction, "+ right plus FromAbove") && !(a[2] == 0 && a[1].known(kNonnegative)))
    sides.push_back({x, a[2], -1});
  if (sides.empty()) fail(Fault::bad_input, "The direction contradicts 'assume'.");
  return sides;
}

bool is_real_near(const Expr& f, const Approach& approach, const Scope& scope) {
  const auto samples = sample_values(symbols_except(list({f, approach.point}), approach.x), 1, scope);
  const Precision working(512);
  const Point point = to_point(samples.empty() ? Substitution() : samples[0]);
  const Ball value = enclose(f, with(point, approach.x, enclose(near_point(approach, 12), point)));
  return !value.finite() || value.may_be_real();
}

// A side on which the function is not real is outside its domain, unless both are.
std::vector<Approach> real_approaches(const Args& a) {
  std::vector<Approach> sides = approaches_of(a);
  if (sides.size() == 2 && is_real_near(a[0], sides[0], a.scope) != is_real_near(a[0], sides[1], a.scope)) {
    sides.erase(sides.begin() + (is_real_near(a[0], sides[0], a.scope) ? 1 : 0));
  }
  return sides;
}

void require_every_direction(const Args& a, const Expr& value) {
  const Expr t = fresh_symbol();
  for (const Expr& direction : {imaginary_unit(), 1 + imaginary_unit(), 1 - 2 * imaginary_unit()}) {
    if (check_limit(substitute(a[0], a[1], a[2] + direction * t), {t, 0, 1}, value, a.scope).refuted())
      fail(Fault::undefined, "There is no limit in the complex plane. Along the real line it is {}.", quote(value));
  }
}

Answer limit(const Args& a) {
  const std::vector<Approach> sides = real_approaches(a);
  const Limit first = one_sided_limit(a[0], sides[0], a.scope);
  Answer answer = checked(first.value, first.check);
  answer.conditions = nonzero_conditions(first.value, a[0], {a[1]}, a.scope);
  if (sides.size() < approaches_of(a).size())
    answer.notes.push_back(fmt::format("It is real only from {}, so the limit is taken from there.",
                                       sides[0].side > 0 ? "above" : "below"));
  if (sides.size() == 1) return answer;
  Check other = check_limit(a[0], sides[1], first.value, a.scope);
  if (!other.passed() || !other.conditions.empty()) {
    const Limit second = one_sided_limit(a[0], sides[1], a.scope);
    if (check_same(first.value, second.value, "", a.scope).refuted()) {
      fail(Fault::undefined,
           "There is no two-sided limit{}: it is {} from below and {} from above. Use dir=\"+\" or dir=\"-\".",
           first.check.conditions.empty() ? "" : " for " + quote(call("and", first.check.conditions)),
           quote(second.value), quote(first.value));
    }
    other = second.check;
  }
  if (!a[1].known(kReal)) require_every_direction(a, first.value);
  answer.check = weaker(first.check, other);
  return answer;
}

Check check_both_sides(const Args& a, const Expr& answer) {
  Check check = exactly("");
  for (const Approach& side : real_approaches(a)) check = weaker(check, check_limit(a[0], side, answer, a.scope));
  return check;
}

// The function in the distance t from the point.
struct Local {
  explicit Local(const Args& a) : x(a[1]), point(a[2]), t(fresh_symbol(kPositive)), f(in_t(a[0])) {}
  Expr in_t(const Expr& e) const {
    return substitute(e, x, is_infinite(point) ? (point == infinity() ? 1 : -1) / t : point + t);
  }
  Expr distance() const { return is_infinite(point) ? (point == infinity() ? 1 : -1) / x : x - point; }

  Expr x;
  Expr point;
  Expr t;
  Expr f;
};

Expr without_order(const Expr& series) {
  return rewrite_up(series, [](const Expr& e) { return e.is_call("O") ? 0 : e; });
}

using Expander = std::optional<Expansion> (*)(const Expr&, const Expr&, long, const Scope&);

Method series_by(Expander expander) {
  return [expander](const Args& a) -> std::optional<Answer> {
    const long order = a.within(3, -100, 1000);
    const Local local(a);
    const auto expansion = expander(local.f, local.t, order, a.scope);
    if (!expansion) return std::nullopt;
    const Expr distance = local.distance();
    Exprs terms;
    bool one_sided = has_call(a[0], "abs sign floor ceil heaviside piecewise");
    for (const auto& [exponent, found] : *expansion) {
      const Expr coefficient = substitute(found, local.t, distance);
      const Expr power = pow(distance, exponent);
      one_sided = one_sided || exponent.get_den() != 1 || contains(found, local.t);
      terms.push_back(exponent == 0         ? coefficient
                      : power.is(Kind::add) ? Expr::raw(Kind::mul, {coefficient, power})
                                            : coefficient * power);
    }
    terms.push_back(call("O", {pow(local.point == -infinity() ? -distance : distance, order)}));
    Answer answer(terms.size() == 1 ? terms[0] : Expr::raw(Kind::add, terms));
    if (std::ranges::any_of(*expansion, [&local](const auto& term) { return contains(term.second, local.t); }))
      answer.notes.emplace_back("The O term may hide powers of the logarithm.");
    if (!is_infinite(local.point) &&
        (one_sided ||
         check_expansion(substitute(local.f, local.t, -local.t), local.t,
                         substitute(local.in_t(without_order(answer.value)), local.t, -local.t), order, a.scope)
             .refuted())) {
      answer.conditions.push_back(relation(">", local.x, local.point));
    }
    return answer;
  };
}

Check check_series(const Args& a, const Expr& answer) {
  const Local local(a);
  return check_expansion(local.f, local.t, local.in_t(without_order(answer)), a.integer(3).get_si(), a.scope);
}

// On a branch cut, the two sides' errors would cancel in the contour integral. Cuts run along the axes.
void require_isolated(const Args& a) {
  const Precision working(256);
  for (const Substitution& sample : sample_values(symbols_except(list({a[0], a[2]}), a[1]), 1, a.scope)) {
    for (const long quarters : {0, 1, 2, 3}) {
      const Point point = to_point(sample);
      const Ball place = enclose(a[2] + pow(imaginary_unit(), quarters) / pow(2, 20), point);
      const Ball step = enclose(pow(imaginary_unit(), quarters + 1) / pow(2, 150));
      const Ball left = enclose(a[0], with(point, a[1], place + step));
      const Ball right = enclose(a[0], with(point, a[1], place - step));
      if (has_call(a[0], "conj re im abs arg") || (left.finite() && right.finite() && !is_close(left, right, 10, -60)))
        fail(Fault::undefined, "It is not analytic all around that point, and so has no residue there.");
    }
  }
}

Answer residue(const Args& a) {
  if (is_infinite(a[2])) fail(Fault::bad_input, "For the residue at infinity, take that of -f(1/w)/w^2 at 0.");
  require_isolated(a);
  const Local local(a);
  const auto expansion = giac_expansion(local.f, local.t, 0, a.scope);
  if (!expansion) fail(Fault::unable, "No Laurent series was found there.");
  for (const auto& [exponent, coefficient] : *expansion) {
    if (exponent.get_den() != 1 || contains(coefficient, local.t))
      fail(Fault::undefined, "It has a branch point there, and so no residue.");
  }
  Answer answer(expansion->contains(-1) ? expansion->at(-1) : Expr(0));
  // For some parameters, another pole may fall on the point.
  Exprs reciprocals;
  for (const Expr& part : critical_parts(a[0], a[1])) {
    for (const Expr& factor : unless_refused([&] { return factors_of(factored(part)); })) {
      const Expr there = unless_refused([&] { return substitute(base_and_exponent(factor).first, a[1], a[2]); });
      if (there.has_symbols() && is_zero(there, a.scope) != Truth::yes) reciprocals.push_back(1 / there);
    }
  }
  answer.conditions = nonzero_conditions(list(reciprocals), a[0], {a[1]}, a.scope);
  return answer;
}

// The trapezoid rule on a circle, which converges as fast as the next singularity is far.
Ball mean_on_circle(const Args& a, const Point& parameters, long radius_bits, long nodes) {
  Ball total;
  for (long k = 0; k < nodes; ++k) {
    const Ball offset = Ball::of(acb_exp_pi_i, Ball(2 * k + 1) / nodes) * Ball::power_of_two(-radius_bits);
    total = total + offset * enclose(a[0], with(parameters, a[1], enclose(a[2], parameters) + offset));
  }
  return total / nodes;
}

// At an essential singularity there is no Laurent series to read off.
std::optional<Answer> residue_by_contour(const Args& a) {
  if (!symbols_except(list({a[0], a[2]}), a[1]).empty()) return std::nullopt;
  const Precision working(1024);
  const Ball value = mean_on_circle(a, {}, 5, 256);
  const auto guess = recognize(value.widened(value - mean_on_circle(a, {}, 6, 256)).widened(Ball::power_of_two(-80)));
  return guess ? std::optional(Answer(*guess)) : std::nullopt;
}

Check check_residue(const Args& a, const Expr& answer) {
  return for_samples(symbols_except(list({a[0], a[2], answer}), a[1]), 3, a.scope, [&](const Substitution& sample) {
    const Precision working(2048);
    const Point point = to_point(sample);
    for (const auto& [bits, nodes] : {std::pair(24, 48), std::pair(5, 320)}) {
      if (is_close(mean_on_circle(a, point, bits, nodes), enclose(answer, point), 30, -120))
        return tested("agrees with a contour integral to 30 digits");
    }
    return mean_on_circle(a, point, 24, 48).finite() ? refuted()
                                                     : unchecked("it could not be evaluated around the point");
  });
}

}  // namespace

std::vector<Op> limit_ops() {
  return from_legacy({
      {"limit",
       "expr, var:variable, point, dir:word=both",
       "The limit from both sides, or from above with dir=\"+\", or from below with dir=\"-\".",
       {{"limit(sin(x)/x, x, 0)", "1"}, {"limit((1 + 1/n)^n, n, inf)", "e"}, {"limit(1/x, x, 0, dir=\"+\")", "inf"}},
       {limit},
       check_both_sides,
       "approaches tends asymptote"},
      {"series",
       "expr, var:variable, point=0, order:integer=6",
       "The Taylor, Laurent or asymptotic series, up to but not including the order.",
       {{"series(exp(x), x, 0, 4)", "1 + x + x^2/2 + x^3/6 + O(x^4)"},
        {"series(x/(x + 1), x, inf, 3)", "1 - 1/x + 1/x^2 + O(1/x^3)"}},
       {series_by(giac_expansion), series_by(taylor_expansion)},
       check_series,
       "maclaurin expansion power approximation"},
      {"residue",
       "expr, var:variable, point",
       "The coefficient of 1/(var - point) in the Laurent series.",
       {{"residue(1/(z^2 + 1), z, i)", "-i/2"}},
       {residue, residue_by_contour},
       check_residue,
       "pole contour complex"},
  });
}

}  // namespace reckon
