// Works on the newest equation of a case until it gives an unknown a value, and puts that into the rest. The kernel's
// own rules say what each step leaves, so a wrong guess here costs only the proof.
#include "math/areas/solving/deduction.h"

#include <algorithm>
#include <cmath>
#include "base/scoped.h"
#include "math/areas/solving/conics.h"
#include "math/areas/solving/eliminant.h"
#include "math/areas/solving/equation.h"
#include "math/areas/solving/solution_region.h"
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/arith/ring.h"
#include "math/arith/trigonometry.h"
#include "math/kernel/normal_form.h"
#include "math/kernel/rule.h"

namespace reckon {
namespace {

constexpr size_t kStepsForEachUnknown = 24;  // Deeper than this, the steps are going round in a circle.
constexpr double kWidestRange = 2000;        // Of whole numbers that are tried one by one.
constexpr long kBitsToChoose = 128;          // Between rows, before the exact comparison.
constexpr size_t kMostRootsOfUnity = 32;     // The powers of more do not multiply out within the effort.

using Found = std::optional<Proof>;
using Continuation = std::function<Found(const Goal&)>;

const Rule& rule_named(std::string_view name) { return *std::ranges::find(all_rules(), name, &Rule::name); }
const Exprs& known_in(const Goal& goal) { return goal.statement[0].args(); }
Expr newest_zero(const Goal& goal) { return known_in(goal).front()[0]; }

class Deducer {
 public:
  explicit Deducer(Exprs unknowns) : unknowns_(std::move(unknowns)) {}

  Found search(const Goal& goal) {
    const Scoped deeper(depth_, depth_ + 1);
    if (depth_ > kStepsForEachUnknown * unknowns_.size()) return std::nullopt;
    Exprs zeros;
    for (const Expr& each : known_in(goal)) {
      if (Found absurd = plainly_fails(each) ? step(goal, "absurd case", {each}) : std::nullopt) return absurd;
      if (each.is_call("=") && each[1] == 0 && !unknowns_in(each).empty()) zeros.push_back(each[0]);
    }
    if (zeros.empty()) return settle(goal);
    if (Found absurd = fails_for_parameters(goal)) return absurd;
    if (Found found = unless_refused([&] { return from_equations(goal, zeros); })) return found;
    return depth_ == 1 ? by_range(goal) : std::nullopt;
  }

 private:
  Found step(const Goal& goal, const std::string& rule, const Exprs& certificate, const Continuation& next = nullptr) {
    const Reduction goals = unless_refused([&] { return rule_named(rule).reduce(goal, certificate); });
    if (!goals) return std::nullopt;
    const auto is_case = [](const Goal& each) { return each.statement.is_named("?forces"); };
    for (const Goal& each : *goals) {
      if (!is_case(each) && !prove(each.statement, each.hypotheses)) return std::nullopt;
    }
    Proof proof{rule, certificate};
    for (const Goal& each : *goals) {
      const Found part = !is_case(each) ? Proof() : next ? next(each) : search(each);
      if (!part) return std::nullopt;
      proof.parts.push_back(*part);
    }
    return proof;
  }

  Found product(const Goal& goal, const Expr& zero, const Expr& cofactor, const Exprs& factors,
                const Continuation& next = nullptr) {
    return step(goal, "zero product", {list({zero}), list({cofactor}), list(factors)}, next);
  }

  // For a case whose newest zero is `part - value`.
  Continuation replacing(const Expr& part) {
    return [this, part](const Goal& goal) { return step(goal, "replacement", {part, part - newest_zero(goal)}); };
  }

  Exprs unknowns_in(const Expr& e) const {
    Exprs present = symbols_of(e);
    std::erase_if(present, [this](const Expr& s) { return std::ranges::count(unknowns_, s) == 0; });
    return present;
  }

