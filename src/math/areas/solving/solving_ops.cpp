#include "base/scoped.h"
#include "base/text.h"
#include "math/areas/solving/domain.h"
#include "math/areas/solving/equation.h"
#include "math/areas/solving/inequality.h"
#include "math/areas/solving/nsolve.h"
#include "math/areas/solving/ops.h"
#include "math/areas/solving/system.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/decimal.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/language/instances.h"
#include "math/language/legacy.h"
#include "math/methods/conditions.h"
#include "math/term/derivative.h"
#include "math/term/print.h"

namespace reckon {
namespace {

struct Problem {
  explicit Problem(const Args& a) : unknowns(a[1].args()), denominators(a.denominators) {
    take(a[0]);
    const auto is_unknown = [this](const Expr& s) { return std::ranges::count(unknowns, s) > 0; };
    std::erase_if(denominators, [&](const Expr& e) { return std::ranges::none_of(symbols_of(e), is_unknown); });
    const bool explicit_domain = a.has(2);
    domain = explicit_domain ? lower_case(a[2].name()) : "complex";
    if (domain.ends_with('s')) domain.pop_back();
    if (domain == "complexe") domain = "complex";
    if (!is_word_of(domain, "complex real integer"))
      fail(Fault::bad_input, "The domain is \"complex\", \"real\" or \"integer\".");
    algebraic = !has_call(a.written[0], "abs re im conj") && std::ranges::all_of(unknowns, [this](const Expr& x) {
      return std::ranges::all_of(equations, [&x](const Expr& e) { return is_rational_function(e, x); });
    });
    if (!algebraic && domain == "complex" &&
        (explicit_domain || !std::ranges::all_of(unknowns, [](const Expr& x) { return x.known(kReal); }))) {
      fail(Fault::unable,
           "Only polynomial equations are solved over the complex numbers. Put z = x + i*y, and solve the real and "
           "imaginary parts for x and y.");
    }
    const auto wholeness = [](const Expr& x) { return equation(call("floor", {x}), x); };
    const auto is_whole = [&](const Expr& x) {
      return x.known(kInteger) || std::ranges::count(a.evaluator.findings.conditions, wholeness(x)) > 0;
    };
    if (std::ranges::all_of(unknowns, is_whole)) domain = "integer";
    for (const Expr& x : unknowns) {
      if (domain != "complex" || !algebraic || (a.evaluator.is_declared(x.name()) && x.known(kReal))) real.insert(x);
      if (x.known(kNonnegative) || x.known(kNonpositive))
        conditions.push_back(relation(x.known(kNonnegative) ? ">=" : "<=", x, 0));
      if (x.known(kNonzero)) conditions.push_back(relation("!=", x, 0));
    }
    for (const Exprs* given : {&a.scope.assumptions, &std::as_const(a.evaluator.findings.conditions)}) {
      std::ranges::copy_if(*given, std::back_inserter(conditions),
                           [&](const Expr& c) { return std::ranges::any_of(symbols_of(c), is_unknown); });
    }
    for (const Expr& x : domain == "integer" ? unknowns : Exprs()) std::erase(conditions, wholeness(x));
    if (!a.applied.empty() && !(explicit_domain && domain == "complex") && !contains(a[0], imaginary_unit())) {
      Exprs remaining = conditions;
      std::ranges::copy_if(equations, std::back_inserter(remaining),
                           [&a](const Expr& e) { return is_zero(e, a.scope) != Truth::yes; });
      std::ranges::copy_if(hidden_domain(a.applied, remaining), std::back_inserter(conditions), [&](const Expr& c) {
        return std::ranges::any_of(symbols_of(c), [&](const Expr& s) { return is_unknown(s) && s.known(kReal); });
      });
    }
    // The conditions now carry all that was known of the unknowns, so their facts must not prejudge them.
    Substitution plain;
    for (Expr& x : unknowns) x = plain[x] = Expr::symbol(x.name());
    for (Exprs* part : {&equations, &conditions, &denominators}) *part = substitute(list(*part), plain).args();
  }

