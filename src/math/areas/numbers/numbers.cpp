#include "math/areas/numbers/numbers.h"

#include "base/failure.h"
#include "math/arith/calcium.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/evidence/recognize.h"
#include "math/methods/rounding.h"
#include "math/term/algebra.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kMatchingBits = 1000;  // More than recognize() uses.

// The number as it was written may be rounded or cut off in its last place.
Ball as_written(const Expr& number) {
  constexpr long kMostPlaces = 2000;  // With more, it is a fraction that does not terminate.
  if (!number.is_number()) return enclose(number);
  long places = 0;
  for (Rational scaled = number.value(); scaled.get_den() != 1 && places < kMostPlaces; scaled *= 10) ++places;
  const Ball value(number.value());
  return places == 0 || places == kMostPlaces ? value : value.widened(Ball(pow(10, -places).value()));
}

}  // namespace

Candidate by_enclosures(const Approximation& q) {
  const auto all = [](const Expr&) { return true; };
  Candidate answer(with_decimals(q.expr, q.scope.digits, all));
  answer.proof.certificate = {map_constants(q.expr, all, std::identity())};
  if (any_part(answer.value, [&q](const Expr& e) { return e.is(Kind::decimal) && e.digits() < q.scope.digits; }))
    answer.remarks.note("Fewer digits than asked for are known, so only those are shown.");
  return answer;
}

Candidate by_matching_digits(const Identification& q) {
  constexpr long kPlainestDenominator = 16;  // 0.5 and 0.125 mean themselves, however few their digits.
  if (q.decimal.has_symbols()) fail(Fault::bad_input, "identify takes a number, not a formula in symbols.");
  const Precision working(kMatchingBits);
  const bool is_plain = q.decimal.is_number() && q.decimal.value().get_den() <= kPlainestDenominator;
  const auto guess = is_plain ? q.decimal : recognize(as_written(q.decimal));
  if (!guess) fail(Fault::unable, "No short closed form matches these digits. Give more digits; 20 or more work best.");
  Candidate answer(*guess);
  answer.remarks.keeps_fractions = true;
  answer.remarks.note("This matches the digits given. That is evidence, not proof.");
  return answer;
}

Check test_identified(const Identification& q, const Candidate& answer) {
  const Precision working(kMatchingBits);
  const Ball value = enclose(answer.value);
  return tested_if(value.finite() && acb_overlaps(as_written(q.decimal), value) != 0,
                   "its value has all the digits given");
}

Candidate by_calcium(const MinimalPolynomial& q) {
  if (q.number.has_symbols()) fail(Fault::bad_input, "minpoly takes a number, not a formula in symbols.");
  const auto c = minimal_polynomial(q.number);
  if (!c) fail(Fault::unable, "{} was not shown to be algebraic. For a decimal, try identify.", quote(q.number));
  return from_coefficients(*c, q.x());
}

}  // namespace reckon
