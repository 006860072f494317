#include "math/areas/distributions/presentation.h"

#include "math/areas/distributions/parameters.h"
#include "math/areas/distributions/pieces.h"
#include "math/areas/distributions/probabilities.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/methods/rounding.h"
#include "math/methods/simplify.h"

namespace reckon::chance {
namespace {

struct Case {
  std::vector<Inequality> inequalities;
  Expr value;
};

Expr with_small_tails(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    return part.is_call("erfc") && (part[0].has_symbols() ? looks_negative(part[0]) : part[0].known(kNegative))
               ? 2 - call("erfc", {-part[0]})
               : part;
  });
}

Expr readable(const Expr& value, long digits) {
  if (value.has_symbols()) {
    const auto inside = within(kGlance, [&value] { return std::optional(expand_deep(value)); });
    const Exprs forms = {tidy(value), tidy(with_small_tails(value)), tidy(inside.value_or(value))};
    return std::ranges::min(forms, {}, &Expr::weight);
  }
  if (!is_unreadable(value)) return tidy(with_small_tails(value));
  const Expr rest = 1 - value;  // As for cdf, a probability near 1 keeps the digits of what it lacks.
  return rest.known(kPositive) && (value - rest).known(kPositive) ? 1 - certified(rest, digits)
                                                                  : canonical(certified(value, digits));
}

// Whether the case is one value of the only symbol x, and a neighbour with the same result there has taken it in.
bool joins_neighbour(const Case& point, const Expr& x, std::vector<Case>& cases) {
  const std::vector<Inequality>& own = point.inequalities;
  const auto line = own.size() == 2 && own[0].gap == -own[1].gap ? slope_and_offset(own[0].gap, x) : std::nullopt;
  if (!line) return false;
  for (Case& other : cases) {
    for (Inequality& edge : other.inequalities) {
      if (!edge.is_strict || (edge.gap != own[0].gap && edge.gap != own[1].gap)) continue;
      const auto at_point = [&](const Expr& e) { return substitute(e, x, -line->second / line->first); };
      if (!unless_refused([&] { return expand(at_point(other.value) - at_point(point.value)) == 0; })) continue;
      edge.is_strict = false;
      return true;
    }
  }
  return false;
}

std::vector<Case> with_points_joined(std::vector<Case> cases) {
  Exprs gaps;
  for (const Case& own : cases) {
    for (const Inequality& each : own.inequalities) gaps.push_back(each.gap);
  }
  const Exprs symbols = symbols_of(list(gaps));
  const auto is_linear = [&symbols](const Expr& gap) { return slope_and_offset(gap, symbols[0]).has_value(); };
  if (symbols.size() != 1 || !std::ranges::all_of(gaps, is_linear)) return cases;
  for (size_t i = cases.size(); i-- > 0;) {
    if (joins_neighbour(cases[i], symbols[0], cases)) cases.erase(cases.begin() + static_cast<long>(i));
  }
  return cases;
}

// None if there are too many.
std::vector<Case> cases_of(const Expr& e, const Scope& scope) {
  const Variables none;
  std::vector<Case> cases;
  for (const Piece& piece : within(kGlance, [&] { return pieces_of(e, {none, scope}); }))
    cases.push_back({piece.region.inequalities(), piece.value});
  return cases;
}

Expr all_of_them(const std::vector<Inequality>& inequalities) {
  Exprs conditions;
  for (const Inequality& each : inequalities) {
    const Expr comparison = comparison_with_zero(each.gap, each.is_strict);
    const auto opposite = std::ranges::find(inequalities, -each.gap, &Inequality::gap);
    if (opposite == inequalities.end() || each.is_strict || opposite->is_strict) {
      conditions.push_back(comparison);
    } else if (&each < &*opposite) {
      conditions.push_back(equation(comparison[0], comparison[1]));
    }
  }
  return call("and", conditions);
}

Expr none_of_them(const std::vector<Inequality>& inequalities) {
  Exprs conditions;
  for (const Inequality& each : inequalities) conditions.push_back(comparison_with_zero(-each.gap, !each.is_strict));
  return call("or", conditions);
}

// The cases leave out no allowed value.
Expr piecewise_of(std::vector<Case> cases, long digits) {
  for (Case& own : cases) own.value = readable(own.value, digits);
  cases = with_points_joined(std::move(cases));
  Exprs parts;
  for (const auto& [inequalities, value] : cases) {
    if (value != 0) parts.insert(parts.end(), {all_of_them(inequalities), value});
  }
  if (parts.size() == 2 * cases.size()) {
    parts.erase(parts.end() - 2);
  } else {
    parts.emplace_back(0);
  }
  return parts.size() == 1 ? parts[0] : call("piecewise", parts);
}

}  // namespace

Expr presented(const Expr& mean, const Scope& scope) {
  const std::vector<Case> cases = has_call(mean, "piecewise") ? cases_of(mean, scope) : std::vector<Case>();
  return cases.empty() ? readable(mean, scope.digits) : piecewise_of(cases, scope.digits);
}

std::optional<Quotient> presented_quotient(const Expr& part, const Expr& whole, const Scope& scope) {
  if (!has_call(whole, "piecewise")) return Quotient{is_finite(part) ? presented(part / whole, scope) : part};
  Quotient quotient;
  const std::vector<Case> of_whole = cases_of(whole, scope);
  for (const auto& [inequalities, value] : of_whole) {
    if (expand(value) == 0) quotient.conditions.push_back(none_of_them(inequalities));
  }
  std::vector<Case> cases = is_finite(part) ? cases_of(list({part, whole}), scope) : std::vector<Case>();
  std::erase_if(cases, [](const Case& own) { return expand(own.value[1]) == 0; });
  if (of_whole.empty() || cases.empty()) return std::nullopt;
  for (Case& own : cases) own.value = own.value[0] / own.value[1];
  quotient.value = piecewise_of(cases, scope.digits);
  return quotient;
}

}  // namespace reckon::chance
