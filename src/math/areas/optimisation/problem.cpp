#include "math/areas/optimisation/problem.h"

#include <algorithm>
#include "base/text.h"
#include "math/arith/polynomial.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr size_t kLongestShownWay = 200;  // Characters.

// A decimal stays one.
Expr with_sign(int sign, const Expr& e) {
  return e.is(Kind::decimal) ? Expr::decimal(sign * e.value(), e.radius(), e.digits()) : sign * e;
}

}  // namespace

bool CostProblem::has_whole_variable() const {
  return std::ranges::any_of(variables, [](const Expr& x) { return x.known(kInteger); });
}

bool CostProblem::varies(const Expr& e) const {
  return std::ranges::any_of(variables, [&e](const Expr& x) { return contains(e, x); });
}

bool CostProblem::is_algebraic() const {
  return !any_part(list({cost, list(constraints)}), [this](const Expr& e) {
    const bool is_function = e.is(Kind::call) && is_scalar(e) && !e.is_among("abs min max");
    return (is_function || (e.is(Kind::pow) && !e[1].is_number())) && varies(e);
  });
}

bool CostProblem::repeats_in(const Expr& x) const {
  const std::function<bool(const Expr&)> repeats = [&](const Expr& e) {
    const auto line = e.is_among("sin cos tan") ? slope_and_offset(e[0], x) : std::nullopt;
    return line ? line->first.is_integer() : e != x && std::ranges::all_of(e.args(), repeats);
  };
  return !x.known(kInteger) && contains(cost, x) && repeats(list({cost, list(constraints)}));
}

CostProblem CostProblem::with_parameters(const Substitution& values) const {
  return {sign, substitute(cost, values), variables, substitute(list(constraints), values).args(), asked};
}

Substitution CostProblem::at(const Exprs& place) const {
  Substitution values;
  for (size_t j = 0; j < variables.size(); ++j) values.emplace(variables[j], place[j]);
  return values;
}

std::optional<Placed> CostProblem::read(const Candidate& answer) const {
  const Expr& e = answer.value;
  if (!answer.has_value() || !e.is_list() || e.size() != variables.size() + 1 || !is_scalar(e[0])) return std::nullopt;
  Placed claim{with_sign(-sign, e[0]), {}};
  for (size_t j = 0; j < variables.size(); ++j) {
    if (!e[j + 1].is_call("=") || e[j + 1][0] != variables[j] || !is_scalar(e[j + 1][1])) return std::nullopt;
    claim.place.push_back(e[j + 1][1]);
  }
  return claim;
}

Candidate CostProblem::answer(const Placed& best) const {
  Exprs items = {with_sign(-sign, best.value)};
  for (size_t j = 0; j < variables.size(); ++j) items.push_back(equation(variables[j], best.place[j]));
  Candidate found(list(std::move(items)));
  found.conditions = conditions;
  return found;
}

Candidate CostProblem::approached(const Placed& limit, const Expr& t, const Exprs& way) const {
  Candidate found = answer(limit);
  found.witnesses = {t, list(way)};
  std::string name = "t";
  while (std::ranges::count(variables, Expr::symbol(name)) > 0) name += 't';
  std::vector<std::string> parts;
  for (size_t j = 0; j < way.size(); ++j)
    parts.push_back(to_text(equation(variables[j], substitute(way[j], t, Expr::symbol(name, t.facts())))));
  const std::string shown = join(parts, ", ");
  const bool is_in_steps = has_call(list({cost, list(constraints)}), "floor ceil mod");
  const std::string advice =
      fmt::format(": take {}, and let {} grow{}", shown, name, is_in_steps ? " through the whole numbers" : "");
  found.remarks.note(fmt::format(
      "{}{}.", is_infinite(limit.value) ? "The problem is unbounded" : "This value is approached, and never reached",
      shown.size() > kLongestShownWay ? "" : advice));
  return found;
}

Candidate CostProblem::no_point() const {
  return Candidate::no_value(
      fmt::format("No {} all the constraints: the problem is infeasible.",
                  has_whole_variable() ? "point with the whole numbers that 'assume' asks for meets" : "point meets"));
}

void CostProblem::mark_as_not_global(Candidate& answer, std::string_view why) const {
  answer.complete = false;
  answer.remarks.note(fmt::format("{} The global {} may lie elsewhere. Tighter bounds on the variables may settle it.",
                                  why, sign > 0 ? "maximum" : "minimum"));
}

}  // namespace reckon
