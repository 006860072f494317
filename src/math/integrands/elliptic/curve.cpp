#include "math/integrands/elliptic/curve.h"

#include <cmath>

#include "math/arith/polynomial.h"
#include "math/integrands/common/brevity.h"

namespace reckon {
namespace {

constexpr size_t kSizeOfPlace = 4;  // As of cos(c + d*x).
constexpr long kBitsOfTypicalValue = 64;

// By powers of t, with each coefficient factored.
Expr collected_in(const Expr& polynomial, const Expr& t) {
  if (!polynomial.is(Kind::add) || !contains(polynomial, t)) return polynomial;
  const auto shortened = [](const Expr& c) { return c.is(Kind::add) ? shortest_of({c, factored(c)}) : c; };
  return from_coefficients(mapped(coefficients(polynomial, t).value(), shortened), t);
}

}  // namespace

Expr neat_constant(const Expr& constant) {
  if (constant.size() == 0) return constant;
  Expr neat = factored(constant);
  if (!constant.has_symbols()) return shortest_of({rationalize(constant), neat});
  // Factoring turns 1/sqrt(b/a) into a*sqrt(b/a)/b.
  for (const Expr& factor : factors_of(neat)) {
    if (factor.is(Kind::pow) && !factor[1].is_integer() && factor[0].is(Kind::mul))
      neat = shortest_of({neat, neat / factor * factor[0] * pow(factor[0], factor[1] - 1)});
  }
  return neat;
}

Expr some_constant_root(const Expr& square) {
  const Factorization parts = factorization(square);
  Exprs outside = {sqrt(abs(parts.unit))};
  Exprs inside = {parts.unit / abs(parts.unit)};
  for (const auto& [base, exponent] : parts.factors) {
    const auto [inner, power] = base_and_exponent(base);
    outside.push_back(power == 1 ? pow(base, exponent / 2) : pow(inner, power * exponent / 2));
    if (power == 1) inside.push_back(pow(base, exponent % 2));
  }
  const Expr rest = mul(inside);
  const bool is_reciprocal = numerator_and_denominator(rest).first.is_number();
  return mul(outside) * (is_reciprocal ? 1 / sqrt(1 / rest) : sqrt(rest));
}

RootCurve::Product::Product(const Expr& e) {
  const Factorization parts = factorization(e);
  number = parts.unit.value();
  for (const auto& [base, exponent] : parts.factors) {
    const bool is_negative = base.known(kNegative) && base.is(Kind::add);  // Its opposite can leave a root.
    powers[is_negative ? -base : base] += exponent;
    if (is_negative && exponent % 2 != 0) number = -number;
  }
}

void RootCurve::Product::multiply(const Product& other, long times) {
  number *= pow(other.number, times).value();
  for (const auto& [base, exponent] : other.powers) powers[base] += times * exponent;
  std::erase_if(powers, [](const auto& entry) { return entry.second == 0; });
}

Expr RootCurve::Product::value() const {
  Exprs parts = {number};
  for (const auto& [base, exponent] : powers) parts.push_back(pow(base, exponent));
  return mul(parts);
}

RootCurve::RootCurve(RootSheet of) : sheet(std::move(of)), cofactor_(1) {
  Exprs squares;
  for (const SquareRoot& root : sheet.roots) {
    squares.push_back(root.square);
    squares_.emplace_back(root.square);
  }
  const Product whole(mul(squares));
  scale = whole.number;
  for (const auto& [base, exponent] : whole.powers) {
    if (!contains(base, sheet.t)) {
      scale = scale * pow(base, exponent);
      continue;
    }
    const long odd = std::abs(exponent % 2);
    cofactor_ = cofactor_ * pow(base, (exponent - odd) / 2);
    if (odd == 0) continue;
    factors.push_back(base);
    degree += coefficients(base, sheet.t).value().size() - 1;
  }
  polynomial = mul(factors) * scale;

  const Exprs parameters = symbols_except(list({polynomial, sheet.rational, list(squares)}), sheet.t);
  const Precision working(kBitsOfTypicalValue);
  for (size_t i = 0; i < parameters.size(); ++i) {
    const double size = std::sqrt(static_cast<double>(parameters.size() - i) /
                                  (static_cast<double>(parameters.size()) + M_1_PI));  // Far from any relation.
    typical_.emplace_back(parameters[i], Ball(parameters[i].known(kNonpositive) ? -size : size));
  }
}

Expr RootCurve::leading() const { return coefficients(polynomial, sheet.t).value().back(); }

bool RootCurve::turns_at(const Expr& place) const {
  return place.is_number() && std::ranges::any_of(sheet.roots, [&](const SquareRoot& root) {
           return root.is_always_real && is_polynomial(root.square, sheet.t) &&
                  substitute(root.square, sheet.t, place) == 0;
         });
}

size_t RootCurve::cost(const Product& product) const {
  size_t total = 0;
  for (const auto& [base, exponent] : product.powers)
    total += printed_size(base) + (contains(base, sheet.t) ? kSizeOfPlace : 0) + (std::abs(exponent) > 1 ? 1 : 0) +
             (base.is(Kind::add) ? std::ranges::count(base.args(), Expr(-1)) : 0);
  return total;
}

// Moves powers of the squares from the product to their roots, for as long as that shortens it.
void RootCurve::absorb(Product& product, std::vector<long>& powers) const {
  // One factor of a square is never traded for another.
  const auto count_of_sums = [this](const Product& each) {
    return std::ranges::count_if(
        each.powers, [this](const auto& entry) { return entry.first != sheet.t && contains(entry.first, sheet.t); });
  };
  for (bool is_shorter = true; std::exchange(is_shorter, false);) {
    for (size_t i = 0; i < squares_.size(); ++i) {
      const auto cost_with = [&](const Product& left, long power) {
        return cost(left) + (sheet.roots[i].is_always_real && power != 0 ? kSizeOfPlace : 0);
      };
      for (const auto& [base, exponent] : squares_[i].powers) {
        const auto shared = product.powers.find(base);
        if (shared == product.powers.end() || !contains(base, sheet.t)) continue;
        const long times = shared->second / exponent;
        Product left = product;
        left.multiply(squares_[i], -times);
        if (count_of_sums(left) >= count_of_sums(product) && squares_[i].powers.size() > 1 && base != sheet.t) continue;
        if (cost_with(left, powers[i] + 2 * times) >= cost_with(product, powers[i])) continue;
        product = std::move(left);
        powers[i] += 2 * times;
        is_shorter = true;
      }
    }
  }
}

// The number is kept apart, since it would be multiplied into a sum.
std::pair<Rational, Expr> RootCurve::written_parts(Product product, std::vector<long> powers) const {
  powers.resize(squares_.size());
  for (size_t i = 0; i < powers.size(); ++i) {
    product.multiply(squares_[i], powers[i] / 2);
    powers[i] %= 2;
  }
  absorb(product, powers);
  Exprs parts;
  for (const auto& [base, exponent] : product.powers)
    parts.push_back(pow(substitute(collected_in(base, sheet.t), sheet.t, sheet.place), exponent));
  for (size_t i = 0; i < powers.size(); ++i) parts.push_back(pow(sheet.roots[i].value, powers[i]));
  return {product.number, mul(parts)};
}

Expr RootCurve::written(const Monomial& monomial) const {
  if (monomial.rational == 0) return 0;
  const auto [number, rest] = written_parts(Product(monomial.rational), monomial.powers);
  return mul({number, rest, monomial.rest});
}

Expr RootCurve::over_y(Monomial monomial) const {
  monomial.rational = monomial.rational / (polynomial * cofactor_);
  monomial.powers.resize(squares_.size());
  for (long& power : monomial.powers) ++power;
  return written(monomial);
}

Expr RootCurve::principal_root(const Expr& square) const { return principal_root(Product(square)); }

Expr RootCurve::principal_root(Product square) const {
  Expr outside = 1;
  for (const Expr& known : sheet.nonnegative) {
    const long opposite = std::exchange(square.powers[-known], 0);
    if (opposite % 2 != 0) square.number = -square.number;
    outside = outside * pow(substitute(known, sheet.t, sheet.place),
                            rational(std::exchange(square.powers[known], 0) + opposite, 2));
  }
  std::erase_if(square.powers, [](const auto& entry) { return entry.second == 0; });
  const auto [number, rest] = written_parts(square, {});
  return outside * sqrt(Rational(::abs(number))) * sqrt(sgn(number) * rest);
}

RootCurve::Monomial RootCurve::some_root(const Expr& square) const {
  const Product whole(square);
  std::optional<std::pair<size_t, Monomial>> best;
  for (size_t chosen = 0; chosen < size_t{1} << squares_.size(); ++chosen) {
    Product inside = whole;
    std::vector<long> powers;
    for (size_t i = 0; i < squares_.size(); ++i) {
      const auto is_below = [&](const auto& entry) {
        const auto own = whole.powers.find(entry.first);
        return contains(entry.first, sheet.t) && own != whole.powers.end() && own->second * entry.second < 0;
      };
      powers.push_back((chosen >> i) % 2 == 0 ? 0 : std::ranges::all_of(squares_[i].powers, is_below) ? -1 : 1);
      inside.multiply(squares_[i], -powers.back());
    }
    Product outside = inside;
    outside.number = 1;
    for (auto& [base, exponent] : outside.powers) exponent /= 2;
    inside.multiply(outside, -2);
    // The integrand's own roots are preferred, since they cancel from the factor in front.
    const size_t size = 2 * cost(inside) + cost(outside);
    if (best && size >= best->first) continue;
    Expr constant = 1;
    std::erase_if(inside.powers, [&](const auto& entry) {
      if (!contains(entry.first, sheet.t)) constant = constant * pow(entry.first, entry.second);
      return !contains(entry.first, sheet.t) || entry.second == 0;
    });
    // The constant stays with what is left, if that alone would be imaginary.
    if (inside.powers.empty()) {
      best = {size, {outside.value(), powers, some_constant_root(constant * inside.number)}};
    } else {
      best = {size, {outside.value(), powers, principal_root(constant * inside.value())}};
    }
  }
  return best->second;
}

double RootCurve::typical(const Expr& constant) const {
  const Precision working(kBitsOfTypicalValue);
  const Ball value = enclose(constant, typical_);
  return value.may_be_real() ? value.to_double() : std::nan("");
}

std::vector<double> RootCurve::real_places(std::vector<double> zeros) const {
  zeros.push_back(0);  // Where two roots of powers of t may both change their sign.
  std::erase_if(zeros, [](double zero) { return !std::isfinite(zero); });
  std::ranges::sort(zeros);
  zeros.erase(std::unique(zeros.begin(), zeros.end()), zeros.end());
  zeros.insert(zeros.begin(), 2 * zeros.front() - 1);
  zeros.push_back(2 * zeros.back() + 1);
  const Precision working(kBitsOfTypicalValue);
  std::map<size_t, std::vector<double>> by_faults;
  for (size_t i = 0; i + 1 < zeros.size(); ++i) {
    const double place = (zeros[i] + zeros[i + 1]) / 2;
    const Point point = with(typical_, sheet.t, Ball(place));
    size_t faults = 0;
    for (const SquareRoot& root : sheet.roots) {
      if (enclose(root.square, point).negative()) faults += root.is_always_real ? sheet.roots.size() : 1;
    }
    by_faults[faults].push_back(place);
  }
  return by_faults.begin()->second;
}

}  // namespace reckon
