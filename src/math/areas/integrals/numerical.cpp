// A decimal is always from an enclosure of the whole range. An estimate can only agree with a value, or suggest a form.
#include "math/areas/integrals/numerical.h"

#include "math/arith/attempt.h"
#include "math/arith/decimal.h"
#include "math/arith/polynomial.h"
#include "math/evidence/quadrature.h"
#include "math/evidence/recognize.h"
#include "math/evidence/zero.h"
#include "math/quadrature/integral.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kMostQuadratureDigits = 1000;
constexpr long kSpareDigits = 7;         // The errors of the pieces add up, and the last digit must round rightly.
constexpr long kCancelledDigits = 60;    // What a second try allows for, where parts of the integral cancel.
constexpr long kDigitsForMatching = 38;  // All that the search for a form can use.
constexpr Effort kEffortOfMatching{kStepsPerSecond / 5};
constexpr long kCheckDigits = 20;
constexpr long kLeastDigitsOfACheck = 10;  // An enclosure that is wider can refute a value, but says little for it.
constexpr long kMarginOfAGuess = 64;       // The gap between two approximations may be well below the error of both.

Integral rising(const Integral& integral, const Scope& scope) {
  return is_reversed(integral, scope) ? reversed(integral) : integral;
}

class NumericalIntegral {
 public:
  NumericalIntegral(const Integral& integral, const Scope& scope)
      : whole_(rising(along_real_line(integral), scope)),
        pieces_(within(kThorough, [&] { return smooth_pieces(whole_, scope); })),
        scope_(scope) {
    if (pieces_.empty()) pieces_ = {whole_};
  }

  std::optional<Ball> enclosure(Effort effort, long digits, QuadratureHints hints = {}) const {
    for (size_t i = 1; i < pieces_.size(); ++i) {
      if (!pieces_[i].low.has_decimals()) hints.places.push_back(pieces_[i].low);
    }
    return within(effort, [&] { return enclose_integral(whole_.f, whole_.x, whole_.low, whole_.high, digits, hints); });
  }

  std::optional<Estimate> estimate(long digits) const {
    return within(kBrief, [&]() -> std::optional<Estimate> {
      const Precision working(2 * bits_for(digits));
      Estimate total;
      for (const auto& [f, x, low, high] : pieces_) {
        const auto part = f == 0 ? Estimate() : estimate_integral(f, x, low, high, digits);
        if (!part) return std::nullopt;
        total = total + *part;
      }
      return total;
    });
  }

  // Whether the integrand changes sign under a reflection of the range: about its middle, or by x -> 1/x.
  bool is_odd() const {
    const Expr& f = whole_.f;
    const Expr& x = whole_.x;
    const auto vanishes = [this](const Expr& sum) {
      return within(kBrief, [&] { return is_zero(expand_deep(sum), scope_) == Truth::yes; });
    };
    if (whole_.low == 0 && whole_.high == infinity()) {
      const Expr t = fresh_symbol();
      return vanishes(substitute(f, x, exp(t)) * exp(t) + substitute(f, x, exp(-t)) * exp(-t));
    }
    if (is_infinite(whole_.low) != is_infinite(whole_.high)) return false;
    return vanishes(f + substitute(f, x, is_infinite(whole_.low) ? -x : whole_.low + whole_.high - x));
  }

  const Integral& whole() const { return whole_; }

 private:
  Integral whole_;
  std::vector<Integral> pieces_;
  const Scope& scope_;
};

void require_numbers(const Integral& integral, const Scope& scope) {
  if (!integral.parameters().empty()) {
    fail(Fault::unable, "No closed form was found. For a decimal, give {} a value with 'vars'.",
         quote(integral.parameters()[0]));
  }
  if (scope.digits > kMostQuadratureDigits) fail(Fault::too_large, "Quadrature gives at most 1,000 digits.");
}

// The usual digits come first, since they show soon whether the range can be accounted for at all.
Ball best_enclosure(const NumericalIntegral& integral, long digits) {
  const long usual = std::min(digits, kUsualDigits) + kSpareDigits;
  std::optional<Ball> best = integral.enclosure(kExhaustive, usual);
  if (!best) {
    fail(Fault::unable,
         "Quadrature could not account for the whole range. The integral may diverge; try splitting the range.");
  }
  const auto is_enough = [&] { return complex_decimal(*best, digits, false) || acb_is_zero(*best) != 0; };
  for (long wanted = usual; !is_enough() && wanted < digits + kCancelledDigits;) {
    const long next = digits + kSpareDigits;
    wanted = wanted < next ? std::min(next, 5 * wanted) : wanted + kCancelledDigits;
    const std::optional<Ball> finer = integral.enclosure(wanted > next ? kThorough : kExhaustive, wanted);
    if (!finer || finer->log_radius() > best->log_radius() - static_cast<double>(bits_for(1))) break;
    best = finer;
  }
  return *best;
}