  static bool plainly_fails(const Expr& claim) {
    if (claim.is_call("=") && claim[1] == 0 && claim[0].known(kNonzero)) return true;
    if (claim.has_symbols()) return false;
    const Precision working(kBitsToChoose);
    return is_predicate(claim) ? !claim[0].known(claim.is_named("?real") ? kReal : kInteger)
                               : holds(claim, {}) == Truth::no;
  }

  Found fails_for_parameters(const Goal& goal) {
    const Expr& newest = known_in(goal).front();
    return newest.has_symbols() && unknowns_in(newest).empty() ? step(goal, "absurd case", {newest}) : std::nullopt;
  }

  Found settle(const Goal& goal) {
    const Expr& values = goal.statement[1];
    const Expr& rows = goal.statement[2];
    for (long place = 0; place < std::ssize(rows.args()); ++place) {
      if (rows[place] == values && goal.statement[3].size() == 0) return step(goal, "?forces", {place, list({})});
    }
    for (long place = 0; place < std::ssize(rows.args()); ++place) {
      const auto counts = counts_that_fit(values, rows[place], goal.statement[3].args());
      if (Found found = counts ? step(goal, "?forces", {place, list(*counts)}) : std::nullopt) return found;
    }
    for (const Expr& each : known_in(goal)) {
      if (Found absurd = each.has_symbols() ? step(goal, "absurd case", {each}) : std::nullopt) return absurd;
    }
    return by_range(goal);
  }

  // Nothing where the row is plainly another.
  static std::optional<Exprs> counts_that_fit(const Expr& values, const Expr& row, const Exprs& counts) {
    const Precision working(kBitsToChoose);
    Substitution chosen;
    for (const Expr& n : counts) chosen[n] = 0;
    for (size_t i = 0; i < row.size(); ++i) {
      for (const Expr& n : counts) {
        const auto line = slope_and_offset(row[i], n);
        if (!line) continue;
        std::map<Expr, Expr> terms =
            collect_terms(expand((values[i] - line->second) / line->first), symbols_of(values));
        const Ball constant = enclose(terms[1]);
        if (!constant.finite()) return std::nullopt;
        terms[1] = floor_of(constant.to_rational() + Rational(1, 2));
        chosen[n] = 0;
        for (const auto& [part, coefficient] : terms) chosen[n] = chosen[n] + part * coefficient;
      }
      if (!enclose(values[i] - substitute(row[i], chosen)).may_be_zero()) return std::nullopt;
    }
    return mapped(counts, [&chosen](const Expr& n) { return chosen[n]; });
  }

  Found by_range(const Goal& goal) {
    for (const Expr& n : symbols_of(goal.statement[1])) {
      if (!n.known(kInteger)) continue;
      std::pair<double, Expr> below = {-HUGE_VAL, 0};
      std::pair<double, Expr> above = {HUGE_VAL, 0};
      for (const Expr& each : known_in(goal)) {
        if (!each.is_among("< <= > >=") || each.has_infinity() || symbols_of(each) != Exprs{n}) continue;
        const auto line = slope_and_offset((each.is_among("> >=") ? 1 : -1) * (each[0] - each[1]), n);
        if (!line) continue;
        const double edge = to_double(-line->second / line->first);
        if (line->first.known(kPositive) && edge > below.first) below = {edge, each};
        if (line->first.known(kNegative) && edge < above.first) above = {edge, each};
      }
      if (!std::isfinite(above.first - below.first) || above.first - below.first > kWidestRange) continue;
      const Integer least = std::floor(below.first);
      const Integer most = std::ceil(above.first);
      return step(goal, "whole range", {n, least, most, below.second, above.second}, replacing(n));
    }
    return std::nullopt;
  }

