#include "math/syntax/call_forms.h"

#include <algorithm>
#include <set>
#include <span>

#include "base/text.h"
#include "math/syntax/dialects.h"
#include "math/syntax/distribution_forms.h"
#include "math/syntax/foreign_calls.h"
#include "math/term/constructs.h"
#include "math/term/print.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

bool is_range(const Expr& e) { return e.is_list() && e.size() >= 1 && e.size() <= 3 && e[0].is(Kind::symbol); }

// A list of names in second place is the variables. It is a range with so many parts, as (x, a, b) is, only if no list
// follows and just its first name is in the body.
bool lists_variables(const Exprs& args, size_t parts_of_range) {
  const auto is_name = [](const Expr& e) {
    return construct::is_indexed(e) || (e.is(Kind::symbol) && !is_word_of(e.name(), "pi inf e"));
  };
  const Exprs& names = args[1].args();
  if (!args[1].is_list() || names.empty() || !std::ranges::all_of(names, is_name)) return false;
  const auto is_in_body = [&args](const Expr& e) { return contains(args[0], e); };
  const bool has_more = args.size() > 2 && (args[2].is_list() || parts_of_range > 2);
  return has_more || names.size() != parts_of_range || !is_in_body(names[0]) ||
         std::ranges::count_if(names, is_in_body) > 1;
}

// In implicit_diff(x^2 + y(x)^2 = 1, y(x), x), y(x) is the variable y.
Expr with_plain_function(const Expr& e, const std::string& y, const Expr& x) {
  if (e.is_named(y) && e.size() == 1 && e[0] == x) return Expr::symbol(y);
  if (!e.is_raw()) return e;
  if ((e.is_call("diff") || e.is_named("integrate")) &&
      any_part(e, [&y](const Expr& part) { return part.name() == y; }))
    fail(Fault::bad_input, "Write the equation in plain {}, with no derivative or integral of it.", y);
  return Expr::raw(e.kind(), mapped(e.args(), [&](const Expr& part) { return with_plain_function(part, y, x); }),
                   e.name());
}

// ndsolve(equations, y, t = 2) and ndsolve(equations, y, t, 2) are ndsolve(equations, y(t), 2).
Exprs with_variable_in_functions(const Exprs& args) {
  const bool is_equation = args.size() == 3 && args[2].is_among("= :=") && args[2].size() == 2;
  if (args[1].is_call(":=") || !(is_equation || (args.size() == 4 && args[2].is(Kind::symbol)))) return args;
  const Expr& name = is_equation ? args[2][0] : args[2];
  if (name.size() > 0 || name.name().empty() || name.name() == "at") return args;
  const Expr variable = Expr::symbol(name.name());
  Exprs functions = args[1].is_list() ? args[1].args() : Exprs{args[1]};
  for (Expr& function : functions) {
    if (function.is(Kind::symbol)) function = raw_call(function.name(), {variable});
    if (function.size() != 1 || function[0] != variable) return args;
  }
  return {args[0], args[1].is_list() ? raw_call("list", functions) : functions[0], is_equation ? args[2][1] : args[3]};
}

// f(body, (x, a, b), (y, c, d)) nests, with the innermost range first.
Expr nested_ranges(const std::string& name, const Exprs& args) {
  Expr body = args[0];
  for (const Expr& range : std::span(args).subspan(1)) {
    Exprs inner = range.is_list() ? range.args() : Exprs{range};
    if (inner.size() == 2 && (name == "sum" || name == "product")) inner.insert(inner.begin() + 1, 1);
    inner.insert(inner.begin(), body);
    body = raw_call(name, std::move(inner));
  }
  return body;
}

// diff(f, x, y), diff(f, x, 2, y) and diff(f, (x, 2)).
Expr nested_derivatives(const Exprs& args) {
  Exprs ranges = {args[0]};
  for (size_t i = 1; i < args.size(); ++i) {
    const bool counted = i + 1 < args.size() && args[i + 1].is_number();
    ranges.push_back(counted ? raw_call("list", {args[i], args[i + 1]}) : args[i]);
    if (counted) ++i;
  }
  return nested_ranges("diff", ranges);
}

