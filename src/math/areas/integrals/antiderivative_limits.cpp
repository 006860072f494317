// The limits of the antiderivative are taken on both sides of each cut, which accounts for its jumps. That they are all
// finite is just what it means for the integral to converge.
#include "math/areas/integrals/antiderivative_limits.h"

#include "math/areas/antiderivatives/search.h"
#include "math/areas/integrals/divergence.h"
#include "math/areas/solving/stretches.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/asymptotics/germs.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

// Short of a full search, since a decimal can stand in for a closed form, and the limits need a turn too.
constexpr Effort kSearchForDefinite{3 * kStepsPerSecond / 2};
constexpr long kBitsOfSlope = 128;

// The search checks a slope only where the integrand is real, and might pass over a short piece.
bool has_wrong_slope(const AnalyticPiece& primitive, const Expr& f, const Scope& scope) {
  const Expr& x = primitive.range.x;
  const Expr point = primitive.range.inner_point();
  return unless_refused([&] {
    const Expr gap = derivative(primitive.f, x) - f;
    std::vector<Substitution> samples = sample_values(symbols_except(list({gap, point}), x), 1, scope);
    const StretchSamples across = samples_of_parameters_at(gap, x, point, scope);
    if (!across.unlisted.empty() && is_zero(gap, scope) != Truth::yes) return true;
    std::ranges::copy(across.points, std::back_inserter(samples));
    const Precision working(kBitsOfSlope);
    return std::ranges::any_of(samples, [&](const Substitution& sample) {
      const Point values = to_point(sample);
      return !enclose(gap, with(values, x, enclose(point, values))).may_be_zero();
    });
  });
}

// So that asin((a - b)/(b - a)) gets its value.
Expr with_plain_arguments(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    const bool has_argument = part.is(Kind::call) ? part.size() == 1 : part.is(Kind::pow) && !part[1].is_integer();
    if (!has_argument || !part[0].has_symbols() || !is_rational_in_symbols(part[0])) return part;
    Exprs args = part.args();
    args[0] = std::ranges::min({args[0], cancel(args[0])}, {}, &Expr::weight);
    return rebuild(part, args);
  });
}

Expr value_towards(const AnalyticPiece& primitive, bool is_start, CasePremises& premises) {
  const auto& [x, from, to] = primitive.range;
  const Expr& end = is_start ? from : to;
  if (!contains(primitive.f, x) || is_regular_at(primitive, end, premises)) return substitute(primitive.f, x, end);
  const int direction = primitive.range.direction(premises);
  return premises.pick(limit_cases(primitive.f, {x, end, is_start ? direction : -direction}, premises.scope())).outcome;
}

// Adds up the values at the ends of the pieces.
class Increments {
 public:
  void add_piece(const AnalyticPiece& primitive, CasePremises& premises) {
    if (!certificate_.empty()) certificate_.push_back(primitive.range.from);
    certificate_.push_back(primitive.f);
    for (const bool is_start : {true, false}) {
      const Expr value = value_towards(primitive, is_start, premises);
      if (value == no_limit()) {
        divergence_ = Divergence::oscillating;
      } else if (is_infinite(value)) {
        divergence_ =
            combined(divergence_, (value == infinity()) != is_start ? Divergence::upward : Divergence::downward);
      } else {
        if (value.has_infinity()) decline_case();
        values_.push_back(is_start ? -value : value);
      }
    }
  }

  Evaluated total(const Integral& integral, CasePremises& premises) const {
    if (divergence_ != Divergence::none) return outcome_of(divergence_);
    const Expr sum = tidy(with_plain_arguments(add(values_)));
    const Expr question = list({integral.f, integral.low, integral.high});
    premises.need_value(sum, question, integral.x);
    if (!contains(sum, imaginary_unit()) || contains(question, imaginary_unit())) return {sum, certificate_};
    const Expr real = tidy(real_form(sum));
    return {is_zero(real - sum, premises.scope()) == Truth::yes ? real : sum, certificate_};
  }

 private:
  Exprs values_;
  Exprs certificate_;
  Divergence divergence_ = Divergence::none;
};

}  // namespace

std::optional<Expr> FundamentalTheorem::search(const Expr& f, const Expr& x, const Scope& scope) const {
  if (reach_ == Reach::full_search) return within(kSearchForDefinite, [&] { return find_antiderivative(f, x, scope); });
  const std::optional<Expr> found = textbook_antiderivative(f, x, scope);
  // Euler's integrals give a shorter value than the limits of these functions.
  if (!found || has_call(*found, "hyper polylog") || !SlopeChecks(f, x, scope).check(*found).passed())
    return std::nullopt;
  return found;
}

