// A value is a short sum of balls times scales, the largest first, where each number may vary with x within its ball.
//
// A function g of c + d, where d is bounded, lies in g(c) + d*g'(c + [0, 1]*d), since balls are convex. Powers and
// logarithms first take out the largest scale, and an exponential turns rising terms into a scale. Other functions of a
// large argument follow the classical first terms with their bounds, which hold in the right half plane.
#include "math/areas/sums/far_bounds.h"

#include "math/arith/attempt.h"
#include "math/arith/integration.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/kernel/normal_form.h"
#include "math/term/derivative.h"
#include "math/term/facts.h"
#include "math/term/formula.h"
#include "math/term/functions.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

using FarValue = std::vector<FarTerm>;

constexpr size_t kMostFarTerms = 4;  // Enough for exp(-(x - a)^2), or for Stirling's formula.
constexpr long kStepsOfFarTerm = 10;

// w is some number of modulus 1 at most, and real if the argument is. They hold where its real part is 3 or more.
std::string_view large_argument_form(const Expr& e) {
  static const std::map<std::string_view, std::string_view> forms = {
      {"gamma", "sqrt(2*pi)*exp((u - 1/2)*log(u) - u + w/(6*u))"},
      {"loggamma", "log(2*pi)/2 + (u - 1/2)*log(u) - u + w/(6*u)"},
      {"digamma", "log(u) + w/u"},
      {"zeta", "1 + 2^(-u) + 3*w*3^(-u)"},
      {"atan", "pi/2 - atan(1/u)"},
      {"erf", "1 - w*exp(-u^2)"},
      {"erfc", "w*exp(-u^2)"}};
  const auto form = e.size() == 1 ? forms.find(e.name()) : forms.end();
  return form == forms.end() ? "" : form->second;
}

[[noreturn]] void no_far_bound() { fail(Fault::unable, "The terms far out could not be bounded."); }

bool is_finite_row(const Expr& e) { return e.is_call("binomial") && e[0].is_integer() && e[0].known(kNonnegative); }

Expr in_plain_gammas(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    if (!part.is_among("factorial binomial beta") || !part.has_symbols() || is_finite_row(part)) return part;
    if (part.is_call("factorial")) return call("gamma", {part[0] + 1});
    if (part.is_call("beta")) return formula("gamma(u)*gamma(v)/gamma(u + v)", part.args());
    return formula("gamma(u + 1)/(gamma(v + 1)*gamma(u - v + 1))", part.args());
  });
}

Ball ball_hull(const Ball& a, const Ball& b) {
  Ball both;
  acb_union(both, a, b, precision());
  return both;
}

Ball unit_ball(bool is_real) {
  const Ball line = Ball(0).widened(1);
  return is_real ? line : line + line * Ball::imaginary_unit();
}

Ball must_be_finite(Ball ball) {
  if (!ball.finite()) no_far_bound();
  return ball;
}

bool is_constant_scale(const FarScale& scale) { return scale.is_plain() && scale.plain == LogPowers{}; }

// Only the quality of the bounds depends on this.
bool seems_larger_scale(const FarScale& a, const FarScale& b) {
  if (a.is_plain() && b.is_plain()) return a.plain > b.plain;
  const FarRates rates = (a * raised(b, -1)).rates();
  return !rates.empty() && rates.rbegin()->second.positive();
}

// The sum of two scales is twice one between them.
FarTerm blended(const FarTerm& a, const FarTerm& b) {
  const FarScale ratio = b.scale * raised(a.scale, -1);
  if (ratio.plain[2] != 0) no_far_bound();
  FarRates between = ratio.rates();
  for (auto& entry : between) entry.second = ball_hull(0, entry.second);
  return {2 * ball_hull(a.coefficient, b.coefficient), a.scale * exponential_scale(between)};
}

class FarEvaluator {
 public:
  FarEvaluator(const Expr& x, const FarRegion& region)
      : x_(x), region_(region), start_(Rational(region.start)), on_line_(region.radius == 0) {}

  FarTerm collapsed(const FarValue& v) const {
    FarTerm total = v.empty() ? FarTerm() : v[0];
    for (size_t i = 1; i < v.size(); ++i) total = absorbing(total, v[i]);
    must_be_finite(total.coefficient);
    return total;
  }