Exprs spliced(const Exprs& args, const std::function<bool(const Expr&)>& opens) {
  Exprs flat = {args[0]};
  for (size_t i = 1; i < args.size(); ++i) {
    const Exprs parts = opens(args[i]) ? args[i].args() : Exprs{args[i]};
    flat.insert(flat.end(), parts.begin(), parts.end());
  }
  return flat;
}

// The ranges of several variables, as in (x, 0, 1), (y, 0, 2), are constraints. So is each condition after the
// variables, even one such as y = 2*x, which looks like a named argument.
std::optional<Exprs> with_constraints_gathered(const Exprs& args) {
  constexpr size_t kLongestVariable = 3;
  const auto is_bounded = [](const Expr& e) { return is_range(e) && e.size() == 3 && !lists_variables({0, e}, 3); };
  Exprs rest(args.begin() + 1, args.end());
  if (rest[0].is_list() && rest[0].size() > 0 && std::ranges::all_of(rest[0].args(), is_bounded)) {
    const Exprs ranges = rest[0].args();
    rest.insert(rest.erase(rest.begin()), ranges.begin(), ranges.end());
  }
  Exprs names;
  Exprs constraints;
  auto next = rest.begin();
  for (; next != rest.end() && rest.size() > 1 && is_bounded(rest[1]) && is_bounded(*next); ++next) {
    names.push_back((*next)[0]);
    constraints.insert(constraints.end(),
                       {raw_call(">=", {names.back(), (*next)[1]}), raw_call("<=", {names.back(), (*next)[2]})});
  }
  if (next == rest.begin() && next->is_call("=") && (*next)[0].name() == "vars") *next = Expr((*next)[1]);
  const Expr variables = names.empty() ? *next++ : raw_call("list", names);
  if (variables.is_call(":=") || (is_bounded(variables) && !std::ranges::all_of(variables.args(), [](const Expr& e) {
                                    return e.is(Kind::symbol) && !is_word_of(e.name(), "pi inf");
                                  })))
    return std::nullopt;
  for (; next != rest.end(); ++next) {
    // A word such as `method` or `bounds` is a named argument that the op lacks.
    const bool is_option = next->is_call("=") && (*next)[0].is(Kind::symbol) &&
                           (*next)[0].name().size() > kLongestVariable && !contains(variables, (*next)[0]);
    const bool is_named = next->is_call(":=");
    const bool is_constraint = is_named ? (*next)[0].name() == "constraints"
                                        : is_condition(*next) || next->is_list() || construct::is_generator(*next);
    if (is_option || !is_constraint) return std::nullopt;
    constraints.push_back(is_named ? (*next)[1] : *next);
  }
  // Even with e among them, these are no range.
  const auto is_in_body = [&args](const Expr& e) { return e.is(Kind::symbol) && contains(args[0], e); };
  const bool are_names =
      variables.is_list() && (variables.size() == 2 || (variables.size() == 3 && variables[2].name() == "e" &&
                                                        std::ranges::all_of(variables.args(), is_in_body)));
  if (constraints.empty())
    return are_names || args[1].is_call("=") ? std::optional(Exprs{args[0], variables}) : std::nullopt;
  const bool is_listed = constraints.size() == 1 && !constraints[0].is_call("=");
  return Exprs{args[0], variables, is_listed ? constraints[0] : raw_call("list", constraints)};
}

// piecewise((value, condition), ...).
Expr piecewise_from_pairs(const Exprs& pairs) {
  Exprs flat;
  for (const Expr& pair : pairs) {
    if (!pair.is_list() || pair.size() != 2)
      fail(Fault::bad_input, "Write piecewise(condition, value, ..., otherwise).");
    if (pair[1] == Expr::symbol("true")) {
      flat.push_back(pair[0]);
      break;
    }
    if (&pair == &pairs.back()) {  // With no case for the rest, it has no value there.
      flat.push_back(construct::make(construct::kUnderConditions, {pair[0], raw_call("list", {pair[1]})}));
    } else {
      flat.insert(flat.end(), {pair[1], pair[0]});
    }
  }
  return raw_call("piecewise", flat);
}

