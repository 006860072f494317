// Each function is reduced to arithmetic. One of a large argument follows its classical first terms with their bounds,
// which hold in the right half plane.
#include "math/areas/sums/far_bounds.h"

#include "math/areas/sums/far_arithmetic.h"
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

bool is_finite_row(const Expr& e) { return e.is_call("binomial") && e[0].is_integer() && e[0].known(kNonnegative); }

Expr in_plain_gammas(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    if (!part.is_among("factorial binomial beta") || !part.has_symbols() || is_finite_row(part)) return part;
    if (part.is_call("factorial")) return call("gamma", {part[0] + 1});
    if (part.is_call("beta")) return formula("gamma(u)*gamma(v)/gamma(u + v)", part.args());
    return formula("gamma(u + 1)/(gamma(v + 1)*gamma(u - v + 1))", part.args());
  });
}

class FarEvaluator : public FarArithmetic {
 public:
  FarEvaluator(const Expr& x, const FarRegion& region)
      : FarArithmetic(region.start), x_(x), region_(region), on_line_(region.radius == 0) {}

  FarValue value(const Expr& e) {
    check_effort();
    if (!e.has_symbols()) return constant(enclose(e));
    if (e == x_) {
      const Ball offset = Ball(region_.radius) * unit_ball(false);
      return sum({{1, power_of_x(1)}}, {{offset, power_of_x(region_.widening)}});
    }
    if (const auto known = known_.find(e); known != known_.end()) return known->second;
    return known_[e] = compound(e);
  }

 private:
  FarValue of_bounded_argument(const Expr& e, const Expr& u, const Factored& argument) const {
    const Expr t = fresh_symbol(0);
    const Expr g = rebuild(e, mapped(e.args(), [&](const Expr& arg) { return arg == u ? t : arg; }));
    const FarValue whole = constant(enclose(g, {{t, argument.span}}, !on_line_));
    const auto fine = unless_refused([&]() -> std::optional<FarValue> {
      if (!enclose(g, {{t, argument.span}}, true).finite()) return std::nullopt;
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
    const Ball size = Ball::of(acb_cosh, height);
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
    // For an n that is not negative, |J(n, t)| and |I(n, t)| are at most exp(|t|)*|t/2|^n/n!. So are those of a whole
    // -n.
    if (e.is_among("besselj besseli") && e[0] == u && is_real && e[1].known(kNonzero) &&
        (all.coefficient.positive() || (all.coefficient.negative() && u.known(kInteger)))) {
      const bool stays_real = e[1].known(u.known(kInteger) ? kReal : kPositive);
      return value(formula("w*exp(v)*(v/2)^u/gamma(u + 1)",
                           {all.coefficient.positive() ? u : -u, abs(e[1]), unit_symbol(stays_real)}));
    }
    // It is a sum of m!/(u + j)^(m + 1), where |u + j| is at least (|u| + j)/sqrt(2).
    if (e.is_call("polygamma") && e[0].is_integer() && e[0].known(kPositive))
      return value(formula("w*factorial(u)*2^(u + 2)/v^u", {e[0], u, unit_symbol(require_large(v))}));
    if (const std::string_view form = large_argument_form(e); !form.empty()) {
      return value(formula(form, {u, 0, unit_symbol(require_large(v))}));
    }
    if (record->definition.empty()) no_far_bound();
    return value(formula(record->definition, e.args()));
  }

  Expr logarithm_of_line(const std::pair<Expr, Expr>& line) const {
    return expand_logarithms(log(line.first)) + log(x_) + log(1 + line.second / (line.first * x_));
  }

  // The largest parts of Stirling's formula for gammas of lines must cancel exactly, which balls cannot show.
  std::optional<FarValue> product_of_gammas(const Expr& e) {
    if (!has_call(e, "gamma factorial binomial")) return std::nullopt;
    Exprs exponent;
    Exprs rest;
    for (const Expr& factor : factors_of(in_plain_gammas(e))) {
      const auto [base, power] = base_and_exponent(factor);
      const bool is_gamma = base.is_call("gamma") && power.is_integer();
      auto line = slope_and_offset(is_gamma ? base[0] : base, x_);
      if (line && !(line->first.is_number() && line->first.known(kPositive))) line.reset();
      if (line && is_gamma) {
        const bool is_real = require_large(value(base[0]));
        exponent.push_back(power * formula("log(2*pi)/2 + (u - 1/2)*v - u + w/(6*u)",
                                           {base[0], logarithm_of_line(*line), unit_symbol(is_real)}));
      } else if (line && contains(power, x_)) {
        exponent.push_back(power * logarithm_of_line(*line));
      } else if (base == euler_e() || (base.is_number() && base.known(kPositive))) {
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
  bool on_line_;
  std::map<Expr, FarValue> known_;
};

}  // namespace

std::optional<FarTerm> enclose_far(const Expr& f, const Expr& x, const FarRegion& region) {
  return unless_refused([&] {
    FarEvaluator evaluator(x, region);
    return std::optional(evaluator.collapsed(evaluator.value(f)));
  });
}

}  // namespace reckon
