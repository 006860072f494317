#include "math/asymptotics/branch.h"

#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/term/facts.h"
#include "math/term/functions.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr Heads kRealWhereDefined = "abs sign floor ceil heaviside min max re im arg mod";

SignSet signs_allowed_by(Facts facts) {
  const auto has = [facts](Facts wanted) { return (facts & wanted) == wanted; };
  return (has(kNonpositive) ? 0 : kAbove) | (has(kNonnegative) ? 0 : kBelow) | (has(kNonzero) ? 0 : kLevel);
}

// A symbol in which it is linear, or else a value of a function, and what that is where the pivot is 0.
std::optional<std::pair<Expr, Expr>> solved_for_part(const Expr& pivot) {
  Exprs parts = symbols_of(pivot);
  std::ranges::copy(
      parts_where(pivot, [](const Expr& e) { return e.is(Kind::call) && e.has_symbols() && is_scalar(e); }),
      std::back_inserter(parts));
  for (const Expr& part : parts) {
    const Expr z = fresh_symbol(0);
    const auto line = slope_and_offset(substitute(pivot, part, z), z);
    if (!line || !line->first.known(kNonzero)) continue;
    const Expr value = expand(-line->second / line->first);
    if (!part.is_among("re im") || !part[0].is(Kind::symbol) || value.has_symbols()) return std::pair(part, value);
    // One part of a complex symbol is fixed, and the other takes its place.
    return std::pair(part[0], part.is_call("re") ? value + imaginary_unit() * call("im", part.args())
                                                 : call("re", part.args()) + imaginary_unit() * value);
  }
  return std::nullopt;
}

// Of a multiple of a real sine or cosine plus a number, as cos(a) - 1.
Facts facts_by_range_of_wave(const Expr& c) {
  if (!c.is(Kind::add) || c.size() != 2 || !c.known(kReal)) return 0;
  const size_t at = c[0].is_number() ? 0 : 1;
  const auto [amplitude, wave] = split_coefficient(c[1 - at]);
  if (!c[at].is_number() || !wave.is_among("sin cos") || !wave[0].known(kReal)) return 0;
  const Expr reach = abs(Expr(amplitude));
  return (abs(c[at]) - reach).known(kNonnegative) ? (c[at] - reach).facts() & (c[at] + reach).facts() : 0;
}

}  // namespace

Expr has_signs(const Expr& e, SignSet signs) {
  static constexpr std::array<std::string_view, 6> kRelations = {">", "<", "!=", "=", ">=", "<="};
  return relation(kRelations.at(signs - 1), e, 0);
}

SignSet Branch::possible_signs(const Expr& c) const {
  const SignSet signs = c == 0 ? kLevel : signs_allowed_by(proved_facts(c, scope_) | facts_by_range_of_wave(c));
  const auto chosen = chosen_.find(c);
  return chosen == chosen_.end() ? signs : signs & chosen->second;
}

std::optional<Branch> Branch::where(const Expr& pivot, SignSet signs) const {
  Branch narrower = *this;
  narrower.resolved_.clear();
  narrower.moving_.clear();
  narrower.chosen_[pivot] = signs;
  const auto solved = signs == kLevel ? solved_for_part(pivot) : std::nullopt;
  if (!solved) {
    narrower.scope_.assumptions.push_back(has_signs(pivot, signs));
    return narrower;
  }
  const Expr& symbol = solved->first;
  const Expr& value = solved->second;
  if (symbol.known(kInteger) && value.is_number() && !value.is_integer()) return std::nullopt;
  const auto put_in = [&](const Expr& e) {
    return unless_refused([&] { return std::optional(substitute(e, symbol, value)); }).value_or(e);
  };
  narrower.scope_.assumptions = mapped(scope_.assumptions, put_in);
  if (const SignSet own = signs_allowed_by(symbol.facts()); own != (kAbove | kBelow | kLevel))
    narrower.scope_.assumptions.push_back(has_signs(value, own));
  if (std::ranges::any_of(narrower.scope_.assumptions, [](const Expr& c) { return decide(c) == false; }))
    return std::nullopt;
  std::erase_if(narrower.scope_.assumptions, [](const Expr& c) { return !c.has_symbols(); });
  for (auto& entry : narrower.values_) entry.second = put_in(entry.second);
  narrower.values_[symbol] = value;
  // A function's value may turn up again in the course of the work.
  if (!symbol.is(Kind::symbol)) narrower.scope_.assumptions.push_back(has_signs(pivot, signs));
  return narrower;
}

