// On a cut a function has the values from one side, which a reflection or inversion formula gives in terms that are
// holomorphic across it. By Schwarz's reflection, conj(g(u)) is g(conj(u)) off the cuts of a g that is real on a
// stretch of the real line.
#include "math/quadrature/continuation.h"

#include "math/arith/enclose.h"
#include "math/term/formula.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

constexpr Heads kRealMeromorphic =
    "sin cos tan cot sec csc sinh cosh tanh coth sech csch gamma factorial digamma erf erfc erfi Si Shi fresnels "
    "fresnelc airyai airybi";
// These are real for real parameters and a positive last argument, and have no cut to the right of 0.
constexpr Heads kRealOnTheRight =
    "log loggamma polygamma zeta Ei Ci Chi expint uppergamma lowergamma besselj bessely besseli besselk";

std::optional<Expr> form_below_zero(const Expr& e) {
  const auto with = [&e](std::string_view text) { return formula(text, e.args()); };
  if (e.is(Kind::pow)) return e[1].is_integer() ? std::nullopt : std::optional(pow(-1, e[1]) * pow(-e[0], e[1]));
  if (e.is_call("log")) return with("log(-u) + i*pi");
  if (e.is_call("Ei")) return with("-expint(1, -u)");
  if (e.is_call("Ci")) return with("Ci(-u) + i*pi");
  if (e.is_call("Chi")) return with("Chi(-u) + i*pi");
  if (e.is_call("loggamma")) return with("log(abs(gamma(u))) + i*pi*floor(u)");
  if (e.is_among("besselj besseli") && !e[0].is_integer()) return pow(-1, e[0]) * call(e.name(), {e[0], -e[1]});
  if (e.is_call("bessely")) return with("(-1)^(-u)*bessely(u, -v) + 2*i*cos(pi*u)*besselj(u, -v)");
  if (e.is_call("besselk")) return with("(-1)^(-u)*besselk(u, -v) - i*pi*besseli(u, -v)");
  if (e.is_call("expint") && e[0] == 1) return with("-Ei(-v) - i*pi");
  if (!e.is_among("lowergamma uppergamma") || !e[0].known(kPositive)) return std::nullopt;
  const Expr lower = with("(-1)^u*(-v)^u*hyper([u], [u + 1], -v)/u");
  return e.is_call("lowergamma") ? lower : with("gamma(u)") - lower;
}

std::optional<Expr> conjugate_formula(const Expr& e) {
  if (e.known(kReal)) return e;
  if (!e.has_symbols()) return formula("conj(u)", {e});
  const auto is_on_the_right = [](const Expr& u) {
    const auto parts = real_and_imaginary(u);
    return parts && parts->first.known(kPositive);
  };
  const bool reflects = e.is(Kind::pow) ? e[1].is_integer() || is_on_the_right(e[0])
                                        : e.is(Kind::add) || e.is(Kind::mul) || e.is_among(kRealMeromorphic) ||
                                              (e.is_call("zeta") && e.size() == 1) ||
                                              (e.is_among(kRealOnTheRight) && is_on_the_right(e.args().back()));
  if (!reflects) return std::nullopt;
  Exprs args;
  for (const Expr& argument : e.args()) {
    const std::optional<Expr> own = conjugate_formula(argument);
    if (!own) return std::nullopt;
    args.push_back(*own);
  }
  return rebuild(e, args);
}

class CutAvoider {
 public:
  explicit CutAvoider(Point place) : place_(std::move(place)) {}

  Expr form_of(const Expr& f) const {
    return rewrite_up(f, [this](const Expr& e) { return e.has_symbols() && e.size() > 0 ? own_form(e) : e; });
  }

 private:
  bool is_negative(const Expr& u) const {
    const Ball value = u.has_symbols() ? enclose(u, place_) : Ball(0);
    return value.is_real() && value.negative();
  }

  static Expr where_negative(const Expr& u, const Expr& form, const Expr& otherwise) {
    return call("piecewise", {relation("<", u, 0), form, otherwise});
  }

