// Arithmetic and functions on values, with the hypotheses that they need in order to have one.
#include <algorithm>
#include "base/text.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial_roots.h"
#include "math/evidence/zero.h"
#include "math/language/distribution_names.h"
#include "math/language/evaluator.h"
#include "math/language/list_arithmetic.h"
#include "math/language/solutions.h"
#include "math/language/suggestions.h"
#include "math/methods/rounding.h"
#include "math/term/algebra.h"
#include "math/term/domain.h"
#include "math/term/facts.h"
#include "math/term/functions.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kConfirmingBits = 96;        // A wrong rule is wrong in the first digits.
constexpr size_t kHeaviestConfirmed = 200;  // The rules have no cases that only a longer argument reaches.

// The special values of functions are many hand-written rules. Arb knows none of them.
Expr confirmed(const Expr& before, const Expr& after) {
  if (before.has_symbols() || before.has_infinity() || after.has_infinity() || !is_scalar(after) || before == after)
    return after;
  if (before.weight() > kHeaviestConfirmed || after.weight() > kHeaviestConfirmed) return after;
  const Precision working(kConfirmingBits);
  const Ball gap = enclose(before) - enclose(after);
  if (gap.finite() && !gap.may_be_zero())
    fail(Fault::unable, "The value of {} failed its check. Try N(...).", quote(before));
  return after;
}

bool is_zero_in_disguise(const Expr& e) {
  return e.size() > 0 && is_scalar(e) && !e.has_symbols() && !e.has_infinity() && !e.has_decimals() &&
         !e.known(kNonzero) && is_zero(e, {}) == Truth::yes;
}

bool is_surely_not_real(const Expr& e) {
  const auto parts = is_scalar(e) && !e.known(kReal) && !e.has_infinity() ? real_and_imaginary(e) : std::nullopt;
  return parts && parts->second.known(kNonzero);
}

void require_numbers(const Expr& operand) {
  if (operand.is_list()) return (void)std::ranges::for_each(operand.args(), require_numbers);
  if (is_scalar(operand)) return;
  fail(Fault::bad_input, "{} is not a number or a formula.{}", quote(operand),
       is_relation(operand)    ? " Take its sides with lhs and rhs."
       : is_condition(operand) ? " Write 1 if condition else 0."
                               : "");
}

// Texts, and lists of numbers, compare as they do in a program.
bool compares_data(const Expr& raw, const Exprs& operands) {
  const auto is_data = [](const Expr& e) {
    return e.is(Kind::text) || (is_flat_list(e) && std::ranges::all_of(e.args(), &Expr::is_number));
  };
  return raw.size() == 2 && std::ranges::all_of(operands, is_data);
}

Expr connected(const std::string& name, const Exprs& parts) {
  if (parts.size() != 2) fail(Fault::bad_input, "{} takes two conditions.", name);
  const auto implies = [](const Expr& a, const Expr& b) { return call("or", {call("not", {a}), b}); };
  if (name == "implies") return implies(parts[0], parts[1]);
  const Expr other = name == "xor" ? call("not", {parts[1]}) : parts[1];
  return call("and", {implies(parts[0], other), implies(other, parts[0])});
}

// Or a function would miss its pole at 0.
Expr undisguised(const Expr& argument) { return is_zero_in_disguise(argument) ? 0 : argument; }

// A denominator is seen here or never, since it may cancel.
void take_denominator(const Expr& below, Grounds& grounds) {
  if (below.has_symbols()) grounds.hypotheses.add(relation("!=", below, 0), Role::defined);
  if (is_zero_in_disguise(below)) fail(Fault::undefined, "Division by zero: {} is 0.", quote(below));
}

void take_domain(const Expr& written, Grounds& grounds) {
  if (!written.has_symbols() || written.has_infinity()) return;
  for (const Expr& condition : real_domain(written)) {
    if (condition.has_symbols() && decide(condition) != true) grounds.hypotheses.add(condition, Role::real);
  }
}

