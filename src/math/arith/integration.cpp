#include "math/arith/integration.h"
// After FLINT's own.
#include <acb_calc.h>

#include <exception>

#include "math/term/effort.h"

namespace reckon {
namespace {

constexpr long kCoveringBits = 128;
constexpr int kMostHalvings = 12;  // A singularity nearer than a 4,096th of the range counts as being on it.
constexpr long kQuadratureGuardBits = 30;
constexpr long kEvaluationsForEachBit = 400;  // Enough to close in on several kinks.
constexpr double kShareOfBitsNeeded = 0.8;    // Arb's goal holds for each piece, and their errors add up.
constexpr double kSmallestLogScale = -1e6;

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

struct Integrand {
  const Expr& f;
  Point point;
  std::exception_ptr interruption = nullptr;
};

// Nothing may unwind through Arb. Once interrupted it sees the function 0, and so comes to an end at once.
int evaluate_integrand(acb_ptr out, const acb_struct* z, void* data, slong order, slong bits) noexcept {
  auto& integrand = *static_cast<Integrand*>(data);
  try {
    if (!integrand.interruption) {
      check_effort();
      const Precision working(bits);
      acb_set(integrand.point[0].second, z);
      acb_set(out, enclose(integrand.f, integrand.point, order != 0));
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

Ball enclose_integral(const Expr& f, const Expr& x, const Ball& low, const Ball& high, long bits, double log_scale) {
  if (!low.finite() || !high.finite() || has_complex_kink(f, x, low, high)) return Ball::unknown();
  Integrand integrand{f, {{x, Ball()}}};
  acb_calc_integrate_opt_t options;
  acb_calc_integrate_opt_init(options);
  options->eval_limit = kEvaluationsForEachBit * bits;
  Owned<mag_struct, mag_clear> tolerance(mag_init);
  mag_set_ui_2exp_si(tolerance, 1, static_cast<long>(std::clamp(log_scale, kSmallestLogScale, 0.0)) - bits);
  Ball value;
  const int status = acb_calc_integrate(value, evaluate_integrand, &integrand, low, high, bits, tolerance, options,
                                        bits + kQuadratureGuardBits);
  if (integrand.interruption) std::rethrow_exception(integrand.interruption);
  const double allowed = std::max(value.log_size(), log_scale) - kShareOfBitsNeeded * static_cast<double>(bits);
  return status == ARB_CALC_SUCCESS && value.log_radius() < allowed ? value : Ball::unknown();
}

}  // namespace reckon