  FarValue value(const Expr& e) {
    spend_steps(kStepsOfFarTerm);
    if (!e.has_symbols()) return constant(enclose(e));
    if (e == x_) {
      const Ball offset = Ball(region_.radius) * unit_ball(false);
      return sum({{1, power_of_x(1)}}, {{offset, power_of_x(region_.widening)}});
    }
    if (const auto known = known_.find(e); known != known_.end()) return known->second;
    return known_[e] = compound(e);
  }

 private:
  static FarValue constant(const Ball& c) { return {{must_be_finite(c), {}}}; }

  Ball range_of(const FarScale& scale) const {
    return is_constant_scale(scale) ? 1 : ball_hull(0, scale_bound(scale, start_));
  }

  Ball range_of(const FarValue& v) const {
    Ball total;
    for (const FarTerm& term : v) total = total + term.coefficient * range_of(term.scale);
    return total;
  }

  FarTerm absorbing(const FarTerm& a, const FarTerm& b) const {
    const Ball share = range_of(b.scale * raised(a.scale, -1));
    return share.finite() ? FarTerm{a.coefficient + b.coefficient * share, a.scale} : blended(a, b);
  }

  FarValue sum(FarValue total, const FarValue& more) const {
    for (const FarTerm& term : more) {
      spend_steps(kStepsOfFarTerm);
      const auto place = std::ranges::find_if(
          total, [&term](const FarTerm& other) { return !seems_larger_scale(other.scale, term.scale); });
      if (place != total.end() && !seems_larger_scale(term.scale, place->scale)) {
        *place = absorbing(*place, term);
      } else {
        total.insert(place, term);
      }
    }
    std::erase_if(total, [](const FarTerm& term) { return acb_is_zero(term.coefficient) != 0; });
    for (; total.size() > kMostFarTerms; total.pop_back())
      total[total.size() - 2] = absorbing(total[total.size() - 2], total.back());
    return total;
  }

  static FarValue scaled(FarValue v, const Ball& c, const FarScale& scale = {}) {
    for (FarTerm& term : v) term = {term.coefficient * must_be_finite(c), term.scale * scale};
    return v;
  }

  FarValue product(const FarValue& a, const FarValue& b) const {
    FarValue total;
    for (const FarTerm& term : b) total = sum(total, scaled(a, term.coefficient, term.scale));
    return total;
  }

  // v is scale*(lead + rest), and `span` holds all from lead to lead + rest.
  struct Factored {
    FarTerm lead;
    FarValue rest;
    Ball span;
  };

  Factored with_lead_out(const FarValue& v) const {
    if (v.empty()) return {};
    const FarValue rest = scaled({v.begin() + 1, v.end()}, 1, raised(v[0].scale, -1));
    const Ball span = v[0].coefficient + ball_hull(0, range_of(rest));
    if (span.finite()) return {v[0], rest, span};
    const FarTerm all = collapsed(v);
    return {all, {}, all.coefficient};
  }

  // The same, with 1 as the scale.
  Factored with_constant_out(FarValue v) const {
    Ball lead;
    for (const FarTerm& term : v) lead = is_constant_scale(term.scale) ? lead + term.coefficient : lead;
    std::erase_if(v, [](const FarTerm& term) { return is_constant_scale(term.scale); });
    return {{lead, {}}, v, lead + ball_hull(0, range_of(v))};
  }

  FarValue power(const FarValue& v, const Rational& exponent) const {
    const auto [lead, rest, span] = with_lead_out(v);
    if (span.is_real() && span.may_be_zero() && exponent > 0 && exponent.get_den() == 1 && exponent.get_num() % 2 == 0)
      return {{ball_hull(0, Ball::of(acb_pow_fmpz, modulus_bound(span), Fmpz(exponent.get_num()))),
               raised(lead.scale, exponent)}};
    if (exponent == 2 || exponent == 3) return product(v, exponent == 2 ? v : product(v, v));
    const auto to_the = [](const Ball& c, const Rational& s) {
      return s.get_den() == 1 ? Ball::of(acb_pow_fmpz, c, Fmpz(s.get_num()))
                              : Ball::of(acb_pow_analytic, c, Ball(s), 1);
    };
    const FarScale scale = raised(lead.scale, exponent);
    const FarValue change = scaled(rest, Ball(exponent) * to_the(span, exponent - 1), scale);
    const FarValue whole = {{must_be_finite(to_the(span, exponent)), scale}};
    const FarValue fine = sum({{to_the(lead.coefficient, exponent), scale}}, change);
    return collapsed(fine).coefficient.may_be_zero() ? whole : fine;
  }

