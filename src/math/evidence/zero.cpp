#include "math/evidence/zero.h"

#include "base/text.h"
#include "math/arith/attempt.h"
#include "math/arith/calcium.h"
#include "math/arith/polynomial.h"
#include "math/arith/ring.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/sampling.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

Expr split_logarithm(const Expr& e) {
  if (!e.is_call("log")) return e;
  const Expr& u = e[0];
  if (u.is(Kind::pow) && u[0].known(kNonnegative) && u[1].known(kReal)) return u[1] * split_logarithm(log(u[0]));
  if (u.is(Kind::pow) && u[0].known(kReal) && u[1].is_integer() && u[1].integer() % 2 == 0)
    return u[1] * log(abs(u[0]));
  Exprs terms;
  if (u.is_number() && u.value() > 0) {
    for (const auto& [prime, count] : small_factors(u.value().get_num())) terms.push_back(count * log(prime));
    for (const auto& [prime, count] : small_factors(u.value().get_den())) terms.push_back(-count * log(prime));
    return add(terms);
  }
  if (!u.is(Kind::mul)) return e;
  Exprs rest;
  for (const Expr& factor : u.args()) {
    if (factor.known(kNonnegative)) {
      terms.push_back(split_logarithm(log(factor)));
    } else {
      rest.push_back(factor);
    }
  }
  return add(terms) + log(mul(rest));
}

// Splits f(rest + n), for whole n, by the function's recurrence.
Expr shifted(std::string_view name, const Expr& argument) {
  const Expr whole = expand(argument);
  const Expr constant = whole.is(Kind::add) && whole[0].is_number() ? whole[0] : 0;
  const long steps = Expr(floor_of(constant.value())).small_integer().value_or(0);
  if (std::abs(steps) > 50) return call(name, {whole});
  const Expr rest = whole - steps;
  Expr value = call(name, {rest});
  for (long k = std::min(steps, 0L); k < std::max(steps, 0L); ++k) {
    const long side = steps > 0 ? 1 : -1;
    value = name == "gamma" ? value * pow(rest + k, side) : value + side / (rest + k);
  }
  return value;
}

Expr in_basic_functions(const Expr& e) {
  static const std::map<std::string, std::string_view> forms = {
      {"acos", "pi/2 - asin(u)"},
      {"asec", "pi/2 - asin(1/u)"},
      {"acsc", "asin(1/u)"},
      {"erfc", "1 - erf(u)"},
      {"asinh", "log(u + sqrt(u^2 + 1))"},
      {"atanh", "(log(1 + u) - log(1 - u))/2"},
      {"acosh", "log(u + sqrt(u - 1)*sqrt(u + 1))"},
      {"conj", "re(u) - i*im(u)"},
      {"fibonacci", "(((1 + sqrt(5))/2)^u - cos(pi*u)*((1 + sqrt(5))/2)^(-u))/sqrt(5)"}};
  return rewrite_up(e, [](const Expr& part) {
    if (part.is(Kind::symbol) && !part.known(kReal)) return part;
    const auto form = part.is(Kind::call) ? forms.find(part.name()) : forms.end();
    return form == forms.end() ? part : formula(form->second, part.args());
  });
}

// Equal arguments must be written alike before the ring can see that two generators are one.
Expr with_normal_arguments(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    if (part.is(Kind::pow) && !part[1].is_integer()) {
      return pow(part[0].is(Kind::add) ? factored(part[0]) : part[0], expand(part[1]));
    }
    if (!part.is(Kind::call) || !is_scalar(part)) return part;
    const bool multiplicative = is_word_of(part.name(), "log abs sign");
    const Expr inner = map_args(part, [&](const Expr& arg) {
      return !is_scalar(arg) ? arg : multiplicative ? factored(arg) : cancel(arg);
    });
    if (inner.is_call("abs") && inner[0].is(Kind::mul))
      return mul(mapped(inner[0].args(), [](const Expr& f) { return abs(f); }));
    return split_logarithm(inner);
  });
}