std::optional<Expr> FundamentalTheorem::antiderivative_on(const AnalyticPiece& piece, const Scope& scope) {
  const Expr& x = piece.range.x;
  const Expr own_x = piece.range.signed_variable().known(kPositive) ? piece.range.signed_variable() : x;
  const Expr f = substitute(piece.f, x, own_x);
  auto entry = std::ranges::find_if(known_, [&](const Known& known) {
    return known.f == f && known.of_variable == own_x.facts() &&
           std::ranges::all_of(known.assumptions,
                               [&scope](const Expr& c) { return std::ranges::count(scope.assumptions, c) > 0; });
  });
  if (entry == known_.end())
    entry = known_.insert(known_.end(), {f, own_x.facts(), scope.assumptions, search(f, own_x, scope)});
  const std::optional<Expr>& found = entry->antiderivative;
  Substitution own_symbols;  // With the facts of this case.
  for (const Expr& symbol : symbols_of(list({piece.f, x}))) own_symbols[symbol] = symbol;
  return found ? std::optional(substitute(*found, own_symbols)) : std::nullopt;
}

// The integral of u*v' is the increase of u*v less the integral of u'*v, if both are finite. It is tried for each u
// whose derivative is of a simpler kind.
std::optional<Expr> by_parts_of_definite(const Integral& integral, CasePremises& premises) {
  const Expr& x = integral.x;
  const OpenRange range = integral.range();
  const auto is_worth_trying = [&x](const Expr& u) {
    return u == x || (contains(u, x) && u.is_among("log atan asin acos atanh asinh acot"));
  };
  if (std::ranges::none_of(factors_of(integral.f), is_worth_trying)) return std::nullopt;
  const std::vector<AnalyticPiece> whole = analytic_pieces(integral.f, range, premises);
  if (whole.size() > 1) return std::nullopt;
  for (const Expr& u : factors_of(whole[0].f)) {
    const AnalyticPiece rest{whole[0].f / u, range};
    const auto v =
        is_worth_trying(u)
            ? FundamentalTheorem(FundamentalTheorem::Reach::textbook).antiderivative_on(rest, premises.scope())
            : std::nullopt;
    if (!v) continue;
    CasePremises own = premises;  // A choice that leads nowhere leaves no conditions.
    const std::optional<Expr> value = unless_refused([&]() -> std::optional<Expr> {
      own.need_value(*v, rest.f, x);
      const std::vector<AnalyticPiece> smooth = analytic_pieces(*v, range, own);
      if (smooth.size() > 1 || has_wrong_slope(smooth[0], rest.f, own.scope())) return std::nullopt;
      const auto remainder = finite_value({derivative(u, x) * smooth[0].f, x, range.from, range.to}, own);
      if (!remainder) return std::nullopt;
      Increments increments;
      for (const AnalyticPiece& piece : analytic_pieces(u * smooth[0].f, range, own)) increments.add_piece(piece, own);
      const Expr increase = increments.total(integral, own).value;
      return is_scalar(increase) && !increase.has_infinity() ? std::optional(tidy(increase - *remainder))
                                                             : std::nullopt;
    });
    if (!value) continue;
    premises = std::move(own);
    return value;
  }
  return std::nullopt;
}

std::optional<Evaluated> FundamentalTheorem::operator()(const Integral& integral, CasePremises& premises) {
  const Expr& x = integral.x;
  const OpenRange whole = integral.range();
  if (whole.from == whole.to) return Expr(0);
  // An entire function needs no path, so its bounds may be any numbers.
  const auto pieces_of = [&](const Expr& f, const OpenRange& range) {
    return is_entire_in(f, x) && range.is_finite() ? std::vector<AnalyticPiece>{{f, range}}
                                                   : analytic_pieces(f, range, premises);
  };
  Increments increments;
  for (const AnalyticPiece& piece : pieces_of(integral.f, whole)) {
    const std::optional<Expr> found = antiderivative_on(piece, premises.scope());
    if (!found) return std::nullopt;
    premises.need_value(*found, piece.f, x);
    for (const AnalyticPiece& primitive : pieces_of(*found, piece.range)) {
      if (!is_entire_in(list({*found, piece.f}), x) && has_wrong_slope(primitive, piece.f, premises.scope()))
        return std::nullopt;
      increments.add_piece(primitive, premises);
    }
  }
  return increments.total(integral, premises);
}

}  // namespace reckon
