#include "math/areas/units/readings.h"

#include <numbers>

#include "base/text.h"
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/language/evaluator.h"
#include "math/term/algebra.h"
#include "math/term/print.h"

namespace reckon {
namespace {

const UnitRow* row_of(const Expr& e) {
  const std::optional<UnitName> unit = e.is(Kind::symbol) ? find_unit(e.name()) : std::nullopt;
  return unit ? unit->row : nullptr;
}

Exprs units_with(const Expr& e, std::string_view trait) {
  return parts_where(e, [trait](const Expr& part) { return row_of(part) != nullptr && row_of(part)->has(trait); });
}

[[noreturn]] void refuse_unknown_unit(const std::string& name) {
  constexpr size_t kShortestGuessed = 3;  // mb could be meant for mbar or MB, and mt is far from Mt.
  if (is_word_of(name, "dB dBm dBW dBV Np pH"))
    fail(Fault::bad_input, "{} is a logarithm, and no unit. Write it out, as in convert(10^(30/10) mW, W).", name);
  if (is_word_of(name, "psig barg kPag"))
    fail(Fault::bad_input, "{} counts from the air's pressure. Write the sum, as in convert(30 psi + 1 atm, kPa).",
         name);
  std::vector<std::string> known;
  for (const UnitRow& row : unit_rows()) {
    for (const std::string_view names : {row.symbols, row.words})
      std::ranges::move(split(names, ' '), std::back_inserter(known));
  }
  std::ranges::move(split("kB MB GB TB kHz MHz GHz kW MW kWh mAh kPa MPa kJ kN km cm mm mL Mbps Gbps", ' '),
                    std::back_inserter(known));
  const auto other_case = std::ranges::find(known, lower_case(name), lower_case);
  fail(Fault::bad_input, "{} is not a unit, a constant or a defined name.{} compute_help(\"units\") lists them.",
       excerpt(name),
       name.size() < kShortestGuessed ? ""
       : other_case != known.end()    ? fmt::format(" Did you mean '{}'?", *other_case)
                                      : did_you_mean(name, known));
}

// Each name in it is a unit, whatever is defined. But a name of the user's may stand for a whole unit.
Expr target_of(const Conversion& q) {
  const Expr written = without_conditions(q.unit);
  const bool stands_for_unit =
      written.is(Kind::symbol) && (row_of(written) == nullptr || q.frame.bound.contains(written.name()));
  const Expr unit = stands_for_unit ? q.evaluate(written) : written;
  if (any_part(unit, [](const Expr& e) { return e.is(Kind::call) || e.is(Kind::add) || e.is(Kind::text); }) ||
      canonical(unit) == 0)
    fail(Fault::bad_input, "{} is not a unit. Write a product of powers, as in convert(60 mph, m/s).", quote(unit));
  return unit;
}

void take_units(const Conversion& q, const Expr& e, Reading& reading, Remarks& remarks) {
  for (const Expr& name : symbols_of(e)) {
    if (q.is_declared(name) && !contains(reading.unit, name)) continue;
    const UnitRow* row = row_of(name);
    if (row == nullptr) refuse_unknown_unit(name.name());
    if (!row->note.empty()) remarks.note(std::string(row->note));
    reading.measures.add(name);
  }
}

[[noreturn]] void refuse_dimensions(const Conversion& q, const Reading& reading, const Dimension& given,
                                    const Dimension& wanted) {
  const Expr both = list({reading.quantity, reading.step});
  const auto has = [&both](const char* name) { return contains(both, Expr::symbol(name)); };
  const Exprs taken = parts_where(q.argument("quantity").written.value(), [&](const Expr& e) {
    return row_of(e) != nullptr && !contains(reading.quantity, e) && !reading.measures.contains(e);
  });
  const bool is_reciprocal = reading.measures.dimension_of(1 / reading.step) == given;
  fail(Fault::bad_input, "The dimensions differ: {} is in {}, and {} is in {}.{}", quote(reading.quantity),
       dimension_text(given), quote(reading.unit), dimension_text(wanted),
       has("C") && contains(both, euler_e()) ? " The electron's charge is elementary_charge."
       : has("C") || has("F")                ? " C and F are the coulomb and the farad; temperatures are degC and degF."
       : has("g") && given.contains("s") != wanted.contains("s")
           ? " g is the gram; the acceleration is standard_gravity."
       : is_reciprocal ? " One is the reciprocal of the other: convert 1/(...)."
       : has("lb") || has("lbs") || has("pound") || has("pounds") ? " lb is a mass; the force is lbf."
       : has("oz") || has("ounces")                               ? " oz is a mass; the volume is floz."
       : !taken.empty() ? fmt::format(" {} was taken as the defined value; the unit is {}.", taken[0].name(),
                                      longer_unit_name(taken[0].name()))
                        : "");
}

// In 3/4 inch and 1/2 kg*v^2, the unit has bound to the divisor. This is the quantity if it was not meant to.
std::optional<Expr> with_fraction_of_unit(const Expr& written, const Expr& quantity) {
  const bool starts_with_ratio =
      written.is(Kind::mul) && written[0].is_integer() && written[1].is(Kind::pow) && written[1][1] == -1;
  if (!starts_with_ratio) return std::nullopt;
  const Expr& below = written[1][0];
  const auto is_in_quantity = [&quantity](const Expr& name) {
    return row_of(name) != nullptr && contains(quantity, name);
  };
  if (!below.is(Kind::mul) || !below[0].is_integer() || !std::ranges::all_of(symbols_of(below), is_in_quantity))
    return std::nullopt;
  return quantity * pow(canonical(below) / below[0], 2);
}

// As from mpg to L/(100 km).
bool is_fuel_economy(const Reading& reading, const Dimension& given, const Dimension& wanted) {
  const auto has_volume = [&reading](const Expr& side) {
    return std::ranges::any_of(symbols_of(side), [&reading](const Expr& e) {
      return e.name() == "mpg" || reading.measures.dimension_of(e) == Dimension{{"m", 3}};
    });
  };
  return std::set{given, wanted} == std::set{Dimension{{"m", 2}}, Dimension{{"m", -2}}} &&
         has_volume(reading.quantity) && has_volume(reading.step);
}

// The sum of the weights of the origins is 1 for a temperature, and 0 for a difference of two. Otherwise, and in a
// product, the value would depend on where a scale happens to start. That cannot be so for kelvins.
void read_temperature(Reading& reading, const Expr& written, Remarks& remarks) {
  for (const Expr& name : symbols_of(reading.quantity)) {
    if (!reading.measures.contains(name) || !row_of(name)->has_offset()) continue;
    fail(Fault::bad_input,
         "Here {0} could be a temperature or a difference. Write 20 {0} or 20 {1}, and convert it just once.",
         name.name(), row_of(name)->definition);
  }
  const UnitRow* scale = row_of(reading.unit);
  const bool has_offset = scale != nullptr && scale->has_offset();
  const Exprs origins = units_with(reading.quantity, "origin");
  Expr of_offsets = 0;
  Expr of_kelvins = 0;
  bool is_from_offset = false;
  for (const Expr& origin : origins) {
    const auto line = slope_and_offset(reading.quantity, origin);
    const bool is_absolute = origin.name() == "absolute_zero";
    const bool is_weight = line && line->first.is_number();
    if (!is_weight && !is_absolute)
      fail(Fault::bad_input,
           "In a product, degC or degF could be a temperature or a difference. Write convert(20 degC, K) in its place, "
           "or 20 delta_degC.");
    if (is_weight) (is_absolute ? of_kelvins : of_offsets) = (is_absolute ? of_kelvins : of_offsets) + line->first;
    is_from_offset |= !is_absolute;
  }
  const Expr weight = of_offsets + of_kelvins;
  const bool starts_in_kelvins = written.is(Kind::add) && contains(written[0], Expr::symbol("absolute_zero"));
  if (of_offsets != 0 && (of_offsets != 1 || starts_in_kelvins) && weight != 0 && weight != 1)
    fail(Fault::bad_input,
         "Temperatures cannot be added or scaled. Write a step as delta_degC or delta_degF, as in 20 degC + 5 "
         "delta_degC.");
  const bool is_to_step = scale != nullptr && scale->name().starts_with("delta_");
  if (is_to_step && of_offsets == 1 && weight != 0)
    fail(Fault::bad_input, "This is a temperature, and {} is a difference. For a difference, write 20 delta_degC.",
         quote(reading.unit));
  if (of_offsets == 1 && weight != 0 && reading.measures.size_of(reading.quantity).known(kNegative))
    remarks.note("This temperature is below absolute zero.");
  if (!has_offset) return;
  const bool has_only_steps =
      std::ranges::all_of(symbols_of(reading.quantity), [](const Expr& e) { return e.name().starts_with("delta_"); });
  const bool is_temperature = of_offsets == 1 ? weight != 0 : weight == 1;
  const bool is_difference = of_offsets != 1 && weight == 0 && (is_from_offset || has_only_steps);
  if (!is_temperature && !is_difference) {
    fail(Fault::bad_input,
         "This could be a temperature or a difference. For a difference, convert to {}. For a temperature, write it as "
         "one that is given plus a change, as in 0 K + ....",
         scale->definition);
  }
  if (is_temperature) {
    reading.origin = Expr::symbol(std::string(scale->origin()));
    reading.measures.add(reading.origin);
  } else {
    reading.unit = Expr::symbol(std::string(scale->definition));
    remarks.note("It is a difference of temperatures, and no temperature.");
  }
}

[[noreturn]] void refuse_cycles() {
  fail(Fault::bad_input,
       "Cycles and radians differ by 2*pi, and it is not clear which are counted. Write 1/s or 1/min for a plain "
       "count, or rad/s with no Hz or rpm.");
}

// As pi, or as 3.14, 22/7 or 6.28 among the factors.
bool is_scaled_by_pi(const Expr& written, const Expr& quantity) {
  constexpr double kRoughestPi = 0.001;  // Relative. 3.14 is off by half of it.
  const auto is_near_pi = [](double factor) {
    return std::abs(factor / std::numbers::pi - 1) < kRoughestPi ||
           std::abs(factor / (2 * std::numbers::pi) - 1) < kRoughestPi;
  };
  double so_far = 1;
  for (const Expr& factor : written.is(Kind::mul) ? written.args() : Exprs()) {
    if (factor.has_symbols() || any_part(factor, [](const Expr& e) { return e.is(Kind::call); })) continue;
    const double own = to_double(canonical(factor));
    so_far *= own;
    if (is_near_pi(own) || is_near_pi(so_far)) return true;
  }
  return contains(quantity, pi());
}

// As in asin(x)*180/pi, or 30 deg*pi/180.
bool converts_degrees_itself(const Expr& written, const Dimension& given) {
  const auto has = [&written](const Expr& base, int exponent) {
    const Expr factor = exponent == 1 ? base : Expr::raw(Kind::pow, {base, exponent});
    return written.is(Kind::mul) && std::ranges::count(written.args(), factor) > 0;
  };
  const Expr pi_as_written = Expr::symbol("pi");
  return (has(180, 1) && has(pi_as_written, -1)) || (has(pi_as_written, 1) && has(180, -1) && given.contains(kRadian));
}

// The SI counts a radian as 1, so 1 Hz would be 1 rad/s, and 60 rpm would be 6.28 Hz.
void read_angles(Reading& reading, const Expr& written, const Dimension& given, const Dimension& wanted,
                 Remarks& remarks) {
  const auto angle_of = [](const Dimension& d) { return d.contains(kRadian) ? d.at(kRadian) : Rational(0); };
  const Rational lost = angle_of(given) - angle_of(wanted);
  const bool has_pi = is_scaled_by_pi(written, reading.quantity);
  if (has_pi && !units_with(reading.quantity, "turns").empty()) refuse_cycles();
  if (angle_of(wanted) != 0 && converts_degrees_itself(written, given))
    fail(Fault::bad_input,
         "convert turns radians into degrees and back by itself. Leave out the factor with 180 and pi.");
  if (lost == 0) {
    const bool gains_cycles =
        !units_with(reading.step, "cycles").empty() && units_with(reading.quantity, "cycles").empty();
    if (gains_cycles && !contains(reading.quantity, pi()) && symbols_of(reading.quantity).size() > 1)
      remarks.note("1/s was taken as Hz. If this is an angular frequency, divide it by 2*pi.");
    return;
  }
  const Expr& with_angle = angle_of(given) != 0 ? reading.quantity : reading.step;
  const Expr& without = angle_of(given) != 0 ? reading.step : reading.quantity;
  const bool is_rate = (angle_of(given) != 0 ? wanted : given) == Dimension{{"s", -1}};
  const bool has_cycles = !units_with(list({reading.quantity, reading.step}), "cycles").empty();
  const bool has_turns = !units_with(with_angle, "turns").empty();
  // A further number may be 2*pi already.
  const bool is_scaled = written.is(Kind::mul) && std::ranges::count_if(written.args(), [&reading](const Expr& factor) {
                                                    return !any_part(factor, [&reading](const Expr& part) {
                                                      return reading.measures.contains(part);
                                                    });
                                                  }) > 1;
  if (has_cycles && is_rate && !is_scaled && abs(lost) == 1 && !units_with(without, "cycles").empty() &&
      units_with(with_angle, "cycles").empty() && !has_pi) {
    reading.quantity = reading.quantity * pow(2 * pi(), Rational(-lost));
    return remarks.note("One cycle was taken as 2*pi rad.");
  }
  const bool is_angular_frequency = lost == -1 && !has_turns && !contains(reading.quantity / pi(), pi());
  const bool counts_only_time = std::ranges::all_of(symbols_of(without), [&](const Expr& e) {
    return reading.measures.dimension_of(e).size() == reading.measures.dimension_of(e).count("s");
  });
  if ((has_cycles && !is_angular_frequency) || (has_turns && (has_pi || counts_only_time))) refuse_cycles();
  if ((angle_of(given) != 0 && angle_of(wanted) != 0) || (wanted.empty() && reading.step != 1))
    fail(Fault::bad_input, "The dimensions differ: {} and {}.", dimension_text(given), dimension_text(wanted));
  if (has_turns) remarks.note("A revolution was taken as 2*pi rad, and a radian as 1.");
  if (is_rate && lost == -1 && !has_cycles && !has_turns && !has_pi)
    remarks.note("1/s was taken as rad/s. If this counts cycles, multiply it by 2*pi.");
}

}  // namespace

Reading read_conversion(const Conversion& q, const Expr& quantity, Remarks& remarks) {
  Reading reading{.quantity = quantity, .unit = target_of(q)};
  reading.step = canonical(reading.unit);
  take_units(q, quantity, reading, remarks);
  take_units(q, reading.unit, reading, remarks);
  const Dimension wanted = reading.measures.dimension_of(reading.step);
  // Zero has lost its unit, but for what was written.
  const Expr written = without_conditions(q.argument("quantity").written.value());
  const bool is_written_out = quantity == 0 && written.is(Kind::mul) && written[0] == 0 &&
                              std::ranges::all_of(symbols_of(written), [&q](const Expr& e) {
                                return row_of(e) != nullptr && q.evaluate(e) == e;
                              });
  if (is_written_out) take_units(q, written, reading, remarks);
  Dimension given = is_written_out  ? reading.measures.dimension_of(written)
                    : quantity == 0 ? wanted
                                    : reading.measures.dimension_of(quantity);
  if (const std::optional<Expr> other = with_fraction_of_unit(written, quantity)) {
    const Dimension of_other = reading.measures.dimension_of(*other);
    if (given == wanted && is_fuel_economy(reading, of_other, wanted) && written[0] != 1)
      fail(Fault::bad_input,
           "The unit could belong to the fraction or to its divisor. Put brackets, as in (3/4) inch.");
    if (without_angle(given) != without_angle(wanted) && without_angle(of_other) == without_angle(wanted)) {
      reading.quantity = *other;
      given = of_other;
    }
  }
  if (is_fuel_economy(reading, given, wanted)) {
    reading.quantity = 1 / quantity;
    given = wanted;
    remarks.note("One is fuel for a distance and the other distance for fuel, so the reciprocal was taken.");
  }
  if (without_angle(given) != without_angle(wanted)) refuse_dimensions(q, reading, given, wanted);
  read_temperature(reading, written, remarks);
  read_angles(reading, written, given, wanted, remarks);
  return reading;
}

}  // namespace reckon
