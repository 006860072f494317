// The derivative of x_u by x_j is Kronecker's delta of u and j, and a delta picks one term out of a sum.
#include "math/term/member_derivative.h"

#include <algorithm>

#include "math/term/derivative.h"
#include "math/term/facts.h"
#include "math/term/folds.h"
#include "math/term/print.h"
#include "math/term/unknowns.h"

namespace reckon {
namespace {

constexpr std::string_view kDeltaAt = "$delta";

Exprs deltas_in(const Expr& e) {
  return parts_where(e, [](const Expr& part) { return part.is_named(kDeltaAt); });
}

class MemberSlope {
 public:
  MemberSlope(const Expr& whole, const Expr& x, Exprs& conditions)
      : whole_(whole), x_(x), member_(as_member(x).value_or(x)), conditions_(conditions) {
    if (member_.size() != 1) refuse();
    for (const Expr& s : symbols_of(whole)) member_ = s == member_[0] ? call(member_.name(), {s}) : member_;
  }

  Expr slope() {
    const Expr with_deltas = of(whole_);
    Substitution values;
    for (const Expr& delta : deltas_in(with_deltas)) {
      const std::optional<bool> is_same = decide(equation(delta[0], member_[0]));
      if (!is_same) refuse();
      values[delta] = *is_same ? 1 : 0;
    }
    return substitute(with_deltas, values);
  }

 private:
  [[noreturn]] void refuse() const {
    fail(Fault::unable, "No rule gives the derivative of {} by {}. Give numbers as indices and bounds.", quote(whole_),
         quote(x_));
  }

  // By the chain rule, through each symbol and each outermost opaque term.
  Expr of(const Expr& e) {
    Placeholders hidden;
    const Expr outer = hidden.hide(e);
    Exprs terms;
    for (const Expr& s : symbols_of(outer)) {
      const Expr inner = of_part(hidden.restore(s));
      if (inner == 0) continue;
      if (any_part(outer, [&s](const Expr& part) { return may_have_joint(part, s); })) refuse();
      terms.push_back(hidden.restore(derivative(outer, s)) * inner);
    }
    return add(terms);
  }

  Expr of_part(const Expr& e) {
    if (is_fold(e)) return of_total(opened(e));
    const Expr use = as_member(e).value_or(e);
    if (use.name() == member_.name() && use.size() == 1) return call(kDeltaAt, use.args());
    Exprs terms;
    for (size_t i = 0; i < e.size(); ++i) {
      const Expr inner = of(e[i]);
      if (inner != 0 && is_indexed_name(e)) refuse();
      if (inner != 0) terms.push_back(derivative_by_place(e, i) * inner);
    }
    return add(terms);
  }

  Expr of_total(const OpenFold& sum) {
    const Expr slope = of(sum.term);
    if (of(sum.low) != 0 || of(sum.high) != 0 || (slope != 0 && (!sum.is_sum() || sum.is_endless()))) refuse();
    if (slope == 0) return 0;
    const Exprs deltas = deltas_in(slope);
    Substitution none;
    for (const Expr& delta : deltas) none[delta] = 0;
    const auto total = [&sum](const Expr& term) {
      const auto [factor, rest] = split_free_factor(term, sum.k);
      return factor * sealed(sum.of(rest));
    };
    Exprs terms = {total(substitute(slope, none))};
    for (const Expr& delta : deltas) {
      const Expr t = fresh_symbol();
      const Expr weight = derivative(substitute(slope, delta, t), t);
      terms.push_back(contains(delta, sum.k) ? picked(sum.of(weight), delta[0]) : delta * total(weight));
    }
    return add(terms);
  }

  // The term at which the index of the use, which is k or -k plus whole numbers, is that of the member.
  Expr picked(const OpenFold& sum, const Expr& index) {
    const Expr rate = derivative(index, sum.k);
    if (rate != 1 && rate != -1) refuse();
    const Expr place = rate * (member_[0] - (index - rate * sum.k));
    Exprs needed = {relation(">=", place, sum.low), relation("<=", place, sum.high),
                    equation(call("floor", {place}), place)};
    if (decide(call("and", needed)) == false) return 0;
    for (const Expr& condition : needed) {
      if (decide(condition) == true || std::ranges::count(conditions_, condition) > 0) continue;
      const auto is_outer_index = [this](const Expr& s) { return s != member_[0] && !contains(whole_, s); };
      if (std::ranges::any_of(symbols_of(condition), is_outer_index)) refuse();
      conditions_.push_back(condition);
    }
    return sum.at(place);
  }

  const Expr& whole_;
  const Expr& x_;
  Expr member_;
  Exprs& conditions_;
};

}  // namespace

Expr derivative_by_member(const Expr& e, const Expr& x, Exprs& conditions) {
  return MemberSlope(e, x, conditions).slope();
}

}  // namespace reckon
