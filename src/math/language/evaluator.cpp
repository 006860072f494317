#include "math/language/evaluator.h"

#include "base/text.h"
#include "math/areas/solving/inequality.h"
#include "math/arith/attempt.h"
#include "math/arith/decimal.h"
#include "math/arith/polynomial_roots.h"
#include "math/evidence/zero.h"
#include "math/term/facts.h"
#include "math/term/functions.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr int kMaxDepth = 2500;

// The special values of functions are many hand-written rules. Arb knows none of them.
Expr confirmed(const Expr& before, const Expr& after) {
  if (before.has_symbols() || before.has_infinity() || after.has_infinity() || !is_scalar(after) || before == after)
    return after;
  if (before.weight() > 200 || after.weight() > 200) return after;
  const Precision scope(96);
  const Ball gap = enclose(before) - enclose(after);
  if (gap.finite() && !gap.may_be_zero())
    fail(Fault::unable, "The value of {} failed its check. Try N(...).", quote(before));
  return after;
}

bool holds_near(const Expr& condition, const Args& args) {
  const Expr& point = args[2];
  if (condition == equation(call("floor", {args[1]}), args[1])) return false;
  const Expr step = pow(2, -200);
  Exprs places = {point == infinity() ? 1 / step : -1 / step};
  if (!is_infinite(point))
    places = {point + (args[3].name() == "-" ? -step : step), point + (args[3].name() == "+" ? step : -step)};
  return std::ranges::all_of(places, [&](const Expr& place) {
    return holds_exactly(condition, {{args[1], place}}) == Truth::yes;
  });
}

// An inner result may have conditions on the variable that this op then removes. Single points do not matter to an
// integral or a limit, but anything more does.
void settle_conditions(const Op& op, const Args& args, size_t first, Findings& findings) {
  const bool is_integral = is_word_of(op.name, "integrate nintegrate") && args.has(2) && args.has(3);
  if (!is_integral && !is_word_of(op.name, "limit minimize maximize")) return;
  const Expr& x = args[1];
  const auto is_met = [&](const Expr& condition) {
    if (condition.is_call("!=") && (is_integral || op.name == "limit")) return true;
    if (op.name == "limit") return holds_near(condition, args);
    const Expr low = args.values[2].value_or(-infinity());
    const Expr high = args.values[3].value_or(infinity());
    if (!condition.is_call("!=")) return holds_between(condition, x, low, high);
    const Expr margin = pow(2, -200);
    return holds_between(relation(">", condition[0], condition[1] + margin), x, low, high) ||
           holds_between(relation("<", condition[0], condition[1] - margin), x, low, high);
  };
  for (size_t i = findings.conditions.size(); i-- > first;) {
    const Expr condition = findings.conditions[i];
    if (!contains(condition, x)) continue;
    if (!is_met(condition))
      fail(Fault::unable, "The inner result holds only for {}. Split the range, or take the ops one at a time.",
           quote(condition));
    findings.conditions.erase(findings.conditions.begin() + static_cast<long>(i));
  }
}

// While it lives, the conditions of an op's neighbours are out of sight, but for those that the inputs came with.
class OwnConditions {
 public:
  OwnConditions(Findings& findings, const Exprs& given)
      : findings_(findings), tacit_(std::exchange(findings.tacit_conditions, {})) {
    for (const Expr& condition : std::exchange(findings.conditions, {}))
      (std::ranges::count(given, condition) > 0 ? findings.conditions : stated_).push_back(condition);
  }
  ~OwnConditions() {
    put_back(stated_, findings_.conditions);
    put_back(tacit_, findings_.tacit_conditions);
  }
  OwnConditions(const OwnConditions&) = delete;
  OwnConditions& operator=(const OwnConditions&) = delete;

 private:
  static void put_back(const Exprs& earlier, Exprs& own) {
    std::erase_if(own, [&earlier](const Expr& condition) { return std::ranges::count(earlier, condition) > 0; });
    own.insert(own.begin(), earlier.begin(), earlier.end());
  }

  Findings& findings_;
  Exprs tacit_;
  Exprs stated_;
};

