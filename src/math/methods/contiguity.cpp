// A hypergeometric series is that of R(k)*u(k), where R is rational, and u(k) is z^k times a ratio of rising
// factorials. The Taylor series of a familiar function, and those of its derivatives, have this form with the same u if
// their parameters differ from its own by whole numbers. Gosper's algorithm then finds the combination of them that
// differs from the series by a telescoping one.
#include "math/methods/contiguity.h"

#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/methods/gosper.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

constexpr long kWidestParameterGap = 30;  // It is the degree of a polynomial in the linear system.

// The coefficient of z^k is the ratio of the rising factorials of `upper` and `lower`. In these, u is any number, and z
// is w^2 or -w^2. Each sum is even in w, unless it needs that to be positive. One that is not real is left out.
struct TaylorSeries {
  std::string_view upper;
  std::string_view lower;
  long order;  // Of its differential equation: so many derivatives are independent.
  std::string_view at_square;
  std::string_view at_negated_square;
  bool needs_real_z = false;
  bool needs_positive_w = false;
};

constexpr std::array kTaylorSeries = {
    TaylorSeries{"[]", "[1]", 1, "exp(w^2)", "exp(-w^2)"},
    TaylorSeries{"[u]", "[1]", 1, "(1 - w^2)^(-u)", "(1 + w^2)^(-u)"},
    TaylorSeries{"[]", "[1, 1/2]", 2, "cosh(2*w)", "cos(2*w)"},
    TaylorSeries{"[1/2, 1/2]", "[1, 3/2]", 1, "asin(w)/w", "asinh(w)/w"},
    TaylorSeries{"[1, 3/2]", "[2, 2]", 1, "4*log(2/(1 + sqrt(1 - w^2)))/w^2", "4*log((1 + sqrt(1 + w^2))/2)/w^2"},
    TaylorSeries{"[1, 1]", "[3/2, 2]", 2, "asin(w)^2/w^2", "asinh(w)^2/w^2"},
    TaylorSeries{"[1/2]", "[1, 3/2]", 1, "sqrt(pi)*erfi(w)/(2*w)", "sqrt(pi)*erf(w)/(2*w)"},
    TaylorSeries{"[]", "[3/2]", 1, "sqrt(pi)*exp(w^2)*erf(w)/(2*w)", "sqrt(pi)*exp(-w^2)*erfi(w)/(2*w)"},
    TaylorSeries{"[1]", "[2, 2]", 1, "(Ei(w^2) - log(abs(w^2)) - euler_gamma)/w^2",
                 "(log(abs(w^2)) + euler_gamma - Ei(-w^2))/w^2", true},
    TaylorSeries{"[1/2]", "[1, 3/2, 3/2]", 1, "Shi(2*w)/(2*w)", "Si(2*w)/(2*w)"},
    TaylorSeries{"[1/2, 1/2]", "[1, 1]", 2, "2*elliptic_k(w^2)/pi", "2*elliptic_k(-w^2)/pi"},
    TaylorSeries{"[]", "[1, u]", 2, "gamma(u)*w^(1 - u)*besseli(u - 1, 2*w)", "gamma(u)*w^(1 - u)*besselj(u - 1, 2*w)"},
    TaylorSeries{"[1/2]", "[3/2]", 1, "atanh(w)/w", "atan(w)/w"},
    TaylorSeries{"[1]", "[2]", 1, "-log(1 - w^2)/w^2", "log(1 + w^2)/w^2"},
    TaylorSeries{"[1, 1]", "[2, 2]", 1, "polylog(2, w^2)/w^2", "-polylog(2, -w^2)/w^2"},
    TaylorSeries{"[u]", "[1, 2*u]", 2, "gamma(u + 1/2)*exp(w^2/2)*(w/2)^(1 - 2*u)*besseli(u - 1/2, w^2/2)",
                 "gamma(u + 1/2)*exp(-w^2/2)*(w/2)^(1 - 2*u)*besseli(u - 1/2, w^2/2)", false, true},
    TaylorSeries{"[u]", "[1, u + 1]", 1, "", "u*lowergamma(u, w^2)/w^(2*u)", false, true},
    TaylorSeries{"[]", "[u]", 1, "1 + exp(w^2)*lowergamma(u, w^2)/w^(2*u - 2)", "", false, true},
    TaylorSeries{"[u]", "[1, u + 1/2, 2*u]", 3, "gamma(u + 1/2)^2*(w/2)^(1 - 2*u)*besseli(u - 1/2, w)^2",
                 "gamma(u + 1/2)^2*(w/2)^(1 - 2*u)*besselj(u - 1/2, w)^2", false, true},
    TaylorSeries{"[u, u + 1/2]", "[1, 2*u]", 2, "2^(2*u - 1)*(1 + sqrt(1 - w^2))^(1 - 2*u)/sqrt(1 - w^2)",
                 "2^(2*u - 1)*(1 + sqrt(1 + w^2))^(1 - 2*u)/sqrt(1 + w^2)"},
    TaylorSeries{"[u, u + 1/2]", "[1, 1/2]", 2, "((1 + w)^(-2*u) + (1 - w)^(-2*u))/2", "cos(2*u*atan(w))/(1 + w^2)^u",
                 false, true},
    TaylorSeries{"[u, -u]", "[1, 1/2]", 2, "cos(2*u*asin(w))", "cosh(2*u*asinh(w))"},
    TaylorSeries{"[u, 1 - u]", "[1, 3/2]", 1, "sin((2*u - 1)*asin(w))/((2*u - 1)*w)",
                 "sinh((2*u - 1)*asinh(w))/((2*u - 1)*w)"},
    TaylorSeries{"[u, 2 - u]", "[1, 3/2]", 1, "sin(2*(u - 1)*asin(w))/(2*(u - 1)*w*sqrt(1 - w^2))",
                 "sinh(2*(u - 1)*asinh(w))/(2*(u - 1)*w*sqrt(1 + w^2))"},
    TaylorSeries{"[]", "[3/4, 5/4]", 2, "",
                 "sqrt(pi/w)*(fresnelc(2*sqrt(w/pi))*cos(2*w) + fresnels(2*sqrt(w/pi))*sin(2*w))/2", false, true},
};

