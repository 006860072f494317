// A power or a logarithm takes out the leading term, and an exponential the terms that grow. What is left tends to a
// constant, where Taylor's theorem applies, with the next derivative enclosed over all values that the argument takes.
// Where an argument keeps swinging, the function is enclosed over its whole range, and there are no terms.
#include "math/quadrature/modeller.h"

#include "math/quadrature/local_forms.h"
#include "math/quadrature/taylor_bound.h"
#include "math/term/effort.h"
#include "math/term/formula.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

constexpr Gauge kUnitGauge = Gauges::kOne;
constexpr int kDeepestModel = 600;         // Forms nest, and a rewriting could undo another.
constexpr long kMostFactorsOfAPower = 64;  // Of a sum of waves, which has no leading term to take out.
constexpr double kLogOfLargestGap = -1;    // A series is started at 1/2 of its reach, or its rest would be of no use.
constexpr double kLogOfLargestGrowth = 2;  // Likewise for p*h in (1 + h)^p.

TailModel single_term(ModelFactor factor, Gauge size = kUnitGauge, Gauge wave = kUnitGauge) {
  if (!factor.value.finite()) fail(Fault::unable, "A constant has no value.");
  return acb_is_zero(factor.value) != 0 ? TailModel() : TailModel{{{std::move(factor), size, wave}}};
}

TailModel only_range(Ball range, Gauge size = kUnitGauge) { return {{}, std::move(range), size}; }

std::pair<Expr, Expr> parts_of_exponent(const Expr& exponent) {
  if (enclose(exponent).is_real()) return {exponent, 0};
  if (const auto parts = real_and_imaginary(exponent)) return *parts;
  fail(Fault::unable, "An exponent could not be split into its real and imaginary parts.");
}

Ball power_of_range(const Ball& range, const Expr& exponent) {
  const Ball p = enclose(exponent);
  if (exponent.is_integer()) return p.negative() ? Ball::of(acb_pow, 1 / range, -p) : Ball::of(acb_pow, range, p);
  if (range.may_be_zero() && p.is_real() && p.positive())
    return complex_within(Ball::of(acb_pow, upper_size(range), p));
  return Ball::of(acb_pow, range, p);
}

}  // namespace

TailModel Modeller::crude(const Expr& e) {
  const Scoped without_waves(keeps_waves_, false);
  return of(e);
}

TailModel Modeller::of(const Expr& e) {
  if (const auto known = known_.find({keeps_waves_, e}); known != known_.end()) return known->second;
  const Scoped deeper(depth_, depth_ + 1);
  if (depth_ > kDeepestModel) fail(Fault::unable, "The function is nested too deeply.");
  check_effort();
  TailModel model = unrefined(e);
  if (!keeps_waves_ && model.has_waves()) model = only_range(arithmetic_.range(model, model.size()), model.size());
  if (!model.rest.finite()) arithmetic_.start_later();
  if (e.known(kReal) && !model.has_waves()) {
    for (ModelTerm& term : model.terms) term.factor.value = term.factor.value.real_part();
    model.rest = model.rest.real_part();
    if (model.terms.empty() && e.known(kNonnegative)) arb_nonnegative_part(acb_real_ptr(model.rest), model.rest.re());
  }
  return known_[{keeps_waves_, e}] = model;
}

TailModel Modeller::unrefined(const Expr& e) {
  if (!e.has_symbols()) return single_term(exact_factor(e));
  if (e == z_) return single_term(exact_factor(1), Gauges::kVariable);
  if (e == bounded_real()) return only_range(Ball(0).widened(1));
  if (e == bounded_complex()) return only_range(complex_within(1));
  if (e.is(Kind::add) || e.is(Kind::mul)) {
    std::vector<TailModel> parts;
    for (const Expr& part : e.args()) parts.push_back(of(part));
    if (e.is(Kind::add)) return arithmetic_.sum(parts);
    for (size_t i = 1; i < parts.size(); ++i) parts[0] = arithmetic_.product(parts[0], parts[i]);
    return parts[0];
  }
  if (e.is_exp()) return exponential(e[1]);
  if (e.is(Kind::pow)) return e[1].has_symbols() ? exponential(e[1] * log(e[0])) : power(e[0], e[1]);
  if (!e.is(Kind::call) || e.size() == 0) fail(Fault::unable, "The function has another symbol.");
  if (e.is_call("log") && e.size() == 1) return logarithm(e[0]);
  if (e.is_among("sin cos")) return circular(e);
  if (e.is_among("floor ceil")) return rounded(e);
  if (e.is_call("piecewise")) return branch(e);
  if (e.is_among("abs sign")) {
    if (const std::optional<int> own = sign(e[0])) return of(e.is_call("abs") ? *own * e[0] : Expr(*own));
    if (e.is_call("sign")) return only_range(complex_within(1));
    const TailModel u = crude(e[0]);
    return only_range(enclose(abs(hole_), {{hole_, arithmetic_.range(u, u.size())}}), u.size());
  }
  const std::optional<Expr> form = basic_form(e);
  return form ? of(*form) : function(e);
}

