#include "math/areas/fitting/problem.h"

#include <cmath>
#include "base/text.h"
#include "math/arith/enclose.h"
#include "math/term/print.h"

namespace reckon::fitting {
namespace {

constexpr std::string_view kFitExample = "fit(a*exp(b*x), [a, b], x, xs, ys)";

Exprs items_in(const Expr& e) { return e.is_list() ? e.args() : Exprs{e}; }
bool is_setting(const Expr& e) { return e.is_call("=") && e[0].is(Kind::symbol); }

// The symbol with what is assumed of it, whatever value its name has outside the op.
Expr own_symbol(const Question& q, const Expr& name, std::string_view argument) {
  if (!name.is(Kind::symbol) || is_word_of(name.name(), "pi inf true false"))
    fail(Fault::bad_input, "'{}' must hold names, not {}. Write {}.", argument, quote(name), kFitExample);
  const Expr outside = q.judge(name).value;
  return outside == name ? outside : Expr::symbol(name.name());
}

// A name may stand for a list of names or of settings, such as the result of an earlier fit.
Exprs settings_in(const Question& q, const Expr& raw) {
  if (raw.is_list() || is_setting(raw)) return items_in(raw);
  const Expr value = q.judge(raw).value;
  return value.is_list() ? value.args() : Exprs{raw};
}

void set_start(const Question& q, Problem& problem, const Expr& name, const Expr& raw) {
  if (std::ranges::count(problem.parameters, name) == 0)
    fail(Fault::bad_input, "'start' names {}, which is not among the parameters.", quote(name));
  const Expr value = q.judge(raw).value;
  if (!is_scalar(value) || !std::isfinite(to_double(value)))
    fail(Fault::bad_input, "The start of {} must be a real number, not {}.", quote(name), quote(value));
  problem.start[name] = value;
}

void read_parameters(const CurveFit& q, Problem& problem) {
  for (const Expr& item : settings_in(q, q.params)) {
    problem.parameters.push_back(own_symbol(q, is_setting(item) ? item[0] : item, "params"));
    if (is_setting(item)) set_start(q, problem, item[0], item[1]);
  }
  if (problem.parameters.empty()) fail(Fault::bad_input, "'params' names no parameter. Write {}.", kFitExample);
  in_range(std::ssize(problem.parameters), 1, kMostParameters);
  const Exprs start = q.start ? settings_in(q, *q.start) : Exprs();
  if (q.start && !std::ranges::all_of(start, is_setting) && start.size() != problem.parameters.size())
    fail(Fault::bad_input, "'start' has {} values for {} parameters.", start.size(), problem.parameters.size());
  for (size_t j = 0; j < start.size(); ++j) {
    const bool is_named = is_setting(start[j]);
    set_start(q, problem, is_named ? start[j][0] : problem.parameters[j], is_named ? start[j][1] : start[j]);
  }
}

// As in SciPy, there is a list for each variable. A list for each point is taken too, if it cannot be that.
Exprs columns_in(const Expr& xs, size_t variables) {
  if (variables == 1 && xs.is_list() && std::ranges::all_of(xs.args(), is_scalar)) return {xs};
  const auto is_flat = [](const Expr& e) { return e.is_list() && std::ranges::all_of(e.args(), is_scalar); };
  if (xs.is_list() && xs.size() == variables && std::ranges::all_of(xs.args(), is_flat)) return xs.args();
  if (is_matrix(xs) && xs[0].size() == variables) return Matrix(xs).transposed().to_expr().args();
  fail(Fault::bad_input, "'xs' must be {}, not {}.",
       variables == 1 ? "a list of numbers" : "a list of numbers for each variable", quote(xs));
}

void require_pairs(const Problem& problem) {
  for (const Expr& column : problem.columns) {
    if (column.size() != problem.rows())
      fail(Fault::bad_input, "xs has {} entries and ys has {}. They must match.", column.size(), problem.rows());
    require_real_data(column.args(), "xs");
  }
  require_real_data(problem.ys, "ys");
}

Expr read_model(const CurveFit& q, const Exprs& names) {
  Substitution own;
  for (const Expr& name : names) {
    if (!own.emplace(name, name).second)
      fail(Fault::bad_input, "{} is named twice among the parameters and the variables.", quote(name));
  }
  const bool is_equation = is_setting(q.model) && !own.contains(q.model[0]);
  Judgement model = q.judge(is_equation ? q.model[1] : q.model, own);
  if (!is_scalar(model.value) || model.value.has_infinity())
    fail(Fault::bad_input, "The model must be one formula, not {}. Write {}.", quote(model.value), kFitExample);
  // It needs a value only at the data, and is evaluated there.
  model.grounds.hypotheses.erase_if(
      [](const Hypothesis& h) { return h.role == Role::defined || h.role == Role::real; });
  q.rest_on(model.grounds);
  return model.value;
}

}  // namespace

Exprs Problem::other_symbols() const {
  Exprs symbols = symbols_of(model);
  std::erase_if(symbols, [this](const Expr& s) {
    return std::ranges::count(parameters, s) + std::ranges::count(variables, s) > 0;
  });
  std::ranges::copy(symbols_of(list({list(columns), list(ys)})), std::back_inserter(symbols));
  return symbols;
}

Substitution Problem::point(size_t row) const {
  Substitution values;
  for (size_t v = 0; v < variables.size(); ++v) values[variables[v]] = columns[v][row];
  return values;
}

void Problem::refuse_point(size_t row) const {
  std::vector<std::string> values;
  for (const auto& [name, value] : point(row)) values.push_back(quote(equation(name, value)));
  fail(Fault::bad_input, "The model has no finite real value at {}. Leave that point out, or change the model.",
       join(values, ", "));
}

Problem CurveFit::problem() const {
  Problem problem{.ys = ys};
  read_parameters(*this, problem);
  problem.variables = mapped(items_in(var), [this](const Expr& name) { return own_symbol(*this, name, "var"); });
  if (problem.variables.empty()) fail(Fault::bad_input, "'var' names no variable. Write {}.", kFitExample);
  problem.columns = columns_in(xs, problem.variables.size());
  require_pairs(problem);
  Exprs names = problem.parameters;
  names.insert(names.end(), problem.variables.begin(), problem.variables.end());
  problem.model = read_model(*this, names);
  for (const Expr& symbol : problem.other_symbols()) {
    if (std::ranges::count(names, symbol) > 0)
      fail(Fault::bad_input, "The data hold {}, which is a name of the model.", quote(symbol));
  }
  for (const Expr& parameter : problem.parameters) {
    if (!contains(problem.model, parameter))
      fail(Fault::bad_input, "The model {} does not depend on {}. Write a product with *, as in a*x.",
           quote(problem.model), quote(parameter));
  }
  if (problem.rows() < problem.parameters.size())
    fail(Fault::bad_input, "{0} parameters need at least {0} points, not {1}.", problem.parameters.size(),
         problem.rows());
  return problem;
}

Problem PolynomialFit::problem() const {
  const long count = in_range(degree, 0, kMostParameters - 1) + 1;
  Problem problem{.variables = {fresh_symbol()}, .columns = {list(xs)}, .ys = ys, .is_polynomial = true};
  require_pairs(problem);
  if (var && var->is(Kind::symbol) && contains(list({list(xs), list(ys)}), *var))
    fail(Fault::bad_input, "The data hold {}. Take another name for the variable.", quote(*var));
  if (std::ssize(ys) < count)
    fail(Fault::bad_input, "Degree {} needs at least {} points, not {}.", count - 1, count, ys.size());
  while (std::ssize(problem.parameters) < count) problem.parameters.push_back(fresh_symbol());
  Exprs terms;
  for (long k = 0; k < count; ++k) terms.push_back(problem.parameters[k] * pow(problem.variables[0], k));
  problem.model = add(terms);
  return problem;
}

Expr place_of(const Question& q) {
  const Argument& var = q.argument("var");
  if (is_scalar(*var.value) && !var.value->has_infinity()) return *var.value;
  if (!var.value->is_list() || !var.written->is(Kind::symbol))
    fail(Fault::bad_input, "'var' must be a name, or a number at which to evaluate, not {}.", quote(*var.value));
  return Expr::symbol(var.written->name());
}

void require_real_data(const Exprs& data, std::string_view name) {
  for (size_t i = 0; i < data.size(); ++i) {
    const Expr& e = data[i];
    if (e.is_number()) continue;
    if (e.is(Kind::symbol) && is_word_of(e.name(), "NA None null Null"))
      fail(Fault::bad_input, "{}[{}] is {}, a gap in the data. Leave that point out.", name, i, e.name());
    if (e.has_infinity() || !(e.has_symbols() ? e.known(kReal) : enclose(e).may_be_real()))
      fail(Fault::bad_input, "{}[{}] is {}. The data must be real and finite.", name, i, quote(e));
  }
}

bool is_affine(const Expr& e, const Exprs& parameters) {
  const auto depends = [&parameters](const Expr& part) {
    return std::ranges::any_of(parameters, [&part](const Expr& p) { return contains(part, p); });
  };
  if (e.is(Kind::symbol) || !depends(e)) return true;
  if (e.is_call("piecewise")) {
    return std::ranges::all_of(
        e.args(), [&](const Expr& part) { return is_scalar(part) ? is_affine(part, parameters) : !depends(part); });
  }
  return (e.is(Kind::add) || (e.is(Kind::mul) && std::ranges::count_if(e.args(), depends) == 1)) &&
         std::ranges::all_of(e.args(), [&parameters](const Expr& part) { return is_affine(part, parameters); });
}

}  // namespace reckon::fitting
