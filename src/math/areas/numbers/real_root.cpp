// A real x has one real nth root with its own sign, unless n is even and x is negative. It is written in functions that
// every other op knows.
#include "math/areas/numbers/real_root.h"

#include "math/arith/enclose.h"
#include "math/evidence/sampling.h"
#include "math/term/facts.h"
#include "math/term/print.h"

namespace reckon {
namespace {

bool may_be_complex(const Expr& x) {
  if (x.known(kReal)) return false;
  if (!x.has_symbols()) return !enclose(x).may_be_real();
  return any_part(x, [](const Expr& e) { return e == imaginary_unit() || (e.is(Kind::symbol) && !e.known(kReal)); });
}

}  // namespace

Candidate by_sign_and_size(const RealRoot& q) {
  if (q.n < 1) fail(Fault::bad_input, "In real_root(x, n), n is at least 1.");
  if (may_be_complex(q.x))
    fail(Fault::bad_input, "real_root takes a real number. For the principal root of a complex one, write z^(1/n).");
  if (q.is_even() && q.x.known(kNegative))
    return Candidate::no_value(fmt::format("{} is negative, so it has no real root of even order.", quote(q.x)));
  const Expr exponent = 1 / Expr(q.n);
  Candidate answer(q.is_even() || q.n == 1 ? pow(q.x, exponent)
                   : q.n == 3              ? call("cbrt", {q.x})
                                           : call("sign", {q.x}) * pow(abs(q.x), exponent));
  if (!q.x.known(kReal)) answer.conditions = q.given.hypotheses.with({Role::real});
  if (q.is_even() && !q.x.known(kNonnegative)) answer.conditions.push_back(relation(">=", q.x, 0));
  return answer;
}

std::optional<Statement> is_real_root(const RealRoot& q, const Candidate& answer) {
  if (!answer.has_value())
    return q.is_even() ? std::optional(Statement{relation("<", q.x, 0), "no even power is negative"}) : std::nullopt;
  if (!is_scalar(answer.value) || !answer.value.known(q.is_even() ? kNonnegative : kReal)) return std::nullopt;
  return Statement{equation(pow(answer.value, q.n), q.x), "it is real, and its nth power is x"};
}

Check test_real_root(const RealRoot& q, const Candidate& answer) {
  if (!answer.has_value()) return tested_if(q.is_even() && enclose(q.x).negative(), "no even power is negative");
  if (!is_scalar(answer.value)) return refuted();
  if (is_infinite(q.x)) return tested_if(answer.value == q.x, "the root grows without bound, with the sign of x");
  const Scope scope = q.scope.assuming(answer.conditions);
  const Check size = test_equal(pow(abs(answer.value), q.n), abs(q.x), scope);
  return weaker(size, test_equal(answer.value * abs(q.x), abs(answer.value) * q.x, scope));
}

}  // namespace reckon
