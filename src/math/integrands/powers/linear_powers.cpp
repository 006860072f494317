// Let f be a product of lines u^e, where infinity counts as the line 1 with the exponent that makes their sum -2.
// Choose a line o as the origin and a line h as the horizon, and let w = o/h. For each other line, u/h is a constant
// times 1 - z, where z is a multiple of w. Then f*dx is a piecewise constant times w^a*prod (1 - z)^e*dw, with a the
// exponent of o, and so the integral is
//
//     f*(w/w')/(a + 1)*prod (1 - z)^(-e)*F(a + 1; -e...; a + 2; z...),
//
// where F is Gauss's function for one other line and Appell's for two. This holds on the cut z > 1 too, where F and
// (1 - z)^e both take their values from below, but F is not real there.
#include "math/integrands/powers/linear_powers.h"

#include "math/arith/polynomial.h"
#include "math/integrands/common/binomial_limit.h"
#include "math/integrands/common/lowering.h"
#include "math/integrands/common/power_product.h"

namespace reckon {
namespace {

constexpr size_t kMostLines = 4;  // Appell's function has so many singular points.

struct PoweredLine {
  Expr value;
  Expr slope;
  Expr offset;
  Expr exponent;
};
using PoweredLines = std::vector<PoweredLine>;

Expr tidy_parameter(const Expr& e) { return e.is_number() ? e : lighter(lighter(e, expand(e)), factored(e)); }

// Whatever the sizes of the parameters, if they are positive.
bool is_plainly_negative(const Expr& e) {
  if (!e.has_symbols()) return e.known(kNegative);
  return looks_negative(e) && !any_part(e, [](const Expr& part) { return part.is(Kind::add); });
}

class LinearPowers {
 public:
  LinearPowers(Expr f, PoweredLines lines, Expr x) : f_(std::move(f)), x_(std::move(x)), lines_(std::move(lines)) {
    Exprs exponents = {2};
    for (const PoweredLine& line : lines_) exponents.push_back(line.exponent);
    std::erase_if(lines_, [](const PoweredLine& line) { return line.exponent == 0; });
    if (const Expr total = tidy_parameter(-add(exponents)); total != 0) lines_.push_back({1, 0, 1, total});
  }

  std::optional<Expr> integral() {
    if (lines_.size() > kMostLines || has_simpler_form()) return std::nullopt;
    std::optional<std::tuple<long, bool, bool, size_t>> least;
    std::optional<Expr> best;
    for (size_t o = 0; o < lines_.size(); ++o) {
      const Expr& a = lines_[o].exponent;
      if (lines_[o].slope == 0 || (a.is_integer() && a.value() < 0)) continue;
      for (size_t h = 0; h < lines_.size(); ++h) {
        if (h == o) continue;
        // About 0, the root of x joins the factor that a change of variable left, and no jump remains.
        std::tuple<long, bool, bool, size_t> cost = {arguments_on_cut(o, h), lines_[o].value != x_,
                                                     lines_[h].slope != 0, 0};
        if (least && cost > *least) continue;
        const Expr form = about(o, h);
        std::get<size_t>(cost) = form.weight();
        if (!least || cost < *least) std::tie(least, best) = std::pair(cost, form);
      }
    }
    return best;
  }

 private:
  // With rational exponents and two branch points, the integral is elementary. Appell's function is also kept from
  // curves of genus 0 and 1, which the formula of Riemann and Hurwitz tells, since their integrals are at worst
  // elliptic.
  bool has_simpler_form() const {
    long branch_points = 0;
    Rational branching = 0;
    for (const PoweredLine& line : lines_) {
      if (!line.exponent.is_number()) return false;
      if (lines_.size() < kMostLines && line.exponent.value().get_den() > kMostZerosOfBinomial) return false;
      branch_points += line.exponent.is_integer() ? 0 : 1;
      branching += 1 - 1 / Rational(line.exponent.value().get_den());
    }
    return lines_.size() == kMostLines ? branching <= 2 : lines_.size() > 2 && branch_points <= 2;
  }

  Expr cross(size_t i, size_t j) {
    if (i > j) return -cross(j, i);
    const auto [known, is_new] = crosses_.try_emplace({i, j});
    if (is_new) known->second = factored(lines_[i].slope * lines_[j].offset - lines_[j].slope * lines_[i].offset);
    return known->second;
  }

