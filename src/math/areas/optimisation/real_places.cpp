#include "math/areas/optimisation/real_places.h"

#include "math/arith/enclose.h"
#include "math/evidence/tactics.h"
#include "math/methods/conditions.h"
#include "math/term/print.h"

namespace reckon {

void require_real_at_corners(const CostProblem& p) {
  if (p.cost.known(kReal) || !p.parameters.empty()) return;
  constexpr size_t kMostCorners = 64;
  std::vector<Exprs> corners(1);
  for (const Expr& x : p.variables) {
    const auto [low, high] = stated_bounds({p.constraints.begin(), p.constraints.begin() + p.asked}, x);
    if (is_infinite(low) || is_infinite(high) || corners.size() == kMostCorners) return;
    for (size_t k = corners.size(); k-- > 0;) {
      Exprs other = corners[k];
      other.push_back(high);
      corners[k].push_back(low);
      corners.push_back(std::move(other));
    }
  }
  for (const Exprs& corner : corners) {
    const Point point = to_point(p.at(corner));
    const Ball value = enclose(p.cost, point);
    if (!value.finite() || value.may_be_real() ||
        holds(call("and", {p.constraints.begin(), p.constraints.begin() + p.asked}), point) != Truth::yes)
      continue;
    fail(Fault::bad_input,
         "The function is not real at {} = {}, which is in the range. Add a constraint that keeps it real. For a real "
         "odd root, write real_root(x, n).",
         quote(list(p.variables)), quote(list(corner)));
  }
}

void note_real_places(const CostProblem& p, Candidate& answer) {
  Exprs needed(p.constraints.begin() + p.asked, p.constraints.end());
  const Exprs asked(p.constraints.begin(), p.constraints.begin() + p.asked);
  std::erase_if(needed, [&](const Expr& c) { return c.is_call("!=") || plainly({c, asked}); });
  if (!needed.empty())
    answer.remarks.note(fmt::format("Only places where each part is real count: {}.", quote(call("and", needed))));
}

}  // namespace reckon
