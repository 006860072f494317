// Terms in several variables, compiled for quick values in doubles. They only steer a search.
#pragma once

#include <span>
#include "math/term/walk.h"

namespace reckon {

using Doubles = std::vector<double>;

class DoubleTerms {
 public:
  DoubleTerms(const Exprs& terms, Exprs variables);

  // NaN for a term that is not real. With `count`, only the first so many are computed.
  const Doubles& at(std::span<const double> point, size_t count = SIZE_MAX);

 private:
  struct Instruction {
    Expr term;
    std::vector<size_t> operands;
    double (*function)(double) = nullptr;
  };
  size_t slot_of(const Expr& term);
  double result_of(const Instruction& instruction) const;

  Exprs variables_;
  std::map<Expr, size_t> slots_;
  std::vector<std::pair<size_t, Instruction>> program_;  // Each with the slot that it fills.
  std::vector<std::pair<size_t, size_t>> outputs_;       // A slot, and how much of the program it needs.
  Doubles memory_;
  Doubles results_;
};

}  // namespace reckon
