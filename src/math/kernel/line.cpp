#include "math/kernel/line.h"

#include <algorithm>
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/kernel/subgoals.h"

namespace reckon {
namespace {

constexpr size_t kMostSquareRoots = 4;  // In one relation. Each doubles the degree.
constexpr size_t kHighestOnLine = 200;  // Sturm's count, which no ration can cut short, is quick up to this degree.
constexpr long kSpareBits = 256;        // Beyond those of the point that a constant is compared with.

using Place = std::map<Expr, int>;  // The sign there of each polynomial, and of x less each constant.
using SignAt = std::function<std::optional<int>(const Place&)>;  // Nothing where it divides by 0.

class LineReader {
 public:
  LineReader(const Goal& goal, Expr x) : x_(std::move(x)) {
    const Exprs known = goal.scope().assuming(conditions_for(x_.facts(), Expr::symbol(x_.name()))).assumptions;
    is_assumed = read(call("and", known), true);
    is_claimed = read(goal.statement, false);
  }

  std::set<Expr> landmarks;
  std::function<bool(const Place&)> is_assumed;
  std::function<bool(const Place&)> is_claimed;

 private:
  using Roots = std::vector<std::pair<Expr, Expr>>;  // A symbol and its square, which has only earlier ones in it.

  std::function<bool(const Place&)> read(const Expr& e, bool if_in_doubt) {
    if (e.is_among("and or")) {
      std::vector<std::function<bool(const Place&)>> parts;
      for (const Expr& part : e.args()) parts.push_back(read(part, if_in_doubt));
      return [parts, all = e.is_call("and")](const Place& place) {
        return std::ranges::any_of(parts, [&](const auto& part) { return part(place) != all; }) != all;
      };
    }
    const std::vector<SignAt> signs = unless_refused([&] { return signs_in(e); });
    return [e, signs, if_in_doubt](const Place& place) {
      if (signs.empty()) return e.is(Kind::constant) ? e.is_constant("true") : if_in_doubt;
      if (std::any_of(signs.begin() + 1, signs.end(), [&](const SignAt& square) { return square(place) == -1; }))
        return if_in_doubt;
      const std::optional<int> sign = signs[0](place);
      return sign ? e.is_among(*sign == 0  ? Heads("= <= >=")
                               : *sign > 0 ? Heads("!= > >=")
                                           : Heads("!= < <="))
                  : !if_in_doubt;
    };
  }

  // The sign of the relation's left side less its right, and then that of each term under a root.
  std::vector<SignAt> signs_in(const Expr& e) {
    if (!is_relation(e) || !is_scalar(e[0]) || !is_scalar(e[1]) || !is_plain_term(e)) return {};
    if (!symbols_except(e, x_).empty()) return {};
    Roots roots;
    const Expr sides = rewrite_up(e, [&roots](const Expr& part) {
      const bool is_root = part.is(Kind::pow) && part[1].is_number() && part[1].value().get_den() == 2;
      if ((!is_root && !part.is_call("abs")) || !is_rational_in_symbols(part[0])) return part;
      const Expr square = pow(part[0], is_root ? 1 : 2);
      auto root = std::ranges::find(roots, square, &Roots::value_type::second);
      if (root == roots.end()) root = roots.emplace(root, fresh_symbol(), square);
      return pow(root->first, is_root ? 2 * part[1] : 1);
    });
    if (roots.size() > kMostSquareRoots || !std::ranges::all_of(sides.args(), is_rational_in_symbols))
      return signs_about_constant(e);
    std::vector<SignAt> signs = {sign_of_ratio(sides[0] - sides[1], roots)};
    for (const auto& root : roots) signs.push_back(sign_of_ratio(root.second, roots));
    return signs;
  }

  std::vector<SignAt> signs_about_constant(const Expr& e) {
    const auto line = slope_and_offset(e[0] - e[1], x_);
    if (!line || !line->first.is_number() || !(e[0].known(kReal) || e[1].known(kReal))) return {};
    const Expr constant = -line->second / line->first;
    if (const Ball value = enclose(constant); !value.finite() || !value.is_real()) return {};
    landmarks.insert(constant);
    return {[constant, slope = sgn(line->first.value())](const Place& place) { return slope * place.at(constant); }};
  }

  SignAt sign_of_ratio(const Expr& e, const Roots& roots) {
    const auto parts = numerator_and_denominator(e);
    return [above = sign_of_polynomial(parts.first, roots),
            below = sign_of_polynomial(parts.second, roots)](const Place& place) {
      const std::optional<int> top = above(place);
      const int bottom = below(place).value_or(0);
      return top && bottom != 0 ? std::optional(*top * bottom) : std::nullopt;
    };
  }

