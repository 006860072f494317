#include "math/asymptotics/expander.h"

#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/asymptotics/formal_series.h"
#include "math/kernel/normal_form.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr size_t kNotPending = SIZE_MAX;
constexpr size_t kFirstLength = 2;
constexpr size_t kLengthToSuspectZero = 4;  // The normal form costs about as much as so many terms.
constexpr size_t kMostCancelled = 32;       // After so many terms, what cancels is most likely 0 altogether.

[[noreturn]] void fail_to_expand() { fail(Fault::unable, "Its leading term could not be found."); }

PowerSum constant_series(const Expr& coefficient) {
  return coefficient == 0 ? PowerSum() : PowerSum{{{0, coefficient}}};
}

Expr partial_derivative(const Expr& function, size_t index) {
  if (is_formal_series(function)) return formal_derivative(function);
  const Expr z = fresh_symbol(0);
  Exprs args = function.args();
  args[index] = z;
  return substitute(derivative(rebuild(function, args), z), z, function[index]);
}

}  // namespace

PowerSums Expander::arithmetic(size_t length) {
  // Constants are multiplied out so that they cancel. A form in lower levels is expanded only if it comes to lead.
  return {branch_, length, [this](const Expr& c) { return c.size() == 0 || scale_.top(c) ? c : reckon::expand(c); }};
}

PowerSum Expander::series(const Expr& form, const Expr& level, size_t length) {
  if (scale_.top(form) != level) return constant_series(form);
  const auto [base, exponent] = base_and_exponent(form);
  if (base == level && !scale_.top(exponent)) return {{{reckon::expand(exponent), 1}}};
  const auto known = series_.find(form);
  if (known != series_.end() && (known->second.first >= length || !known->second.second.order))
    return known->second.second;
  // A derivative may hold the function itself, which must then be needed to fewer terms.
  size_t& pending = pending_.try_emplace(form, kNotPending).first->second;
  if (length >= pending) fail_to_expand();
  const Scoped<size_t> inside(pending, length);
  PowerSum own = new_series(form, level, length);
  series_.insert_or_assign(form, std::pair(length, own));
  return own;
}

PowerSum Expander::new_series(const Expr& form, const Expr& level, size_t length) {
  const PowerSums sums = arithmetic(length);
  if (form.is_exp()) {
    const auto [start, rest] = start_and_rest(form[1], level, length);
    return sums.scaled(sums.exponential(rest), exp(start));
  }
  if (form.is(Kind::pow)) return of_power(form, level, length);
  if (form.is_among("sin cos sinh cosh")) return of_wave(form, level, length);
  // The standard form writes abs(u) for sqrt(u^2).
  if (form.is_call("abs")) {
    const std::optional<AsymptoticTerm> first = lead(form[0]);
    const std::optional<int> sign = first ? oscillations_.firm_sign(first->coefficient) : 0;
    if (!sign || (first && sign == 0)) fail_to_expand();
    return sums.scaled(series(form[0], level, length), *sign);
  }
  if (form.is(Kind::call)) return of_function(form, level, length);
  std::vector<PowerSum> parts;
  for (const Expr& part : form.args()) parts.push_back(series(part, level, length));
  if (form.is(Kind::add)) return sums.sum(parts);
  for (size_t i = 1; i < parts.size(); ++i) parts[0] = sums.product(parts[0], parts[i]);
  return parts[0];
}

PowerSum Expander::with_true_lead(const Expr& form, const Expr& level, size_t length) {
  for (size_t tried = length; tried <= 2 * length + kMostCancelled; tried *= 2) {
    PowerSum own = series(form, level, tried);
    own.terms.erase(own.terms.begin(), std::ranges::find_if(own.terms, [this](const PowerTerm& term) {
                      return lead(term.coefficient).has_value();
                    }));
    if (!own.terms.empty() || !own.order) return own;
    if (tried >= kLengthToSuspectZero && reduces_to_zero(form)) return {};
  }
  fail_to_expand();
}

