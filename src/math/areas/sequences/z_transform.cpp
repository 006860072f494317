// The terms before the last step are written out, and the rest is shifted back to 0. A power times a wave has a ratio
// of polynomials as its transform, and a factor n is the operator -z*d/dz. Any other term is a series in 1/z.
#include "math/areas/sequences/z_transform.h"

#include "math/areas/sequences/coefficient.h"
#include "math/areas/sequences/signals.h"
#include "math/areas/sequences/term_formula.h"
#include "math/areas/sums/series_parts.h"
#include "math/areas/sums/telescopers.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/term/derivative.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kHighestPowerOfIndex = 100;  // The numerator has as many terms, each about as long as its factorial.
constexpr long kLongestSignalPeriod = 60;

// base^n*kernel.
using Mode = std::pair<Expr, Expr>;

class ZTransformer {
 public:
  explicit ZTransformer(const ZTransform& q) : q_(q), z_(q.image()) {}

  const Expr& n() const { return n_; }

  Expr of(const Expr& f) {
    if (!symbolic_edges(f, n_).empty()) {
      const Exprs terms = terms_of(expand(f));
      return add(mapped(terms, [this](const Expr& t) { return symbolic_edges(t, n_).empty() ? of(t) : delayed(t); }));
    }
    const SettledSignal signal = settled_signal(f, n_);
    Exprs terms;
    for (long k = 0; k < signal.first; ++k) terms.push_back(term_at(f, k) * pow(z_, -k));
    require_values(signal);
    // A formula with a few impulses on top of it is left in its place.
    const auto impulses = unless_refused([&] {
      Exprs gaps;
      for (long k = 0; k < signal.first; ++k)
        gaps.push_back((term_at(f, k) - term_at(signal.formula, k)) * pow(z_, -k));
      return std::optional(add(gaps));
    });
    if (impulses && add(terms) != 0 && impulses->weight() <= add(terms).weight())
      return *impulses + of_formula(signal.formula);
    for (const Expr& part : terms_of(of_formula(substitute(signal.formula, n_, n_ + signal.first))))
      terms.push_back(part * pow(z_, -signal.first));
    return add(terms);
  }

  // The region is outside each radius.
  void state_region(Candidate& answer) const {
    Exprs constants;
    for (const Expr& radius : radii_) {
      if (radius.has_symbols()) answer.conditions.push_back(relation(">", abs(z_), radius));
      if (!radius.has_symbols() && radius != 0) constants.push_back(radius);
    }
    if (!constants.empty())
      answer.conditions.insert(answer.conditions.begin(), relation(">", abs(z_), call("max", constants)));
    if (answer.conditions.empty() && contains(answer.value, z_)) answer.conditions.push_back(relation("!=", z_, 0));
    std::ranges::copy(conditions_, std::back_inserter(answer.conditions));
    answer.tacit_conditions = tacit_;
  }

 private:
  Expr term_at(const Expr& f, const Expr& index) const {
    const auto value = unless_refused([&] { return std::optional(value_at_index(f, n_, index)); });
    if (value) return *value;
    fail(Fault::bad_input, "The term at {} has no value. To start later, multiply by heaviside(n - {}).", quote(index),
         quote(index + 1));
  }

  void require_values(const SettledSignal& signal) const {
    term_at(signal.formula, signal.first);
    for (const Expr& factor : denominator_factors(signal.formula)) {
      const auto line = slope_and_offset(factor, n_);
      const Expr zero = line ? -line->second / line->first : n_;
      if (zero.is_integer() && zero.value() >= signal.first) term_at(signal.formula, zero);
    }
  }

  void need_count(const Expr& k) {
    if (!k.known(kNonnegative)) conditions_.push_back(relation(">=", k, 0));
    need_whole(k, conditions_, tacit_);
  }

  // Of a term that is 0 before its one edge.
  Expr delayed(const Expr& term) {
    const Exprs edges = symbolic_edges(term, n_);
    const auto is_silent = [&] {
      const SettledSignal before = settled_signal(expand_deep(substitute(term, n_, edges[0] - 1 - n_)), n_);
      return before.first == 0 && before.formula == 0;
    };
    if (edges.size() > 1 || !is_silent())
      fail(Fault::unable, "A term may start at a symbol, but not end at one. Write a window as a difference of steps.");
    need_count(edges[0]);
    return pow(z_, -edges[0]) * of(expand_deep(substitute(term, n_, n_ + edges[0])));
  }

