#include "math/methods/simplify.h"

#include <set>

#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/recognize.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/kernel/special_forms.h"
#include "math/oracles/giac.h"
#include "math/term/formula.h"
#include "math/term/print.h"

namespace reckon {
namespace {

using Rewrite = std::function<Expr(const Expr&)>;

// Roughly the effort of reading it: roots of sums, and constants below a fraction bar, weigh extra.
size_t cost(const Expr& e) {
  if (e.is_number()) return 2 + (e.is_integer() ? 0 : 1) + bits_of(e.value()) / 12;
  if (e.is_call("root_of")) return 12;
  size_t total = e.is(Kind::call) ? 4 : 2;
  for (const Expr& arg : e.args()) total += cost(arg);
  if (e.is(Kind::pow) && e[0].is(Kind::add) && !e[1].is_integer()) total += 4;
  if (e.is(Kind::pow) && e[0].is(Kind::add) && e[1].known(kNegative)) total += e.has_symbols() ? 2 : 8;
  return total;
}

// A special function is worth a longer formula in plainer ones.
size_t cost_with_special_functions(const Expr& e) {
  constexpr size_t kOfSeries = 80;  // That of two or three terms with roots and logarithms.
  constexpr size_t kOfOthers = 30;  // That of a quotient such as sqrt(2/(pi*x)).
  size_t total = cost(e);
  for (const Expr& part : parts_where(e, [](const Expr& p) { return p.is_among(kWithSpecialForms); }))
    total += part.is_call("hyper") ? kOfSeries : kOfOthers;
  return total;
}

class Forms {
 public:
  explicit Forms(const Expr& e) : forms_{e} {}

  void offer(const std::function<Expr()>& make) {
    const auto form = unless_refused([&make] { return std::optional(make()); });
    if (form && std::ranges::count(forms_, *form) == 0) forms_.push_back(*form);
  }
  void offer_with_factors(const std::function<Expr()>& make, const Rewrite& finish) {
    if (const auto form = unless_refused([&make] { return std::optional(make()); })) {
      offer([&] { return finish(*form); });
      offer([&] { return finish(factored(*form)); });
      offer([&] { return finish(expand(*form)); });
    }
  }
  Expr best() const { return std::ranges::min(forms_, {}, cost); }
  Exprs sorted() {
    std::ranges::stable_sort(forms_, {}, cost);
    return forms_;
  }

 private:
  Exprs forms_;
};

Expr unchanged(const Expr& e) { return e; }

// Multiplying out is skipped where it would only make a long answer slowly.
bool is_cheap_to_expand(const Expr& e) {
  return e.weight() < 3000 && !any_part(e, [](const Expr& part) {
           return part.is(Kind::pow) && part[1].is_number() &&
                  abs(part[1].value()) > (part[0].is(Kind::add) ? 24 : 500);
         });
}

// exp(u*log(b)) is the principal value of b^u.
Expr with_plain_powers(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    for (const Expr& factor : part.is_exp() ? factors_of(part[1]) : Exprs()) {
      if (factor.is_call("log") && factor.has_symbols()) return pow(factor[0], part[1] / factor);
    }
    return part;
  });
}

Expr joined_logarithms(const Expr& e) {
  Exprs inside;
  Exprs rest;
  for (const Expr& term : terms_of(e)) {
    const auto [count, part] = split_coefficient(term);
    if (part.is_call("log") && part[0].known(kNonnegative) && bits_of(count) < 6) {
      inside.push_back(pow(part[0], count));
    } else {
      rest.push_back(term);
    }
  }
  return add(rest) + log(cancel(mul(inside)));
}

Expr in_hyperbolic_functions(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) { return part.is_exp() ? formula("cosh(u) + sinh(u)", {part[1]}) : part; });
}

void offer_trigonometric(Forms& forms, const Expr& e) {
  for (const Expr& plain : {in_sines_and_cosines(e), expand_angles(e)}) {
    for (const char* name : {"sin", "cos"})
      forms.offer_with_factors([&] { return without_squares_of(plain, name); }, with_tangents);
  }
  forms.offer([&] {
    const auto [above, below] = numerator_and_denominator(in_sines_and_cosines(e));
    return with_tangents(cancel(products_to_sums(above) / products_to_sums(below)));
  });
  if (!has_call(e, kHyperbolic)) return;
  const Expr exponential = cancel(in_exponentials(e, kHyperbolic));
  forms.offer_with_factors([&] { return exponential; }, unchanged);
  forms.offer([&] { return expand(in_hyperbolic_functions(expand(exponential))); });
}

