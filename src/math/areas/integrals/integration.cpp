// Antiderivatives as candidates, and the choice of a proof or a test for either kind of integral.
#include "math/areas/integrals/integration.h"

#include "math/areas/antiderivatives/degenerate.h"
#include "math/areas/antiderivatives/families.h"
#include "math/areas/antiderivatives/jumps.h"
#include "math/areas/antiderivatives/search.h"
#include "math/areas/integrals/numerical.h"
#include "math/areas/integrals/pieces.h"
#include "math/areas/integrals/unknown_functions.h"
#include "math/arith/critical.h"
#include "math/evidence/tactics.h"
#include "math/kernel/calculus.h"
#include "math/term/print.h"

namespace reckon {
namespace {

Exprs conditions_for_value(const Integration& q, const Expr& antiderivative, const Scope& scope) {
  return nonzero_conditions(with_hidden_divisors(antiderivative, q.var), with_hidden_divisors(q.expr, q.var), {q.var},
                            scope);
}

Exprs signs_among(Exprs conditions) {
  std::erase_if(conditions, [](const Expr& condition) { return !condition.is_call(">"); });
  return conditions;
}

Candidate as_antiderivative(const Integration& q, const Antiderivative& found) {
  const Scope scope = q.scope.assuming(found.conditions);
  Candidate answer(made_continuous(found.value, q.expr, q.var, scope));
  answer.conditions = conditions_for_value(q, found.value, scope);
  std::ranges::copy(conditions_against_degeneracy(found.value, q.expr, q.var, scope.assuming(answer.conditions)),
                    std::back_inserter(answer.conditions));
  std::ranges::copy(found.conditions, std::back_inserter(answer.conditions));
  // The note can do without a place. With several parameters the limits are long, and seldom decide.
  constexpr Effort kJumpsWithParameters{kStepsPerSecond / 200};
  const bool has_parameters = symbols_except(q.expr, q.var).size() > 1;
  const Jumps jumps = jumps_of(answer.value, q.var, scope, has_parameters ? kJumpsWithParameters : kGlance);
  if (jumps.are_ruled_out()) return answer;
  const std::optional<Expr> place = jumps.example(scope);
  const std::string where = place ? fmt::format("jumps, as at {} = {}", quote(q.var), quote(*place)) : "may jump";
  answer.remarks.note(fmt::format("It {}, and holds between its jumps. Give limits to integrate across them.", where));
  return answer;
}

// A value that came from a table or from Giac can still be proved, if an antiderivative is near at hand.
std::optional<Proof> certify_definite(const Integral& integral, const Candidate& answer, const Scope& scope) {
  const auto& [f, x, low, high] = integral;
  if (low == high || answer.value.has_decimals()) return Proof();
  if (list({low, high, answer.value}).has_infinity() || list(answer.witnesses).has_decimals()) return std::nullopt;
  Exprs certificate = answer.witnesses;
  if (certificate.empty()) {
    const auto found = is_entire_in(f, x) || is_proper(integral) ? textbook_antiderivative(f, x, scope) : std::nullopt;
    if (!found) return std::nullopt;
    certificate = {smooth_around(*found, x, {{x, (low + high) / 2}})};
  }
  // The kernel renames the variable too, which moves it in the order of the symbols.
  const auto point = proof_of_some_value(substitute(certificate[0], x, fresh_symbol(kPositive)), scope);
  return Proof{.certificate = certificate, .parts = {point.value_or(Proof())}};
}

// The branches for special values are proved one by one, and the general formula where none of them applies.
std::optional<Proof> certify_branches(const Goal& goal) {
  const Expr& e = goal.statement;
  if (e.is_call("and")) return by_rule("and", {}, goal, certify_branches);
  if (!e.is_call("or")) return certify_definite({e[0], e[1], e[2], e[3]}, e[4], {goal.hypotheses});
  const auto by_part = [](size_t place, Proof proof) {
    return Proof{"or", {static_cast<long>(place)}, {std::move(proof)}};
  };
  for (size_t i = 0; i + 1 < e.size(); ++i) {
    if (std::ranges::count(goal.hypotheses, e[i]) > 0) return by_part(i, {"hypothesis"});
    if (std::ranges::count(goal.hypotheses, call("not", {e[i]})) > 0) continue;
    return by_rule("split", {e[i]}, goal,
                   [&e](const Goal& each) { return each.statement == e ? certify_branches(each) : plainly(each); });
  }
  const std::optional<Proof> general = certify_branches(goal.with(e.args().back()));
  return general ? std::optional(by_part(e.size() - 1, *general)) : std::nullopt;
}

}  // namespace

Facts facts_within_bounds(Facts assumed, const Arguments& others) {
  const auto is_nonnegative = [](const Argument& bound) { return bound.value && bound.value->known(kNonnegative); };
  return facts_of_continuous(assumed, others) |
         (std::all_of(others.end() - 2, others.end(), is_nonnegative) ? kPositive : 0);
}

const Integral& Integration::integral() const {
  if (!lower || !upper) fail(Fault::bad_input, "Give both limits, as integrate(f, x, lower, upper), or neither.");
  return integral_ ? *integral_ : integral_.emplace(over_plain_variable(expr, var, *lower, *upper));
}

Scope Integration::scope_of_parameters() const {
  Exprs needed = given.hypotheses.with({Role::stated, Role::tacit});
  std::erase_if(needed, [this](const Expr& c) { return !c.is_among("< <= > >=") || contains(c, var); });
  return scope.assuming(needed);
}

SlopeChecks& Integration::slope_checks() const {
  return slope_checks_ ? *slope_checks_ : slope_checks_.emplace(expr, var, scope);
}

Integral over_plain_variable(const Expr& f, const Expr& var, const Expr& low, const Expr& high) {
  const Expr x = contains(list({low, high}), var) ? fresh_symbol() : Expr::symbol(var.name());
  const Expr plain = substitute(f, var, x);
  // Off the real line only a holomorphic formula in a real variable stands for f. Any other is taken along the segment.
  const bool is_real = var.known(kReal) || (low.known(kReal) && high.known(kReal));
  if (is_real || (!has_call(f, kKinks | "re im conj arg") && substitute(plain, x, var) == f))
    return {plain, x, low, high};
  if (list({low, high}).has_infinity()) fail(Fault::unable, "The path is not clear. Give it with a real variable.");
  return {substitute(f, var, low + x * (high - low)) * (high - low), x, 0, 1};
}

std::optional<Candidate> by_family_methods(const Integration& q) {
  const auto found = q.is_definite() ? std::nullopt : family_antiderivative(q.expr, q.var, q.scope);
  return found ? std::optional(as_antiderivative(q, {*found, {}})) : std::nullopt;
}

std::optional<Candidate> by_full_search(const Integration& q) {
  if (q.is_definite()) return std::nullopt;
  if (const auto found = search_antiderivative(q.slope_checks(), true)) return as_antiderivative(q, *found);
  fail(Fault::unable, "No antiderivative was found; there may be no closed form. With limits, it gives a decimal.");
}

std::optional<Proof> certify_integration(const Integration& q, const Candidate& answer, const Statement& statement) {
  if (has_unknown_functions(q)) return Proof();
  if (q.is_definite() && statement.proposition.is_call("and"))
    return certify_branches({statement.proposition, q.scope.assuming(answer.conditions).assumptions});
  if (q.is_definite()) return certify_definite(q.integral(), answer, q.scope);
  if (q.slope_checks().has_passed_by_samples_alone(answer.value)) return std::nullopt;
  const auto point = proof_of_some_value(answer.value, q.scope.assuming(signs_among(answer.conditions)));
  return point ? std::optional(Proof{.parts = {*point}}) : std::nullopt;
}

Check test_integration(const Integration& q, const Candidate& answer) {
  if (has_unknown_functions(q)) return refuted();
  if (q.is_definite()) return test_definite(q.integral(), answer, q.scope_of_parameters());
  if (!answer.has_value()) return refuted();
  const Exprs signs = signs_among(answer.conditions);
  const Scope scope = q.scope.assuming(signs);
  Check check =
      signs.empty() ? q.slope_checks().check(answer.value) : check_antiderivative(q.expr, q.var, answer.value, scope);
  // The search proposes boldly, so what cannot be checked is only a guess.
  if (!check.passed()) return refuted();
  std::ranges::copy(conditions_for_value(q, answer.value, scope), std::back_inserter(check.conditions));
  return check;
}

Check test_definite(const Integral& integral, const Candidate& answer, const Scope& scope) {
  if (!answer.has_value()) return check_no_value(integral, scope);
  const Expr value = canonical(answer.value);
  if (value.has_decimals() && integral.parameters().empty()) return check_on_other_nodes(integral, value, scope);
  return check_definite(integral, value, scope.assuming(answer.conditions));
}

}  // namespace reckon
