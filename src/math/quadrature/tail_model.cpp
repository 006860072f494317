// Sums and products are multiplied out. A term that is not kept joins the rest, with the whole range of its ratio to
// it.
#include "math/quadrature/tail_model.h"

#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/term/effort.h"

namespace reckon {
namespace {

constexpr long kSizesKeptExactly = 8;        // More seldom cancel, and exact arithmetic is the costly part.
constexpr size_t kHeaviestExactFactor = 60;  // Polynomials in several constants swell from term to term.
constexpr long kWavesForEachSize = 6;        // On average. A power of a sum of waves has ever more of them.

const ModelFactor& unit_factor() {
  static const ModelFactor one{1, 1};
  return one;
}

}  // namespace

ModelFactor exact_factor(const Expr& constant) {
  Ball value = enclose(constant);
  if (value.accuracy() < precision() / 2) value = accurately([&] { return enclose(constant); }, precision());
  return {value, constant.weight() <= kHeaviestExactFactor ? std::optional(constant) : std::nullopt};
}

bool TailModel::has_waves() const {
  return std::ranges::any_of(terms, [](const ModelTerm& term) { return term.wave != Gauges::kOne; });
}

bool TailModel::is_real() const {
  return rest.is_real() && !has_waves() &&
         std::ranges::all_of(terms, [](const ModelTerm& term) { return term.factor.value.is_real(); });
}

void ModelArithmetic::start_later() {
  may_start_later_ = true;
  fail(Fault::unable, "The function has not settled at this place.");
}

Ball ModelArithmetic::range(Gauge size, Gauge wave, Gauge unit) {
  const Gauge ratio = gauges_.quotient(size, unit);
  if (gauges_.trend(ratio) > 0) fail(Fault::unable, "The function is not bounded.");
  const auto [known, is_new] = suprema_.try_emplace(ratio);
  if (is_new) known->second = gauges_.supremum(ratio, start_);
  const Ball& most = known->second;
  if (!most.finite()) start_later();
  if (wave != Gauges::kOne) return complex_within(most);
  return ratio == Gauges::kOne ? most : Ball::between(0, most);
}

Ball ModelArithmetic::range(const TailModel& model, Gauge unit) {
  Ball total = model.has_rest() ? model.rest * range(model.rest_size, Gauges::kOne, unit) : Ball(0);
  for (const ModelTerm& term : model.terms) total = total + term.factor.value * range(term.size, term.wave, unit);
  return total;
}

TailModel ModelArithmetic::gathered(const Groups& groups, const std::vector<TailModel>& rests) {
  const auto total_of = [](const Products& products, bool exactly) {
    ModelFactor total;
    for (const auto& [a, b] : products) {
      acb_addmul(total.value, a->value, b->value, precision());
      exactly = exactly && a->exact && b->exact;
    }
    if (!exactly) return total;
    Exprs terms;
    for (const auto& [a, b] : products) terms.push_back(b == &unit_factor() ? *a->exact : *a->exact * *b->exact);
    const Expr exact = terms.size() == 1 ? terms[0] : add(terms);
    total = exact_factor(exact.size() == 0 || exact.weight() > kHeaviestExactFactor ? exact : expand(exact));
    const bool vanishes = !exact.is_number() && total.value.may_be_zero() && is_zero(exact, {}) == Truth::yes;
    return vanishes ? ModelFactor() : total;
  };
  std::optional<Gauge> rest_size;
  for (const TailModel& rest : rests) {
    if (!rest_size || gauges_.order(rest.rest_size, *rest_size) > 0) rest_size = rest.rest_size;
  }
  std::vector<const Groups::value_type*> sorted;
  for (const auto& group : groups) sorted.push_back(&group);
  std::ranges::stable_sort(sorted,
                           [this](auto a, auto b) { return gauges_.order(a->first.first, b->first.first) > 0; });
  TailModel model;
  long sizes = 0;
  for (const auto* group : sorted) {
    spend_steps(std::ssize(group->second));
    const auto [size, wave] = group->first;
    const bool is_new = model.terms.empty() || model.terms.back().size != size;
    bool is_kept = !rest_size || gauges_.order(size, *rest_size) > 0;
    ModelFactor factor = total_of(group->second, is_kept && sizes < kSizesKeptExactly);
    if (acb_is_zero(factor.value) != 0) continue;
    if (is_kept && is_new && (sizes == length_ || std::ssize(model.terms) > kWavesForEachSize * length_)) {
      rest_size = size;
      is_kept = false;
    }
    if (is_kept) {
      sizes += is_new ? 1 : 0;
      model.terms.push_back({std::move(factor), size, wave});
    } else {
      model.rest = model.rest + factor.value * range(size, wave, *rest_size);
    }
  }
  model.rest_size = rest_size.value_or(Gauges::kOne);
  for (const TailModel& rest : rests) model.rest = model.rest + range(rest, model.rest_size);
  return model;
}

TailModel ModelArithmetic::sum(const std::vector<TailModel>& models) {
  Groups groups;
  std::vector<TailModel> rests;
  for (const TailModel& model : models) {
    for (const ModelTerm& term : model.terms) groups[{term.size, term.wave}].emplace_back(&term.factor, &unit_factor());
    if (model.has_rest()) rests.push_back({{}, model.rest, model.rest_size});
  }
  return gathered(groups, rests);
}

TailModel ModelArithmetic::product(const TailModel& a, const TailModel& b) {
  Groups groups;
  for (const ModelTerm& s : a.terms) {
    for (const ModelTerm& t : b.terms)
      groups[{gauges_.product(s.size, t.size), gauges_.product(s.wave, t.wave)}].emplace_back(&s.factor, &t.factor);
  }
  std::vector<TailModel> rests;
  const auto add_rest = [&](const TailModel& own, const TailModel& other) {
    if (own.has_rest() && !other.is_zero())
      rests.push_back({{}, own.rest * range(other, other.size()), gauges_.product(own.rest_size, other.size())});
  };
  add_rest(a, b);
  add_rest(b, {a.terms});
  return gathered(groups, rests);
}

TailModel ModelArithmetic::series(const TailModel& h, const std::vector<ModelFactor>& c, const Ball& rest) {
  if (!rest.finite()) start_later();
  TailModel total{{}, rest};
  for (auto coefficient = c.rbegin(); coefficient != c.rend(); ++coefficient)
    total = sum({{{{*coefficient}}}, product(total, h)});
  return total;
}

}  // namespace reckon
