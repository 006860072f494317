#include "math/term/derivative.h"

#include "base/text.h"
#include "math/term/formula.h"
#include "math/term/functions.h"
#include "math/term/print.h"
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
  if (e.size() == 1) return call(e.name() + "'", e.args()) * derivative(e[0], x);
  const bool plain = std::ranges::all_of(e.args(), [&x](const Expr& arg) { return arg == x || !contains(arg, x); });
  if (e.is_call("diff") && x < e[1]) return call("diff", {derivative(e[0], x), e[1]});  // Mixed partials commute.
  if (!plain && !e.is_call("diff")) no_rule(e);
  return call("diff", {e, x});
}

Expr of_call(const Expr& e, const Expr& x) {
  const auto inner = [&x](const Expr& arg) { return derivative(arg, x); };
  const std::string& name = e.name();
  if (!is_scalar(e)) return map_args(e, inner);
  if (is_word_of(name, "re im conj") && x.known(kReal)) return call(name, {inner(e[0])});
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
