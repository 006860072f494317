// Matches a call's arguments to an op's parameters, binds its variables, and evaluates the rest.
#include "base/text.h"
#include "math/arith/decimal.h"
#include "math/arith/matrix.h"
#include "math/language/evaluator.h"
#include "math/language/graph_forms.h"
#include "math/syntax/parse.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr int kHighestDerivative = 12;

bool binds(Takes takes) { return takes >= Takes::variable && takes <= Takes::functions; }
bool is_name(const Expr& raw) { return raw.is(Kind::symbol) && !is_word_of(raw.name(), "pi inf true false"); }
Exprs items_of(const Expr& raw) { return raw.is_list() ? raw.args() : Exprs{raw}; }

[[noreturn]] void misuse(const Op& op, const std::string& problem) {
  fail(Fault::bad_input, "{} Write {}, as in {}.", problem, usage(op), op.examples.at(0).input);
}

bool fits(Takes takes, const Expr& value) {
  switch (takes) {
    case Takes::scalar:
    case Takes::integer:
      return is_scalar(value);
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

// gcd(a, b, c) and mean(1, 2, 3) put their arguments in one list.
bool gathers(const Op& op, const Exprs& positional) {
  if (op.parameters.empty() || positional.size() < 2 || positional[0].is_list()) return false;
  if (op.parameters.size() == 1) return op.parameters[0].takes == Takes::list;
  return op.parameters[0].name == "data" && positional.size() > 2;
}

}  // namespace

std::string usage(const Op& op) {
  std::vector<std::string> names;
  for (const Parameter& parameter : op.parameters)
    names.push_back(parameter.optional ? "[" + parameter.name + "]" : parameter.name);
  return fmt::format("{}({})", op.name, join(names, ", "));
}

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
  if (gathers(op, positional)) positional = {Expr::raw(Kind::call, positional, "list")};
  size_t next = 0;
  for (size_t i = 0; i < given.size(); ++i) {
    const Parameter& parameter = op.parameters[i];
    const bool may_be_inferred = binds(parameter.takes) && parameter.takes != Takes::functions;
    if (given[i]) continue;
    if (next < positional.size() && (!may_be_inferred || std::ranges::all_of(items_of(positional[next]), is_name))) {
      given[i] = positional[next++];
    } else if (!parameter.optional && !may_be_inferred) {
      misuse(op, fmt::format("'{}' is missing.", parameter.name));
    }
  }
  if (next < positional.size()) misuse(op, fmt::format("The argument {} has no place.", quote(positional[next])));
  return given;
}

void Evaluator::bind(const Op& op, const std::vector<std::optional<Expr>>& given, Args& args) {
  const bool whole = is_word_of(op.name, "sum product") ||
                     (op.name == "solve" && lower_case(given[2].value_or(0).name()).starts_with("integer"));
  for (size_t i = 0; i < given.size(); ++i) {
    const Parameter& parameter = op.parameters[i];
    const std::optional<Expr>& raw = given[i];
    if (!binds(parameter.takes) || !raw) continue;
    const Exprs bound = mapped(items_of(*raw), [&](const Expr& item) {
      if (parameter.takes != Takes::functions) {
        if (!is_name(item)) misuse(op, fmt::format("'{}' must be a name.", parameter.name));
        if (op.name == "residue") return bound_[item.name()] = Expr::symbol(item.name(), 0);
        return bound_[item.name()] = symbol(item.name(), whole ? kInteger : 0);
      }
      if (!(item.is(Kind::call) && item.size() == 1 && is_name(item[0])) && !is_name(item))
        misuse(op, "Name the unknown function.");
      const std::string variable = item.size() == 1      ? item[0].name()
                                   : op.name == "rsolve" ? "n"
                                   : item.name() == "x"  ? "t"
                                                         : "x";
      const Expr x = bound_[variable] = symbol(variable, op.name == "rsolve" ? kInteger : 0);
      for (std::string name = item.name(); name.size() <= item.name().size() + kHighestDerivative; name += '\'') {
        bound_[name] = Expr::node(Kind::call, {x}, name);
      }
      bound_["d" + variable] = 1;  // So that dy/dx, and m*dx + n*dy, mean what they say.
      bound_["d" + item.name()] = bound_[item.name() + "'"];
      return bound_[item.name()];
    });
    if (std::set(bound.begin(), bound.end()).size() < bound.size() || bound.empty() ||
        (parameter.takes == Takes::variable && raw->is_list())) {
      misuse(op, fmt::format("'{}' must hold {}.", parameter.name,
                             parameter.takes == Takes::variable ? "one name" : "different names"));
    }
    args.values[i] = parameter.takes == Takes::variable ? bound[0] : list(bound);
  }
}

Expr Evaluator::with_names_as_text(const Expr& raw) const {
  if (raw.is(Kind::symbol) && !is_defined(raw.name()) && !bound_.contains(raw.name())) return Expr::text(raw.name());
  if (!raw.is_list()) return raw;
  return Expr::raw(Kind::call, mapped(raw.args(), [this](const Expr& item) { return with_names_as_text(item); }),
                   "list");
}