  Expr own_form(const Expr& e) const {
    const auto with = [&e](std::string_view text) { return formula(text, e.args()); };
    // A wide ball of gamma holds 0, and so cannot divide.
    if (e.is_among("gamma factorial") && e[0].known(kPositive))
      return with(e.is_call("gamma") ? "exp(loggamma(u))" : "exp(loggamma(u + 1))");
    if (e.is_call("atan2") && e[0].known(kReal) && e[1].known(kReal))
      return enclose(e[0], place_).may_be_zero() ? e : with("pi*sign(u)/2 - atan(v/u)");
    const Expr& u = e.is(Kind::pow) ? e[0] : e.args().back();
    if (e.is_among(kRealOnTheRight) || e.is(Kind::pow)) {
      const std::optional<Expr> form = is_negative(u) ? form_below_zero(e) : std::nullopt;
      return form ? where_negative(u, *form, e) : e;
    }
    if (e.is_among("asin acosh") && is_negative(u + 1))
      return where_negative(u + 1, with(e.is_call("asin") ? "i*acosh(-u) - pi/2" : "acosh(-u) + i*pi"), e);
    if (e.is_call("acosh")) return is_negative(u - 1) ? where_negative(u - 1, with("i*acos(u)"), e) : e;
    // Near 1, Arb encloses the series better.
    if (e.is_call("elliptic_e") && e.size() == 1 && !is_negative(1 - u)) return with("pi*hyper([-1/2, 1/2], [1], u)/2");
    if (e.is_among("asin polylog elliptic_k elliptic_e")) {
      if (!is_negative(1 - u)) return e;
      const std::optional<Expr> form = e.is_call("asin") ? with("pi/2 - i*acosh(u)") : form_above_one(e);
      return form ? where_negative(1 - u, form_of(*form), e) : e;
    }
    const bool is_on_cut = e.is_among("li acos asec acsc atanh acoth asech") && !enclose(e, place_, true).finite();
    return is_on_cut ? form_of(with(find_function(e)->definition)) : e;
  }

  Point place_;
};

}  // namespace

Expr off_branch_cuts(const Expr& f, const Expr& x, const Expr& point) {
  return CutAvoider({{x, enclose(point)}}).form_of(f);
}

std::optional<Expr> form_above_one(const Expr& e) {
  const auto with = [&e](std::string_view text) { return formula(text, e.args()); };
  if (e.is_call("elliptic_k")) return with("(elliptic_k(1/u) - i*elliptic_k(1 - 1/u))/sqrt(u)");  // DLMF 19.7.3
  if (e.is_call("elliptic_e") && e.size() == 1) {
    return with(
        "sqrt(u)*(elliptic_e(1/u) - (1 - 1/u)*elliptic_k(1/u) + i*elliptic_e(1 - 1/u) - i*elliptic_k(1 - 1/u)/u)");
  }
  if (!e.is_call("polylog") || !e[0].known(kPositive)) return std::nullopt;
  if (e[0] == 2) return with("pi^2/3 - log(v)^2/2 - i*pi*log(v) - polylog(2, 1/v)");
  return with("(2*pi)^u*(-1)^(u/2)*zeta(1 - u, 1 - i*log(v)/(2*pi))/gamma(u) - (-1)^u*polylog(u, 1/v)");  // Jonquière's
}

Expr without_complex_parts(const Expr& f) {
  return rewrite_up(f, [](const Expr& e) {
    if (!e.is_among("re im conj abs") || !e.has_symbols() || !contains(e, imaginary_unit())) return e;
    const std::optional<Expr> mirrored = conjugate_formula(e[0]);
    if (!mirrored || e[0].known(kReal)) return e;
    if (e.is_call("conj")) return *mirrored;
    return formula(e.is_call("abs") ? "sqrt(u*v)" : e.is_call("re") ? "(u + v)/2" : "(u - v)/(2*i)", {e[0], *mirrored});
  });
}

bool is_real_above(const Expr& f, const Expr& x, const Expr& low) {
  const auto with_facts = [](const Expr& e) {
    if (!e.is_among(kRealOnTheRight) || e.known(kReal)) return e;
    const bool is_real = std::ranges::all_of(e.args(), [](const Expr& u) { return u.known(kReal); }) &&
                         (e.args().back().known(kPositive) || (e.is_among("besselj besseli") && e[0].is_integer()));
    return is_real ? fresh_symbol(e.is_call("besselk") ? kPositive : kReal) : e;
  };
  return f.known(kReal) ||
         rewrite_up(is_infinite(low) ? f : substitute(f, x, low + fresh_symbol(kPositive)), with_facts).known(kReal);
}

}  // namespace reckon
