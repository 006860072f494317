// The verdict on one condition with no logic in it but `and` and `or`. Every other claim is reduced to these.
#pragma once

#include "math/areas/claims/ruling.h"
#include "math/language/evaluator.h"

namespace reckon {

// Where a claim is read.
struct ClaimSite {
  Evaluator* evaluator;
  Frame frame;
  // Definitions, `all` and `any` are written out, and not run, so that a bare name inside them is a truth value.
  bool unfolds = false;

  Judgement judge(const Expr& raw) const {
    Judgement judgement = evaluator->evaluate(raw, frame);
    judgement.value = canonical(judgement.value);
    return judgement;
  }
};

// Whether `true` needs values that meet the premises, or they are only supposed, as in an implication.
enum class PremisesAre : std::uint8_t { met, supposed };

const Op& single_claim_op();  // It is in no catalog: verify calls it.

Call prepare_claim(const ClaimSite& site, const Expr& raw, PremisesAre premises = PremisesAre::met);
Ruling rule_on_prepared(Call& call);

// For a claim that has been evaluated, under further premises. `written` shows which of its symbols are counts.
Ruling rule_on_value(const ClaimSite& site, const Judgement& claim, const Expr& written, const Exprs& premises = {},
                     PremisesAre are = PremisesAre::met);

}  // namespace reckon
