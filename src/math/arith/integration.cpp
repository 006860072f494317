#include "math/arith/integration.h"
// After FLINT's own.
#include <acb_calc.h>

#include <exception>

#include "math/arith/attempt.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr long kCoveringBits = 128;
constexpr int kMostHalvings = 12;  // A singularity nearer than a 4,096th of the range counts as being on it.
constexpr long kQuadratureGuardBits = 30;
constexpr long kEvaluationsForEachBit = 1000;  // Enough to close in on a dozen kinks.
constexpr long kBitsOfANarrowBall = 3;         // On a wider one the mean value theorem gains nothing.
constexpr long kMostOpenPieces = 10'000;
constexpr long kBitsOfAPoint = 16;          // A piece with no more bits than these left to halve is as good as a point.
constexpr double kShareOfBitsNeeded = 0.8;  // Arb's goal holds for each piece, and their errors add up.
constexpr double kLargestLogScale = 1e12;

bool passes_between(const Ball& low, const Ball& high, bool holds_low, bool holds_high, int halvings,
                    const BallTest& test) {
  check_effort();
  if (test(Ball::between(low, high), holds_low, holds_high)) return true;
  const Ball middle = (low + high) / 2;
  return halvings > 0 && passes_between(low, middle, holds_low, false, halvings - 1, test) &&
         passes_between(middle, high, false, holds_high, halvings - 1, test);
}

// Arb continues abs and its kin from the real line, which gives another function if their argument leaves that line.
bool has_complex_kink(const Expr& f, const Expr& x, const Ball& low, const Ball& high) {
  const auto is_real = [&](const Expr& u) {
    return u.known(kReal) || passes_between(low, high, true, true, kMostHalvings, [&](const Ball& place, bool, bool) {
             const Ball value = enclose(u, {{x, place}});
             return value.finite() && value.is_real();
           });
  };
  return any_part(f, [&](const Expr& e) {
    const bool switches = is_relation(e) || (e.is_among(kKinks) && !e.is_call("piecewise"));
    return switches && contains(e, x) && !(low.is_real() && high.is_real() && std::ranges::all_of(e.args(), is_real));
  });
}

// Beyond those of elementary functions. The worst are limits in a parameter, which Arb takes by power series.
long steps_of_special_functions(const Expr& f) {
  constexpr Heads kSlow =
      "zeta polygamma uppergamma lowergamma Ei expint li Si Ci Shi Chi besselj besseli airyai airybi elliptic_f";
  constexpr Heads kSlowest = "polylog bessely besselk hyper elliptic_pi appell_f1";
  constexpr long kStepsOfASlowOne = 40;
  constexpr long kStepsOfTheSlowest = 300;
  long steps = 0;
  for (const Expr& e : parts_where(f, &Expr::has_symbols))
    steps += e.is_among(kSlow) ? kStepsOfASlowOne : e.is_among(kSlowest) ? kStepsOfTheSlowest : 0;
  return steps;
}

class Integrand {
 public:
  Integrand(const Expr& f, const Expr& x, long bits, double log_tolerance)
      : f_(f), x_(x), bits_(bits), log_tolerance_(log_tolerance), extra_steps_(steps_of_special_functions(f)) {
    unbranched_ = rewrite_down(f, [this](const Expr& e) -> std::optional<Expr> {
      if (!e.is_call("piecewise")) return std::nullopt;
      return branchings_.emplace(e, fresh_symbol(0)).first->second;
    });
  }

  bool has_special_functions() const { return extra_steps_ > 0; }