std::optional<Modeller::Settled> Modeller::settled(const TailModel& model) const {
  Settled parts{exact_factor(0), model};
  if (model.has_leading_term() && model.size() == kUnitGauge && model.terms[0].wave == kUnitGauge) {
    parts.limit = model.terms[0].factor;
    parts.gap.terms.erase(parts.gap.terms.begin());
  }
  const bool fades = parts.gap.is_zero() || arithmetic_.gauges().trend(parts.gap.size()) < 0;
  return fades ? std::optional(std::move(parts)) : std::nullopt;
}

// It holds 0 too.
Ball Modeller::small_range(const TailModel& gap) {
  Ball range = arithmetic_.range(gap, kUnitGauge);
  if (range.log_size() > kLogOfLargestGap) arithmetic_.start_later();
  return range;
}

std::optional<int> Modeller::sign(const Expr& e) {
  const TailModel u = crude(e);
  if (u.is_zero()) return 0;
  if (!u.is_real()) return std::nullopt;
  const Ball range = arithmetic_.range(u, u.size());
  if (!range.may_be_zero()) return range.positive() ? 1 : -1;
  if (u.has_leading_term()) arithmetic_.start_later();
  return std::nullopt;
}

// If it has terms, the first is alone in its size and is no wave.
TailModel Modeller::with_one_leader(const Expr& e) {
  TailModel u = of(e);
  if (!u.has_leading_term() || u.terms[0].wave != kUnitGauge) u = crude(e);
  Gauges& gauges = arithmetic_.gauges();
  for (const Expr& term : terms_of(e)) {
    const Gauge ratio = gauges.quotient(u.size(), of(term).size());
    if (gauges.order(ratio, deepest_cancellation_) < 0) deepest_cancellation_ = ratio;
  }
  return u;
}

// The h for which the model is its leading term times 1 + h. With `meets_cut`, their principal angles add up.
TailModel Modeller::relative_gap(const TailModel& model, bool meets_cut) {
  const ModelTerm& leader = model.terms[0];
  const TailModel inverse =
      single_term(value_at(1 / hole_, hole_, leader.factor), arithmetic_.gauges().quotient(kUnitGauge, leader.size));
  TailModel h =
      arithmetic_.product({{model.terms.begin() + 1, model.terms.end()}, model.rest, model.rest_size}, inverse);
  const Ball turned = leader.factor.value * (1 + small_range(h));
  if (meets_cut && !h.is_real() && turned.may_be_real() && !turned.positive()) arithmetic_.start_later();
  return h;
}

TailModel Modeller::power(const Expr& base, const Expr& exponent) {
  Gauges& gauges = arithmetic_.gauges();
  const long count = exponent.small_integer().value_or(0);
  if (const TailModel u = of(base); count == 2 || (count > 0 && count <= kMostFactorsOfAPower && u.has_waves())) {
    TailModel total = u;
    for (long k = 1; k < count; ++k) total = arithmetic_.product(total, u);
    return total;
  }
  const auto [real, imaginary] = parts_of_exponent(exponent);
  const TailModel u = with_one_leader(base);
  if (u.is_zero() && real.known(kPositive)) return {};
  const Gauge size = gauges.power(u.size(), real);
  const Gauge wave = gauges.power(u.size(), imaginary);
  if (u.terms.empty())
    return arithmetic_.product(single_term(exact_factor(1), size, wave), only_range(power_of_range(u.rest, exponent)));
  const TailModel leader = single_term(value_at(pow(hole_, exponent), hole_, u.terms[0].factor), size, wave);
  const TailModel h = relative_gap(u, !exponent.is_integer());
  if (h.is_zero()) return leader;
  const Ball range = small_range(h);
  const Ball p = enclose(exponent);
  if ((p * range).log_size() > kLogOfLargestGrowth) arithmetic_.start_later();
  std::vector<ModelFactor> c = {exact_factor(1)};
  for (long k = 0; k < arithmetic_.length(); ++k)
    c.push_back(value_at(hole_ * (exponent - k) / (k + 1), hole_, c.back()));
  const Ball rest = c.back().value * Ball::of(acb_exp, (p - arithmetic_.length()) * Ball::of(acb_log, 1 + range));
  c.pop_back();
  return arithmetic_.product(leader, arithmetic_.series(h, c, rest));
}

