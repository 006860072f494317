#include "math/areas/algebra/substitution.h"

#include <algorithm>
#include "math/arith/attempt.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/methods/simplify.h"
#include "math/term/algebra.h"

namespace reckon {
namespace {

constexpr const char* kDivisionByZero = "Division by zero. For the behaviour nearby, try limit(...).";

bool puts_in_a_list(const Substitution& values) {
  return std::ranges::any_of(values, [](const auto& v) { return v.first.is(Kind::symbol) && v.second.is_list(); });
}

// Matrices do not commute, so they go in before anything is simplified.
Judgement instance_of(const Replacement& q, const Substitution& values) {
  if (puts_in_a_list(values)) return q.judge(q.argument("expr").written.value_or(q.expr), values);
  for (const Expr& below : q.argument("expr").grounds.hypotheses.denominators()) {
    if (substitute(below, values) == 0) throw Failure(Fault::undefined, kDivisionByZero);
  }
  return q.resolve(substitute(q.expr, values));
}

// The values go into the hypotheses of the formula, and not into those that they came with themselves.
Hypotheses hypotheses_at(const Replacement& q, const Substitution& values) {
  Hypotheses all = puts_in_a_list(values) ? Hypotheses() : q.argument("expr").grounds.hypotheses.at(values);
  for (const char* name : {"var", "value"}) all.add(q.argument(name).grounds.hypotheses);
  return all;
}

void require_real_values(const Replacement& q, const Substitution& values) {
  if (!has_call(q.argument("expr").written.value_or(0), "sqrt abs re im conj arg")) return;
  for (const auto& [name, value] : values) {
    if (name.is(Kind::symbol) && name.known(kReal) && !value.has_symbols() && contains(value, imaginary_unit()))
      fail(Fault::bad_input, "{0} was taken to be real. Add \"{0} complex\" to 'assume'.", name.name());
  }
}

}  // namespace

Substitution Replacement::values() const {
  Substitution all;
  const Exprs names = var.is_list() ? var.args() : Exprs{var};
  const Exprs given_values = !value ? names : var.is_list() && value->is_list() ? value->args() : Exprs{*value};
  if (names.size() != given_values.size()) fail(Fault::bad_input, "Give one value for each variable.");
  for (size_t i = 0; i < names.size(); ++i) {
    const bool paired = !value && (names[i].is_call("=") || (names[i].is_list() && names[i].size() == 2));
    if (!value && !paired) fail(Fault::bad_input, "Write subs(expr, x, value), or subs(expr, [x = 1, y = 2]).");
    all[paired ? names[i][0] : names[i]] = paired ? names[i][1] : given_values[i];
  }
  return all;
}

Candidate by_replacing(const Replacement& q) {
  const Substitution values = q.values();
  require_real_values(q, values);
  const Hypotheses inherited = hypotheses_at(q, values);
  try {
    const Judgement instance = instance_of(q, values);
    q.rest_on(instance.grounds);
    Candidate answer(instance.value.has_symbols() || puts_in_a_list(values) ? instance.value : tidy(instance.value));
    answer.inherited = inherited;
    return answer;
  } catch (const Failure& failure) {
    if (failure.fault() != Fault::undefined) throw;
    return Candidate::no_value(failure.what());
  }
}

std::optional<Statement> is_instance(const Replacement& q, const Candidate& answer) {
  if (!answer.has_value()) return std::nullopt;
  return Statement{equation(instance_of(q, q.values()).value, answer.value), "it is the input with the values put in"};
}

Check test_instance(const Replacement& q, const Candidate& answer) {
  constexpr size_t kSamples = 3;
  const Substitution values = q.values();
  const auto is_plain = [](const auto& v) {
    return v.first.is(Kind::symbol) && is_scalar(v.second) && !v.second.has_infinity();
  };
  // Poles are known to the automatic simplifications, which are trusted, and an inner op has checked its own claim.
  if (!answer.has_value())
    return tested_if(!unless_refused([&] { return std::optional(instance_of(q, values)); }), "the values meet a pole");
  if (!is_scalar(answer.value) || !std::ranges::all_of(values, is_plain))
    return unchecked("only the replacement of symbols in a formula is checked");
  Exprs all = {q.expr, answer.value};
  for (const auto& entry : values) all.push_back(entry.second);
  const Exprs symbols = answer.value.has_symbols() ? symbols_of(list(all)) : Exprs();
  return for_samples(symbols, kSamples, q.scope, [&](const Substitution& sample) {
    const Truth same = agree([&] {
      const Point point = to_point(sample);
      Point moved = point;
      for (const auto& [name, value] : values) moved.emplace_back(name, enclose(value, point));
      return std::pair(enclose(q.expr, moved), enclose(answer.value, point));
    });
    if (same == Truth::unknown) return unchecked("it has no numerical value");
    return tested_if(same == Truth::yes, "ball arithmetic on the input gives the same 30 digits");
  });
}

}  // namespace reckon
