// Conditions, read as linear rows with rational numbers. Wherever the conditions hold, so do the rows.
//
// A column is a real symbol, or an abs, min, max, floor or ceil of linear terms. Such a term brings the rows that bound
// it, and the first three also a choice among their cases. A remainder is written with floor.
#pragma once

#include <unordered_map>
#include "math/term/expr.h"

namespace reckon {

using LinearForm = std::vector<std::pair<size_t, Integer>>;  // Coefficients by rising column, and none of them 0.

// Numbers over one positive denominator, so that a sum of them costs no gcd.
struct ScaledVector {
  ScaledVector() = default;
  explicit ScaledVector(const std::vector<Rational>& values);
  Rational operator[](size_t place) const { return Rational(above[place]) / below; }
  Integer dot(const LinearForm& form) const;  // Times the denominator.

  std::vector<Integer> above;
  Integer below = 1;
};

enum class RowSense : std::uint8_t { weak, strict, equal };

// form + constant is >= 0, > 0 or = 0. The coefficients have no common divisor.
struct LinearRow {
  LinearForm form;
  Rational constant;
  RowSense sense = RowSense::weak;

  Integer scaled_margin(const ScaledVector& point) const;  // It has the sign of form + constant.
  bool holds_at(const ScaledVector& point) const;
  bool closure_holds_at(const ScaledVector& point) const;
};
using LinearRows = std::vector<LinearRow>;
using LinearChoice = std::vector<LinearRows>;  // One of these sets of rows holds.

class LinearSystem {
 public:
  explicit LinearSystem(const Exprs& first_columns = {});

  bool add(const Expr& condition);  // False if it is not linear, and was left out.
  // Of a relation other than !=. Where each column in it is whole, the constant is rounded and the row is not strict.
  std::optional<LinearRow> row_of(const Expr& relation);
  LinearRow opposite(const LinearRow& inequality) const;
  bool is_whole(size_t column) const { return columns[column].known(kInteger); }

  Exprs columns;
  LinearRows rows;
  std::vector<LinearChoice> choices;

 private:
  struct Terms {
    std::vector<std::pair<size_t, Rational>> of_columns;
    Rational constant;
  };
  struct ByHash {
    size_t operator()(const Expr& e) const { return e.hash(); }
  };
  bool gather(const Expr& e, const Rational& scale, Terms& terms);
  std::optional<size_t> column_of(const Expr& e);
  bool add_choice(const Exprs& alternatives);
  LinearRow rounded(LinearRow row) const;

  std::unordered_map<Expr, size_t, ByHash> places_;
};

}  // namespace reckon
