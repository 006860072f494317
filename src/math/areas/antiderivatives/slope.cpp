#include "math/areas/antiderivatives/slope.h"

#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/arith/vanishing.h"
#include "math/evidence/sampling.h"
#include "math/kernel/calculus.h"
#include "math/kernel/slopes.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr Heads kDearFunctions =
    "elliptic_e elliptic_f elliptic_pi hyper appell_f1 polylog Ei expint li Si Ci Shi Chi uppergamma lowergamma";
constexpr long kBitsOfFormalSlope = 192;

bool is_zero_at_a_glance(const Expr& e) {
  return !e.has_decimals() && within(kGlance, [&e] { return is_zero_by_algebra(e); });
}

bool is_real_modulus(const Expr& e) { return e.is_call("abs") && e[0].known(kReal); }

// The special functions mostly cancel from it. Factored radicands give the same hinges as the integrand's do.
Expr slope_without_dear_functions(const Expr& f, const Expr& x, const Expr& candidate) {
  Expr slope = rewrite_up(slope_in_few_functions(candidate, x), [&](const Expr& e) {
    if (e.is_call("sign") && contains(candidate, abs(e[0]))) return abs(e[0]) / e[0];
    const bool is_new_root = e.is(Kind::pow) && e[0].is(Kind::add) && e[1].is_number() && !e[1].is_integer() &&
                             !contains(candidate, e[0]) && !contains(f, e[0]);
    return is_new_root ? pow(factored(e[0]), e[1]) : e;
  });
  for (const Expr& dear :
       parts_where(slope, [&f](const Expr& e) { return e.is_among(kDearFunctions) && !contains(f, e); })) {
    const Expr name = fresh_symbol(0);
    const Expr named = substitute(slope, dear, name);
    if (is_polynomial(named, name) && is_zero_at_a_glance(derivative(named, name))) slope = substitute(named, name, 0);
  }
  return slope;
}

// A difference quotient shares nothing with symbolic differentiation, and sees each branch cut as a user's tools would.
Slope by_quotient(const Expr& f, const Expr& x, const Expr& candidate, const Substitution& parameters,
                  const Expr& place) {
  Slope verdict = Slope::wrong;
  for (const long bits : {192, 640, 2000}) {
    const Precision working(bits);
    const Ball step = Ball::power_of_two(-bits * 5 / 16);
    const Ball centre = enclose(place);
    Point point = with(to_point(parameters), x, centre);
    const Ball wanted = enclose(f, point);
    point.back().second = centre + step;
    const Ball ahead = enclose(candidate, point);
    point.back().second = centre - step;
    const Ball slope = (ahead - enclose(candidate, point)) / (2 * step);
    const double noise = wanted.may_be_zero() ? -100 : wanted.log_size() - 3.4 * kSlopeDigits;
    if (!slope.finite() && bits > 192) break;
    if (slope.log_radius() > noise || wanted.log_radius() > noise) continue;
    if (is_close(slope, wanted, kSlopeDigits, noise)) return Slope::right;
    verdict = std::abs(slope.log_size() - wanted.log_size()) < 1e-7 ? Slope::off_by_a_unit : Slope::wrong;
    // A small miss may be the quotient's own error, where the function is steep.
    if (!is_close(slope, wanted, 3) && wanted.log_size() < 200) break;
  }
  return verdict;
}

}  // namespace

SlopeTest::SlopeTest(Expr f, Expr x, Expr candidate)
    : f(std::move(f)), x(std::move(x)), candidate(std::move(candidate)) {
  const Expr plain = without_bars(this->candidate);
  const bool is_dear = has_call(plain, kDearFunctions);
  const auto slope = unless_refused([&] {
    return std::optional(is_dear ? slope_without_dear_functions(this->f, this->x, plain) : derivative(plain, this->x));
  });
  formal_ = slope.value_or(this->candidate);
  // Between its zeros, the modulus of a real term is that term or its opposite.
  const auto unbarred = [](const Expr& e) { return is_real_modulus(e) ? e[0] : e; };
  is_trusted_ = slope && is_dear && is_smooth_in(rewrite_up(plain, unbarred), this->x);
  Exprs switches = symbols_except(list({this->f, plain}), this->x);
  for (const Expr& part : is_trusted_ ? parts_where(list({this->f, plain, formal_}), has_branches) : Exprs()) {
    const Expr& inner = part.is(Kind::pow) ? part[0] : part.args().back();
    if (has_call(inner, kDearFunctions) || !is_scalar(inner)) continue;
    switches.push_back(inner);
    if (part.is(Kind::call)) switches.push_back(1 - inner * inner);
  }
  switches_ = list(switches);
}

bool SlopeTest::is_right_by_algebra() const { return is_trusted_ && is_zero_at_a_glance(formal_ - f); }

std::vector<int> SlopeTest::branches_at(const Point& point) const {
  std::vector<int> pattern;
  for (const Expr& each : switches_.args()) {
    const Ball value = enclose(each, point);
    pattern.push_back(arf_sgn(arb_midref(value.re())));
    pattern.push_back(value.may_be_real() ? 0 : arf_sgn(arb_midref(value.im())));
  }
  return pattern;
}

bool SlopeTest::agrees_on_known_branch(const Point& point) const {
  const Precision working(kBitsOfFormalSlope);
  if (!is_trusted_ || !seen_.contains(branches_at(point))) return false;
  const Ball wanted = enclose(f, point);
  const Ball gap = enclose(formal_, point) - wanted;
  return gap.finite() && !wanted.may_be_zero() &&
         gap.log_size() < wanted.log_size() - static_cast<double>(bits_for(kSlopeDigits));
}

Slope SlopeTest::at(const Substitution& parameters, const Expr& place) {
  if (!is_trusted_) return by_quotient(f, x, candidate, parameters, place);
  const Precision working(kBitsOfFormalSlope);
  const Point point = with(to_point(parameters), x, enclose(place));
  if (agrees_on_known_branch(point)) return Slope::right;
  const Slope verdict = by_quotient(f, x, candidate, parameters, place);
  if (verdict == Slope::right) seen_.insert(branches_at(point));
  return verdict;
}

Expr without_bars(const Expr& e) {
  return rewrite_up(
      e, [](const Expr& part) { return part.is_call("log") && part[0].is_call("abs") ? log(part[0][0]) : part; });
}

}  // namespace reckon
