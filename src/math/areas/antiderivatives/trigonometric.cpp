// t = sin, cos, tan or the tangent of the half angle, chosen by the integrand's symmetry.
#include "math/areas/antiderivatives/search.h"
#include "math/arith/attempt.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/sampling.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

struct Choice {
  std::string_view value;  // Of t, in the angle.
  std::string_view sides;  // The sine, the cosine and d(angle)/dt, in t.
  int sine_flip;           // The other angle with the same t has these signs.
  int cosine_flip;
  int step_flip;
};

constexpr std::array<Choice, 4> kChoices = {{
    {"cos(u)", "[sqrt(1 - u^2), u, -1/sqrt(1 - u^2)]", -1, 1, -1},
    {"sin(u)", "[u, sqrt(1 - u^2), 1/sqrt(1 - u^2)]", 1, -1, -1},
    {"tan(u)", "[u/sqrt(1 + u^2), 1/sqrt(1 + u^2), 1/(1 + u^2)]", -1, -1, 1},
    {"tan(u/2)", "[2*u/(1 + u^2), (1 - u^2)/(1 + u^2), 2/(1 + u^2)]", 1, 1, 1},
}};

// 0 if both angles give one integrand, 1 if they do up to a unit factor, 2 otherwise.
int asymmetry(const OneAngle& one, const Choice& choice, const Scope& scope) {
  Exprs parameters = symbols_except(one.form, one.sine);
  std::erase(parameters, one.cosine);
  const std::vector<Substitution> samples = sample_values(parameters, 1, scope);
  const Point point = to_point(samples.empty() ? Substitution() : samples[0]);
  const auto at = [&](int s, int c) {
    return enclose(one.form, with(with(point, one.sine, s * Ball(5) / 13), one.cosine, c * Ball(12) / 13));
  };
  const Ball ratio = at(1, 1) / (choice.step_flip * at(choice.sine_flip, choice.cosine_flip));
  return is_close(ratio, 1, 15) ? 0 : std::abs(ratio.log_size()) < 1e-6 ? 1 : 2;
}

}  // namespace

std::optional<Expr> by_trigonometric_substitution(const Expr& f, const Expr& x, Search& search) {
  const auto one = in_one_angle(f, x);
  if (!one || contains(one->form, x)) return std::nullopt;
  std::multimap<size_t, std::array<Expr, 3>> options;
  for (const Choice& choice : kChoices) {
    const int rank = asymmetry(*one, choice, search.scope);
    if (rank == 2) continue;
    const Expr t = fresh_symbol();
    const Expr sides = formula(choice.sides, {t});
    const auto g = unless_refused([&] {
      return std::optional(cancel_everywhere(substitute(one->form, {{one->sine, sides[0]}, {one->cosine, sides[1]}}) *
                                             sides[2] / derivative(one->angle, x)));
    });
    if (g)
      options.emplace(g->weight() + 40 * (rank + radicals_of(*g, t).size()),
                      std::array{*g, t, formula(choice.value, {one->angle})});
  }
  for (const auto& [cost, option] : options) {
    if (auto found = search.through(f, x, option[0], option[1], option[2])) return found;
  }
  return std::nullopt;
}

}  // namespace reckon
