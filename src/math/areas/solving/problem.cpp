#include "math/areas/solving/problem.h"

#include <algorithm>
#include "base/text.h"
#include "math/areas/solving/domain.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/language/evaluator.h"
#include "math/language/list_arithmetic.h"

namespace reckon {
namespace {

enum class NumberSet : std::uint8_t { complex, real, integer };

NumberSet number_set_named(const std::string& name) {
  const std::string word = lower_case(name);
  if (is_word_of(word, "complex complexes")) return NumberSet::complex;
  if (is_word_of(word, "real reals")) return NumberSet::real;
  if (is_word_of(word, "integer integers")) return NumberSet::integer;
  fail(Fault::bad_input, R"(The domain is "complex", "real" or "integer".)");
}

void take_constraints(const Expr& e, Problem& problem) {
  if (e.is_list() || e.is_call("and")) {
    for (const Expr& part : e.args()) take_constraints(part, problem);
  } else if (e.is_call("=") && (e[0].is_list() || e[1].is_list())) {
    take_constraints(list_arithmetic(Kind::add, {e[0], list_arithmetic(Kind::mul, {-1, e[1]})}), problem);
  } else if (e.is_call("=")) {
    problem.equations.push_back(e[0] - e[1]);
  } else if (e.is(Kind::text)) {
    fail(Fault::bad_input, "Give equations, without quotation marks.");
  } else {
    (is_condition(e) ? problem.conditions : problem.equations).push_back(e);
  }
}

// The input was simplified for real unknowns, so sqrt(x^4) = -1 must not be solved as x^2 = -1.
bool is_algebraic(const Problem& problem, const Expr& written) {
  const auto needs_real = [&problem](const Expr& e) {
    return e.is_among("abs re im conj") || (e.is_among("sqrt sign arg") && problem.depends(e));
  };
  return !any_part(written, needs_real) && std::ranges::all_of(problem.unknowns, [&problem](const Expr& x) {
    return std::ranges::all_of(problem.equations, [&x](const Expr& e) { return is_rational_function(e, x); });
  });
}

bool is_same_for_complex(const Solve& q) {
  const std::optional<Expr> again = for_complex_values(q, "equations", q.unknowns);
  return again && *again == canonical(q.equations);
}

// An assumed a + b = 1 takes one parameter out of the equations, so that they are not solved as if both were free.
void use_assumed_equations(Problem& problem) {
  Substitution known;
  for (const Expr& assumption : problem.scope.assumptions) {
    if (!assumption.is_call("=") || !is_scalar(assumption[0])) continue;
    const Expr gap = substitute(assumption[0] - assumption[1], known);
    const Exprs present = symbols_of(list(problem.equations));
    if (!std::ranges::includes(present, symbols_of(gap), std::less<>())) continue;
    for (const Expr& parameter : symbols_of(gap)) {
      const auto line = slope_and_offset(gap, parameter);
      if (!line || !line->first.known(kNonzero)) continue;
      const Expr value = -line->second / line->first;
      for (auto& entry : known) entry.second = substitute(entry.second, parameter, value);
      known[parameter] = value;
      problem.equations = substitute(list(problem.equations), known).args();
      break;
    }
  }
}

// An equation that is an identity is dropped, so it shows no domain.
void add_hidden_domain(const Solve& q, Problem& problem) {
  const Expr written = q.argument("equations").written.value_or(0);
  if (problem.definedness.empty() && !has_call(written, kWithSpecialDomain)) return;
  Exprs remaining = problem.conditions;
  std::ranges::copy_if(problem.equations, std::back_inserter(remaining),
                       [&q](const Expr& e) { return is_zero(e, q.scope) != Truth::yes; });
  std::ranges::copy(hidden_domain(problem.definedness, remaining), std::back_inserter(problem.conditions));
  Substitution own;
  for (const Expr& x : problem.unknowns) own[x] = x;
  const auto value_of = [&](const Expr& part) { return q.judge(part, own).value; };
  std::ranges::copy_if(unless_refused([&] { return cancelled_special_domain(written, value_of, remaining); }),
                       std::back_inserter(problem.conditions),
                       [&problem](const Expr& c) { return problem.depends(c); });
}

}  // namespace

Facts facts_of_unknown(Facts assumed, const Arguments& others) {
  const std::optional<Expr>& domain = others.back().value;
  return domain && number_set_named(domain->name()) == NumberSet::integer ? assumed | kInteger : assumed;
}

std::optional<Expr> for_complex_values(const Question& q, std::string_view argument, const Exprs& unknowns) {
  Substitution freed;
  for (const Expr& x : unknowns) {
    if (!q.is_declared(x)) freed[x] = Expr::symbol(x.name(), 0);
  }
  return unless_refused([&]() -> std::optional<Expr> {
    const Judgement again = q.judge(q.argument(argument).written.value_or(0), freed);
    const Exprs known = q.given.hypotheses.with({Role::stated});
    const auto is_known = [&known](const Expr& condition) { return std::ranges::count(known, condition) > 0; };
    if (!std::ranges::all_of(again.grounds.hypotheses.with({Role::stated}), is_known)) return std::nullopt;
    return again.value;
  });
}

Solve::Solve(Call& call) : Question(call) {
  // Such an equation has become a definition, which the unknown hides.
  for (const Expr& x : unknowns) {
    if (call.evaluator != nullptr && is_declared(x) && call.evaluator->is_defined(x.name()))
      fail(Fault::bad_input, "The unknown {} is given a value. Put that among the equations, or remove it.", x.name());
  }
}

Problem::Problem(const Solve& q) : unknowns(q.unknowns), denominators(q.denominators()), scope(q.scope) {
  take_constraints(q.equations, *this);
  const auto is_constraint = [this](const Expr& e) { return depends(e); };
  const auto is_not_constraint = [this](const Expr& e) { return !depends(e); };
  std::erase_if(denominators, is_not_constraint);
  std::erase_if(scope.assumptions, is_constraint);
  for (const Expr& each : q.scope.assuming(q.given.hypotheses.with({Role::stated, Role::tacit})).assumptions) {
    if (!depends(each)) continue;
    const bool joins_system = unknowns.size() > 1 && each.is_call("=") && !has_call(each, "mod floor");
    joins_system ? take_constraints(each, *this) : conditions.push_back(each);
  }
  use_assumed_equations(*this);

  const NumberSet over = number_set_named(q.domain.value_or("complex"));
  const auto is_real = [](const Expr& x) { return x.known(kReal); };
  const bool names_complex = q.domain && over == NumberSet::complex;
  asks_complex = names_complex || (over == NumberSet::complex && !std::ranges::all_of(unknowns, is_real));
  asks_real = over == NumberSet::real;
  algebraic = is_algebraic(*this, q.argument("equations").written.value_or(0));
  const auto is_real_by_default = [&](const Expr& x) { return is_real(x) && !q.is_declared(x); };
  if (algebraic && over == NumberSet::complex && std::ranges::any_of(unknowns, is_real_by_default))
    algebraic = is_same_for_complex(q);
  if (!algebraic && asks_complex) {
    fail(Fault::unable,
         "Only polynomial equations are solved over the complex numbers. Put z = x + i*y, and solve the real and "
         "imaginary parts for x and y.");
  }
  for (const Expr& x : unknowns) {
    const bool is_count = std::erase(conditions, equation(call("floor", {x}), x)) > 0;
    if (is_count || over == NumberSet::integer || x.known(kInteger)) whole.insert(x);
    if (whole.contains(x) || over == NumberSet::real || !algebraic || (q.is_declared(x) && is_real(x))) real.insert(x);
    if (x.known(kNonnegative) || x.known(kNonpositive))
      conditions.push_back(relation(x.known(kNonnegative) ? ">=" : "<=", x, 0));
    if (x.known(kNonzero)) conditions.push_back(relation("!=", x, 0));
  }

  if (!names_complex && !contains(q.equations, imaginary_unit())) definedness = q.given.hypotheses.with({Role::real});
  std::erase_if(definedness, [&](const Expr& c) {
    return std::ranges::none_of(unknowns, [&](const Expr& x) { return is_real(x) && contains(c, x); });
  });
  add_hidden_domain(q, *this);
  std::ranges::copy_if(q.given.hypotheses.with({Role::defined}), std::back_inserter(definedness), is_constraint);

  Substitution plain;
  for (Expr& x : unknowns) x = plain[x] = Expr::symbol(x.name());
  for (Exprs* part : {&equations, &conditions, &denominators, &definedness})
    *part = substitute(list(*part), plain).args();
}

bool Problem::depends(const Expr& e) const {
  return std::ranges::any_of(unknowns, [&e](const Expr& x) { return contains(e, x); });
}

Exprs Problem::constraints() const {
  Exprs all = mapped(equations, [](const Expr& e) { return equation(e, 0); });
  std::set<Expr> others(conditions.begin(), conditions.end());
  others.insert(definedness.begin(), definedness.end());
  all.insert(all.end(), others.begin(), others.end());
  return all;
}

std::optional<SolutionRows> read_rows(const Problem& problem, const Expr& answer) {
  if (!answer.is_list()) return std::nullopt;
  SolutionRows read;
  const Exprs asked = symbols_of(list({list(problem.constraints()), list(problem.unknowns)}));
  Substitution as_counts;
  for (const Expr& symbol : symbols_of(answer)) {
    if (std::ranges::count(asked, symbol) == 0)
      read.counts.push_back(as_counts[symbol] = Expr::symbol(symbol.name(), kInteger));
  }
  for (const Expr& row : answer.args()) {
    const Exprs items = row.is_list() ? row.args() : Exprs{row};
    if (items.size() != problem.unknowns.size()) return std::nullopt;
    Exprs values;
    for (size_t i = 0; i < items.size(); ++i) {
      if (!items[i].is_call("=") || items[i][0] != problem.unknowns[i] || !is_scalar(items[i][1])) return std::nullopt;
      values.push_back(substitute(canonical(items[i][1]), as_counts));
    }
    read.rows.push_back(list(values));
  }
  return read;
}

}  // namespace reckon