  // At a low precision a special function soon turns to its asymptotic series. That is quick, and does not magnify the
  // width of a ball as the power series does. So the precision starts low.
  Ball on(const Ball& z, bool analytic) {
    const long accuracy = std::max(z.accuracy(), 0L);
    if (accuracy < bits_) {
      // Enough that 1 - z and 1 - 1/z are not just 1.
      const long octaves = std::lround(std::min(std::abs(z.log_size()), static_cast<double>(precision())));
      const long least = accuracy + std::max(kQuadratureGuardBits, 2 * octaves);
      const Precision lowered(has_special_functions() ? std::min(least, precision()) : precision());
      const Ball value = plainly(z, analytic);
      return value.finite() || accuracy < kBitsOfANarrowBall ? value : by_mean_values(z, analytic);
    }
    // An asymptotic series gives about two bits for each unit of its argument. Just past that Arb is at its slowest.
    const double most = std::min(2 * std::abs(z.to_double()), static_cast<double>(precision()));
    for (long bits = kQuadratureGuardBits; has_special_functions() && static_cast<double>(bits) < most;) {
      const Precision lowered(bits);
      Ball value = plainly(z, analytic);
      const double missing =
          value.log_radius() - std::max(log_tolerance_, value.log_size() - static_cast<double>(bits_));
      if (missing < 0) return value;
      bits += value.accuracy() > 0 ? std::lround(missing) + kQuadratureGuardBits / 2 : bits + bits_;
    }
    return plainly(z, analytic);
  }

  std::exception_ptr interruption = nullptr;
  bool has_pole = false;

 private:
  struct Denominator {
    Expr symbol;
    Expr sum;
    Expr slope;
  };

  Ball plainly(const Ball& z, bool analytic) const {
    spend_steps(extra_steps_);
    Ball value = enclose(f_, {{x_, z}}, analytic);
    return value.finite() || analytic || branchings_.empty() ? value : over_all_branches(z);
  }

  // Where a piecewise function changes its branch, its value is still that of one of them.
  Ball over_all_branches(const Ball& z) const {
    Point point = {{x_, z}};
    for (const auto& [piecewise, symbol] : branchings_) point.emplace_back(symbol, branches_of(piecewise, z));
    return enclose(unbranched_, point);
  }

  Ball branches_of(const Expr& e, const Ball& z) const {
    const Point point = {{x_, z}};
    if (!e.is_call("piecewise")) return enclose(e, point);
    std::optional<Ball> hull;
    for (size_t i = 0; i < e.size(); i += 2) {
      const bool is_default = i + 1 == e.size();
      const Truth is_taken = is_default ? Truth::yes : holds(e[i], point);
      if (is_taken == Truth::no) continue;
      const Ball own = branches_of(e[is_default ? i : i + 1], z);
      hull = hull ? Ball::of(acb_union, *hull, own) : own;
      if (is_taken == Truth::yes) break;
    }
    return hull.value_or(Ball::unknown());
  }

  // A sum whose terms cancel is far narrower as its value in the middle, plus its slope times the distance from there.
  Ball by_mean_values(const Ball& z, bool analytic) {
    if (!marked_) marked_ = with_marked_denominators();
    if (denominators_.empty()) return Ball::unknown();
    spend_steps(3 * extra_steps_);
    Point point = {{x_, z}};
    for (const auto& [symbol, sum, slope] : denominators_) {
      if (!enclose(sum, point, true).finite()) return Ball::unknown();
      point.emplace_back(symbol, enclose(sum, {{x_, z.middle()}}) + enclose(slope, point) * (z - z.middle()));
    }
    return enclose(*marked_, point, analytic);
  }

  Expr with_marked_denominators() {
    return rewrite_down(f_, [this](const Expr& e) -> std::optional<Expr> {
      if (!e.is(Kind::pow) || !e[0].is(Kind::add) || !e[1].is_number() || e[1].value() > 0) return std::nullopt;
      if (!e.has_symbols() || has_call(e, kKinks)) return std::nullopt;
      const std::optional<Expr> slope = unless_refused([&] { return std::optional(derivative(e[0], x_)); });
      if (!slope) return std::nullopt;
      denominators_.push_back({fresh_symbol(0), e[0], *slope});
      return pow(denominators_.back().symbol, e[1]);
    });
  }

