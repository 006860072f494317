#include "math/areas/antiderivatives/far_branches.h"

#include <set>

#include "math/areas/antiderivatives/slope.h"
#include "math/areas/solving/stretches.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/kernel/signs.h"

namespace reckon {
namespace {

constexpr long kBitsOnStretch = 640;  // A far point costs bits in each sum that it enters.
constexpr long kLongestPeriod = 120;

bool is_power_by_parameter(const Expr& e, const Expr& x) {
  return e.is(Kind::pow) && e[1].has_symbols() && !contains(e[1], x) && !e[1].known(kInteger) && e[0].known(kReal) &&
         e[0].has_symbols() && !e[0].known(kNonnegative);
}

// At special values of the parameters a right answer may have no value, which its conditions then say.
FarBranches check_at_point(SlopeTest& test, Substitution sample) {
  const Expr& f = test.f;
  const Expr& x = test.x;
  const Expr& candidate = test.candidate;
  const Precision working(kBitsOnStretch);
  const Point point = to_point(sample);
  if (test.agrees_on_known_branch(point)) return {};
  const Ball wanted = enclose(f, point);
  const Exprs powers =
      parts_where(f, [&](const Expr& e) { return is_power_by_parameter(e, x) && enclose(e[0], point).negative(); });
  const Expr place = sample.extract(x).mapped();
  const bool must_hold = wanted.may_be_real() || contains(f, imaginary_unit());
  const bool counts = (must_hold || !powers.empty()) && wanted.accuracy() > bits_for(kSlopeDigits) &&
                      enclose(candidate, point).accuracy() > bits_for(kSlopeDigits);
  if (!counts || test.at(sample, place) == Slope::right) return {};
  return must_hold ? FarBranches{.is_refuted = true} : FarBranches{.failing_base = powers[0][0]};
}

// The sign of a negative base's power repeats with a whole parameter in its exponent. These cover one period of each.
std::vector<Substitution> over_periods_of_exponents(const Expr& e, const Substitution& usual, const Scope& scope) {
  const Exprs exponents =
      mapped(parts_where(e, [](const Expr& p) { return p.is(Kind::pow) && !p[0].known(kNonnegative); }),
             [](const Expr& power) { return expand(power[1]); });
  Integer period = 2;
  for (const Expr& number : parts_where(list(exponents), &Expr::is_number))
    period = lcm(period, 2 * number.value().get_den());
  std::vector<Substitution> samples;
  for (const Expr& n : symbols_of(list(exponents))) {
    for (long k = 1; n.known(kInteger) && usual.contains(n) && k < period; ++k) {
      Substitution sample = usual;
      sample[n] = usual.at(n) + k;
      if (!is_allowed(sample, scope)) sample[n] = usual.at(n) - k;
      if (is_allowed(sample, scope)) samples.push_back(std::move(sample));
      if (k == kLongestPeriod) fail(Fault::unable, "The signs of its powers repeat too seldom to be checked.");
    }
  }
  return samples;
}

}  // namespace

bool has_winding_power(const SlopeTest& test, const Scope& scope) {
  const auto may_wind = [&](const Expr& e) {
    return is_power_by_parameter(e, test.x) && (proved_facts(e[0], scope) & kNonnegative) != kNonnegative;
  };
  return any_part(test.candidate, may_wind) && any_part(test.formal(), [&](const Expr& part) {
           const bool has_cut = part.is_call("log") || (part.is(Kind::pow) && !part[1].known(kInteger));
           const auto has_same_cut = [&part](const Expr& own) {
             return own == part ||
                    (own.is(Kind::pow) && part.is(Kind::pow) && own[0] == part[0] && (own[1] - part[1]).is_integer());
           };
           return has_cut && std::ranges::any_of(factors_of(part[0]), may_wind) && !any_part(test.f, has_same_cut);
         });
}

FarBranches check_far_branches(SlopeTest& test, std::vector<Substitution> samples, const Scope& scope) {
  const Expr& f = test.f;
  const Expr& x = test.x;
  const Expr& candidate = test.candidate;
  const Expr both = list({f, test.formal()});
  if (has_cut_in_plane(both)) return {.is_refuted = true};
  if (!samples.empty())
    std::ranges::copy(over_periods_of_exponents(both, samples[0], scope), std::back_inserter(samples));
  Exprs hinges = branch_hinges(both);
  const StretchSamples across =
      samples_across_hinges(hinges_of_parameters(hinges, x), symbols_except(list({f, candidate}), x), scope);
  std::ranges::copy(across.points, std::back_inserter(samples));
  std::set<Expr> unlisted(across.unlisted.begin(), across.unlisted.end());
  std::vector<Substitution> points;
  for (const Substitution& parameters : samples) {
    const StretchSamples own = samples_on_stretches(hinges, x, parameters, scope);
    for (const Substitution& point : own.points) {
      FarBranches found = check_at_point(test, point);
      if (found.is_refuted || found.failing_base) return found;
    }
    std::ranges::copy(own.points, std::back_inserter(points));
    unlisted.insert(own.unlisted.begin(), own.unlisted.end());
    std::erase_if(hinges, [&unlisted](const Expr& hinge) { return unlisted.contains(hinge); });
  }
  FarBranches found;
  for (const Expr& hinge : unlisted) {
    // The candidate has dropped endless branches of the integrand, and no list of zeros can show that it may.
    if (has_call(hinge, "sin cos tan") && contains(f, hinge) && !contains(candidate, hinge))
      return {.is_refuted = true};
    const std::optional<Expr> side = contains(hinge, imaginary_unit()) ? std::nullopt : only_side_seen(hinge, points);
    if (!side) continue;
    const Expr condition = relation(">", *side, 0);
    if (std::ranges::count(scope.assumptions, condition) == 0) found.sides_seen.push_back(condition);
  }
  return found;
}

}  // namespace reckon
