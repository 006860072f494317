// The sum, product and chain rules, which hold wherever the input is smooth.
#include "math/areas/derivatives/derivatives.h"
#include "math/arith/polynomial.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"

namespace reckon {

Candidate by_rules(const DifferentialFormula& formula) {
  constexpr size_t kHeaviestLeftAsItIs = 40;  // Unless they are collected, the terms double with each order.
  Exprs steps;
  bool has_kinks = false;
  Candidate answer(tidy(formula([&](Expr f, const Expr& x, long times) {
    has_kinks = has_kinks || has_call(f, "abs sign floor ceil heaviside piecewise min max mod");
    for (long k = 0; k < times && f != 0; ++k) {
      f = derivative(f, x);
      if (k > 0 && f.weight() > kHeaviestLeftAsItIs) f = std::ranges::min({f, expand(f), cancel(f)}, {}, &Expr::weight);
      steps.push_back(f);
    }
    return f;
  })));
  answer.witnesses = std::move(steps);
  if (has_kinks) answer.remarks.note("This holds away from the kinks and jumps of the input.");
  return answer;
}

}  // namespace reckon
