// A meromorphic function that is not 0 at one point is 0 only on a thin set.
//
// Gamma is continuous wherever it has a value, but these are continuous only along some paths:
// - binomial(n, k) at a negative whole n, and a hypergeometric series that ends before a pole of a lower parameter or
//   of its excess at 1. The pole must be left while k or the upper parameters stay.
// - A Bessel function at 0 and a series at 1. The argument must leave while the parameters stay:
//   besselj(x - 1, x) is 0 at x = 0, and tends to 2.
#include "math/kernel/nearly_everywhere.h"

#include <algorithm>
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/kernel/special_forms.h"

namespace reckon {
namespace {

bool is_moving(const Expr& x) { return !x.known(kInteger) && !x.known(kNonnegative | kNonpositive); }

bool is_meromorphic_in_moving_symbols(const Expr& u) {
  if (!u.has_symbols()) return true;
  if (u.is(Kind::symbol)) return is_moving(u);
  if (u.is(Kind::call) && !u.is_among(kCircular | kHyperbolic)) return false;
  if (u.is(Kind::pow) && !u[1].is_integer() && (u[0].has_symbols() || !u[0].known(kNonzero))) return false;
  return std::ranges::all_of(u.args(), is_meromorphic_in_moving_symbols);
}

bool is_nonzero_somewhere(const Expr& u) {
  constexpr long kBits = 128;
  constexpr long kPrime = 101;  // Fractions over it seldom meet a special value.
  const Precision working(kBits);
  Substitution point;
  long numerator = 1;
  for (const Expr& x : symbols_of(u)) point[x] = rational(numerator = (numerator * 37) % kPrime, kPrime);
  const Ball value = enclose(u, to_point(point));
  return value.finite() && !value.may_be_zero();
}

bool has_moving_slope(const Expr& u, const Expr& kept = 0) {
  return std::ranges::any_of(symbols_of(u), [&](const Expr& x) {
    const auto line = is_moving(x) && !contains(kept, x) ? slope_and_offset(u, x) : std::nullopt;
    return line && line->first.known(kNonzero);
  });
}

bool is_whole_up_to_zero(const Expr& u) { return u.is_integer() && u.value() <= 0; }

// Where k = r*n + s stays strictly between n and 0 for each n <= -1, the binomial and its limit are both 0.
bool vanishes_at_negative_tops(const Expr& binomial) {
  const RationalLine n = as_rational_line(binomial[0]);
  const RationalLine k = as_rational_line(binomial[1]);
  if (n.slope == 0 || n.direction != k.direction) return false;
  const Rational rate = k.slope / n.slope;
  const Rational at_first_pole = k.offset - rate * (n.offset + 1);
  const auto is_proper_fraction = [](const Rational& r) { return sgn(r) > 0 && floor_of(r) == 0; };
  return is_proper_fraction(rate) && is_proper_fraction(-at_first_pole);
}

// The poles are left first, each by a symbol that is in nothing kept. Then the places move, and the parameters stay.
class Escapes {
 public:
  explicit Escapes(const Expr& e) {
    for (const Expr& gamma : generators_among(e, "gamma factorial"))
      regular_.push_back(gamma.is_call("gamma") ? gamma[0] : gamma[0] + 1);
    for (const Expr& part : parts_where(e, [](const Expr& p) { return p.is_among(kWithSpecialForms); })) {
      if (part.is_call("hyper")) take_series(part[0].args(), part[1].args(), part[2]);
      if (part.is_call("binomial") && !vanishes_at_negative_tops(part)) take_pole(part[0] + 1, {part[1]});
      if (part.is_among(kBessel) && !part[1].known(kNonzero)) take_place(part[1], part[0], 0);
    }
  }

  bool are_open() const {
    const Expr kept = list(kept_);
    const Expr parameters = list(parameters_);
    return std::ranges::all_of(poles_, [&](const Expr& u) { return has_moving_slope(u, kept); }) &&
           std::ranges::none_of(symbols_of(list(places_)),
                                [&](const Expr& x) { return is_moving(x) && contains(parameters, x); });
  }

