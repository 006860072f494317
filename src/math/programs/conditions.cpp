// Relations, connectives, membership and choices. As a value, a condition with symbols stays a condition, since it may
// be an equation to solve. Only a test must decide it.
#include <algorithm>
#include <ranges>
#include "base/scoped.h"
#include "math/programs/comparing.h"
#include "math/programs/compiler.h"
#include "math/programs/program.h"
#include "math/term/constructs.h"
#include "math/term/print.h"

namespace reckon::programs {
namespace {

// Whether a relation holds where the left side is below, at and above the right.
struct Outcomes {
  std::array<bool, 3> by_order;

  explicit Outcomes(const Expr& raw)
      : by_order{raw.is_among("< <= !="), raw.is_among("= <= >="), raw.is_among("> >= !=")} {}
  bool at(long left, long right) const { return by_order[left < right ? 0 : left == right ? 1 : 2]; }
};

Value related(const Expr& raw, const Value& left, const Value& right, const Run& run) {
  const Outcomes outcomes(raw);
  const Value a = is_relation(raw[0]) ? left : as_number(left);
  const Value b = is_relation(raw[1]) ? right : as_number(right);
  const bool is_order = !raw.is_among("= !=");
  if ((a.is_plain() && b.is_plain()) || (is_order && a.is_list() && b.is_list()))
    return Value::truth(outcomes.at(is_order ? order_of(a, b, run) : are_equal(a, b, run) ? 0 : 1, 0));
  Value stated(relation(raw.name(), a.expr(), b.expr()));
  const std::optional<bool> answer = stated.expr().has_symbols() ? std::nullopt : settled(stated, run);
  return answer ? Value::truth(*answer) : stated;
}

Code relation_code(const Expr& raw, Compiler& compiler) {
  return [raw, outcomes = Outcomes(raw), left = compiler.code(raw[0]), right = compiler.code(raw[1])](Run& run) {
    std::array<Value, 2> room;
    const Value& a = left.in(run, room[0]);
    const Value& b = right.in(run, room[1]);
    return a.is_whole() && b.is_whole() ? Value::truth(outcomes.at(a.whole(), b.whole())) : related(raw, a, b, run);
  };
}

// It stops at the part that decides it, so that k > 0 and n/k > 2 divides by no 0.
Code connective_code(const Expr& raw, Compiler& compiler) {
  return [raw, parts = compiler.codes(raw.args()), decisive = raw.is_call("or")](Run& run) {
    Values open;
    for (const Code& part : parts) {
      Value value = part.value(run);
      if (value.is_whole() && &part != &parts.back() && (value.whole() != 0) != decisive) continue;
      if (!value.is_truth()) {
        open.push_back(std::move(value));
      } else if ((value.whole() != 0) == decisive) {
        return value;
      }
    }
    return open.empty() ? Value::truth(!decisive) : run.evaluated_on(raw, open);
  };
}

bool is_in_range(const Rational& number, const Value& range) {
  if (range.size() == 0) return false;
  const Rational place = (number - range.at(0).number()) / (range.at(1).number() - range.at(0).number());
  return place.get_den() == 1 && place >= 0 && place < range.size();
}

// For a formula it is one of several equations. But x in [0, 1] would as likely be an interval.
Value one_of(const Expr& formula, const Value& items) {
  const Expr options = as_number(items).expr();
  if (options.size() == 2 && !options.has_symbols() && !items.is_rising() && !items.is_range())
    fail(Fault::bad_input, "'in' could mean an interval or two values here. Write a <= x <= b, or x = a or x = b.");
  return Value(
      call("or", mapped(options.args(), [&formula](const Expr& option) { return equation(formula, option); })));
}

Code membership_code(const Expr& raw, Compiler& compiler) {
  Code sought = compiler.code(raw[0]);
  if (raw[1].is_named(construct::kGenerator)) {
    return [sought, items = compiler.stream(raw[1], Reading::until_found)](Run& run) {
      const Value value = sought.value(run);
      return Value::truth(!items(run, [&](const Value& item) { return !are_equal(value, item, run); }));
    };
  }
  return [sought, among = compiler.code(raw[1])](Run& run) {
    const Value value = as_number(sought.value(run));
    const Value items = among.value(run);
    if (value.is_text() && items.is_text())
      return Value::truth(items.expr().name().find(value.expr().name()) != std::string::npos);
    if (!items.is_list())
      fail(Fault::bad_input, "'in' takes a list or a range, and {} is not one. What is assumed goes in 'assume'.",
           quote(items.expr()));
    if (value.is_number() && items.is_range()) return Value::truth(is_in_range(value.number(), items));
    if (value.is_number() && items.is_rising() && items.size() > 0 && items.at(0).is_number())
      return Value::truth(std::ranges::binary_search(
          items.items(), value, [&run](const Value& a, const Value& b) { return order_of(a, b, run) < 0; }));
    if (!value.is_plain() && !value.is_list() && value.expr().has_symbols()) return one_of(value.expr(), items);
    return Value::truth(std::ranges::any_of(std::views::iota(0L, items.size()), [&](long i) {
      count_item();
      return are_equal(value, items.at(i), run);
    }));
  };
}

Code choice_code(const Expr& raw, Compiler& compiler) {
  return [parts = compiler.codes(raw.args()), by_cases = compiler.by_evaluator(raw)](Run& run) {
    for (size_t i = 0; i + 1 < parts.size(); i += 2) {
      const Value condition = parts[i].value(run);
      const std::optional<bool> is_taken = condition.is_truth() ? condition.whole() != 0 : settled(condition, run);
      if (is_taken == true) return parts[i + 1].value(run);
      if (is_taken) continue;
      const Scoped open(run.program.open_choices, run.program.open_choices + 1);
      return by_cases.value(run);
    }
    return parts.back().value(run);
  };
}

}  // namespace

std::optional<Code> compile_condition(const Expr& raw, Compiler& compiler) {
  if (is_relation(raw) && raw.size() == 2) return relation_code(raw, compiler);
  if (raw.is_among("and or")) return connective_code(raw, compiler);
  if (raw.is_named(construct::kMember)) return membership_code(raw, compiler);
  if (raw.is_call("piecewise") && raw.size() % 2 == 1) return choice_code(raw, compiler);
  if (!raw.is_call("not") || raw.size() != 1) return std::nullopt;
  return Code([raw, inner = compiler.code(raw[0])](Run& run) {
    const Value value = inner.value(run);
    return value.is_plain() ? Value::truth(!holds(value, run)) : run.evaluated_on(raw, {&value, 1});
  });
}

Test Compiler::test(const Expr& raw) {
  if (!raw.is_among("and or")) {
    return [condition = code(raw)](Run& run) {
      const Value value = condition.value(run);
      return value.is_truth() ? value.whole() != 0 : holds(value, run);
    };
  }
  std::vector<Test> parts;
  for (const Expr& part : raw.args()) parts.push_back(test(part));
  return [parts, decisive = raw.is_call("or")](Run& run) {
    return std::ranges::any_of(parts, [&](const Test& part) { return part(run) == decisive; }) == decisive;
  };
}

}  // namespace reckon::programs
