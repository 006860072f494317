#include "math/language/named_parts.h"

namespace reckon {

bool any_part_through_names(const Evaluator& evaluator, const Expr& raw, const Predicate& wanted) {
  std::set<std::string> seen;
  Exprs open = {raw};
  while (!open.empty()) {
    const Expr tree = open.back();
    open.pop_back();
    if (any_part(tree, wanted)) return true;
    for (const Expr& name : symbols_of(tree)) {
      if (evaluator.is_defined(name.name()) && seen.insert(name.name()).second)
        open.push_back(evaluator.definitions().at(name.name()));
    }
  }
  return false;
}

}  // namespace reckon
