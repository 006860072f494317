// What a formula asks of its variables in order to be real. Simplifying hides some of that, as in sqrt(x)^2, so it is
// read from the evaluator's hypotheses and from the written parts as well as from the value.
#include "math/areas/functions/questions.h"

#include "base/text.h"
#include "math/areas/solving/domain.h"
#include "math/arith/attempt.h"
#include "math/language/evaluator.h"
#include "math/term/domain.h"
#include "math/term/facts.h"
#include "math/term/functions.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr Heads kRealEverywhere =
    "exp cbrt abs sign floor ceil heaviside min max re im conj sin cos atan acot sinh cosh tanh sech asinh erf erfc "
    "erfi "
    "Si Shi fresnels fresnelc airyai airybi piecewise";

// Those of the outermost function or power that domain_conditions() leaves out.
Exprs further_requirements(const Expr& e, const RealDomain& q) {
  if (e.is(Kind::pow)) {
    if (!e[1].has_symbols() || e[1].known(kInteger)) return {};
    if (e[0].known(kNegative)) return {equation(sin(pi() * e[1]), 0)};
    return {call("or", {relation(">", e[0], 0), call("and", {equation(e[0], 0), relation(">", e[1], 0)})})};
  }
  if (!e.is(Kind::call) || !is_scalar(e) || e.is_among(kRealEverywhere) || e.is_call("mod")) return {};
  if (e.is_call("atan2")) return {call("or", {relation("!=", e[0], 0), relation("!=", e[1], 0)})};
  if (e.is_call("lambertw") && e.size() == 1) return {relation(">=", e[0], -exp(-1))};
  if (e.is_among("besselj besseli") && e[0].is_integer()) return {};
  const bool has_fixed_order = e.size() == 1 || (e[0].is_integer() && !e.is_call("zeta"));
  if (real_domain(e).empty() && !(e.is_among(kWithSpecialDomain) && has_fixed_order && q.varies(e)))
    fail(Fault::unable, "It is not known where {} is real.", quote(e));
  return {};
}

// A branch has requirements only where it is taken.
Exprs further_requirements_within(const Expr& e, const RealDomain& q) {
  if (!q.varies(e)) return {};
  Exprs found = further_requirements(e, q);
  if (e.is_call("piecewise")) {
    for (const auto& [branch, taken] : branches_of(e)) {
      const Expr own = call("and", further_requirements_within(branch, q));
      found.push_back(call("or", {call("not", {call("and", taken)}), own}));
    }
    return found;
  }
  for (const Expr& part : e.args()) std::ranges::copy(further_requirements_within(part, q), std::back_inserter(found));
  return found;
}

// An op may bind a symbol, and a branch may not be taken, so neither is looked into. A derivative needs its function.
void collect_written_parts(const Expr& raw, const RealDomain& q, Exprs& parts) {
  if (raw.is_call("diff") && raw.size() > 0) {
    if (const Expr f = q.judge(raw[0]).value; is_scalar(f) && q.varies(f)) parts.push_back(f);
  }
  const bool is_function = find_function(raw) != nullptr && !raw.is_among("piecewise root_of");
  const auto rebinds = [&raw](const Expr& e) {
    return e.is(Kind::call) &&
           (is_word_of(e.name(), "subs sum product integrate limit") || (e.is_call("diff") && !raw.is_call("diff")));
  };
  if (raw.is(Kind::call) && !is_function && any_part(raw, rebinds)) {
    fail(Fault::unable,
         "The parts inside subs, a sum, an integral or f'(x) are not followed. Write the formula out, or use "
         "diff(f(x), x).");
  }
  if (raw.is(Kind::call) && !is_function) return;
  for (const Expr& part : raw.args()) collect_written_parts(part, q, parts);
  if (!is_function && !raw.is(Kind::pow)) return;
  const Exprs values = mapped(raw.args(), [&q](const Expr& part) { return q.judge(part).value; });
  if (q.varies(list(values)) && std::ranges::all_of(values, is_scalar))
    parts.push_back(Expr::raw(raw.kind(), values, raw.name()));
}

// sqrt(x^4*u) has become x^2*sqrt(u), but is real at x = 0 whatever u is.
bool is_narrowed(const Expr& condition, const Exprs& written) {
  return condition.is_call(">=") && std::ranges::any_of(written, [&condition](const Expr& other) {
           return other.is_call(">=") && other != condition && condition[0] != condition[1] &&
                  ((other[0] - other[1]) / (condition[0] - condition[1])).known(kNonnegative);
         });
}

}  // namespace

bool RealDomain::varies(const Expr& e) const {
  return std::ranges::any_of(vars, [&e](const Expr& x) { return contains(e, x); });
}

Scope RealDomain::scope_of_parameters() const {
  Scope rest = scope;
  std::erase_if(rest.assumptions, [this](const Expr& e) { return varies(e); });
  return rest;
}

const Exprs& RealDomain::written_parts() const {
  if (written_parts_) return *written_parts_;
  Exprs parts;
  collect_written_parts(*argument("expr").written, *this, parts);
  return written_parts_.emplace(std::move(parts));
}

const Exprs& RealDomain::requirements() const {
  if (requirements_) return *requirements_;
  Exprs written = argument("expr").grounds.hypotheses.with({Role::stated, Role::defined, Role::real});
  const bool has_derivatives = has_call(*argument("expr").written, "diff");
  const auto is_unseen = [has_derivatives](const Expr& e) {
    if (has_derivatives) return true;
    return e.is(Kind::pow) ? !e[1].is_number() : real_domain(e).empty() && !e.is_among(kRealEverywhere);
  };
  Exprs parts = {expr};
  std::ranges::copy_if(written_parts(), std::back_inserter(parts), is_unseen);
  // Of a divisor that has cancelled in a definition, only this trace is left.
  for (const Expr& condition : written) {
    if (condition.is_call("!=") && condition[0].is(Kind::pow) && is_unseen(condition[0])) parts.push_back(condition[0]);
  }
  Exprs all = written;
  for (const Expr& part : parts) {
    std::ranges::copy_if(domain_conditions(part, vars), std::back_inserter(all),
                         [&written](const Expr& c) { return !is_narrowed(c, written); });
    std::ranges::copy(further_requirements_within(part, *this), std::back_inserter(all));
  }
  Exprs kept;
  for (const Expr& condition : all) {
    const bool is_moot = condition.has_symbols() && !varies(condition);
    if (!is_moot && decide(condition) != true && std::ranges::count(kept, condition) == 0) kept.push_back(condition);
  }
  return requirements_.emplace(std::move(kept));
}

}  // namespace reckon
