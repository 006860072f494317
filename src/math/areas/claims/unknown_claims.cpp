#include "math/areas/claims/unknown_claims.h"

#include <algorithm>
#include "base/text.h"
#include "math/areas/claims/proof.h"
#include "math/areas/claims/ruling.h"
#include "math/areas/claims/unknown_instances.h"
#include "math/areas/claims/verdicts.h"
#include "math/arith/attempt.h"
#include "math/evidence/stand_ins.h"
#include "math/kernel/fold_forms.h"
#include "math/kernel/signs.h"
#include "math/kernel/unknowns.h"
#include "math/language/opaque_terms.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kLatestStartOfInduction = 8;  // A claim that starts later is rare, and each start is one more try.

struct ClaimOfUnknowns : Assertion, KnowsUnknowns {
  using Assertion::Assertion;
  bool needs_instance() const { return premises_are == "met"; }
};

// A sign that is assumed of x_i is meant for each term, if x_i itself is not in the claim. Each positive sequence is
// exp of another, and so on.
Expr with_assumed_signs(const ClaimOfUnknowns& q, Remarks& remarks) {
  Interpretation signed_terms;
  for (const Expr& name : declared_members(q)) {
    const Expr member = as_member(name).value_or(name);
    const Expr meaning = q.judge(name).value;
    if (meaning != name || contains(list({q.claim, list(q.premises())}), member[0]) ||
        !(meaning.known(kNonnegative) || meaning.known(kNonpositive)))
      continue;
    const Expr other = call(member.name() + "~_", member.args());
    signed_terms.formulas[member] =
        (meaning.known(kNonnegative) ? 1 : -1) * (meaning.known(kNonzero) ? exp(other) : abs(other));
    remarks.note(fmt::format("What is assumed of {} was taken to hold for each index.", quote(name)));
  }
  return signed_terms.of(q.condition());
}

using Prover = std::function<std::optional<Proof>(const Goal&)>;

std::optional<Proof> with_certificate(const Goal& goal, const Exprs& certificate, const Prover& of_parts) {
  const Reduction left = unless_refused([&] { return unknown_rules()[0].reduce(goal, certificate); });
  if (!left) return std::nullopt;
  Proof proof{.certificate = certificate};
  for (const Goal& part : *left) {
    const std::optional<Proof> own = of_parts(part);
    if (!own) return std::nullopt;
    proof.parts.push_back(*own);
  }
  return proof;
}

// The normal form loses the sign of a sum of squares, so the terms are also tried as they are.
std::optional<Proof> by_terms_left_free(const Goal& goal, const Prover& prover) {
  if (auto proof = with_certificate(goal, {normal_folds()}, prover)) return proof;
  return any_part(goal.statement, is_fold) ? with_certificate(goal, {}, prover) : std::nullopt;
}

std::optional<Proof> by_induction_on_count(const Goal& goal, const Prover& prover) {
  for (const Expr& n : counts_in(goal.statement)) {
    long start = kLatestStartOfInduction;
    while (start >= 0 && !follows_from_bounds(n - start, goal.hypotheses)) --start;
    const Prover of_parts = [&prover](const Goal& part) { return by_terms_left_free(part, prover); };
    if (auto proof = start < 0 ? std::nullopt : with_certificate(goal, {n, start}, of_parts)) return proof;
  }
  return std::nullopt;
}

std::optional<Proof> proof_for_all_unknowns(const Goal& goal) {
  const Prover plain = [](const Goal& own) {
    return prove(own.statement, own.hypotheses) ? std::optional(Proof()) : std::nullopt;
  };
  const Prover searching = [](const Goal& own) { return find_proof(own.statement, own.scope()); };
  for (const Prover& prover : {plain, searching}) {
    for (const auto way : {by_terms_left_free, by_induction_on_count}) {
      if (auto proof = within(kExhaustive, [&] { return way(goal, prover); })) return proof;
    }
  }
  return std::nullopt;
}

std::optional<Candidate> by_failing_instance(const ClaimOfUnknowns& q) {
  q.condition();
  const auto instance = q.given.status() == Status::unchecked ? std::nullopt : find_claim_instance(q, true);
  if (!instance) return std::nullopt;
  Candidate verdict(boolean(false));
  verdict.witnesses = instance->rows;
  verdict.proof = instance->proof;
  std::vector<std::string> rows;
  for (const Expr& row : instance->rows) rows.push_back(to_text(row));
  verdict.remarks.counterexample = join(rows, ", ");
  return verdict;
}