  // If the terms of a + b*sqrt(u) differ in sign, then a^2 - b^2*u tells which is the larger.
  SignAt sign_of_polynomial(const Expr& e, Roots roots) {
    if (e.is_number()) return [sign = sgn(e.value())](const Place&) { return sign; };
    while (!roots.empty() && !contains(e, roots.back().first)) roots.pop_back();
    const Exprs c = coefficients(e, roots.empty() ? x_ : roots.back().first).value_or(Exprs());
    require_shape(!c.empty() && c.size() <= kHighestOnLine);
    if (roots.empty()) {
      landmarks.insert(e);
      return [e](const Place& place) { return place.at(e); };
    }
    const Expr u = roots.back().second;
    std::array<Expr, 2> halves;
    for (size_t k = 0; k < c.size(); ++k) halves.at(k % 2) = halves.at(k % 2) + c[k] * pow(u, static_cast<long>(k / 2));
    const auto& [a, b] = halves;
    return [first = sign_of_ratio(a, roots), second = sign_of_ratio(b * u, roots),
            excess = sign_of_ratio(a * a - b * b * u, roots)](const Place& place) -> std::optional<int> {
      const auto [left, right, larger] = std::tuple(first(place), second(place), excess(place));
      if (!left || !right || !larger) return std::nullopt;
      return *left * *right < 0 ? *left * *larger : *left != 0 ? *left : *right;
    };
  }

  Expr x_;
};

int sign_at_point(const FmpzPoly& polynomial, const Expr& point) {
  Fmpq value;
  fmpz_poly_evaluate_fmpq(value, polynomial, Fmpq(point.value()));
  require_shape(fmpq_is_zero(value) == 0);
  return fmpq_sgn(value);
}

int side_of_constant(const Expr& constant, const Expr& point) {
  const Precision working(kSpareBits + 2 * static_cast<long>(bits_of(point.value())));
  const Ball gap = enclose(point) - enclose(constant);
  require_shape(gap.positive() || gap.negative());
  return gap.positive() ? 1 : -1;
}

}  // namespace

Exprs landmarks_of(const Goal& goal, const Expr& x) {
  const LineReader reader(goal, x);
  return {reader.landmarks.begin(), reader.landmarks.end()};
}

Reduction by_line(const Goal& goal, const Exprs& certificate) {
  require_shape(certificate.size() >= 2 && certificate[0].is(Kind::symbol));
  const Expr& x = certificate[0];
  const Exprs points(certificate.begin() + 1, certificate.end());
  require_shape(std::ranges::all_of(points, &Expr::is_number) && std::is_sorted(points.begin(), points.end()));
  Subgoals left(goal);
  left.need_real(x);
  const LineReader reader(goal, x);
  std::vector<Place> at(points.size());
  std::vector<Exprs> vanishing(points.size());  // The landmarks between each point and the one before.
  FmpzPoly all({1});                            // Has each root of each polynomial once.
  for (const Expr& mark : reader.landmarks) {
    const bool is_constant = !mark.has_symbols();
    const FmpzPoly whole(is_constant ? Exprs{1} : coefficients(mark, x).value_or(Exprs()));
    FmpzPoly simple;
    fmpz_poly_derivative(simple, whole);
    fmpz_poly_gcd(simple, simple, whole);
    fmpz_poly_div(simple, whole, simple);
    fmpz_poly_lcm(all, all, simple);
    for (size_t i = 0; i < points.size(); ++i) {
      at[i][mark] = is_constant ? side_of_constant(mark, points[i]) : sign_at_point(whole, points[i]);
      if (i == 0) continue;
      if (is_constant ? at[i][mark] != at[i - 1][mark]
                      : sign_at_point(simple, points[i]) != sign_at_point(simple, points[i - 1]))
        vanishing[i].push_back(mark);
    }
    require_shape(!is_constant || at.front()[mark] != at.back()[mark]);
  }
  // With as many changes of sign as roots, each change is one root and there is no other.
  slong real_roots = 0;
  slong complex_pairs = 0;
  require_shape(fmpz_poly_length(all) <= static_cast<slong>(kHighestOnLine));
  fmpz_poly_signature(&real_roots, &complex_pairs, all);
  for (size_t i = 0; i < points.size(); ++i) {
    if (i > 0 && sign_at_point(all, points[i]) != sign_at_point(all, points[i - 1])) --real_roots;
    const auto polynomial = std::ranges::find_if(vanishing[i], &Expr::has_symbols);
    Place between = at[i];
    for (const Expr& mark : vanishing[i]) {
      between[mark] = 0;
      if (mark.has_symbols()) continue;
      left.need(polynomial != vanishing[i].end() ? equation(substitute(*polynomial, x, mark), 0)
                                                 : equation(mark, vanishing[i][0]));
    }
    for (const Place& place : {at[i], between}) {
      if (reader.is_assumed(place) && !reader.is_claimed(place)) return std::nullopt;
    }
  }
  return real_roots == 0 ? Reduction(left.goals) : std::nullopt;
}

}  // namespace reckon
