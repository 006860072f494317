#include "math/language/evaluator.h"

#include <algorithm>
#include "base/scoped.h"
#include "base/text.h"
#include "math/arith/attempt.h"
#include "math/language/answering.h"
#include "math/language/solutions.h"
#include "math/language/transformed_unknowns.h"
#include "math/methods/rounding.h"
#include "math/term/algebra.h"
#include "math/term/constructs.h"
#include "math/term/facts.h"
#include "math/term/functions.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr int kMaxDepth = 2500;
constexpr std::string_view kEvaluated = "#value";

// A branch needs its hypotheses only where it is taken.
Hypotheses guarded(const Hypotheses& own, const Expr& guard, const Scope& scope) {
  Hypotheses kept;
  const Exprs known = scope.assuming(conjuncts_of(guard)).assumptions;
  for (const Hypothesis& each : own) {
    if (within(kGlance, [&] { return prove(each.condition, known); })) continue;
    const Expr elsewhere = call("not", {guard});
    kept.add(elsewhere == each.condition ? elsewhere : call("or", {elsewhere, each.condition}), each.role);
  }
  return kept;
}

// The guard x > 1 says nothing of the variable in integrate(x, x, 0, x), which only has the same name.
bool binds_symbol_of(const Expr& guard, const Expr& raw, const Catalog& catalog) {
  return any_part(raw, [&](const Expr& part) {
    const Op* op = part.is(Kind::call) && part.size() > 1 ? catalog.find(part.name()) : nullptr;
    if (op == nullptr || op->parameters.size() < 2 || !binds(op->parameters[1].takes)) return false;
    return any_part(part[1], [&guard](const Expr& name) { return name.is(Kind::symbol) && contains(guard, name); });
  });
}

// An op that takes integers waits until its symbols have values. A function of the same name covers other arguments.
std::optional<Expr> waiting_call(const Op& op, const Arguments& arguments) {
  Exprs given;
  bool waits = false;
  for (size_t i = 0; i < op.parameters.size(); ++i) {
    if (!arguments[i].value) continue;
    const Expr& value = given.emplace_back(*arguments[i].value);
    const Takes takes = op.parameters[i].takes;
    if ((takes != Takes::integer && takes != Takes::digits) || value.is_integer()) continue;
    waits = find_function(op.name) != nullptr || (value.has_symbols() && op.parameters[0].takes == Takes::integer);
    if (waits) continue;
    fail(Fault::bad_input, "In {}, {} must be a whole number, not {}.", usage(op), op.parameters[i].name, quote(value));
  }
  return waits ? std::optional(call(op.name, given)) : std::nullopt;
}

// Where the input has a value or is real was the op's own concern, for each variable that it has removed.
void close_binder(const Call& call, const Exprs& variables, Judgement& judgement) {
  const bool removes = std::ranges::any_of(call.parameters, [&call](const Parameter& parameter) {
    const bool is_given = call.arguments[&parameter - call.parameters.data()].value.has_value();
    return is_given && (parameter.takes == Takes::bound || parameter.takes == Takes::point);
  });
  const auto is_gone = [&](const Expr& symbol) {
    const bool is_own = symbol.name().starts_with('~') || (removes && std::ranges::count(variables, symbol) > 0);
    return is_own && !contains(judgement.value, symbol);
  };
  judgement.grounds.hypotheses.erase_if([&](const Hypothesis& h) {
    return h.role == Role::real || (h.role == Role::defined && std::ranges::any_of(symbols_of(h.condition), is_gone));
  });
}

}  // namespace

Expr under_conditions(const Expr& raw, const Exprs& conditions) {
  if (conditions.empty()) return raw;
  return Expr::raw(Kind::call, {raw, Expr::raw(Kind::call, conditions, "list")},
                   std::string(construct::kUnderConditions));
}

Expr as_evaluated(const Expr& value) { return Expr::raw(Kind::call, {value}, std::string(kEvaluated)); }

bool is_evaluated(const Expr& raw) { return raw.is_named(kEvaluated); }

Expr without_conditions(const Expr& raw) {
  if (!raw.is_raw()) return raw;
  if (raw.is_named(kEvaluated)) return raw[0];
  if (raw.is_named(construct::kUnderConditions)) return without_conditions(raw[0]);
  return Expr::raw(raw.kind(), mapped(raw.args(), without_conditions), raw.name());
}

Facts Evaluator::assumed_of(const std::string& name) const {
  const auto declared = declared_.find(name);
  return declared == declared_.end() ? kReal : declared->second;
}

Judgement Evaluator::evaluate(const Expr& raw, const Frame& frame) {
  Judgement judgement;
  judgement.value = term(raw, frame, judgement.grounds);
  return judgement;
}

