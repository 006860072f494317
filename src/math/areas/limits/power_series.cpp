// A series is its known coefficients from the lowest that is not 0, and is exact as far as they go. Terms that cancel
// shorten it, so the work is repeated with more terms until the result reaches far enough.
//
// exp, sin, cos and powers follow from their differential equations, coefficient by coefficient. A function such as
// log or atan is the integral of its derivative. Each is expanded only about a point at which it is analytic.
#include "math/areas/limits/power_series.h"

#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

constexpr long kFewestTerms = 4;                    // Most limits need no more.
constexpr int kMostRounds = 5;                      // After so many, what cancels is most likely 0 altogether.
constexpr long kHighestExponent = 1000;             // A sum is written out between the lowest exponents of its parts.
constexpr Effort kSeriesEffort{kGlance.steps / 5};  // About two forks of Giac, which is tried next.

[[noreturn]] void no_series() { fail(Fault::unable, "It has no plain series."); }

Expr multiplied_out(const Expr& e) { return e.size() == 0 ? e : expand(e); }

// t^low*(c[0] + c[1]*t + ...) + O(t^end()).
struct Series {
  Series(long lowest, Exprs coefficients) : low(lowest), c(std::move(coefficients)) {
    const auto first = std::ranges::find_if(c, [](const Expr& e) { return e != 0; });
    low += first - c.begin();
    c.erase(c.begin(), first);
    if (std::abs(low) > kHighestExponent) no_series();
  }

  long end() const { return low + std::ssize(c); }
  Expr at(long exponent) const { return exponent < low ? 0 : c.at(exponent - low); }

  long low;
  Exprs c;
};

// The sum of weight(j)*a[j]*b[n - j], from j = `first` to n.
template <typename Weight>
Expr convolution(const Exprs& a, const Exprs& b, long first, long n, const Weight& weight) {
  Exprs terms;
  for (long j = first; j <= n; ++j) {
    if (a[j] != 0 && b[n - j] != 0) terms.push_back(mul({weight(j), a[j], b[n - j]}));
  }
  return multiplied_out(add(terms));
}

Series sum_of(const Series& a, const Series& b) {
  const long low = std::min(a.low, b.low);
  Exprs c;
  for (long n = low; n < std::min(a.end(), b.end()); ++n) c.push_back(a.at(n) + b.at(n));
  return {low, c};
}

Series product_of(const Series& a, const Series& b) {
  Exprs c;
  for (long n = 0; n < std::min(std::ssize(a.c), std::ssize(b.c)); ++n)
    c.push_back(convolution(a.c, b.c, 0, n, [](long) { return 1; }));
  return {a.low + b.low, c};
}

class PlainExpander {
 public:
  PlainExpander(Expr t, long terms) : t_(std::move(t)), terms_(terms) {}

  struct TooShort {};  // A part has no known term where one is needed.

  Series of(const Expr& e) {
    if (const auto known = known_.find(e); known != known_.end()) return known->second;
    return known_.emplace(e, of_new(e)).first->second;
  }

 private:
  Series monomial(const Expr& coefficient, long exponent) const {
    Exprs c(terms_);
    c[0] = multiplied_out(coefficient);
    return {exponent, c};
  }

  Series of_new(const Expr& e) {
    if (!contains(e, t_)) return monomial(e, 0);
    if (e == t_) return monomial(1, 1);
    if (e.is(Kind::call)) return of_call(e);
    if (e.is_exp()) return solution_of(e[1], "exp");
    if (e.is(Kind::pow)) return contains(e[1], t_) ? solution_of(e[1] * log(e[0]), "exp") : power(of(e[0]), e[1]);
    Series total = of(e[0]);
    for (size_t i = 1; i < e.size(); ++i)
      total = e.is(Kind::add) ? sum_of(total, of(e[i])) : product_of(total, of(e[i]));
    return total;
  }

