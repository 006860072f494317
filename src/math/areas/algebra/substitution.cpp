#include "math/areas/algebra/substitution.h"

#include <algorithm>
#include "math/areas/algebra/definitions.h"
#include "math/arith/attempt.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/language/evaluator.h"
#include "math/methods/conditions.h"
#include "math/methods/simplify.h"
#include "math/term/algebra.h"
#include "math/term/constructs.h"
#include "math/term/functions.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr const char* kDivisionByZero = "Division by zero. For the behaviour nearby, try limit(...).";

bool puts_in_a_list(const Substitution& values) {
  return std::ranges::any_of(values, [](const auto& v) { return v.first.is(Kind::symbol) && v.second.is_list(); });
}

// A part with no value may have cancelled, as in log(x) - log(x) at 0. This fails as `undefined` then.
void require_values_as_written(const Replacement& q, const Substitution& values) {
  const std::optional<Expr>& written = q.argument("expr").written;
  const auto is_op = [](const Expr& e) { return e.is(Kind::call) && is_scalar(e) && find_function(e) == nullptr; };
  const auto is_point = [](const auto& v) {
    return v.first.is(Kind::symbol) && is_scalar(v.second) && !v.second.has_symbols();
  };
  if (written && std::ranges::all_of(values, is_point) && !any_part(*written, is_op)) q.judge(*written, values);
}

Interpretation meaning_of(const Replacement& q, const Substitution& values) {
  return interpretation_of(values, q.expr, q.argument(q.value ? "value" : "var").grounds);
}

// Matrices do not commute, so they go in before anything is simplified.
Judgement instance_of(const Replacement& q, const Substitution& values) {
  if (puts_in_a_list(values)) return q.judge(q.argument("expr").written.value_or(q.expr), values);
  const Interpretation meaning = meaning_of(q, values);
  for (const Expr& below : q.argument("expr").grounds.hypotheses.denominators()) {
    if (meaning.of(below) == 0) throw Failure(Fault::undefined, kDivisionByZero);
  }
  require_values_as_written(q, values);
  return interpreted(q, meaning, q.expr);
}

// The values go into the hypotheses of the formula, and not into those that they came with themselves.
Hypotheses hypotheses_at(const Replacement& q, const Substitution& values) {
  const Hypotheses& own = q.argument("expr").grounds.hypotheses;
  Hypotheses all = puts_in_a_list(values) ? Hypotheses() : interpreted(meaning_of(q, values), own);
  for (const char* name : {"var", "value"}) all.add(q.argument(name).grounds.hypotheses);
  return all;
}

// Whether some part of the formula was simplified in a way that needs the symbol to be real, as (x^2)^(1/2) is.
bool rests_on_being_real(const Replacement& q, const Expr& x) {
  return any_part(q.argument("expr").written.value_or(0), [&](const Expr& part) {
    const bool may_need_it = part.is_among("log sqrt cbrt abs sign heaviside min max re im conj arg atan2 piecewise") ||
                             (part.is(Kind::pow) && !part[1].is_integer());
    const auto value_with = [&](Facts facts) { return q.judge(part, {{x, Expr::symbol(x.name(), facts)}}).value; };
    // A definition is not written here, so only its value can show it.
    const bool may_be_defined = (part.is(Kind::symbol) && part != x) || construct::is_defined_call(part);
    return (may_be_defined || (may_need_it && contains(part, x))) &&
           unless_refused([&] { return value_with(kReal) != value_with(0); });
  });
}

// The formula was simplified under what is assumed of each variable, so its value must keep to that.
Exprs conditions_on_values(const Replacement& q, const Substitution& values) {
  Exprs assumed = q.scope.assumptions;
  Substitution scalars;
  for (const auto& [x, value] : values) {
    if (!x.is(Kind::symbol) || !is_scalar(value)) continue;
    scalars[x] = value;
    const Expr plain = Expr::symbol(x.name());
    const bool strict = x.known(kNonzero);
    if (x.known(kNonnegative)) assumed.push_back(relation(strict ? ">" : ">=", plain, 0));
    if (x.known(kNonpositive)) assumed.push_back(relation(strict ? "<" : "<=", plain, 0));
    if (strict && !x.known(kNonnegative) && !x.known(kNonpositive)) assumed.push_back(relation("!=", plain, 0));
    if (x.known(kReal) && !value.known(kReal) && rests_on_being_real(q, x))
      assumed.push_back(equation(call("im", {Expr::symbol(x.name(), 0)}), 0));
    if (x.known(kInteger)) assumed.push_back(equation(call("floor", {plain}), plain));
  }
  Exprs conditions;
  for (const Expr& assumption : assumed) {
    const Expr instance =
        unless_refused([&] { return std::optional(substitute(assumption, scalars)); }).value_or(boolean(false));
    if (instance == assumption) continue;
    const Truth holds = holds_exactly(q.resolve(instance).value, {}, q.scope);
    if (holds == Truth::no && !instance.has_symbols())
      fail(Fault::bad_input, "A value is outside what 'assume' says: {}. Change one of them.", quote(assumption));
    if (holds != Truth::yes && !instance.has_infinity()) conditions.push_back(instance);
  }
  return conditions;
}