Expr Evaluator::term(const Expr& raw, const Frame& frame, Grounds& grounds) {
  if (raw.is(Kind::symbol)) return lookup(raw.name(), frame, grounds);
  if (raw.size() == 0 && !raw.is(Kind::call)) return raw;
  const Scoped deeper(depth_, depth_ + 1);
  if (depth_ > kMaxDepth) fail(Fault::too_large, "The definitions are nested more than 2500 deep.");
  if (!raw.is(Kind::call)) return arithmetic(raw, frame, grounds);
  if (raw.is_list()) return list(mapped(raw.args(), [&](const Expr& item) { return term(item, frame, grounds); }));
  if (raw.is_call("piecewise") && raw.size() % 2 == 1) return branches(raw, frame, grounds);
  if (raw.is_named(kEvaluated)) return raw[0];
  if (raw.is_named(construct::kUnderConditions)) return earlier_result(raw, frame, grounds);
  if (raw.is_named(construct::kDot) || raw.is_named(construct::kCross) || raw.is_named("matrix_power"))
    return linear_product(raw, frame, grounds);
  if (interpreter != nullptr && interpreter->runs(raw)) return interpreter->run(raw, frame, grounds);
  if (construct::is_construct(raw) || construct::is_defined_call(raw))
    fail(Fault::bad_input, "{} is part of a program, and can stand only in 'expr' or 'vars'.", quote(raw));
  if (construct::is_indexed(raw)) return member_of_family(raw, frame, grounds);
  const Op* op = catalog_.find(raw.name());
  const bool is_unknown_function = raw.size() == 1 && frame.bound.contains(raw.name() + "'");
  if (op == nullptr || is_unknown_function) return function(raw, frame, grounds);
  const auto is_whole = [](const Parameter& parameter) { return parameter.takes == Takes::integer; };
  return std::ranges::all_of(op->parameters, is_whole) ? of_whole_numbers(*op, raw, frame, grounds)
                                                       : apply(*op, raw, frame, grounds);
}

Exprs Evaluator::values_of(const Exprs& raw, const Frame& frame, Grounds& grounds) {
  return mapped(raw, [&](const Expr& each) { return value_of(each, frame, grounds); });
}

Expr Evaluator::lookup(const std::string& name, const Frame& frame, Grounds& grounds) {
  if (const auto bound = frame.bound.find(name); bound != frame.bound.end()) return bound->second;
  if (const auto defined = definitions_.find(name); defined != definitions_.end()) {
    if (defined->second.is_number()) return defined->second;
    if (const Expr symbol = Expr::symbol(name); interpreter != nullptr && interpreter->runs(symbol))
      return interpreter->run(symbol, frame, grounds);
    const auto inner = std::make_unique<Frame>(frame);  // Definitions nest deeply, so it is kept off the stack.
    if (!inner->expanding.insert(name).second)
      fail(Fault::bad_input, "In 'vars', {} is defined by itself. Use subs(...) to replace a symbol.", name);
    return term(defined->second, *inner, grounds);
  }
  if (declared_.contains(name)) return Expr::symbol(name, assumed_of(name));
  if (name == "E" || name == "I") {
    grounds.remarks.note(
        name == "E" ? "E was read as e = 2.718... To use it as a symbol, name it in 'assume', as \"E real\"."
                    : "I was read as the imaginary unit. To use it as a symbol, name it in 'assume', as \"I real\".");
    return name == "E" ? euler_e() : imaginary_unit();
  }
  return is_constant_name(name) ? Expr::constant(name) : Expr::symbol(name);
}

// x_(1) is the name x_1, which may have a value. In an index, i is a symbol.
Expr Evaluator::member_of_family(const Expr& raw, const Frame& frame, Grounds& grounds) {
  const auto inner = std::make_unique<Frame>(frame);
  if (!is_defined("i")) inner->bound.try_emplace("i", Expr::symbol("i", assumed_of("i")));
  const Exprs indices = operands_of(raw, *inner, grounds);
  if (indices.empty() || !std::ranges::all_of(indices, is_scalar))
    fail(Fault::bad_input, "An index is a number or a formula.");
  std::vector<std::string> digits;
  for (const Expr& index : indices) {
    if (!index.is_integer() || index.value() < 0) return call(raw.name(), indices);
    digits.push_back(to_text(index));
  }
  return lookup(raw.name() + join(digits, "_"), frame, grounds);
}

// An op of whole numbers maps over lists, as a function does.
Expr Evaluator::of_whole_numbers(const Op& op, const Expr& raw, const Frame& frame, Grounds& grounds) {
  if (std::ranges::any_of(raw.args(), looks_named) || std::ranges::all_of(raw.args(), &Expr::is_number))
    return apply(op, raw, frame, grounds);
  const Exprs operands = operands_of(raw, frame, grounds);
  if (std::ranges::any_of(operands, &Expr::is_list)) return on_lists(raw, operands, frame, grounds);
  return apply(op, Expr::raw(Kind::call, mapped(operands, as_evaluated), raw.name()), frame, grounds);
}

