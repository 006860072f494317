#include "math/areas/optimisation/branching.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <limits>
#include <queue>
#include "math/areas/optimisation/divisibility.h"
#include "math/term/algebra.h"
#include "math/term/effort.h"

namespace reckon {
namespace {

constexpr size_t kPlungePerColumn = 3;  // A dive ends after so many cuts for each column, since it may have no end.
constexpr long kStepsOfNode = 60;       // Besides its pivots.

class BranchSearch {
 public:
  BranchSearch(const LinearSystem& system, const LinearForm& cost, size_t shown)
      : system_(system), cost_(cost), shown_(shown), simplex_(system.columns.size(), cost) {
    is_cost_whole_ = std::ranges::all_of(cost, [&system](const auto& entry) { return system.is_whole(entry.first); });
  }

  BranchOutcome run() && {
    std::optional<size_t> next = 0;
    nodes_.emplace_back();
    std::optional<long> start;  // The first relaxation takes the steps that it needs.
    size_t plunge = 0;
    while ((next || !open_.empty()) && found_.ray.empty()) {
      if (start && steps_taken() - *start > kExhaustive.steps) {
        found_.is_finished = false;
        return std::move(found_);
      }
      if (next && ++plunge > kPlungePerColumn * system_.columns.size()) postpone(*std::exchange(next, {}));
      if (!next) {
        next = open_.top().second;
        open_.pop();
        plunge = 0;
      }
      next = visit(*next);
      start = start.value_or(steps_taken());
    }
    if (found_.ray.empty()) write_tree();
    return std::move(found_);
  }

 private:
  struct Node {
    size_t parent = 0;
    LinearRows own;
    std::optional<Rational> bound;  // Of its relaxation, once that is solved, and if it has one.
    Expr leaf;                      // What shows that bound.
    Expr cut;                       // If it has children.
    size_t first_child = 0;
    size_t children = 0;
  };

  // The lowest bound first, and of equal ones the newest. Of those with no bound the oldest, since a dive among them
  // may pass by all whole points for ever.
  void postpone(size_t node) {
    const std::optional<Rational>& bound = nodes_[nodes_[node].parent].bound;
    open_.emplace(bound ? -bound->get_d() : std::numeric_limits<double>::max() / static_cast<double>(node), node);
  }

  bool cannot_improve(const std::optional<Rational>& bound) const { return bound && best_ && *bound >= *best_; }

  std::vector<const LinearRow*> rows_at(size_t node) const {
    std::vector<const LinearRow*> rows;
    for (const LinearRow& row : system_.rows) rows.push_back(&row);
    for (; node != 0; node = nodes_[node].parent) {
      for (size_t k = nodes_[node].own.size(); k-- > 0;) rows.push_back(&nodes_[node].own[k]);
    }
    std::reverse(rows.begin() + std::ssize(system_.rows), rows.end());
    return rows;
  }

  Expr leaf_of(const Relaxation& relaxation) const {
    const size_t fixed = system_.rows.size();
    Exprs places;
    Exprs weights;
    for (const auto& [place, weight] : relaxation.weights) {
      if (place < fixed && place >= shown_) continue;
      places.emplace_back(place < fixed ? static_cast<long>(place) : -1 - static_cast<long>(place - fixed));
      weights.emplace_back(weight);
    }
    if (relaxation.weight_of_cost != 0 && fixed < shown_) {
      places.emplace_back(static_cast<long>(fixed));
      weights.emplace_back(relaxation.weight_of_cost);
    }
    return list({list(std::move(places)), list(std::move(weights))});
  }

  // Gives the child to go on with, if there is one.
  std::optional<size_t> visit(size_t index) {
    Node& node = nodes_[index];
    if (const Node& parent = nodes_[node.parent]; index != 0 && cannot_improve(parent.bound)) {
      node.leaf = parent.leaf;
      return std::nullopt;
    }
    const std::vector<const LinearRow*> rows = rows_at(index);
    spend_steps(kStepsOfNode + std::ssize(rows));
    Relaxation relaxation = simplex_.minimise(rows);
    if (relaxation.ray.empty()) node.leaf = leaf_of(relaxation);
    if (!relaxation.point) return std::nullopt;
    if (relaxation.ray.empty()) {
      const Rational value = Rational(relaxation.point->dot(cost_)) / relaxation.point->below;
      node.bound = is_cost_whole_ ? Rational(-floor_of(-value)) : value;
      if (cannot_improve(node.bound)) return std::nullopt;
    }
    // A whole ray leads on from any whole point, while the vertices from which it starts may never be whole.
    if (!relaxation.ray.empty() && found_.point && !unmet_choice(*found_.point, relaxation.ray)) {
      found_.ray = std::move(relaxation.ray);
      return std::nullopt;
    }
    if (const std::optional<size_t> child = branch(index, relaxation)) return child;
    best_ = node.bound;
    found_.point = std::move(relaxation.point);
    found_.ray = std::move(relaxation.ray);
    return std::nullopt;
  }