  Expr of_formula(const Expr& f) {
    const auto repeats = [this](const Expr& e) { return e.is_among("floor ceil mod") && contains(e, n_); };
    if (any_part(f, repeats)) return by_classes(f);
    const Expr plain = rewrite_up(f, [this](const Expr& e) {
      const auto count = e.is_call("binomial") && contains(e, n_) ? e[1].small_integer() : std::nullopt;
      return count && *count <= kHighestPowerOfIndex ? falling_binomial(e[0], *count) : e;
    });
    Exprs terms;
    for (const auto& [mode, parts] : modes_of(with_single_waves(plain))) {
      const Exprs c = coefficients(add(parts), n_).value_or(Exprs());
      if (std::ssize(c) > kHighestPowerOfIndex + 1)
        fail(Fault::too_large, "The power of the index may be {} at most.", kHighestPowerOfIndex);
      if (!c.empty()) terms.push_back(of_mode(mode.first, mode.second, c));
    }
    return add(terms);
  }

  // The angles are hidden, or the way through exponentials would turn sin(pi*n/2) into powers of i.
  Expr with_single_waves(const Expr& f) const {
    Substitution hidden;
    Substitution shown;
    for (const Expr& wave : parts_where(f, [](const Expr& e) { return e.is_among("sin cos"); })) {
      if (!wave[0].known(kReal)) return f;
      const Expr name = fresh_symbol();
      const bool moves = contains(wave, n_);
      hidden[wave] = moves ? call(wave.name(), {name}) : name;
      shown[name] = moves ? wave[0] : wave;
    }
    return hidden.empty() ? f : expand_deep(substitute(products_to_sums(substitute(f, hidden)), shown));
  }

  // Each with the terms of the polynomial that multiplies it.
  std::map<Mode, Exprs> modes_of(const Expr& f) const {
    std::map<Mode, Exprs> modes;
    for (const Expr& term : terms_of(expand(f))) {
      Mode mode = {1, 1};
      Expr rest = 1;
      for (const Expr& factor : factors_of(term)) {
        const auto line =
            factor.is(Kind::pow) && !contains(factor[0], n_) ? slope_and_offset(factor[1], n_) : std::nullopt;
        if (line) mode.first = mode.first * pow(factor[0], line->first);
        Expr& part = line || is_polynomial(factor, n_) ? rest : mode.second;
        part = part * (line ? pow(factor[0], line->second) : factor);
      }
      modes[mode].push_back(rest);
    }
    return modes;
  }

  Expr of_mode(const Expr& base, const Expr& kernel, const Exprs& c) {
    if (kernel == 1) {
      radii_.insert(abs(base));
      return times_polynomial(z_, z_ - base, 1, c);
    }
    if (kernel.is_call("binomial") && kernel[0] == n_ && !contains(kernel[1], n_)) {
      need_count(kernel[1]);
      radii_.insert(abs(base));
      return pow(base, kernel[1]) * times_polynomial(z_, z_ - base, kernel[1] + 1, c);
    }
    const auto line = kernel.is_among("sin cos sinh cosh") ? slope_and_offset(kernel[0], n_) : std::nullopt;
    if (!line || !line->first.known(kReal)) return by_series(from_coefficients(c, n_) * pow(base, n_) * kernel);
    // A wave follows the recurrence g(n + 1) = 2*cos(w)*g(n) - g(n - 1).
    const bool is_circular = kernel.is_among("sin cos");
    const Expr turn = call(is_circular ? "cos" : "cosh", {line->first});
    radii_.insert(abs(base) * (is_circular ? 1 : exp(abs(line->first))));
    return times_polynomial(z_ * (z_ * substitute(kernel, n_, 0) - base * substitute(kernel, n_, -1)),
                            z_ * z_ - 2 * base * turn * z_ + base * base, 1, c);
  }

