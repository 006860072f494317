// An angle that grows without bound passes each phase again and again, and a whole number each remainder.
#include "math/areas/limits/subsequences.h"

#include "math/areas/limits/path.h"
#include "math/areas/solving/equation.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/recognize.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

constexpr double kLogOfManySteps = 5;   // What is rounded and so large is taken to be unbounded.
constexpr long kRatioBits = 60;         // To which two angles must be in a rational ratio.
constexpr size_t kHeaviestSolved = 40;  // The zeros of a longer sum of waves take too long to find.
constexpr size_t kMostPhases = 12;      // Each costs a path of its own.
constexpr long kPeriod = 12;            // A multiple of the usual ones: 2, 3, 4 and 6.

// Special functions that oscillate far out, as the waves that they come to equal. u is the last argument, and v the
// first.
Expr with_waves_shown(const Expr& f, const Approach& approach, const Substitution& sample) {
  struct Wave {
    std::string_view name;
    int sign;  // Of the argument, or 0 for either.
    std::string_view form;
  };
  static constexpr std::array<Wave, 12> kWaves = {{
      {"besselj", 1, "sqrt(2/(pi*u))*cos(u - v*pi/2 - pi/4)"},
      {"besselj", -1, "(-1)^v*sqrt(-2/(pi*u))*cos(u + v*pi/2 + pi/4)"},
      {"bessely", 1, "sqrt(2/(pi*u))*sin(u - v*pi/2 - pi/4)"},
      {"airyai", -1, "cos(2*(-u)^(3/2)/3 - pi/4)/(sqrt(pi)*(-u)^(1/4))"},
      {"airybi", -1, "-sin(2*(-u)^(3/2)/3 - pi/4)/(sqrt(pi)*(-u)^(1/4))"},
      {"fresnelc", 0, "sign(u)/2 + sin(pi*u^2/2)/(pi*u)"},
      {"fresnels", 0, "sign(u)/2 - cos(pi*u^2/2)/(pi*u)"},
      {"Si", 0, "sign(u)*pi/2 - cos(u)/u"},
      {"Ci", 1, "sin(u)/u"},
      {"gamma", -1, "pi/(sin(pi*u)*gamma(1 - u))"},
      {"digamma", -1, "digamma(1 - u) - pi*cot(pi*u)"},
      {"zeta", -1, "(2*pi)^u*sin(pi*u/2)*gamma(1 - u)*zeta(1 - u)/pi"},
  }};
  return rewrite_up(f, [&](const Expr& e) {
    if (!e.is(Kind::call) || e.size() == 0 || (e.is_call("zeta") && e.size() > 1)) return e;
    const bool is_factorial = e.is_call("factorial");
    const Expr u = e.args().back() + (is_factorial ? 1 : 0);
    for (const Wave& wave : kWaves) {
      if (wave.name != (is_factorial ? "gamma" : e.name()) || !contains(u, approach.x)) continue;
      const int sign = Path(u, approach, sample).unbounded_sign();
      if (sign != 0 && sign != -wave.sign) return formula(wave.form, {u, e[0]});
    }
    return e;
  });
}

// f along the points where its first unbounded angle is `phase` plus whole turns. Nothing if it has no such angle.
std::optional<Expr> at_phase(const Expr& f, const Approach& approach, const Substitution& sample, const Expr& phase) {
  const auto far_value = [&](const Expr& u) { return Path(u, approach, sample).at(kClosestBits); };
  const auto is_wave = [&](const Expr& e) {
    return e.is_among(kCircular) && contains(e, approach.x) && Path(e[0], approach, sample).unbounded_sign() != 0;
  };
  const Exprs waves = approach.x.known(kInteger) ? Exprs() : parts_where(f, is_wave);
  const bool has_steps = any_part(
      f, [&](const Expr& e) { return e.is_among("floor ceil mod") && far_value(e[0]).log_size() > kLogOfManySteps; });
  if (waves.empty() || has_steps) return std::nullopt;
  Substitution fixed;
  const Precision working(kValueBits);
  for (const Expr& wave : waves) {
    const Ball ratio = far_value(wave[0]) / far_value(waves[0][0]);
    const auto times = recognize_rational(ratio.widened(Ball::power_of_two(-kRatioBits)));
    if (times) fixed[wave] = call(wave.name(), {*times * phase + expand(wave[0] - *times * waves[0][0])});
  }
  return substitute(f, fixed);
}

// The quarter turns, and the zeros of each sum of waves.
Exprs special_phases(const Expr& f, const Approach& approach, const Substitution& sample, const Scope& scope) {
  const Expr angle = fresh_symbol();
  const auto general = unless_refused([&] { return at_phase(f, approach, sample, angle); });
  if (!general) return {};
  Exprs phases = {0, pi() / 2, pi(), 3 * pi() / 2};
  for (const Expr& part : parts_where(*general, [&angle](const Expr& e) {
         return e.is(Kind::add) && e.weight() < kHeaviestSolved && symbols_of(e) == Exprs{angle};
       })) {
    for (const Expr& zero : unless_refused([&] { return real_zeros(part, angle, 0, 2 * pi(), scope).values; })) {
      if (phases.size() < kMostPhases && std::ranges::count(phases, zero) == 0) phases.push_back(zero);
    }
  }
  return phases;
}

