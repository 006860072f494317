// A function is multiplied out, and each term goes by its kind:
// - a power times an exponential, piece by piece, by its antiderivative. A wave that goes on to an end of the line adds
//   an impulse at its frequency, and the pole that its antiderivative has there is a principal value;
// - a ratio of polynomials times a wave, by residues, of which those on the real line count half;
// - a Gaussian, by completing the square;
// - any other, by its cosine and sine integrals.
// The inverse transform is that of F(-w)/(2*pi).
#include "math/areas/transforms/fourier.h"

#include "math/areas/integrals/exponential_terms.h"
#include "math/areas/integrals/impulses.h"
#include "math/areas/integrals/pieces.h"
#include "math/areas/transforms/spectrum_forms.h"
#include "math/arith/attempt.h"
#include "math/arith/integration.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/methods/conjugate_roots.h"
#include "math/methods/simplify.h"
#include "math/term/formula.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr std::string_view kGrows =
    "There is no Fourier transform: the function grows exponentially. For a signal that starts at 0, multiply it by "
    "heaviside.";

Expr product_of(const ExponentialTerm& term, const Expr& x) {
  return term.coefficient * pow(x, term.power) * exp(term.rate * x) * term.rest;
}

// A response in w mostly has real coefficients in i*w.
std::vector<Root> roots_of_factor(const Expr& factor, const Expr& x, const Scope& scope) {
  if (const auto line = slope_and_offset(factor, x)) return {{expand(rationalize(-line->second / line->first))}};
  const Expr turned = expand(substitute(factor, x, imaginary_unit() * x));
  if (!contains(factor, imaginary_unit()) || contains(turned, imaginary_unit()))
    return roots_showing_i(factor, x, scope);
  std::vector<Root> roots = roots_showing_i(turned, x, scope);
  for (Root& root : roots) root.value = expand(imaginary_unit() * root.value);
  return roots;
}

class Spectrum {
 public:
  Spectrum(Expr t, Expr w, CasePremises& premises) : t_(std::move(t)), w_(std::move(w)), premises_(premises) {}

  // A text if there is none.
  Expr of(const Expr& f) {
    const Signal signal(f, t_);
    Exprs conditions;
    for (const auto& [weight, place, order] :
         impulses_of({f, t_, -infinity(), infinity()}, premises_.scope(), conditions))
      of_pieces_.push_back(weight * pow(imaginary_unit() * w_, order) * exp(-imaginary_unit() * place * w_));
    for (const Expr& condition : conditions) premises_.need_nonzero(condition[0] - condition[1]);
    for (const ExponentialTerm& term : exponential_terms(without_single_points(signal.regular, t_), t_)) take(term);
    Exprs terms;
    for (const auto& [key, sizes] : tails_) {
      const auto& [side, rate, power] = key;
      const Expr size = expand(add(sizes));
      const int trend = size == 0 ? -1 : side * premises_.sign(parts_of(rate).first);
      if (trend > 0) return Expr::text(std::string(kGrows));
      if (trend == 0)
        strengths_[impulse(w_ - parts_of(rate).second, power)].push_back(pi() * pow(imaginary_unit(), power) * size);
    }
    for (const auto& [spike, strengths] : strengths_) terms.push_back(neat_spectrum(add(strengths), w_) * spike);
    Exprs by_sides;
    for (const auto& [frequency, sides] : residues_)
      by_sides.push_back(two_sided(add(sides.first), add(sides.second), v_, w_ - frequency));
    terms.insert(terms.end(), {neat_spectrum(add(of_pieces_), w_), of_gaussians(), add(of_others_), of_halves()});
    return with_plainest_steps(add(terms) + add(by_sides));
  }

 private:
  std::pair<Expr, Expr> parts_of(const Expr& number) const {
    if (premises_.is_real(number)) return {number, 0};
    const auto parts = parts_of_root(number);
    if (parts) return {expand(parts->first), expand(parts->second)};
    return {call("re", {number}), call("im", {number})};
  }

  void take(const ExponentialTerm& term) {
    const Expr whole = product_of(term, t_);
    const auto is_kink = [this](const Expr& e) { return e.is_among(kKinks) && contains(e, t_); };
    if (term.is_plain()) return take_piece(term, -infinity(), infinity());
    if (!any_part(whole, is_kink)) {
      const Expr ratio = pow(t_, term.power) * term.rest;
      if (is_rational_function(ratio, t_) && parts_of(term.rate).first == 0) return take_ratio(term, ratio);
      if (term.rest.is_exp() && is_polynomial(term.rest[1], t_)) return gaussians_.push_back(whole);
      if (take_hyperbolic_secant(term)) return;
    }
    for (const AnalyticPiece& piece : analytic_pieces(whole, {t_, -infinity(), infinity()}, premises_)) {
      for (const ExponentialTerm& own : exponential_terms(piece.f, t_)) {
        own.is_plain() ? take_piece(own, piece.range.from, piece.range.to) : take_other(own, piece.range);
      }
    }
  }