  Found from_equations(const Goal& goal, const Exprs& zeros) {
    // A number is the safest thing to divide by.
    for (const bool by_number : {true, false}) {
      if (!by_number && is_square_and_linear(zeros)) return by_cramer(goal, zeros, unknowns_in(list(zeros)), 0);
      for (const Expr& f : zeros) {
        for (const Expr& x : unknowns_in(f)) {
          const auto line = slope_and_offset(f, x);
          if (!line || !unknowns_in(line->first).empty() || by_number == line->first.has_symbols()) continue;
          if (line->first == 1 && f == x + line->second) return step(goal, "replacement", {x, -line->second});
          const Expr offset = line->second / line->first;
          const Expr monic = x + (by_number ? expand(offset) : cancel(offset));
          if (Found found = product(goal, f, 1 / line->first, {monic}, replacing(x))) return found;
          if (by_number) return std::nullopt;
        }
      }
    }
    for (const Expr& f : zeros) {
      if (const Exprs present = unknowns_in(f); present.size() == 1) return in_one_unknown(goal, f, present[0]);
    }
    if (const auto found = find_eliminant(zeros, unknowns_, 1))
      return step(goal, "zero product", {list(zeros), list(found->cofactors), list({found->polynomial})});
    if (const auto split = proper_factors(zeros[0])) return product(goal, zeros[0], split->first, split->second);
    return by_divisors_of_constant(goal, zeros[0]);
  }

  bool is_square_and_linear(const Exprs& zeros) const {
    const Exprs present = unknowns_in(list(zeros));
    return zeros.size() > 1 && zeros.size() == present.size() && std::ranges::all_of(zeros, [&](const Expr& f) {
             return std::ranges::all_of(collect_terms(expand(f), present),
                                        [](const auto& term) { return term.first.size() == 0; });
           });
  }

  // Each unknown by its own combination of the equations, which divides by the determinant and by no pivot.
  Found by_cramer(const Goal& goal, const Exprs& zeros, const Exprs& present, size_t done) {
    if (done == present.size()) return search(goal);
    Exprs others = present;
    std::erase(others, present[done]);
    const auto found = find_eliminant(zeros, others, 0);
    const auto line = found ? slope_and_offset(found->polynomial, present[done]) : std::nullopt;
    if (!found || !line) return std::nullopt;
    const Exprs cofactors = mapped(found->cofactors, [&line](const Expr& c) { return cancel(c / line->first); });
    return step(goal, "zero product",
                {list(zeros), list(cofactors), list({present[done] + cancel(line->second / line->first)})},
                [&](const Goal& next) { return by_cramer(next, zeros, present, done + 1); });
  }

  // A cofactor and the factors that it turns f into. Nothing if f is irreducible and has no denominator to cancel.
  static std::optional<std::pair<Expr, Exprs>> proper_factors(const Expr& f) {
    const auto [above, below] = numerator_and_denominator(f);
    const Factorization parts = factorization(above);
    if (below.is_number() && parts.factors.size() == 1 && parts.factors[0].second == 1 && expand(f * below) == above)
      return std::nullopt;
    Exprs factors = {parts.unit};
    for (const auto& [factor, power] : parts.factors) {
      // A power of sqrt(u) or exp(u) would merge into a new term, which might split in the same way again.
      const bool merges = factor.is(Kind::pow);
      factors.insert(factors.end(), merges ? static_cast<size_t>(power) : 1, merges ? factor : pow(factor, power));
    }
    return std::pair(below, factors);
  }

  Found by_divisors_of_constant(const Goal& goal, const Expr& f) {
    const Exprs present = unknowns_in(f);
    const Expr constant = constant_completing_product(expand(f), present);
    const Factorization parts = factorization(f + constant);
    if (parts.factors.size() < 2) return std::nullopt;
    const Expr first = parts.factors[0].first;
    const Expr second = expand(cancel((f + constant) / (parts.unit * first)));
    const Expr total = constant / parts.unit;
    return product(goal, f, 1 / parts.unit, {first * second - total}, [&](const Goal& next) {
      return step(next, "whole divisors", {first, second, total});
    });
  }

