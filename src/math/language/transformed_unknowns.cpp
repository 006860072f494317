#include "math/language/transformed_unknowns.h"

#include <algorithm>
#include "math/term/print.h"
#include "math/term/transformed.h"

namespace reckon {

std::optional<Judgement> for_transformed_unknowns(const Op& op, const Expr& raw, const Frame& frame,
                                                  Evaluator& evaluator) {
  if (op.parameters.size() < 2 || op.parameters[1].takes != Takes::unknowns || op.parameters[0].takes == Takes::held ||
      raw.size() < 2)
    return std::nullopt;
  const Exprs written = raw[1].is_list() ? raw[1].args() : Exprs{raw[1]};
  const auto is_op = [&evaluator](const Expr& e) {
    return e.is(Kind::call) && evaluator.catalog().find(e.name()) != nullptr;
  };
  if (written.empty() || !std::ranges::all_of(written, is_op)) return std::nullopt;
  Substitution names;
  Substitution terms;
  const Exprs unknowns =
      mapped(written, [&](const Expr& item) { return canonical(evaluator.evaluate(item, frame).value); });
  if (!std::ranges::all_of(unknowns, is_transformed)) return std::nullopt;
  for (const Expr& term : unknowns) terms[names[term] = Expr::symbol(to_text(term))] = term;
  Judgement result = evaluator.evaluate(raw[0], frame);
  Exprs args = raw.args();
  args[0] = as_evaluated(substitute(canonical(result.value), names));
  args[1] = Expr::raw(Kind::call, substitute(list(unknowns), names).args(), "list");
  Judgement own = evaluator.evaluate(Expr::raw(Kind::call, args, raw.name()), frame);
  own.grounds.hypotheses = own.grounds.hypotheses.at(terms);
  result.grounds.add(own.grounds);
  result.value = substitute(canonical(own.value), terms);
  return result;
}

}  // namespace reckon
