#include "math/language/answering.h"

#include <algorithm>
#include "math/arith/attempt.h"
#include "math/language/opaque_terms.h"
#include "math/term/print.h"

namespace reckon {
namespace {

// A method may work with a symbol taken as positive. A statement about that symbol is not about the question's.
bool speaks_of_same_symbols(const Expr& proposition, const Call& call) {
  std::map<std::string, Facts> asked;
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    const std::optional<Expr>& value = call.arguments[i].value;
    if (!value || call.parameters[i].takes == Takes::held) continue;  // A raw name carries no facts yet.
    for (const Expr& symbol : symbols_of(*value)) asked[symbol.name()] |= symbol.facts();
  }
  std::erase_if(asked, [&call](const auto& entry) { return call.frame.bound.contains(entry.first); });
  return asked.empty() || !any_part(proposition, [&asked](const Expr& part) {
           const auto own = part.is(Kind::symbol) ? asked.find(part.name()) : asked.end();
           return own != asked.end() && (part.facts() & ~own->second) != 0;
         });
}

std::optional<Warrant> by_kernel(const Op& op, const Call& call, const Question& question, const Candidate& candidate,
                                 const Hypotheses& needed) {
  const std::optional<Statement> statement =
      op.statement ? unless_refused([&] { return op.statement(question, candidate); }) : std::nullopt;
  if (!statement || !speaks_of_same_symbols(statement->proposition, call)) return std::nullopt;
  const Exprs hypotheses = question.scope.assuming(needed.with({Role::stated, Role::tacit, Role::defined})).assumptions;
  const auto follow = [&]() -> std::optional<Theorem> {
    const bool brings_none =
        candidate.proof.rule.empty() && candidate.proof.parts.empty() && candidate.proof.certificate.empty();
    const auto proof = op.certify && brings_none ? op.certify(question, candidate, *statement) : candidate.proof;
    return proof ? prove(statement->proposition, hypotheses, *proof) : std::nullopt;
  };
  // A proof that will not end gives way to the test. A long answer needs steps in proportion just to be read.
  constexpr long kStepsForEachPart = 20;
  const Effort effort{kThorough.steps + kStepsForEachPart * static_cast<long>(statement->proposition.weight())};
  const std::optional<Theorem> theorem = op.test ? within(effort, follow) : unless_refused(follow);
  return theorem ? std::optional(Warrant(*theorem, statement->in_words)) : std::nullopt;
}

// An inner result may have conditions on the variable that this op then removes.
void discharge(const Op& op, Call& call, const Question& question) {
  if (!op.fate) return;
  Exprs variables;
  for (size_t i = 0; i < op.parameters.size(); ++i) {
    const std::optional<Expr>& value = call.arguments[i].value;
    if (binds(op.parameters[i].takes) && value) std::ranges::copy(symbols_of(*value), std::back_inserter(variables));
  }
  Exprs met;
  for (const Expr& condition : call.given.hypotheses.with({Role::stated})) {
    if (std::ranges::none_of(variables, [&condition](const Expr& x) { return contains(condition, x); })) continue;
    const Fate fate = op.fate(question, condition);
    if (fate == Fate::discharged) met.push_back(condition);
    if (fate != Fate::unmet) continue;
    fail(Fault::unable, "The inner result holds only for {}. Split the range, or take the ops one at a time.",
         quote(condition));
  }
  call.given.hypotheses.erase_if(
      [&met](const Hypothesis& h) { return h.role == Role::stated && std::ranges::count(met, h.condition) > 0; });
}

Judgement conclude(const Op& op, Call& call, const Candidate& candidate, Verdict verdict) {
  Grounds grounds = std::move(call.given);
  grounds.add(call.used);
  grounds.add({.complete = candidate.complete, .remarks = candidate.remarks});
  if (candidate.remarks.conjecture) grounds.remarks.matched = candidate.value;
  grounds.add(op.name, verdict.warrant);
  grounds.hypotheses = std::move(verdict.hypotheses);
  return {candidate.value, std::move(grounds)};
}

Judgement by_methods(const Op& op, Call& call) {
  const std::unique_ptr<Question> question = op.read(call);
  discharge(op, call, *question);
  std::string reason = "No method found an answer. Try a simpler form, 'assume', or a numerical op.";
  for (const auto& method : op.methods) {
    check_effort();
    call.used = {};
    std::optional<Candidate> candidate;
    std::optional<Verdict> verdict;
    try {
      candidate = method(*question);
      if (!candidate) continue;
      verdict = check_candidate(op, call, *question, *candidate);
    } catch (const Failure& failure) {
      // A division by zero on a method's way is no claim about the question.
      if (failure.fault() != Fault::unable && failure.fault() != Fault::undefined) throw;
      if (failure.fault() == Fault::unable) reason = failure.what();
      continue;
    }
    if (!verdict) {
      reason = "What was found failed its check, and is withheld. Try another form, or 'assume'.";
    } else if (candidate->has_value()) {
      return conclude(op, call, *candidate, *std::move(verdict));
    } else if (verdict->warrant.status() != Status::unchecked) {
      throw Failure(Fault::undefined, candidate->why_none);
    }
  }
  fail(Fault::unable, "{}: {}", op.name, reason);
}

}  // namespace

std::optional<Verdict> check_candidate(const Op& op, Call& call, const Question& question, const Candidate& candidate) {
  Hypotheses needed = candidate.inherited.value_or(call.given.hypotheses);
  needed.add(call.used.hypotheses);
  for (const Expr& condition : candidate.conditions) needed.add(condition);
  for (const Expr& condition : candidate.tacit_conditions) needed.add(condition, Role::tacit);
  const std::optional<Warrant> proved = by_kernel(op, call, question, candidate, needed);
  if (proved && !op.always_tested) return Verdict{*proved, std::move(needed)};
  const Check check = op.test ? op.test(question, candidate) : refuted();
  if (check.refuted()) return std::nullopt;
  for (const Expr& condition : proved ? Exprs() : check.conditions) needed.add(condition);
  return Verdict{proved.value_or(Warrant(check)), std::move(needed)};
}

Judgement answer(const Op& op, Call& call) {
  const std::optional<Placeholders> hidden = hide_opaque_terms(op, call);
  return hidden ? with_opaque_terms(by_methods(op, call), *hidden) : by_methods(op, call);
}

}  // namespace reckon
