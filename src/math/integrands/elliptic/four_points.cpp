// A Moebius map s = sin(phi)^2 takes the four branch points to 0, 1, 1/m and infinity. Then 1 - s, 1 - m*s and
// 1 - n*s are each a ratio of linear forms in t, and all else is linear algebra on such forms.
//
// The amplitude is an arcsine, for which the derivatives have principal roots even where s is real and above 1. An
// arctangent is on the other side of that cut, so it is used only where it is real for all x.
#include <array>
#include <cmath>

#include "math/arith/polynomial.h"
#include "math/integrands/common/brevity.h"
#include "math/integrands/elliptic/legendre.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

Expr cross(const LinearForm& p, const LinearForm& q) { return p.offset * q.slope - p.slope * q.offset; }

struct Chart {
  LinearForm zero;  // The forms that vanish where s is 0, 1, 1/m and infinite.
  LinearForm one;
  LinearForm other;
  LinearForm pole;

  Expr sine_square(const Expr& t) const { return cross(pole, one) * zero.at(t) / (cross(zero, one) * pole.at(t)); }
  // The n for which 1 - n*s vanishes with q. Then 1 - n*s is ratio_for(q)*q/pole.
  Expr characteristic(const LinearForm& q) const {
    return neat_constant(cross(pole, q) * cross(zero, one) / (cross(zero, q) * cross(pole, one)));
  }
  Expr ratio_for(const LinearForm& q) const { return cross(pole, zero) / cross(q, zero); }
  Expr complement(const LinearForm& q, const Expr& t) const { return ratio_for(q) * q.at(t) / pole.at(t); }
};

// Takes the constant out of above/below, and gives the multiple of unit/below that is left.
Expr split_off_constant(const LinearForm& above, const LinearForm& below, const LinearForm& unit, LegendreSum& sum) {
  sum.first = sum.first + cross(unit, above) / cross(unit, below);
  return cross(above, below) / cross(unit, below);
}

// With P = pole*Q and Q = pole*quotient + rest, (y/pole)' is (Q' - pole'*quotient - pole'*rest/pole)/(2*y). So the
// highest power of t can be traded for a multiple of 1/pole, which is given.
Expr traded_for_pole(const RootCurve& curve, const LinearForm& pole, Exprs& polynomial, LegendreSum& sum) {
  const Expr& t = curve.sheet.t;
  const Expr top = polynomial[curve.degree - 2];
  if (top == 0) return 0;
  const Expr cofactor = divide(curve.polynomial, pole.at(t), t).first;
  const auto [quotient, rest] = divide(cofactor, pole.at(t), t);
  const Exprs slope = coefficients(derivative(cofactor, t) - pole.slope * quotient, t).value();
  const Expr times = neat_constant(top / slope.back());
  for (size_t k = 0; k < slope.size(); ++k) polynomial[k] = cancel(polynomial[k] - times * slope[k]);
  sum.algebraic = sum.algebraic + 2 * times / pole.at(t);
  return times * pole.slope * rest;
}

LegendreSum weights_in(const Chart& chart, const RootCurve& curve, const LowestForm& reduced) {
  LegendreSum sum{.m = chart.characteristic(chart.other), .algebraic = reduced.algebraic};
  const auto add_third = [&](const LinearForm& above, const LinearForm& below) {
    sum.thirds.push_back(
        {chart.characteristic(below), split_off_constant(above, below, chart.pole, sum) * chart.ratio_for(below)});
  };
  Exprs polynomial = reduced.polynomial;
  const bool is_finite = chart.pole.slope != 0;
  const LinearForm above = is_finite ? LinearForm{traded_for_pole(curve, chart.pole, polynomial, sum), 0}
                                     : LinearForm{0, polynomial[1] * chart.pole.offset};
  sum.first = polynomial[0];
  sum.second = split_off_constant(above, chart.pole, chart.other, sum) / chart.ratio_for(chart.other);
  if (is_finite && polynomial[1] != 0) add_third({0, polynomial[1]}, {1, 0});
  for (const PoleTerm& pole : reduced.poles) add_third({pole.above, 0}, pole.below);
  return sum;
}

// A factor that is known to be positive can leave its root, and may then cancel.
Expr with_roots_split(const Expr& product) {
  return shortest_of({product, mul(mapped(factors_of(product), [](const Expr& factor) {
                        const bool is_root = factor.is(Kind::pow) && !factor[1].is_integer();
                        return is_root && factor[0].is(Kind::add) ? pow(factored(factor[0]), factor[1]) : factor;
                      }))});
}

