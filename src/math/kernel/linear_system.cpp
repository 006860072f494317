#include "math/kernel/linear_system.h"

#include <algorithm>
#include "math/term/walk.h"

namespace reckon {

ScaledVector::ScaledVector(const std::vector<Rational>& values) {
  for (const Rational& value : values) below = lcm(below, value.get_den());
  for (const Rational& value : values) above.emplace_back(value.get_num() * (below / value.get_den()));
}

Integer ScaledVector::dot(const LinearForm& form) const {
  Integer sum;
  for (const auto& [column, coefficient] : form)
    mpz_addmul(sum.get_mpz_t(), coefficient.get_mpz_t(), above.at(column).get_mpz_t());
  return sum;
}

Integer LinearRow::scaled_margin(const ScaledVector& point) const {
  return point.dot(form) * constant.get_den() + constant.get_num() * point.below;
}

bool LinearRow::holds_at(const ScaledVector& point) const {
  return sense == RowSense::strict ? scaled_margin(point) > 0 : closure_holds_at(point);
}

bool LinearRow::closure_holds_at(const ScaledVector& point) const {
  return sense == RowSense::equal ? scaled_margin(point) == 0 : scaled_margin(point) >= 0;
}

LinearSystem::LinearSystem(const Exprs& first_columns) : columns(first_columns) {
  for (size_t j = 0; j < columns.size(); ++j) places_.emplace(columns[j], j);
}

bool LinearSystem::add(const Expr& condition) {
  if (condition.is_constant("false")) rows.push_back({{}, -1});
  if (condition.is_constant("true") || condition.is_constant("false")) return true;
  if (condition.is_call("or")) return add_choice(condition.args());
  if (condition.is_call("!=")) return add_choice({call("<", condition.args()), call(">", condition.args())});
  if (condition.is_call("and")) {
    bool is_all = true;
    for (const Expr& part : condition.args()) is_all = add(part) && is_all;
    return is_all;
  }
  std::optional<LinearRow> row = row_of(condition);
  if (!row) return false;
  rows.push_back(*std::move(row));
  return true;
}

bool LinearSystem::add_choice(const Exprs& alternatives) {
  LinearChoice choice;
  for (const Expr& alternative : alternatives) {
    LinearRows& own = choice.emplace_back();
    for (const Expr& part : conjuncts_of(alternative)) {
      std::optional<LinearRow> row = row_of(part);
      if (!row) return false;
      own.push_back(*std::move(row));
    }
  }
  choices.push_back(std::move(choice));
  return true;
}

std::optional<LinearRow> LinearSystem::row_of(const Expr& relation) {
  if (!relation.is_among("= < <= > >=") || relation.size() != 2) return std::nullopt;
  const int side = relation.is_among("< <=") ? -1 : 1;
  Terms terms;
  if (!gather(relation[0], side, terms) || !gather(relation[1], -side, terms)) return std::nullopt;
  Integer scale = 1;
  for (const auto& term : terms.of_columns) scale = lcm(scale, term.second.get_den());
  std::vector<const std::pair<size_t, Rational>*> in_order;
  for (const auto& term : terms.of_columns) in_order.push_back(&term);
  std::ranges::sort(in_order, {}, [](const auto* term) { return term->first; });
  LinearRow row;
  row.sense = relation.is_call("=") ? RowSense::equal : relation.is_among("< >") ? RowSense::strict : RowSense::weak;
  for (const auto* term : in_order) {
    if (row.form.empty() || row.form.back().first != term->first) row.form.emplace_back(term->first, 0);
    row.form.back().second += term->second.get_num() * (scale / term->second.get_den());
  }
  std::erase_if(row.form, [](const auto& entry) { return entry.second == 0; });
  Integer common = row.form.empty() ? 1 : 0;
  for (const auto& entry : row.form) common = gcd(common, entry.second);
  for (auto& entry : row.form) entry.second /= common;
  row.constant = terms.constant * scale / common;
  return rounded(std::move(row));
}

LinearRow LinearSystem::opposite(const LinearRow& inequality) const {
  LinearRow row{inequality.form, -inequality.constant,
                inequality.sense == RowSense::strict ? RowSense::weak : RowSense::strict};
  for (auto& entry : row.form) entry.second = -entry.second;
  return rounded(std::move(row));
}

LinearRow LinearSystem::rounded(LinearRow row) const {
  if (!std::ranges::all_of(row.form, [this](const auto& entry) { return is_whole(entry.first); })) return row;
  const Integer floor = floor_of(row.constant);
  if (row.sense == RowSense::equal) return row.constant == floor ? row : LinearRow{{}, -1};
  row.constant = row.sense == RowSense::strict && row.constant == floor ? Integer(floor - 1) : floor;
  row.sense = RowSense::weak;
  return row;
}

bool LinearSystem::gather(const Expr& e, const Rational& scale, Terms& terms) {
  if (e.is_number()) {
    terms.constant += scale * e.value();
    return true;
  }
  if (e.is(Kind::add)) return std::ranges::all_of(e.args(), [&](const Expr& u) { return gather(u, scale, terms); });
  if (e.is(Kind::mul)) return e.size() == 2 && e[0].is_number() && gather(e[1], scale * e[0].value(), terms);
  if (e.is_call("mod") && e.size() == 2 && e[1].is_number() && e[1] != 0)
    return gather(e[0] - e[1] * call("floor", {e[0] / e[1]}), scale, terms);
  const std::optional<size_t> column = column_of(e);
  if (column) terms.of_columns.emplace_back(*column, scale);
  return column.has_value();
}

std::optional<size_t> LinearSystem::column_of(const Expr& e) {
  if (const auto known = places_.find(e); known != places_.end()) return known->second;
  const bool has_cases = e.is_among("abs min max") && e.size() > 0;
  const bool is_rounding = e.is_among("floor ceil") && e.size() == 1;
  if (!has_cases && !is_rounding && !(e.is(Kind::symbol) && e.known(kReal))) return std::nullopt;
  Terms unused;
  if (!std::ranges::all_of(e.args(), [&](const Expr& u) { return gather(u, 1, unused); })) return std::nullopt;
  const size_t column = columns.size();
  places_.emplace(e, column);
  columns.push_back(e);
  if (is_rounding) {
    const Expr cut_off = e.is_call("floor") ? e[0] - e : e - e[0];
    add(relation(">=", cut_off, 0));
    add(relation("<", cut_off, 1));
  }
  if (!has_cases) return column;
  Exprs reached;
  for (const Expr& u : e.is_call("abs") ? Exprs{e[0], -e[0]} : e.args()) {
    add(relation(e.is_call("min") ? "<=" : ">=", e, u));
    reached.push_back(relation(e.is_call("min") ? ">=" : "<=", e, u));
  }
  add_choice(reached);
  return column;
}

}  // namespace reckon