  // What reaches an end of the line is judged once all terms are there, since it may cancel.
  void take_piece(const ExponentialTerm& term, const Expr& low, const Expr& high) {
    for (const auto& [end, side] : {std::pair(low, -1), std::pair(high, 1)}) {
      if (is_infinite(end)) {
        tails_[{side, expand(term.rate), term.power.integer().get_si()}].push_back(term.coefficient);
      } else {
        of_pieces_.push_back(side * term.antiderivative_at(end, imaginary_unit() * w_));
      }
    }
  }

  // With the denominator's own factors, whose roots are plainer than those of their product.
  void take_ratio(const ExponentialTerm& term, const Expr& ratio) {
    Expr above = 1;
    Expr lead = 1;
    std::vector<Root> poles;
    const bool is_nested = std::ranges::any_of(
        factors_of(ratio), [this](const Expr& e) { return !is_polynomial(base_and_exponent(e).first, t_); });
    for (const Expr& factor : factors_of(is_nested ? cancel(ratio) : ratio)) {
      const auto [base, power] = base_and_exponent(factor);
      if (!contains(base, t_) || power.known(kPositive)) {
        above = above * factor;
        continue;
      }
      const Expr top = coefficients(base, t_).value_or(Exprs{1}).back();
      premises_.need_nonzero(top);
      lead = lead * pow(top, power);
      for (const Root& root : roots_of_factor(base, t_, premises_.scope())) {
        const auto is_same = [&](const Root& known) { return expand(known.value - root.value) == 0; };
        const auto known = std::ranges::find_if(poles, is_same);
        (known != poles.end() ? *known : poles.emplace_back(Root{root.value, 0})).multiplicity -=
            root.multiplicity * power.integer().get_si();
      }
    }
    const Expr frequency = parts_of(term.rate).second;
    const auto [whole, below] = numerator_and_denominator(ratio);
    for (const ExponentialTerm& own :
         exponential_terms(term.coefficient * divide(whole, below, t_).first * exp(term.rate * t_), t_))
      take_piece(own, -infinity(), infinity());
    auto& [for_positive, for_negative] = residues_[frequency];
    for (const Root& pole : poles) {
      const Expr kernel = exp(-imaginary_unit() * v_ * t_);
      const Expr share =
          pi() * imaginary_unit() * term.coefficient * lead * residue_at(above * kernel, 1, poles, pole, t_);
      const int side = premises_.sign(parts_of(pole.value).second);
      for_positive.push_back((side - 1) * share);
      for_negative.push_back((side + 1) * share);
    }
  }

  bool take_hyperbolic_secant(const ExponentialTerm& term) {
    const Expr cosine = term.rest.is_call("sech") ? term.rest : 1 / term.rest;
    const auto line =
        term.rest.is_call("sech") || cosine.is_call("cosh") ? slope_and_offset(cosine[0], t_) : std::nullopt;
    if (!line || term.power != 0 || parts_of(term.rate).first != 0 || !premises_.is_real(line->second)) return false;
    const Expr width = 1 / (premises_.sign(line->first) * line->first);
    of_others_.push_back(term.coefficient *
                         formula("pi*u*sech(pi*u*w/2)*exp(i*v*w)",
                                 {width, line->second / line->first, w_ - parts_of(term.rate).second}));
    return true;
  }

  Expr of_gaussians() {
    if (gaussians_.empty()) return 0;
    const auto value = by_gaussian_integral(
        {add(gaussians_) * exp(-imaginary_unit() * w_ * t_), t_, -infinity(), infinity()}, premises_);
    if (!value) decline_case();
    return neat_spectrum(*value, w_);
  }

  void take_other(const ExponentialTerm& term, const OpenRange& range) {
    const int side = range.from == -infinity() ? -1 : 1;
    const Expr f = substitute(product_of(term, t_), t_, side * t_);
    const auto integral_with = [&](const Expr& wave) {
      return Integral{f * wave, t_, side < 0 ? -range.to : range.from, side < 0 ? infinity() : range.to};
    };
    CasePremises own = premises_;
    if (const auto value = unless_refused(
            [&] { return by_laplace_rules(integral_with(exp(-side * imaginary_unit() * w_ * t_)), own); })) {
      premises_ = own;
      return of_others_.push_back(*value);
    }
    const Integral half = integral_with(1);
    auto& [even, odd] = halves_[list({half.low, half.high})];
    even = even + f;
    odd = odd + side * f;
  }

