// Runs an op: the one place where a candidate gets a status.
#pragma once

#include "math/language/op.h"

namespace reckon {

struct Verdict {
  Warrant warrant;
  Hypotheses hypotheses;  // All that the answer needs, with any that the test has added.
};

// Nothing if the candidate is refuted, or is not proved and the op has no test.
std::optional<Verdict> check_candidate(const Op& op, Call& call, const Question& question, const Candidate& candidate);

// The first candidate that is not refuted. Fails with `unable` if there is none.
Judgement answer(const Op& op, Call& call);

}  // namespace reckon
