// Taylor series in several variables, by arithmetic on truncated series. A function is composed with the series of its
// arguments through its own derivatives, which is right where it is analytic at their constant terms.
#include "math/areas/limits/questions.h"

#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/methods/conditions.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kHighestTotalOrder = 60;
constexpr long kMostSeriesTerms = 5000;  // That is order 30 in three variables, and far more than can be read.

using Jet = Exprs;  // The homogeneous parts of a series in the offsets from the point, by degree.

class JetBuilder {
 public:
  explicit JetBuilder(const MultivariateSeries& q) : q_(q), centre_(q.centre()), size_(q.checked_order()) {
    for (const Expr& x : q.vars) offsets[x] = fresh_symbol(x.facts());
  }

  Jet of(const Expr& e) {
    if (!varies(e)) return constant(e);
    if (const auto known = jets_.find(e); known != jets_.end()) return known->second;
    Jet jet = constant(e.is(Kind::mul) ? 1 : 0);
    if (e.is(Kind::symbol)) {
      jet[0] = centre_.at(e);
      if (size_ > 1) jet[1] = offsets.at(e);
    } else if (e.is(Kind::add) || e.is(Kind::mul)) {
      for (const Expr& part : e.args()) jet = e.is(Kind::add) ? sum(jet, of(part)) : product(jet, of(part));
    } else {
      jet = of_function(e);
    }
    return jets_[e] = jet;
  }

  Substitution offsets;
  std::set<Expr> conditions;

 private:
  struct Inner {
    Expr symbol;  // It stands for an argument.
    Jet rest;     // That argument, less its constant term.
  };

  bool varies(const Expr& e) const {
    return std::ranges::any_of(q_.vars, [&e](const Expr& x) { return contains(e, x); });
  }

  Jet constant(const Expr& value) const {
    Jet jet(size_, 0);
    jet[0] = value;
    return jet;
  }

  static Jet sum(Jet a, const Jet& b) {
    for (size_t k = 0; k < a.size(); ++k) a[k] = a[k] + b[k];
    return a;
  }

  static Jet product(const Jet& a, const Jet& b) {
    Jet jet;
    for (size_t k = 0; k < a.size(); ++k) {
      Exprs terms;
      for (size_t j = 0; j <= k; ++j) {
        if (a[j] != 0 && b[k - j] != 0) terms.push_back(a[j] * b[k - j]);
      }
      jet.push_back(expand(add(terms)));
    }
    return jet;
  }

  [[noreturn]] static void refuse_singular(const Expr& e) {
    fail(Fault::unable, "{} is not known to be analytic at the point. Try series(...) in one variable at a time.",
         quote(e));
  }

  // Along real arguments, a function is analytic wherever none of its critical parts is 0.
  void require_analytic(const Expr& e, const Expr& outer, const Substitution& at) {
    const Precision working(bits_for(kUsualDigits));
    if (enclose(outer, to_point(at), true).finite()) return;
    const auto is_complex = [](const Expr& s) {
      return s == imaginary_unit() || (s.is(Kind::symbol) && !s.known(kReal));
    };
    if (has_branches(outer) && any_part(list({e, q_.point}), is_complex)) refuse_singular(e);
    for (const auto& entry : at) {
      for (const Expr& part : critical_parts(outer, entry.first)) {
        const Expr value = substitute(part, at);
        const Truth is_apart = holds_exactly(relation("!=", value, 0), {}, q_.scope);
        if (is_apart == Truth::yes) continue;
        if (is_apart == Truth::no || !value.has_symbols()) refuse_singular(e);
        conditions.insert(nonzero(value));
      }
    }
  }

  Jet composed(Expr outer, std::span<const Inner> inners, const Substitution& at) const {
    if (inners.empty()) return constant(substitute(outer, at));
    Jet total = constant(0);
    Jet power = constant(1);
    for (long k = 1; outer != 0 && power != constant(0); ++k) {
      total = sum(total, product(composed(outer, inners.subspan(1), at), power));
      power = product(power, inners[0].rest);
      outer = expand(derivative(outer, inners[0].symbol) / k);
    }
    return total;
  }

