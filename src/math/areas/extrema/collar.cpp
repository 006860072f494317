#include "math/areas/extrema/collar.h"

#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr int kMostDerivatives = 6;  // Each of them may cost a factoring, and few functions need more than three.

int strict_sign(const Ball& value) {
  return !value.finite() || !value.is_real() ? 0 : value.positive() ? 1 : value.negative() ? -1 : 0;
}

class SignSearch {
 public:
  explicit SignSearch(const Collar& collar)
      : collar_(collar), closure_{{collar.x, Ball::between(enclose(collar.from), enclose(collar.end))}} {}

  int of_term(const Expr& e, int derivatives) const {
    if (const int plain = at_a_glance(e); plain != 0 || !e.has_symbols()) return plain;
    const Factorization parts = factorization(e);
    int sign = at_a_glance(parts.unit);
    for (const auto& [base, exponent] : parts.factors) {
      const int own = sign == 0 ? 0 : of_factor(base, derivatives);
      sign *= exponent % 2 == 0 ? own * own : own;
    }
    return sign;
  }

  std::optional<Expr> smooth_form(const Expr& e, int derivatives) const {
    const auto keeps_sign = [&](const Expr& part) { return of_term(part, derivatives) != 0; };
    if (!std::ranges::all_of(critical_parts(e, collar_.x), keeps_sign)) return std::nullopt;
    return smooth_around(e, collar_.x, {{collar_.x, collar_.from}});
  }

 private:
  int at_a_glance(const Expr& e) const {
    if (e.known(kPositive) || e.known(kNegative)) return e.known(kPositive) ? 1 : -1;
    if (!is_infinite(collar_.end) || !e.has_symbols()) return strict_sign(enclose(e, closure_));
    if (collar_.direction * sgn(collar_.from.value()) <= 0) return 0;
    // The reciprocals of an endless collar fill a finite one.
    const Expr t = fresh_symbol();
    return strict_sign(enclose(substitute(e, collar_.x, 1 / t), {{t, Ball::between(0, enclose(1 / collar_.from))}}));
  }

  int of_factor(const Expr& e, int derivatives) const {
    if (const int plain = at_a_glance(e); plain != 0) return plain;
    if (e.is(Kind::pow) && of_term(e[0], derivatives) > 0 && (e[1].known(kReal) || of_term(e[1], derivatives) != 0))
      return 1;
    if (const int first = e.is(Kind::add) ? of_term(e[0], derivatives) : 0; first != 0) {
      if (std::ranges::all_of(e.args(), [&](const Expr& term) { return of_term(term, derivatives) == first; }))
        return first;
    }
    const int start = strict_sign(enclose(e, to_point({{collar_.x, collar_.from}})));
    const std::optional<Expr> form = start != 0 && derivatives > 0 ? smooth_form(e, derivatives) : std::nullopt;
    if (!form) return 0;
    if (*form != e) return of_term(*form, derivatives - 1);
    const int motion = collar_.direction * of_term(derivative(e, collar_.x), derivatives - 1);
    return motion == start || (motion == -start && vanishes_at_end(e)) ? start : 0;
  }

  bool vanishes_at_end(const Expr& e) const {
    return !is_infinite(collar_.end) && enclose(e, closure_, true).finite() &&
           is_zero(substitute(e, collar_.x, collar_.end), collar_.scope) == Truth::yes;
  }

  const Collar& collar_;
  Point closure_;  // Not finite if the end is not.
};

}  // namespace

int Collar::sign_on(const Expr& e) const {
  return unless_refused([&] { return SignSearch(*this).of_term(e, kMostDerivatives); });
}

std::optional<Expr> Collar::smooth_form(const Expr& e) const {
  return unless_refused([&] { return SignSearch(*this).smooth_form(e, kMostDerivatives); });
}

}  // namespace reckon
