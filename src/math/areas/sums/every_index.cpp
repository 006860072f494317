// The whole zeros of a rational polynomial are those of its linear factors. Any other function is shown not to vanish
// from some place on by a far bound, and before that place by bisection in ball arithmetic. What repeats is taken one
// residue class at a time, and sin(a*k + b) has no zero for rational a and b but where its argument is 0.
#include "math/areas/sums/every_index.h"

#include "math/areas/sums/far_bounds.h"
#include "math/areas/sums/lerch_series.h"
#include "math/arith/attempt.h"
#include "math/arith/integration.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/term/formula.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

constexpr size_t kBitsOfFarthestStart = 5000;  // Bisection takes as many steps, at that precision.
constexpr long kBitsOfIndexSearch = 128;
constexpr long kStepsOfHalving = 10;
constexpr long kLongestSearchedPeriod = 1000;

using IndexTest = std::function<bool(const Integer&)>;

[[noreturn]] void cannot_tell_of_terms() { fail(Fault::unable, "Its zeros could not be found."); }

// The first start of those tried from which on u is not 0, with its bound there.
std::optional<std::pair<Integer, Ball>> far_from_zero(const Expr& u, const Expr& k) {
  const Precision working(kBitsOfIndexSearch);
  for (Integer start = kNearestFarStart; bits_of(start) < kBitsOfFarthestStart; start *= start) {
    const std::optional<FarTerm> far = enclose_far(u, k, {start});
    if (far && !far->coefficient.may_be_zero()) return std::pair(start, far->coefficient);
  }
  return std::nullopt;
}

// The last index in the range that no ball clears, and that passes the test.
std::optional<Integer> last_index_not_cleared(const Expr& u, const Expr& k, const Integer& low, const Integer& high,
                                              const std::function<bool(const Ball&)>& clears, const IndexTest& test) {
  {
    const Precision working(kBitsOfIndexSearch + static_cast<long>(bits_of(high)));
    spend_steps(kStepsOfHalving);
    const Ball value = enclose(u, {{k, Ball::between(Ball(Rational(low)), Ball(Rational(high)))}});
    if (value.finite() && clears(value)) return std::nullopt;
  }
  if (low == high) return test(low) ? std::optional(low) : std::nullopt;
  const Integer middle = (low + high) / 2;
  const std::optional<Integer> later = last_index_not_cleared(u, k, middle + 1, high, clears, test);
  return later ? later : last_index_not_cleared(u, k, low, middle, clears, test);
}

bool is_exactly_zero(const Expr& constant, const Scope& scope) {
  const std::optional<int> sign = constant.known(kReal) ? sign_of(constant, scope) : std::nullopt;
  const Truth zero = sign ? (*sign == 0 ? Truth::yes : Truth::no) : is_zero(constant, scope);
  if (zero == Truth::unknown) cannot_tell_of_terms();
  return zero == Truth::yes;
}

void need_to_miss_indices(const Expr& root, const Scope& scope, Exprs& needs) {
  if (root.known(kNegative) || (root.known(kReal) && sign_of(root, scope) == -1)) return;
  if (root.known(kInteger | kNonnegative)) cannot_tell_of_terms();
  const Expr below = looks_negative(root) ? relation(">", -root, 0) : relation("<", root, 0);
  const Expr wave = sin(expand(pi() * root));
  const Expr fractional = relation("!=", looks_negative(wave) ? -wave : wave, 0);
  needs.push_back(root.known(kInteger) ? below : call("or", {below, fractional}));
}

std::optional<Integer> zero_with_parameters(const Expr& u, const Expr& k, const Scope& scope, Exprs& needs) {
  if (sign_of(u, scope).value_or(0) != 0) return std::nullopt;
  if (!is_polynomial(u, k)) cannot_tell_of_terms();
  for (const Expr& root : radical_roots(u, k, scope)) need_to_miss_indices(root, scope, needs);
  return std::nullopt;
}

