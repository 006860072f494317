// The parts of the search. kernel/square_rules.cpp says what each step means.
#pragma once

#include "math/kernel/sign_problem.h"

namespace reckon {

// A problem, and the steps that have led to it without branching.
struct Derivation {
  SignProblem problem;
  Exprs steps = {};
  std::optional<size_t> inert = {};  // A variable in which the polynomials are not homogeneous.

  void take(const Expr& step);
};

Expr sign_step_of(std::string_view name, Exprs arguments);
inline Expr as_place(size_t place) { return static_cast<long>(place); }
std::vector<size_t> variables_in(const SignProblem& problem);
std::optional<size_t> place_of_atom(const SignProblem& problem, const SignClaim& atom);

// reductions.cpp
void use_equations_and_bounds(Derivation& derivation);
// Homogenises by an assumed inequality, as by an equation.
std::optional<Derivation> with_curved_bound(const Derivation& derivation);

// cones.cpp
struct Subdivision {
  std::optional<Exprs> steps;
  bool is_false = false;  // The problem fails at some point.
};
Subdivision subdivide_orthant(const Derivation& derivation);

// These give the squares that leave no negative term in the polynomial, in the form of the step `squares`.
// means.cpp: squares of two terms. No variable may be negative.
std::optional<Expr> squares_by_means(const Ring& ring, const Poly& p);
// gram.cpp: any squares, times variables that are not negative and what the given alternatives fail by.
std::optional<Expr> squares_by_gram(const SignProblem& problem, const Poly& form, const std::vector<size_t>& failing);

}  // namespace reckon