Candidate as_decimal(const NumericalIntegral& integral, const Ball& value, long digits) {
  if (value.may_be_zero() && integral.is_odd()) return Expr(0);
  Candidate answer(to_decimal(value, digits));
  if (acb_is_zero(value) != 0 || complex_decimal(value, digits, false)) return answer;
  const auto& [f, x, low, high] = integral.whole();
  const bool is_from_decimals = list({f, low, high}).has_decimals();
  // So few digits could be taken for an exact value, unless they were asked for.
  constexpr long kFewestDigitsUnasked = 13;
  if (!is_from_decimals && value.accuracy() < bits_for(std::min(digits, kFewestDigitsUnasked))) {
    fail(Fault::unable, "The bounds on the range fix only the digits {}. Ask for that many with 'digits'.",
         quote(answer.value));
  }
  answer.remarks.note("The bounds on the range fix no more digits.");
  return answer;
}

long digits_of(const Ball& range, double log_size) {
  const double bits = std::clamp(log_size - range.log_radius(), 0.0, 4.0 * kMostQuadratureDigits);
  return static_cast<long>(bits * std::log10(2.0));
}

Ball accurate_value(const Expr& value, long digits) {
  const long bits = bits_for(digits + 2 * kSpareDigits);
  return accurately([&value] { return enclose(value); }, bits, std::max(4096L, 4 * bits));
}

// The digits of 0 are those after the point.
double log_size_to_compare(const Ball& wanted) { return wanted.may_be_zero() ? 0 : wanted.log_size(); }

Check compare_with(const Ball& range, const Ball& wanted, long digits, std::string_view route) {
  if (!wanted.finite() || acb_overlaps(range, wanted) == 0) return refuted();
  return tested(fmt::format("agrees with {} to {} digits", route,
                            std::min(digits, digits_of(range, log_size_to_compare(wanted)))));
}

std::optional<Check> by_estimate(const NumericalIntegral& integral, const Ball& wanted, long digits) {
  const std::optional<Estimate> estimate = integral.estimate(digits);
  if (!estimate) return std::nullopt;
  const Precision working(2 * bits_for(digits));
  const Ball& range = estimate->likely_range;
  const Ball allowed = range.widened(kMarginOfAGuess * (range - range.middle()));
  if (digits_of(allowed, log_size_to_compare(wanted)) < std::min(digits, kLeastDigitsOfACheck)) return std::nullopt;
  return compare_with(allowed, wanted, digits, "double-exponential quadrature");
}

std::optional<Check> by_enclosure(const NumericalIntegral& integral, Effort effort, const Ball& wanted, long digits,
                                  const Exprs& cuts = {}) {
  const auto size = wanted.may_be_zero() || !wanted.finite() ? std::nullopt : std::optional(wanted.log_size());
  for (const long spare : {2L, kCancelledDigits}) {
    const std::optional<Ball> range = integral.enclosure(effort, digits + spare, {cuts, size});
    if (!range) break;
    const Check check = compare_with(*range, wanted, digits, "rigorous quadrature");
    const bool is_telling = digits_of(*range, log_size_to_compare(wanted)) >= std::min(digits, kLeastDigitsOfACheck);
    if (check.refuted() || is_telling) return check;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Candidate> by_quadrature(const Integral& integral, const Scope& scope) {
  require_numbers(integral, scope);
  const NumericalIntegral numerical(integral, scope);
  return as_decimal(numerical, best_enclosure(numerical, scope.digits), scope.digits);
}

std::optional<Candidate> by_quadrature_with_conjecture(const Integral& integral, const Scope& scope) {
  require_numbers(integral, scope);
  const NumericalIntegral numerical(integral, scope);
  const Ball value = best_enclosure(numerical, scope.digits);
  Candidate answer = as_decimal(numerical, value, scope.digits);
  if (!answer.value.has_decimals()) return answer;
  answer.remarks.note("No closed form was derived, so this is a decimal.");
  const auto finer =
      scope.digits < kDigitsForMatching ? numerical.enclosure(kEffortOfMatching, kDigitsForMatching) : std::nullopt;
  answer.remarks.conjecture = conjectured_form(finer.value_or(value));
  return answer;
}

Check check_on_other_nodes(const Integral& integral, const Expr& value, const Scope& scope) {
  if (!integral.parameters().empty() || !is_scalar(value) || value.has_symbols()) return refuted();
  long digits = 0;
  for (const Expr& part : parts_where(value, &Expr::has_decimals)) digits = std::max(digits, part.digits() + 2);
  const NumericalIntegral numerical(integral, scope);
  const Ball wanted = accurate_value(value, digits);
  // An estimate that disagrees may have missed a peak.
  if (const auto check = by_estimate(numerical, wanted, digits); check && check->passed()) return *check;
  const Integral& whole = numerical.whole();
  std::optional<Check> check =
      by_enclosure(numerical, kExhaustive, wanted, digits, {place_to_cut(whole.low, whole.high)});
  // A cut far from where the integrand is simplest may be out of reach. More digits change the nodes too.
  if (!check) check = by_enclosure(numerical, kThorough, wanted, digits + kUsualDigits);
  if (!check) return unchecked("it is from an enclosure of the whole range, and a second route did not settle");
  if (check->passed()) check->method += ", on other nodes";
  return *check;
}

std::optional<Check> check_by_quadrature(const Integral& integral, const Expr& value, const Scope& scope) {
  const NumericalIntegral numerical(integral, scope);
  const Ball wanted = accurate_value(value, kCheckDigits);
  if (auto check = by_enclosure(numerical, kBrief, wanted, kCheckDigits)) return check;
  return by_estimate(numerical, wanted, kCheckDigits);
}

}  // namespace reckon
