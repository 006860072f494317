#include "math/asymptotics/germs.h"

#include "math/arith/attempt.h"
#include "math/asymptotics/subsequences.h"
#include "math/asymptotics/translator.h"

namespace reckon {
namespace {

// What else is known of the variable may not hold close to the point.
Approach as_it_is_taken(const Approach& approach, const Branch& branch) {
  const bool is_real = is_infinite(approach.point) || approach.point.known(kReal);
  const bool is_whole = approach.x.known(kInteger) && is_infinite(approach.point);
  return {Expr::symbol(approach.x.name(), is_whole  ? kInteger
                                          : is_real ? kReal
                                                    : 0),
          branch.specialised(approach.point), approach.side};
}

}  // namespace

Germs::Germs(const Approach& approach, Branch& branch)
    : approach_(as_it_is_taken(approach, branch)), forms_(approach_, branch) {}

Expr Germs::place(const Integer& stride, const Integer& offset) const {
  const auto& [x, point, side] = approach_;
  const Expr& t = forms_.scale.base();
  return is_infinite(point) ? Expr(offset) - side * Expr(stride) / t : point + side * t;
}

Expr Germs::as_it_is_here(const Expr& e) const {
  return substitute(forms_.branch.specialised(e), approach_.x, approach_.x);
}

Expr Germs::form_of(const Expr& f, const Integer& stride, const Integer& offset) {
  if (f.has_infinity()) fail(Fault::unable, "It holds an infinity.");
  return Translator(forms_, approach_.x, place(stride, offset)).form_of(as_it_is_here(f));
}

std::optional<bool> Germs::holds(const Expr& condition, const Integer& stride, const Integer& offset) {
  return unless_refused([&] {
    return std::optional(
        Translator(forms_, approach_.x, place(stride, offset)).holds_in_the_end(as_it_is_here(condition)));
  });
}

AsymptoticSeries Germs::expand(const Expr& f, size_t most_terms, const std::optional<Expr>& least_size) {
  const Expr form = form_of(f);
  const std::optional<AsymptoticTerm> least = least_size ? forms_.expander.lead(form_of(*least_size)) : std::nullopt;
  AsymptoticSeries series = forms_.expander.expand(form, most_terms, least ? std::optional(least->size) : std::nullopt);
  for (AsymptoticTerm& term : series.terms) term.size = forms_.scale.shown(term.size);
  if (series.remainder) series.remainder = forms_.scale.shown(*series.remainder);
  return series;
}

std::optional<Expr> Germs::limit(const Expr& f) {
  const Expr value = limit_or_none(*this, f, boolean(true));
  return value == no_limit() ? std::nullopt : std::optional(value);
}

int Germs::sign(const Expr& f) {
  const Expr form = form_of(f);
  const std::optional<int> sign = forms_.is_real(form) ? forms_.sign(form) : std::nullopt;
  if (!sign) fail(Fault::unable, "Its sign could not be settled.");
  return *sign;
}

bool Germs::is_real(const Expr& f) { return forms_.is_real(form_of(f)); }

Exprs Germs::phases_of(const Expr& coefficient) const { return forms_.oscillations.phases_in(coefficient); }

Expr Germs::angle_of(const Expr& phase) const { return forms_.scale.shown(forms_.oscillations.angle_of(phase)); }

std::vector<Case> in_each_case(const Approach& approach, const Scope& scope,
                               const std::function<std::optional<Expr>(Germs&)>& work) {
  std::vector<Case> cases = cases_of(scope, [&](Branch& branch) {
    Germs germs(approach, branch);
    return work(germs);
  });
  std::erase_if(cases, [](const Case& each) { return each.outcome == no_outcome(); });
  return cases;
}

Expr no_limit() { return Expr::text("no limit"); }

std::vector<Case> limit_cases(const Expr& f, const Approach& approach, const Scope& scope) {
  return in_each_case(approach, scope, [&f](Germs& germs) { return limit_or_none(germs, f, boolean(true)); });
}

std::optional<Expr> plain_limit(const Expr& f, const Approach& approach, const Scope& scope) {
  const std::vector<Case> cases = limit_cases(f, approach, scope);
  if (cases.empty() || !cases[0].conditions.empty() || cases[0].outcome == no_limit()) return std::nullopt;
  return cases[0].outcome;
}

}  // namespace reckon