// The first k from 0 on at which slope*k + offset is whole. It is so again after each denominator of the slope.
std::optional<Integer> first_whole_value(const Rational& slope, const Rational& offset) {
  const Rational target = -offset * slope.get_den();
  if (target.get_den() != 1) return std::nullopt;
  Integer index;
  mpz_invert(index.get_mpz_t(), slope.get_num_mpz_t(), slope.get_den_mpz_t());
  index *= target.get_num();
  mpz_mod(index.get_mpz_t(), index.get_mpz_t(), slope.get_den_mpz_t());
  return index;
}

std::optional<Integer> zero_of_factor(const Expr& u, const Expr& k, const Scope& scope, Exprs& needs) {
  if (!contains(u, k) || u.known(kNonzero) || (!has_huge_power(u, k) && expand(u).known(kNonzero))) return std::nullopt;
  if (u.is_among("gamma factorial")) return std::nullopt;
  // It vanishes only where one of the factorials below the bar has a pole.
  if (u.is_call("binomial") && expand(u[1]).known(kNonnegative) && expand(u[0] - u[1] + 1).known(kPositive))
    return std::nullopt;
  if (symbols_of(u).size() > 1) return zero_with_parameters(u, k, scope, needs);
  if (is_rational_in_symbols(u) && !has_huge_power(u, k)) {
    const auto line = slope_and_offset(u, k);
    const Expr root = line ? -line->second / line->first : -1;
    return root.is_integer() && root.value() >= 0 ? std::optional(root.integer()) : std::nullopt;
  }
  if (u.is_call("log")) return index_of_zero(u[0] - 1, k, scope, needs);
  if (u.is_call("fibonacci") && u[0].known(kInteger)) return index_of_zero(u[0], k, scope, needs);
  if (u.is_among("sin cos") && is_rational_in_symbols(u[0]))
    return u.is_call("sin") ? index_of_zero(u[0], k, scope, needs) : std::nullopt;
  if (u.is_among("sin cos")) {
    const auto line = slope_and_offset(expand(u[0] / pi()) + (u.is_call("cos") ? rational(1, 2) : 0), k);
    if (line && line->first.is_number() && line->second.is_number())
      return first_whole_value(line->first.value(), line->second.value());
  }
  if (const Integer period = period_in(u, k); period > 1 && period <= kLongestSearchedPeriod) {
    Integer residue = 0;
    for (const Expr& own : residue_classes(u, k, period.get_si())) {
      if (const auto index = index_of_zero(own, k, scope, needs)) return Integer(period * *index + residue);
      ++residue;
    }
    return std::nullopt;
  }
  const auto far = far_from_zero(u, k);
  if (!far) cannot_tell_of_terms();
  return last_index_not_cleared(
      u, k, 0, far->first, [](const Ball& value) { return !value.may_be_zero(); },
      [&](const Integer& index) { return is_exactly_zero(substitute(u, k, index), scope); });
}

std::optional<Integer> pole_of_gamma_at(const Expr& u, const Expr& k, const Scope& scope, Exprs& needs) {
  if (!contains(u, k) || expand(u).known(kPositive)) return std::nullopt;
  const auto line = slope_and_offset(u, k);
  if (line && line->first.is_integer() && line->first.known(kPositive) && line->second.has_symbols()) {
    need_to_miss_indices(-line->second, scope, needs);
    return std::nullopt;
  }
  if (line && line->first.is_number() && line->second.is_number()) {
    // Only the first whole value from where it is first at most 0 matters.
    const Rational& slope = line->first.value();
    const Integer first =
        slope > 0 ? Integer(0) : std::max(Integer(-floor_of(line->second.value() / slope)), Integer(0));
    const Rational offset = slope * first + line->second.value();
    const std::optional<Integer> later = first_whole_value(slope, offset);
    return later && slope * *later + offset <= 0 ? std::optional<Integer>(first + *later) : std::nullopt;
  }
  const std::optional<FinalSign> end = final_sign(call("re", {u}), k);
  if (end ? end->sign > 0 && end->from == 0 : sign_of(u, scope) == 1) return std::nullopt;
  return index_of_zero(sin(pi() * u), k, scope, needs);
}