  Jet of_function(const Expr& e) {
    if (!std::ranges::all_of(e.args(), is_scalar)) refuse_singular(e);
    if (e.is_call("atan2") && of(e[1])[0].known(kPositive)) return of(call("atan", {e[0] / e[1]}));
    std::vector<Inner> inners;
    Substitution at;
    const Expr outer = map_args(e, [&](const Expr& argument) {
      if (!varies(argument)) return argument;
      Inner& inner = inners.emplace_back(Inner{fresh_symbol(argument.facts() & kReal), of(argument)});
      at[inner.symbol] = std::exchange(inner.rest[0], 0);
      return inner.symbol;
    });
    require_analytic(e, outer, at);
    for (const Inner& inner : inners) {
      if (!unless_refused([&] { return std::optional(derivative(outer, inner.symbol)); }))
        fail(Fault::unable, "No rule gives the derivatives of {}.", quote(e));
    }
    return composed(outer, inners, at);
  }

  const MultivariateSeries& q_;
  Substitution centre_;
  long size_;
  std::map<Expr, Jet> jets_;
};

// In falling powers of the first variable, then of the second, and so on.
void append_monomials(const Expr& part, std::span<const Expr> vars, const Substitution& offsets,
                      const Substitution& centre, const Expr& monomial, Exprs& terms) {
  if (part == 0) return;
  if (vars.empty()) {
    const Expr coefficient = tidy(part);
    const bool would_spread = monomial.is(Kind::add) && coefficient != 1;
    if (coefficient != 0)
      terms.push_back(would_spread ? Expr::raw(Kind::mul, {coefficient, monomial}) : coefficient * monomial);
    return;
  }
  const Expr& x = vars[0];
  const Exprs by_power = coefficients(part, offsets.at(x)).value();
  for (long k = std::ssize(by_power) - 1; k >= 0; --k)
    append_monomials(by_power[k], vars.subspan(1), offsets, centre, monomial * pow(x - centre.at(x), k), terms);
}

}  // namespace

long MultivariateSeries::checked_order() const {
  const long below = in_range(order, 1, kHighestTotalOrder);
  const auto count = static_cast<long>(vars.size());
  if (call("binomial", {below - 1 + count, count}).value() > kMostSeriesTerms)
    fail(Fault::too_large, "A series in several variables holds at most {} terms. Lower the order.", kMostSeriesTerms);
  return below;
}

Substitution MultivariateSeries::centre() const {
  const Exprs places = point == 0 ? Exprs(vars.size(), 0) : point.is_list() ? point.args() : Exprs();
  const auto is_place = [this](const Expr& e) {
    return is_scalar(e) && !e.has_infinity() &&
           std::ranges::none_of(vars, [&e](const Expr& x) { return contains(e, x); });
  };
  if (places.size() != vars.size() || !std::ranges::all_of(places, is_place)) {
    fail(Fault::bad_input,
         "The point is a list of {} finite values that are free of the variables, as in series(f, [x, y], [0, 0], 4).",
         vars.size());
  }
  Substitution values;
  for (size_t i = 0; i < vars.size(); ++i) values[vars[i]] = places[i];
  return values;
}

Candidate by_composing_series(const MultivariateSeries& q) {
  if (q.derived) return *q.derived;
  const Substitution centre = q.centre();
  JetBuilder builder(q);
  Exprs terms;
  for (const Expr& part : builder.of(q.f)) append_monomials(part, q.vars, builder.offsets, centre, 1, terms);
  const Expr distance = add(mapped(q.vars, [&centre](const Expr& x) { return abs(x - centre.at(x)); }));
  terms.push_back(call("O", {pow(distance, q.checked_order())}));
  Candidate& answer = q.derived.emplace(terms.size() == 1 ? terms[0] : Expr::raw(Kind::add, terms));
  answer.conditions.assign(builder.conditions.begin(), builder.conditions.end());
  return answer;
}

}  // namespace reckon