// Methods know the two ends of the real line, and would take any other infinity for a finite bound.
void require_plain_bound(const Parameter& parameter, const Expr& value) {
  if (!is_word_of(parameter.name, "lower upper") || !value.has_infinity() || is_infinite(value)) return;
  fail(Fault::unable, "An infinite bound is inf or -inf, not {}. Give a sign with 'assume', or change the variable.",
       quote(value));
}

[[noreturn]] void unknown_name(const std::string& name, size_t arguments) {
  std::vector<std::string> names;
  for (const Op& op : catalog().ops()) names.emplace_back(op.name);
  for (const Function& function : all_functions()) names.emplace_back(function.name);
  fail(Fault::bad_input, "'{0}' is not an op or a function.{1}{2} compute_help lists the ops.", excerpt(name),
       name.size() > 2 ? did_you_mean(name, names) : "",
       arguments == 1 ? fmt::format(" For a product, write {}*(...).", excerpt(name)) : "");
}

}  // namespace

void recheck_conditions(const Substitution& values, Findings& findings) {
  // That a symbol is a count goes without saying. That a formula is one does not.
  for (const auto& [name, value] : values) {
    if (value.has_symbols() && !value.is(Kind::symbol)) findings.state_tacit_conditions(name);
  }
  for (Exprs* conditions : {&findings.conditions, &findings.tacit_conditions}) {
    for (Expr& condition : *conditions) {
      const Expr instance = substitute(condition, values);
      if (decide(instance) == false)
        fail(Fault::unable, "The general result needs {}. Put the value in first.", quote(condition));
      condition = instance;
    }
  }
}

void Findings::state_tacit_conditions(const Expr& symbol) {
  for (const Expr& condition : tacit_conditions) {
    if (contains(condition, symbol) && std::ranges::count(conditions, condition) == 0) conditions.push_back(condition);
  }
  std::erase_if(tacit_conditions, [&symbol](const Expr& condition) { return contains(condition, symbol); });
}

void Findings::note(const std::string& text) {
  if (notes.size() < 12 && std::ranges::count(notes, text) == 0) notes.push_back(text);
}

Expr Evaluator::symbol(const std::string& name, Facts extra) const {
  const auto declared = declared_.find(name);
  return Expr::symbol(name, (declared == declared_.end() ? kReal : declared->second) | extra);
}

Expr Evaluator::lookup(const std::string& name) {
  if (const auto bound = bound_.find(name); bound != bound_.end()) return bound->second;
  if (const auto defined = definitions_.find(name); defined != definitions_.end()) {
    if (expanding_.contains(name))
      fail(Fault::bad_input, "In 'vars', {} is defined by itself. Use subs(...) to replace a symbol.", name);
    std::set<std::string> now = expanding_;
    now.insert(name);
    const Scoped guard(expanding_, now);
    return evaluate(defined->second);
  }
  if (declared_.contains(name)) return symbol(name);
  if (name == "E" || name == "I") {
    findings.note(name == "E"
                      ? "E was read as e = 2.718... To use it as a symbol, name it in 'assume', as \"E real\"."
                      : "I was read as the imaginary unit. To use it as a symbol, name it in 'assume', as \"I real\".");
    return name == "E" ? euler_e() : imaginary_unit();
  }
  return is_constant_name(name) ? Expr::constant(name) : symbol(name);
}

Expr Evaluator::evaluate(const Expr& raw) {
  if (raw.is(Kind::symbol)) return lookup(raw.name());
  if (raw.size() == 0 && !raw.is(Kind::call)) return raw;
  const Scoped deeper(depth_, depth_ + 1);
  if (depth_ > kMaxDepth) fail(Fault::too_large, "The definitions are nested more than 2500 deep.");
  if (!raw.is(Kind::call)) return arithmetic(raw);
  const Op* op = catalog().find(raw.name());
  const bool is_unknown_function = raw.size() == 1 && bound_.contains(raw.name() + "'");
  return op != nullptr && !is_unknown_function ? apply(*op, raw) : function(raw);
}

Expr Evaluator::evaluate_with(const Expr& raw, const Substitution& values) {
  Scope scope = bound_;
  for (const auto& [name, value] : values) scope[name.name()] = value;
  const Scoped guard(bound_, scope);
  return value_of(raw);
}