  // The two sides go together, since the cosine or the sine integral of one alone may have no closed form.
  Expr of_halves() {
    const Expr size = fresh_symbol(kPositive);
    Exprs terms;
    for (const auto& [range, parts] : halves_) {
      const auto against = [&, &range = range](const Expr& f, const Expr& wave) {
        const std::optional<Expr> value = on_each_side(size, premises_, [&](CasePremises& own) {
          return finite_value({f * wave, t_, range[0], range[1]}, own);
        });
        if (!value || contains(list(premises_.scope().assumptions), size)) decline_case();
        // A formula with the parity of the wave holds for negative frequencies too.
        const int parity = wave.is_call("cos") ? 1 : -1;
        const Expr plain = substitute(*value, size, w_);
        if (substitute(*value, size, -w_) == parity * plain) return plain;
        const auto at_size = [&](const Expr& e) { return substitute(e, size, abs(w_)); };
        if (parity > 0) return at_size(*value);
        return std::ranges::min({call("sign", {w_}) * at_size(*value), w_ * at_size(*value / size)}, {}, &Expr::weight);
      };
      terms.push_back(against(parts.first, cos(size * t_)) - imaginary_unit() * against(parts.second, sin(size * t_)));
    }
    return add(terms);
  }

  Expr t_;
  Expr w_;
  Expr v_ = fresh_symbol();  // w less the frequency of a wave.
  CasePremises& premises_;
  Exprs of_pieces_;
  Exprs of_others_;
  Exprs gaussians_;
  std::map<std::tuple<int, Expr, long>, Exprs> tails_;  // By end, rate and power.
  std::map<Expr, std::pair<Expr, Expr>> halves_;        // By range: f(t) + f(-t), and f(t) - f(-t).
  std::map<Expr, Exprs> strengths_;                     // By impulse.
  std::map<Expr, std::pair<Exprs, Exprs>> residues_;    // By frequency: the terms for v > 0, and for v < 0.
};

bool may_divide_by_zero(const Expr& e, const Expr& x) {
  return any_part(e, [&x](const Expr& part) {
    return part.is(Kind::pow) && part[1].known(kNegative) && contains(part[0], x) && part[0].known(kReal) &&
           !part[0].known(kNonzero);
  });
}

}  // namespace

Expr without_single_points(const Expr& f, const Expr& x) {
  return rewrite_up(f, [&x](const Expr& e) {
    const bool is_point = e.is_call("piecewise") && e[0].is_call("=") && slope_and_offset(e[0][0] - e[0][1], x);
    return is_point ? call("piecewise", {e.args().begin() + 2, e.args().end()}) : e;
  });
}

std::optional<Candidate> by_fourier_rules(const FourierProblem& problem) {
  const Expr& from = problem.from;
  const Expr& to = problem.to;
  refuse_shared_variable(problem.given, to);
  refuse_unknown_functions(problem.given);
  const Signal signal(problem.given, from);  // Outside the attempt, a failure can say why.
  const auto derive = [&](const Expr& f, CasePremises& premises) -> std::optional<Evaluated> {
    const Expr value = Spectrum(from, to, premises).of(f);
    if (is_scalar(value)) premises.need_value(value, 1, to);
    return value;
  };
  const Expr f = problem.is_inverse ? substitute(problem.given, from, -from) / (2 * pi()) : problem.given;
  std::optional<Candidate> answer =
      attempt_in_all_cases(kExhaustive, f, {.derive = derive, .variables = {from, to}}, problem.scope);
  if (!answer || !answer->has_value()) return answer;
  answer->remarks.add(problem.readings);
  answer->remarks.note(
      problem.is_inverse
          ? fmt::format("The kernel is exp(i*{0}*{1})/(2*pi), for real {1}.", quote(from), quote(to))
          : fmt::format("The kernel is exp(-i*{1}*{0}), with no factor, for real {1}.", quote(from), quote(to)));
  if (may_divide_by_zero(signal.regular, from) || may_divide_by_zero(answer->value, to))
    answer->remarks.note("Where a formula divides by 0, take its limit. A pole is a principal value.");
  return answer;
}

}  // namespace reckon