  // The base of a root is positive where the integrand is real. A pole has either sign, and so is a poor horizon.
  long arguments_on_cut(size_t o, size_t h) {
    const auto is_pole = [](const PoweredLine& line) { return line.slope != 0 && line.exponent.is_integer(); };
    long count = is_pole(lines_[h]) ? 1 : 0;
    for (size_t j = 0; j < lines_.size(); ++j) {
      if (j != o && j != h && !is_pole(lines_[j]) && is_plainly_negative(cross(o, h) / cross(o, j))) ++count;
    }
    return count;
  }

  // Each product is made at once, since a number times a line alone would be multiplied out, and then not cancel.
  Expr about(size_t o, size_t h) {
    const Expr a = tidy_parameter(lines_[o].exponent + 1);
    const Expr c = tidy_parameter(lines_[o].exponent + 2);
    const Expr& origin = lines_[o].value;
    const Expr& horizon = lines_[h].value;
    const Expr front = mul({f_, origin, horizon, 1 / cross(o, h), 1 / factored(a)});
    std::vector<size_t> others;
    for (size_t j = 0; j < lines_.size(); ++j) {
      if (j != o && j != h) others.push_back(j);
    }
    if (others.empty()) return front;
    const auto index = [this](size_t j) { return tidy_parameter(-lines_[j].exponent); };
    const auto argument = [&](size_t j, size_t far) {
      return mul({cross(j, far), 1 / cross(j, o), origin, 1 / lines_[far].value});
    };
    // After Pfaff's transformation, which needs no piecewise constant and takes each z < 0 to z/(z - 1) in (0, 1).
    if (others.size() == 2) {
      const auto [j, k] = std::pair(others[0], others[1]);
      return front * call("appell_f1", {1, index(j), index(k), c, argument(h, j), argument(h, k)});
    }
    const size_t j = others[0];
    const Expr z = argument(j, h);
    const Expr b = index(j);
    const auto gauss = [&](const Expr& p, const Expr& q) { return call("hyper", {list({p, q}), list({c}), z}); };
    const auto times_gap = [&](const Expr& e, const Expr& power) {  // Times a whole power of 1 - z.
      return mul({e, pow(cross(o, h) / cross(o, j), power), pow(lines_[j].value, power), pow(horizon, -power)});
    };
    const Expr plain = b.is_integer() ? times_gap(front, b) : front * pow(lighter(times_gap(1, 1), 1 - z), b);
    return lighter(plain * gauss(b, a), times_gap(front, 1) * gauss(1, index(h)));  // By Euler's transformation.
  }