  Found in_one_unknown(const Goal& goal, const Expr& f, const Expr& x) {
    const Exprs moduli = parts_where(f, [&x](const Expr& e) { return e.is_call("abs") && contains(e, x); });
    if (!moduli.empty()) {
      const Expr& size = moduli.front();
      return product(goal, f, 0, {size - size[0], size + size[0]}, replacing(size));
    }
    const auto is_exponential = [](const Expr& term) {
      return std::ranges::all_of(factors_of(term),
                                 [](const Expr& e) { return base_and_exponent(e).first.known(kNonzero); });
    };
    // Before any factoring, which would make a polynomial of high degree out of 4^(9*x) = 8^x.
    if (f.is(Kind::add) && f.size() == 2 && std::ranges::all_of(f.args(), is_exponential) && !has_call(f, kHyperbolic))
      return by_logarithms(goal, f[0], -f[1]);
    if (const auto split = proper_factors(f)) return product(goal, f, split->first, split->second);
    if (is_polynomial(f, x)) {
      if (symbols_of(f).size() > 1) return by_linear_factors(goal, f, f, x, x, replacing(x));
      Exprs roots;
      for (const Root& root : polynomial_roots(f, x, goal.scope())) roots.push_back(root.value);
      return step(goal, "count of roots", {f, x, list(roots)}, replacing(x));
    }
    Exprs kernels = Ring({f}).generators();
    std::erase_if(kernels, [&x](const Expr& kernel) { return !contains(kernel, x); });
    const Expr t = fresh_symbol();
    const Expr outermost = std::ranges::max(kernels, {}, &Expr::weight);
    if (kernels.size() == 1) {
      return by_linear_factors(goal, f, with_symbol(f, outermost, t), t, outermost,
                               [&](const Goal& next) { return invert(next, outermost); });
    }
    if (outermost.is(Kind::pow) && outermost[1] == rational(1, 2)) {
      const Expr conjugate = substitute(with_symbol(f, outermost, t), t, -outermost);
      return product(goal, f, conjugate, {expand(f * conjugate)});
    }
    if (std::ranges::all_of(kernels, [](const Expr& e) { return e.is_call("log"); })) return by_exponential(goal, f, x);
    if (has_call(f, kHyperbolic)) return product(goal, f, 1, {in_exponentials(f, kHyperbolic)});
    if (has_call(f, kCircular)) return in_one_wave(goal, f, x);
    return std::nullopt;
  }

  // f is `polynomial` with `kernel` in place of t.
  Found by_linear_factors(const Goal& goal, const Expr& f, const Expr& polynomial, const Expr& t, const Expr& kernel,
                          const Continuation& next) {
    const Exprs c = coefficients(polynomial, t).value_or(Exprs());
    if (c.empty()) return std::nullopt;
    Exprs factors;
    for (const Root& root : polynomial_roots(polynomial, t, goal.scope()))
      factors.insert(factors.end(), static_cast<size_t>(root.multiplicity), kernel - root.value);
    return product(goal, f, 1 / c.back(), factors, next);
  }

  Found invert(const Goal& goal, const Expr& kernel) {
    static const std::map<std::string, std::string> undone_by = {{"log", "exp"},  {"asin", "sin"},   {"acos", "cos"},
                                                                 {"atan", "tan"}, {"asinh", "sinh"}, {"acosh", "cosh"}};
    const Expr zero = newest_zero(goal);
    const Expr value = kernel - zero;
    if (kernel.is_among("sin cos tan"))
      return step(goal, "inverse of a wave", {kernel, value, Expr::text(fresh_symbol().name())});
    if (const auto inverse = undone_by.find(kernel.name()); inverse != undone_by.end())
      return step(goal, "both sides", {kernel, value, Expr::text(inverse->second)});
    if (kernel.is_among(kHyperbolic)) return product(goal, zero, 1, {in_exponentials(zero, kHyperbolic)});
    if (kernel.is(Kind::pow) && kernel[1].has_symbols()) return by_logarithms(goal, kernel, value);
    const Expr order = kernel.is_call("cbrt") ? 3 : kernel.is(Kind::pow) ? 1 / kernel[1] : 0;
    Exprs terms;  // Of (kernel^order - value^order)/(kernel - value).
    for (long k = 0; k < order.small_integer().value_or(0); ++k)
      terms.push_back(pow(kernel, k) * pow(value, order - 1 - k));
    return terms.empty() ? std::nullopt : product(goal, zero, add(terms), {kernel[0] - pow(value, order)});
  }

