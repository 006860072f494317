// The vector operators in orthogonal coordinates. A step dq of a coordinate has the length h*dq, where h is its scale
// factor, and each operator is one formula in those factors. Components are along the coordinates' unit vectors.
#include "base/text.h"
#include "math/areas/derivatives/derivatives.h"

namespace reckon {
namespace {

// The order of the variables gives their meaning, so names that plainly mean something else are a slip.
void require_fitting_names(const std::string& system, const Exprs& vars, const Expr& field) {
  const auto is_named = [](const Expr& x, std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, x.name()) > 0;
  };
  if (is_named(vars[0], {"theta", "phi", "z"}) || is_named(vars[1], {"r", "rho", "y", "z"}) ||
      is_named(vars.back(), {"r", "rho"})) {
    fail(Fault::bad_input, "In {} coordinates, the variables are the radius, then {}. Give them in that order.", system,
         system == "polar"         ? "the angle"
         : system == "cylindrical" ? "the angle, then the height"
                                   : "the angle from the z axis, then the azimuth");
  }
  for (const Expr& x : symbols_of(field)) {
    const bool is_cartesian = is_named(x, {"x", "y"}) || (system != "polar" && x.name() == "z");
    const bool is_curvilinear = is_named(x, {"r", "rho", "theta", "phi"}) && !x.known(kPositive);
    if ((is_cartesian || is_curvilinear) && std::ranges::count(vars, x) == 0)
      fail(Fault::bad_input, "{} would be held fixed. Write it in {} coordinates with subs, or rename it.", x.name(),
           system);
  }
}

Expr as_one_term(const Expr& field) { return field; }
Expr as_one_term(const Exprs& field) { return list(field); }

template <typename Field>
Exprs scale_factors(const InCoordinates<Field>& q) {
  const std::string system = lower_case(q.coordinates);
  if (system == "cartesian") return Exprs(q.vars.size(), 1);
  // Variables that are inferred come in the order of the alphabet.
  if (!q.argument("vars").written || q.vars.size() != (system == "polar" ? 2U : 3U)) {
    fail(Fault::bad_input, "For {} coordinates, give the variables in the order {}.", system,
         system == "polar"         ? "[r, phi]"
         : system == "cylindrical" ? "[r, phi, z]"
                                   : "[r, theta, phi], with theta measured from the z axis");
  }
  require_fitting_names(system, q.vars, as_one_term(q.expr));
  const Expr& r = q.vars[0];
  if (system == "polar") return {1, r};
  return {1, r, system == "spherical" ? r * sin(q.vars[1]) : 1};
}

// The derivative of weight*f, over the weight.
Expr weighted_slope(const Expr& f, const Expr& weight, const Expr& x, const Differentiate& d) {
  const Expr own = d(f, x, 1);  // The witnesses are in the order of the calls.
  return contains(weight, x) ? own + f * d(weight, x, 1) / weight : own;
}

void require_dimension(const OfVectorField& q, size_t size) {
  if (q.expr.size() != size || q.vars.size() != size)
    fail(Fault::bad_input, "Give {0} components and {0} variables.", size);
}

}  // namespace

Expr gradient_in(const InCoordinates<OfScalarField>& q, const Differentiate& d) {
  const Exprs h = scale_factors(q);
  Exprs components;
  for (size_t i = 0; i < h.size(); ++i) components.push_back(d(q.expr, q.vars[i], 1) / h[i]);
  return list(components);
}

Expr divergence_in(const InCoordinates<OfVectorField>& q, const Differentiate& d) {
  const Exprs h = scale_factors(q);
  require_dimension(q, h.size());
  Exprs terms;
  for (size_t i = 0; i < h.size(); ++i) terms.push_back(weighted_slope(q.expr[i], mul(h) / h[i], q.vars[i], d) / h[i]);
  return add(terms);
}

Expr curl_in(const InCoordinates<OfVectorField>& q, const Differentiate& d) {
  require_dimension(q, 3);
  const Exprs h = scale_factors(q);
  const auto part = [&](size_t i, size_t j) {
    const Expr first = weighted_slope(q.expr[j], h[j], q.vars[i], d) / h[i];
    return first - weighted_slope(q.expr[i], h[i], q.vars[j], d) / h[j];
  };
  return list({part(1, 2), part(2, 0), part(0, 1)});
}

Expr laplacian_in(const InCoordinates<OfScalarField>& q, const Differentiate& d) {
  const Exprs h = scale_factors(q);
  Exprs terms;
  for (size_t i = 0; i < h.size(); ++i) {
    const Expr& x = q.vars[i];
    const Expr weight = mul(h) / pow(h[i], 2);
    terms.push_back(d(q.expr, x, 2) / pow(h[i], 2));
    if (!contains(weight, x)) continue;
    const Expr slope = d(q.expr, x, 1);
    terms.push_back(slope * d(weight, x, 1) / mul(h));
  }
  return add(terms);
}

// Physicists and mathematicians swap the names of the spherical angles.
void note_angles(std::string_view coordinates, const Exprs& vars, Remarks& remarks) {
  const std::string system = lower_case(coordinates);
  if (system == "spherical") {
    remarks.note(fmt::format(
        "{} is the radius, {} the angle from the z axis, and {} the azimuth. The order decides, not the names.",
        vars[0].name(), vars[1].name(), vars[2].name()));
  } else if (system != "cartesian") {
    remarks.note(fmt::format("{} is the radius, and {} the angle.", vars[0].name(), vars[1].name()));
  }
}

}  // namespace reckon