TailModel Modeller::logarithm(const Expr& argument) {
  const Gauges& gauges = arithmetic_.gauges();
  const TailModel u = with_one_leader(argument);
  std::vector<TailModel> parts;
  for (const GaugePart& part : gauges.logarithm(u.size())) {
    if (part.gauge < Gauges::kLevels && !gauges.value(part.gauge, arithmetic_.start()).positive())
      arithmetic_.start_later();
    parts.push_back(single_term({part.value, part.times}, part.gauge));
  }
  if (u.terms.empty()) {
    parts.push_back(only_range(Ball::of(acb_log, u.rest)));
    return arithmetic_.sum(parts);
  }
  const TailModel h = relative_gap(u, true);
  const long n = arithmetic_.length();
  std::vector<ModelFactor> c = {value_at(log(hole_), hole_, u.terms[0].factor)};
  for (long k = 1; k < n; ++k) c.push_back(exact_factor(rational(k % 2 == 1 ? 1 : -1, k)));
  const Ball rest = Ball::of(acb_exp, -n * Ball::of(acb_log, 1 + small_range(h))) / (n % 2 == 1 ? n : -n);
  parts.push_back(h.is_zero() ? single_term(c[0]) : arithmetic_.series(h, c, rest));
  return arithmetic_.sum(parts);
}

TailModel Modeller::exponential(const Expr& argument) {
  Gauges& gauges = arithmetic_.gauges();
  const auto swings = [&](const ModelTerm& term) { return term.wave != kUnitGauge && gauges.trend(term.size) >= 0; };
  TailModel u = of(argument);
  if (std::ranges::any_of(u.terms, swings)) u = crude(argument);
  ModelTerm leader{exact_factor(1)};
  for (; !u.terms.empty() && grows(u); u.terms.erase(u.terms.begin())) {
    const std::optional<Expr>& times = u.terms[0].factor.exact;
    if (!times) break;
    const auto [real, imaginary] = parts_of_exponent(*times);
    leader.size = gauges.product(leader.size, gauges.exponential(u.size(), real));
    leader.wave = gauges.product(leader.wave, gauges.exponential(u.size(), imaginary));
  }
  const std::optional<Settled> near = settled(u);
  if (!near) {
    const Ball range = arithmetic_.range(u, u.size());
    if (!grows(u)) return arithmetic_.product({{leader}}, only_range(Ball::of(acb_exp, range)));
    const Ball rate = upper_end(range);
    if (rate.positive() && range.middle().negative()) arithmetic_.start_later();
    const Ball share = range.is_real() ? Ball::between(0, 1) : complex_within(1);
    return arithmetic_.product({{leader}}, only_range(share, gauges.exponential(u.size(), rate.to_rational())));
  }
  leader.factor = value_at(exp(hole_), hole_, near->limit);
  if (near->gap.is_zero()) return {{leader}};
  const Ball range = small_range(near->gap);
  std::vector<ModelFactor> c = {exact_factor(1)};
  for (long k = 1; k <= arithmetic_.length(); ++k) c.push_back(value_at(hole_ / k, hole_, c.back()));
  const Ball rest = c.back().value * Ball::of(acb_exp, range);
  c.pop_back();
  return arithmetic_.product({{leader}}, arithmetic_.series(near->gap, c, rest));
}

TailModel Modeller::circular(const Expr& e) {
  const TailModel u = of(e[0]);
  const std::optional<Settled> near = settled(u);
  if (!near) {
    if (!grows(u)) return function(e);
    if (!keeps_waves_ && u.is_real()) return only_range(Ball(0).widened(1));
    return of(formula(e.is_call("sin") ? "(exp(i*u) - exp(-i*u))/(2*i)" : "(exp(i*u) + exp(-i*u))/2", e.args()));
  }
  const Ball range = near->limit.value + small_range(near->gap);
  const Exprs derivatives = {sin(hole_), cos(hole_), -sin(hole_), -cos(hole_)};
  std::vector<ModelFactor> c;
  Expr share = 1;
  const auto next = [&] { return share * derivatives[(c.size() + (e.is_call("cos") ? 1 : 0)) % derivatives.size()]; };
  for (long k = 1; k <= arithmetic_.length(); ++k) {
    c.push_back(value_at(next(), hole_, near->limit));
    share = share / k;
  }
  return arithmetic_.series(near->gap, c, enclose(next(), {{hole_, range}}));
}

