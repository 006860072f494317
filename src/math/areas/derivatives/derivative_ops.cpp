#include "math/areas/derivatives/ops.h"

#include "math/areas/derivatives/derivatives.h"
#include "math/kernel/calculus.h"
#include "math/term/member_derivative.h"

namespace reckon {
namespace {

constexpr long kMostDifferentiations = 10'000;

// Each witness is the derivative of the term before it, and the formula in those is the answer.
std::optional<Statement> follows_formula(const DifferentialFormula& formula, const Candidate& answer) {
  Exprs claims;
  Exprs of_members;
  bool lacks_witness = false;
  const Expr value = formula([&](Expr f, const Expr& x, long times) {
    for (long k = 0; k < times && f != 0 && !lacks_witness; ++k) {
      lacks_witness = claims.size() == answer.witnesses.size();
      if (lacks_witness) break;
      const Expr& slope = answer.witnesses[claims.size()];
      claims.push_back(uses_family_of(f, x)
                           ? Placeholders().hide(equation(derivative_by_member(f, x, of_members), slope))
                           : has_derivative(f, x, slope));
      f = slope;
    }
    return f;
  });
  if (lacks_witness || !answer.has_value()) return std::nullopt;
  claims.push_back(Placeholders().hide(equation(value, answer.value)));
  claims.insert(claims.end(), of_members.begin(), of_members.end());
  return Statement{call("and", claims), "the input is smooth, and the rules of differentiation give it exactly"};
}

// The kernel differentiates by the same table as the method, so difference quotients keep a veto.
template <typename Q>
Op declare_formula(Declaration<Q> op, Expr (*formula)(const Q&, const Differentiate&)) {
  const auto of = [formula](const Q& q) { return std::bind_front(formula, std::cref(q)); };
  op.methods = {[of](const Q& q) {
    Candidate answer = by_rules(of(q), q.scope);
    if constexpr (requires { q.coordinates; }) note_angles(q.coordinates, q.vars, answer.remarks);
    return answer;
  }};
  op.statement = [of](const Q& q, const Candidate& answer) { return follows_formula(of(q), answer); };
  op.test = [of](const Q& q, const Candidate& answer) { return test_by_differences(of(q), answer, q.scope); };
  op.always_tested = true;
  return declare(std::move(op));
}

Expr gradient_of(const Expr& f, const Exprs& variables, const Differentiate& d) {
  return list(mapped(variables, [&](const Expr& x) { return d(f, x, 1); }));
}

bool can_be_differentiated(const Expr& e) {
  return is_scalar(e) || ((e.is_list() || e.is_call("=")) && std::ranges::all_of(e.args(), can_be_differentiated));
}

Expr nth_derivative(const Derivative& q, const Differentiate& d) {
  if (!can_be_differentiated(q.expr)) fail(Fault::bad_input, "diff takes a formula, an equation or a list of them.");
  const long times = in_range(q.n, 0, kMostDifferentiations);
  return map_scalars(q.expr, [&](const Expr& f) { return d(f, q.var, times); });
}

Expr hessian(const OfScalarField& q, const Differentiate& d) {
  return list(mapped(q.vars, [&](const Expr& x) { return gradient_of(d(q.expr, x, 1), q.vars, d); }));
}

Expr jacobian(const OfVectorField& q, const Differentiate& d) {
  return list(mapped(q.expr, [&](const Expr& f) { return gradient_of(f, q.vars, d); }));
}

}  // namespace

std::vector<Op> derivative_ops() {
  return {
      declare_formula<Derivative>(
          {.name = "diff",
           .doc = "The nth derivative. An unknown function f(x) gives f'(x).",
           .examples = {{"diff(x^3*exp(x), x)", "x^2*(x + 3)*exp(x)"}, {"diff(sin(x), x, 2)", "-sin(x)"}},
           .keywords =
               "differentiate derivative slope ; partial second higher order rate change tangent line chain rule",
           .methods = {},
           .stays_symbolic = true},
          nth_derivative),
      declare<ImplicitDerivative>({
          .name = "implicit_diff",
          .doc = "The nth derivative of y by x along the curve of an equation, as a formula in both. Other symbols "
                 "are held fixed.",
          .examples = {{"implicit_diff(x^2 + y^2 = 25, y, x)", "-x/y"}, {"implicit_diff(x*y = 1, y, x, 2)", "2*y/x^2"}},
          .keywords = "idiff implicitdiff implicitly ; implicit differentiation slope tangent curve related rates",
          .methods = {by_implicit_rules},
          .statement =
              [](const ImplicitDerivative& q, const Candidate& answer) {
                return follows_formula(std::bind_front(implicit_derivative, std::cref(q)), answer);
              },
          .test = test_along_curve,
          .always_tested = true,
      }),
      declare_formula<InCoordinates<OfScalarField>>(
          {.name = "gradient",
           .doc =
               "The list of first partial derivatives. With coordinates \"polar\" (r, phi), \"cylindrical\" (r, phi, "
               "z) or \"spherical\" (r, polar angle, azimuth), components along their unit vectors.",
           .examples = {{"gradient(x^2*y, [x, y])", "[2*x*y, x^2]"},
                        {"gradient(r*sin(phi), [r, phi], coordinates=\"polar\")", "[sin(phi), cos(phi)]"}},
           .keywords = "nabla ; vector directional",
           .methods = {}},
          gradient_in),
      declare_formula<OfScalarField>({.name = "hessian",
                                      .doc = "The matrix of second partial derivatives.",
                                      .examples = {{"hessian(x^2*y, [x, y])", "[[2*y, 2*x], [2*x, 0]]"}},
                                      .methods = {}},
                                     hessian),
      declare_formula<OfVectorField>({.name = "jacobian",
                                      .doc = "The matrix whose rows are the gradients of the components.",
                                      .examples = {{"jacobian([x*y, x + y], [x, y])", "[[y, x], [1, 1]]"}},
                                      .methods = {}},
                                     jacobian),
      declare_formula<InCoordinates<OfVectorField>>(
          {.name = "divergence",
           .doc = "The divergence of a vector field. The coordinates are as for gradient.",
           .examples = {{"divergence([x^2, y*z, z], [x, y, z])", "2*x + z + 1"},
                        {"divergence([r, 0, 0], [r, theta, phi], coordinates=\"spherical\")", "3"}},
           .keywords = "; cylindrical spherical",
           .methods = {}},
          divergence_in),
      declare_formula<InCoordinates<OfVectorField>>(
          {.name = "curl",
           .doc = "The curl of a vector field in three dimensions. The coordinates are as for gradient.",
           .examples = {{"curl([-y, x, 0], [x, y, z])", "[0, 0, 2]"}},
           .keywords = "; cylindrical spherical",
           .methods = {}},
          curl_in),
      declare_formula<InCoordinates<OfScalarField>>(
          {.name = "laplacian",
           .doc = "The divergence of the gradient. The coordinates are as for gradient.",
           .examples = {{"laplacian(x^2 + y^3, [x, y])", "6*y + 2"}},
           .keywords = "; cylindrical spherical",
           .methods = {}},
          laplacian_in),
  };
}

}  // namespace reckon