// The ring clears a root from a denominator, which hides that the same root cancels.
Expr factored_around_root(const Expr& e, const Expr& radicand) {
  const Expr t = fresh_symbol(radicand.known(kNonnegative) ? kNonnegative : Facts{0});  // The root may be imaginary.
  const Expr masked = rewrite_down(e, [&](const Expr& part) -> std::optional<Expr> {
    return part.is(Kind::pow) && part[0] == radicand ? std::optional(pow(t, 2 * part[1])) : std::nullopt;
  });
  return substitute(factored(masked), t, sqrt(radicand));
}

Exprs own_forms(const Expr& e, const Scope& scope) {
  Forms forms(e);
  const Exprs roots = parts_where(e, [](const Expr& p) {
    return p.is(Kind::pow) && p[0].is(Kind::add) && p[0].has_symbols() && p[1].is_number() &&
           p[1].value().get_den() == 2;
  });
  if (!roots.empty() && is_cheap_to_expand(e)) forms.offer([&] { return factored_around_root(e, roots[0][0]); });
  forms.offer([&e, &scope] {
    return rewrite_up(e, [&e, &scope](const Expr& part) {
      if (part.is(Kind::pow) && !part[1].is_integer()) {
        const Expr base = part[0].has_symbols() ? simplified(part[0], scope) : part[0];
        const Expr exponent = simplified(part[1], scope);
        const Expr split = pow(base.has_symbols() ? factored(base) : base, exponent);
        return split.is(Kind::pow) && split[1] == exponent ? pow(base, exponent) : split;
      }
      return part.is(Kind::call) && is_scalar(part) && part.weight() <= e.weight()
                 ? map_args(part,
                            [&scope](const Expr& arg) {
                              return map_scalars(arg, [&scope](const Expr& each) { return simplified(each, scope); });
                            })
                 : part;
    });
  });
  if (const auto [there, back] = bound_shifts(scope); !there.empty()) {
    forms.offer(
        [&, there = there, back = back] { return expand_deep(substitute(substitute(forms.best(), there), back)); });
  }
  const Expr start = denest(forms.best());
  if (!is_cheap_to_expand(start)) {
    forms.offer([&] { return cancel(start); });
    return forms.sorted();
  }
  forms.offer_with_factors([&] { return start; }, unchanged);
  forms.offer_with_factors([&] { return rationalize(start); }, unchanged);
  if (has_call(start, "log")) {
    forms.offer_with_factors([&] { return expand_logarithms(start); }, unchanged);
    forms.offer([&] { return joined_logarithms(expand(start)); });
    forms.offer([&] { return with_plain_powers(start); });
  }
  if (has_call(start, "gamma factorial binomial beta harmonic digamma")) {
    forms.offer([&] { return factored(in_shared_gammas(start)); });
    forms.offer([&] {
      const auto raised = [](const Expr& p) {
        return p.is_call("gamma") && p.has_symbols() ? call("factorial", {p[0]}) / p[0] : p;
      };
      return factored(rewrite_up(in_shared_gammas(start), raised));
    });
  }
  if (has_call(start, kCircular) || has_call(start, kHyperbolic)) offer_trigonometric(forms, start);
  if (any_part(start, &Expr::is_exp)) {
    forms.offer([&] { return expand(in_hyperbolic_functions(expand(start))); });
    forms.offer([&] { return real_form(start); });
  }
  return forms.sorted();
}

}  // namespace

Exprs simpler_forms(const Expr& e, const Scope& scope) {
  if (e.size() == 0 || e.has_decimals() || e.has_infinity()) return {e};
  if (is_rational_in_symbols(e)) {
    // Common factors are cancelled even where that makes it longer.
    if (!is_cheap_to_expand(e))
      return {std::ranges::min({e, unless_refused([&] { return std::optional(cancel(e)); }).value_or(e)}, {}, cost)};
    Forms forms(cancel(e));
    forms.offer([&e] { return factored(e); });
    if (!e.is(Kind::mul)) forms.offer([&e] { return e; });
    return forms.sorted();
  }
  const auto own = attempt(kThorough, [&e, &scope] { return list(own_forms(e, scope)); });
  Forms forms(e);
  for (const Expr& form : own ? own->args() : Exprs()) forms.offer([&form] { return form; });
  const Expr best = forms.best();
  if (cost(best) <= 8) return forms.sorted();
  // Perhaps it is one constant in disguise.
  const std::vector<Substitution> samples = sample_values(symbols_of(e), 3, scope);
  const Precision working(256);
  std::vector<Ball> values;
  for (const Substitution& sample : samples) values.push_back(enclose(e, to_point(sample)));
  if (!values.empty() &&
      std::ranges::all_of(values, [&](const Ball& v) { return v.finite() && acb_overlaps(v, values[0]) != 0; })) {
    const auto guess = recognize(values[0]);
    if (guess && is_zero(e - *guess, scope) == Truth::yes) forms.offer([&guess] { return *guess; });
  } else if (const auto other = cost(best) > 20 && has_call(best, kCircular)
                                    ? ask_giac(kBrief, "simplify", {best}, symbols_of(best))
                                    : std::nullopt) {
    if (is_zero(best - *other, scope) == Truth::yes) forms.offer([&other] { return *other; });
  }
  return forms.sorted();
}