  Found by_logarithms(const Goal& goal, const Expr& left, const Expr& right) {
    const Expr sign = left.known(kNegative) ? -1 : 1;
    return product(goal, left - right, sign, {sign * left - sign * right}, [&](const Goal& signed_case) {
      return step(signed_case, "both sides", {sign * left, sign * right, Expr::text("log")}, [this](const Goal& next) {
        return product(next, newest_zero(next), 1, {expand(expand_logarithms(newest_zero(next)))});
      });
    });
  }

  // Scaled so that each logarithm is counted a whole number of times.
  Found by_exponential(const Goal& goal, const Expr& f, const Expr& x) {
    const std::map<Expr, Expr> terms = collect_terms(expand(f), {x});
    const Expr unit = terms.rbegin()->second;
    Integer common = 1;
    for (const auto& [part, coefficient] : terms) {
      if (part == 1) continue;
      const Expr count = cancel(coefficient / unit);
      if (!part.is_call("log") || !count.is_number()) return std::nullopt;
      common = lcm(common, count.value().get_den());
    }
    const Expr scaled = expand(f * common / unit);
    return product(goal, f, common / unit, {scaled}, [&](const Goal& next) {
      return step(next, "both sides", {scaled, 0, Expr::text("exp")});
    });
  }

  // If f is even in the sine or the cosine, that one can be dropped. Otherwise f times its mirror image is.
  Found in_one_wave(const Goal& goal, const Expr& f, const Expr& x) {
    const auto one = in_one_angle(f, x);
    if (!one || contains(one->form, x)) return std::nullopt;
    const Substitution back = {{one->sine, sin(one->angle)}, {one->cosine, cos(one->angle)}};
    const auto [above, below] = numerator_and_denominator(one->form);
    for (const auto& [dropped, kept, cofactor] :
         {std::tuple(one->sine, one->cosine, Expr(1)), std::tuple(one->cosine, one->sine, Expr(1)),
          std::tuple(one->sine, one->cosine, substitute(above, one->sine, -one->sine))}) {
      const Expr form = expand(substitute(expand(above * cofactor), dropped, sqrt(1 - kept * kept)));
      if (is_polynomial(form, kept))
        return product(goal, f, substitute(below * cofactor, back), {substitute(form, back)});
    }
    return std::nullopt;
  }

  Exprs unknowns_;
  size_t depth_ = 0;
};

}  // namespace

// The rows are substituted in the attempt too, where a comparison of constants that does not end can be cut short.
std::optional<Proof> deduce_solutions(const Solve& q, const Candidate& answer, const Statement& statement) {
  if (is_condition(answer.value)) return prove_region(statement.proposition, q.problem().unknowns[0]);
  if (answer.value.size() > kMostRootsOfUnity && has_call(answer.value, "cos") &&
      contains(answer.value, imaginary_unit()))
    return std::nullopt;
  Exprs hypotheses = q.scope.assuming(answer.conditions).assumptions;
  std::ranges::copy(q.given.hypotheses.with({Role::stated, Role::tacit, Role::defined}),
                    std::back_inserter(hypotheses));
  const Exprs claims = conjuncts_of(statement.proposition);
  const auto found = attempt(kBrief, [&]() -> std::optional<Expr> {
    Proof whole;
    for (const Expr& claim : claims) {
      const Found part = claim.is_named("?forces")  ? Deducer(claim[1].args()).search({claim, hypotheses})
                         : prove(claim, hypotheses) ? Found(Proof())
                                                    : std::nullopt;
      if (!part) return std::nullopt;
      whole.parts.push_back(*part);
    }
    return as_term(whole);
  });
  return found ? Found(as_proof(*found)) : std::nullopt;
}

}  // namespace reckon