  std::optional<size_t> branch(size_t index, const Relaxation& relaxation) {
    const ScaledVector& point = *relaxation.point;
    if (const std::optional<size_t> column = most_fractional(point)) {
      const std::optional<LinearForm> form = index == 0 ? indivisible_form(system_) : std::nullopt;
      return split(index, form.value_or(LinearForm{{*column, 1}}), point);
    }
    const std::optional<size_t> choice = unmet_choice(point, relaxation.ray);
    if (!choice) return std::nullopt;
    return add_children(index, static_cast<long>(*choice), system_.choices[*choice], 0);
  }

  // One of which no case holds at the point and all along the heading, if there is a heading.
  std::optional<size_t> unmet_choice(const ScaledVector& point, const std::vector<Integer>& heading) const {
    ScaledVector ray;
    ray.above = heading;
    const auto is_met = [&](const LinearRows& rows) {
      return std::ranges::all_of(rows, [&](const LinearRow& row) {
        const LinearRow slope{ray.above.empty() ? LinearForm() : row.form, 0, row.sense};
        return row.closure_holds_at(point) && slope.closure_holds_at(ray);
      });
    };
    for (size_t k = 0; k < system_.choices.size(); ++k) {
      if (std::ranges::none_of(system_.choices[k], is_met)) return k;
    }
    return std::nullopt;
  }

  std::optional<size_t> most_fractional(const ScaledVector& point) const {
    std::optional<size_t> column;
    Integer most = 0;
    for (size_t j = 0; j < point.above.size() && point.below != 1; ++j) {
      if (!system_.is_whole(j)) continue;
      const Integer rest = abs(point.above[j]) % point.below;
      const Integer distance = std::min<Integer>(rest, point.below - rest);
      if (distance <= most) continue;
      most = distance;
      column = j;
    }
    return column;
  }

  size_t split(size_t index, const LinearForm& form, const ScaledVector& point) {
    const Rational value = Rational(point.dot(form)) / point.below;
    const Integer above = floor_of(value) + 1;
    Exprs terms;
    for (const auto& [column, coefficient] : form) terms.push_back(coefficient * system_.columns[column]);
    const LinearRow higher{form, Integer(-above)};
    return add_children(index, relation(">=", add(terms), above), {{higher}, {system_.opposite(higher)}},
                        2 * (above - value) <= 1 ? 0 : 1);
  }

  size_t add_children(size_t index, Expr cut, const LinearChoice& cases, size_t favourite) {
    Node& node = nodes_[index];
    node.cut = std::move(cut);
    node.first_child = nodes_.size();
    node.children = cases.size();
    for (size_t k = 0; k < cases.size(); ++k) {
      nodes_.push_back({index, cases[k]});
      if (k != favourite) postpone(nodes_.size() - 1);
    }
    return node.first_child + favourite;
  }

  // A branch whose own bound turned out to be enough is a leaf.
  void write_tree() {
    for (std::vector<size_t> left = {0}; !left.empty();) {
      const Node& node = nodes_[left.back()];
      left.pop_back();
      const bool is_leaf = node.children == 0 || cannot_improve(node.bound);
      found_.tree.push_back(is_leaf ? node.leaf : node.cut);
      for (size_t k = is_leaf ? 0 : node.children; k-- > 0;) left.push_back(node.first_child + k);
    }
  }

  const LinearSystem& system_;
  const LinearForm& cost_;
  size_t shown_;
  bool is_cost_whole_;
  std::deque<Node> nodes_;  // Their rows keep their addresses.
  ExactSimplex simplex_;
  std::priority_queue<std::pair<double, size_t>> open_;
  std::optional<Rational> best_;
  BranchOutcome found_;
};

}  // namespace

BranchOutcome branch_and_bound(const LinearSystem& system, const LinearForm& cost, size_t shown) {
  return BranchSearch(system, cost, shown).run();
}

}  // namespace reckon
