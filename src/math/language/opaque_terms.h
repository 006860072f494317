// What an op sees of unknown functions, indexed names and sums of them.
//
// One that does not hang on the op's variables is a parameter like any other, and reaches the op as a symbol. One that
// does is declined here, unless the op's question says that its methods deal with that. So no method can take f(x) for
// a constant.
#pragma once

#include "math/language/op.h"
#include "math/term/folds.h"
#include "math/term/unknowns.h"

namespace reckon {

// A base of such a question. If it has no variables, nothing is hidden from it.
struct KnowsUnknowns {};
// Of one that also knows that its variable x_j may be a term of sum(x_i, i, 1, n).
struct KnowsMembers : KnowsUnknowns {};

// Changes the call's arguments, scope and hypotheses. With no opaque term in those, it does nothing.
std::optional<Placeholders> hide_opaque_terms(const Op& op, Call& call);
Judgement with_opaque_terms(Judgement judgement, const Placeholders& hidden);

Exprs premises_of(const Question& q);  // What is assumed, and what the arguments need, as that a bound is a count.

// By the op `sum` or `product`. No opaque part of the term hangs on the index.
Judgement total_by_op(const Question& q, const OpenFold& fold);
bool is_over_unknowns(const OpenFold& fold);  // An opaque part of its term hangs on the index.

}  // namespace reckon
