#include "math/areas/antiderivatives/search.h"

#include "base/scoped.h"
#include "math/areas/antiderivatives/families.h"
#include "math/areas/antiderivatives/form.h"
#include "math/areas/antiderivatives/slope.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/sampling.h"
#include "math/kernel/calculus.h"
#include "math/methods/simplify.h"
#include "math/oracles/giac.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr size_t kHeaviestIntegrand = 4000;  // A substitution that makes one longer has led nowhere.
// A few times what a fork for Giac costs, so that little is lost if Giac is needed after all.
constexpr Effort kTextbookSearch{kStepsPerSecond / 50};
constexpr Effort kWholeSearch{kStepsPerSecond};  // No method is begun after this.

std::optional<Expr> by_family(const Expr& f, const Expr& x, Search& search) {
  return search.offer(f, x, family_antiderivative(f, x, search.scope, kGlance));
}

// A compound coefficient can hide the shape of an integrand, and a known sign can change it.
std::optional<Expr> by_family_in_plain_parameters(const Expr& f, const Expr& x, Search& search) {
  Substitution names;
  Substitution values;
  const Expr plain = rewrite_down(f, [&](const Expr& part) -> std::optional<Expr> {
    if (contains(part, x) || !part.has_symbols() || !is_scalar(part)) return std::nullopt;
    const bool is_plain = part.is(Kind::symbol) && part.facts() == kReal;
    if (is_plain || !part.known(kReal)) return part;
    const Expr& name = names.try_emplace(part, fresh_symbol()).first->second;
    values[name] = part;
    return name;
  });
  const auto found = names.empty() ? std::nullopt : family_antiderivative(plain, x, search.scope, kGlance);
  return found ? search.offer(f, x, substitute(*found, values)) : std::nullopt;
}

std::optional<Expr> by_giac(const Expr& f, const Expr& x, Search& search) {
  const auto found = ask_giac(kBrief, "integrate", {f, x}, {x});
  return found && !contains(*found, Expr::constant("undefined")) ? search.offer(f, x, found) : std::nullopt;
}

// None of these asks for another integral.
constexpr std::array<IntegrationMethod*, 4> kDirect = {by_table, by_family, by_family_in_plain_parameters, by_giac};
constexpr std::array<IntegrationMethod*, 6> kReducing = {
    by_piecewise_constants, by_substitution, by_trigonometric_substitution, by_parts, by_rewriting, by_risch_norman};

std::vector<IntegrationMethod*> methods_for(bool with_direct, bool with_reducing) {
  std::vector<IntegrationMethod*> methods;
  if (with_direct) std::ranges::copy(kDirect, std::back_inserter(methods));
  if (with_reducing) std::ranges::copy(kReducing, std::back_inserter(methods));
  return methods;
}

struct SearchRound {
  int depth;
  bool as_positive = false;  // More rules apply to positive parameters, and what they give may hold for others too.
  bool is_repeat = false;    // Of the round before it, for the answers that hold only for positive parameters.
};
constexpr std::array<SearchRound, 6> kRounds = {{{0}, {0, true, true}, {1}, {1, true, true}, {2, true}, {4, true}}};

std::vector<IntegrationMethod*> methods_at_depth(int depth) {
  std::vector<IntegrationMethod*> methods = methods_for(depth == 0, depth > 0);
  if (depth > 1) std::erase(methods, by_risch_norman);  // It asks for no other integral, so depth gives it nothing new.
  return methods;
}

}  // namespace

// With its parameters taken as positive the integrand looks the same, but is another node and another question.
bool Search::passes(const Expr& f, const Expr& x, const Expr& candidate) {
  return (f.same_node(checks_.f) ? checks_.check(candidate) : check_antiderivative(f, x, candidate, scope)).passed();
}

std::optional<Expr> Search::offer(const Expr& f, const Expr& x, const std::optional<Expr>& candidate) {
  if (!candidate || !is_scalar(*candidate) || candidate->has_infinity()) return std::nullopt;
  const auto shown = [&] {
    return unless_refused([&] { return std::optional(shortest_form(flattened(*candidate, x), f, x)); })
        .value_or(*candidate);
  };
  Exprs forms = {outermost_ ? shown() : without_bars(*candidate)};
  forms.push_back(without_bars(forms[0]));
  if (forms[0] == forms[1]) forms.pop_back();
  for (const Expr& form : outermost_ ? forms : Exprs()) {
    if (passes(f, x, form)) return form;
  }
  const Expr& bare = forms.back();
  const auto samples = sample_values(symbols_except(list({f, bare}), x), 1, scope);
  if (samples.empty()) return std::nullopt;
  const SlopeReport report = compare_slopes(f, x, bare, samples[0], false, scope);
  if (report.wrong == 0 && report.off_by_a_unit > 0) {
    // The ratio of the integrand to the slope is then constant on each interval, and can multiply the candidate.
    const auto ratio = attempt(kBrief, [&] {
      const Expr quotient = f / derivative(bare, x);
      return std::ranges::min({factored(quotient), f / factored(derivative(bare, x))}, {}, &Expr::weight);
    });
    if (ratio && (!outermost_ || passes(f, x, *ratio * bare))) return *ratio * bare;
  }
  // A part of a larger problem may be needed only where it is right.
  return !outermost_ && report.right + report.off_by_a_unit > 0 ? std::optional(bare) : std::nullopt;
}

std::optional<Expr> Search::through(const Expr& f, const Expr& x, const Expr& g, const Expr& t, const Expr& value) {
  const std::optional<Expr> found = integral(g, t);
  return found ? offer(f, x, substitute(*found, t, value)) : std::nullopt;
}