 private:
  void take_series(const Exprs& upper, const Exprs& lower, const Expr& z) {
    for (const Expr& b : lower) {
      Exprs ending = {z};  // At 0 each series ends at once.
      std::ranges::copy_if(upper, std::back_inserter(ending), [&b](const Expr& a) {
        const Expr gap = expand(a - b);
        return !a.known(kPositive) && (!gap.is_number() || gap.known(kInteger | kNonnegative));
      });
      if (!b.is_number() || std::none_of(ending.begin() + 1, ending.end(), is_whole_up_to_zero)) take_pole(b, ending);
    }
    if (upper.size() <= lower.size() || std::ranges::any_of(upper, is_whole_up_to_zero)) return;
    if (z == 1) take_pole(expand(add(lower) - add(upper)), upper);
    if (!expand(1 - z).known(kNonzero)) take_place(z, list(upper), list(lower));
  }

  void take_pole(const Expr& u, const Exprs& kept) {
    // A gamma in the term has a value, and so has each one a whole number further up.
    const auto is_below = [&u](const Expr& v) { return expand(u - v).known(kInteger | kNonnegative); };
    if (u.known(kPositive) || sin(expand(pi() * u)).known(kNonzero) || std::ranges::any_of(regular_, is_below)) return;
    poles_.push_back(u);
    kept_.push_back(list(kept));
  }

  void take_place(const Expr& z, const Expr& decisive, const Expr& others) {
    places_.push_back(z);
    kept_.push_back(list({z, decisive}));
    parameters_.push_back(list({decisive, others}));
  }

  Exprs regular_;
  Exprs poles_;
  Exprs kept_;
  Exprs places_;
  Exprs parameters_;
};

bool is_ratio_node(const Expr& e) {
  return e.is(Kind::add) || e.is(Kind::mul) || (e.is(Kind::pow) && e[1].is_integer());
}

}  // namespace

bool is_rarely_zero(const Expr& u) {
  if (u.known(kNonzero)) return true;
  if (u.is(Kind::mul)) return std::ranges::all_of(u.args(), is_rarely_zero);
  if (u.is(Kind::pow) || u.is_call("abs")) return is_rarely_zero(u[0]);
  return has_moving_slope(u) || (is_meromorphic_in_moving_symbols(u) && is_nonzero_somewhere(u));
}

bool is_rarely_whole(const Expr& u) {
  if (u.is_number()) return !u.is_integer();
  return has_moving_slope(u) || is_rarely_zero(sin(expand(pi() * u)));
}

bool is_rarely_pole(const Expr& u) { return u.known(kPositive) || is_rarely_whole(u); }

bool gammas_rarely_have_poles(const Expr& e) {
  return !any_part(e, [](const Expr& p) { return p.is_among("gamma lowergamma") && !is_rarely_pole(expand(p[0])); });
}

bool is_limit_of_neighbours(const Expr& e) {
  return !has_call(e, "sign floor ceil heaviside mod piecewise arg atan2 O") && Escapes(e).are_open();
}

Exprs generators_among(const Expr& e, const Heads& heads) {
  Exprs found;
  rewrite_generators(e, [&](const Expr& part) {
    if (part.is_among(heads) && std::ranges::count(found, part) == 0) found.push_back(part);
    return part;
  });
  return found;
}

Expr rewrite_generators(const Expr& e, const std::function<Expr(const Expr&)>& change) {
  return rewrite_down(e, [&change](const Expr& part) {
    return is_ratio_node(part) ? std::nullopt : std::optional(part.is_number() ? part : change(part));
  });
}

RationalLine as_rational_line(const Expr& u) {
  Rational offset;
  std::map<Expr, Rational> slopes;
  for (const Expr& term : terms_of(expand(u))) {
    if (term.is_number()) {
      offset = term.value();
    } else {
      const auto [slope, unit] = split_coefficient(term);
      slopes[unit] = slope;
    }
  }
  if (slopes.empty()) return {0, 0, offset};
  const Rational leading = slopes.begin()->second;
  Exprs terms;
  for (const auto& [unit, slope] : slopes) terms.push_back(Rational(slope / leading) * unit);
  return {leading, add(terms), offset};
}

}  // namespace reckon