// A branch that is not taken may be undefined, so it is not evaluated.
Expr Evaluator::branches(const Expr& raw, const Frame& frame, Grounds& grounds) {
  Exprs parts;
  Exprs passed_over;  // The negations of the conditions so far.
  const auto under = [&](const Expr& own_raw, const Expr& guard) {
    Frame inner = frame;
    // No sample meets an equation, so one in the scope would leave the branch unchecked.
    std::ranges::copy_if(conjuncts_of(guard), std::back_inserter(inner.scope.assumptions), [&](const Expr& e) {
      return e.is_among("< <= > >= !=") && !binds_symbol_of(e, own_raw, catalog_);
    });
    Judgement own = evaluate(own_raw, inner);
    own.grounds.hypotheses = guarded(own.grounds.hypotheses, guard, frame.scope);
    grounds.add(own.grounds);
    return canonical(own.value);
  };
  for (size_t i = 0; i < raw.size(); i += 2) {
    const Expr reached = call("and", passed_over);
    const bool is_last = i + 1 == raw.size();
    Expr condition = is_last ? boolean(true) : under(raw[i], reached);
    if (condition.is_integer()) condition = boolean(condition != 0);  // As in Python.
    if (!is_condition(condition)) fail(Fault::bad_input, "Write piecewise(condition, value, ..., otherwise).");
    const std::optional<bool> holds = decide(condition);
    if (holds == false) continue;
    if (!holds) parts.push_back(condition);
    parts.push_back(under(raw[is_last ? i : i + 1], holds ? reached : call("and", {reached, condition})));
    if (holds) break;
    passed_over.push_back(call("not", {condition}));
  }
  return call("piecewise", parts);
}

Expr Evaluator::earlier_result(const Expr& raw, const Frame& frame, Grounds& grounds) {
  for (const Expr& written : raw[1].args()) {
    const Expr condition = canonical(evaluate(written, frame).value);
    if (decide(condition) == false || any_part(condition, &Expr::is_list))
      fail(Fault::unable, "An input holds only for {}. Put the value in before that op.", quote(written));
    grounds.hypotheses.add(condition);
    if (condition.is_call("!=")) grounds.hypotheses.add(relation("!=", condition[0] - condition[1], 0), Role::defined);
  }
  return term(raw[0], frame, grounds);
}

Expr Evaluator::apply(const Op& op, const Expr& raw, const Frame& frame, Grounds& grounds) {
  if (const std::optional<Judgement> found = for_transformed_unknowns(op, raw, frame, *this)) {
    grounds.add(found->grounds);
    return found->value;
  }
  const auto call = std::make_unique<Call>(prepare(op, raw, frame));
  if (const std::optional<Expr> waiting = waiting_call(op, call->arguments)) {
    grounds.add(call->given);
    return *waiting;
  }
  Exprs variables;
  for (size_t i = 0; i < op.parameters.size(); ++i) {
    const Takes takes = op.parameters[i].takes;
    const std::optional<Expr>& value = call->arguments[i].value;
    for (const Expr& x : value&& binds(takes) && takes != Takes::functions ? symbols_of(*value) : Exprs()) {
      if (takes != Takes::variables) call->given.hypotheses.state_those_on(x);
      if (takes != Takes::unknowns) variables.push_back(x);
    }
  }
  require_allowed_values(*call);
  Judgement judgement = answer(op, *call);
  close_binder(*call, variables, judgement);
  Substitution later;  // A variable that has a value, in `vars` or from an op outside, takes it once the op has run.
  for (const Expr& x : variables) {
    const auto outer = frame.bound.find(x.name());
    const auto speaks_of_it = [&x](const Hypothesis& h) { return contains(h.condition, x); };
    if (!contains(judgement.value, x) && std::ranges::none_of(judgement.grounds.hypotheses, speaks_of_it)) continue;
    if (is_defined(x.name()) || (outer != frame.bound.end() && outer->second != x))
      later[x] = as_numbers(value_of(x, frame, grounds));
  }
  for (const auto& [name, value] : frame.bound) {
    if (!call->frame.bound.contains(name)) later[Expr::symbol(name)] = as_numbers(value);
  }
  if (!later.empty()) {
    judgement.grounds.hypotheses = judgement.grounds.hypotheses.at(later);
    const Judgement instance = resolve(substitute(canonical(judgement.value), later), frame);
    judgement.value = instance.value;
    judgement.grounds.add(instance.grounds);
  }
  grounds.add(judgement.grounds);
  return judgement.value;
}

Judgement Evaluator::resolve(const Expr& e, const Frame& frame) {
  const auto is_ready = [this](const Expr& part) {
    const Op* op = part.is(Kind::call) && find_function(part.name()) == nullptr ? catalog_.find(part.name()) : nullptr;
    if (op == nullptr || !part.has_symbols()) return op != nullptr;
    // legendre(n, x) waits for n alone.
    return part.size() == 2 && op->parameters.size() == 2 && op->parameters[0].takes == Takes::integer &&
           op->parameters[1].takes == Takes::any && !part[0].has_symbols();
  };
  Judgement judgement;
  const auto run = [&](const Expr& part) { return is_ready(part) ? value_of(part, frame, judgement.grounds) : part; };
  judgement.value = round_constants(any_part(e, is_ready) ? rewrite_up(e, run) : e);
  return judgement;
}

}  // namespace reckon