// coeff(f, x^2*y) is the coefficient of y in that of x^2.
Expr nested_coefficients(Expr body, const Expr& monomial) {
  std::set<std::string> seen;
  for (const Expr& factor : monomial.is(Kind::mul) ? monomial.args() : Exprs{monomial}) {
    const auto [base, exponent] = factor.is(Kind::pow) ? std::pair(factor[0], factor[1]) : std::pair(factor, Expr(1));
    if (!base.is(Kind::symbol) || !seen.insert(base.name()).second)
      fail(Fault::bad_input, "Write coeff(expr, x, n), or coeff(expr, x^2*y).");
    body = raw_call("coeff", {body, base, exponent});
  }
  return body;
}

Expr with_named_arguments(const std::string& op, std::string_view names, const Exprs& args) {
  Exprs named;
  for (const std::string& name : split(names, ' '))
    named.push_back(raw_call(":=", {Expr::text(name), args[named.size()]}));
  return raw_call(op, std::move(named));
}

bool is_written_above(const Expr& a, const Expr& b) {
  const std::optional<Expr> high = written_number(a);
  const std::optional<Expr> low = written_number(b);
  return high && low && high->value() > low->value() && low->value() >= 0;
}

// SymPy's crt takes the moduli first. Only that order has each residue below its modulus.
Expr crt_call(const Expr& first, const Expr& second) {
  if (first.is_list() && second.is_list() && first.size() > 0 &&
      std::ranges::equal(first.args(), second.args(), is_written_above)) {
    fail(Fault::bad_input,
         "crt takes the residues first, unlike SymPy's, and these look like moduli. Write crt(residues={1}, "
         "moduli={0}), or name them the other way round.",
         quote(first), quote(second));
  }
  return with_named_arguments("crt", "residues moduli", {first, second});
}

// SymPy's discrete_log takes the modulus first. Only that order has both other numbers below it.
Expr discrete_log_call(const Exprs& args) {
  const bool is_power_of_base = args[0].is(Kind::pow) && args[0][0] == args[1];  // Then SymPy's a would be no unit.
  if (!is_power_of_base && is_written_above(args[0], args[1]) && is_written_above(args[0], args[2])) {
    fail(Fault::bad_input,
         "discrete_log takes the modulus last, unlike SymPy's, and {0} looks like one. Write discrete_log(a={1}, "
         "base={2}, m={0}), or discrete_log(a={0}, base={1}, m={2}).",
         quote(args[0]), quote(args[1]), quote(args[2]));
  }
  return with_named_arguments("discrete_log", "a base m", args);
}

// The forms that do not bind a variable.
std::optional<Expr> plain_form(const std::string& name, const Exprs& args) {
  const size_t count = args.size();
  const bool is_positional = std::ranges::none_of(args, [](const Expr& e) { return e.is_among("= :="); });
  if (name == "crt" && count == 2 && is_positional) return crt_call(args[0], args[1]);
  if (name == "discrete_log" && count == 3 && is_positional) return discrete_log_call(args);
  const auto is_equation = [](const Expr& e) { return e.is_call("="); };
  if (name == "subs" && count > 2 && std::all_of(args.begin() + 1, args.end(), is_equation))
    return raw_call(name, {args[0], raw_call("list", Exprs(args.begin() + 1, args.end()))});
  if (name == "npv" && count > 2 && is_positional)
    return raw_call(name, {args[0], raw_call("list", Exprs(args.begin() + 1, args.end()))});
  if (name == "interpolate" && count == 3 && is_positional)
    return raw_call(name, {raw_call("transpose", {raw_call("list", {args[0], args[1]})}), args[2]});
  if (name == "not" && count != 1) fail(Fault::bad_input, "'not' takes one condition.");
  if (name == "piecewise" && count > 0 && args[0].is_list()) return piecewise_from_pairs(args);
  if (name == "coeff" && count == 2 && (args[1].is(Kind::pow) || args[1].is(Kind::mul)) &&
      !contains(args[1], Expr::symbol("e")))
    return nested_coefficients(args[0], args[1]);
  if (count == 1 && name.starts_with("log_") && is_prefix_function(name)) {
    const std::string base = name.substr(4);
    Integer number;
    return raw_call("log", {args[0], number.set_str(base, 10) == 0 ? Expr(number) : Expr::symbol(base)});
  }
  return std::nullopt;
}

}  // namespace