  FarValue logarithm(const FarValue& v) const {
    const auto [lead, rest, span] = with_lead_out(v);
    must_be_finite(Ball::of(acb_log_analytic, span, 1));
    if (lead.scale.plain[2] != 0) no_far_bound();
    FarValue total = sum(constant(Ball::of(acb_log, lead.coefficient)), scaled(rest, 1 / span));
    for (const auto& [powers, rate] : lead.scale.rates()) total = sum(total, {{rate, {powers}}});
    return total;
  }

  FarValue exponential(const FarValue& v) const {
    FarTerm outer{1, {}};
    FarValue bounded;
    bool turns = false;
    for (const FarTerm& term : v) {
      if (!term.scale.is_plain() || term.scale.plain <= LogPowers{}) {
        bounded.push_back(term);
        continue;
      }
      outer.scale = outer.scale * exponential_scale({{term.scale.plain, term.coefficient.real_part()}});
      turns = turns || !term.coefficient.is_real();
    }
    if (turns) outer.coefficient = unit_ball(false);
    const auto [lead, rest, span] = with_constant_out(bounded);
    if (!span.finite()) return vanishing_exponential(collapsed(v));
    const FarValue fine = sum(constant(Ball::of(acb_exp, lead.coefficient)), scaled(rest, Ball::of(acb_exp, span)));
    return scaled(collapsed(fine).coefficient.may_be_zero() ? constant(Ball::of(acb_exp, span)) : fine,
                  outer.coefficient, outer.scale);
  }

  // An exponent that falls faster than any power is below a multiple of -x^2.
  FarValue vanishing_exponential(const FarTerm& exponent) const {
    const Ball least = 1 / scale_bound(power_of_x(2) * raised(exponent.scale, -1), start_);
    if (!exponent.coefficient.negative()) no_far_bound();
    const Ball rate = must_be_finite(exponent.coefficient.real_part() * least);
    return {{unit_ball(exponent.coefficient.is_real()), exponential_scale({{{2, 0, 0}, rate}})}};
  }

  FarValue of_bounded_argument(const Expr& e, const Expr& u, const Factored& argument) const {
    const Expr t = fresh_symbol(0);
    const Expr g = rebuild(e, mapped(e.args(), [&](const Expr& arg) { return arg == u ? t : arg; }));
    const FarValue whole = constant(enclose(g, {{t, argument.span}}, !on_line_));
    const auto fine = unless_refused([&]() -> std::optional<FarValue> {
      must_be_finite(enclose(g, {{t, argument.span}}, true));
      return sum(constant(enclose(g, {{t, argument.lead.coefficient}})),
                 scaled(argument.rest, enclose(derivative(g, t), {{t, argument.span}}, true)));
    });
    return fine.value_or(whole);
  }

  Expr unit_symbol(bool is_real) {
    const Expr w = fresh_symbol(is_real ? kReal : 0);
    known_[w] = constant(unit_ball(is_real));
    return w;
  }

  // Whether it is real. Its real part must be 3 or more.
  bool require_large(const FarValue& v) const {
    const FarTerm all = collapsed(v);
    if (!(all.coefficient / scale_bound(raised(all.scale, -1), start_) - 3).positive()) no_far_bound();
    return all.coefficient.is_real();
  }

  int sign(const Expr& u) {
    const Ball c = collapsed(value(u)).coefficient;
    return !c.is_real() || c.may_be_zero() ? 0 : c.positive() ? 1 : -1;
  }

  FarValue branch(const Expr& e) {
    for (size_t i = 0; i + 1 < e.size(); i += 2) {
      const int gap = is_relation(e[i]) ? sign(e[i][0] - e[i][1]) : 0;
      if (gap == 0) no_far_bound();
      if (decide(relation(e[i].name(), gap, 0)) == true) return value(e[i + 1]);
    }
    return value(e.args().back());
  }