// Of a bounded form: the coefficient of level^0, and the terms after it.
std::pair<Expr, PowerSum> Expander::start_and_rest(const Expr& form, const Expr& level, size_t length) {
  for (size_t tried = length; tried <= 2 * length + kMostCancelled; tried *= 2) {
    const PowerSum own = series(form, level, tried);
    if (own.order && branch_.sign(*own.order) <= 0) continue;
    std::pair<Expr, PowerSum> parts{0, {{}, own.order}};
    for (const PowerTerm& term : own.terms) {
      const int sign = branch_.sign(term.exponent);
      if (sign < 0 && lead(term.coefficient)) fail_to_expand();
      if (sign == 0) parts.first = term.coefficient;
      if (sign > 0) parts.second.terms.push_back(term);
    }
    return parts;
  }
  fail_to_expand();
}

PowerSum Expander::of_power(const Expr& form, const Expr& level, size_t length) {
  const PowerSums sums = arithmetic(length);
  const Expr& exponent = form[1];
  if (scale_.top(exponent)) fail_to_expand();
  if (exponent.is_integer() && exponent.integer() > 0)
    return sums.whole_power(series(form[0], level, length), exponent.integer());
  PowerSum rest = with_true_lead(form[0], level, length);
  if (rest.is_zero()) return constant_series(pow(0, exponent));
  const PowerTerm first = rest.terms.front();
  rest.terms.erase(rest.terms.begin());
  const std::optional<AsymptoticTerm> divisor = lead(first.coefficient);
  if (!divisor || !oscillations_.is_firm(divisor->coefficient)) fail_to_expand();
  const Expr start = pow(first.coefficient, exponent);
  return sums.scaled(sums.binomial(sums.scaled(rest, 1 / first.coefficient, -first.exponent), exponent), start,
                     reckon::expand(first.exponent * exponent));
}

PowerSum Expander::of_wave(const Expr& form, const Expr& level, size_t length) {
  const PowerSums sums = arithmetic(length);
  const auto [start, rest] = start_and_rest(form[0], level, length);
  const bool is_circular = form.is_among("sin cos");
  const auto [even, odd] = sums.cosine_and_sine(rest, is_circular ? -1 : 1);
  const Expr cosine = call(is_circular ? "cos" : "cosh", {start});
  const Expr sine = call(is_circular ? "sin" : "sinh", {start});
  if (form.is_among("sin sinh")) return sums.sum({sums.scaled(even, sine), sums.scaled(odd, cosine)});
  return sums.sum({sums.scaled(even, cosine), sums.scaled(odd, is_circular ? -sine : sine)});
}

// A holomorphic function is its first value plus the integral of its derivative, which is needed to one term less.
PowerSum Expander::of_function(const Expr& form, const Expr& level, size_t length) {
  const PowerSums sums = arithmetic(length);
  Exprs starts = form.args();
  std::vector<std::pair<size_t, PowerSum>> rests;
  std::optional<Expr> low;
  for (size_t i = 0; i < form.size(); ++i) {
    if (scale_.top(form[i]) != level) continue;
    auto [start, rest] = start_and_rest(form[i], level, length);
    starts[i] = start;
    if (rest.is_zero()) continue;
    if (!low || sums.compare(rest.low(), *low) < 0) low = rest.low();
    rests.emplace_back(i, std::move(rest));
  }
  const bool starts_at_zero = is_formal_series(form) && !scale_.top(starts.back());
  const PowerSum start = constant_series(starts_at_zero ? formal_start(form) : rebuild(form, starts));
  if (!low) return start;
  // Without a rule for the derivative, only the order of the rest is known.
  const std::optional<PowerSum> slope = length == 1 ? std::nullopt : unless_refused([&] {
    std::vector<PowerSum> parts;
    parts.reserve(rests.size());
    for (const auto& [i, rest] : rests)
      parts.push_back(sums.product(series(partial_derivative(form, i), level, length - 1), sums.slope(rest)));
    return std::optional(sums.sum(parts));
  });
  return sums.sum({start, slope ? sums.from_slope(*slope, *low) : PowerSum{{}, low}});
}

// Lower levels vary less than any power of this one, so they cannot undo a difference at this level or above.
std::optional<Expr> Expander::bound_if_negligible(const Expr& size, const Expr& level, const Walk& state) {
  const auto trend = state.least ? scale_.trend(size / *state.least) : std::nullopt;
  if (!state.least || !trend || trend->second < 0 || scale_.rank(trend->first) < scale_.rank(level))
    return std::nullopt;
  return sqrt(size * *state.least);
}