bool has_real_tangent(const Chart& chart, const RootCurve& curve) {
  return chart.zero.offset == 0 && chart.one.slope == 0 && curve.turns_at(0) &&
         neat_constant(chart.pole.slope / chart.pole.offset).known(kPositive);
}

void set_arctangent(const Chart& chart, const RootCurve& curve, LegendreSum& sum) {
  const Expr& t = curve.sheet.t;
  const Expr k = neat_constant(chart.pole.slope / chart.pole.offset);
  RootCurve::Monomial tangent = curve.some_root(k * t);
  sum.amplitude = call("atan", {curve.written(tangent)});
  tangent.rational = 2 * tangent.rational * (1 + k * t) / k;
  sum.front = with_roots_split(curve.over_y(tangent) * curve.principal_root(chart.complement(chart.other, t)));
}

// K is 2*sin(phi)*cos(phi)*D/(s'*y). Two roots join if their squares never have imaginary parts of one sign, and are
// never both negative: those of s and 1 - s, or of 1 - s and 1 - m*s for negative m.
void set_arcsine(const Chart& chart, const RootCurve& curve, LegendreSum& sum) {
  const Expr& t = curve.sheet.t;
  const Expr s = chart.sine_square(t);
  const Expr cosine_square = chart.complement(chart.one, t);
  const Expr radicand = chart.complement(chart.other, t);
  const Expr pace = 2 * pow(chart.pole.at(t), 2) * cross(chart.zero, chart.one) /
                    (cross(chart.pole, chart.one) * cross(chart.pole, chart.zero));
  const Expr last_root = curve.principal_root(radicand);
  Exprs roots = {curve.principal_root(cosine_square) * last_root};
  if (sum.m.known(kNegative)) roots.push_back(curve.principal_root(cosine_square * radicand));

  RootCurve::Monomial root = curve.some_root(s);
  Expr sine = curve.written(root);
  for (const auto& [form, shorter] : curve.sheet.short_forms) {
    if (printed_size(sine / form) < printed_size(sine)) sine = sine / form * shorter;
  }
  root.rational = root.rational * pace;
  const Expr rest = curve.over_y(root);
  sum.front = shortest_of(mapped(roots, [&rest](const Expr& each) { return with_roots_split(rest * each); }));

  if (root.rest.has_symbols() && (chart.zero.slope == 0 || !curve.turns_at(chart.zero.zero()))) {
    const Expr principal = curve.principal_root(s);
    const Expr front = curve.over_y({pace}) * curve.principal_root(s * cosine_square) * last_root;
    if (printed_size(front) + printed_size(principal) < printed_size(sum.front) + printed_size(sine)) {
      sum.front = front;
      sine = principal;
    }
  }
  sum.amplitude = call("asin", {sine});
}

// A real amplitude comes first, then one with no jump where t turns back, then a parameter below 1, then short terms.
class ChartRanking {
 public:
  using Order = std::array<size_t, 4>;
  using Faults = std::tuple<bool, long, bool>;
  using Rank = std::tuple<Faults, bool, size_t>;

  ChartRanking(const RootCurve& curve, const std::vector<LinearForm>& points) {
    std::vector<double> zeros;
    for (size_t i = 0; i < points.size(); ++i) {
      offsets_[i] = curve.typical(points[i].offset);
      slopes_[i] = curve.typical(points[i].slope);
      zeros.push_back(-offsets_[i] / slopes_[i]);
      turns_[i] = points[i].slope != 0 && curve.turns_at(points[i].zero());
      sizes_[i][i] = printed_size(points[i].at(curve.sheet.t));
      for (size_t j = 0; j < i; ++j) sizes_[i][j] = sizes_[j][i] = printed_size(expand(cross(points[i], points[j])));
    }
    places_ = curve.real_places(zeros);
    const auto positive = std::ranges::upper_bound(places_, 0);
    main_place_ = positive == places_.end() ? places_.back() : *positive;
  }

  Rank rank(const Order& order) const {
    const auto [zero, one, other, pole] = order;
    const double k = typical_cross(pole, one) / typical_cross(zero, one);
    const double m = typical_cross(pole, other) / (k * typical_cross(zero, other));
    const auto is_complex_at = [&, zero = zero, pole = pole](double place) {
      const double s = k * (offsets_[zero] + slopes_[zero] * place) / (offsets_[pole] + slopes_[pole] * place);
      return s < 0 || s > 1 || m * s > 1;
    };
    const Faults faults = {is_complex_at(main_place_), std::ranges::count_if(places_, is_complex_at), !turns_[zero]};
    // The amplitude is printed in each integral, and its parts again in front.
    const size_t size = 2 * (sizes_[zero][zero] + sizes_[pole][pole] + sizes_[pole][one] + sizes_[zero][one]) +
                        sizes_[zero][other] + sizes_[pole][other];
    return {faults, m > 1, size};
  }