  // Two exponentials that rise too fast to be bounded can still be compared once one is divided out.
  FarValue reciprocal_power(const Expr& base, const Expr& exponent) {
    if (auto plain = unless_refused([&] { return std::optional(power(value(base), exponent.value())); })) return *plain;
    const Exprs terms =
        terms_of(base.is_call("fibonacci") ? expand(formula(find_function(base)->definition, base.args())) : base);
    for (const Expr& largest : terms.size() > 1 && exponent.is_integer() ? terms : Exprs()) {
      if (!any_part(largest, [this](const Expr& e) { return e.is(Kind::pow) && contains(e[1], x_); })) continue;
      const auto divided = unless_refused([&] {
        const Expr rest = add(mapped(terms, [&largest](const Expr& term) { return term / largest; }));
        return std::optional(product(value(pow(largest, exponent)), power(value(rest), exponent.value())));
      });
      if (divided) return *divided;
    }
    no_far_bound();
  }

  FarValue kink(const Expr& e) {
    if (!on_line_) no_far_bound();
    if (e.is_call("piecewise")) return branch(e);
    const FarValue v = value(e[0]);
    const FarTerm all = collapsed(v);
    if (e.is_call("abs") && all.coefficient.is_real() && !all.coefficient.may_be_zero())
      return scaled(v, all.coefficient.positive() ? 1 : -1);
    if (e.is_call("abs")) return {{find_function(e)->ball({all.coefficient}, false), all.scale}};
    if (!std::ranges::all_of(e.args(), [this](const Expr& u) { return collapsed(value(u)).coefficient.is_real(); }))
      no_far_bound();
    const Expr share = (1 + unit_symbol(true)) / 2;
    if (e.is_among("floor ceil")) return value(e.is_call("floor") ? e[0] - share : e[0] + share);
    if (e.is_among("sign heaviside"))
      return sign(e[0]) == 0 ? constant(unit_ball(true)) : value(call(e.name(), {sign(e[0])}));
    if (e.is_call("mod") && !collapsed(value(e[1])).coefficient.may_be_zero()) return value(share * e[1]);
    if (!e.is_among("min max") || e.size() != 2) no_far_bound();
    if (const int gap = sign(e[1] - e[0]); gap != 0) return value(e[(gap > 0) == e.is_call("max") ? 1 : 0]);
    return value(e[0] + share * (e[1] - e[0]));
  }

  FarValue wave(const Expr& e) {
    Ball height;
    for (const FarTerm& term : value(e[0])) {
      if (!term.coefficient.is_real()) height = height + term.coefficient.imaginary_part() * range_of(term.scale);
    }
    // The real part of the argument may be anything.
    const Ball size = Ball::of(acb_cosh, must_be_finite(height));
    return constant(size * unit_ball(acb_is_zero(height) != 0));
  }

  FarValue function(const Expr& e) {
    if (e.is_among(kKinks)) return kink(e);
    if (e.is_call("log")) return logarithm(value(e[0]));
    if (is_finite_row(e)) {
      if (!on_line_ || !e[1].known(kInteger)) no_far_bound();
      require_large(value(e[1] - e[0]));
      return {};
    }
    if (e.is_among("binomial beta")) return value(in_plain_gammas(e));
    if (e.is_among("tan cot sec csc")) return value(in_sines_and_cosines(e));
    const Function* record = find_function(e);
    Exprs moving = e.args();
    std::erase_if(moving, [](const Expr& arg) { return !arg.has_symbols(); });
    if (record == nullptr || moving.size() != 1 || !is_scalar(moving[0])) no_far_bound();
    const Expr& u = moving[0];
    const FarValue v = value(u);
    if (const Factored argument = with_constant_out(v); argument.span.finite())
      return of_bounded_argument(e, u, argument);
    if (e.is_among("sin cos")) return wave(e);
    // Off the line a rising exponential has no known direction, and so cannot be divided by.
    if (e.is_call("tanh")) return value(formula("1 - 2*exp(-2*u)/(1 + exp(-2*u))", {u}));
    if (e.is_call("coth")) return value(formula("1 + 2*exp(-2*u)/(1 - exp(-2*u))", {u}));
    if (e.is_call("sech")) return value(formula("2*exp(-u)/(1 + exp(-2*u))", {u}));
    if (e.is_call("csch")) return value(formula("2*exp(-u)/(1 - exp(-2*u))", {u}));
    if (e.is_among(kHyperbolic)) return value(in_exponentials(e, kHyperbolic));
    const FarTerm all = collapsed(v);
    const bool is_real = all.coefficient.is_real();
    // |J(n, t)| is at most |t/2|^n/n! for a real t and an n that is not negative.
    if (e.is_call("besselj") && e[0] == u && is_real && all.coefficient.positive() && e[1].known(kPositive))
      return value(formula("w*(v/2)^u/gamma(u + 1)", {u, e[1], unit_symbol(true)}));
    // It is a sum of m!/(u + j)^(m + 1), where |u + j| is at least (|u| + j)/sqrt(2).
    if (e.is_call("polygamma") && e[0].is_integer() && e[0].known(kPositive))
      return value(formula("w*factorial(u)*2^(u + 2)/v^u", {e[0], u, unit_symbol(require_large(v))}));
    if (const std::string_view form = large_argument_form(e); !form.empty()) {
      return value(formula(form, {u, 0, unit_symbol(require_large(v))}));
    }
    if (record->definition.empty()) no_far_bound();
    return value(formula(record->definition, e.args()));
  }