Expr Branch::specialised(const Expr& e) const { return values_.empty() ? e : substitute(e, values_); }

Expr Branch::moving_symbol(Facts facts) { return moving_.emplace_back(fresh_symbol(facts)); }

int Branch::sign(const Expr& c) {
  if (c.is_number()) return sgn(c.value());
  const auto [real, imaginary] = parts(c);
  if (!is_known_zero(imaginary)) fail(Fault::unable, "{} is not known to be real.", quote(c));
  return resolve(real, true);
}

bool Branch::is_zero(const Expr& c) { return resolve(c, false) == 0; }

bool Branch::is_known_zero(const Expr& c) {
  if (c.is_number() || c.known(kNonzero)) return c == 0;
  try {
    return unless_refused([&] { return is_zero(c); });
  } catch (const Fork&) {
    return false;
  }
}

bool Branch::is_real(const Expr& c) {
  if (c.known(kReal)) return true;
  if (!c.has_symbols() || c.size() == 0 || !is_scalar(c)) return false;
  if (!std::ranges::all_of(c.args(), [this](const Expr& part) { return is_real(part); })) return false;
  if (c.is(Kind::pow)) return c[1].known(kInteger) || sign(c[0]) >= 0;
  if (!c.is(Kind::call) || c.is_among(kRealWhereDefined)) return true;
  if (c.is_call("log")) return sign(c[0]) > 0;
  // What the function's record says for arguments with these signs.
  const Expr alike = map_args(c, [this](const Expr& argument) {
    const SignSet signs = possible_signs(argument);
    return argument.is_number() ? argument : fresh_symbol(signs == kAbove ? kPositive : kReal);
  });
  return alike.known(kReal);
}

// Each function whose formula hangs on the sign of a real argument with parameters, by the formula for that sign.
Expr Branch::by_signs(const Expr& c) {
  return rewrite_up(c, [this](const Expr& e) -> Expr {
    const bool is_root = e.is(Kind::pow) && !e[1].known(kInteger);
    if (!(is_root || e.is_among("log abs sign")) || !e[0].has_symbols() || !is_real(e[0])) return e;
    const int own = sign(e[0]);
    if (e.is_among("abs sign")) return e.is_call("abs") ? own * e[0] : own;
    if (own >= 0) return e;
    return is_root ? pow(-e[0], e[1]) * exp(imaginary_unit() * pi() * e[1]) : log(-e[0]) + imaginary_unit() * pi();
  });
}

std::pair<Expr, Expr> Branch::parts(const Expr& c) {
  if (is_real(c)) return {c, 0};
  // The real pieces are hidden, since their shape may not show that they are real.
  Substitution back;
  const Expr hidden = rewrite_down(by_signs(c), [&](const Expr& part) -> std::optional<Expr> {
    if (!is_scalar(part) || !part.has_symbols() || !is_real(part)) return std::nullopt;
    return part.known(kReal) ? part : back.emplace(fresh_symbol(), part).first->first;
  });
  const auto own = real_and_imaginary(hidden).value_or(std::pair(call("re", {hidden}), call("im", {hidden})));
  return {substitute(own.first, back), substitute(own.second, back)};
}

int Branch::resolve(const Expr& c, bool is_signed) {
  if (c.is_number()) return is_signed ? sgn(c.value()) : static_cast<int>(c != 0);
  if (c.known(is_signed ? kPositive : kNonzero)) return 1;
  if (c.known(kNegative)) return -1;
  const std::pair key(c, is_signed);
  if (const auto known = resolved_.find(key); known != resolved_.end()) return known->second;
  if (!c.has_symbols()) {
    if (is_signed) {
      if (const std::optional<int> own = sign_of(c, scope_)) return resolved_[key] = *own;
    } else if (const Truth zero = reckon::is_zero(c, scope_); zero != Truth::unknown) {
      return resolved_[key] = zero == Truth::yes ? 0 : 1;
    }
    fail(Fault::unable, "{} could not be told from 0.", quote(c));
  }
  const std::optional<int> own = by_shape(c, is_signed);
  return resolved_[key] = own ? *own : of_pivot(c, is_signed);
}