// What must not vanish for the node to have a value, given that its arguments have.
Exprs vanishing_parts_of(const Expr& e) {
  if (e.is(Kind::pow)) return expand(e[1]).known(kNonnegative) ? Exprs() : Exprs{e[0]};
  if (e.is_call("mod")) return {e[1]};
  if (e.is_among("atan acot") && !e[0].known(kReal)) return {e[0] * e[0] + 1};
  if (e.is_among("tanh coth sech csch") && !e[0].known(kReal)) return {call("sinh", {2 * e[0]})};
  if (e.is_call("zeta")) return {e[0] - 1};
  if (e.is_call("atan2")) return {e[0] * e[0] + e[1] * e[1]};
  if (e.is_among(kKinks) || e.is_among("asin acos acosh acot loggamma")) return {};
  if (e.is_among("besselj besseli") && !e[0].known(kInteger) && !e[0].known(kNonnegative)) return {e[1]};
  const Function* function = find_function(e);
  return function == nullptr || function->critical.empty() ? Exprs()
                                                           : formula(function->critical, {e.args().back()}).args();
}

// The arguments that must miss 0, -1, -2, ...
Exprs gamma_arguments_of(const Expr& e) {
  if (e.is_among("gamma loggamma digamma beta")) return e.args();
  if (e.is_among("factorial harmonic") || (e.is_call("binomial") && !e[1].known(kInteger))) return {e[0] + 1};
  if (e.is_call("lowergamma")) return {e[0]};
  return e.is_among("polygamma zeta") && e.size() == 2 ? Exprs{e[1]} : Exprs();
}

}  // namespace

std::optional<FinalSign> final_sign(const Expr& u, const Expr& k) {
  if (u.known(kPositive) || u.known(kNegative)) return FinalSign{u.known(kPositive) ? 1 : -1, 0};
  const auto far = symbols_except(u, k).empty() ? far_from_zero(u, k) : std::nullopt;
  if (!far || !far->second.is_real()) return std::nullopt;
  const bool is_positive = far->second.positive();
  const auto clears = [is_positive](const Ball& value) {
    return value.is_real() && (is_positive ? value.positive() : value.negative());
  };
  const auto last = last_index_not_cleared(u, k, 0, far->first, clears, [](const Integer&) { return true; });
  return FinalSign{is_positive ? 1 : -1, last ? Integer(*last + 1) : Integer(0)};
}

std::optional<Integer> index_of_zero(const Expr& u, const Expr& k, const Scope& scope, Exprs& needs) {
  if (u.known(kNonzero)) return std::nullopt;
  if (!contains(u, k)) return !u.has_symbols() && is_exactly_zero(u, scope) ? std::optional(Integer(0)) : std::nullopt;
  for (const Expr& piece : factors_of(u)) {
    const Expr base = piece.is(Kind::pow) || piece.is_call("abs") ? piece[0] : piece;
    if (!contains(base, k) || piece.known(kNonzero)) continue;
    const Factorization all =
        !has_huge_power(base, k) && is_rational_function(base, k) ? factorization(base) : Factorization{1, {{base, 1}}};
    if (all.unit == 0) return 0;
    for (const auto& [factor, power] : all.factors) {
      if (auto index = power > 0 ? zero_of_factor(factor, k, scope, needs) : std::nullopt) return index;
    }
  }
  return std::nullopt;
}

std::optional<Integer> index_of_pole(const Expr& term, const Expr& k, const Scope& scope, Exprs& needs) {
  for (const Expr& node :
       parts_where(term, [&k](const Expr& e) { return (e.is(Kind::pow) || e.is(Kind::call)) && contains(e, k); })) {
    for (const Expr& u : vanishing_parts_of(node)) {
      if (const auto index = contains(u, k) ? index_of_zero(u, k, scope, needs) : std::nullopt) return index;
    }
    for (const Expr& u : gamma_arguments_of(node)) {
      if (const auto index = pole_of_gamma_at(u, k, scope, needs)) return index;
    }
  }
  return std::nullopt;
}

}  // namespace reckon
