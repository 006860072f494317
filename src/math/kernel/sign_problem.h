// A claim about the signs of polynomials, which the rule `polynomial signs` works on: at each real point whose
// coordinates have their facts and meet the equations, the claim holds. A search may use all of this to find its steps.
#pragma once

#include "math/arith/forms.h"
#include "math/kernel/rule.h"

namespace reckon {

using SharedPoly = std::shared_ptr<const Poly>;

// An atom, which says that sign*polynomial is positive or not negative; or all, or any, of its parts.
struct SignClaim {
  SharedPoly polynomial = nullptr;
  int sign = 1;
  bool is_strict = false;
  bool needs_all = false;
  std::vector<SignClaim> parts = {};

  bool is_true() const { return !polynomial && needs_all && parts.empty(); }
  bool is_false() const { return !polynomial && !needs_all && parts.empty(); }
};

struct SignProblem {
  std::shared_ptr<const Ring> ring;
  std::vector<Facts> facts;  // Of each variable: kReal, kNonnegative or kPositive.
  std::vector<Poly> equations;
  SignClaim claim;

  // Variable 0 stands for 1 in a problem that was just read, which makes each polynomial homogeneous.
  static constexpr size_t kUnit = 0;
};

// sign_problem.cpp
SignClaim sign_atom(Poly p, bool is_strict);
SignClaim joined_signs(bool needs_all, std::vector<SignClaim> parts);
inline SignClaim all_signs(std::vector<SignClaim> parts) { return joined_signs(true, std::move(parts)); }
inline SignClaim any_signs(std::vector<SignClaim> parts) { return joined_signs(false, std::move(parts)); }
SignClaim with_atoms(const SignClaim& claim, const std::function<SignClaim(const SignClaim&)>& change);
std::vector<SignClaim> atoms_of(const SignClaim& claim);  // Each once.
std::vector<SignClaim> alternatives_of(
    const SignClaim& claim);  // The atoms that are enough alone, and so may be assumed false.
Poly signed_polynomial(const SignProblem& problem, const SignClaim& atom);
Facts evident_facts(const Poly& p, const std::vector<Facts>& facts);  // Those that each term shows.
bool is_evidently(Facts wanted, const Poly& p, const std::vector<Facts>& facts);
bool has_variable(const SignProblem& problem, size_t x);
SignProblem settled(SignProblem problem);  // Without the atoms that are evidently true or false.
// The change must keep the sign of each polynomial at corresponding points.
SignProblem with_polynomials(SignProblem problem, const std::function<Poly(const Poly&)>& change);
// The variable x, which is not negative, gives way to x^index.
SignProblem with_power_as_variable(SignProblem problem, size_t x, ulong index);

// sign_reading.cpp
bool is_real_relation(const Expr& e);  // One that can be read, given that its radicands are not negative.
Exprs radicands_of(const Expr& e);
Goals goals_of_radicands(const Goal& goal,
                         const Exprs& hypotheses);  // That none in those or the statement is negative.
// It implies the statement wherever the terms have values and no radicand is negative.
SignProblem read_sign_problem(const Expr& statement, const Exprs& hypotheses);

// square_rules.cpp. The problems that together imply this one. Fails if the step does not apply.
std::vector<SignProblem> after_step(const SignProblem& problem, const Expr& step);

}  // namespace reckon
