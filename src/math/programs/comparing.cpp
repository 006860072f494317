#include "math/programs/comparing.h"

#include <algorithm>
#include "math/arith/attempt.h"
#include "math/methods/conditions.h"
#include "math/term/facts.h"
#include "math/term/print.h"

namespace reckon::programs {
namespace {

std::optional<bool> decided(const Expr& condition, const Scope& scope) {
  if (const std::optional<bool> plain = decide(condition)) return plain;
  if (!condition.has_symbols()) {
    const Truth truth = holds_exactly(condition, {}, scope);
    return truth == Truth::unknown ? std::nullopt : std::optional(truth == Truth::yes);
  }
  for (const bool answer : {true, false}) {
    if (within(kGlance, [&] { return prove(answer ? condition : call("not", {condition}), scope.assumptions); }))
      return answer;
  }
  return std::nullopt;
}

[[noreturn]] void cannot_decide(const Expr& condition) {
  fail(Fault::unable, "It is not known whether {}. {}", quote(condition),
       condition.has_symbols() ? "Give its symbols values, or say more in 'assume'."
                               : "Compare with a tolerance, as in abs(a - b) < 1e-9.");
}

bool has_lists(const Expr& e) { return is_relation(e) && (!is_scalar(e[0]) || !is_scalar(e[1])); }

int order_of_terms(const Expr& a, const Expr& b, const Run& run, bool by_parts) {
  if (a == b) return 0;
  if (a.is(Kind::text) && b.is(Kind::text)) return a.name().compare(b.name());
  if (!is_scalar(a) || !is_scalar(b)) fail(Fault::bad_input, "{} and {} have no order.", quote(a), quote(b));
  if (is_infinite(a) || is_infinite(b)) return a == infinity() || b == -infinity() ? 1 : -1;
  bool is_open = false;
  for (const auto& [sign, order] : {std::pair("<", -1), std::pair(">", 1), std::pair("=", 0)}) {
    const std::optional<bool> is_so = decided(relation(sign, a, b), run.frame.scope);
    if (is_so == true) return order;
    is_open |= !is_so;
  }
  if (by_parts && (a.has_symbols() || b.has_symbols())) return are_equal(Value(a), Value(b), run) ? 0 : compare(a, b);
  if (is_open) cannot_decide(relation("<", a, b));
  if (!by_parts)
    fail(Fault::bad_input, "{} and {} are not both real, so they have no order. Compare abs or re of them.", quote(a),
         quote(b));
  const auto parts = [](const Expr& z) { return Value(list({call("re", {z}), call("im", {z})})); };
  return order_of(parts(a), parts(b), run);
}

}  // namespace

std::optional<bool> settled(const Value& condition, const Run& run) {
  if (condition.is_truth() || condition.is_whole() || condition.is_list()) return condition.whole() != 0;
  const Expr e = canonical(condition.expr());
  if (e.is(Kind::text)) return !e.name().empty();
  return any_part(e, has_lists) ? std::nullopt : decided(is_condition(e) ? e : relation("!=", e, 0), run.frame.scope);
}

bool holds(const Value& condition, const Run& run) {
  if (const std::optional<bool> answer = settled(condition, run)) return *answer;
  const Expr e = condition.expr();
  const auto holds_too = [&run](const Expr& part) { return holds(Value(part), run); };
  if (e.is_among("and or"))
    return e.is_call("and") ? std::ranges::all_of(e.args(), holds_too) : std::ranges::any_of(e.args(), holds_too);
  if (!e.is_among("= !=")) cannot_decide(is_condition(e) ? e : relation("!=", e, 0));
  if (has_lists(e)) return are_equal(Value(e[0]), Value(e[1]), run) == e.is_call("=");
  if (!e[0].is(Kind::symbol) || !e[1].is(Kind::symbol)) cannot_decide(e);
  run.ledger.grounds().hypotheses.add(relation("!=", std::min(e[0], e[1]), std::max(e[0], e[1])));
  return e.is_call("!=");
}

bool are_equal(const Value& a, const Value& b, const Run& run) {
  if (a.is_whole() && b.is_whole()) return a.whole() == b.whole();
  if (a.is_list() || b.is_list()) {
    bool is_same = a.is_list() && b.is_list() && a.size() == b.size();
    for (long i = 0; is_same && i < a.size(); ++i) {
      count_item();
      is_same = are_equal(a.at(i), b.at(i), run);
    }
    return is_same;
  }
  if (a.is_truth() != b.is_truth()) return a.is_truth() ? are_equal(a.whole(), b, run) : are_equal(a, b.whole(), run);
  if (a.is_plain() && b.is_plain()) return identical(a, b);
  const Expr left = as_number(a).expr();
  const Expr right = as_number(b).expr();
  if (left.is(Kind::text) || right.is(Kind::text) || (left == right && !left.has_decimals())) return left == right;
  if (!is_scalar(left) || !is_scalar(right))
    fail(Fault::bad_input, "{} and {} cannot be compared.", quote(left), quote(right));
  return holds(Value(equation(left, right)), run);
}

int order_of(const Value& a, const Value& b, const Run& run, bool by_parts) {
  if ((a.is_whole() || a.is_truth()) && (b.is_whole() || b.is_truth()))
    return a.whole() < b.whole() ? -1 : a.whole() > b.whole() ? 1 : 0;
  if (a.is_number() && b.is_number()) return cmp(a.number(), b.number());
  if (!a.is_list() || !b.is_list()) return order_of_terms(as_number(a).expr(), as_number(b).expr(), run, by_parts);
  for (long i = 0; i < std::min(a.size(), b.size()); ++i) {
    count_item();
    if (const int order = order_of(a.at(i), b.at(i), run, by_parts); order != 0) return order;
  }
  return order_of(a.size(), b.size(), run);
}

}  // namespace reckon::programs
