// A fraction is taken apart until each denominator is a line, a quadratic, a binomial, a trinomial or irreducible. Over
// a polynomial in x^k, the terms x^j above are sorted by gcd(j + 1, k): that power of x serves as their variable, which
// saves logarithms. Each step is an identity of rational functions, in which only a power of each root is used.
#include "math/integrands/rational/logarithms.h"

#include <numeric>

namespace reckon::fractions {
namespace {

Expr logarithm(const Scalar& weight, const Dense& p, const Expr& variable) {
  if (weight.is_zero()) return 0;
  if (p[0].is_zero() && p.degree() == 1) {
    const auto [base, exponent] = base_and_exponent(variable);
    return weight.times({exponent, log(base)});
  }
  const auto [content, rest] = p.content_and_rest(variable);
  return weight.times({log(content.number < 0 ? -rest : rest)});
}

Expr over_quadratic(const Dense& above, const Dense& p, const Setting& setting) {
  const Scalar multiple = above[1] / (p[2] * 2);
  const Scalar rest = above[0] - multiple * p[1];
  const Expr first = logarithm(multiple, p, setting.variable);
  if (rest.is_zero()) return first;
  const Scalar gap = -discriminant(p);
  const auto [content, line] = p.slope().content_and_rest(setting.variable);
  if (gap.is_zero()) return first + (rest * -2 / content).times({1 / line});
  if (setting.prefers_logarithms && p.is_numeric() && is_plainly_negative(gap)) {
    const Expr root = radical(gap / (content * content), 2).to_expr();
    return first + (rest / content).times({1 / root, log((line - root) / (line + root))});
  }
  return first + arctangent(rest * content * 2 / gap, content * content / gap, {line});
}

Expr over_each(const Dense& above, const Dense& below, const std::vector<Dense>& factors, const Setting& setting) {
  Exprs terms;
  for (const Dense& p : factors) terms.push_back(logarithmic_part(above % p * inverse(below / p, p) % p, p, setting));
  return add(terms);
}

// Nothing if all the terms above need the variable itself.
std::optional<Expr> by_classes_of_powers(const Dense& above, const Dense& below, const Setting& setting) {
  const long step = below.step();
  std::map<long, Scalars> classes;
  for (long j = 0; j <= above.degree(); ++j) {
    if (above[j].is_zero()) continue;
    const long k = std::gcd(j + 1, step);
    Scalars& own = classes[k];
    own.resize((j + 1) / k);
    own.back() = above[j] / k;
  }
  if (classes.rbegin()->first == 1) return std::nullopt;
  Exprs terms;
  for (const auto& [k, own] : classes)
    terms.push_back(logarithmic_part(Dense(own), below.deflated(k), setting.with_variable(pow(setting.variable, k))));
  return add(terms);
}

// The factors of x^5 + a^5 hide its roots.
bool is_best_left_whole(const Dense& p) {
  long n = p.degree();
  for (const long prime : {2, 3}) {
    while (n % prime == 0) n /= prime;
  }
  return p.step() == p.degree() && n > 1;
}

std::vector<Dense> pieces_of(const Dense& p, const Setting& setting) {
  if (is_best_left_whole(p) || (p.degree() == 3 && p.step() == 3 && !setting.prefers_logarithms)) return {p};
  if (p.step() % 2 == 0 && !setting.prefers_logarithms) {
    std::vector<Dense> even = irreducible_factors(p.deflated(2), setting.field);
    for (Dense& each : even) each = each.inflated(2);
    if (even.size() > 1 || p.degree() == 2) return even;
  }
  return irreducible_factors(p, setting.field);
}

}  // namespace

bool is_plainly_negative(const Scalar& value) {
  const Scalar apart = value.factored();
  return radical(apart, 2).is_of_opposite && std::ranges::all_of(apart.powers, [](const auto& power) {
           const Expr& e = power.first->expr();
           return power.second % 2 == 0 || !e.has_symbols() || std::ranges::none_of(terms_of(e), looks_negative);
         });
}

Expr arctangent(const Scalar& weight, const Scalar& square, Exprs factors) {
  if (weight.is_zero()) return 0;
  if (square.is_zero()) return weight.times(std::move(factors));
  const Radical root = radical(square, 2);
  factors.push_back(root.rest);
  const Expr angle = call(root.is_of_opposite ? "atanh" : "atan", {root.whole.times(std::move(factors))});
  return (weight / root.whole).times({1 / root.rest, angle});
}

Expr logarithmic_part(const Dense& above, const Dense& below, const Setting& setting) {
  if (above.is_zero()) return 0;
  const long n = below.degree();
  if (above.degree() == n - 1) {
    const Scalar multiple = above.leading() / (below.leading() * n);
    if ((above - below.slope() * multiple).is_zero()) return logarithm(multiple, below, setting.variable);
  }
  if (n > 2) {
    if (const auto found = by_classes_of_powers(above, below, setting)) return *found;
  }
  const std::vector<Dense> pieces = pieces_of(below, setting);
  if (pieces.size() > 1) return over_each(above, below, pieces, setting);
  if (n == 2) return over_quadratic(above, below, setting);
  if (below.step() == n) return over_binomial(above, below, setting);
  if (2 * below.step() == n) return over_trinomial(above, below, setting);
  const Dense centred(Scalars{-below[n - 1] / (below[n] * n), 1});
  if (const Dense moved = below.at(centred); !centred[0].is_zero() && moved.step() > 1) {
    const auto [content, line] = Dense(Scalars{-centred[0], 1}).content_and_rest(setting.variable);
    const Dense scaled(Scalars{centred[0], content});
    return logarithmic_part(above.at(scaled) * content, below.at(scaled), setting.with_variable(line));
  }
  return by_residues(above, below, setting);
}

}  // namespace reckon::fractions
