#include "math/areas/units/conversion.h"

#include <cmath>

#include "base/text.h"
#include "math/areas/units/readings.h"
#include "math/arith/enclose.h"
#include "math/arith/exact_decimals.h"
#include "math/evidence/sampling.h"
#include "math/kernel/decimals.h"
#include "math/methods/rounding.h"
#include "math/term/algebra.h"
#include "math/term/layout.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr size_t kLongestExactInNote = 24;  // A longer form tells less than its decimal.

Expr with_measured_values(const Expr& e, const Measures& measures) {
  Substitution values;
  for (const auto& [symbol, measured] : measures.measured()) values[symbol] = measured.value;
  return substitute(e, values);
}

// No more than any measured constant in it has, and fewer where their leading digits cancel.
long known_digits(const Expr& number, const Measures& measures, long most) {
  const Precision working(bits_for(2 * most + kUsualDigits));
  Point last_places;
  for (const auto& [symbol, measured] : measures.measured()) {
    if (!contains(number, symbol)) continue;
    most = std::min(most, measured.digits);
    last_places.emplace_back(symbol, Ball(measured.value.value()).widened(Ball(Rational(measured.last_place / 2))));
  }
  const Ball value =
      last_places.empty() || symbols_of(number).size() > last_places.size() ? Ball() : enclose(number, last_places);
  if (acb_is_zero(value) != 0) return most;
  const auto fixed =
      static_cast<long>(std::floor((value.middle().log_size() - value.log_radius()) * std::log10(2.0))) + 1;
  if (!value.finite() || fixed < 1)
    fail(Fault::unable, "The measured constants cancel, and leave no digit that is known.");
  return std::min(most, fixed);
}

bool is_short_decimal(const Expr& number, long digits) {
  if (!number.is_number()) return false;
  return number == 0 ||
         (terminates(number.value()) && std::ssize(decimal_digits(number.value(), 0).mantissa) <= digits + 1);
}

Expr shown_number(const Expr& number, const Reading& reading, long digits, Remarks& remarks) {
  const Expr exact = with_measured_values(number, reading.measures);
  if (exact != number) {
    const long known = known_digits(number, reading.measures, digits);
    if (known < digits)
      remarks.note(fmt::format("It rests on measured constants (CODATA 2022), so it has {} digits.", known));
    if (exact.has_symbols())
      fail(Fault::unable, "With a measured constant, convert needs numbers. Give the symbols values.");
    return certified(exact, known);
  }
  const bool stays = exact.has_symbols() || exact.has_decimals() || is_short_decimal(exact, digits);
  return stays ? exact : certified(exact, digits);
}

Expr times_unit(const Expr& number, const Expr& unit) {
  if (unit == 1) return number;
  Exprs factors = unit.is(Kind::mul) ? unit.args() : Exprs{unit};
  std::erase(factors, 1);
  factors.insert(factors.begin(), number);
  return Expr::raw(Kind::mul, factors);
}

Exprs quantities_of(const Conversion& q) {
  const Exprs quantities = q.quantity.is_list() ? q.quantity.args() : Exprs{q.quantity};
  if (!std::ranges::all_of(quantities, is_scalar) || q.quantity.has_infinity())
    fail(Fault::bad_input, "convert takes a finite quantity, or a flat list of them, as in convert(60 mph, m/s).");
  return quantities;
}

}  // namespace

// The witnesses are, for each quantity, the exact number and the number that is shown.
Candidate by_sizes_of_units(const Conversion& q) {
  Candidate answer(0);
  Exprs converted;
  for (const Expr& quantity : quantities_of(q)) {
    const Reading reading = read_conversion(q, quantity, answer.remarks);
    const Expr number =
        reading.measures.size_of(reading.quantity - reading.origin) / reading.measures.size_of(reading.step);
    const Expr shown = shown_number(number, reading, q.scope.digits, answer.remarks);
    const bool is_rounded = shown != number && !number.has_symbols() && !q.quantity.is_list();
    if (is_rounded && to_text(number).size() <= kLongestExactInNote)
      answer.remarks.note(fmt::format("The number is exactly {}.", to_text(number)));
    answer.witnesses.insert(answer.witnesses.end(), {number, shown});
    converted.push_back(times_unit(shown, reading.unit));
  }
  answer.value = q.quantity.is_list() ? list(converted) : converted[0];
  return answer;
}

std::optional<Statement> is_same_quantity(const Conversion& q, const Candidate& answer) {
  const Exprs quantities = quantities_of(q);
  if (!answer.has_value() || answer.witnesses.size() != 2 * quantities.size()) return std::nullopt;
  Exprs claims;
  Exprs converted;
  for (const Expr& quantity : quantities) {
    Remarks unused;
    const Reading reading = read_conversion(q, quantity, unused);
    const Measures& measures = reading.measures;
    const Expr& number = answer.witnesses[2 * converted.size()];
    const Expr& shown = answer.witnesses[2 * converted.size() + 1];
    claims.push_back(equation(measures.in_base_units(reading.quantity),
                              measures.in_base_units(reading.origin + number * reading.step)));
    if (shown != number) claims.push_back(rounds_to(with_measured_values(number, measures), shown));
    converted.push_back(times_unit(shown, reading.unit));
  }
  if (canonical(answer.value) != canonical(q.quantity.is_list() ? list(converted) : converted[0])) return std::nullopt;
  return Statement{call("and", claims), "by the definitions of the units, both are the same in base units"};
}

// The kernel proves no identity that holds a rounded decimal.
Check test_same_quantity(const Conversion& q, const Candidate& answer) {
  const std::optional<Statement> statement = q.quantity.has_decimals() ? is_same_quantity(q, answer) : std::nullopt;
  if (!statement) return refuted();
  Check check = tested("in base units, both agree to their digits");
  for (const Expr& claim : conjuncts_of(statement->proposition)) {
    if (claim.is_call("=")) check = weaker(check, test_equal(claim[0], claim[1], q.scope));
  }
  return check;
}

}  // namespace reckon
