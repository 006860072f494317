// Operators and functions on lists. A flat list is data, and goes entry by entry. A matrix does so only in a request
// that writes it as Wolfram or NumPy does.
#include <algorithm>
#include "math/language/evaluator.h"
#include "math/language/list_arithmetic.h"
#include "math/language/list_power.h"
#include "math/term/constructs.h"

namespace reckon {
namespace {

bool is_nested_list(const Expr& e) { return e.is_list() && !is_flat_list(e); }

// Whether linear algebra and arrays give different answers.
bool depends_on_dialect(const Expr& raw, const Exprs& operands) {
  if (std::ranges::none_of(operands, is_nested_list)) return false;
  const auto lists = std::ranges::count_if(operands, &Expr::is_list);
  if (raw.is(Kind::add)) return lists < std::ssize(operands);
  return !raw.is(Kind::mul) || lists > 1;
}

Expr raised(const Expr& base, const Expr& exponent, const Scope& scope, Grounds& grounds) {
  const Judgement power = list_power(base, exponent, scope);
  grounds.add(power.grounds);
  return power.value;
}

}  // namespace

Expr Evaluator::on_lists(const Expr& raw, const Exprs& operands, const Frame& frame, Grounds& grounds) {
  const bool transposes = raw.is(Kind::pow) && operands[1] == Expr::symbol("T");
  if (!transposes && depends_on_dialect(raw, operands) && habits.has_arrays) {
    if (!habits.has_matrices) return entry_by_entry(raw, operands, frame, grounds);
    fail(Fault::bad_input,
         "Wolfram and NumPy work entry by entry here, and a plain matrix does not. Write A @ B or matrix_power(A, n), "
         "or a "
         "comprehension for the entries.");
  }
  if (raw.is(Kind::add) || raw.is(Kind::mul)) return list_arithmetic(raw.kind(), operands);
  if (transposes || (raw.is(Kind::pow) && is_nested_list(operands[0])))
    return raised(operands[0], operands[1], frame.scope, grounds);
  if (std::ranges::any_of(operands, is_nested_list)) {
    fail(Fault::bad_input,
         "This takes numbers or a flat list, not a matrix. Try matrix_exp, or [[f(v) for v in row] for row in A].");
  }
  if (raw.is_call("abs") && habits.has_bars)
    fail(Fault::bad_input, "Bars around a list are unclear. Write norm(v), len(v) or [abs(a) for a in v].");
  if (raw.is_call("abs")) grounds.remarks.note("abs of a list goes entry by entry. For its length, write norm(v).");
  return entry_by_entry(raw, operands, frame, grounds);
}

// Wolfram pairs a flat list with the rows of a matrix and NumPy with its columns, so that is refused.
Expr Evaluator::entry_by_entry(const Expr& raw, const Exprs& operands, const Frame& frame, Grounds& grounds) {
  const Expr& model = *std::ranges::find_if(operands, &Expr::is_list);
  for (const Expr& operand : operands) {
    if (!operand.is_list() || (operand.size() == model.size() && is_flat_list(operand) == is_flat_list(model)))
      continue;
    fail(Fault::bad_input, "Only lists of one shape combine entry by entry. For a matrix product, write A @ B.");
  }
  Exprs entries;
  for (size_t i = 0; i < model.size(); ++i) {
    const Exprs own = mapped(operands, [i](const Expr& operand) { return operand.is_list() ? operand[i] : operand; });
    entries.push_back(std::ranges::any_of(own, &Expr::is_list)
                          ? entry_by_entry(raw, own, frame, grounds)
                          : term(Expr::raw(raw.kind(), mapped(own, as_evaluated), raw.name()), frame, grounds));
  }
  return list(entries);
}

// a @ b, a × b and matrix_power(A, n) mean the same in each dialect.
Expr Evaluator::linear_product(const Expr& raw, const Frame& frame, Grounds& grounds) {
  if (raw.size() != 2) fail(Fault::bad_input, "Write matrix_power(A, n).");
  const Exprs operands = operands_of(raw, frame, grounds);
  if (!construct::is_construct(raw)) return raised(operands[0], operands[1], frame.scope, grounds);
  const Exprs evaluated = mapped(operands, as_evaluated);
  if (!operands[0].is_list() || !operands[1].is_list()) return term(Expr::raw(Kind::mul, evaluated), frame, grounds);
  const auto is_vector = [](const Expr& e) {
    return is_flat_list(e) || (e.size() > 1 && is_matrix(e) && e[0].size() == 1);
  };
  if (!std::ranges::all_of(operands, is_vector)) return list_arithmetic(Kind::mul, operands);
  if (raw.is_named(construct::kCross)) {
    const Expr product = term(construct::make("cross", evaluated), frame, grounds);
    if (std::ranges::any_of(operands, is_flat_list)) return product;
    return list(mapped(product.args(), [](const Expr& entry) { return list({entry}); }));
  }
  const auto entry = [](const Expr& vector, size_t i) { return vector[i].is_list() ? vector[i][0] : vector[i]; };
  if (operands[0].size() != operands[1].size()) fail(Fault::bad_input, "A dot product needs vectors of one length.");
  Exprs products;
  for (size_t i = 0; i < operands[0].size(); ++i) products.push_back(entry(operands[0], i) * entry(operands[1], i));
  return add(products);
}

}  // namespace reckon
