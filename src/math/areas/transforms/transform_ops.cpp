#include "math/areas/transforms/ops.h"

#include "math/areas/transforms/laplace.h"
#include "math/term/impulse.h"

namespace reckon {
namespace {

constexpr long kHighestOrderOfImpulse = 100;  // Its check needs 128 bits for each order.

struct Dirac : Question {
  using Question::Question;
  Expr x = required("x", takes::scalar);
  Integer n = defaulted("n", takes::integer, "0");

  Expr value() const { return impulse(x, in_range(n, 0, kHighestOrderOfImpulse)); }
};

Candidate in_standard_form(const Dirac& q) {
  if (q.x == 0)
    return Candidate::no_value("dirac has no value at 0. It has a meaning in integrals, transforms and dsolve.");
  return q.value();
}

std::optional<Statement> is_same_impulse(const Dirac& q, const Candidate& answer) {
  if (!answer.has_value()) return Statement{equation(q.x, 0), "its argument is 0"};
  if (!is_scalar(answer.value)) return std::nullopt;
  return Statement{Placeholders().hide(equation(q.value(), answer.value)), "as defined"};
}

using LaplaceMethod = std::function<std::optional<Candidate>(const Laplace&)>;

LaplaceMethod only_for(Original kind, LaplaceMethod method) {
  return [kind, method = std::move(method)](const Laplace& q) {
    return kind_of_original(q) == kind ? method(q) : std::nullopt;
  };
}

std::optional<Statement> is_laplace_transform(const Laplace& q, const Candidate& answer) {
  const Original kind = kind_of_original(q);
  if (kind == Original::unknowns) return is_transform_of_unknowns(q, answer);
  if (kind != Original::mixed || !answer.has_value()) return std::nullopt;
  const auto as_sides = [](const Expr& e) {
    return rewrite_down(
        e, [](const Expr& part) { return part.is_call("=") ? std::optional(list(part.args())) : std::nullopt; });
  };
  return Statement{Placeholders().hide(equation(as_sides(forward_part_by_part(q).value), as_sides(answer.value))),
                   "it is put together from the transforms of its parts"};
}

}  // namespace

std::vector<Op> transform_ops() {
  return {
      declare<Dirac>({
          .name = kImpulse,
          .doc = "The unit impulse at x = 0, or its nth derivative, for integrate, diff, dsolve and the transforms. It "
                 "is 0 elsewhere, and has no value at 0. At an end of a range it counts half.",
          .examples = {{"dirac(2*x - 6)", "dirac(x - 3)/2"}},
          .keywords = "DiracDelta dirac_delta impulse delta ; function unit sifting point load mass doublet",
          .methods = {in_standard_form},
          .statement = is_same_impulse,
          .stays_symbolic = true,
      }),
      declare<Laplace>({
          .name = "laplace",
          .doc = "The Laplace transform: the integral of expr*exp(-s*t) from just before 0 to inf. It takes equations, "
                 "dirac, and derivatives of an unknown function, whose own transform stays in the result.",
          .examples = {{"laplace(sin(2*t), t, s)", "2/(s^2 + 4)"},
                       {"laplace(f'(t), t, s)", "s*laplace(f(t), t, s) - f(0)"}},
          .methods =
              {only_for(Original::formula, forward_by_rules), only_for(Original::formula, forward_by_integration),
               only_for(Original::formula, forward_by_divergence), only_for(Original::formula, forward_by_products),
               only_for(Original::formula, forward_by_antiderivative), only_for(Original::formula, forward_by_giac),
               only_for(Original::impulses, forward_of_impulses), only_for(Original::unknowns, forward_of_unknowns),
               only_for(Original::mixed, forward_part_by_part)},
          .statement = is_laplace_transform,
          .test = test_forward,
          .fate = [](const Laplace& q,
                     const Expr& condition) { return fate_in_transform(q, condition, q.t, 0, infinity()); },
      }),
      declare<InverseLaplace>({
          .name = "inverse_laplace",
          .doc = "The inverse Laplace transform. A delay gives heaviside, and an improper fraction dirac.",
          .examples = {{"inverse_laplace(1/(s + 3)^2, s, t)", "t*exp(-3*t)"}},
          .keywords = "; step response transfer function",
          .methods = {backward_by_residues, backward_by_giac},
          .test = test_backward,
          // Only large values of s matter.
          .fate =
              [](const InverseLaplace& q, const Expr& condition) {
                const bool is_met =
                    contains(condition, q.s) && fate_near(condition, q.s, infinity(), -1, q.scope) == Fate::discharged;
                return is_met ? Fate::discharged : Fate::kept;
              },
      }),
  };
}

}  // namespace reckon