  void take(const Expr& e) {
    if (e.is_list() || e.is_call("and")) {
      for (const Expr& part : e.args()) take(part);
    } else if (e.is_call("=") && (e[0].is_list() || e[1].is_list())) {
      take(list_arithmetic(Kind::add, {e[0], list_arithmetic(Kind::mul, {-1, e[1]}, {})}, {}));
    } else if (e.is_call("=")) {
      equations.push_back(e[0] - e[1]);
    } else if (e.is(Kind::text)) {
      fail(Fault::bad_input, "Give equations, without quotation marks.");
    } else {
      (is_condition(e) ? conditions : equations).push_back(e);
    }
  }

  // A root_of is a root of each multiple of its own polynomial. One division settles that for all of its fellows.
  bool is_root_by_division(const Expr& equation, const Substitution& solution) const {
    if (solution.size() != 1 || !solution.begin()->second.is_call("root_of")) return false;
    const Expr& x = solution.begin()->first;
    const Expr& minimal = solution.begin()->second[0];
    const auto [entry, is_new] = divides.try_emplace({minimal, equation});
    if (is_new) {
      entry->second =
          is_polynomial(equation, x) && divide(equation, substitute(minimal, symbols_of(minimal)[0], x), x).second == 0;
    }
    return entry->second;
  }