  // The largest parts of Stirling's formula for gammas of lines must cancel exactly, which balls cannot show.
  std::optional<FarValue> product_of_gammas(const Expr& e) {
    if (!has_call(e, "gamma factorial binomial")) return std::nullopt;
    Exprs exponent;
    Exprs rest;
    for (const Expr& factor : factors_of(in_plain_gammas(e))) {
      const auto [base, power] = base_and_exponent(factor);
      const auto line = base.is_call("gamma") && power.is_integer() ? slope_and_offset(base[0], x_) : std::nullopt;
      if (line && line->first.is_number() && line->first.known(kPositive)) {
        const bool is_real = require_large(value(base[0]));
        exponent.push_back(power * formula("log(2*pi)/2 + (u - 1/2)*(v + log(p) + log(1 + q/p)) - u + w/(6*u)",
                                           {base[0], expand_logarithms(log(line->first)), unit_symbol(is_real), x_,
                                            line->second / line->first}));
      } else if (base.is_number() && base.known(kPositive)) {
        exponent.push_back(power * expand_logarithms(log(base)));
      } else {
        rest.push_back(factor);
      }
    }
    FarValue total = exponential(value(expand(add(exponent))));
    for (const Expr& factor : rest) total = product(total, value(factor));
    return total;
  }

  FarValue compound(const Expr& e) {
    if (e.is(Kind::call)) return function(e);
    if (e.is_exp()) return exponential(value(e[1]));
    if (e.is(Kind::pow) && e[0].is_among("sinh cosh") && e[1].is_integer() && e[1].value() < 0)
      return power(value(call(e[0].is_call("sinh") ? "csch" : "sech", e[0].args())), -e[1].value());
    if (e.is(Kind::pow) && e[1].is_number())
      return e[1].value() < 0 ? reciprocal_power(e[0], e[1]) : power(value(e[0]), e[1].value());
    if (e.is(Kind::pow)) {
      const FarValue rate = e[0].has_symbols() ? logarithm(value(e[0])) : constant(Ball::of(acb_log, enclose(e[0])));
      if (on_line_ && e[0] == -1 && e[1].known(kInteger)) {
        value(e[1]);
        return constant(unit_ball(true));
      }
      return exponential(product(rate, value(e[1])));
    }
    if (e.size() == 0) no_far_bound();
    if (const std::optional<FarValue> joined = e.is(Kind::mul) ? product_of_gammas(e) : std::nullopt) return *joined;
    FarValue total = value(e[0]);
    for (size_t i = 1; i < e.size(); ++i)
      total = e.is(Kind::add) ? sum(total, value(e[i])) : product(total, value(e[i]));
    return total;
  }

  const Expr& x_;
  const FarRegion& region_;
  Ball start_;
  bool on_line_;
  std::map<Expr, FarValue> known_;
};

}  // namespace

Ball modulus_bound(const Ball& ball) {
  Ball bound;
  if (!ball.finite()) return Ball::unknown();
  acb_get_abs_ubound_arf(arb_midref(acb_real_ptr(bound)), ball, precision());
  return bound;
}

std::optional<FarTerm> enclose_far(const Expr& f, const Expr& x, const FarRegion& region) {
  return unless_refused([&] {
    FarEvaluator evaluator(x, region);
    return std::optional(evaluator.collapsed(evaluator.value(f)));
  });
}

}  // namespace reckon