 private:
  double typical_cross(size_t i, size_t j) const { return offsets_[i] * slopes_[j] - slopes_[i] * offsets_[j]; }

  std::array<double, 4> offsets_{};
  std::array<double, 4> slopes_{};
  std::array<std::array<size_t, 4>, 4> sizes_{};  // Of the cross products, and on the diagonal of the forms.
  std::array<bool, 4> turns_{};
  std::vector<double> places_;
  double main_place_ = 0;
};

std::optional<LinearForm> as_linear_form(const Expr& e, const Expr& t) {
  std::optional<Exprs> found = coefficients(e, t);
  if (!found || found->size() > 2) return std::nullopt;
  found->resize(2);
  return LinearForm{(*found)[0], (*found)[1]};
}

std::optional<Chart> chart_of(const Amplitude& amplitude, const RootCurve& curve) {
  const Expr& t = curve.sheet.t;
  const auto [above, below] = numerator_and_denominator(amplitude.sine_square);
  const auto zero = as_linear_form(above, t);
  const auto pole = as_linear_form(below, t);
  if (!zero || !pole) return std::nullopt;
  const auto [quotient, rest] = divide(curve.polynomial, above * (below - above) * below, t);
  const auto other = rest == 0 ? as_linear_form(quotient, t) : std::nullopt;
  return other ? std::optional(Chart{*zero, as_linear_form(below - above, t).value(), *other, *pole}) : std::nullopt;
}

}  // namespace

std::vector<LegendreSum> by_four_points(const RootCurve& curve, const std::vector<LinearForm>& points,
                                        const LowestForm& reduced) {
  const ChartRanking ranking(curve, points);
  std::map<size_t, std::pair<ChartRanking::Rank, ChartRanking::Order>> by_pole;
  ChartRanking::Order order = {0, 1, 2, 3};
  ChartRanking::Faults fewest_faults = std::get<0>(ranking.rank(order));
  do {
    const auto ranked = std::pair(ranking.rank(order), order);
    auto& best = by_pole.try_emplace(order.back(), ranked).first->second;
    best = std::min(best, ranked);
    fewest_faults = std::min(fewest_faults, std::get<0>(ranked.first));
  } while (std::ranges::next_permutation(order).found);

  std::vector<LegendreSum> sums;
  for (const auto& [pole, best] : by_pole) {
    if (std::get<0>(best.first) > fewest_faults) continue;
    const Chart chart{points[best.second[0]], points[best.second[1]], points[best.second[2]], points[pole]};
    sums.push_back(weights_in(chart, curve, reduced));
    (has_real_tangent(chart, curve) ? set_arctangent : set_arcsine)(chart, curve, sums.back());
  }
  return sums;
}

std::optional<LegendreSum> by_own_amplitude(const RootCurve& curve, const LowestForm& reduced) {
  const Expr& t = curve.sheet.t;
  std::optional<std::pair<Chart, Amplitude>> chosen;
  for (const Amplitude& amplitude : curve.sheet.amplitudes) {
    const std::optional<Chart> chart = chart_of(amplitude, curve);
    if (!chart) continue;
    const Expr radicand = chart->complement(chart->other, t);
    const auto is_real_at = [&](double place) { return curve.typical(substitute(radicand, t, Rational(place))) > 0; };
    std::vector<double> zeros;
    for (const LinearForm& form : {chart->zero, chart->one, chart->other})
      zeros.push_back(-curve.typical(form.offset) / curve.typical(form.slope));
    const bool is_real = std::ranges::any_of(curve.real_places(zeros), is_real_at);
    if (!chosen || is_real) chosen = {*chart, amplitude};
    if (is_real) break;
  }
  if (!chosen) return std::nullopt;
  const auto& [chart, amplitude] = *chosen;
  LegendreSum sum = weights_in(chart, curve, reduced);
  sum.amplitude = amplitude.angle;
  const auto is_usual = [](const Expr& parameter) {
    return parameter.is(Kind::symbol) || (1 - parameter).known(kPositive);
  };
  for (ThirdKind& third : sum.thirds) {
    if (!is_usual(third.n) || !is_usual(sum.m)) third.amplitude = call("atan", {call("tan", {sum.amplitude})});
  }
  Expr rate = curve.over_y({.rest = amplitude.pace});
  if (amplitude.pace.is(Kind::add)) rate = shortest_of({rate, factored(rate)});
  sum.front = rate * curve.principal_root(chart.complement(chart.other, t));
  return sum;
}

}  // namespace reckon
