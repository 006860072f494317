#include "math/kernel/slopes.h"

#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/term/derivative.h"
#include "math/term/elliptic_functions.h"

namespace reckon {
namespace {

// The slope of a hypergeometric function that solves an equation of the first order, in terms of its own value. Such
// are the integrals of products of powers: F(a, b; b + 1; z), F(1, b; c; z), and F1(a; b, c; a + 1; z, k*z).
std::optional<Expr> slope_by_own_value(const Expr& e, const Expr& x) {
  const auto is_one_more = [](const Expr& c, const Expr& b) { return cancel(c - b) == 1; };
  if (e.is_call("appell_f1")) {
    // Pfaff's transformation of that one.
    const auto pfaff = [](const Expr& z) { return z / (z - 1); };
    if (e[0] == 1 && !contains(list({e[1], e[2], e[3]}), x) && !contains(cancel(pfaff(e[5]) / pfaff(e[4])), x))
      return ((e[3] - 1) * (1 - e) + (e[1] * e[4] + e[2] * e[5]) * e) * derivative(e[4], x) / (e[4] * (1 - e[4]));
    if (contains(list({e[0], e[1], e[2], e[3]}), x) || !is_one_more(e[3], e[0]) || contains(cancel(e[5] / e[4]), x))
      return std::nullopt;
    return e[0] * (pow(1 - e[4], -e[1]) * pow(1 - e[5], -e[2]) - e) * derivative(e[4], x) / e[4];
  }
  if (e[0].size() != 2 || e[1].size() != 1 || contains(list({e[0], e[1]}), x)) return std::nullopt;
  const Expr& c = e[1][0];
  const Expr& z = e[2];
  for (const auto& [a, b] : {std::pair(e[0][0], e[0][1]), std::pair(e[0][1], e[0][0])}) {
    if (is_one_more(c, b)) return b * (pow(1 - z, -a) - e) * derivative(z, x) / z;
    if (a == 1) return ((c - 1) * (1 - e) + b * z * e) * derivative(z, x) / (z * (1 - z));
  }
  return std::nullopt;
}

bool is_incomplete_elliptic(const Expr& e) {
  return e.is_among("elliptic_e elliptic_f elliptic_pi") && e.size() > (e.is_call("elliptic_pi") ? 2 : 1);
}

// The formula for the slope fails only along a line re(amplitude) = pi/2 + k*pi, off the real axis. An arcsine keeps to
// the side where it holds. 2*atan(u) is on the line where abs(u) = 1, which a u of constant phase only crosses.
bool has_slope_by_formula(const Expr& elliptic, const Expr& x) {
  const Expr& amplitude = elliptic[elliptic.size() - 2];
  if (contains(elliptic.args().back(), x) || (elliptic.size() == 3 && contains(elliptic[0], x))) return false;
  if (amplitude.known(kReal) || (amplitude * imaginary_unit()).known(kReal) || sine_of_amplitude(elliptic)) return true;
  const auto [times, angle] = split_coefficient(amplitude);
  return ::abs(times) == 2 && angle.is_call("atan") && pow(split_free_factor(angle[0], x).second, 2).known(kReal);
}

// sin(amplitude)^2, by the double angle if the whole term has waves of that.
Expr sine_square(const Expr& amplitude, const Expr& whole) {
  const auto [times, angle] = split_coefficient(amplitude);
  if (angle.is_call("atan") && ::abs(times) == 2) return pow(2 * angle[0] / (1 + angle[0] * angle[0]), 2);
  if (angle.is_call("atan") && ::abs(times) == 1 && angle[0].is_among("tan cot")) {
    const Expr square = sine_square(angle[0][0], whole);
    return angle[0].is_call("tan") ? square : 1 - square;
  }
  const Expr cosine = cos(expand(2 * amplitude));
  const Expr wave = split_coefficient(cosine).second;
  const auto is_double = [&wave](const Expr& e) { return e.is_among(kCircular) && expand(e[0]) == wave[0]; };
  return wave.is_among("sin cos") && any_part(whole, is_double) ? (1 - cosine) / 2 : pow(sin(amplitude), 2);
}

std::optional<Expr> slope_of_elliptic(const Expr& e, const Expr& x, const Expr& whole) {
  if (!has_slope_by_formula(e, x)) return std::nullopt;
  const Expr& amplitude = e[e.size() - 2];
  const Expr square = sine_square(amplitude, whole);
  const Expr root = sqrt(1 - e.args().back() * square);
  const Expr below = e.size() == 3 ? 1 - e[0] * square : 1;
  return derivative(amplitude, x) * (e.is_call("elliptic_e") ? root : 1 / (root * below));
}

}  // namespace

Expr slope_in_few_functions(const Expr& e, const Expr& x) {
  Substitution names;
  Substitution calls;
  Exprs terms;
  const Exprs series = parts_where(e, [&x](const Expr& p) {
    return (p.is_among("hyper appell_f1") || is_incomplete_elliptic(p)) && contains(p, x);
  });
  for (const Expr& each : series) names[each] = fresh_symbol(0);
  const Expr named = substitute(e, names);
  for (const auto& [each, name] : names) {
    const std::optional<Expr> slope =
        is_incomplete_elliptic(each) ? slope_of_elliptic(each, x, e) : slope_by_own_value(each, x);
    terms.push_back(derivative(named, name) * (slope ? *slope : derivative(each, x)));
    calls[name] = each;
  }
  terms.push_back(derivative(named, x));
  return substitute(add(terms), calls);
}

bool is_elliptic_of_unsure_slope(const Expr& e, const Expr& x) {
  return is_incomplete_elliptic(e) ? !has_slope_by_formula(e, x) : e.is_call("elliptic_pi");
}

}  // namespace reckon