// Two terms O(x^2) stand for different functions, so they do not cancel.
Expr with_remainders_of(const Exprs& terms, Expr sum) {
  const auto is_remainder = [](const Expr& e) { return e.is_call("O"); };
  for (const Expr& whole : terms) {
    for (const Expr& term : whole.has_symbols() ? terms_of(whole) : Exprs()) {
      const auto has_it = [&](const Expr& factor) { return is_remainder(factor) && !contains(sum, factor); };
      const bool is_lost = term.is(Kind::mul) ? std::ranges::any_of(term.args(), has_it) : has_it(term);
      if (is_lost) sum = sum + split_coefficient(term).second;
    }
  }
  return sum;
}

// Terms cancel as if they were finite, so in arithmetic a condition takes the place of each infinite branch.
Expr with_finite_branches(const Expr& operand, const Expr& elsewhere, Grounds& grounds) {
  return rewrite_down(operand, [&](const Expr& e) -> std::optional<Expr> {
    if (!e.has_infinity() || (e.is(Kind::call) && !e.is_among("piecewise list"))) return e;
    if (!e.is_call("piecewise")) return std::nullopt;
    Exprs kept;
    Expr earlier = elsewhere;
    for (size_t i = 0; i < e.size(); i += 2) {
      const bool is_last = i + 1 == e.size();
      const Expr condition = is_last ? boolean(true) : e[i];
      const Expr not_taken = call("or", {earlier, call("not", {condition})});
      const Expr branch = with_finite_branches(e[is_last ? i : i + 1], not_taken, grounds);
      if (std::ranges::any_of(factors_of(branch), is_infinite)) {
        grounds.hypotheses.add(not_taken);
      } else {
        kept.insert(kept.end(), {condition, branch});
        earlier = call("or", {earlier, condition});
      }
    }
    if (kept.empty()) fail(Fault::unable, "Each branch of {} is infinite. Choose one with 'assume'.", quote(e));
    kept.erase(kept.end() - 2);
    return call("piecewise", kept);
  });
}

}  // namespace

Exprs Evaluator::operands_of(const Expr& raw, const Frame& frame, Grounds& grounds) {
  return mapped(raw.args(), [&](const Expr& operand) {
    const Expr value = value_of(operand, frame, grounds);
    if (value.is_named("columns")) fail(Fault::bad_input, R"(This is a table. Take a column, as d["name"] or d[0].)");
    if (value.is(Kind::call) && value.head() == Head() && is_word_of(value.name(), kDistributionNames)) {
      fail(Fault::bad_input, "{0} is a distribution. Give it a variable, as in probability(X > 1, X ~ {0}).",
           quote(value));
    }
    return is_relation(operand) ? value : as_numbers(value);
  });
}

Expr Evaluator::arithmetic(const Expr& raw, const Frame& frame, Grounds& grounds) {
  Exprs operands = operands_of(raw, frame, grounds);
  for (const Expr& operand : operands) require_numbers(operand);
  const auto is_scale = [](const Expr& e) { return e.is_number() && e != 0; };
  if (!raw.is(Kind::mul) || std::ranges::count_if(operands, is_scale) + 1 < std::ssize(operands)) {
    for (Expr& operand : operands) operand = with_finite_branches(operand, boolean(false), grounds);
  }
  if (std::ranges::any_of(operands, &Expr::is_list)) return on_lists(raw, operands, frame, grounds);
  if (raw.is(Kind::add) && std::ranges::any_of(operands, is_infinite) &&
      std::ranges::any_of(operands, is_surely_not_real))
    fail(Fault::unable, "inf and -inf are the ends of the real line, so only a real number can be added to one.");
  if (raw.is(Kind::add)) return with_remainders_of(operands, rebuild(raw, operands));
  if (raw.is(Kind::mul)) return rebuild(raw, operands);
  if (operands[1].known(kNegative)) take_denominator(operands[0], grounds);
  if (operands[0].known(kNegative) && operands[1].is_number() && operands[1].value().get_den() % 2 == 1 &&
      !operands[1].is_integer()) {
    grounds.remarks.note(
        "A power of a negative number is its principal value, which is complex. cbrt gives the real cube root.");
  }
  const Expr value = pow(operands[0], operands[1]);
  if (operands[1].is_integer()) return value;
  const Expr written = Expr::raw(Kind::pow, operands);
  take_domain(written, grounds);
  return confirmed(written, value);
}