// A complex symbol becomes two real ones wherever its parts are taken.
Expr in_real_symbols(const Expr& e) {
  if (!has_call(e, "re im conj abs")) return e;
  Substitution parts;
  for (const Expr& symbol : symbols_of(e)) {
    if (!symbol.known(kReal)) parts[symbol] = fresh_symbol() + imaginary_unit() * fresh_symbol();
  }
  return substitute(e, parts);
}

bool vanishes(const Expr& e) { return e == 0 || numerator_and_denominator(e).first == 0; }

bool are_same_ratio(const Expr& a, const Expr& b) {
  const Ring ring({a, b});
  const Ratio left = ring.ratio(a);
  const Ratio right = ring.ratio(b);
  return (left.above * right.below - right.above * left.below).is_zero();
}

bool proved_zero(const Expr& e) {
  if (reduces_to_zero(e)) return true;
  if (!e.has_symbols()) return calcium_is_zero(e) == Truth::yes;
  const Substitution shifts = bound_shifts().first;
  return !shifts.empty() && reduces_to_zero(substitute(e, shifts));
}

}  // namespace

Expr expand_logarithms(const Expr& e) { return rewrite_up(e, split_logarithm); }

Expr in_shared_gammas(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    if (!part.is(Kind::call) || !part.has_symbols()) return part;
    const auto gamma = [](const Expr& u) { return shifted("gamma", u); };
    if (part.is_call("gamma")) return gamma(part[0]);
    if (part.is_call("factorial")) return gamma(part[0] + 1);
    if (part.is_call("binomial")) return gamma(part[0] + 1) / (gamma(part[1] + 1) * gamma(part[0] - part[1] + 1));
    if (part.is_call("beta")) return gamma(part[0]) * gamma(part[1]) / gamma(part[0] + part[1]);
    if (part.is_call("harmonic")) return shifted("digamma", part[0] + 1) + Expr::constant("euler_gamma");
    return part.is_call("digamma") ? shifted("digamma", part[0]) : part;
  });
}

bool reduces_to_zero(const Expr& e) {
  if (e.is_number()) return e == 0;
  if (e.has_decimals() || e.has_infinity()) return false;
  return unless_refused([&e] {
    if (vanishes(e)) return true;
    if (is_rational_in_symbols(e)) return false;
    const Expr basic = in_shared_gammas(in_basic_functions(in_real_symbols(e)));
    const Expr waves = has_call(basic, "asin atan") ? expand_angles(basic) : basic;
    return vanishes(with_normal_arguments(in_exponentials(in_exponentials(waves, kCircular), kHyperbolic)));
  });
}

Truth is_zero(const Expr& e) {
  if (e.is_number()) return e == 0 ? Truth::yes : Truth::no;
  if (e.known(kNonzero)) return Truth::no;
  bool has_value = false;
  for (const Substitution& sample : sample_values(symbols_of(e), 4)) {
    const Precision scope(e.has_symbols() ? 128 : 1024);
    const Ball value = enclose(e, to_point(sample));
    if (value.finite() && !value.may_be_zero()) return Truth::no;
    has_value = has_value || value.finite();
  }
  // Without a value anywhere, it could be 0/0 in disguise.
  if (!has_value && !e.has_symbols()) return Truth::unknown;
  if (e.weight() < 60 && e.has_symbols()) return proved_zero(e) ? Truth::yes : Truth::unknown;
  return attempt(0.3, [&e] { return proved_zero(e) ? std::optional(Expr(0)) : std::nullopt; }) ? Truth::yes
                                                                                               : Truth::unknown;
}

std::pair<Substitution, Substitution> bound_shifts() {
  std::pair<Substitution, Substitution> shifts;
  for (const Expr& assumption : context().assumptions) {
    if (!is_relation(assumption) || assumption.name() == "=" || assumption.name() == "!=" || assumption.has_infinity())
      continue;
    const Expr gap = substitute((assumption.name()[0] == '>' ? 1 : -1) * (assumption[0] - assumption[1]), shifts.first);
    if (gap.known(kNonnegative)) continue;
    for (const Expr& symbol : symbols_of(gap)) {
      const auto line = slope_and_offset(gap, symbol);
      if (!line || !line->first.is_number() || shifts.second.contains(symbol) || line->first.value() < 0) continue;
      const Facts whole = gap.known(kInteger) && line->first == 1 ? kInteger : 0;
      const Expr distance = fresh_symbol((assumption.name().size() == 1 ? kPositive : kNonnegative) | whole);
      const Expr value = (distance - line->second) / line->first;
      for (auto& entry : shifts.first) entry.second = substitute(entry.second, symbol, value);
      shifts.first[symbol] = value;
      shifts.second[distance] = (assumption.name()[0] == '>' ? 1 : -1) * (assumption[0] - assumption[1]);
      break;
    }
  }
  return shifts;
}

