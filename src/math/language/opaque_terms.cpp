#include "math/language/opaque_terms.h"

#include <algorithm>
#include "math/arith/attempt.h"
#include "math/kernel/fold_forms.h"
#include "math/language/evaluator.h"
#include "math/language/named_parts.h"
#include "math/term/constructs.h"
#include "math/term/impulse.h"
#include "math/term/print.h"

namespace reckon {
namespace {

using Change = std::function<Expr(const Expr&)>;

Hypotheses changed(const Hypotheses& hypotheses, const Change& change) {
  Hypotheses all;
  for (const auto& [condition, role] : hypotheses) all.add(change(condition), role);
  return all;
}

bool holds_terms(Takes takes) { return !binds(takes) && takes != Takes::held && takes != Takes::graph; }

Expr values_where(const Call& call, bool (*wanted)(Takes)) {
  Exprs values;
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    const std::optional<Expr>& value = call.arguments[i].value;
    if (value && wanted(call.parameters[i].takes)) values.push_back(*value);
  }
  return list(values);
}

void change_arguments(Call& call, const Change& change) {
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    std::optional<Expr>& value = call.arguments[i].value;
    if (value && holds_terms(call.parameters[i].takes)) value = change(*value);
  }
}

void change_call(Call& call, const Change& change) {
  change_arguments(call, change);
  for (Argument& argument : call.arguments) argument.grounds.hypotheses = changed(argument.grounds.hypotheses, change);
  call.given.hypotheses = changed(call.given.hypotheses, change);
  call.frame.scope.assumptions = mapped(call.frame.scope.assumptions, change);
}

// Beside sum(x_i, i, 1, n), the symbol x_n is the last term.
Substitution members_by_letter(const Expr& terms, const Exprs& variables) {
  Substitution own;
  for (const Expr& s : symbols_of(terms)) own[s] = s;
  Substitution members;
  for (const Expr& s : symbols_of(terms)) {
    const std::optional<Expr> member = as_member(s);
    if (member && member->has_symbols() && std::ranges::count(variables, s) == 0 && uses_family_of(terms, s))
      members[s] = substitute(*member, own);
  }
  return members;
}

// The variable x_n is a symbol like any other beside x_(n + 1), which is surely another member.
std::optional<Substitution> as_lone_members(const Expr& terms, const Exprs& variables) {
  Substitution lone;
  for (const Expr& x : variables) {
    if (!uses_family_of(terms, x)) continue;
    const Expr member = as_member(x).value_or(x);
    const auto may_be_it = [&member](const Expr& use) {
      return use.is_named(member.name()) && use != member &&
             (use.size() != 1 || member.size() != 1 || !(use[0] - member[0]).known(kNonzero));
    };
    if (!parts_within(terms, may_be_it).empty() || uses_family_of(list(parts_where(terms, is_fold)), x))
      return std::nullopt;
    lone[member] = x;
  }
  return lone;
}

std::optional<Expr> opaque_in(const Expr& terms, const Exprs& variables) {
  const Exprs found = parts_where(terms, [&variables](const Expr& part) {
    return is_opaque(part) && std::ranges::any_of(variables, [&part](const Expr& x) { return contains(part, x); });
  });
  return found.empty() ? std::nullopt : std::optional(found.back());
}

// Linearity may take the variables out of the sums.
void require_free_of(const Exprs& variables, const Op& op, Call& call) {
  if (!opaque_in(values_where(call, holds_terms), variables)) return;
  const Exprs known = call.frame.scope.assuming(call.given.hypotheses.with({Role::stated, Role::tacit})).assumptions;
  change_arguments(call, [&known](const Expr& e) { return with_normal_folds(e, known); });
  const std::optional<Expr> left = opaque_in(values_where(call, holds_terms), variables);
  if (!left) return;
  if (is_impulse(*left))
    fail(Fault::unable,
         "{}: {} is no function with values. Only integrate, diff, dsolve and the Laplace and Fourier ops take it.",
         op.name, quote(*left));
  fail(Fault::unable, "{}: The answer depends on {}, which is not known. {}", op.name, quote(*left),
       is_fold(*left) ? "Give numbers as its bounds." : "Define it, or put a formula in with subs(...).");
}

