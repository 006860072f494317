// dsolve_series: the first terms of the solutions of a differential equation, about a point.
#pragma once

#include "math/areas/function_equations/problem.h"

namespace reckon {

struct SeriesOfSolution : DifferentialEquation {
  using DifferentialEquation::DifferentialEquation;
  std::optional<Expr> point = optional("point", takes::scalar);
  Integer order = defaulted("order", takes::integer, "6");

  Expr centre() const;  // The point, or else the place of the conditions, or else 0.
  long checked_order() const;
};

std::optional<Candidate> series_solution(const SeriesOfSolution& q);
Check test_series_solution(const SeriesOfSolution& q, const Candidate& answer);

}  // namespace reckon