// A denominator is seen here or never, since it may cancel. One in an op's own variable is that op's concern.
void Evaluator::take_denominator(const Expr& below) {
  if (below.has_symbols()) {
    if (!any_part(below, [](const Expr& e) { return e.is(Kind::symbol) && e.name().starts_with('~'); }))
      denominators_.push_back(below);
  } else if (below.size() > 0 && !below.has_infinity() && !below.has_decimals() && !below.known(kNonzero) &&
             is_zero(below) == Truth::yes) {
    fail(Fault::undefined, "Division by zero: {} is 0.", quote(below));
  }
}

Expr Evaluator::arithmetic(const Expr& raw) {
  const Exprs operands = mapped(raw.args(), [this](const Expr& arg) { return value_of(arg); });
  if (std::ranges::any_of(operands, &Expr::is_list)) return list_arithmetic(raw.kind(), operands);
  if (!raw.is(Kind::pow)) return rebuild(raw, operands);
  if (operands[1].known(kNegative)) take_denominator(operands[0]);
  if (operands[0].known(kNegative) && operands[1].is_number() && operands[1].value().get_den() % 2 == 1 &&
      !operands[1].is_integer()) {
    findings.note(
        "A power of a negative number is its principal value, which is complex. cbrt gives the real cube root.");
  }
  const Expr value = pow(operands[0], operands[1]);
  if (value.has_symbols() && !operands[1].is_integer()) applied_.push_back(value);
  return operands[1].is_integer() ? value : confirmed(Expr::raw(Kind::pow, operands), value);
}

Expr Evaluator::function(const Expr& raw) {
  const std::string& name = raw.name();
  if (name == "list") return list(mapped(raw.args(), [this](const Expr& item) { return evaluate(item); }));
  if (name == "root_of" && raw.size() == 2)
    return normal_root_of(Expr::raw(Kind::call, {value_of(raw[0]), value_of(raw[1])}, name));
  if (name == "piecewise" && raw.size() % 2 == 1)
    return map_args(raw, [this](const Expr& arg) { return value_of(arg); });
  const bool known = find_function(name) != nullptr || is_condition(raw);
  if (!known && !allows_functions_) unknown_name(name, raw.size());
  if (!known && name.size() > 2 && name.find('\'') == std::string::npos && !is_word_of(name, kDistributionNames) &&
      !bound_.contains(name)) {
    findings.note(fmt::format("{} was read as an unknown function.", excerpt(name)));
  }
  Exprs args = mapped(raw.args(), [this](const Expr& arg) { return value_of(arg); });
  const Expr before = Expr::raw(Kind::call, args, name);
  const Expr value = call(name, std::move(args));
  if (value.has_symbols() && is_scalar(value)) applied_.push_back(value);
  return name == "floor" || name == "ceil" ? round_constants(value) : confirmed(before, value);
}

Expr Evaluator::record(const Op& op, Answer answer) {
  const Check check = answer.check.value_or(Check());
  const auto [entry, is_first] = findings.checks.emplace(op.name, check);
  if (!is_first) entry->second = weaker(entry->second, check);
  if (!answer.exact) findings.basis = weaker(findings.basis, check);
  answer.conditions.insert(answer.conditions.end(), check.conditions.begin(), check.conditions.end());
  for (const Expr& condition : answer.conditions) {
    if (std::ranges::count(findings.conditions, condition) == 0) findings.conditions.push_back(condition);
  }
  for (const std::string& text : answer.notes) findings.note(text);
  findings.keeps_fractions |= answer.keeps_fractions;
  if (answer.complete) findings.complete = findings.complete.value_or(true) && *answer.complete;
  if (!answer.counterexample.empty()) findings.counterexample = answer.counterexample;
  if (!answer.picture.empty() && !findings.picture.empty())
    fail(Fault::bad_input, "One call draws one picture. Put the curves in a list.");
  if (!answer.picture.empty()) findings.picture = std::move(answer.picture);
  return answer.value;
}