Facts proved_facts(const Expr& e) {
  Facts facts = e.facts();
  if (e.known(kPositive) || e.known(kNegative) || !e.has_symbols() || e.weight() > 500) return facts;
  const auto with_bounds = [](const Expr& part) {
    Facts own = part.facts();
    for (const Expr& assumption : context().assumptions) {
      if (!is_relation(assumption) || assumption.name() == "=" || assumption.has_infinity()) continue;
      const Expr gap = (assumption.name()[0] == '<' ? -1 : 1) * (assumption[0] - assumption[1]);
      const Facts strict = assumption.name().size() == 1 ? kNonzero : 0;
      if (assumption.name() == "!=") {
        own |= part == gap || part == -gap ? kNonzero : 0;
        continue;
      }
      if (const Expr above = expand(part - gap); above.known(kNonnegative))
        own |= kNonnegative | strict | (above.facts() & kNonzero);
      if (const Expr below = expand(part + gap); below.known(kNonpositive))
        own |= kNonpositive | strict | (below.facts() & kNonzero);
    }
    return own;
  };
  for (const Expr& form : {e, substitute(e, bound_shifts().first)}) {
    facts |= with_bounds(form) | unless_refused([&] {
               const Factorization parts = factorization(form);
               Exprs stand_ins = {parts.unit};
               for (const auto& [base, exponent] : parts.factors)
                 stand_ins.push_back(pow(fresh_symbol(with_bounds(base)), exponent));
               return expand(form).facts() | mul(stand_ins).facts();
             });
  }
  return facts;
}

std::optional<int> sign_of(const Expr& e) {
  const Facts facts = proved_facts(e);
  if ((facts & kPositive) == kPositive) return 1;
  if ((facts & kNegative) == kNegative) return -1;
  if (is_zero(e) == Truth::yes) return 0;
  if (e.has_symbols()) return std::nullopt;
  const Ball value = accurately([&e] { return enclose(e); }, 2000, 100'000);
  if (!value.may_be_real() || value.may_be_zero()) return std::nullopt;
  if (!value.is_real() && is_zero(call("im", {e})) != Truth::yes && value.accuracy() < 1000) return std::nullopt;
  return value.positive() ? 1 : -1;
}

Check check_same(const Expr& a, const Expr& b, const std::string& what) {
  if (a == b) return proved(what + " exactly");
  if (!is_scalar(a) || !is_scalar(b)) {
    if (a.kind() != b.kind() || a.name() != b.name() || a.size() != b.size()) return refuted();
    Check weakest = proved(what + " exactly");
    for (size_t i = 0; i < a.size() && !weakest.refuted(); ++i) weakest = weaker(weakest, check_same(a[i], b[i], what));
    return weakest;
  }
  if (is_infinite(a) || is_infinite(b)) return refuted();
  // Subtracting copies each term three times over. It pays for short ones, where whole parts often cancel.
  constexpr size_t kHeaviestSubtracted = 1'000'000;
  if (std::max(a.weight(), b.weight()) > kHeaviestSubtracted && is_rational_in_symbols(a) &&
      is_rational_in_symbols(b) && are_same_ratio(a, b))
    return proved(what + " exactly");
  const Expr gap = a - b;
  if (is_rational_in_symbols(gap) && context().assumptions.empty()) return proved_if(vanishes(gap), what + " exactly");
  const Truth zero = is_zero(gap);
  if (zero != Truth::unknown) return proved_if(zero == Truth::yes, what + " exactly");
  Check check = test_equal(a, b);
  if (check.passed()) check.method = what + "; the two " + check.method;
  return check;
}

}  // namespace reckon
