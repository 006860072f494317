#include "worker/compute.h"

#include <cmath>

#include "base/text.h"
#include "math/arith/attempt.h"
#include "math/term/facts.h"
#include "math/term/functions.h"
#include "math/term/print.h"

#include "math/arith/decimal.h"
#include "math/methods/simplify.h"

namespace reckon {
namespace {

constexpr size_t kHeaviestApproximated = 20'000;

bool terminates(const Rational& value) {
  Integer rest = value.get_den() >> mpz_scan1(value.get_den_mpz_t(), 0);
  mpz_remove(rest.get_mpz_t(), rest.get_mpz_t(), Integer(5).get_mpz_t());
  return rest == 1;
}

// Decimal input gives decimal output where that is exact. Exponents stay fractions.
Expr with_exact_decimals(const Expr& e) {
  if (e.is_number()) return !e.is_integer() && terminates(e.value()) ? Expr::decimal(e.value(), 0, 0) : e;
  if (e.size() == 0 || e.is_call("root_of")) return e;
  Exprs args = mapped(e.args(), with_exact_decimals);
  if (e.is(Kind::pow) && e[1].is_number() && !e.is_exp()) args[1] = e[1];
  return e.is_raw() ? Expr::raw(e.kind(), args, e.name()) : Expr::node(e.kind(), args, e.name());
}

// Whatever was computed from a decimal becomes a decimal, with no more digits than its parts.
Expr with_merged_decimals(const Expr& e) {
  if (!e.has_decimals() || e.is(Kind::decimal)) return e;
  if (!is_scalar(e)) return Expr::raw(e.kind(), mapped(e.args(), with_merged_decimals), e.name());
  long digits = kMaxDigits;
  for (const Expr& part : parts_where(e, [](const Expr& p) { return p.is(Kind::decimal); }))
    digits = std::min(digits, part.digits());
  return with_decimals(e, digits, &Expr::has_decimals);
}

bool is_plain_number(const Expr& e) {
  return !any_part(e, [](const Expr& part) {
    if (part.is_number()) return !part.is_integer();
    if (part.is(Kind::pow)) return !part.has_symbols() && !(part[0].is_integer() && part[1].is_integer());
    return is_scalar(part) && !part.has_symbols() &&
           (part.is(Kind::call) || (part.is(Kind::constant) && !is_word_of(part.name(), "i inf")));
  });
}

std::optional<Expr> approximation(const Expr& value) {
  const bool numerical =
      !any_part(value, [](const Expr& p) { return p.has_symbols() && is_scalar(p) && !p.is(Kind::symbol); });
  if (value.weight() > kHeaviestApproximated || !numerical || is_plain_number(value)) return std::nullopt;
  return attempt(0.5, [&value] {
    return with_decimals(value, context().digits, [](const Expr& e) { return !is_plain_number(e); });
  });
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

json::object check_of(const Findings& findings) {
  // A proved verdict already takes in how far the ops inside its claim can be trusted.
  if (const auto verdict = findings.checks.find("verify"); verdict != findings.checks.end() &&
                                                           verdict->second.status == Status::proved &&
                                                           findings.basis.status == Status::proved) {
    return {{"status", "proved"}, {"method", verdict->second.method}};
  }
  Check weakest = proved("exact arithmetic");
  std::vector<std::string> methods;
  for (const auto& [op, check] : findings.checks) {
    weakest = weaker(weakest, check);
    methods.push_back(findings.checks.size() == 1 ? check.method : fmt::format("{}: {}", op, check.method));
  }
  return {{"status", weakest.status == Status::proved   ? "proved"
                     : weakest.status == Status::tested ? "tested"
                                                        : "unchecked"},
          {"method", methods.empty() ? weakest.method : join(methods, "; ")}};
}

Expr outermost(const Expr& tree, Evaluator& evaluator) {
  const Expr value = evaluator.evaluate(tree);
  if (is_condition(tree) && !tree.is_call("is_prime") && !value.has_symbols())
    return evaluator.evaluate(Expr::raw(Kind::call, {tree}, "verify"));
  if (is_condition(tree) && value.has_symbols())
    evaluator.findings.note("To solve it, use solve(...); to test it, verify(...).");
  for (const Expr& part :
       parts_where(value, [](const Expr& e) { return e.is(Kind::call) && catalog().find(e.name()) != nullptr; })) {
    if (find_function(part.name()) == nullptr && !is_word_of(part.name(), "mod diff graph")) {
      fail(Fault::unable, "{} needs numbers. Give its symbols values with 'vars'.", quote(part));
    }
  }
  const bool from_op = tree.is(Kind::call) && catalog().find(tree.name()) != nullptr;
  return value.has_symbols() || value.has_raw() || from_op || value.weight() > 200 ? value : tidy(value);
}

json::object fields_of(const Expr& value, bool decimal_input, const Findings& findings) {
  const Expr merged = with_merged_decimals(value);
  const Expr shown = decimal_input && !findings.keeps_fractions ? with_exact_decimals(merged) : merged;
  json::object fields;
  fields["result"] = shown.is(Kind::text) ? shown.name() : to_text(shown);
  fields["latex"] = findings.picture.empty() ? to_latex(shown) : "";
  const bool is_long = merged.is_number() && bits_of(merged.value()) > 200;
  if (const auto approximate = approximation(is_long ? merged : shown)) fields["approx"] = to_text(*approximate);
  for (const Expr& condition : without_implied(findings.conditions)) {
    if (!fields.contains("conditions")) fields["conditions"] = json::array();
    fields["conditions"].get_array().emplace_back(to_text(condition));
  }
  if (findings.complete) fields["complete"] = *findings.complete;
  if (!findings.counterexample.empty()) fields["counterexample"] = findings.counterexample;
  fields["check"] = check_of(findings);
  fields["notes"] = json::array(findings.notes.begin(), findings.notes.end());
  if (!findings.picture.empty()) fields["picture"] = findings.picture;
  return fields;
}

// A number, perhaps with a sign or a denominator; a name; text; or a list of these.
bool is_datum(const Expr& e) {
  if (e.is(Kind::pow)) return e[0].is_number() && e[1] == -1;
  if (e.is(Kind::mul)) return !e.has_symbols() && std::ranges::all_of(e.args(), is_datum);
  return e.is_list() ? std::ranges::all_of(e.args(), is_datum) : e.size() == 0;
}

// The middle of a long list of plain data gives way to its count. Formulas stay, since they can be misread.
Expr with_data_abridged(const Expr& e) {
  constexpr size_t kLongestWhole = 12;  // A list up to this long is taken in at a glance.
  constexpr long kShownAtEachEnd = 3;   // Enough to show the form of the items, and their order.
  if (e.size() == 0) return e;
  const bool is_sequence = e.is_list() || (e.is(Kind::call) && catalog().find(e.name()) != nullptr);
  Exprs args = e.args();
  if (is_sequence && args.size() > kLongestWhole && std::ranges::all_of(args, is_datum)) {
    const auto gap = args.erase(args.begin() + kShownAtEachEnd, args.end() - kShownAtEachEnd);
    args.insert(gap, Expr::symbol(fmt::format("... {} more ...", e.size() - args.size())));
  }
  args = mapped(args, with_data_abridged);
  return e.is_raw() ? Expr::raw(e.kind(), args, e.name()) : Expr::node(e.kind(), args, e.name());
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
    named.push_back(Expr::raw(Kind::call, {Expr::symbol(parameter.name), input.read(*given, parameter.takes)}, ":="));
  }
  return Expr::raw(Kind::call, named, std::string(op.name));
}

}  // namespace

json::object compute_value(const Op* op, const json::object& arguments, const json::object& options) {
  const double digits = number_at(options, "digits", options.contains("digits") ? 0 : 15);
  if (digits < 1 || digits > kMaxDigits)
    fail(digits < 1 ? Fault::bad_input : Fault::too_large, "'digits' is a number from 1 to a million.");
  context().digits = static_cast<long>(digits);

  Evaluator evaluator;
  Input input(evaluator, options, arguments);
  const Expr tree = op != nullptr ? named_call(*op, arguments, input) : input.read(arguments.at("expr"));
  input.state_conditions();
  json::object fields;
  fields["input"] = reading_of(tree, input.has_decimals());
  const Expr value = outermost(tree, evaluator);
  for (auto& field : fields_of(value, input.has_decimals(), evaluator.findings))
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
  return fields;
}

json::object compute_request(const json::object& request) {
  json::object fields = compute_value(nullptr, {{"expr", string_at(request, "expr")}}, request);
  for (const char* key : {"assume", "rounded", "symbols"}) fields.erase(key);
  return fields;
}

}  // namespace reckon