std::optional<Expr> Search::integral(const Expr& f, const Expr& x) {
  const auto [coefficient, g] = split_free_factor(f, x);
  if (g == 1) return f * x;
  if (g.weight() > kHeaviestIntegrand) return std::nullopt;
  const Scoped inner(outermost_, false);
  const Scoped deeper(depth_left_, depth_left_ - 1);
  const Expr dummy = Expr::symbol("~x", x.facts());
  auto& [searched, result] = known_.try_emplace(substitute(g, x, dummy), -1, std::nullopt).first->second;
  const bool is_new = searched < 0;
  if (!result && searched < std::max(depth_left_, 0)) {
    searched = std::max(depth_left_, 0);  // Set first, so that a search that comes round to it again stops.
    for (IntegrationMethod* method : methods_for(is_new, depth_left_ > 0)) {
      const auto found = unless_refused([&, g = g] { return method(g, x, *this); });
      if (!found) continue;
      result = substitute(*found, x, dummy);
      break;
    }
  }
  return result ? std::optional(coefficient * substitute(*result, dummy, x)) : std::nullopt;
}

std::optional<Expr> textbook_antiderivative(const Expr& f, const Expr& x, const Scope& scope) {
  // The table's work is in proportion to the integrand, so a long polynomial needs no ration.
  if (auto found = unless_refused([&] { return from_table(f, x); })) return shortest_form(*found, f, x);
  return is_smooth_in(f, x) ? family_antiderivative(f, x, scope, kTextbookSearch) : std::nullopt;
}

std::optional<Expr> find_antiderivative(const Expr& f, const Expr& x, const Scope& scope) {
  SlopeChecks checks(f, x, scope);
  const std::optional<Expr> proposal = family_antiderivative(f, x, scope);
  const bool passes = proposal && unless_refused([&] { return checks.check(*proposal).passed(); });
  if (passes) return proposal;
  const std::optional<Antiderivative> found = search_antiderivative(checks, false);
  return found ? std::optional(found->value) : std::nullopt;
}

std::optional<Antiderivative> search_antiderivative(SlopeChecks& checks, bool may_add_conditions) {
  const Expr& f = checks.f;
  const Expr& x = checks.x;
  long last_start = steps_taken() + kWholeSearch.steps;
  const auto [positive, conditions] = assuming_positive(f, symbols_except(f, x));
  Substitution own_symbols;  // Symbols are equal by name, so this restores their facts.
  for (const Expr& symbol : symbols_of(f)) own_symbols[symbol] = symbol;
  // Each search remembers its own integrals, since those with positive parameters look the same as the others.
  Search for_any(checks);
  Search for_positive(checks);
  std::optional<Antiderivative> partial;  // The first that holds only in part.
  // Shallow searches come first, so that a short route is not starved by a deep one that leads nowhere.
  for (const SearchRound& round : kRounds) {
    const bool as_positive = round.as_positive && !conditions.empty();
    if (round.as_positive && round.is_repeat && (!as_positive || !may_add_conditions)) continue;
    Search& search = as_positive ? for_positive : for_any;
    const Expr& g = as_positive ? positive : f;
    for (IntegrationMethod* method : methods_at_depth(round.depth)) {
      if (round.depth > 0 && steps_taken() > last_start) return partial;
      search.depth_left_ = round.depth;
      const auto run = [&] { return method(g, x, search); };
      // Giac has a ration and a fork of its own.
      const std::optional<Expr> found = method == by_giac ? unless_refused(run) : attempt(kBrief, run);
      if (!found) continue;
      const Expr general = substitute(*found, own_symbols);
      Check check = checks.check(general);
      const bool needs_signs = !check.passed() && as_positive && may_add_conditions;
      if (needs_signs) check = check_antiderivative(f, x, general, checks.scope.assuming(conditions));
      if (!check.passed()) continue;
      Antiderivative passed{general, needs_signs ? conditions : Exprs()};
      if (check.conditions.empty()) return passed;
      std::ranges::copy(check.conditions, std::back_inserter(passed.conditions));
      partial = partial.value_or(passed);
      last_start = std::min(last_start, steps_taken() + kBrief.steps);
    }
  }
  return partial;
}

Exprs radicals_of(const Expr& e, const Expr& x) {
  return parts_where(e, [&x](const Expr& p) {
    return p.is(Kind::pow) && p[1].is_number() && !p[1].is_integer() && contains(p[0], x);
  });
}

Expr with_base_e(const Expr& f, const Expr& x) {
  return rewrite_up(f, [&x](const Expr& e) {
    return e.is(Kind::pow) && !contains(e[0], x) && contains(e[1], x) ? exp(expand(e[1] * log(e[0]))) : e;
  });
}

Expr cancel_everywhere(const Expr& e) {
  return factored_unless_steep(rewrite_up(e, [](const Expr& part) {
    if (part.is(Kind::pow) && !part[1].is_integer() && !part[0].is(Kind::symbol))
      return pow(cancel(part[0]), cancel(part[1]));
    return part.is(Kind::call) && part.size() == 1 && is_scalar(part) ? call(part.name(), {cancel(part[0])}) : part;
  }));
}

// A narrow peak becomes a sum such as 1 + u^900, whose dozens of factors take seconds to find and are of no use.
Expr factored_unless_steep(const Expr& e) {
  constexpr long kSteepestFactored = 64;
  const auto is_steep = [](const Expr& part) {
    return part.is(Kind::pow) && !part[0].is(Kind::add) && ::abs(split_coefficient(part[1]).first) > kSteepestFactored;
  };
  return any_part(e, is_steep) ? e : factored(e);
}

}  // namespace reckon
