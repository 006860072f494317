// What units mean: each is a number times powers of the base units.
#pragma once

#include <map>

#include "math/syntax/unit_names.h"
#include "math/term/walk.h"

namespace reckon {

using Dimension = std::map<std::string, Rational>;  // The exponents that are not 0, by the names of the base units.

constexpr const char* kRadian = "rad";  // A base, so that an angle can be followed, though the SI counts it as 1.

Dimension without_angle(Dimension dimension);
std::string dimension_text(const Dimension& dimension);

// The units in some formulas. Any other symbol is a pure number.
class Measures {
 public:
  void add(const Expr& name);  // Which find_unit knows.
  bool contains(const Expr& name) const { return sizes_.contains(name); }

  // Fails with bad_input where unlike things are added, or where a function is given more than a number.
  Dimension dimension_of(const Expr& e) const;
  // In base units. A measured constant stays in it as a symbol, so that it can cancel.
  Expr size_of(const Expr& e) const { return substitute(e, sizes_); }
  // By a second route: each unit gives way to its definition, until positive symbols for the base units are left.
  Expr in_base_units(const Expr& e) const;

  struct Measured {
    Expr value;
    Rational last_place;
    long digits;
  };
  const std::map<Expr, Measured>& measured() const { return measured_; }

 private:
  void define(const Expr& name);

  Substitution sizes_;
  Substitution definitions_;
  std::map<Expr, Dimension> dimensions_;
  std::map<Expr, Measured> measured_;
};

}  // namespace reckon
