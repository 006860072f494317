#include "math/areas/distributions/problem.h"

#include <boost/algorithm/string/replace.hpp>

#include "base/text.h"
#include "math/term/impulse.h"
#include "math/term/print.h"
#include "math/term/unknowns.h"

namespace reckon::chance {
namespace {

// The evaluator admits a distribution only where a parameter is declared to be one.
Expr distribution_written_as(const Expr& raw, const Question& q, Grounds& grounds) {
  const auto value_of = [&](const Expr& part) {
    const Judgement judgement = q.judge(part);
    grounds.add(judgement.grounds);
    return judgement.value;
  };
  if (!raw.is(Kind::call) || find_family(raw.name()) == nullptr) return value_of(raw);
  return call(raw.name(), mapped(raw.args(), value_of));
}

// Or an assumption would look like a condition on the variable, and be ignored.
void refuse_if_assumed(const Expr& name, const Variable& x, const Question& q) {
  const Expr outside = q.is_declared(name) ? q.judge(name).value : Expr::symbol(name.name());
  const bool has_facts = outside.is(Kind::symbol) && !x.symbol.known(outside.facts());
  if (has_facts || contains(list(q.scope.assumptions), name))
    fail(Fault::bad_input,
         "{0} is a random variable, so 'assume' cannot speak of it. To condition on it, add given=({0} > 0).",
         name.name());
}

// x beside an unused X is a slip, and would pass for a parameter.
void refuse_other_case(const Expr& terms, const Problem& problem) {
  for (const auto& [symbol, name] : problem.names) {
    for (const Expr& other : contains(terms, symbol) ? Exprs() : symbols_of(terms)) {
      if (lower_case(other.name()) == lower_case(name.name()))
        fail(Fault::bad_input, "{} has a distribution, but {} is what is used. Spell them alike.", name.name(),
             other.name());
    }
  }
}

// An error names the variables as they were written.
Judgement judged(const Expr& raw, const Substitution& symbols, const Question& q) {
  try {
    return q.judge(raw, symbols);
  } catch (const Failure& failure) {
    std::string message = failure.what();
    for (const auto& [name, symbol] : symbols) boost::replace_all(message, symbol.name(), name.name());
    if (message == failure.what()) throw;
    throw Failure(failure.fault(), message);
  }
}

}  // namespace

Problem read_problem(const Question& q, const Expr& body, const Expr& variables, std::optional<Expr> given) {
  Problem problem;
  Substitution symbols;
  for (const Expr& item : variables.is_list() ? variables.args() : Exprs{variables}) {
    if (item.is_call(":=") && item[0].name() == "given" && !given) {
      given = item[1];
      continue;
    }
    if (!item.is_named("distributed") || item.size() != 2 || !item[0].is(Kind::symbol))
      fail(Fault::bad_input, "Give each variable with its distribution, as X ~ normal(0, 1), and not as {}.",
           quote(item));
    const Variable& x =
        problem.variables.emplace_back(Distribution(distribution_written_as(item[1], q, problem.grounds), q.scope));
    refuse_if_assumed(item[0], x, q);
    if (!symbols.emplace(item[0], x.symbol).second) fail(Fault::bad_input, "{} has two distributions.", item[0].name());
    problem.names[x.symbol] = item[0];
    std::ranges::copy(x.law.requirements(), std::back_inserter(problem.requirements));
  }
  for (const Variable& x : problem.variables) {
    for (const Expr& parameter : symbols_of(x.law.written())) {
      if (!symbols.contains(parameter)) continue;
      fail(Fault::bad_input,
           "The variables must be independent, but the distribution of {0} holds {1}. Nest the calls: "
           "expectation(expectation(..., {0} ~ ...), {1} ~ ...).",
           problem.names.at(x.symbol).name(), parameter.name());
    }
  }
  const auto value_of = [&](const Expr& raw) {
    Judgement judgement = judged(raw, symbols, q);
    const auto is_on_variables = [&](const Hypothesis& h) { return depends_on(h.condition, problem.variables); };
    for (const Hypothesis& h : judgement.grounds.hypotheses) {
      if (is_on_variables(h)) problem.on_variables.add(h.condition, h.role);
    }
    judgement.grounds.hypotheses.erase_if(is_on_variables);
    problem.grounds.add(judgement.grounds);
    if (has_impulse(judgement.value))
      fail(Fault::unable, "An impulse is no random value. Integrate its product with pdf(distribution, x).");
    if (has_opaque_part(judgement.value))
      fail(Fault::unable, "The answer depends on a function or a sum that is not known. Define it.");
    return judgement.value;
  };
  problem.body = value_of(body);
  problem.given = given ? value_of(*given) : boolean(true);
  refuse_other_case(list({problem.body, problem.given}), problem);
  if (!is_condition(problem.given)) fail(Fault::bad_input, "'given' must be a condition, such as X > 1.");
  return problem;
}

}  // namespace reckon::chance