// The arguments were simplified under what is assumed of the variable, so its value or range must keep to that.
void Evaluator::require_allowed_values(const Op& op, const Args& args) const {
  if (op.parameters.size() < 3 || !args.has(1) || !args[1].is(Kind::symbol) || op.area == "Pictures") return;
  const Expr plain = Expr::symbol(args[1].name());
  const Facts facts = symbol(plain.name()).facts();
  Exprs conditions = context().assumptions;
  conditions.insert(conditions.end(), given_conditions.begin(), given_conditions.end());
  for (size_t i = 2; i < op.parameters.size(); ++i) {
    if (!args.has(i) || !is_word_of(op.parameters[i].name, "value point lower upper") || !is_scalar(args[i])) continue;
    const Expr& value = args[i];
    const bool exactly = op.parameters[i].name == "value";  // A range or a limit may touch an open boundary.
    bool outside = ((facts & kNonnegative) == kNonnegative && value.known(kNegative)) ||
                   ((facts & kNonpositive) == kNonpositive && value.known(kPositive)) ||
                   (exactly && (((facts & kNonzero) != 0 && value == 0) ||
                                ((facts & kInteger) == kInteger && value.is_number() && !value.is_integer())));
    for (const Expr& condition : conditions) {
      if (!is_relation(condition) || !contains(condition, plain)) continue;
      const bool touches =
          !exactly && unless_refused([&] { return substitute(condition[0] - condition[1], plain, value) == 0; });
      outside |= !touches && unless_refused([&] { return decide(substitute(condition, plain, value)); }) == false;
    }
    if (!outside) continue;
    fail(Fault::bad_input, "{} = {} is outside what 'assume' or an input's conditions say of {}. Change one of them.",
         plain.name(), quote(value), plain.name());
  }
}

Expr Evaluator::apply(const Op& op, const Expr& raw) {
  Substitution later;  // A variable that also has a value in `vars` takes it once the op has run.
  Expr value;
  const OwnConditions own(findings, given_conditions);
  {
    const Scoped scope(bound_, bound_);
    const Scoped digits(context().digits, context().digits);
    const size_t conditions_before = findings.conditions.size();
    const Args args = decode(op, raw);
    // A count goes to infinity through the whole numbers.
    if (op.name == "limit" && args.has(2) && is_infinite(args[2]))
      std::erase(findings.tacit_conditions, equation(call("floor", {args[1]}), args[1]));
    Exprs given;
    bool waits = false;
    for (size_t i = 0; i < op.parameters.size() && args.has(i); ++i) {
      const Parameter& parameter = op.parameters[i];
      given.push_back(args[i]);
      require_plain_bound(parameter, args[i]);
      if (parameter.takes == Takes::integer && !args[i].is_integer()) {
        // A function of the same name covers other arguments; any other op waits until its symbols have values.
        waits =
            find_function(op.name) != nullptr || (args[i].has_symbols() && op.parameters[0].takes == Takes::integer);
        if (!waits)
          fail(Fault::bad_input, "In {}, {} must be a whole number, not {}.", usage(op), parameter.name,
               quote(args[i]));
      }
      if (parameter.takes == Takes::variable || parameter.takes == Takes::unknowns) {
        for (const Expr& x : symbols_of(args[i])) findings.state_tacit_conditions(x);
      }
      for (const Expr& x : parameter.takes == Takes::variable    ? Exprs{args[i]}
                           : parameter.takes == Takes::variables ? args[i].args()
                                                                 : Exprs()) {
        if (definitions_.contains(x.name())) later[x] = x;
      }
    }
    if (waits) return call(op.name, given);
    require_allowed_values(op, args);
    if (op.name == "diff" && args[0].is_call("=") && symbols_of(args[0]).size() > 1) {
      findings.note("Other symbols were held constant. For implicit differentiation, write y(x).");
    }
    settle_conditions(op, args, conditions_before, findings);
    value = record(op, run(op, args));
  }
  for (auto& [x, replacement] : later) replacement = value_of(x);
  recheck_conditions(later, findings);
  return later.empty() ? value : resolve(substitute(canonical(value), later));
}

Expr Evaluator::resolve(const Expr& e) {
  const auto is_ready = [](const Expr& part) {
    return part.is(Kind::call) && !part.has_symbols() && find_function(part.name()) == nullptr &&
           catalog().find(part.name()) != nullptr;
  };
  if (!any_part(e, is_ready)) return round_constants(e);
  return round_constants(rewrite_up(e, [&](const Expr& part) { return is_ready(part) ? value_of(part) : part; }));
}

}  // namespace reckon