// A constant can be replaced only where its value has not been used, as it has once i^2 is -1.
void require_unused_constants(const Replacement& q, const Substitution& values) {
  const std::optional<Expr>& written = q.argument("expr").written;
  for (const auto& [name, value] : values) {
    if (!written || !name.is(Kind::constant)) continue;
    const Expr unknown = fresh_symbol();
    Substitution spellings = {{Expr::symbol(name.name()), unknown}};
    if (name == imaginary_unit() || name == euler_e()) spellings[Expr::symbol(name == euler_e() ? "E" : "I")] = unknown;
    if (canonical(q.judge(*written, spellings).value) != substitute(q.expr, name, unknown)) {
      fail(Fault::bad_input,
           "{} was taken as the constant. To use a name as a symbol, put it in 'assume', as in \"I real\".",
           name.name());
    }
  }
}

void require_real_values(const Replacement& q, const Substitution& values) {
  for (const auto& [name, value] : values) {
    if (name.is(Kind::symbol) && name.known(kReal) && !value.has_symbols() && contains(value, imaginary_unit()) &&
        (has_call(q.argument("expr").written.value_or(0), "sqrt abs re im conj arg") || rests_on_being_real(q, name)))
      fail(Fault::bad_input, "{0} was taken to be real. Add \"{0} complex\" to 'assume'.", name.name());
  }
}

Judgement at_each_solution(const Replacement& q, const Exprs& solutions) {
  const Expr formula = q.argument("expr").written.value_or(q.expr);
  const auto at = [&formula](const Expr& solution) {
    return Expr::raw(Kind::call, {formula, as_evaluated(solution)}, "subs");
  };
  return q.judge(Expr::raw(Kind::call, mapped(solutions, at), "list"));
}

Candidate by_each_solution(const Replacement& q, const Exprs& solutions) {
  try {
    const Judgement instances = at_each_solution(q, solutions);
    q.rest_on(instances.grounds);
    Candidate answer(instances.value);
    answer.inherited = q.argument("var").grounds.hypotheses;
    return answer;
  } catch (const Failure& failure) {
    if (failure.fault() != Fault::undefined) throw;
    return Candidate::no_value(failure.what());
  }
}

// SymPy puts pairs in one after another.
void require_order_to_be_moot(const Exprs& pairs) {
  for (auto pair = pairs.begin(); pair != pairs.end(); ++pair) {
    const auto is_reached = [&pair](const Expr& later) { return contains((*pair)[1], later[0]); };
    if (!pair->is_list() || std::none_of(pair + 1, pairs.end(), is_reached)) continue;
    fail(Fault::bad_input,
         "These pairs could go in at once or in turn. Write subs(expr, [x = y, y = 2]) or subs(subs(expr, x, y), y, "
         "2).");
  }
}

}  // namespace

std::optional<Exprs> Replacement::solutions() const {
  if (value || !var.is_list()) return std::nullopt;
  const std::optional<Expr>& written = argument("var").written;
  if (var.size() == 0) return written && written->is_list() ? std::nullopt : std::optional(Exprs());
  const auto is_equation = [](const Expr& e) { return e.is_call("="); };
  const auto is_of_system = [&](const Expr& e) { return e.is_list() && std::ranges::all_of(e.args(), is_equation); };
  const auto is_of_first = [&](const Expr& e) { return is_equation(e) && e[0] == var[0][0]; };
  const bool are_solutions =
      std::ranges::all_of(var.args(), is_of_system) || (var.size() > 1 && std::ranges::all_of(var.args(), is_of_first));
  return are_solutions ? std::optional(var.args()) : std::nullopt;
}