std::optional<Candidate> by_proof_for_all(const ClaimOfUnknowns& q) {
  if (q.given.status() == Status::unchecked) return std::nullopt;
  Candidate verdict(q.given.status() == Status::proved ? boolean(true) : likely());
  verdict.tacit_conditions = q.counts();
  const Scope scope = q.scope.assuming(q.given.hypotheses.with({Role::stated, Role::tacit, Role::defined}))
                          .assuming(verdict.tacit_conditions);
  std::optional<Proof> proof = proof_for_all_unknowns({for_all_unknowns(q.condition()), scope.assumptions});
  if (const Expr claim = proof ? q.condition() : with_assumed_signs(q, verdict.remarks); claim != q.condition())
    proof = proof_for_all_unknowns({for_all_unknowns(claim), scope.assumptions});
  const auto instance = proof && q.needs_instance() ? find_claim_instance(q, false) : ClaimInstance();
  if (!proof || !instance) return std::nullopt;
  verdict.witnesses = instance->rows;
  verdict.proof = {"and", {}, {*proof, instance->proof}};
  // The reply lists them, but they are no new premises: the claim has always needed them.
  Hypotheses& listed = verdict.inherited.emplace(q.given.hypotheses);
  for (const Expr& below : q.denominators()) {
    if ((proved_facts(below, Scope{q.premises()}) & kNonzero) == 0) listed.add(relation("!=", below, 0));
  }
  return verdict;
}

// Premises that contradict each other would prove anything, so `true` comes with an instance that meets them.
std::optional<Statement> is_verdict_on_unknowns(const ClaimOfUnknowns& q, const Candidate& verdict) {
  const Status status = q.given.status();
  if (status == Status::unchecked || !verdict.has_value()) return std::nullopt;
  if (verdict.value == boolean(false)) {
    return Statement{is_instance_of_claim(q, verdict.witnesses, true),
                     "the counterexample is confirmed in exact or ball arithmetic"};
  }
  if (verdict.value != (status == Status::proved ? boolean(true) : likely()) || verdict.proof.parts.empty())
    return std::nullopt;
  const Expr can_be_met = q.needs_instance() ? is_instance_of_claim(q, verdict.witnesses, false) : boolean(true);
  const std::string how = verdict.proof.parts[0].certificate.size() == 2
                              ? "by induction on the number of terms"
                              : "it holds for any values of the unknown terms";
  Remarks said;
  const Expr with_signs = with_assumed_signs(q, said);
  const Expr claim = verdict.remarks.notes == said.notes ? with_signs : q.condition();
  return Statement{Expr::node(Kind::call, {for_all_unknowns(claim), can_be_met}, "and"),
                   how + (status == Status::proved ? "" : ", but it rests on a result that is only tested")};
}

}  // namespace

bool has_unknowns(const Proposition& p) {
  return has_opaque_part(p.condition) || std::ranges::any_of(p.parts, has_unknowns);
}

bool is_about_unknowns(const Call& call) {
  const auto is_assumed_of_each = [&call](const Expr& use) {
    return is_indexed_name(use) && use[0].is(Kind::symbol) && call.evaluator->is_declared(use.name() + use[0].name());
  };
  return has_opaque_part(call.arguments[0].value.value_or(0)) ||
         any_part(call.arguments[0].written.value_or(0), is_assumed_of_each) ||
         std::ranges::any_of(call.frame.scope.assumptions, has_opaque_part);
}

const Op& unknown_claim_op() {
  static const Op op = declare<ClaimOfUnknowns>({
      .name = kVerify,
      .examples = {{"verify(f(x)^2 >= 0)", "true"}},
      .methods = {by_failing_instance, by_proof_for_all, [](const ClaimOfUnknowns&) { return Candidate(unknown()); }},
      .statement = is_verdict_on_unknowns,
      .test =
          [](const ClaimOfUnknowns&, const Candidate& verdict) {
            return verdict.value == unknown()
                       ? unchecked("no proof was found for all values of the unknowns, and no instance that fails")
                       : refuted();
          },
  });
  return op;
}

}  // namespace reckon