std::optional<int> Branch::by_shape(const Expr& c, bool is_signed) {
  if (c.is(Kind::mul) && (!is_signed || std::ranges::all_of(c.args(), [this](const Expr& f) { return is_real(f); }))) {
    int product = 1;
    for (size_t i = 0; i < c.size() && product != 0; ++i) product *= resolve(c[i], is_signed);
    return product;
  }
  if (c.is_exp() || (c.is_among("gamma factorial") && !is_signed)) return 1;
  if (c.is_call("abs")) return resolve(c[0], false);
  if (c.is(Kind::pow) && c[0] == 0) return 1 - resolve(c[1], false);
  if (c.is(Kind::pow) && c[1].is_number()) {
    const bool keeps_sign = is_signed && c[1].is_integer() && c[1].integer() % 2 != 0;
    if (!keeps_sign && c[1].value() < 0) return 1;
    if (keeps_sign || c[1].is_integer() || !is_signed || sign(c[0]) >= 0) return resolve(c[0], keeps_sign);
  }
  if (c.is(Kind::pow) && is_real(c[0]) && (!is_signed || is_real(c[1])) && sign(c[0]) > 0) return 1;
  if (looks_negative(c)) return (is_signed ? -1 : 1) * resolve(-c, is_signed);
  if (chosen_.contains(c)) return std::nullopt;
  if (const std::optional<Expr> alike = without_logarithms(c)) return resolve(*alike, is_signed);
  if (!c.is(Kind::add)) return std::nullopt;
  if (reckon::is_zero(c, scope_) == Truth::yes) return 0;
  if (const Expr plain = has_call(c, "abs sign") ? by_signs(c) : c; plain != c) return resolve(plain, is_signed);
  const Factorization split = factorization(c);
  if (split.factors.size() == 1 && split.factors[0].second == 1) return std::nullopt;
  int product = resolve(split.unit, is_signed);
  for (const auto& [base, exponent] : split.factors) {
    if (base == c || base == -c || (is_signed && !is_real(base))) return std::nullopt;
    product *= resolve(pow(base, exponent), is_signed);
  }
  return product;
}

// The logarithm rises, so log(a) - log(b) has the sign of a - b.
std::optional<Expr> Branch::without_logarithms(const Expr& c) {
  Exprs above;
  Exprs below;
  for (const Expr& term : terms_of(c)) {
    const auto [coefficient, rest] = split_coefficient(term);
    if (rest.has_symbols() && !(rest.is_call("log") && is_real(rest))) return std::nullopt;
    if (!is_real(rest)) return std::nullopt;
    (coefficient > 0 ? above : below).push_back(exp(coefficient > 0 ? term : -term));
  }
  return mul(above) - mul(below);
}

int Branch::of_pivot(const Expr& pivot, bool is_signed) {
  const SignSet signs = possible_signs(pivot);
  std::vector<SignSet> choices;
  for (const SignSet choice : is_signed ? std::vector{kAbove, kBelow, kLevel} : std::vector{kAbove | kBelow, kLevel}) {
    if ((signs & choice) != 0) choices.push_back(signs & choice);
  }
  const bool moves = std::ranges::any_of(moving_, [&pivot](const Expr& symbol) { return contains(pivot, symbol); });
  if (choices.size() > 1 && moves) fail(Fault::unable, "A sign that it depends on keeps changing.");
  if (choices.size() > 1) throw Fork{pivot, choices};
  if (choices.empty()) fail(Fault::unable, "The conditions contradict each other.");
  return choices[0] == kLevel ? 0 : is_signed && choices[0] == kBelow ? -1 : 1;
}

}  // namespace reckon
