// The classical closed forms of hypergeometric series, one for each family of contiguous ones. They hold on the
// principal branch, and on the cut as limits from below.
//
// In the formulas, u, v and w are the first upper parameters, p is the first lower one, and q is the argument. r is a
// square root of q, or of -q in a form for negative arguments. Each form is even in r, so either root will do.
#include <algorithm>
#include "math/arith/polynomial.h"
#include "math/kernel/contiguous_series.h"
#include "math/kernel/nearly_everywhere.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

struct ClosedSeries {
  std::string_view parameters;
  std::string_view value;
  std::string_view if_negative = {};
};

constexpr std::array<ClosedSeries, 19> kClosedSeries = {{
    {"[[], []]", "exp(q)"},
    {"[[u], []]", "(1 - q)^(-u)"},
    {"[[], [p]]", "gamma(p)*r^(1 - p)*besseli(p - 1, 2*r)", "gamma(p)*r^(1 - p)*besselj(p - 1, 2*r)"},
    {"[[1], [2]]", "(exp(q) - 1)/q"},
    {"[[1/2], [3/2]]", "sqrt(pi)*erfi(r)/(2*r)", "sqrt(pi)*erf(r)/(2*r)"},
    {"[[1], [3/2]]", "sqrt(pi)*exp(q)*erf(r)/(2*r)", "sqrt(pi)*exp(q)*erfi(r)/(2*r)"},
    {"[[u], [2*u]]", "gamma(u + 1/2)*exp(q/2)*(q/4)^(1/2 - u)*besseli(u - 1/2, q/2)",
     "gamma(u + 1/2)*exp(q/2)*(-q/4)^(1/2 - u)*besseli(u - 1/2, -q/2)"},
    {"[[u], [u + 1]]", "u*(-q)^(-u)*lowergamma(u, -q)"},
    {"[[1], [p]]", "(p - 1)*exp(q)*q^(1 - p)*lowergamma(p - 1, q)"},
    {"[[1], [3/2, 2]]", "(cosh(2*r) - 1)/(2*q)", "(cos(2*r) - 1)/(2*q)"},
    {"[[1/2], [3/2, 3/2]]", "Shi(2*r)/(2*r)", "Si(2*r)/(2*r)"},
    {"[[1, 1], [2]]", "-log(1 - q)/q"},
    {"[[1/2, 1], [3/2]]", "atanh(r)/r", "atan(r)/r"},
    {"[[1/2, 1/2], [3/2]]", "asin(r)/r", "asinh(r)/r"},
    {"[[1/2, 1/2], [1]]", "2*elliptic_k(q)/pi"},
    {"[[u, -u], [1/2]]", "cos(2*u*asin(r))", "cosh(2*u*asinh(r))"},
    {"[[u, u + 1/2], [1/2]]", "((1 + r)^(-2*u) + (1 - r)^(-2*u))/2"},
    {"[[u, u + 1/2], [2*u + 1]]", "4^u*(1 + sqrt(1 - q))^(-2*u)"},
    {"[[1, 1, 1], [2, 2]]", "polylog(2, q)/q"},
}};

// Kummer's theorem at -1, and the slope that the same theorem for the lower parameter u - v gives.
constexpr ClosedSeries kKummerSum = {"[[u, v], [u - v + 1]]",
                                     "[w/(gamma((u + 1)/2)*gamma(u/2 - v + 1)), w/(gamma(u/2)*gamma((u + 1)/2 - v)) - "
                                     "u*w/(2*gamma((u + 1)/2)*gamma(u/2 - v + 1))]"};

Exprs names_in_formulas(const SeriesParameters& given) {
  Exprs names = given.upper;
  names.resize(3);
  names.push_back(given.lower.empty() ? 0 : given.lower[0]);
  return names;
}

// The parameters of the formula, if each of the given ones is a whole number away.
std::optional<SeriesParameters> parameters_near(std::string_view text, const SeriesParameters& given) {
  const Expr lists = formula(text, names_in_formulas(given));
  const auto are_near = [](const Expr& a, const Expr& b) { return expand(a - b).is_integer(); };
  if (!std::ranges::equal(lists[0].args(), given.upper, are_near) ||
      !std::ranges::equal(lists[1].args(), given.lower, are_near))
    return std::nullopt;
  return SeriesParameters{mapped(lists[0].args(), expand), mapped(lists[1].args(), expand)};
}

