#include "math/areas/solving/sought.h"

#include "base/text.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

std::string numbers_for(const Problem& problem, const Expr& x) {
  return problem.whole.contains(x) ? "whole" : must_be_real(problem, x) ? "real" : "complex";
}

// Nothing that was asked keeps the unknowns real: it is only that the equations are not polynomial.
bool is_real_by_default(const Problem& problem) {
  return !problem.algebraic && !problem.asks_real && problem.whole.empty() &&
         !has_call(list(problem.conditions), "< <= > >=");
}

}  // namespace

bool must_be_real(const Problem& problem, const Expr& x) {
  return problem.real.contains(x) || std::ranges::any_of(problem.conditions, [&x](const Expr& c) {
           return c.is_among("< <= > >=") && (c[0] == x || c[1] == x);
         });
}

void note_numbers_sought(const Problem& problem, Candidate& answer) {
  const bool may_surprise = answer.value == list({}) || contains(list(problem.equations), imaginary_unit());
  if (may_surprise && is_real_by_default(problem)) {
    return answer.remarks.note(
        fmt::format("Only real solutions were sought. For complex ones, use nsolve from a complex guess, or put u + "
                    "i*v for {} and solve re(...) and im(...).",
                    problem.unknowns[0].name()));
  }
  std::set<std::string> kinds;
  std::vector<std::string> each;
  for (const Expr& x : problem.unknowns) {
    kinds.insert(numbers_for(problem, x));
    each.push_back(fmt::format("{} {}", numbers_for(problem, x), x.name()));
  }
  answer.remarks.note(kinds.size() == 1 ? fmt::format("Solved over the {} numbers.", *kinds.begin())
                                        : fmt::format("Solved for {}.", join(each, ", ")));
}

}  // namespace reckon