  mutable std::map<std::pair<Expr, Expr>, bool> divides;
  Exprs unknowns;
  Exprs denominators;
  Exprs equations;
  Exprs conditions;
  std::string domain;
  std::set<Expr> real;
  bool algebraic = false;
};

// Drops what is spurious or outside the domain. A condition that cannot be settled is passed on to the reader.
bool is_admissible(const Problem& problem, const Substitution& solution, Answer& answer, const Scope& scope) {
  for (const auto& [x, value] : solution) {
    if (value.has_symbols()) {
      if (problem.real.contains(x) && contains(value, imaginary_unit()) && !is_often_real(value, scope)) return false;
      if (problem.real.contains(x) && !value.known(kReal))
        answer.notes.emplace_back("Each solution counts only for parameters that make it real.");
      if (problem.domain == "integer" && !value.known(kInteger))
        answer.notes.emplace_back("Each solution counts only for parameters that make it a whole number.");
      continue;
    }
    if (problem.domain == "integer" && !value.is_integer()) return false;
    if (problem.real.contains(x) && !accurately([&, value = value] { return enclose(value); }, 300).may_be_real())
      return false;
  }
  for (const Expr& e : problem.equations) {
    if (!problem.is_root_by_division(e, solution) && vanishes_at(e, solution, scope) == Truth::no) return false;
  }
  if (!problem.algebraic && !stays_real(list(problem.equations), solution)) return false;
  for (const Expr& e : problem.algebraic ? Exprs() : problem.equations) {
    const Expr residue = unless_refused([&] { return std::optional(substitute(e, solution)); }).value_or(0);
    if (residue.has_symbols() && !contains(residue, period_count()) && is_zero(residue, scope) == Truth::no) {
      answer.notes.push_back(
          fmt::format("{} is a solution only where {} = 0.", quote(solution.begin()->second), quote(residue)));
    }
  }
  for (const Expr& below : problem.denominators) {
    if (!unless_refused([&] { return is_zero(substitute(below, solution), scope) != Truth::yes; })) return false;
  }
  for (const Expr& condition : problem.conditions) {
    const Truth truth = holds_exactly(condition, solution, scope);
    if (truth == Truth::no) return false;
    if (truth == Truth::unknown)
      answer.notes.push_back(fmt::format("A solution counts only where {} holds for it.", quote(condition)));
  }
  return true;
}

// The real root of x^n = a, for odd n, is not the principal one where a is negative.
std::optional<Expr> odd_real_root(const Exprs& c) {
  const auto degree = static_cast<long>(c.size()) - 1;
  if (degree < 3 || degree % 2 == 0 || std::count(c.begin() + 1, c.end(), Expr(0)) != degree - 1) return std::nullopt;
  const Expr a = cancel(-c[0] / c.back());
  if (!a.has_symbols() || !a.known(kReal) || a.known(kNonnegative)) return std::nullopt;
  return degree == 3 ? call("cbrt", {a}) : call("sign", {a}) * pow(abs(a), rational(1, degree));
}

// A whole-number unknown with few values is tried at each, whatever ops the equations hold.
std::optional<Answer> by_trial(const Args& a) {
  const Problem problem(a);
  if (problem.domain != "integer" || problem.algebraic || problem.unknowns.size() != 1) return std::nullopt;
  const Expr& x = problem.unknowns[0];
  const auto [low, high] = stated_bounds(problem.conditions, x);
  Exprs wanted = mapped(problem.equations, [](const Expr& e) { return equation(e, 0); });
  wanted.insert(wanted.end(), problem.conditions.begin(), problem.conditions.end());
  if (!(to_double(high - low) < 20'000) || symbols_of(list(wanted)) != Exprs{x}) return std::nullopt;
  Exprs rows;
  for (Integer k = std::floor(to_double(low)); k <= std::ceil(to_double(high)); ++k) {
    const Truth truth = truth_at(call("and", wanted), {{x, k}}, a.evaluator.question, a.scope);
    if (truth == Truth::unknown && holds_exactly(call("and", problem.conditions), {{x, k}}, a.scope) != Truth::no)
      return {};
    if (truth == Truth::yes) rows.push_back(equation(x, k));
  }
  Answer answer = checked(list(rows), exactly("each whole number in the range was substituted"));
  answer.complete = true;
  return answer;
}

SystemSolutions system_candidates(const Problem& problem, const Scope& scope) {
  if (problem.domain == "integer")
    return solve_in_integers(problem.equations, problem.unknowns, problem.conditions, scope);
  const SystemSolutions found = solve_system(problem.equations, problem.unknowns, scope);
  return problem.real.size() == problem.unknowns.size() ? real_members(found, problem.unknowns, scope) : found;
}

SystemSolutions candidates_of(const Problem& problem, const Scope& scope) {
  const Exprs& unknowns = problem.unknowns;
  if (unknowns.size() > 1) return system_candidates(problem, scope);
  const Expr& x = unknowns[0];
  if (const auto residues = solve_congruences(problem.equations, x)) return *residues;
  const auto first = std::ranges::find_if(
      problem.equations, [&x, &scope](const Expr& e) { return contains(e, x) && is_zero(e, scope) != Truth::yes; });
  if (first == problem.equations.end()) return {{Substitution()}};
  SystemSolutions found;
  if (problem.algebraic) {
    for (const Root& root : polynomial_roots(*first, x, scope)) found.solutions.push_back({{x, root.value}});
    const Exprs c = coefficients(numerator_and_denominator(*first).first, x).value_or(Exprs());
    if (!c.empty()) found.divisors.push_back(c.back());
    if (problem.real.empty()) return found;
    if (const auto root = odd_real_root(c)) found.solutions = {{{x, *root}}};
    return real_members(found, unknowns, scope);
  }
  const auto [low, high] = stated_bounds(problem.conditions, x);
  const Solutions zeros = real_zeros(*first, x, low, high, scope);
  if (!zeros.complete && zeros.values.empty() && !symbols_except(*first, x).empty()) {
    fail(Fault::unable, "No exact method applies. Give the parameters values with 'vars'.");
  }
  for (const Expr& value : zeros.values) found.solutions.push_back({{x, value}});
  // x^n has values at negative x too, when n is whole.
  const bool may_be_whole_power = !low.known(kNonnegative) && any_part(*first, [&x](const Expr& e) {
    return e.is(Kind::pow) && contains(e[0], x) && !e[0].known(kNonnegative) && e[1].has_symbols() &&
           !contains(e[1], x);
  });
  found.complete = zeros.complete && !may_be_whole_power;
  found.divisors = zeros.divisors;
  return found;
}

// Some members of a periodic family may be poles, or outside the domain. Such a family gets a count of its own with
// conditions on it, or is thinned to the members that remain.
std::vector<Substitution> admissible_members(const Problem& problem, const Substitution& family, Answer& answer,
                                             const Scope& scope) {
  const Expr& n = period_count();
  const auto& [x, value] = *family.begin();
  constexpr long kReach = 24;
  std::vector<bool> kept;
  for (long k = -kReach; k <= kReach; ++k) {
    Answer unused(0);
    kept.push_back(unless_refused([&] {
      return is_admissible(problem, {{family.begin()->first, substitute(family.begin()->second, n, k)}}, unused, scope);
    }));
  }
  std::vector<Substitution> families;
  for (const long period : {1, 2, 3, 4, 6}) {
    if (!std::equal(kept.begin() + period, kept.end(), kept.begin())) continue;
    for (long k = 0; k < period; ++k) {
      if (kept[kReach + k]) families.push_back({{x, expand(substitute(value, n, period * n + k))}});
    }
    return families;
  }
  const Expr own = Expr::symbol(fmt::format("~n{}", answer.conditions.size()), kInteger);
  const long first = std::find(kept.begin(), kept.end(), true) - kept.begin();
  const long last = kept.rend() - std::find(kept.rbegin(), kept.rend(), true) - 1;
  if (std::count(kept.begin() + first, kept.begin() + last, false) > 4)
    fail(Fault::unable, "The solutions are not simply periodic. Bound the unknown.");
  if (first > 0) answer.conditions.push_back(relation(">=", own, first - kReach));
  if (last < 2 * kReach) answer.conditions.push_back(relation("<=", own, last - kReach));
  for (long k = first; k < last; ++k) {
    if (!kept[k]) answer.conditions.push_back(relation("!=", own, k - kReach));
  }
  return {{{x, substitute(value, n, own)}}};
}

std::vector<Substitution> admissible(const Problem& problem, const std::vector<Substitution>& candidates,
                                     Answer& answer, const Scope& scope) {
  std::vector<Substitution> kept;
  for (const Substitution& candidate : candidates) {
    if (problem.unknowns.size() == 1 && candidate.size() == 1 &&
        symbols_of(candidate.begin()->second) == Exprs{period_count()}) {
      for (Substitution& family : admissible_members(problem, candidate, answer, scope))
        kept.push_back(std::move(family));
    } else if (is_admissible(problem, candidate, answer, scope)) {
      kept.push_back(candidate);
    }
  }
  return kept;
}

// Whole-number parameters get the names n1, n2, ... that the problem does not use.
Expr with_named_parameters(const Expr& value, const Expr& question, Answer& answer) {
  Substitution names;
  int count = 0;
  for (const Expr& symbol : symbols_of(value)) {
    if (!symbol.name().starts_with("~n")) continue;
    do {
      names[symbol] = Expr::symbol(fmt::format("n{}", ++count), kInteger);
    } while (contains(question, names[symbol]));
    const bool limited = contains(list(answer.conditions), symbol);
    answer.notes.push_back(
        fmt::format("{} is any whole number{}.", names[symbol].name(), limited ? " that meets the conditions" : ""));
  }
  answer.conditions = substitute(list(answer.conditions), names).args();
  return substitute(value, names);
}

Answer solve_inequalities(const Problem& problem, const Scope& scope) {
  if (problem.unknowns.size() != 1) fail(Fault::unable, "Inequalities alone are solved for one unknown at a time.");
  const Region region =
      solve_condition(call("and", problem.conditions), problem.unknowns[0], scope, problem.denominators);
  Answer answer(region.condition);
  answer.complete = region.complete;
  if (region.condition == boolean(true))
    answer.notes.emplace_back(problem.domain == "integer" ? "It always holds." : "It holds for every real value.");
  if (region.condition == boolean(false)) answer.notes.emplace_back("It holds for no real value.");
  if (problem.domain == "integer") answer.notes.emplace_back("The solutions are the whole numbers in this set.");
  return answer;
}

// By steps or kinks, or as an identity that needs a branch: log(x^2) = 2*log(x).
bool may_hold_on_intervals(const Problem& problem, const Scope& scope) {
  const Expr& f = problem.equations[0];
  const Expr& x = problem.unknowns[0];
  if (has_call(list(problem.equations), "abs sign floor ceil mod heaviside min max piecewise")) return true;
  return symbols_of(f).size() == 1 && std::ranges::any_of(spread_over_line({f}, x, {}, scope), [&](const Expr& place) {
           return vanishes_at(f, {{x, place}}, scope) == Truth::yes;
         });
}

Answer solve(const Args& a) {
  Problem problem(a);
  Scope inner = a.scope;
  std::erase_if(inner.assumptions, [&problem](const Expr& e) { return std::ranges::count(problem.conditions, e) > 0; });
  const bool single = problem.unknowns.size() == 1;
  if (single &&
      std::ranges::all_of(problem.equations, [&inner](const Expr& e) { return is_zero(e, inner) == Truth::yes; }))
    return solve_inequalities(problem, inner);
  if (problem.equations.empty()) return solve_inequalities(problem, inner);
  if (std::ranges::none_of(problem.unknowns,
                           [&a](const Expr& x) { return contains(a.written[0], x) || contains(a[0], x); })) {
    fail(Fault::bad_input, "The equations do not mention {}. Note that xy is one symbol; write x*y for a product.",
         quote(a[1]));
  }
  const SystemSolutions found = candidates_of(problem, inner);
  if (single && !found.complete && may_hold_on_intervals(problem, inner)) {
    Problem as_set = problem;
    for (const Expr& e : problem.equations) as_set.conditions.push_back(equation(e, 0));
    Answer set = solve_inequalities(as_set, inner);
    if (has_call(set.value, "< <= > >=")) return set;
  }
  Answer answer(0);
  Exprs rows;
  Exprs divisors = found.divisors;
  for (const Substitution& solution : admissible(problem, found.solutions, answer, inner)) {
    if (single && solution.empty()) return solve_inequalities(problem, inner);
    for (const Expr& below : problem.denominators) divisors.push_back(substitute(below, solution));
    Exprs row;
    for (const Expr& x : problem.unknowns) {
      if (!solution.contains(x)) answer.notes.push_back(fmt::format("{} is free where it equals itself.", x.name()));
      row.push_back(equation(x, solution.contains(x) ? solution.at(x) : x));
    }
    if (std::ranges::count(rows, single ? row[0] : list(row)) == 0) rows.push_back(single ? row[0] : list(row));
  }
  if (!single) {
    std::ranges::stable_sort(rows, [](const Expr& p, const Expr& q) {
      return std::ranges::lexicographical_compare(
          p.args(), q.args(), [](const Expr& u, const Expr& v) { return comes_before(u[1], v[1]); });
    });
  }
  answer.value = with_named_parameters(list(rows), a[0], answer);
  std::erase_if(divisors, [](const Expr& e) {
    return !e.has_symbols() || any_part(e, [](const Expr& s) { return s.is(Kind::symbol) && s.name()[0] == '~'; });
  });
  Exprs shown = mapped(divisors, [](const Expr& e) { return 1 / e; });
  shown.push_back(answer.value);
  for (const Expr& condition : nonzero_conditions(list(shown), a[0], problem.unknowns, inner))
    answer.conditions.push_back(condition);
  answer.complete = found.complete;
  if (answer.value.has_decimals())
    answer.notes.emplace_back("A root with no closed form in reach is given as a decimal.");
  // With unknowns to spare, a candidate that fails in general may still hold at single points.
  const bool to_spare = problem.equations.size() < problem.unknowns.size() && !found.solutions.empty();
  if (rows.empty() && !problem.algebraic && !single && (to_spare || !found.complete)) {
    fail(Fault::unable, "No solution was found, but some may exist. Try one unknown at a time.");
  }
  if (!found.complete)
    answer.notes.emplace_back("The search was not exhaustive, so other solutions may exist. Bounds may settle it.");
  if (!problem.algebraic && contains(a[0], imaginary_unit()))
    answer.notes.emplace_back("The unknowns were taken to be real. For complex ones, put z = x + i*y.");
  if (single && solve_congruences(problem.equations, problem.unknowns[0]) && problem.domain != "integer")
    answer.notes.emplace_back("The unknown was taken to be a whole number.");
  return answer;
}

Check check_region(const Problem& problem, const Expr& region, const Scope& scope) {
  const Expr& x = problem.unknowns.at(0);
  Exprs conditions = problem.conditions;
  for (const Expr& below : problem.denominators) conditions.push_back(relation("!=", below, 0));
  for (const Expr& e : problem.equations) {
    if (is_zero(e, scope) != Truth::yes) conditions.push_back(equation(e, 0));
  }
  const Expr wanted = call("and", conditions);
  return for_samples(symbols_except(list({wanted, region}), x), 3, scope, [&](const Substitution& sample) {
    Exprs places = spread_over_line({wanted, region}, x, sample, scope);
    for (const Expr& link : parts_where(region, is_relation)) {
      for (const int side : {-1, 0, 1})
        places.push_back(substitute(link[0] == x ? link[1] : link[0], sample) + side * pow(2, -30));
    }
    for (const Expr& place : places) {
      const Precision working(256);
      const Point point = with(to_point(sample), x, enclose(place));
      Substitution values = sample;
      values[x] = place;
      const Truth truth = holds(where_real(wanted, values), point);
      const Truth claimed = holds(region, point);
      if (truth != Truth::unknown && claimed != Truth::unknown && truth != claimed) return refuted();
    }
    return tested(fmt::format("agrees with the question at {} points, next to each boundary too", places.size()));
  });
}

// A polynomial has as many distinct roots as its squarefree part has degree.
bool has_all_roots(const Problem& problem, size_t count) {
  const Expr& x = problem.unknowns[0];
  const Expr& f = problem.equations[0];
  const size_t degree = coefficients(f, x).value_or(Exprs()).size();
  return degree - coefficients(polynomial_gcd(f, derivative(f, x)), x).value_or(Exprs()).size() == count;
}

Check check_solutions(const Args& a, const Expr& answer) {
  const Problem problem(a);
  Scope inner = a.scope;
  std::erase_if(inner.assumptions, [&problem](const Expr& e) { return std::ranges::count(problem.conditions, e) > 0; });
  if (!answer.is_list()) return check_region(problem, answer, inner);
  Check check = exactly(answer.size() == 0 ? "every candidate was substituted, and none is a solution"
                                           : "each solution substituted back exactly");
  for (const Expr& row : answer.args()) {
    Substitution solution;
    for (const Expr& item : row.is_list() ? row.args() : Exprs{row}) solution[item[0]] = item[1];
    for (const Expr& e : problem.equations) {
      if (problem.is_root_by_division(e, solution)) continue;
      if (vanishes_at(e, solution, inner) == Truth::no) return refuted();
      const Expr residue = substitute(e, solution);
      if (answer.size() < 60 && !residue.has_decimals() && is_zero(residue, inner) == Truth::yes) continue;
      check = tested(residue.has_symbols() ? "each solution substituted back, for some sample values of the parameters"
                                           : "each solution substituted back in ball arithmetic");
    }
  }
  const bool unrestricted = problem.unknowns.size() == 1 && problem.equations.size() == 1 && problem.real.empty() &&
                            problem.conditions.empty() && problem.denominators.empty();
  if (unrestricted && is_polynomial(problem.equations[0], problem.unknowns[0]) &&
      is_rational_in_symbols(problem.equations[0])) {
    if (!has_all_roots(problem, answer.size())) return refuted();
    check.method += ", and the degree allows no others";
  }
  if (answer.size() == 0 && !problem.algebraic) return unchecked("there is no solution to substitute");
  return check;
}

}  // namespace

std::vector<Op> solving_ops() {
  return from_legacy({
      {"solve",
       "equations:any, unknowns:unknowns, domain:word?",
       "Polynomials get all complex roots unless the domain is \"real\" or \"integer\"; other equations get all real "
       "ones, with n1 "
       "for any whole number. Inequalities among the equations restrict them; alone they give a condition.",
       {{"solve(x^2 - 5*x + 6 = 0, x)", "[x = 2, x = 3]"},
        {"solve([x + y = 3, x - y = 1], [x, y])", "[[x = 2, y = 1]]"},
        {"solve([sin(x) = 1/2, 0 <= x < pi], x)", "[x = pi/6, x = 5*pi/6]"},
        {"solve(x^2 < 4, x)", "-2 < x and x < 2"},
        {"solve(x^3 = 1, x, domain=\"real\")", "[x = 1]"}},
       {by_trial, solve},
       check_solutions,
       "equation roots zeros system inequality quadratic diophantine simultaneous"},
      {"nsolve",
       "equation:any, var:variable, near",
       "One certified decimal root near a guess, which may be complex.",
       {{"nsolve(cos(x) = x, x, 1)", "0.739085133215161"}},
       {nsolve},
       check_nsolve,
       "numerical newton approximate"},
  });
}

}  // namespace reckon