TailModel Modeller::rounded(const Expr& e) {
  const int way = e.is_call("floor") ? -1 : 1;
  const TailModel u = crude(e[0]);
  if (!u.is_real()) fail(Fault::unable, "Only a real number can be rounded.");
  const std::optional<Settled> near = settled(u);
  if (!near) return arithmetic_.sum({of(e[0]), only_range(way * Ball::between(0, 1))});
  const Expr whole = floor_of(near->limit.value.to_rational() + Rational(1, 2));
  if ((arithmetic_.range(u, kUnitGauge) - enclose(whole)).log_size() >= 0) arithmetic_.start_later();
  const std::optional<int> side = sign(e[0] - whole);
  return side ? of(*side == way ? whole + way : whole)
              : only_range(Ball::between(enclose(whole), enclose(whole + way)));
}

TailModel Modeller::branch(const Expr& e) {
  const auto with_signs = [this](const Expr& part) -> std::optional<Expr> {
    if (!is_relation(part) || part.has_infinity()) return std::nullopt;
    const std::optional<int> gap = sign(part[0] - part[1]);
    return gap ? relation(part.name(), *gap, 0) : part;
  };
  for (size_t i = 0; i + 1 < e.size(); i += 2) {
    const Truth is_taken = holds(rewrite_down(e[i], with_signs), {});
    if (is_taken == Truth::yes) return of(e[i + 1]);
    if (is_taken == Truth::unknown) fail(Fault::unable, "The function keeps changing its branch.");
  }
  return of(e.args().back());
}

std::optional<TailModel> Modeller::in_one_argument(const Expr& e, size_t index) {
  const bool is_last = index + 1 == e.size();
  const TailModel u = of(e[index]);
  if (grows(u)) {
    const TailModel own = crude(e[index]);
    const Ball direction = arithmetic_.range(own, own.size());
    const Ball nearest = arithmetic_.range(single_term(exact_factor(kLeastFarSize)), own.size()) / direction;
    if (nearest.log_size() > 0) arithmetic_.start_later();
    const std::optional<Expr> form = is_last ? far_form(e, direction, arithmetic_.length()) : std::nullopt;
    if (!form && direction.real_part().may_be_zero() && !direction.middle().real_part().may_be_zero())
      arithmetic_.start_later();
    return form ? std::optional(of(*form)) : std::nullopt;
  }
  const std::optional<Settled> near = settled(u);
  if (!near) return std::nullopt;
  const Ball range = small_range(near->gap);
  Exprs args = e.args();
  args[index] = hole_;
  if (auto series = bounded_taylor(rebuild(e, args), hole_, near->limit, arithmetic_.length())) {
    if (!(series->reach - upper_size(range)).positive()) arithmetic_.start_later();
    const bool is_real = range.is_real() && series->is_real;
    return arithmetic_.series(near->gap, series->coefficients, is_real ? series->rest.real_part() : series->rest);
  }
  if (!is_last || !near->limit.exact) return std::nullopt;
  const Expr& point = *near->limit.exact;
  const std::optional<Expr> form = singular_form(e, point, sign(e[index] - point).value_or(0), arithmetic_.length());
  return form ? std::optional(of(*form)) : std::nullopt;
}

TailModel Modeller::function(const Expr& e) {
  const auto varying = std::ranges::find_if(e.args(), &Expr::has_symbols);
  if (std::ranges::count_if(e.args(), &Expr::has_symbols) == 1) {
    if (auto model = in_one_argument(e, varying - e.args().begin())) return *std::move(model);
  }
  Point ranges;
  const Exprs args = mapped(e.args(), [&](const Expr& argument) {
    if (!argument.has_symbols()) return argument;
    Ball range = arithmetic_.range(crude(argument), kUnitGauge);
    return ranges.emplace_back(fresh_symbol(0), std::move(range)).first;
  });
  return only_range(enclose(Expr::raw(Kind::call, args, e.name()), ranges));
}

}  // namespace reckon
