#include "math/areas/integrals/unions.h"

#include "math/areas/integrals/premises.h"

namespace reckon {
namespace {

bool lists(const Exprs& conditions, const Expr& condition) { return std::ranges::count(conditions, condition) > 0; }

// Of two regions on the two sides of one border, if each meets the other's further conditions. Thin sets that either
// leaves out are left out of both.
std::optional<Exprs> across_one_border(const Exprs& a, const Exprs& b, const Scope& scope) {
  for (const Expr& side : a) {
    const auto other = std::ranges::find_if(b, [&side](const Expr& c) {
      return c.args() == side.args() &&
             (side.is_among("< <=") ? c.is_among("> >=") : side.is_among("> >=") && c.is_among("< <="));
    });
    if (other == b.end()) continue;
    Exprs both;
    for (const Exprs* region : {&a, &b}) {
      std::ranges::copy_if(*region, std::back_inserter(both),
                           [&](const Expr& c) { return c != side && c != *other && !lists(both, c); });
    }
    const auto is_shared = [&](const Expr& c) {
      return c.is_call("!=") || (is_plainly_implied(c, scope.assuming(a)) && is_plainly_implied(c, scope.assuming(b)));
    };
    if (!std::ranges::all_of(both, is_shared)) continue;
    if (side.is_among("< >") && other->is_among("< >")) both.push_back(call("!=", side.args()));
    return both;
  }
  return std::nullopt;
}

bool join_two(std::vector<Exprs>& regions, const Scope& scope) {
  // The last were split last, and so must be joined first.
  for (size_t j = regions.size(); j-- > 1;) {
    for (size_t i = j; i-- > 0;) {
      if (auto both = across_one_border(regions[i], regions[j], scope)) {
        regions[i] = *std::move(both);
        regions.erase(regions.begin() + static_cast<long>(j));
        return true;
      }
    }
  }
  return false;
}

Exprs without_implied(Exprs conditions, const Scope& scope) {
  for (size_t i = conditions.size(); i-- > 0;) {
    Exprs others = conditions;
    others.erase(others.begin() + static_cast<long>(i));
    const Scope rest = scope.assuming(others);
    const bool is_tied = std::ranges::any_of(
        symbols_of(conditions[i]), [&rest](const Expr& symbol) { return contains(list(rest.assumptions), symbol); });
    if ((is_tied ? is_implied : is_plainly_implied)(conditions[i], rest)) conditions = std::move(others);
  }
  return conditions;
}

}  // namespace

Exprs union_of_regions(std::vector<Exprs> regions, const Scope& scope) {
  for (bool has_joined = true; has_joined;) {
    while (has_joined) has_joined = join_two(regions, scope);
    for (Exprs& region : regions) region = without_implied(region, scope);
    has_joined = join_two(regions, scope);
  }
  Exprs shared;
  std::ranges::copy_if(regions.at(0), std::back_inserter(shared), [&](const Expr& condition) {
    return std::ranges::all_of(
        regions, [&](const Exprs& region) { return is_plainly_implied(condition, scope.assuming(region)); });
  });
  if (regions.size() == 1) return shared;
  Exprs choices;
  for (Exprs& region : regions) {
    std::erase_if(region, [&shared](const Expr& condition) { return lists(shared, condition); });
    choices.insert(choices.begin(), call("and", region));
  }
  if (const Expr choice = call("or", choices); !is_implied(choice, scope.assuming(shared))) shared.push_back(choice);
  return shared;
}

}  // namespace reckon
