#include "math/kernel/calculus.h"

#include <algorithm>
#include "math/arith/critical.h"
#include "math/arith/integration.h"
#include "math/arith/polynomial.h"
#include "math/kernel/decimals.h"
#include "math/kernel/identity.h"
#include "math/kernel/normal_form.h"
#include "math/kernel/rule.h"
#include "math/kernel/slopes.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr std::array kBitsForSomeValue = {64L, 512L};
constexpr long kSpareQuadratureDigits = 10;  // So that the enclosure hardly ever straddles two decimals.

bool is_finite_scalar(const Expr& e) { return is_scalar(e) && !e.has_infinity(); }

bool is_log_of_real_modulus(const Expr& e) {
  return e.is_call("log") && e.size() == 1 && e[0].is_call("abs") && e[0][0].known(kReal);
}

// The call has no value where this is 0.
std::optional<Expr> hidden_divisor(const Expr& e) {
  if (e.is_among("log Ei Ci Chi expint bessely besselk uppergamma")) return e.args().back();
  if (e.is_among("tan sec")) return cos(e[0]);
  if (e.is_among("cot csc")) return sin(e[0]);
  if (e.is_call("appell_f1")) return (1 - e[4]) * (1 - e[5]);
  if (e.is_call("li")) return e[0] - 1;
  if (e.is_among("atan acot") && !e[0].known(kReal)) return 1 + e[0] * e[0];
  return e.is_among("atanh acoth") ? std::optional(1 - e[0] * e[0]) : std::nullopt;
}

// With no powers by numbers either, since the call has no value at a pole of its argument.
Exprs factors_inside_bars(const Expr& e) {
  if (e.is_call("abs") || (e.is(Kind::pow) && e[1].is_number())) return factors_inside_bars(e[0]);
  if (!e.is(Kind::mul)) return {e};
  Exprs factors;
  for (const Expr& factor : e.args()) std::ranges::copy(factors_inside_bars(factor), std::back_inserter(factors));
  return factors;
}

// A multiple of u without its square roots, so that a factor shows: x + sqrt(x^2 + a) is 0 on a half line if a is.
Expr without_square_roots(Expr u) {
  constexpr size_t kHeaviestMultiplied = 100;  // Each root squares the count of the terms.
  const auto is_root = [](const Expr& e) {
    return e.is(Kind::pow) && e.has_symbols() && e[1].is_number() && e[1].value().get_den() == 2;
  };
  for (const Expr& root : parts_where(u, is_root)) {
    if (!u.is(Kind::add) || u.weight() > kHeaviestMultiplied) break;
    const Expr conjugate = rewrite_up(u, [&](const Expr& e) { return is_root(e) && e[0] == root[0] ? -e : e; });
    if (const Expr norm = expand(u * conjugate); conjugate != u && norm != 0) u = norm;
  }
  return u;
}

Reduction by_differentiation(const Goal& goal, const Exprs& /*certificate*/) {
  const Expr& e = goal.statement;
  if (e.size() != 3 || !std::ranges::all_of(e.args(), is_finite_scalar)) return std::nullopt;
  const Expr& x = e[1];
  if (!x.is(Kind::symbol) || x.known(kInteger) || !is_smooth_in(e[0], x)) return std::nullopt;
  // Where log(abs(u)) has a value, u is not 0.
  Substitution signs;
  for (const Expr& logarithm : parts_where(e[0], is_log_of_real_modulus)) {
    const Expr& u = logarithm[0][0];
    if (const Expr sign = call("sign", {u}); sign.is_call("sign") && contains(u, x)) signs[sign] = logarithm[0] / u;
  }
  return Goals{goal.with(equation(substitute(slope_in_few_functions(e[0], x), signs), substitute(e[2], signs)))};
}

