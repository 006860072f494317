// Matches a call's arguments to an op's parameters, binds its variables, and evaluates the rest.
#include "math/language/arguments.h"

#include <algorithm>
#include "base/text.h"
#include "math/arith/attempt.h"
#include "math/arith/decimal.h"
#include "math/arith/enclose.h"
#include "math/language/distribution_names.h"
#include "math/language/evaluator.h"
#include "math/language/graph_forms.h"
#include "math/language/solutions.h"
#include "math/syntax/parse.h"
#include "math/term/algebra.h"
#include "math/term/constructs.h"
#include "math/term/domain.h"
#include "math/term/facts.h"
#include "math/term/print.h"
#include "math/term/unknowns.h"

namespace reckon {
namespace {

constexpr int kHighestDerivative = 12;

bool is_name(const Expr& raw) { return raw.is(Kind::symbol) && !is_word_of(raw.name(), "pi inf true false"); }

// As x_j, which can be a variable too.
bool is_member_name(const Expr& raw) { return is_indexed_name(raw) && raw.size() == 1 && raw[0].is(Kind::symbol); }

bool can_be_variable(const Expr& raw) { return is_name(raw) || is_member_name(raw); }

// [x_i for i in range(n)], or a matrix of such names. An op that takes several variables takes them all.
bool is_family(Takes takes, const Expr& raw) {
  if (takes != Takes::variables && takes != Takes::unknowns) return false;
  const bool is_listed = raw.is_list() && raw.size() > 0 && raw[0].is_list();
  return (construct::is_generator(raw) || is_listed) &&
         (can_be_variable(raw[0]) || construct::is_indexed(raw[0]) || is_family(takes, raw[0]) ||
          (raw[0].is_list() && raw[0].size() > 0 && std::ranges::all_of(raw[0].args(), can_be_variable)));
}

void gather_members(const Expr& family, Exprs& members) {
  if (!family.is_list()) return members.push_back(family);
  for (const Expr& part : family.args()) gather_members(part, members);
}

bool is_place(Takes takes) { return takes == Takes::bound || takes == Takes::point; }

Exprs items_of(const Expr& raw) { return raw.is_list() ? raw.args() : Exprs{raw}; }

[[noreturn]] void misuse(const Op& op, const std::string& problem) {
  fail(Fault::bad_input, "{} Write {}, as in {}.", problem, usage(op), op.examples.at(0).input);
}

bool fits(Takes takes, const Expr& value) {
  switch (takes) {
    case Takes::scalar:
    case Takes::integer:
    case Takes::digits:
    case Takes::bound:
    case Takes::point:
      return is_scalar(value) && !value.is_named("columns");
    case Takes::list:
      return value.is_list() && std::ranges::all_of(value.args(), is_scalar);
    case Takes::matrix:
      return is_matrix(value);
    case Takes::distribution:
      return value.is(Kind::call) && is_word_of(value.name(), kDistributionNames);
    default:
      return true;
  }
}

// A parameter for a distribution that also gathers its arguments takes a list of data too.
Takes kind_taken(const Parameter& parameter, const Expr& argument) {
  const bool takes_both = parameter.takes == Takes::distribution && parameter.traits.gathers;
  return takes_both && !fits(Takes::distribution, argument) ? Takes::list : parameter.takes;
}

// gcd(a, b, c) and mean(1, 2, 3) put their arguments in one list. A modulus after such a list is given by name.
bool gathers(const Op& op, const Exprs& positional) {
  if (op.parameters.empty() || positional.size() < 2 || positional[0].is_list()) return false;
  if (op.parameters.size() == 1 || op.parameters[1].name == "modulus")
    return kind_taken(op.parameters[0], positional[0]) == Takes::list;
  return op.parameters[0].traits.gathers && positional.size() > 2;
}

// Only where an equation can be meant is name = value anything but a named argument.
void refuse_if_named(const Op& op, const Expr& raw, bool may_be_equation) {
  if (looks_named(raw) && !may_be_equation)
    misuse(op, fmt::format("There is no parameter '{}'.", excerpt(raw[0].name())));
}

// Methods know the two ends of the real line, and would take any other infinity for a finite bound.
void require_plain_bound(const Expr& value) {
  if (!value.has_infinity() || is_infinite(value)) return;
  fail(Fault::unable,
       "An infinite bound or point is inf or -inf, not {}. Give a sign with 'assume', or change the variable.",
       quote(value));
}

// A formula such as sqrt(1 - y^2) is taken where it is real.
bool leaves_real_line(const Expr& place) {
  if (place.known(kReal) || place.has_infinity()) return false;
  if (!place.has_symbols()) return !enclose(place).may_be_real();
  const auto fails = [](const Expr& condition) { return decide(condition) == false; };
  return any_part(place, [&fails](const Expr& e) {
    return e == imaginary_unit() || (e.is(Kind::symbol) && !e.known(kReal)) ||
           std::ranges::any_of(real_domain(e), fails);
  });
}

// The arguments are simplified by a variable's facts, so it keeps only those that reach to its bounds or its point.
Facts facts_that_reach(Facts facts, const Call& call) {
  for (size_t i = 0; i < call.parameters.size(); ++i) {
    const Takes takes = call.parameters[i].takes;
    const std::optional<Expr>& place = call.arguments[i].value;
    if (!is_place(takes) || !place) continue;
    if (leaves_real_line(*place)) return 0;
    for (const Facts sign : {kNonnegative, kNonpositive}) {
      if ((facts & sign) == sign && !place->known(sign)) facts &= kInteger;
    }
  }
  return facts;
}

// A name that is to be replaced stands for itself, even if an op outside has given it a value.
void free_replaced_names(Call& call) {
  for (size_t i = 1; i < call.parameters.size(); ++i) {
    const std::optional<Expr>& targets = call.arguments[i - 1].written;
    if (call.parameters[i].takes != Takes::value || !targets) continue;
    for (const Expr& item : items_of(*targets)) {
      const Expr& name = item.is_among("= list") && item.size() == 2 ? item[0] : item;
      if (!name.is(Kind::symbol)) continue;
      std::erase_if(call.frame.bound,
                    [&name](const auto& own) { return own.first == name.name() && own.second != name; });
    }
  }
}

// A range or a limit may touch an open boundary.
bool is_outside(const Expr& value, const Expr& x, const Exprs& conditions) {
  if ((x.known(kNonnegative) && value.known(kNegative)) || (x.known(kNonpositive) && value.known(kPositive)))
    return true;
  return std::ranges::any_of(conditions, [&](const Expr& condition) {
    return is_relation(condition) && contains(condition, x) && unless_refused([&] {
             return substitute(condition[0] - condition[1], x, value) != 0 &&
                    decide(substitute(condition, x, value)) == false;
           });
  });
}

}  // namespace

std::vector<std::optional<Expr>> match_arguments(const Op& op, const Expr& raw) {
  std::vector<std::optional<Expr>> given(op.parameters.size());
  Exprs positional;
  for (const Expr& arg : raw.args()) {
    if (!arg.is_call(":=")) {
      positional.push_back(arg);
      continue;
    }
    const auto slot =
        static_cast<size_t>(std::ranges::find(op.parameters, arg[0].name(), &Parameter::name) - op.parameters.begin());
    if (slot == given.size()) misuse(op, fmt::format("There is no parameter '{}'.", excerpt(arg[0].name())));
    if (given[slot]) misuse(op, fmt::format("'{}' is given twice.", arg[0].name()));
    given[slot] = arg[1];
  }
  // anova(xs, ys, zs) gathers even lists, since it has no other parameter.
  const bool gathers_lists = op.parameters.size() == 1 && op.parameters[0].traits.gathers &&
                             op.parameters[0].takes == Takes::any && positional.size() > 1;
  if (gathers_lists || gathers(op, positional)) {
    for (const Expr& arg : positional) refuse_if_named(op, arg, false);
    positional = {Expr::raw(Kind::call, positional, "list")};
  }
  size_t next = 0;
  for (size_t i = 0; i < given.size(); ++i) {
    const Parameter& parameter = op.parameters[i];
    const bool may_be_inferred = binds(parameter.takes) && parameter.takes != Takes::functions;
    if (given[i]) continue;
    if (next < positional.size() && (!may_be_inferred || is_family(parameter.takes, positional[next]) ||
                                     std::ranges::all_of(items_of(positional[next]), can_be_variable))) {
      given[i] = positional[next++];
      refuse_if_named(op, *given[i],
                      !parameter.optional && (parameter.takes == Takes::any || parameter.takes == Takes::held));
    } else if (!parameter.optional && !may_be_inferred) {
      misuse(op, fmt::format("'{}' is missing.", parameter.name));
    }
  }
  if (next < positional.size()) refuse_if_named(op, positional[next], false);
  if (next < positional.size()) misuse(op, fmt::format("The argument {} has no place.", quote(positional[next])));
  return given;
}

void Evaluator::bind(const Op& op, Call& call) const {
  std::map<std::string, Expr>& names = call.frame.bound;
  for (size_t i = 0; i < op.parameters.size(); ++i) {
    const Parameter& parameter = op.parameters[i];
    const std::optional<Expr>& raw = call.arguments[i].written;
    if (!binds(parameter.takes) || !raw) continue;
    const auto variable = [&](const std::string& name) {
      const auto facts = parameter.traits.facts;
      const Facts assumed = facts_that_reach(assumed_of(name), call);
      return names[name] = Expr::symbol(name, facts != nullptr ? facts(assumed, call.arguments) : assumed);
    };
    const Exprs bound = mapped(items_of(*raw), [&](const Expr& item) {
      if (parameter.takes != Takes::functions) {
        if (!is_name(item)) misuse(op, fmt::format("'{}' must be a name.", parameter.name));
        return variable(item.name());
      }
      if (!(item.is(Kind::call) && item.size() == 1 && is_name(item[0])) && !is_name(item))
        misuse(op, "Name the unknown function.");
      const std::string_view usual = parameter.traits.usual_variable;
      const Expr x = variable(item.size() == 1                    ? item[0].name()
                              : !usual.empty()                    ? std::string(usual)
                              : contains(*raw, Expr::symbol("x")) ? "t"
                                                                  : "x");
      for (std::string name = item.name(); name.size() <= item.name().size() + kHighestDerivative; name += '\'')
        names[name] = Expr::node(Kind::call, {x}, name);
      names["d" + x.name()] = 1;  // So that dy/dx, and m*dx + n*dy, mean what they say.
      names["d" + item.name()] = names[item.name() + "'"];
      return names[item.name()];
    });
    if (std::set(bound.begin(), bound.end()).size() < bound.size() || bound.empty() ||
        (parameter.takes == Takes::variable && raw->is_list())) {
      misuse(op, fmt::format("'{}' must hold {}.", parameter.name,
                             parameter.takes == Takes::variable ? "one name" : "different names"));
    }
    call.arguments[i].value = parameter.takes == Takes::variable ? bound[0] : list(bound);
  }
}

Expr Evaluator::with_names_as_text(const Expr& raw, const Frame& frame) const {
  if (raw.is(Kind::symbol) && !is_defined(raw.name()) && !frame.bound.contains(raw.name()))
    return Expr::text(raw.name());
  if (!raw.is_list()) return raw;
  return Expr::raw(Kind::call, mapped(raw.args(), [&](const Expr& item) { return with_names_as_text(item, frame); }),
                   "list");
}

Expr Evaluator::decode(const Op& op, const Parameter& parameter, const Expr& raw, const Frame& frame,
                       Grounds& grounds) {
  if (parameter.takes == Takes::held) return raw;
  if (parameter.takes == Takes::word) {
    const Expr word = raw.is(Kind::symbol) && is_defined(raw.name()) ? value_of(raw, frame, grounds) : raw;
    const std::string text = word.is(Kind::symbol) || word.is(Kind::text) ? word.name() : to_text(word);
    const std::string_view choices = parameter.traits.choices;
    if (!is_word_of(text, choices) && is_word_of(text + "s", choices)) return Expr::text(text + "s");
    if (!choices.empty() && !is_word_of(text, choices))
      fail(Fault::bad_input, "'{}' must be one of: {}.", excerpt(text), join(split(choices, ' '), ", "));
    return Expr::text(text);
  }
  if (parameter.takes == Takes::names) return value_of(with_names_as_text(raw, frame), frame, grounds);
  if (parameter.takes == Takes::graph) {
    const bool is_named = raw.is(Kind::symbol) && !frame.bound.contains(raw.name());
    if (is_named && !is_defined(raw.name())) misuse(op, fmt::format("{} has no value.", quote(raw)));
    const Expr& written = is_named && definitions_.at(raw.name()).is_list() ? definitions_.at(raw.name()) : raw;
    std::vector<std::string> notes;
    const Expr graph = as_graph(value_of(with_names_as_text(written, frame), frame, grounds), notes);
    for (const std::string& note : notes) grounds.remarks.note(note);
    return graph;
  }
  Expr value = value_of(raw, frame, grounds);
  if (parameter.takes != Takes::any || parameter.traits.takes_solutions) value = as_numbers(value);
  const Takes takes = kind_taken(parameter, value);
  if (takes == Takes::list && is_matrix(value) && (value.size() == 1 || value[0].size() == 1))
    value = list(Matrix(value).entries());
  if (!fits(takes, value)) {
    misuse(op, fmt::format("'{}' must be {}, not {}.", parameter.name,
                           takes == Takes::list && takes != parameter.takes
                               ? "a list of numbers or formulas, or a distribution"
                           : takes == Takes::list         ? "a list of numbers or formulas"
                           : takes == Takes::matrix       ? "a matrix: a list of rows of equal length"
                           : takes == Takes::distribution ? fmt::format("one of {}", kDistributionNames)
                                                          : "a number or a formula",
                           quote(value)));
  }
  if (is_place(parameter.takes)) require_plain_bound(value);
  return value;
}

void Evaluator::infer_variables(const Op& op, Call& call) {
  for (size_t i = 0; i < op.parameters.size(); ++i) {
    const Parameter& parameter = op.parameters[i];
    if (!binds(parameter.takes) || call.arguments[i].value || parameter.optional) continue;
    const Expr first = call.arguments[0].value.value_or(0);
    Exprs symbols = symbols_of(first);
    if (op.parameters[0].takes == Takes::held)
      std::erase_if(symbols, [&](const Expr& s) { return !evaluate(s, call.frame).value.is(Kind::symbol); });
    const bool several = parameter.takes != Takes::variable && (!parameter.traits.one_unless_list || first.is_list());
    if (symbols.empty() || (symbols.size() > 1 && !several))
      misuse(op, fmt::format("Say which '{}' is meant.", parameter.name));
    call.arguments[i].value = parameter.takes == Takes::variable ? symbols[0] : list(symbols);
  }
}

Call Evaluator::prepare(const Op& op, const Expr& raw, const Frame& outer) {
  Call call{this, op.parameters, outer};
  for (const std::optional<Expr>& written : match_arguments(op, raw)) call.arguments.push_back({written});
  call.frame.allows_functions |= std::ranges::any_of(op.parameters, [](const Parameter& parameter) {
    return parameter.traits.has_unknown_functions || parameter.takes == Takes::functions;
  });
  for (size_t i = 0; i < op.parameters.size(); ++i) {
    std::optional<Expr>& written = call.arguments[i].written;
    if (!written || !binds(op.parameters[i].takes) || op.parameters[i].takes == Takes::functions) continue;
    if (is_family(op.parameters[i].takes, *written)) {
      Exprs members;
      gather_members(evaluate(*written, outer).value, members);
      written = Expr::raw(Kind::call, members, "list");
    }
    const Exprs names = mapped(items_of(*written), [&](const Expr& item) {
      const Expr member = is_member_name(item) ? evaluate(item, outer).value : item;
      return is_member_name(member) && member[0].name().size() == 1 ? Expr::symbol(member.name() + member[0].name())
                                                                    : member;
    });
    written = written->is_list() ? Expr::raw(Kind::call, names, "list") : names[0];
  }
  free_replaced_names(call);
  std::map<std::string, Expr> names = outer.bound;
  const auto take = [&](size_t i) {
    const Parameter& parameter = op.parameters[i];
    Argument& argument = call.arguments[i];
    const Scoped functions(
        call.frame.allows_functions,
        call.frame.allows_functions || kind_taken(parameter, argument.written.value_or(0)) == Takes::distribution);
    if (argument.written) {
      // A bound or a point lies outside the op's binder.
      if (is_place(parameter.takes)) names.swap(call.frame.bound);
      argument.value = decode(op, parameter, *argument.written, call.frame, argument.grounds);
      if (is_place(parameter.takes)) names.swap(call.frame.bound);
    } else if (!parameter.fallback.empty()) {
      argument.value = parameter.takes == Takes::word ? Expr::text(std::string(parameter.fallback))
                                                      : evaluate(parse(parameter.fallback, {}).tree, {}).value;
    }
    if (parameter.takes == Takes::digits && argument.value && argument.value->is_integer())
      call.frame.scope.digits = in_range(argument.value->integer(), 1, kMaxDigits);
  };
  // Words first and then from the right, since they and the bounds tell what is known of a variable, and the digits
  // apply to what stands before them.
  for (const bool words : {true, false}) {
    for (size_t i = op.parameters.size(); i-- > 0;) {
      if (i == 0) bind(op, call);
      if (!binds(op.parameters[i].takes) && words == (op.parameters[i].takes == Takes::word)) take(i);
    }
  }
  infer_variables(op, call);
  call.given = of_inputs;
  for (const Argument& argument : call.arguments) call.given.add(argument.grounds);
  return call;
}

// The arguments were simplified under what is assumed of the variable, so its range or point must keep to that.
void Evaluator::require_allowed_values(const Call& call) const {
  std::optional<Expr> variable;
  for (size_t i = 1; i < call.parameters.size(); ++i) {
    const Takes takes = call.parameters[i].takes;
    const std::optional<Expr>& value = call.arguments[i].value;
    if (takes == Takes::variable) variable = value;
    if (!is_place(takes) || !value || !variable) continue;
    const std::string& name = variable->name();
    if (!is_outside(*value, Expr::symbol(name, assumed_of(name)), call.frame.scope.assumptions)) continue;
    fail(Fault::bad_input, "{0} = {1} is outside what 'assume' says of {0}. Change one of them.", name, quote(*value));
  }
}

}  // namespace reckon