Substitution Replacement::values() const {
  Substitution all;
  const Exprs names = var.is_list() ? var.args() : Exprs{var};
  const Exprs given_values = !value ? names : var.is_list() && value->is_list() ? value->args() : Exprs{*value};
  if (names.size() != given_values.size()) fail(Fault::bad_input, "Give one value for each variable.");
  for (size_t i = 0; i < names.size(); ++i) {
    const bool paired = !value && (names[i].is_call("=") || (names[i].is_list() && names[i].size() == 2));
    if (!value && !paired) fail(Fault::bad_input, "Write subs(expr, x, value), or subs(expr, [x = 1, y = 2]).");
    const Expr& name = paired ? names[i][0] : names[i];
    if (!all.emplace(name, paired ? names[i][1] : given_values[i]).second)
      fail(Fault::bad_input, "{} is given two values. For several points, write [[x = 1, y = 2], [x = 3, y = 4]].",
           quote(name));
  }
  if (!value) require_order_to_be_moot(names);
  if (value && var.is(Kind::symbol) && var.name() == "O") {
    for (const Expr& rest : parts_where(expr, [](const Expr& e) { return e.is_call("O"); })) all[rest] = *value;
  }
  return all;
}

Candidate by_replacing(const Replacement& q) {
  if (const std::optional<Exprs> solutions = q.solutions()) return by_each_solution(q, *solutions);
  const Substitution values = q.values();
  require_unused_constants(q, values);
  require_real_values(q, values);
  const Exprs conditions = conditions_on_values(q, values);
  const Hypotheses inherited = hypotheses_at(q, values);
  try {
    const Judgement instance = instance_of(q, values);
    q.rest_on(instance.grounds);
    Candidate answer(instance.value.has_symbols() || puts_in_a_list(values) ? instance.value : tidy(instance.value));
    answer.conditions = conditions;
    answer.inherited = inherited;
    return answer;
  } catch (const Failure& failure) {
    if (failure.fault() != Fault::undefined) throw;
    return Candidate::no_value(failure.what());
  }
}

std::optional<Statement> is_instance(const Replacement& q, const Candidate& answer) {
  if (!answer.has_value()) return std::nullopt;
  const std::optional<Exprs> solutions = q.solutions();
  const Judgement instance = solutions ? at_each_solution(q, *solutions) : instance_of(q, q.values());
  return Statement{Placeholders().hide(equation(instance.value, answer.value)),
                   "it is the input with the values put in"};
}

Check test_instance(const Replacement& q, const Candidate& answer) {
  constexpr size_t kSamples = 3;
  if (const std::optional<Exprs> solutions = q.solutions()) {
    if (answer.has_value()) return unchecked("each value was checked by itself");
    return tested_if(!unless_refused([&] { return std::optional(at_each_solution(q, *solutions)); }),
                     "a solution meets a pole");
  }
  const Substitution values = q.values();
  const auto is_plain = [](const auto& v) {
    return v.first.is(Kind::symbol) && is_scalar(v.second) && !v.second.has_infinity();
  };
  // Poles are known to the automatic simplifications, which are trusted, and an inner op has checked its own claim.
  if (!answer.has_value())
    return tested_if(!unless_refused([&] { return std::optional(instance_of(q, values)); }), "the values meet a pole");
  if (!is_scalar(answer.value) || !std::ranges::all_of(values, is_plain) || !meaning_of(q, values).formulas.empty())
    return unchecked("only the replacement of symbols in a formula is checked");
  Exprs all = {q.expr, answer.value};
  for (const auto& entry : values) all.push_back(entry.second);
  const Exprs symbols = answer.value.has_symbols() ? symbols_of(list(all)) : Exprs();
  return for_samples(symbols, kSamples, q.scope, [&](const Substitution& sample) {
    const auto routes = [&] {
      const Point point = to_point(sample);
      Point moved = point;
      for (const auto& [name, value] : values) moved.emplace_back(name, enclose(value, point));
      return std::pair(enclose(q.expr, moved), enclose(answer.value, point));
    };
    const Truth same = agree(routes);
    if (same == Truth::unknown && answer.value.has_decimals() && routes().first.finite())
      return tested("ball arithmetic on the input agrees, as far as the decimals go");
    if (same == Truth::unknown) return unchecked("it has no numerical value");
    return tested_if(same == Truth::yes, "ball arithmetic on the input gives the same 30 digits");
  });
}

}  // namespace reckon