Expr some_square_root(const Expr& z) {
  Exprs outside;
  Exprs inside;
  for (const Expr& factor : factors_of(z)) {
    const auto [base, exponent] = base_and_exponent(factor);
    const bool is_square = (exponent / 2).is_integer();
    (is_square ? outside : inside).push_back(is_square ? pow(base, exponent / 2) : factor);
  }
  return mul(outside) * sqrt(mul(inside));
}

KnownSeries with_slopes(const ClosedSeries& series, const SeriesParameters& own, const Exprs& known, const Expr& z) {
  return {own, [&series, order = own.lower.size(), known, z] {
            Exprs names = known;
            const bool is_negative = !series.if_negative.empty() && split_coefficient(z).first < 0;
            const Expr q = names.emplace_back(fresh_symbol(0));
            const Expr r = names.emplace_back(fresh_symbol(0));
            Exprs slopes = {formula(is_negative ? series.if_negative : series.value, names)};
            while (slopes.size() <= order)
              slopes.push_back(q * derivative(slopes.back(), q) + r * derivative(slopes.back(), r) / 2);
            return substitute(list(slopes), {{q, z}, {r, some_square_root(is_negative ? -z : z)}}).args();
          }};
}

}  // namespace

std::vector<KnownSeries> closed_series_near(const SeriesParameters& given, const Expr& z) {
  std::vector<KnownSeries> found;
  const Exprs names = names_in_formulas(given);
  for (const ClosedSeries& series : kClosedSeries) {
    if (const auto own = parameters_near(series.parameters, given))
      found.push_back(with_slopes(series, *own, names, z));
  }
  if (const auto own = z == -1 ? parameters_near(kKummerSum.parameters, given) : std::nullopt) {
    found.push_back({*own, [u = names[0], v = names[1]] {
                       const Expr scale = formula("2^(-u)*sqrt(pi)*gamma(u - v + 1)", {u, v});
                       return formula(kKummerSum.value, {u, v, scale}).args();
                     }});
  }
  return found;
}

KnownSeries series_as_itself(const SeriesParameters& given, const Expr& z) {
  return {given, [given, z] {
            const Expr q = fresh_symbol(0);
            Exprs slopes = {call("hyper", {list(given.upper), list(given.lower), q})};
            while (slopes.size() <= given.lower.size()) slopes.push_back(q * derivative(slopes.back(), q));
            return substitute(list(slopes), q, z).args();
          }};
}

std::optional<Expr> series_at_one(const SeriesParameters& given, bool converges) {
  const Exprs names = names_in_formulas(given);
  const auto has_parameters = [&](std::string_view text) {
    const std::optional<SeriesParameters> own = parameters_near(text, given);
    return own && own->upper == given.upper && own->lower == given.lower;
  };
  // Where Gauss's series has a value, it converges or it ends, and the formula holds in both cases.
  if (has_parameters("[[u, v], [p]]")) return formula("gamma(p)*gamma(p - u - v)/(gamma(p - u)*gamma(p - v))", names);
  if (names[2].known(kInteger | kNonpositive) && has_parameters("[[u, v, w], [p, 1 + u + v + w - p]]")) {
    return formula(
        "gamma(p - u - w)*gamma(p - v - w)*gamma(p)*gamma(p - u - v)/"
        "(gamma(p - u)*gamma(p - v)*gamma(p - w)*gamma(p - u - v - w))",
        names);
  }
  if (converges && has_parameters("[[u, v, w], [1 + u - v, 1 + u - w]]")) {
    return formula(
        "gamma(1 + u/2)*gamma(1 + u/2 - v - w)*gamma(1 + u - v)*gamma(1 + u - w)/"
        "(gamma(1 + u)*gamma(1 + u - v - w)*gamma(1 + u/2 - v)*gamma(1 + u/2 - w))",
        names);
  }
  if (converges && has_parameters("[[u, v, w], [(u + v + 1)/2, 2*w]]")) {
    return formula(
        "sqrt(pi)*gamma(w + 1/2)*gamma(p)*gamma(w + 1 - p)/"
        "(gamma((u + 1)/2)*gamma((v + 1)/2)*gamma(w + (1 - u)/2)*gamma(w + (1 - v)/2))",
        names);
  }
  return std::nullopt;
}

}  // namespace reckon
