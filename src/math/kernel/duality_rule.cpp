// Farkas's lemma at each leaf of a tree of cases. Whole numbers enter only where a LinearSystem rounds a row.
#include <algorithm>
#include "math/kernel/linear_system.h"
#include "math/kernel/optima.h"
#include "math/kernel/subgoals.h"
#include "math/term/effort.h"

namespace reckon {
namespace {

bool is_contradiction(const LinearSystem& system, const LinearRows& path, const Expr& places, const Expr& weights) {
  require_shape(places.is_list() && weights.is_list() && places.size() == weights.size());
  std::vector<Integer> sum(system.columns.size());
  Rational constant;
  bool is_strict = false;
  for (size_t k = 0; k < places.size(); ++k) {
    const std::optional<long> place = places[k].small_integer();
    require_shape(place && *place < std::ssize(system.rows) && *place >= -std::ssize(path) && weights[k].is_integer());
    const LinearRow& row = *place >= 0 ? system.rows[*place] : path[-1 - *place];
    const Integer& weight = weights[k].integer();
    require_shape(weight >= 0 || row.sense == RowSense::equal);
    for (const auto& [column, coefficient] : row.form)
      mpz_addmul(sum[column].get_mpz_t(), weight.get_mpz_t(), coefficient.get_mpz_t());
    constant += weight * row.constant;
    is_strict = is_strict || (weight > 0 && row.sense == RowSense::strict);
  }
  return std::ranges::all_of(sum, [](const Integer& each) { return each == 0; }) &&
         (constant < 0 || (constant == 0 && is_strict));
}

LinearChoice cases_at(LinearSystem& system, const Expr& node) {
  if (const std::optional<long> place = node.small_integer()) {
    require_shape(*place >= 0 && *place < std::ssize(system.choices));
    return system.choices[*place];
  }
  const size_t columns = system.columns.size();
  const std::optional<LinearRow> row = system.row_of(node);
  require_shape(row && !node.is_call("=") && system.columns.size() == columns);
  return {{*row}, {system.opposite(*row)}};
}

}  // namespace

Reduction by_linear_duality(const Goal& goal, const Exprs& certificate) {
  // The opposite of an ordering is an ordering only if its sides are real, as those of a row are.
  const Expr opposite = call("not", {goal.statement});
  LinearSystem system;
  for (const Expr& known : goal.hypotheses) system.add(known);
  system.add(opposite);
  struct Case {
    size_t rows_above;
    LinearRows own;
  };
  std::vector<Case> open = {{0, {}}};
  LinearRows path;
  for (const Expr& node : certificate) {
    check_effort();
    require_shape(!open.empty());
    path.resize(open.back().rows_above);
    std::ranges::move(open.back().own, std::back_inserter(path));
    open.pop_back();
    if (node.is_list()) {
      require_shape(node.size() == 2 && is_contradiction(system, path, node[0], node[1]));
      continue;
    }
    LinearChoice cases = cases_at(system, node);
    for (size_t k = cases.size(); k-- > 0;) open.push_back({path.size(), std::move(cases[k])});
  }
  return closed_if(open.empty());
}

}  // namespace reckon