Expr own_call(const std::string& name, Exprs args) {
  // The reader takes a first argument such as a = 8 for an equation, of which these ops have none.
  if (is_word_of(name, "discrete_log binomial_test") && !args.empty() && args[0].is_call("=") &&
      args[0][0].is(Kind::symbol))
    args[0] = raw_call(":=", {Expr::text(args[0][0].name()), args[0][1]});
  if (auto rewritten = plain_form(name, args)) return *rewritten;
  if (auto rewritten = distribution_form(name, args)) return *rewritten;
  if (args.size() < 2) return raw_call(name, std::move(args));

  const auto is_variable = [](const Expr& e) { return is_range(e) || e.is(Kind::symbol); };
  const bool all_variables = std::all_of(args.begin() + 1, args.end(), is_variable);
  const bool has_range = std::any_of(args.begin() + 1, args.end(), is_range);
  const bool two_variables = name == "integrate" && args.size() == 3 && contains(args[0], args[1]);
  if (is_word_of(name, "integrate nintegrate sum product") && all_variables && (has_range || two_variables)) {
    return nested_ranges(name, args);
  }
  // diff(f, x, y) is a mixed derivative, as in SymPy, but diff(f, x, n) asks for the nth.
  const bool counted = args.size() == 3 && is_word_of(args[2].name(), "n m k");
  if (name == "diff" && (has_range || args.size() > 3 || (all_variables && !counted))) return nested_derivatives(args);
  if (name == "implicit_diff" && args.size() > 2 && !args[1].is_among("list = :="))
    return with_plain_function(raw_call(name, args), args[1].name(), args[2]);
  if (name == "series" && args[1].size() > 1 && lists_variables(args, 2))
    return raw_call("multivariate_series", std::move(args));
  if (const auto gathered = is_word_of(name, "minimize maximize") ? with_constraints_gathered(args) : std::nullopt)
    return raw_call(name, *gathered);
  const bool has_ranges =
      is_word_of(name, "minimize maximize nsolve")
          ? is_range(args[1]) && !lists_variables(args, 3)
          : is_word_of(name, "series residue fourier_series") ||
                (name.starts_with("plot") && !is_word_of(name, "plot_data plot_graph plot_histogram"));
  if (has_ranges) args = spliced(args, is_range);
  if (is_word_of(name, "limit series residue") && args[1].is_call("="))
    args = spliced(args, [](const Expr& e) { return e.is_call("="); });
  // As for series, the variable may stand by itself before the point.
  if (name == "dsolve_series" && args.size() > 2 && args[2].is(Kind::symbol) &&
      (args[1].is(Kind::symbol) || contains(args[1], args[2]))) {
    if (args[1].is(Kind::symbol)) args[1] = raw_call(args[1].name(), {args[2]});
    args.erase(args.begin() + 2);
  }
  if (name == "ndsolve" && args.size() > 2) args = with_variable_in_functions(args);
  if (is_word_of(name, "dsolve rsolve") && args.size() == 3 && args[2].is(Kind::symbol)) {
    args = {args[0], args[1].is(Kind::symbol) ? raw_call(args[1].name(), {args[2]}) : args[1]};
  }
  return raw_call(name, std::move(args));
}

}  // namespace reckon
