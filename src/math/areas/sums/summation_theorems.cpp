// Each holds wherever its series converges. They are written so that no gamma above the line then has a pole.
#include "math/areas/sums/summation_theorems.h"

#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

// The letters stand for the first `free` upper parameters, and then for one of the lower ones.
struct SummationTheorem {
  std::string_view z;
  long free;
  std::string_view upper;
  std::string_view lower;
  std::string_view factor;
  std::string_view gammas_above;
  std::string_view gammas_below;
};

constexpr std::array kSummationTheorems = {
    // Gauss.
    SummationTheorem{"1", 2, "[u, v]", "[w]", "1", "[w, w - u - v]", "[w - u, w - v]"},
    // Kummer.
    SummationTheorem{"-1", 2, "[u, v]", "[1 + u - v]", "sqrt(pi)/2^u", "[1 + u - v]", "[(1 + u)/2, 1 + u/2 - v]"},
    // Gauss's second, and Bailey.
    SummationTheorem{"1/2", 2, "[u, v]", "[(u + v + 1)/2]", "sqrt(pi)", "[(u + v + 1)/2]", "[(u + 1)/2, (v + 1)/2]"},
    SummationTheorem{"1/2", 1, "[u, 1 - u]", "[v]", "sqrt(pi)*2^(1 - v)", "[v]", "[(u + v)/2, (v - u + 1)/2]"},
    // Dixon, Watson and Whipple.
    SummationTheorem{"1", 3, "[u, v, w]", "[1 + u - v, 1 + u - w]", "sqrt(pi)/2^u",
                     "[1 + u - v, 1 + u - w, 1 + u/2 - v - w]", "[(1 + u)/2, 1 + u/2 - v, 1 + u/2 - w, 1 + u - v - w]"},
    SummationTheorem{"1", 3, "[u, v, w]", "[(u + v + 1)/2, 2*w]", "sqrt(pi)",
                     "[w + 1/2, (u + v + 1)/2, w + (1 - u - v)/2]",
                     "[(u + 1)/2, (v + 1)/2, w + (1 - u)/2, w + (1 - v)/2]"},
    SummationTheorem{"1", 2, "[u, v, 1 - u]", "[w, 2*v - w + 1]", "pi*2^(1 - 2*v)", "[w, 2*v - w + 1]",
                     "[(u + w)/2, v + (u - w + 1)/2, (1 - u + w)/2, v + 1 - (u + w)/2]"},
    // Dougall, and its limit as the last free parameter falls.
    SummationTheorem{"1", 4, "[u, v, w, p, 1 + u/2]", "[u/2, 1 + u - v, 1 + u - w, 1 + u - p]", "1",
                     "[1 + u - v, 1 + u - w, 1 + u - p, 1 + u - v - w - p]",
                     "[1 + u, 1 + u - v - w, 1 + u - v - p, 1 + u - w - p]"},
    SummationTheorem{"-1", 3, "[u, v, w, 1 + u/2]", "[u/2, 1 + u - v, 1 + u - w]", "1", "[1 + u - v, 1 + u - w]",
                     "[1 + u, 1 + u - v - w]"},
};
constexpr size_t kMostUpperParameters = 5;  // Of those theorems.

Expr gamma_product(std::string_view arguments, const Exprs& values) {
  return mul(mapped(formula(arguments, values).args(), [](const Expr& a) { return call("gamma", {expand(a)}); }));
}

}  // namespace

std::optional<Expr> sum_by_classical_theorem(Exprs upper, const Exprs& lower, const Expr& z) {
  if (upper.size() != lower.size() + 1 || upper.size() > kMostUpperParameters) return std::nullopt;
  const auto is_pattern = [](const Exprs& side, std::string_view pattern, const Exprs& values) {
    return std::ranges::is_permutation(mapped(side, expand), mapped(formula(pattern, values).args(), expand));
  };
  std::sort(upper.begin(), upper.end());
  for (const SummationTheorem& theorem : kSummationTheorems) {
    if (z != formula(theorem.z) || read_formula(theorem.upper).size() != upper.size()) continue;
    for (bool has_more = true; has_more; has_more = std::next_permutation(upper.begin(), upper.end())) {
      Exprs values(upper.begin(), upper.begin() + theorem.free);
      values.push_back(lower[0]);
      if (!is_pattern(upper, theorem.upper, values) || !is_pattern(lower, theorem.lower, values)) continue;
      const auto value = unless_refused([&] {
        return std::optional(formula(theorem.factor, values) * gamma_product(theorem.gammas_above, values) /
                             gamma_product(theorem.gammas_below, values));
      });
      if (value) return value;
    }
  }
  return std::nullopt;
}

}  // namespace reckon
