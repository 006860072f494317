#include "math/areas/algebra/definitions.h"

#include <algorithm>
#include "math/arith/attempt.h"
#include "math/kernel/calculus.h"
#include "math/language/opaque_terms.h"
#include "math/term/facts.h"
#include "math/term/print.h"

namespace reckon {
namespace {

// Its calls, derivatives and members, as calls.
Exprs uses_of(const std::string& name, const Expr& e) {
  Exprs uses;
  for (const Expr& part : parts_within(e, [](const Expr& p) { return is_unknown(p) || p.is(Kind::symbol); })) {
    const std::optional<Expr> use = is_unknown(part) ? part : as_member(part);
    if (use && unknown_name(*use) == name && (is_unknown(part) || !use->has_symbols())) uses.push_back(*use);
  }
  return uses;
}

// The bare name y stands for y(x), and x_k for its family if x_k itself is not there.
std::optional<Expr> pattern_behind(const Expr& target, const Expr& value, const Expr& expr) {
  if (!is_scalar(value)) return std::nullopt;
  if (is_pattern(target)) return target;
  if (!target.is(Kind::symbol) || contains(expr, target)) return std::nullopt;
  if (const std::optional<Expr> member = as_member(target); member && is_pattern(*member)) return member;
  const Exprs uses = uses_of(target.name(), expr);
  if (uses.empty()) return std::nullopt;
  const Exprs places = symbols_of(list(uses));
  const Exprs own = places.empty() ? symbols_of(value) : places;
  const bool is_of_one = uses[0].size() == 1;
  if (is_of_one && !value.has_symbols()) return call(target.name(), {fresh_symbol()});
  if (is_of_one && own.size() == 1 && contains(value, own[0])) return call(target.name(), own);
  fail(Fault::bad_input, "Say what {0} is a function of, as in subs(expr, {0}(x), formula).", quote(target));
}

void require_one_reading(const Expr& pattern, const Expr& formula, const Expr& expr) {
  const auto is_used = [&formula](const Expr& x) { return contains(formula, x); };
  const auto is_elsewhere = [&pattern](const Expr& use) { return use.args() != pattern.args(); };
  if (!contains(expr, pattern) || std::ranges::any_of(pattern.args(), is_used) ||
      std::ranges::none_of(uses_of(pattern.name(), expr), is_elsewhere))
    return;
  fail(Fault::bad_input,
       "{0} may mean that one value or the whole function. For the function, give it an argument that is not in expr. "
       "For the one value, put numbers or formulas in for its arguments first.",
       quote(pattern));
}

void require_formula_reaches(const Expr& pattern, const Expr& formula, const Expr& use, const Grounds& of_values) {
  if (use.size() != pattern.size())
    fail(Fault::bad_input, "{} and {} have different numbers of arguments.", quote(pattern), quote(use));
  for (const size_t place : derived_places(use)) {
    if (!is_smooth_in(formula, pattern[place]))
      fail(Fault::unable, "{} may have a kink or a step. Put it in before differentiating.", quote(formula));
  }
  const Expr needs = list(of_values.hypotheses.with({Role::stated}));
  for (size_t i = 0; i < use.size(); ++i) {
    const Expr& x = pattern[i];
    const Facts assumed = x.facts() == kReal ? 0 : x.facts();
    if (use[i] != x && contains(formula, x) && (!use[i].known(assumed) || contains(needs, x)))
      fail(Fault::unable, "The formula rests on conditions on {}, and may not hold in {}. Give it another argument.",
           quote(x), quote(use));
  }
}

}  // namespace

Interpretation interpretation_of(const Substitution& targets, const Expr& expr, const Grounds& of_values) {
  Interpretation meaning;
  for (const auto& [target, value] : targets) {
    const std::optional<Expr> pattern = pattern_behind(target, value, expr);
    // f(a) = 1 and f(b) = 2 are two values.
    const auto is_rival = [&, own = target](const auto& other) {
      return other.first != own && is_pattern(other.first) && other.first.name() == pattern->name();
    };
    if (!pattern || std::ranges::any_of(targets, is_rival)) {
      meaning.values[target] = value;
      continue;
    }
    require_one_reading(*pattern, value, expr);
    for (const Expr& use : uses_of(pattern->name(), expr)) require_formula_reaches(*pattern, value, use, of_values);
    meaning.formulas[*pattern] = value;
  }
  return meaning;
}

Judgement interpreted(const Question& q, const Interpretation& meaning, const Expr& expr) {
  Expr value = meaning.of(expr);
  Grounds grounds;
  const Exprs folds = parts_within(value, is_fold);
  for (const auto& entry : meaning.values) {
    const Expr& target = entry.first;
    const bool is_member =
        is_indexed_name(target) ? !uses_of(target.name(), list(folds)).empty() : uses_family_of(list(folds), target);
    if (is_member) fail(Fault::unable, "{} may be a term of a sum. Give the bounds values too.", quote(target));
  }
  // The conditions of one that hangs on an outer index could not leave that sum, so it stays.
  const std::function<Expr(const Expr&)> closed = [&](const Expr& e) {
    return rewrite_down(e, [&](const Expr& part) -> std::optional<Expr> {
      if (!is_fold(part)) return std::nullopt;
      OpenFold fold = opened(part);
      fold.term = rewrite_down(fold.term, [&](const Expr& inner) -> std::optional<Expr> {
        if (!is_fold(inner)) return std::nullopt;
        return contains(inner, fold.k) ? inner : closed(inner);
      });
      if (is_over_unknowns(fold)) return sealed(fold);
      const Judgement total = total_by_op(q, fold);
      grounds.add(total.grounds);
      return total.value;
    });
  };
  if (!folds.empty()) value = closed(value);
  Judgement instance = q.resolve(value);
  instance.grounds.add(grounds);
  return instance;
}

Hypotheses interpreted(const Interpretation& meaning, const Hypotheses& hypotheses) {
  Hypotheses plain;
  Hypotheses reached;
  for (const Hypothesis& each : hypotheses) {
    const auto is_redefined = [&meaning](const Expr& s) {
      const std::optional<Expr> member = as_member(s);
      return member && meaning.formula_for(*member) != nullptr;
    };
    if (!has_opaque_part(each.condition) && !any_part(each.condition, is_redefined)) {
      plain.add(each.condition, each.role);
      continue;
    }
    const auto instance = unless_refused([&] { return std::optional(meaning.of(each.condition)); });
    if (each.role <= Role::tacit && (!instance || decide(*instance) == false))
      fail(Fault::unable, "The general result needs {}. Put the values in first.", quote(each.condition));
    if (instance) reached.add(*instance, each.role);
  }
  Hypotheses all = plain.at(meaning.values);
  all.add(reached);
  return all;
}

}  // namespace reckon
