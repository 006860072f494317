#include "math/asymptotics/scale.h"

#include <algorithm>

namespace reckon {

Scale::Scale(const Approach& approach, Branch& branch) : branch_(branch) {
  const bool is_far = is_infinite(approach.point);
  const Expr distance = is_far ? -approach.side * approach.x : approach.side * (approach.x - approach.point);
  levels_.push_back({base_, std::nullopt, distance, is_far ? -1 : 1});
}

size_t Scale::rank(const Expr& level) const {
  return std::ranges::find(levels_, level, &Level::symbol) - levels_.begin();
}

std::optional<Expr> Scale::top(const Expr& e) {
  if (!e.has_symbols()) return std::nullopt;
  if (e.is(Kind::symbol)) return rank(e) < levels_.size() ? std::optional(e) : std::nullopt;
  if (const auto known = tops_.find(e); known != tops_.end()) return known->second;
  std::optional<Expr> highest;
  for (const Expr& part : e.args()) {
    const std::optional<Expr> own = top(part);
    if (own && (!highest || (*own != *highest && rank(*own) > rank(*highest)))) highest = own;
  }
  return tops_[e] = highest;
}

std::optional<std::pair<Expr, int>> Scale::trend(const Expr& size) {
  if (size == 1) return std::nullopt;
  Exprs factors = factors_of(size);
  std::ranges::sort(factors, std::greater(), [this](const Expr& f) { return rank(base_and_exponent(f).first); });
  for (const Expr& factor : factors) {
    const auto [level, exponent] = base_and_exponent(factor);
    if (const int sign = branch_.sign(exponent); sign != 0) return std::pair(level, sign);
  }
  return std::nullopt;
}

int Scale::compare(const Expr& size, const Expr& other) {
  const auto own = trend(size / other);
  return own ? -own->second : 0;
}

void Scale::deepen() {
  Level& bottom = levels_.front();
  const Expr symbol = fresh_symbol(kPositive);
  bottom.growth = Growth{1 / symbol, 1 / symbol};
  growths_.push_back(*bottom.growth);
  const Expr shown_logarithm = -bottom.shown_exponent * log(bottom.shown_base);
  levels_.insert(levels_.begin(), {symbol, std::nullopt, shown_logarithm, -1});
}

Expr Scale::logarithm(const Expr& size) {
  if (size == 1) return 0;
  return reckon::add(mapped(factors_of(size), [this](const Expr& factor) {
    const auto [level, exponent] = base_and_exponent(factor);
    if (rank(level) == 0) deepen();
    return -exponent * levels_[rank(level)].growth.value().function;  // NOLINT(*-optional-access)
  }));
}

Expr Scale::logarithms_to_the_bottom() {
  Exprs chain;
  const Expr bottom = levels_.front().symbol;
  for (Expr level = base_;; level = 1 / chain.back()) {
    chain.push_back(-logarithm(level));
    if (level == bottom) return mul(chain);
  }
}

std::optional<Scale::Growth> Scale::growth_of(const Expr& size) {
  const auto same = std::ranges::find_if(growths_, [&](const Growth& g) { return compare(g.size, size) == 0; });
  return same == growths_.end() ? std::nullopt : std::optional(*same);
}

Expr Scale::level_of(const Growth& growth) {
  auto place = levels_.begin();
  for (; place != levels_.end(); ++place) {
    const std::optional<Growth>& own = place->growth;
    const int order = own ? compare(own->size, growth.size) : -1;
    if (order == 0) return place->symbol;
    if (order > 0) break;
  }
  return levels_.insert(place, {fresh_symbol(kPositive), growth, euler_e(), -shown(growth.function)})->symbol;
}

Expr Scale::shown(const Expr& e) const {
  return rewrite_down(e, [this](const Expr& part) -> std::optional<Expr> {
    const auto [symbol, exponent] = base_and_exponent(part);
    if (!symbol.is(Kind::symbol) || rank(symbol) == levels_.size()) return std::nullopt;
    const Level& level = levels_[rank(symbol)];
    return pow(level.shown_base, level.shown_exponent * exponent);
  });
}

}  // namespace reckon