Reduction by_one_point(const Goal& goal, const Exprs& certificate) {
  const Exprs symbols = symbols_of(goal.statement);
  if (goal.statement.size() != 1 || certificate.size() != symbols.size()) return std::nullopt;
  Substitution values;
  for (size_t i = 0; i < symbols.size(); ++i) {
    if (!is_scalar(certificate[i]) || !certificate[i].known(symbols[i].facts())) return std::nullopt;
    values[symbols[i]] = certificate[i];
  }
  return closed_if(std::ranges::any_of(kBitsForSomeValue, [&](long bits) {
    const Precision working(bits);
    const Point point = to_point(values);
    const auto is_met = [&](const Expr& hypothesis) {
      const auto has_value = [&values](const Expr& symbol) { return values.contains(symbol); };
      return !std::ranges::all_of(symbols_of(hypothesis), has_value) || holds(hypothesis, point) == Truth::yes;
    };
    return enclose(goal.statement[0], point).finite() && std::ranges::all_of(goal.hypotheses, is_met);
  }));
}

bool is_entire(const Expr& e, const Expr& x) {
  return !any_part(e, [&x](const Expr& part) {
    if (part.is(Kind::call)) return !part.is_among("sin cos sinh cosh erf erfc erfi") && contains(part, x);
    if (!part.is(Kind::pow) || !contains(part, x)) return false;
    return contains(part[0], x) ? !part[1].is_integer() || part[1].value() < 0 : !part[0].known(kNonzero);
  });
}

// It may be 0 at an end, if it is strictly monotonic there.
bool is_real_and_nonzero_inside(const Expr& u, const Expr& x, const Expr& low, const Expr& high) {
  const Expr slope = derivative(u, x);
  const bool starts_at_zero = reduces_to_zero(substitute(u, x, low));
  const bool ends_at_zero = reduces_to_zero(substitute(u, x, high));
  return passes_throughout(low, high, [&](const Ball& place, bool holds_low, bool holds_high) {
    const Ball value = enclose(u, {{x, place}}, true);
    if (!value.finite() || !value.is_real()) return false;
    const bool holds_zero = (holds_low && starts_at_zero) || (holds_high && ends_at_zero);
    return !(holds_zero ? enclose(slope, {{x, place}}) : value).may_be_zero();
  });
}

// A formula that is f strictly between the ends, and is holomorphic up to them. A kink keeps to the branch that it has
// in the middle as long as nothing that it hinges on is 0.
std::optional<Expr> holomorphic_form(const Expr& f, const Expr& x, const Expr& low, const Expr& high) {
  const Substitution middle = {{x, (low + high) / 2}};
  for (const Expr& kink : parts_where(f, [&x](const Expr& e) { return e.is_among(kKinks) && contains(e, x); })) {
    const auto is_real = [](const Expr& u) { return is_condition(u) || u.known(kReal); };
    if (!std::ranges::all_of(kink.args(), is_real)) return std::nullopt;
    for (const Expr& hinge : critical_parts(kink, x)) {
      if (!is_real_and_nonzero_inside(smooth_around(hinge, x, middle), x, low, high)) return std::nullopt;
    }
  }
  const Expr form = smooth_around(f, x, middle);
  return is_holomorphic_on(form, x, low, high) ? std::optional(form) : std::nullopt;
}

bool speaks_of_an_integral(const Expr& e) {
  return e.size() == 5 && e[1].is(Kind::symbol) && std::ranges::all_of(e.args(), is_scalar) &&
         !contains(list({e[2], e[3], e[4]}), e[1]);
}