  Expr f_;
  Expr x_;
  PoweredLines lines_;
  std::map<std::pair<size_t, size_t>, Expr> crosses_;
};

// The two lines of a quadratic multiply to it, times their slope squared over its top coefficient.
std::optional<PoweredLines> lines_of_power(const Expr& base, const Expr& exponent, const Expr& x) {
  const Exprs c = *coefficients(base, x);
  if (c.size() == 2) return PoweredLines{{base, c[1], c[0], exponent}};
  if (c.size() != 3) return std::nullopt;
  const long scale = split_coefficient(c[1]).first.get_num() % 2 == 0 ? 1 : 2;
  const Expr slope = scale * c[2];
  const Expr middle = scale * c[1] / 2;
  const Expr root = sqrt(expand(middle * middle - scale * slope * c[0]));
  PoweredLines lines;
  for (const Expr& offset : {middle - root, middle + root})
    lines.push_back({slope * x + offset, slope, offset, exponent});
  return lines;
}

// A line keeps the constant factor that it has under its root, so that its powers join that root.
Expr as_under_root(PowerProduct& product, size_t place, const Expr& x) {
  for (const PowerProduct::Root& root : product.roots) {
    if (root.factors.power_of(place) == 1 && root.base.is(Kind::add) && slope_and_offset(root.base, x))
      return root.base;
  }
  return product.ring.shown(place);
}

PoweredLines with_power(PoweredLines lines, const PoweredLine& added) {
  const auto same = std::ranges::find_if(
      lines, [&added](const PoweredLine& l) { return expand(l.slope * added.offset - added.slope * l.offset) == 0; });
  if (same == lines.end()) {
    lines.push_back(added);
  } else {
    same->exponent = same->exponent + added.exponent;
  }
  return lines;
}

// The integral of rational*roots, where the roots are the product of the lines but for a piecewise constant.
std::optional<Expr> by_each_fraction(const Expr& rational, const Expr& roots, const PoweredLines& lines,
                                     const Expr& x) {
  std::vector<std::pair<Expr, PoweredLine>> multiples;
  Exprs terms;
  const auto [polynomial, fractions] = partial_fractions(rational, x);
  for (const auto& [above, base, power] : fractions) {
    const std::optional<PoweredLines> poles = lines_of_power(base, -power, x);
    if (!poles || (poles->size() == 2 && power > 1)) return std::nullopt;
    if (poles->size() == 1) multiples.emplace_back(above, poles->front());
    for (size_t k = 0; poles->size() == 2 && k < 2; ++k) {
      const auto& [pole, other] = std::tie((*poles)[k], (*poles)[1 - k]);
      const Expr divisor = coefficients(base, x)->back() * (other.offset - pole.offset);
      multiples.emplace_back(pow(pole.slope, 2) * substitute(above, x, -pole.offset / pole.slope) / divisor, pole);
    }
  }
  if (polynomial != 0 && lines.size() == 1) {
    const std::optional<Lowered> lowered = lower_powers(polynomial * roots, x);
    if (!lowered || lowered->remainder != 0) return std::nullopt;
    terms.push_back(lowered->algebraic);
  } else {
    PoweredLine line = *std::ranges::min_element(lines, {}, [](const PoweredLine& l) { return l.value.weight(); });
    const Exprs shifted = *coefficients(substitute(polynomial, x, (x - line.offset) / line.slope), x);
    for (size_t k = 0; k < shifted.size(); ++k) {
      line.exponent = static_cast<long>(k);
      if (cancel(shifted[k]) != 0) multiples.emplace_back(shifted[k], line);
    }
  }
  for (const auto& [coefficient, line] : multiples) {
    const Expr term = mul({lighter(coefficient, factored(coefficient)), roots, pow(line.value, line.exponent)});
    const std::optional<Expr> found = LinearPowers(term, with_power(lines, line), x).integral();
    if (!found) return std::nullopt;
    terms.push_back(*found);
  }
  return add(terms);
}

}  // namespace

std::optional<Expr> better_hypergeometric(const std::optional<Expr>& a, const std::optional<Expr>& b) {
  if (!a || !b) return a ? a : b;
  const auto cost = [](const Expr& e) {
    return std::tuple(has_call(e, "appell_f1"), contains(e, imaginary_unit()), e.weight());
  };
  return cost(*b) < cost(*a) ? b : a;
}

std::optional<Expr> of_linear_powers(const Expr& f, const Expr& x) {
  if (!PowerProduct::fits(f, x)) return std::nullopt;
  PowerProduct product(f, x, PowerProduct::Places::irreducible);
  PoweredLines roots;
  PoweredLines all;
  AtomProduct rational;
  Exprs exponents = {1};
  bool is_all_linear = true;
  for (const size_t place : product.places) {
    const Expr exponent = product.exponent_at(place);
    const auto lines = lines_of_power(as_under_root(product, place, x), exponent, x);
    is_all_linear = is_all_linear && lines && (lines->size() == 1 || !exponent.is_integer());
    if (exponent.is_integer()) rational.raise(place, exponent.integer().get_si());
    if (!lines && !exponent.is_integer()) return std::nullopt;
    for (const PoweredLine& line : lines.value_or(PoweredLines())) {
      all.push_back(line);
      if (exponent.is_integer()) continue;
      roots.push_back(line);
      exponents.push_back(exponent);
    }
  }
  if (roots.empty() || roots.size() > kMostLines) return std::nullopt;
  const std::optional<Expr> whole = is_all_linear ? LinearPowers(f, all, x).integral() : std::nullopt;
  if (rational.powers.empty() || (whole && !has_call(*whole, "appell_f1"))) return whole;
  Expr multiple = product.ring.shown(rational);
  Expr rest = product.times_roots(product.rational_part / rational);
  // If the roots fall off as 1/x, a simple pole takes the place of infinity, and adds no singular point.
  if (const Expr excess = expand(add(exponents)); excess.is_integer() && !rational.below().powers.empty()) {
    multiple = multiple * pow(roots.back().value, excess);
    rest = rest / pow(roots.back().value, excess);
    roots.back().exponent = roots.back().exponent - excess;
  }
  return better_hypergeometric(whole, by_each_fraction(multiple, rest, roots, x));
}

}  // namespace reckon