std::optional<Expr> Expander::walk(const Expr& form, const Expr& prefix, Walk& state) {
  const std::optional<Expr> level = scale_.top(form);
  if (!level) {
    if (oscillations_.is_known_zero(form)) return std::nullopt;
    if ((state.least && scale_.compare(prefix, *state.least) < 0) || !state.take({form, prefix})) return prefix;
    ++state.taken;
    return std::nullopt;
  }
  const auto is_zero_constant = [this](const Expr& c) {
    return c.has_symbols() && !scale_.top(c) && oscillations_.is_known_zero(c);
  };
  if (std::ranges::any_of(factors_of(form), is_zero_constant)) return std::nullopt;
  std::optional<Expr> last;
  size_t idle = 0;  // The terms that were asked for since one was taken.
  for (size_t length = kFirstLength;; length *= 2) {
    const PowerSum own = series(form, *level, length);
    const size_t taken_before = state.taken;
    for (const PowerTerm& term : own.terms) {
      if (last && arithmetic(length).compare(term.exponent, *last) <= 0) continue;
      last = term.exponent;
      const Expr size = prefix * pow(*level, term.exponent);
      if (std::optional<Expr> bound = bound_if_negligible(size, *level, state)) return bound;
      if (std::optional<Expr> bound = walk(term.coefficient, size, state)) return bound;
    }
    if (!own.order) return std::nullopt;
    if (std::optional<Expr> bound = bound_if_negligible(prefix * pow(*level, *own.order), *level, state)) return bound;
    idle = state.taken > taken_before ? 0 : idle + length;
    if (length == kLengthToSuspectZero && idle > length && reduces_to_zero(form)) return std::nullopt;
    if (idle > kMostCancelled) return prefix * pow(*level, last ? (*last + *own.order) / 2 : *own.order - 1);
  }
}

std::optional<Expr> Expander::each_term(const Expr& form, const std::optional<Expr>& least, const Take& take) {
  Walk state{least, take};
  return walk(form, 1, state);
}

AsymptoticSeries Expander::expand(const Expr& form, size_t most_terms, const std::optional<Expr>& least) {
  AsymptoticSeries found;
  found.remainder = each_term(form, least, [&](const AsymptoticTerm& term) {
    if (found.terms.size() == most_terms) return false;
    found.terms.push_back(term);
    return true;
  });
  return found;
}

std::optional<AsymptoticTerm> Expander::lead(const Expr& form) {
  if (form.is_number()) return form == 0 ? std::nullopt : std::optional(AsymptoticTerm{form, 1});
  if (const auto known = leads_.find(form); known != leads_.end()) return known->second;
  std::optional<AsymptoticTerm> first;
  const std::optional<Expr> rest = each_term(form, std::nullopt, [&first](const AsymptoticTerm& term) {
    first = term;
    return false;
  });
  if (rest && !first) fail_to_expand();
  return leads_[form] = first;
}

std::optional<AsymptoticTerm> Expander::lasting_lead(const Expr& form) {
  std::optional<AsymptoticTerm> first;
  const std::optional<Expr> rest = each_term(form, Expr(1), [&first](const AsymptoticTerm& term) {
    first = term;
    return false;
  });
  if (rest && !first && scale_.compare(*rest, 1) >= 0) fail_to_expand();
  return first;
}

std::vector<PowerTerm> Expander::powers_of_base(const Expr& form, long order) {
  const Expr plain = without_levels_above(form, scale_.base());
  const PowerSums sums = arithmetic(0);
  std::optional<Expr> reached;
  for (size_t length = std::max<long>(order + 1, kFirstLength);; length *= 2) {
    PowerSum own = series(plain, scale_.base(), length);
    if (!own.order || sums.compare(*own.order, order) >= 0) {
      std::erase_if(own.terms, [&](const PowerTerm& term) { return sums.compare(term.exponent, order) >= 0; });
      return own.terms;
    }
    if (own.order->has_symbols() || (reached == own.order && length > kMostCancelled)) fail_to_expand();
    reached = own.order;
  }
}

Expr Expander::without_levels_above(Expr form, const Expr& size) {
  const auto trend = scale_.trend(size);
  for (auto level = scale_.top(form); trend && level && scale_.rank(*level) > scale_.rank(trend->first);
       level = scale_.top(form))
    form = start_and_rest(form, *level, kFirstLength).first;
  return form;
}

}  // namespace reckon