  // From u*p' = exponent*u'*p.
  static Series power(const Series& u, const Expr& exponent) {
    if (u.c.empty()) throw TooShort();
    const std::optional<long> low = (exponent * u.low).small_integer();
    if (!low) no_series();
    if (!u.c[0].known(exponent.is_integer() ? kNonzero : kPositive)) {
      if (!exponent.is_integer() || exponent.known(kNegative)) no_series();
      Series p = u;
      for (Integer i = 1; i < exponent.integer(); ++i) p = product_of(p, u);
      return p;
    }
    Exprs p = {multiplied_out(pow(u.c[0], exponent))};
    for (long n = 1; n < std::ssize(u.c); ++n)
      p.push_back(convolution(u.c, p, 1, n, [&](long j) { return (exponent * j + (j - n)) / (n * u.c[0]); }));
    return {*low, p};
  }

  Exprs taylor_coefficients(const Expr& e) {
    const Series u = of(e);
    if (u.low < 0 && !u.c.empty()) no_series();
    if (u.end() <= 0) throw TooShort();
    Exprs c;
    for (long n = 0; n < u.end(); ++n) c.push_back(u.at(n));
    return c;
  }

  // From f' = u'*g and g' = sign*u'*f.
  Series solution_of(const Expr& argument, std::string_view name, std::string_view slope = "exp(u)", int sign = 1) {
    const Exprs u = taylor_coefficients(argument);
    Exprs f = {multiplied_out(call(name, {u[0]}))};
    Exprs g = {multiplied_out(formula(slope, {u[0]}))};
    const bool is_own_slope = name == "exp";
    for (long n = 1; n < std::ssize(u); ++n) {
      f.push_back(convolution(u, g, 1, n, [n](long j) { return rational(j, n); }));
      g.push_back(is_own_slope ? f.back() : convolution(u, f, 1, n, [&](long j) { return rational(sign * j, n); }));
    }
    return {0, f};
  }

  Series by_its_derivative(const Expr& e) {
    const Expr start = taylor_coefficients(e[0])[0];
    if (!start.known(e.is_call("log") ? kPositive : kReal)) no_series();
    const Exprs slope = taylor_coefficients(derivative(e, t_));
    Exprs c = {multiplied_out(call(e.name(), {start}))};
    for (long n = 0; n < std::ssize(slope); ++n) c.push_back(slope[n] / (n + 1));
    return {0, c};
  }

  Series of_call(const Expr& e) {
    if (e.size() != 1) no_series();
    if (e.is_call("sin")) return solution_of(e[0], "sin", "cos(u)", -1);
    if (e.is_call("cos")) return solution_of(e[0], "cos", "-sin(u)", -1);
    if (e.is_call("sinh")) return solution_of(e[0], "sinh", "cosh(u)");
    if (e.is_call("cosh")) return solution_of(e[0], "cosh", "sinh(u)");
    if (e.is_among("log atan asin acos asinh erf Si")) return by_its_derivative(e);
    static const std::map<std::string, std::string_view> quotients = {
        {"tan", "sin(u)/cos(u)"},    {"cot", "cos(u)/sin(u)"},    {"sec", "1/cos(u)"},   {"csc", "1/sin(u)"},
        {"tanh", "sinh(u)/cosh(u)"}, {"coth", "cosh(u)/sinh(u)"}, {"sech", "1/cosh(u)"}, {"csch", "1/sinh(u)"}};
    const auto quotient = quotients.find(e.name());
    if (quotient == quotients.end()) no_series();
    return of(formula(quotient->second, e.args()));
  }

  Expr t_;
  long terms_;
  std::map<Expr, Series> known_;
};

std::optional<Series> series_with(const Expr& f, const Expr& t, long terms) {
  try {
    return PlainExpander(t, terms).of(f);
  } catch (const PlainExpander::TooShort&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<Expansion> power_series(const Expr& f, const Expr& t, long order) {
  if (f.has_decimals() || f.has_infinity()) return std::nullopt;
  return within(kSeriesEffort, [&]() -> std::optional<Expansion> {
    long terms = std::max(order, kFewestTerms);
    for (int round = 0; round < kMostRounds; ++round) {
      const std::optional<Series> series = series_with(f, t, terms);
      terms += series ? order - series->end() : terms;
      if (!series || series->end() < order) continue;
      Expansion expansion;
      for (long n = series->low; n < order; ++n) {
        if (const Expr coefficient = tidy(series->at(n)); coefficient != 0) expansion[n] = coefficient;
      }
      return expansion;
    }
    return std::nullopt;
  });
}

}  // namespace reckon