Expr waves_or_itself(const Expr& f, const Approach& approach, const Substitution& sample) {
  if (approach.x.known(kInteger)) return f;
  return unless_refused([&] { return std::optional(with_waves_shown(f, approach, sample)); }).value_or(f);
}

std::vector<Subsequence> at_each_remainder(const Expr& f, const Approach& approach) {
  const Expr& x = approach.x;
  const bool repeats = is_infinite(approach.point) && any_part(f, [&x](const Expr& e) {
                         if (e.is(Kind::pow)) return contains(e[1], x) && e[0].known(kNegative);
                         return x.known(kInteger) && e.is_among("sin cos tan mod floor ceil") && contains(e, x);
                       });
  if (!repeats) return {};
  const Approach whole{fresh_symbol(kInteger), approach.point, approach.side};
  const auto with_sign_apart = [](const Expr& e) {
    return e.is(Kind::pow) && e[0].known(kNegative) && e[1].has_symbols() ? pow(-1, e[1]) * pow(-e[0], e[1]) : e;
  };
  std::vector<Subsequence> all;
  for (long remainder = 0; remainder < kPeriod / 2; ++remainder) {
    const auto part = unless_refused(
        [&] { return std::optional(rewrite_up(substitute(f, x, kPeriod * whole.x + remainder), with_sign_apart)); });
    if (part) all.push_back({part, whole});
  }
  return all;
}

std::optional<Subsequence> along_phase(const Expr& f, const Approach& approach, const Substitution& sample,
                                       const Expr& phase) {
  try {
    const std::optional<Expr> fixed = at_phase(f, approach, sample, phase);
    return fixed ? std::optional(Subsequence{fixed, approach}) : std::nullopt;
  } catch (const Failure& failure) {
    if (!is_refusal(failure)) throw;
    return failure.fault() == Fault::undefined ? std::optional(Subsequence{std::nullopt, approach}) : std::nullopt;
  }
}

// Whether the function is infinite beside a phase at which it has no value, and not as `value` is.
bool has_other_pole(const Expr& f, const Approach& approach, const Expr& value, const Substitution& sample,
                    const Expr& phase) {
  constexpr double kLogGrowthOfPole = 40;  // From a distance of 2^-200 to its square: as a fifth root at least.
  return std::ranges::any_of(std::array{-1, 1}, [&](int side) {
    const auto beside = [&](long bits) {
      const auto fixed = unless_refused([&] { return at_phase(f, approach, sample, phase + side * pow(2, -bits)); });
      return fixed ? Path(*fixed, approach, sample).at(kCloseBits) : Ball::unknown();
    };
    const Ball close = beside(2 * kClosestBits);
    const Ball growth = close / beside(kClosestBits);
    return growth.finite() && growth.log_size() > kLogGrowthOfPole &&
           value != (close.positive() ? infinity() : -infinity());
  });
}

}  // namespace

std::vector<Subsequence> subsequences_of(const Expr& f, const Approach& approach, const Substitution& sample,
                                         const Scope& scope) {
  std::vector<Subsequence> all = at_each_remainder(f, approach);
  const Expr waved = waves_or_itself(f, approach, sample);
  Exprs phases = special_phases(waved, approach, sample, scope);
  if (!phases.empty()) phases.emplace_back(1);  // One that is special to nothing.
  for (const Expr& phase : phases) {
    if (const auto along = along_phase(waved, approach, sample, phase)) all.push_back(*along);
  }
  return all;
}

bool strays_on_a_subsequence(const Expr& f, const Approach& approach, const Expr& value, const Substitution& sample,
                             const Scope& scope) {
  const auto strays = [&](const Subsequence& part) {
    return part.f && Path(*part.f, part.approach, sample).leads_to(value).refuted();
  };
  if (std::ranges::any_of(at_each_remainder(f, approach), strays)) return true;
  // The waves stand in for the functions only where the error of that does not show in the limit.
  const Expr waved = waves_or_itself(f, approach, sample);
  if (waved != f && Path(waved, approach, sample).leads_to(value).passed())
    return strays_on_a_subsequence(waved, approach, value, sample, scope);
  return std::ranges::any_of(special_phases(f, approach, sample, scope), [&](const Expr& phase) {
    const std::optional<Subsequence> along = along_phase(f, approach, sample, phase);
    return along && (along->f ? strays(*along) : has_other_pole(f, approach, value, sample, phase));
  });
}

}  // namespace reckon
