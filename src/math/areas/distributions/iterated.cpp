// Means as iterated integrals and sums over cells. By Fubini and Tonelli that is right if the mean of abs(f) is finite,
// or if f has one sign. Any other f is first cut where its sign changes.
#include "math/areas/distributions/averager.h"
#include "math/areas/distributions/moments.h"
#include "math/areas/distributions/probabilities.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/kernel/theorem.h"
#include "math/language/evaluator.h"

namespace reckon::chance {
namespace {

constexpr long kMostTermsAdded = 300;  // Each is exact, and may be a sum itself.

std::optional<int> constant_sign(const Expr& f) {
  if (f.is_call("piecewise")) {
    std::optional<int> common;
    for (const Expr& part : f.args()) {
      if (is_condition(part) || part == 0) continue;
      const std::optional<int> own = constant_sign(part);
      if (!own || (common && common != own)) return std::nullopt;
      common = own;
    }
    return common;
  }
  return f.known(kNonnegative) ? std::optional(1) : f.known(kNonpositive) ? std::optional(-1) : std::nullopt;
}

// Without waves, a function of one variable settles to a sign at each end, so its integral converges absolutely if at
// all.
bool has_waves(const Expr& f) {
  return contains(f, imaginary_unit()) || any_part(f, [](const Expr& e) {
           if (e.is(Kind::pow)) return e[1].has_symbols() && !e[0].known(kNonnegative);
           return e.is(Kind::call) && is_scalar(e) && e.has_symbols() &&
                  !e.is_among("log abs sign min max atan erf erfc piecewise");
         });
}

Expr probability_of(const Span& span, long digits) {
  const Distribution& d = span.variable->law;
  if (d.is_discrete() && span.low == span.high) return density_in_support(d, span.low, digits);
  return (span.high == d.high() ? 1 : probability_up_to(d, span.high, digits)) -
         (span.low == d.low() ? 0 : probability_up_to(d, d.is_discrete() ? span.low - 1 : span.low, digits));
}

std::optional<Expr> by_power_rule(const Expr& integrand, const Span& span) {
  const Expr& x = span.variable->symbol;
  const auto c = list({span.low, span.high}).has_infinity() ? std::nullopt : coefficients(integrand, x);
  if (!c) return std::nullopt;
  Exprs terms;
  for (long k = 1; k <= std::ssize(*c); ++k) terms.push_back((*c)[k - 1] * (pow(span.high, k) - pow(span.low, k)) / k);
  return expand(add(terms));
}

Expr as_written(const Expr& e, const Expr& x) {
  if (!contains(e, x)) return as_evaluated(e);
  return e == x
             ? e
             : Expr::raw(e.kind(), mapped(e.args(), [&x](const Expr& part) { return as_written(part, x); }), e.name());
}

Exprs conditions_of(const Span& span) {
  const bool is_discrete = span.variable->law.is_discrete();
  Exprs conditions;
  if (!is_infinite(span.low)) conditions.push_back(relation(is_discrete ? ">=" : ">", span.variable->symbol, span.low));
  if (!is_infinite(span.high))
    conditions.push_back(relation(is_discrete ? "<=" : "<", span.variable->symbol, span.high));
  return conditions;
}

// A smooth term in continuous variables is 0 only on a thin set.
bool is_almost_never_zero(const Expr& e, const Variables& variables) {
  const Variables own = occurring_in(e, variables);
  return e.known(kNonzero) || (!own.empty() && own.size() == symbols_of(e).size() &&
                               std::ranges::none_of(own, [](const Variable& x) { return x.law.is_discrete(); }));
}

Expr condition_of(const Region& region) {
  Exprs parts;
  for (const Inequality& each : region.inequalities()) parts.push_back(each.condition());
  return call("and", parts);
}

}  // namespace

std::optional<Expr> Averager::by_whole_pieces(const Expr& f, const Variables& variables) {
  const std::optional<int> sign = constant_sign(f);
  if (!sign && (variables.size() > 1 || has_waves(f))) {
    const std::optional<Expr> bound = majorant(f, variables);
    const std::optional<Moment> dominant = bound ? by_moments(*bound, variables, scope_) : std::nullopt;
    if (!dominant || !dominant->conditions.empty()) return std::nullopt;
  }
  Exprs means;
  for (const Piece& piece : pieces_of(f, {variables, scope_})) means.push_back(over_piece(piece, sign));
  return sum_of_means(means);
}

std::optional<Expr> Averager::by_signed_pieces(const Expr& f, const Variables& variables) {
  if (constant_sign(f) || contains(f, imaginary_unit())) return std::nullopt;
  Exprs means;
  for (const Piece& piece : pieces_of(f, {variables, scope_})) {
    for (const int sign : {1, -1}) {
      Piece part = piece;
      if (part.region.add({sign * piece.value})) means.push_back(over_piece(part, sign));
    }
  }
  return sum_of_means(means);
}

Expr Averager::over_piece(const Piece& piece, std::optional<int> sign) {
  if (piece.value == 0) return 0;
  Exprs means;
  for (const Cell& cell : cells_of(piece)) {
    const Expr mean = over_cell(piece.value * piece.filter, cell, sign);
    const Expr condition = condition_of(cell.rest);
    if (!is_finite(mean) && (condition != boolean(true) || piece.filter != 1))
      fail(Fault::unable, "The mean may be infinite. Give values to the parameters, or say more with 'assume'.");
    means.push_back(is_finite(mean) ? where(condition, mean) : mean);
  }
  return sum_of_means(means);
}

Expr Averager::over_cell(const Expr& integrand, const Cell& cell, std::optional<int> sign) {
  const Variables& variables = cell.rest.variables();
  Expr g = integrand;
  for (auto span = cell.spans.begin(); span != cell.spans.end(); ++span) {
    Scope around = scope_.assuming(conjuncts_of(condition_of(cell.rest)));
    for (auto outer = span + 1; outer != cell.spans.end(); ++outer) around = around.assuming(conditions_of(*outer));
    const auto [factor, rest] = split_free_factor(g, span->variable->symbol);
    const Expr mean = over_span(rest, *span, around, variables);
    if (is_finite(mean)) {
      g = factor * mean;
      continue;
    }
    // No cell is empty, so what is infinite across one is infinite over it.
    if (is_infinite(mean) && factor.known(kNonzero) && !factor.has_symbols()) return factor * mean;
    if (is_infinite(mean) && sign && is_almost_never_zero(factor, variables)) return *sign * infinity();
    fail(Fault::unable, "The mean may be infinite. Give values to the parameters, or say more with 'assume'.");
  }
  return g;
}

Expr Averager::over_span(const Expr& g, const Span& span, const Scope& around, const Variables& variables) {
  const Expr& x = span.variable->symbol;
  const Distribution& d = span.variable->law;
  const bool has_outer_ends = depends_on(list({span.low, span.high}), variables);
  const bool ends_in_series = d.family().cumulative.find("betainc") != std::string_view::npos;
  if (g == 1 && !(has_outer_ends && ends_in_series && !d.is_discrete())) return probability_of(span, scope_.digits);
  if (d.is_discrete() && span.low == span.high) return at_value(g, x, span.low) * probability_of(span, scope_.digits);
  if (const std::optional<Expr> mean = by_complement(g, span, variables)) return *mean;
  const Expr integrand = g * d.density_inside(x);
  if (!d.is_discrete()) {
    const std::optional<Expr> mean = by_power_rule(integrand, span);
    return mean ? *mean : by_op(integrand, span, around, variables);
  }
  if (const std::optional<long> more = span.high.has_infinity() ? std::nullopt : (span.high - span.low).small_integer();
      more && *more < kMostTermsAdded) {
    Exprs terms;
    for (long k = 0; k <= *more; ++k)
      terms.push_back(at_value(g, x, span.low + k) * density_in_support(d, span.low + k, scope_.digits));
    return add(terms);
  }
  // With numbers, other methods are quicker than a search that would fail.
  const bool is_long_list = span.high.is_integer() && !d.written().is_named("discrete_uniform");
  if (symbols_of(list({integrand, span.low, span.high})).size() == 1 &&
      (is_long_list || has_call(g, "uppergamma lowergamma erfc hyper")))
    fail(Fault::unable, "The sum over a discrete variable has no closed form, nor a bound on its tail.");
  return by_op(integrand, span, around, variables);
}

// The table's mean over the whole support, less a few terms before the span.
std::optional<Expr> Averager::by_complement(const Expr& g, const Span& span, const Variables& variables) {
  const Distribution& d = span.variable->law;
  const long before = span.low == d.low() ? 0
                      : !d.is_discrete()  ? -1
                                          : (span.low - d.low()).small_integer().value_or(-1);
  if (span.high != d.high() || before < 0 || before > kMostTermsAdded) return std::nullopt;
  const std::optional<Moment> whole = by_moments(g, {*span.variable}, scope_);
  if (!whole || depends_on(list(whole->conditions), variables)) return std::nullopt;
  Exprs terms = {whole->value};
  for (long k = 0; k < before; ++k)
    terms.push_back(-substitute(g, span.variable->symbol, d.low() + k) *
                    density_in_support(d, d.low() + k, scope_.digits));
  conditions_.insert(conditions_.end(), whole->conditions.begin(), whole->conditions.end());
  return add(terms);
}

Expr Averager::by_op(const Expr& integrand, const Span& span, const Scope& around, const Variables& variables) {
  const Expr& x = span.variable->symbol;
  const bool is_sum = span.variable->law.is_discrete();
  // `sum` takes each symbol in its ends to be whole, so a whole part there gets a symbol of its own.
  Substitution hidden;
  Substitution shown;
  const auto is_whole_part = [](const Expr& e) { return e.is_among("floor ceil") && e.has_symbols(); };
  for (const Expr& part : is_sum ? parts_where(list({span.low, span.high}), is_whole_part) : Exprs())
    shown[hidden[part] = fresh_symbol(kInteger)] = part;
  const Expr asked = substitute(list({integrand, span.low, span.high}), hidden);
  const auto run = [&](const char* op) -> std::optional<Judgement> {
    return q_.judge(
        Expr::raw(Kind::call, {as_written(asked[0], x), x, as_evaluated(asked[1]), as_evaluated(asked[2])}, op));
  };
  // With numbers a decimal is at hand, so the search for a closed form is kept short.
  const bool has_numbers = !is_sum && symbols_except(list({integrand, span.low, span.high}), x).empty();
  std::optional<Judgement> found =
      within(has_numbers ? kBrief : kExhaustive, [&] { return run(is_sum ? "sum" : "integrate"); });
  if (!found && has_numbers) found = unless_refused([&] { return run("nintegrate"); });
  if (!found)
    fail(Fault::unable,
         "An integral or sum on the way has no closed form in reach. Try numbers for the parameters, or fewer "
         "variables.");
  for (const Expr& needed : found->grounds.hypotheses.with({Role::stated, Role::tacit})) {
    const Expr condition = substitute(needed, shown);
    if (within(kGlance, [&] { return prove(condition, around.assumptions); })) continue;
    const Variables own = occurring_in(condition, variables);
    if (own.empty()) conditions_.push_back(condition);
    const bool is_almost_sure = condition.is_call("!=") && is_almost_never_zero(condition[0] - condition[1], variables);
    if (!own.empty() && !is_almost_sure)
      fail(Fault::unable, "An inner integral or sum converges only for some values of the other variables.");
  }
  // The test of the whole answer can hardly confirm an infinity.
  if (found->value.has_infinity()) q_.rest_on({.warrants = found->grounds.warrants});
  return shown.empty() ? found->value : substitute(found->value, shown);
}

}  // namespace reckon::chance