  const Expr& f_;
  const Expr& x_;
  long bits_;
  double log_tolerance_;  // Of a value.
  long extra_steps_;
  Substitution branchings_;  // Each piecewise part, with the symbol that it has in `unbranched_`.
  Expr unbranched_;
  std::optional<Expr> marked_;
  std::vector<Denominator> denominators_;
};

// Nothing may unwind through Arb. Once interrupted, or at a pole, it sees the function 0, and so comes to an end at
// once.
int evaluate_integrand(acb_ptr out, const acb_struct* z, void* data, slong order, slong bits) noexcept {
  auto& integrand = *static_cast<Integrand*>(data);
  try {
    if (!integrand.interruption && !integrand.has_pole) {
      const Precision working(bits);
      Ball place;
      acb_set(place, z);
      acb_set(out, integrand.on(place, order != 0));
      integrand.has_pole = order == 0 && acb_is_finite(out) == 0 && place.accuracy() > bits - kBitsOfAPoint;
      return 0;
    }
  } catch (...) {
    integrand.interruption = std::current_exception();
  }
  acb_zero(out);
  return 0;
}

}  // namespace

bool passes_throughout(const Expr& low, const Expr& high, const BallTest& test) {
  const Precision working(kCoveringBits);
  const Ball a = enclose(low);
  const Ball b = enclose(high);
  return a.finite() && b.finite() && a.is_real() && b.is_real() &&
         passes_between(a, b, true, true, kMostHalvings, test);
}

bool is_holomorphic_on(const Expr& f, const Expr& x, const Expr& low, const Expr& high) {
  if (any_part(f, [&x](const Expr& e) { return e.is_among(kKinks) && contains(e, x); })) return false;
  return passes_throughout(low, high, [&](const Ball& place, bool, bool) {
    return enclose(f, {{x, place}}, true).finite();
  });
}

std::optional<Ball> adaptive_quadrature(const Expr& f, const Expr& x, const Ball& low, const Ball& high, long bits,
                                        double log_tolerance) {
  if (!low.finite() || !high.finite() || has_complex_kink(f, x, low, high)) return std::nullopt;
  constexpr Heads kNeverHolomorphic = "re im arg conj atan2";
  if (any_part(f, [&](const Expr& e) { return e.is_among(kNeverHolomorphic) && e.has_symbols(); })) return std::nullopt;
  Integrand integrand(f, x, bits, log_tolerance - (high - low).log_size());
  // The power series of a special function loses most of a node's bits.
  const Precision working(precision() + (integrand.has_special_functions() ? 2 * bits : 0));
  acb_calc_integrate_opt_t options;
  acb_calc_integrate_opt_init(options);
  options->eval_limit = kEvaluationsForEachBit * bits;
  options->depth_limit = kMostOpenPieces;
  options->use_heap = 1;  // The worst piece first, so that the tolerance rises once a peak is found.
  Owned<mag_struct, mag_clear> tolerance(mag_init);
  mag_set_ui_2exp_si(tolerance, 1, std::lround(std::clamp(log_tolerance, -kLargestLogScale, kLargestLogScale)));
  Ball value;
  const int status =
      acb_calc_integrate(value, evaluate_integrand, &integrand, low, high, bits, tolerance, options, precision());
  if (integrand.interruption) std::rethrow_exception(integrand.interruption);
  if (integrand.has_pole) return Ball::unknown();
  return status == ARB_CALC_SUCCESS ? std::optional(value) : std::nullopt;
}

Ball enclose_integral(const Expr& f, const Expr& x, const Ball& low, const Ball& high, long bits, double log_scale) {
  const Precision working(bits + kQuadratureGuardBits);
  const auto value = adaptive_quadrature(f, x, low, high, bits, std::min(log_scale, 0.0) - static_cast<double>(bits));
  if (!value) return Ball::unknown();
  const double allowed = std::max(value->log_size(), log_scale) - kShareOfBitsNeeded * static_cast<double>(bits);
  return value->log_radius() < allowed ? *value : Ball::unknown();
}

}  // namespace reckon