Expr Evaluator::connective(const Expr& raw, const Frame& frame, Grounds& grounds) {
  if (!raw.is_among("and or")) return connected(raw.name(), values_of(raw.args(), frame, grounds));
  // As in Python, what follows the part that decides it need have no value.
  Exprs parts;
  for (const Expr& written : raw.args()) {
    const Expr& part = parts.emplace_back(value_of(written, frame, grounds));
    if (is_condition(part) && !part.has_symbols() && decide(part) == raw.is_call("or")) break;
  }
  return call(raw.name(), parts);
}

void Evaluator::admit_unknown_function(const Expr& raw, const Frame& frame, Grounds& grounds) const {
  const std::string& name = raw.name();
  const std::string stem = name.substr(0, name.find('\''));
  if (is_word_of(name, kDistributionNames)) return;
  if (!frame.allows_functions && !unknown_functions_.contains(stem)) refuse_unknown_name(name, raw.size(), catalog_);
  // The transforms say themselves how they took the name of a signal.
  const bool is_evident = frame.allows_functions
                              ? name.size() <= 2 || is_word_of(name, "delta theta step unit_step rect tri ramp")
                              : is_word_of(name, "f g h x y u v");
  if (!is_evident && name == stem && !frame.bound.contains(name))
    grounds.remarks.note(fmt::format("{} was read as an unknown function.", excerpt(name)));
}

Expr Evaluator::function(const Expr& raw, const Frame& frame, Grounds& grounds) {
  const std::string& name = raw.name();
  if (raw.is_among("and or") || is_word_of(name, "implies iff xor")) return connective(raw, frame, grounds);
  const bool known = find_function(name) != nullptr || is_condition(raw);
  if (!known) admit_unknown_function(raw, frame, grounds);
  const bool takes_conditions = raw.is_among("not piecewise");
  if (const auto named = std::ranges::find_if(raw.args(), looks_named);
      named != raw.args().end() && !takes_conditions && !is_relation(raw))
    fail(Fault::bad_input, "{} has no parameter '{}'. Give its arguments in order, with no names.", name,
         excerpt((*named)[0].name()));
  const Exprs operands = takes_conditions ? values_of(raw.args(), frame, grounds) : operands_of(raw, frame, grounds);
  if (!is_condition(raw) && !raw.is_among("piecewise hyper min max") && known &&
      std::ranges::any_of(operands, &Expr::is_list))
    return on_lists(raw, operands, frame, grounds);
  if (is_relation(raw) && interpreter != nullptr && compares_data(raw, operands))
    return interpreter->run(Expr::raw(Kind::call, mapped(operands, as_evaluated), name), frame, grounds);
  const Expr written = Expr::raw(Kind::call, mapped(operands, undisguised), name);
  if (raw.is_call("root_of") && raw.size() == 2) return normal_root_of(written);
  if (raw.is_call("cbrt") && std::ranges::any_of(written.args(), is_surely_not_real))
    fail(Fault::bad_input, "cbrt is the real cube root. For the principal root of a complex number, write z^(1/3).");
  if (raw.is_call("log") && raw.size() == 2 && is_scalar(written[1])) take_denominator(written[1] - 1, grounds);
  const Expr value = call(name, written.args());
  take_domain(written, grounds);
  return raw.is_among("floor ceil") ? round_constants(value) : confirmed(written, value);
}

}  // namespace reckon
