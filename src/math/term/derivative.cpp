#include "math/term/derivative.h"

#include "base/text.h"
#include "math/term/folds.h"
#include "math/term/formula.h"
#include "math/term/functions.h"
#include "math/term/impulse.h"
#include "math/term/member_derivative.h"
#include "math/term/print.h"
#include "math/term/transformed.h"
#include "math/term/unknowns.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

[[noreturn]] void no_rule(const Expr& e) { fail(Fault::unable, "No rule gives this derivative of {}.", quote(e)); }

Expr of_hypergeometric(const Expr& e, const Expr& x) {
  if (contains(e[0], x) || contains(e[1], x)) no_rule(e);
  const auto raised = [](const Expr& row) { return list(mapped(row.args(), [](const Expr& a) { return a + 1; })); };
  return mul(e[0].args()) / mul(e[1].args()) * call("hyper", {raised(e[0]), raised(e[1]), e[2]}) * derivative(e[2], x);
}

Expr of_unknown_function(const Expr& e, const Expr& x) {
  if (is_indexed_name(e)) fail(Fault::unable, "{} has no derivative by its index, which is a whole number.", quote(e));
  if (!is_unknown(e) && e.size() > 1) no_rule(e);
  Exprs terms;
  for (size_t i = 0; i < e.size(); ++i) {
    if (contains(e[i], x)) terms.push_back(derivative_by_place(e, i) * derivative(e[i], x));
  }
  return add(terms);
}

Expr of_fold(const Expr& e, const Expr& x) {
  const OpenFold fold = opened(e);
  if (contains(list({fold.low, fold.high}), x))
    fail(Fault::unable, "{} has no derivative by a bound, which is a whole number.", quote(e));
  if (fold.is_endless()) fail(Fault::unable, "The derivative of {} depends on how it converges.", quote(e));
  // No condition could name the joints of each term.
  if (!parts_within(fold.term, [&x](const Expr& part) { return may_have_joint(part, x); }).empty()) no_rule(e);
  OpenFold sum = fold;
  sum.kind = Kind::add;
  const auto total = [&sum](const Expr& term) {
    const auto [factor, rest] = split_free_factor(term, sum.k);
    return factor * sealed(sum.of(rest));
  };
  const Expr slope = derivative(fold.term, x);
  if (fold.is_sum()) return total(slope);
  if (fold.term.known(kNonzero)) return e * total(slope / fold.term);
  const OpenFold others = opened(e);
  return total(slope * sealed(others.between(fold.low, fold.k - 1)) * sealed(others.between(fold.k + 1, fold.high)));
}

Expr of_call(const Expr& e, const Expr& x) {
  const auto inner = [&x](const Expr& arg) { return derivative(arg, x); };
  const std::string& name = e.name();
  if (!is_scalar(e)) return map_args(e, inner);
  if (is_word_of(name, "re im conj") && x.known(kReal)) return call(name, {inner(e[0])});
  if (is_fold(e)) return of_fold(e, x);
  if (is_impulse(e)) return impulse(e[0], order_of_impulse(e) + 1) * inner(e[0]);
  if (is_transformed(e)) {
    const long n = e[2].integer().get_si();
    return transformed(inner(e[0]), e[1], n) + transformed(e[0], e[1], n + 1) * inner(e[1]);
  }
  if (name == "hyper") return of_hypergeometric(e, x);
  if (name == "O") return call("O", {e[0] / x});
  if (name == "piecewise" && std::ranges::any_of(e.args(), is_infinite))
    fail(Fault::unable, "An infinite branch has no derivative. Choose a finite branch with 'assume'.");
  if (name == "piecewise") return map_args(e, [&](const Expr& arg) { return is_condition(arg) ? arg : inner(arg); });
  if (name == "min" || name == "max") {
    const Expr rest = call(name, Exprs(e.args().begin() + 1, e.args().end()));
    return call("piecewise", {relation(name == "min" ? "<" : ">", e[0], rest), inner(e[0]), inner(rest)});
  }
  if (name == "mod" && !contains(e[1], x)) return inner(e[0]);
  if (name == "abs" && !e[0].known(kReal) && x.known(kReal)) return formula("abs(u)*re(v/u)", {e[0], inner(e[0])});
  const Function* function = find_function(e);
  if (function == nullptr) return of_unknown_function(e, x);
  if (is_word_of(name, "abs sign") && !x.known(kReal)) no_rule(e);

  const bool differs = e.size() == 2 && !function->derivatives_of_two.empty();
  const std::vector<std::string> rules = split(differs ? function->derivatives_of_two : function->derivatives, ';');
  Exprs terms;
  for (size_t i = 0; i < e.size(); ++i) {
    if (!contains(e[i], x)) continue;
    if (i >= rules.size() || rules[i] == "?") no_rule(e);
    terms.push_back(formula(rules[i], e.args()) * inner(e[i]));
  }
  return add(terms);
}

Expr of_power(const Expr& e, const Expr& x) {
  const Expr& base = e[0];
  if (base.is_call("abs") && !base[0].known(kReal) && !contains(e[1], x) && x.known(kReal)) {
    return e[1] * e * call("re", {derivative(base[0], x) / base[0]});
  }
  if (!contains(e[1], x)) return mul({e[1], pow(base, e[1] - 1), derivative(base, x)});
  return e * (derivative(e[1], x) * log(base) + e[1] * derivative(base, x) / base);
}

}  // namespace

bool may_have_joint(const Expr& part, const Expr& x) {
  if (!contains(part, x)) return false;
  if (part.is_among("abs sign heaviside floor ceil min max mod piecewise cbrt arg atan2 acot acoth")) return true;
  const bool may_have_cut = part.is(Kind::pow) ? !part[1].is_integer() && contains(part[0], x)
                                               : find_function(part) != nullptr && !part.is_among("sin cos sinh cosh");
  return may_have_cut && any_part(part, [](const Expr& leaf) { return leaf.size() == 0 && !leaf.known(kReal); });
}

Expr derivative(const Expr& e, const Expr& x) {
  if (!contains(e, x)) return is_scalar(e) ? 0 : map_scalars(e, [](const Expr&) { return Expr(0); });
  switch (e.kind()) {
    case Kind::add:
      return add(mapped(e.args(), [&x](const Expr& term) { return derivative(term, x); }));
    case Kind::pow:
      return of_power(e, x);
    case Kind::call:
      return of_call(e, x);
    case Kind::mul: {
      Exprs terms;
      for (size_t i = 0; i < e.size(); ++i) {
        if (!contains(e[i], x)) continue;
        Exprs factors = e.args();
        factors[i] = derivative(e[i], x);
        terms.push_back(mul(factors));
      }
      return add(terms);
    }
    default:
      return 1;
  }
}

Expr derivative(Expr e, const Expr& x, long times) {
  for (; times > 0 && e != 0; --times) e = derivative(e, x);
  return e;
}

}  // namespace reckon
