#include "math/areas/units/measures.h"

#include <span>

#include "base/failure.h"
#include "base/text.h"
#include "math/syntax/parse.h"
#include "math/term/algebra.h"
#include "math/term/print.h"

namespace reckon {
namespace {

void add_powers(Dimension& sum, const Dimension& part, const Rational& times) {
  for (const auto& [base, exponent] : part) sum[base] += exponent * times;
  std::erase_if(sum, [](const auto& entry) { return entry.second == 0; });
}

Expr formula_of(std::string_view definition) {
  return canonical(rewrite_down(parse(definition, {}).tree, [](const Expr& e) -> std::optional<Expr> {
    if (!e.is(Kind::symbol)) return std::nullopt;
    return e.name() == "pi" ? pi() : Expr::symbol(e.name(), kPositive);
  }));
}

// Its definition starts as 6.67430e-11 does.
Measures::Measured measurement_of(std::string_view definition) {
  const std::string_view numeral = definition.substr(0, definition.find_first_of("*/"));
  const std::string_view mantissa = numeral.substr(0, numeral.find('e'));
  std::string digits(mantissa);
  std::erase(digits, '.');
  const Expr value = formula_of(numeral);
  return {value, value.value() / Integer(digits), std::ssize(digits)};
}

}  // namespace

Dimension without_angle(Dimension dimension) {
  dimension.erase(kRadian);
  return dimension;
}

std::string dimension_text(const Dimension& dimension) {
  Exprs powers;
  for (const auto& [base, exponent] : dimension) powers.push_back(pow(Expr::symbol(base, kPositive), exponent));
  return dimension.empty() ? "a pure number" : to_text(mul(powers));
}

void Measures::add(const Expr& name) {
  static Measures known;  // It depends on the table alone, and is a quarter of the work of a conversion.
  known.define(name);
  sizes_[name] = known.sizes_.at(name);
  definitions_[name] = known.definitions_.at(name);
  dimensions_[name] = known.dimensions_.at(name);
  for (const Expr& number : symbols_of(sizes_[name])) measured_[number] = known.measured_.at(number);
}

void Measures::define(const Expr& name) {
  if (definitions_.contains(name)) return;
  const UnitName unit = find_unit(name.name()).value();
  const UnitRow& row = *unit.row;
  const Expr plain = Expr::symbol(std::string(row.name()), kPositive);
  if (name == plain && row.definition.empty()) {
    sizes_[name] = 1;
    dimensions_[name] = {{name.name(), 1}};
    definitions_[name] = name.name() == kRadian ? 1 : Expr::symbol("the base " + name.name(), kPositive);
    return;
  }
  Expr definition = name != plain ? pow(unit.base, unit.exponent) * plain : formula_of(row.definition);
  for (const Expr& part : symbols_of(definition)) define(part);
  dimensions_[name] = row.has("origin") ? Dimension{{"K", 1}} : dimension_of(definition);
  if (name == plain && row.has("measured")) {
    const Expr number = Expr::symbol("the number of " + name.name(), kPositive);
    measured_[number] = measurement_of(row.definition);
    definition = definition / measured_[number].value * number;
  }
  sizes_[name] = size_of(definition);
  definitions_[name] = in_base_units(definition);
}

Expr Measures::in_base_units(const Expr& e) const { return substitute(e, definitions_); }

Dimension Measures::dimension_of(const Expr& e) const {
  if (e.is(Kind::symbol)) return contains(e) ? dimensions_.at(e) : Dimension();
  Dimension own;
  if (e.is(Kind::mul)) {
    for (const Expr& factor : e.args()) add_powers(own, dimension_of(factor), 1);
  } else if (e.is(Kind::pow) && e[1].is_number()) {
    add_powers(own, dimension_of(e[0]), e[1].value());
  } else if (e.is(Kind::add) || e.is_among("abs min max re im conj atan2 arg sign") || is_relation(e)) {
    own = dimension_of(e[0]);
    for (const Expr& term : std::span(e.args()).subspan(1)) {
      const Dimension other = dimension_of(term);
      if (without_angle(other) != without_angle(own)) {
        fail(Fault::bad_input, "{} cannot be added to or compared with {}: their dimensions are {} and {}.",
             quote(term), quote(e[0]), dimension_text(other), dimension_text(own));
      }
      if (other.contains(kRadian)) own = other;
    }
    if (e.is_among("atan2 arg sign") || is_relation(e)) own.clear();
  } else if (e.is_call("piecewise")) {
    Exprs branches = {e.args().back()};
    for (size_t i = 0; i + 1 < e.size(); i += 2) {
      dimension_of(e[i]);
      branches.push_back(e[i + 1]);
    }
    std::erase(branches, 0);
    return dimension_of(Expr::raw(Kind::add, branches));
  } else {
    for (const Expr& argument : e.args()) {
      if (const Dimension inner = without_angle(dimension_of(argument)); !inner.empty())
        fail(Fault::bad_input, "In {}, {} must be a pure number, and is in {}. Divide it by a unit.", quote(e),
             quote(argument), dimension_text(inner));
    }
  }
  if (e.is_among("asin acos atan acot atan2 arg")) own[kRadian] = 1;
  return own;
}

}  // namespace reckon