Expr Evaluator::decode_value(const Op& op, const Parameter& parameter, const Expr& raw) {
  if (parameter.takes == Takes::held) return raw;
  if (parameter.takes == Takes::word) {
    const Expr word = raw.is(Kind::symbol) && definitions_.contains(raw.name()) ? value_of(raw) : raw;
    return Expr::text(word.is(Kind::symbol) || word.is(Kind::text) ? word.name() : to_text(word));
  }
  if (parameter.takes == Takes::names) return value_of(with_names_as_text(raw));
  if (parameter.takes == Takes::graph) {
    if (raw.is(Kind::symbol) && !is_defined(raw.name())) misuse(op, fmt::format("{} has no value.", quote(raw)));
    std::vector<std::string> notes;
    const Expr graph =
        as_graph(value_of(with_names_as_text(raw.is(Kind::symbol) ? definitions_.at(raw.name()) : raw)), notes);
    for (const std::string& note : notes) findings.note(note);
    return graph;
  }
  const Scoped functions(allows_functions_, allows_functions_ || parameter.takes == Takes::distribution);
  Expr value = value_of(raw);
  // The roots that solve gives, [x = -1, x = 1], are a list of numbers to an op that needs one.
  if ((parameter.takes == Takes::list || op.name == "plot_data") && value.is_list()) {
    value =
        list(mapped(value.args(), [](const Expr& e) { return e.is_call("=") && e[0].is(Kind::symbol) ? e[1] : e; }));
  }
  if (parameter.takes == Takes::list && is_matrix(value) && (value.size() == 1 || value[0].size() == 1))
    value = list(Matrix(value).entries());
  if (!fits(parameter.takes, value)) {
    misuse(op, fmt::format("'{}' must be {}, not {}.", parameter.name,
                           parameter.takes == Takes::list           ? "a list of numbers or formulas"
                           : parameter.takes == Takes::matrix       ? "a matrix: a list of rows of equal length"
                           : parameter.takes == Takes::distribution ? fmt::format("one of {}", kDistributionNames)
                                                                    : "a number or a formula",
                           quote(value)));
  }
  return value;
}

Args Evaluator::decode(const Op& op, const Expr& raw) {
  const std::vector<std::optional<Expr>> given = match_arguments(op, raw);
  Args args{*this, std::vector<std::optional<Expr>>(given.size()), {}, {}};
  bind(op, given, args);
  const Scoped functions(allows_functions_, allows_functions_ || is_word_of(op.name, "diff dsolve rsolve"));
  const size_t denominators_before = denominators_.size();
  const Scoped own_functions(applied_, Exprs());
  const Check basis_before = std::exchange(findings.basis, proved(""));
  // From the right, so that N knows its digits before it evaluates what they apply to.
  for (size_t i = given.size(); i-- > 0;) {
    const Parameter& parameter = op.parameters[i];
    const std::optional<Expr>& written = given[i];
    args.written.insert(args.written.begin(), written.value_or(0));
    if (binds(parameter.takes)) continue;
    // The variable of a definite integral has the sign of its range.
    if (i == 0 && op.name == "integrate" && args.has(1) && args.has(2) && args.has(3) && args[2].known(kNonnegative) &&
        args[3].known(kNonnegative)) {
      bound_[args[1].name()] = symbol(args[1].name(), kPositive);
    }
    if (written) {
      args.values[i] = decode_value(op, parameter, *written);
    } else if (!parameter.fallback.empty()) {
      args.values[i] = parameter.takes == Takes::word ? Expr::text(parameter.fallback)
                                                      : value_of(parse(parameter.fallback, {}).tree);
    }
    if (parameter.name == "digits" && args.has(i) && args[i].is_integer())
      context().digits = args.within(i, 1, kMaxDigits);
  }
  for (size_t i = 0; i < given.size(); ++i) {
    const Parameter& parameter = op.parameters[i];
    if (!binds(parameter.takes) || args.has(i) || parameter.optional) continue;
    Exprs symbols = symbols_of(args[0]);
    if (op.parameters[0].takes == Takes::held)
      std::erase_if(symbols, [this](const Expr& s) { return !lookup(s.name()).is(Kind::symbol); });
    const bool system = parameter.takes != Takes::variable && (op.name != "solve" || args[0].is_list());
    if (symbols.empty() || (symbols.size() > 1 && !system))
      misuse(op, fmt::format("Say which '{}' is meant.", parameter.name));
    args.values[i] = parameter.takes == Takes::variable ? symbols[0] : list(symbols);
  }
  args.denominators.assign(denominators_.begin() + static_cast<long>(denominators_before), denominators_.end());
  for (const Expr& condition : given_conditions) {
    if (condition.is_call("!=")) args.denominators.push_back(condition[0] - condition[1]);
  }
  args.applied = applied_;
  args.basis = findings.basis;
  findings.basis = weaker(basis_before, findings.basis);
  return args;
}

Args Evaluator::arguments_of(const Expr& raw_call) {
  const Op* op = catalog().find(raw_call.name());
  if (op == nullptr) fail(Fault::not_found, "'{}' is not an op.", excerpt(raw_call.name()));
  return decode(*op, raw_call);
}

}  // namespace reckon
