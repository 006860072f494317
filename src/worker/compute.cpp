#include "worker/compute.h"

#include <cmath>

#include "base/text.h"
#include "math/arith/attempt.h"
#include "math/term/facts.h"
#include "math/term/functions.h"
#include "math/term/print.h"

#include "math/arith/decimal.h"
#include "math/arith/exact_decimals.h"
#include "math/arith/polynomial.h"
#include "math/methods/rounding.h"
#include "math/methods/simplify.h"
#include "math/programs/program.h"
#include "math/term/unknowns.h"
#include "worker/abridging.h"
#include "worker/catalog.h"

namespace reckon {
namespace {

constexpr size_t kHeaviestApproximated = 20'000;

// Whatever was computed from a decimal becomes a decimal, with no more digits than its parts.
Expr with_merged_decimals(const Expr& e) {
  if (!e.has_decimals() || e.is(Kind::decimal)) return e;
  if (!is_scalar(e)) return Expr::raw(e.kind(), mapped(e.args(), with_merged_decimals), e.name());
  long digits = kMaxDigits;
  for (const Expr& part : parts_where(e, [](const Expr& p) { return p.is(Kind::decimal); }))
    digits = std::min(digits, part.digits());
  return with_decimals(e, digits, &Expr::has_decimals);
}

// What cancels between decimals, as in U*S*transpose(V) - A, has no digit to show. If its ball is far narrower than
// the digits that are asked for, it is shown as 0, and a note gives the bound.
void settle_cancelled_decimals(Judgement& judgement, long digits) {
  if (!judgement.value.has_decimals()) return;
  const double log_of_zero = -2.0 * static_cast<double>(bits_for(digits));
  const Precision working(4 * bits_for(digits));
  std::optional<double> largest;
  const Expr settled = map_scalars(judgement.value, [&](const Expr& e) {
    if (!e.has_decimals() || e.has_symbols() || e.is(Kind::decimal)) return e;
    const Ball value = enclose(e);
    if (!value.may_be_zero() || value.log_size() > log_of_zero) return e;
    largest = std::max(value.log_size(), largest.value_or(2 * log_of_zero));
    return Expr(0);
  });
  if (!largest) return;
  judgement.value = settled;
  judgement.grounds.remarks.note(fmt::format("A 0 that was computed from decimals is within 1e{} of the true value.",
                                             std::ceil(*largest * std::log10(2.0))));
}

bool is_plain_number(const Expr& e) {
  return !any_part(e, [](const Expr& part) {
    if (part.is_number()) return !part.is_integer();
    if (part.is(Kind::pow)) return !part.has_symbols() && !(part[0].is_integer() && part[1].is_integer());
    return is_scalar(part) && !part.has_symbols() &&
           (part.is(Kind::call) || (part.is(Kind::constant) && !is_word_of(part.name(), "i inf")));
  });
}

std::optional<Expr> approximation(const Expr& value, long digits) {
  const bool numerical =
      !any_part(value, [](const Expr& p) { return p.has_symbols() && is_scalar(p) && !p.is(Kind::symbol); });
  if (value.weight() > kHeaviestApproximated || !numerical || is_plain_number(value)) return std::nullopt;
  return attempt(kExhaustive,
                 [&] { return with_decimals(value, digits, [](const Expr& e) { return !is_plain_number(e); }); });
}

// Someone who types decimals has no use for a fraction of many lines. A short exact decimal stays as it is.
void round_if_long(Judgement& judgement, long digits) {
  constexpr size_t kLongestExact = 60;
  const Expr exact = judgement.value;
  const auto length = [](const Expr& e) {
    constexpr size_t kMostMeasuredBits = 100'000;  // To print a longer number takes more than to round it.
    const auto is_huge = [](const Expr& part) { return part.is_number() && bits_of(part.value()) > kMostMeasuredBits; };
    return any_part(e, is_huge) ? SIZE_MAX : to_text(with_exact_decimals(e)).size();
  };
  if (judgement.grounds.remarks.keeps_fractions || exact.has_raw() || exact.has_decimals() ||
      length(exact) <= kLongestExact)
    return;
  const auto is_long = [&](const Expr& e) {
    if (e.is_integer()) return length(e) > kLongestExact;
    return e.is_number() ? std::cmp_greater(length(e), digits + 2) || !terminates(e.value()) : !is_plain_number(e);
  };
  const auto rounded = [&](const Expr& e) {
    if (e.has_symbols() && is_rational_in_symbols(e) && length(e) > kLongestExact)
      return with_decimals(e, digits, [&](const Expr& c) { return c.has_symbols() || is_long(c); });
    if (e.has_symbols())
      return map_constants(
          e, [&](const Expr& c) { return length(c) > kLongestExact; },
          [digits](const Expr& c) { return certified(c, digits); });
    return is_long(e) && !e.has_infinity() ? certified(e, digits) : e;
  };
  judgement.value = attempt(kExhaustive, [&] { return map_scalars(exact, rounded); }).value_or(exact);
  if (judgement.value.has_decimals())
    judgement.grounds.remarks.note(
        "The exact value is long, so it is rounded. For all of it, write the decimals as fractions.");
}

// a != 1 says nothing next to a > 1.
Exprs without_implied(Exprs conditions) {
  Substitution within;
  for (const Expr& condition : conditions) {
    if (!(condition.is_call(">") || condition.is_call("<")) || !condition[0].is(Kind::symbol) ||
        condition[1].has_symbols())
      continue;
    within[condition[0]] = condition[1] + fresh_symbol(kPositive) * (condition.is_call(">") ? 1 : -1);
  }
  std::erase_if(conditions, [&within](const Expr& c) {
    return unless_refused([&] { return decide(c.is_call("!=") ? substitute(c, within) : c); }) == true;
  });
  return conditions;
}

json::object check_of(const Grounds& grounds) {
  std::vector<std::string> methods;
  for (const auto& [op, warrant] : grounds.warrants)
    methods.push_back(grounds.warrants.size() == 1 ? warrant.method() : fmt::format("{}: {}", op, warrant.method()));
  const Status status = grounds.status();
  return {{"status", status == Status::proved   ? "proved"
                     : status == Status::tested ? "tested"
                                                : "unchecked"},
          {"method", methods.empty() ? "exact arithmetic" : join(methods, "; ")}};
}

const Op* op_of(const Expr& e) { return e.is(Kind::call) ? catalog().find(e.name()) : nullptr; }

bool is_plain_condition(const Expr& tree) {
  const bool is_connective = tree.is(Kind::call) && is_word_of(tree.name(), "implies iff xor");
  return (is_connective || is_condition(without_conditions(tree))) && op_of(tree) == nullptr;
}

// A condition with no symbols is a question, in a list too.
Judgement with_verdicts(const Expr& tree, Evaluator& evaluator, const Frame& frame) {
  if (tree.is_list() && std::ranges::any_of(tree.args(), is_plain_condition)) {
    Judgement all;
    all.value = list(mapped(tree.args(), [&](const Expr& item) {
      const Judgement own = with_verdicts(item, evaluator, frame);
      all.grounds.add(own.grounds);
      return own.value;
    }));
    all.grounds.remarks.counterexample.clear();
    return all;
  }
  Judgement judgement = evaluator.evaluate(tree, frame);
  if (!is_plain_condition(tree) || judgement.value.has_symbols() || has_opaque_part(judgement.value) ||
      judgement.value.is(Kind::constant))
    return judgement;
  const Op& decider = *std::ranges::find_if(catalog().ops(), &Op::decides_conditions);
  return evaluator.evaluate(Expr::raw(Kind::call, {tree}, std::string(decider.name)), frame);
}

Judgement outermost(const Expr& tree, Evaluator& evaluator, const Frame& frame) {
  constexpr size_t kHeaviestTidied = 200;
  Judgement judgement = with_verdicts(tree, evaluator, frame);
  Expr& value = judgement.value;
  if (is_plain_condition(tree) && value.has_symbols())
    judgement.grounds.remarks.note("To solve it, use solve(...); to test it, verify(...).");
  for (const Expr& part : parts_where(value, op_of)) {
    if (find_function(part.name()) == nullptr && !op_of(part)->stays_symbolic &&
        !evaluator.is_declared_function(part.name()))
      fail(Fault::unable, "{} needs numbers. Give its symbols values with 'vars'.", quote(part));
  }
  const bool is_form_of_op = op_of(tree) != nullptr && !programs::is_builtin(tree);
  if (!value.has_symbols() && !value.has_raw() && !is_form_of_op && value.weight() <= kHeaviestTidied) {
    // The status speaks of the value, so a neater form must be proved to be the same.
    const bool has_several_roots = parts_where(value, [](const Expr& e) { return e.is_call("root_of"); }).size() > 1;
    const Expr neater = has_several_roots && is_scalar(value) ? simplified(value, frame.scope) : tidy(value);
    if (neater != value && within(kBrief, [&] { return prove(equation(value, neater), {}); })) value = neater;
  }
  return judgement;
}

json::object fields_of(const Expr& value, bool decimal_input, const Grounds& grounds, long digits) {
  const Remarks& remarks = grounds.remarks;
  const Expr merged = with_merged_decimals(value);
  const Expr shown = decimal_input && !remarks.keeps_fractions ? with_exact_decimals(merged) : merged;
  json::object fields;
  fields["result"] = shown.is(Kind::text) ? shown.name() : to_text(shown);
  fields["latex"] = remarks.picture.empty() ? brief_latex(shown, string_at(fields, "result").size()) : "";
  const bool is_long = merged.is_number() && bits_of(merged.value()) > 200;
  if (const auto approximate = approximation(is_long ? merged : shown, digits))
    fields["approx"] = to_text(*approximate);
  if (remarks.conjecture && value == remarks.matched) fields["conjecture"] = to_text(*remarks.conjecture);
  for (const Expr& condition : without_implied(grounds.hypotheses.with({Role::stated}))) {
    if (!fields.contains("conditions")) fields["conditions"] = json::array();
    fields["conditions"].get_array().emplace_back(to_text(condition));
  }
  if (grounds.complete) fields["complete"] = *grounds.complete;
  if (!remarks.counterexample.empty()) fields["counterexample"] = remarks.counterexample;
  fields["check"] = check_of(grounds);
  fields["notes"] = json::array(remarks.notes.begin(), remarks.notes.end());
  return fields;
}

std::string reading_of(const Expr& tree, bool decimal_input) {
  const Expr abridged = with_data_abridged(tree);
  return to_text(decimal_input ? with_exact_decimals(abridged) : abridged);
}

Expr named_call(const Op& op, const json::object& arguments, Input& input) {
  Exprs named;
  for (const Parameter& parameter : op.parameters) {
    const json::value* given = arguments.if_contains(parameter.name);
    if (given == nullptr || given->is_null()) continue;
    named.push_back(
        Expr::raw(Kind::call, {Expr::symbol(std::string(parameter.name)), input.read(*given, parameter.takes)}, ":="));
  }
  return Expr::raw(Kind::call, named, std::string(op.name));
}

}  // namespace

wire::Computed compute_value(const Op* op, const json::object& arguments, const json::object& options) {
  const double digits = number_at(options, "digits", options.contains("digits") ? 0 : kUsualDigits);
  if (digits < 1 || digits > kMaxDigits)
    fail(digits < 1 ? Fault::bad_input : Fault::too_large, "'digits' is a number from 1 to a million.");

  Evaluator evaluator(catalog());
  evaluator.with_indices_read = programs::read_assumption;
  Input input(evaluator, options, arguments);
  const Expr tree = op != nullptr ? named_call(*op, arguments, input) : input.read(arguments.at("expr"));
  Frame frame = input.frame();
  frame.scope.digits = static_cast<long>(digits);
  json::object fields;
  fields["input"] = reading_of(without_conditions(tree), input.has_decimals());
  programs::Program program(tree, input.functions(), evaluator, frame);
  Judgement judgement = outermost(program.result(), evaluator, frame);
  settle_cancelled_decimals(judgement, frame.scope.digits);
  if (input.has_decimals()) round_if_long(judgement, frame.scope.digits);
  const Expr& value = judgement.value;
  Grounds grounds = evaluator.of_inputs;
  grounds.add(judgement.grounds);
  for (auto& field : fields_of(value, input.has_decimals(), grounds, frame.scope.digits))
    fields[field.key()] = std::move(field.value());
  for (const Expr& symbol : symbols_of(value)) {
    if (!is_constant_name(symbol.name()) && !is_word_of(symbol.name(), "E I")) continue;
    fields.emplace("symbols", json::array()).first->value().as_array().emplace_back(symbol.name());
  }
  if (!input.assumptions().empty()) fields["assume"] = input.assumptions();
  for (const Expr& part :
       value.has_decimals() ? parts_where(with_merged_decimals(value), &Expr::has_decimals) : Exprs()) {
    if (!part.is(Kind::decimal) || part.digits() == 0) continue;
    fields["rounded"] = std::min(part.digits(), std::lround(number_at(fields, "rounded", kMaxDigits)));
  }
  return {std::move(grounds.remarks.picture), std::move(fields)};
}

wire::Computed compute_request(wire::Compute request) {
  json::object options{{"assume", std::move(request.assume)}};
  options["vars"] = std::move(request.vars);
  if (request.digits) options["digits"] = *request.digits;
  json::object arguments;
  arguments["expr"] = std::move(request.expr);
  wire::Computed computed = compute_value(nullptr, arguments, options);
  for (const char* key : {"assume", "rounded", "symbols"}) computed.fields.erase(key);
  return computed;
}

}  // namespace reckon