bool adds_poles_of_gamma(const Expr& before, const Expr& after) {
  const auto arguments_of_gamma = [](const Expr& e) {
    return mapped(
        parts_where(e, [](const Expr& p) { return p.has_symbols() && p.is_among("gamma digamma factorial harmonic"); }),
        [](const Expr& p) { return p.is_among("gamma digamma") ? p[0] : p[0] + 1; });
  };
  const Exprs had = arguments_of_gamma(before);
  return std::ranges::any_of(arguments_of_gamma(after), [&had](const Expr& u) {
    const auto covers = [&u](const Expr& v) { return expand(u - v).known(kInteger | kNonnegative); };
    return !u.known(kPositive) && std::ranges::none_of(had, covers);
  });
}

Expr simplified(const Expr& e, const Scope& scope) {
  for (const Expr& form : simpler_forms(e, scope)) {
    if (form == e) return form;
    const Check same = adds_poles_of_gamma(e, form) ? refuted() : check_same(e, form, "", scope);
    if (same.passed() && same.conditions.empty()) return form;
  }
  return e;
}

std::optional<Expr> with_fewer_special_functions(const Expr& e, const Scope& scope) {
  if (!has_call(e, kWithSpecialForms) || e.has_decimals() || e.has_infinity()) return std::nullopt;
  return attempt(kThorough, [&]() -> std::optional<Expr> {
    const std::optional<Expr> basic = in_special_bases(e, scope);
    if (!basic || *basic == e || !(e.has_symbols() || enclose(e).finite())) return std::nullopt;
    const Expr form = simplified(*basic, scope);
    const bool is_plainer = cost_with_special_functions(form) < cost_with_special_functions(e);
    return is_plainer && !adds_poles_of_gamma(e, form) ? std::optional(form) : std::nullopt;
  });
}

Expr tidy(const Expr& e) {
  if (!is_scalar(e)) return map_scalars(e, tidy);
  if (e.size() == 0 || e.has_decimals() || e.has_infinity() || e.weight() > 600 || !is_cheap_to_expand(e)) return e;
  Forms forms(e);
  if (!e.has_symbols()) forms.offer([&e] { return rationalize(denest(e)); });
  forms.offer([&e] { return expand(e); });
  if (e.has_symbols()) forms.offer([&e] { return factored(e); });
  if (has_call(e, "log") && e.has_symbols()) forms.offer([&e] { return with_plain_powers(e); });
  if (has_call(e, "log") && !e.has_symbols()) {
    forms.offer([&e] { return expand(expand_logarithms(e)); });
    // Only below a fraction bar: log(2)/3 + log(3) reads well as it is.
    forms.offer([&e] {
      return rewrite_up(e, [](const Expr& part) {
        if (!part.is(Kind::pow) || part[1] != -1 || !part[0].is(Kind::add)) return part;
        const int sign = part[0].known(kNegative) ? -1 : 1;
        return sign / joined_logarithms(sign * part[0]);
      });
    });
  }
  if (has_call(e, "sin cos sinh cosh") && e.weight() < 200) {
    for (const char* name : {"sin", "cos"}) forms.offer([&] { return without_squares_of(e, name); });
  }
  return forms.best();
}

Expr shown_factored(const Expr& e) {
  if (e.size() == 0) return e;
  Factorization parts = factorization(e);
  const auto key = [](const std::pair<Expr, long>& factor) {
    const Exprs symbols = symbols_of(factor.first);
    const auto c = symbols.empty() ? std::nullopt : coefficients(factor.first, symbols[0]);
    return std::tuple(!symbols.empty(), factor.first.is(Kind::add), c ? c->size() : SIZE_MAX, factor.first.size(),
                      symbols, c ? Exprs(c->rbegin(), c->rend()) : Exprs());
  };
  if (parts.factors.size() < 200) std::ranges::stable_sort(parts.factors, {}, key);
  Exprs factors = {parts.unit};
  for (const auto& [base, exponent] : parts.factors) {
    if (!base.has_symbols() && !base.is(Kind::add)) {
      factors[0] = factors[0] * pow(base, exponent);
    } else {
      factors.push_back(pow(base, exponent));
    }
  }
  if (factors[0] == 1 && factors.size() > 1) factors.erase(factors.begin());
  return factors.size() == 1 ? factors[0] : Expr::raw(Kind::mul, factors);
}

}  // namespace reckon