  // Of the polynomial with these coefficients, times what has the transform above/below^power.
  Expr times_polynomial(Expr above, const Expr& below, Expr power, const Exprs& c) const {
    Expr total = c[0] * above;
    for (size_t j = 1; j < c.size(); ++j, power = power + 1) {
      above = expand(z_ * (power * above * derivative(below, z_) - derivative(above, z_) * below));
      total = expand(total * below + c[j] * above);
    }
    return factored(total) / pow(below, power);
  }

  Expr by_series(const Expr& term) {
    const Expr x = fresh_symbol();
    const auto total = unless_refused([&] {
      return std::optional(total_by_op(q_, {Kind::add, term * pow(x, n_), n_, 0, infinity(), q_.n.name()}));
    });
    if (!total || total->value.has_infinity()) refuse_series();
    const Premises known(q_.scope.assuming(total->grounds.hypotheses.with({Role::stated})));
    const Expr value = rewrite_up(substitute(canonical(total->value), x, 1 / z_), [&known](const Expr& e) {
      return e.is_call("binomial") && e[0] == e[1] && known.imply(relation(">", e[0], -1)) ? 1 : e;
    });
    // In lowest terms, a ratio has no pole where its series converges.
    const bool is_ratio = is_rational_function(value, z_);
    for (const Expr& condition : total->grounds.hypotheses.with({Role::stated})) {
      if (!contains(condition, x)) {
        conditions_.push_back(condition);
      } else if (!condition.is_call("!=")) {
        radii_.insert(radius_in(condition, x));
      } else if (!is_ratio && condition != relation("!=", x, 0)) {
        conditions_.push_back(substitute(condition, x, 1 / z_));
      }
    }
    std::ranges::copy(total->grounds.hypotheses.with({Role::tacit}), std::back_inserter(tacit_));
    return is_ratio ? factored(value) : value;
  }

  // c*abs(x) < 1 gives c.
  Expr radius_in(const Expr& condition, const Expr& x) const {
    const Expr size = fresh_symbol(kPositive);
    const Expr radius = condition.is_among("< <=") ? substitute(condition[0] / condition[1], x, size) / size : size;
    if (contains(radius, size) || !has_call(condition, "abs")) refuse_series();
    return radius;
  }

  [[noreturn]] void refuse_series() const {
    fail(Fault::unable,
         "No closed form was found. If the terms outgrow each power, as n! does, the sum converges for no {}.",
         quote(z_));
  }

  // The terms at p*n + r give a transform in z^p.
  Expr by_classes(const Expr& f) {
    const Integer period = period_in(f, n_);
    if (period == 1 || period > kLongestSignalPeriod)
      fail(Fault::unable, "floor, ceil and mod must repeat within {} terms.", kLongestSignalPeriod);
    const std::set<Expr> outer = std::exchange(radii_, {});
    Exprs terms;
    for (const Expr& own : residue_classes(f, n_, period.get_si()))
      terms.push_back(substitute(of(own), z_, pow(z_, period)) * pow(z_, -std::ssize(terms)));
    if (contains(list(conditions_), z_)) fail(Fault::unable, "The region of convergence was not found.");
    for (const Expr& radius : std::exchange(radii_, outer)) radii_.insert(pow(radius, 1 / Expr(period)));
    return factored(add(terms));
  }

  const ZTransform& q_;
  Expr z_;
  Expr n_ = fresh_symbol(kInteger | kNonnegative);
  std::set<Expr> radii_;
  Exprs conditions_;
  Exprs tacit_;
};

}  // namespace

Candidate by_z_transform_rules(const ZTransform& q) {
  const Expr z = q.image();
  if (z == q.n || contains(q.expr, z))
    fail(Fault::bad_input, "{} is in the sequence. Name another variable for the transform.", quote(z));
  Remarks remarks;
  ZTransformer transformer(q);
  Candidate answer(transformer.of(substitute(with_unit_signals(q.expr, q.n, remarks), q.n, transformer.n())));
  transformer.state_region(answer);
  const Exprs generic = nonzero_conditions(answer.value, q.expr, {z}, q.scope);
  std::ranges::copy(generic, std::back_inserter(answer.conditions));
  answer.remarks = remarks;
  return answer;
}

}  // namespace reckon