// A short sum has been written out, so that nothing shows its x_1 to be of one family with the variable x_j. Without an
// index or a sum, v_1 and v_i are two symbols.
void require_apart_from_written_members(const Op& op, const Call& call) {
  for (const Expr& x : symbols_of(values_where(call, binds))) {
    const std::optional<Expr> member = as_member(x);
    if (!member || !member->has_symbols()) continue;
    const Expr terms = values_where(call, holds_terms);
    const auto is_kin = [&member](const Expr& e) { return e.is_named(member->name()) && e.size() == member->size(); };
    const Exprs numbered = parts_where(terms, [&](const Expr& s) {
      const Expr other = as_member(s).value_or(0);
      return is_kin(other) && !other.has_symbols();
    });
    // A sum that stays is dealt with later. In x_(n + 1) = x_n + x_0, nothing was written out.
    if (numbered.empty() || uses_family_of(list(parts_where(terms, is_fold)), x)) continue;
    const auto was_written_out = [&](const Argument& argument) {
      const Expr raw = argument.written.value_or(0);
      const bool has_loop = any_part_through_names(*call.evaluator, raw, construct::is_generator);
      return argument.grounds.warrants.contains("sum") || argument.grounds.warrants.contains("product") ||
             ((has_loop || !uses_family_of(terms, x)) && any_part_through_names(*call.evaluator, raw, is_kin));
    };
    if (std::ranges::none_of(call.arguments, was_written_out)) continue;
    fail(Fault::unable,
         "{0}: {1} may be one of the terms, such as {2}. Give a number as its index, or a symbol as the bound of the "
         "sum.",
         op.name, x.name(), numbered[0].name());
  }
}

}  // namespace

std::optional<Placeholders> hide_opaque_terms(const Op& op, Call& call) {
  bool has_any = std::ranges::any_of(call.frame.scope.assumptions, has_opaque_part);
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    const Takes takes = call.parameters[i].takes;
    if (takes == Takes::functions || takes == Takes::held) return std::nullopt;
    const std::optional<Expr>& value = call.arguments[i].value;
    has_any = has_any || (value && holds_terms(takes) && has_opaque_part(*value));
  }
  require_apart_from_written_members(op, call);
  if (!has_any) return std::nullopt;
  const Exprs variables = symbols_of(values_where(call, binds));
  const Substitution members =
      members_by_letter(list({values_where(call, holds_terms), list(call.frame.scope.assumptions)}), variables);
  change_call(call, [&members](const Expr& e) { return substitute(e, members); });
  const std::unique_ptr<Question> question = op.read(call);
  const bool knows = dynamic_cast<const KnowsUnknowns*>(question.get()) != nullptr;
  if (knows && variables.empty()) return std::nullopt;
  const Expr terms = values_where(call, holds_terms);
  const std::optional<Substitution> lone = as_lone_members(terms, variables);
  if (!lone && dynamic_cast<const KnowsMembers*>(question.get()) != nullptr) return std::nullopt;
  if (!lone)
    fail(Fault::unable, "{}: A variable may be one of the other indexed terms. Give numbers as indices and bounds.",
         op.name);
  change_call(call, [&lone](const Expr& e) { return substitute(e, *lone); });
  if (!knows) require_free_of(variables, op, call);
  Placeholders hidden;
  change_call(call, [&](const Expr& e) { return hidden.hide(e, variables); });
  return hidden;
}

Judgement with_opaque_terms(Judgement judgement, const Placeholders& hidden) {
  const auto restored = [&hidden](const Expr& e) { return hidden.restore(e); };
  judgement.value = restored(judgement.value);
  judgement.grounds.hypotheses = changed(judgement.grounds.hypotheses, restored);
  return judgement;
}

Exprs premises_of(const Question& q) {
  return q.scope.assuming(q.given.hypotheses.with({Role::stated, Role::tacit})).assumptions;
}

Judgement total_by_op(const Question& q, const OpenFold& fold) {
  const Change raw = [&](const Expr& e) {
    if (!contains(e, fold.k)) return as_evaluated(e);
    return e == fold.k ? e : Expr::raw(e.kind(), mapped(e.args(), raw), e.name());
  };
  Placeholders hidden;
  const Exprs args = {raw(hidden.hide(fold.term, {fold.k})), fold.k, raw(fold.low), raw(fold.high)};
  Judgement total = with_opaque_terms(q.judge(Expr::raw(Kind::call, args, fold.is_sum() ? "sum" : "product")), hidden);
  Substitution asked;  // The op has taken them as whole numbers, which its hypotheses say.
  for (const Expr& symbol : symbols_of(list({fold.low, fold.high}))) asked[symbol] = symbol;
  total.value = substitute(total.value, asked);
  return total;
}

bool is_over_unknowns(const OpenFold& fold) { return opaque_in(fold.term, {fold.k}).has_value(); }

}  // namespace reckon
