#include "math/kernel/proof.h"

namespace reckon {

Expr as_term(const Proof& proof) {
  Exprs items = {Expr::text(proof.rule), list(proof.certificate)};
  for (const Proof& part : proof.parts) items.push_back(as_term(part));
  return list(items);
}

Proof as_proof(const Expr& term) {
  Proof proof{term[0].name(), term[1].args()};
  for (size_t i = 2; i < term.size(); ++i) proof.parts.push_back(as_proof(term[i]));
  return proof;
}

}  // namespace reckon