Reduction by_fundamental_theorem(const Goal& goal, const Exprs& certificate) {
  const Expr& e = goal.statement;
  if (!speaks_of_an_integral(e) || e.has_decimals()) return std::nullopt;
  if (e[2] == e[3]) return closed_if(e[4] == 0);
  if (e.has_infinity() || certificate.size() % 2 == 0 || !std::ranges::all_of(certificate, is_finite_scalar))
    return std::nullopt;
  // The certificate may not give a symbol other facts, and no hypothesis may be taken to speak of the variable.
  Substitution own;
  for (const Expr& symbol : symbols_of(e)) own[symbol] = symbol;
  for (const Expr& symbol : symbols_of(list(certificate))) {
    if (!own.contains(symbol)) return std::nullopt;
  }
  const Expr question = list({e[0], e[2], e[3]});
  Goals goals;
  Exprs increments;
  for (size_t i = 0; i < certificate.size(); i += 2) {
    const Expr low = i == 0 ? e[2] : canonical(certificate[i - 1]);
    const Expr high = i + 1 == certificate.size() ? e[3] : canonical(certificate[i + 1]);
    const Facts of_line = e[1].known(kReal) || (low.known(kReal) && high.known(kReal)) ? kReal : 0;
    const Expr x = fresh_symbol(low.known(kNonnegative) && high.known(kNonnegative) ? kPositive : of_line);
    own[e[1]] = x;
    const Expr primitive = substitute(canonical(certificate[i]), own);
    std::optional<Expr> f = substitute(e[0], own);
    if (certificate.size() == 1 && is_entire(*f, x) && is_entire(primitive, x)) {
      goals.push_back(goal.with(has_some_value(primitive)));
      goals.push_back(goal.with(divides_safely(list({primitive, e[4]}), question, {x})));
    } else {
      // A parameter has no enclosure, so it fails here.
      f = is_holomorphic_on(primitive, x, low, high) ? holomorphic_form(*f, x, low, high) : std::nullopt;
    }
    if (!f) return std::nullopt;
    goals.push_back(goal.with(has_derivative(primitive, x, *f)));
    increments.push_back(substitute(primitive, x, high) - substitute(primitive, x, low));
  }
  goals.push_back(goal.with(equation(add(increments), e[4])));
  return goals;
}

Reduction by_rigorous_quadrature(const Goal& goal, const Exprs& /*certificate*/) {
  const Expr& e = goal.statement;
  if (!speaks_of_an_integral(e) || e.has_infinity()) return std::nullopt;
  long digits = 0;
  for (const Expr& part : parts_where(e[4], &Expr::has_decimals)) digits = std::max(digits, part.digits());
  const long bits = bits_for(digits + kSpareQuadratureDigits);
  const Precision working(2 * bits);
  const Ball low = enclose(e[2]);
  const Ball high = enclose(e[3]);
  if (digits == 0 || !low.is_real() || !high.is_real()) return std::nullopt;
  return closed_if(has_digits(enclose_integral(e[0], e[1], low, high, bits, enclose(e[4]).log_size()), e[4]));
}

}  // namespace

bool is_smooth_in(const Expr& e, const Expr& x) {
  if (!contains(e, x)) return true;
  if (is_log_of_real_modulus(e)) return is_smooth_in(e[0][0], x);
  if (is_elliptic_of_unsure_slope(e, x)) return false;
  if (e.is_call("cbrt") ? !e[0].known(kReal) : e.is_among(kKinks | "arg atan2 O")) return false;
  return std::ranges::all_of(e.args(), [&x](const Expr& part) { return is_smooth_in(part, x); });
}

Expr with_hidden_divisors(const Expr& e, const Expr& x) {
  Exprs parts = {e};
  for (const Expr& part : parts_where(e, [](const Expr& p) { return p.is(Kind::call) && p.has_symbols(); })) {
    const std::optional<Expr> divisor = hidden_divisor(part);
    for (const Expr& factor : divisor ? factors_inside_bars(*divisor) : Exprs()) {
      if (factor.known(kNonzero) || factor == 0 || symbols_except(factor, x).empty()) continue;
      parts.push_back(1 / (contains(factor, x) ? without_square_roots(factor) : factor));
    }
  }
  return list(parts);
}

Expr has_derivative(const Expr& term, const Expr& x, const Expr& slope) {
  return predicate("derivative", {term, x, slope});
}

Expr has_some_value(const Expr& term) { return predicate("has some value", {term}); }

Expr has_integral(const Expr& f, const Expr& x, const Expr& low, const Expr& high, const Expr& value) {
  return predicate("integral", {f, x, low, high, value});
}

Expr integral_rounds_to(const Expr& f, const Expr& x, const Expr& low, const Expr& high, const Expr& shown) {
  return predicate("integral rounds to", {f, x, low, high, shown});
}

std::vector<Rule> calculus_rules() {
  return {{"?derivative", by_differentiation},
          {"?has some value", by_one_point},
          {"?integral", by_fundamental_theorem},
          {"?integral rounds to", by_rigorous_quadrature, "Arb's quadrature"}};
}

}  // namespace reckon
