#include "math/areas/claims/ops.h"

#include "base/text.h"
#include "math/areas/claims/cases.h"
#include "math/areas/claims/derivations.h"
#include "math/areas/claims/unknown_claims.h"
#include "math/term/print.h"

namespace reckon {
namespace {

// These ops hold their claim, and evaluate it by having the kernel rule on its parts. That is done as the question is
// read, so that an error in the claim reaches the caller as one in any other argument does.
struct Verification : Question {
  explicit Verification(Call& call) : Question(call) {
    if (call.evaluator != nullptr) ruling = rule_on_written({call.evaluator, call.frame}, claim);
  }
  Expr claim = required("claim", takes::held);
  Ruling ruling;
};

// Its value may be used inside another condition, so it must not depend on a free symbol.
Ruling rule_on_quantifier(ClaimSite site, const Expr& raw) {
  const Proposition p = read_proposition(site, raw);
  Ruling ruling = rule_on_proposition(site, p);
  if (const Exprs free = free_symbols(p); ruling.fails() && !free.empty()) {
    fail(Fault::unable,
         "It fails for {}, but may hold for other values of {}. Quantify that too, or put the whole claim in "
         "verify(...).",
         ruling.counterexample, quote(free[0]));
  }
  if (ruling.fails() && has_unknowns(p)) {
    fail(Fault::unable, "It fails for {}, but may hold for others. Put the whole claim in verify(...).",
         ruling.counterexample);
  }
  if (raw.is_named("exists")) ruling.counterexample.clear();  // It could only repeat the claim.
  return ruling;
}

template <bool kExists>
struct Quantification : Question {
  explicit Quantification(Call& call) : Question(call) {
    if (call.evaluator == nullptr) return;
    const Expr raw =
        Expr::raw(Kind::call, {call.arguments[0].written.value_or(list(vars)), claim}, kExists ? "exists" : "forall");
    ruling = rule_on_quantifier({call.evaluator, call.frame}, raw);
  }
  Exprs vars = required("vars", takes::unknowns);
  Expr claim = required("claim", takes::held);
  Ruling ruling;
};

// The parts that the kernel did not prove have left their warrants, so the answer is no surer than they are.
template <typename Q>
Op declare_ruled(Declaration<Q> op) {
  op.methods = {[name = op.name](const Q& q) {
    Grounds grounds = q.ruling.grounds;
    if (auto weakest = grounds.warrants.extract(kVerify)) grounds.add(name, weakest.mapped());
    q.rest_on(grounds);
    Candidate verdict(q.ruling.verdict);
    verdict.remarks.counterexample = q.ruling.counterexample;
    if (!q.ruling.witness.empty()) verdict.remarks.note(fmt::format("It holds with {}.", q.ruling.witness));
    return verdict;
  }};
  op.statement = [](const Q& q, const Candidate& verdict) -> std::optional<Statement> {
    if (!verdict.has_value()) return std::nullopt;
    return Statement{equation(verdict.value, q.ruling.verdict), join(q.ruling.proofs, "; ")};
  };
  return declare(std::move(op));
}

}  // namespace

std::vector<Op> claim_ops() {
  return {
      declare_ruled<Verification>({
          .name = kVerify,
          .doc = "Decides a claim for all values that 'assume' allows: true (proved), false (with a counterexample), "
                 "likely (tested only) or unknown. It takes equations, inequalities, divisibility, not, =>, <=>, xor, "
                 "forall and exists; a list, for one verdict each; or a chain a = b = c, and names the first link that "
                 "fails. An indefinite integral is up to a constant.",
          .examples = {{"verify((a + b)^2 = a^2 + 2*a*b + b^2)", "true"},
                       {"verify([sqrt(x^2) = x, x^2 + y^2 >= 2*x*y])", "[false, true]"},
                       {"verify(x^2 = x => x = 1)", "false"},
                       {"verify(integrate(2*x, x) = x^2 + C)", "true"}},
          .keywords = "prove check identity equal equivalent true conjecture derivation steps mistake logic tautology "
                      "implies implication iff xor",
          .decides_conditions = true,
      }),
      declare_ruled<Quantification<false>>({
          .name = "forall",
          .doc = "Whether the claim holds for all values of a name, or of a list of names, with verify's verdicts. "
                 "They are real unless 'assume' says otherwise. It nests, and may stand inside verify.",
          .examples = {{"forall(x, exists(y, y > x))", "true"}, {"forall([x, y], x*y >= 0)", "false"}},
          .keywords = "every universal quantifier",
      }),
      declare_ruled<Quantification<true>>({
          .name = "exists",
          .doc = "Whether the claim holds for some values of a name, or of a list of names, with verify's verdicts. "
                 "They are real unless 'assume' says otherwise. It nests, and may stand inside verify.",
          .examples = {{"exists(x, x^2 = 2)", "true"}, {"exists(y, forall(x, y > x))", "false"}},
          .keywords = "there is some existential quantifier witness",
      }),
  };
}

}  // namespace reckon