// The ratio of the rising factorials of `top` and `bottom`, if it is a rational function of k.
std::optional<Expr> ratio_of_risings(const Exprs& top, Exprs bottom, const Expr& k) {
  if (top.size() != bottom.size()) return std::nullopt;
  Exprs factors;
  for (const Expr& a : top) {
    const auto b = std::ranges::find_if(bottom, [&a](const Expr& other) { return expand(a - other).is_integer(); });
    const auto gap = b == bottom.end() ? std::nullopt : expand(a - *b).small_integer();
    if (!gap || std::abs(*gap) > kWidestParameterGap) return std::nullopt;
    for (long i = std::min(*gap, 0L); i < std::max(*gap, 0L); ++i)
      factors.push_back(pow((k + *b + i) / (*b + i), *gap < 0 ? -1 : 1));
    bottom.erase(b);
  }
  return mul(factors);
}

std::vector<KnownSum> sums_from(const TaylorSeries& known, const Exprs& upper, const Exprs& lower, const Expr& z,
                                bool flips, const Expr& k) {
  const std::string_view text = flips ? known.at_negated_square : known.at_square;
  const Expr square = flips ? -z : z;
  if (text.empty() || (known.needs_real_z && !z.known(kReal))) return {};
  Exprs choices = upper.empty() ? lower : upper;
  std::sort(choices.begin(), choices.end());
  std::optional<std::pair<Expr, Expr>> nearest;  // u, and the ratio of the terms.
  for (const Expr& u : choices) {
    Exprs top = formula(known.upper, {u}).args();
    Exprs bottom = formula(known.lower, {u}).args();
    if (std::ranges::any_of(bottom, [](const Expr& b) { return b.is_integer() && b.known(kNonpositive); })) continue;
    top.insert(top.end(), lower.begin(), lower.end());
    bottom.insert(bottom.end(), upper.begin(), upper.end());
    const std::optional<Expr> ratio = unless_refused([&] { return ratio_of_risings(top, bottom, k); });
    if (ratio && (!nearest || !contains(*ratio, k))) nearest = {u, *ratio};
  }
  if (!nearest) return {};
  // A Bessel function of a whole order has no cut.
  const bool has_cut = known.needs_positive_w && !(text.find("bessel") != std::string_view::npos &&
                                                   (nearest->first - rational(1, 2)).known(kInteger));
  if (has_cut && !square.known(kPositive)) return {};
  const Expr w = fresh_symbol(has_cut ? kPositive : 0);
  const Expr root = square.known(kPositive) ? sqrt(square) : square_root_up_to_sign(square);
  const auto at_z = [&](const Expr& f) { return substitute(substitute(f, w * w, square), w, root); };
  std::optional<Expr> sum = unless_refused([&] { return std::optional(formula(text, {nearest->first, 0, w})); });
  std::vector<KnownSum> sums;
  for (long n = 0; sum && n < known.order; ++n) {
    if (n > 0) sum = w * derivative(*sum, w) / 2;
    if (const auto value = unless_refused([&] { return std::optional(at_z(*sum)); }))
      sums.push_back({nearest->second * pow(k, n), *value});
  }
  return sums;
}

}  // namespace

Expr rising_ratio(const Exprs& upper, const Exprs& lower, const Expr& k) {
  const auto rising = [&k](const Exprs& side) { return mul(mapped(side, [&k](const Expr& a) { return k + a; })); };
  return rising(upper) / rising(lower);
}

std::vector<KnownSum> sums_akin_to(const Exprs& upper, const Exprs& lower, const Expr& z, bool is_negative,
                                   const Expr& k) {
  std::vector<KnownSum> sums;
  for (const TaylorSeries& known : kTaylorSeries)
    std::ranges::copy(sums_from(known, upper, lower, z, is_negative, k), std::back_inserter(sums));
  return sums;
}

std::optional<Contiguity> reduced_to_known(const Expr& rational, const Expr& ratio, const Expr& z,
                                           const std::vector<KnownSum>& known, const Expr& k) {
  const Expr growth = z.is_number() ? z : fresh_symbol(0);
  Exprs multipliers = {rational};
  Exprs sums;
  for (auto next = known.begin();; ++next) {
    const std::optional<Telescoper> found = find_telescoper(growth * ratio, multipliers, k);
    if (found && found->weights[0] != 0) {
      const auto scaled = [&](const Expr& e) {
        const Expr share = cancel(-e / found->weights[0]);
        return z.is_number() ? share : substitute(share, growth, z);
      };
      return Contiguity{scaled(-found->certificate), mapped({found->weights.begin() + 1, found->weights.end()}, scaled),
                        sums};
    }
    if (found) {  // The last adds nothing to those before it.
      multipliers.pop_back();
      sums.pop_back();
    }
    if (next == known.end()) return std::nullopt;
    multipliers.push_back(next->rational);
    sums.push_back(next->sum);
  }
}

}  // namespace reckon
