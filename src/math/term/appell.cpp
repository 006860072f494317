// Euler's integral (DLMF 16.15.1) gives the function as
//
//     gamma(c)/(gamma(a)*gamma(c - a)) times the integral of t^(a - 1)*(1 - t)^(c - a - 1)*(1 - x*t)^-b1*(1 - y*t)^-b2
//
// from 0 to 1. The path is cut into pieces that are short beside their distance to the singular points, and Taylor's
// series is integrated on each. At the ends that is done term by term, which continues the integral to every a and c.
#include "math/term/appell.h"

#include <cmath>

#include "math/term/algebra.h"
#include "math/term/effort.h"
#include "math/term/function_parts.h"

namespace reckon {
namespace {

constexpr int kMostHalvingsOfPath = 400;         // Enough for arguments up to 10^100, or that near to 1.
constexpr double kLogOfLargestAppellIndex = 12;  // The number of terms grows with the parameters.
constexpr long kAppellGuardBits = 24;
constexpr double kLargestTaylorRatio = 0.51;  // Of a piece's reach to the radius of convergence.

struct LinearPower {  // (offset + slope*t)^exponent
  Ball offset;
  Ball slope;
  Ball exponent;
};

double size_of(const Ball& z) { return std::exp2(z.log_size()); }
Ball upper_size(const Ball& z) {
  Ball size;
  acb_get_abs_ubound_arf(arb_midref(acb_realref(static_cast<acb_ptr>(size))), z, precision());
  return size;
}

// The coefficients of the product of (1 + rate*s)^exponent, by its logarithmic derivative.
class PowersSeries {
 public:
  void multiply_by(Ball rate, const Ball& exponent) { parts_.push_back({std::move(rate), exponent, 0}); }
  const Ball& coefficient() const { return coefficient_; }

  void advance() {
    acb_zero(next_);
    for (Part& part : parts_) {
      acb_sub(part.sum, coefficient_, part.sum, precision());
      acb_mul(part.sum, part.sum, part.rate, precision());
      acb_addmul(next_, part.sum, part.exponent, precision());
    }
    acb_div_ui(coefficient_, next_, ++index_, precision());
    count_steps(1 + precision() / 256);
  }

  bool converges_quickly() const {
    return std::ranges::all_of(parts_, [](const Part& part) { return size_of(part.rate) <= kLargestTaylorRatio; });
  }

  // A number of terms, and a bound on the sum of the sizes of the others. With r the largest rate and b the sum of the
  // exponents' sizes, these are at most those of (1 - r*s)^-b, whose ratio is at most r*max(1, (b + n)/(n + 1)).
  std::pair<long, Ball> length_and_tail(long least) const {
    Ball r = 0;
    Ball b = 1;
    for (const Part& part : parts_) {
      arb_max(acb_realref(static_cast<acb_ptr>(r)), r.re(), upper_size(part.rate).re(), precision());
      b = b + upper_size(part.exponent);
    }
    const double rate = std::max(size_of(r), std::exp2(-static_cast<double>(std::min(precision(), 1000L))));
    const double order = size_of(b);
    long n = 0;
    for (double bits = 0; n < least || bits > -static_cast<double>(precision()); ++n)
      bits += std::log2(rate * (order + static_cast<double>(n)) / static_cast<double>(n + 1));
    const Precision rough(64);
    const Ball first = Ball::of(acb_pow_ui, r, n) * Ball::of(acb_rising_ui, b, n) / Ball::of(acb_rising_ui, Ball(1), n);
    const Ball gap = 1 - r * (b + n) / Ball(n + 1);
    return {n, gap.positive() ? first / gap : Ball::unknown()};
  }

 private:
  struct Part {
    Ball rate;
    Ball exponent;
    Ball sum;
  };
  std::vector<Part> parts_;
  Ball coefficient_ = 1;
  Ball next_;
  ulong index_ = 0;
};

Ball with_error(Ball value, const Ball& error, bool is_real) {
  if (!error.finite()) return Ball::unknown();
  if (!is_real) acb_add_error_arf(value, arb_midref(upper_size(error).re()));
  return is_real ? value.widened(error) : value;
}

class EulerIntegral {
 public:
  explicit EulerIntegral(std::vector<LinearPower> powers) : powers_(std::move(powers)) {
    std::erase_if(powers_, [](const LinearPower& power) { return acb_is_zero(power.exponent) != 0; });
  }

  // `from` may be an end of the whole path, and `to` is not.
  Ball along(const Ball& from, const Ball& to, bool from_end, int halvings = 0) const {
    const Ball middle = (from + to) / Ball(2);
    if (std::optional<Ball> piece = from_end ? about(from, to - from, true) : about(middle, to - middle, false))
      return *std::move(piece);
    if (halvings == kMostHalvingsOfPath) return Ball::unknown();
    const Ball first = along(from, middle, from_end, halvings + 1);
    return first.finite() ? first + along(middle, to, false, halvings + 1) : first;
  }

 private:
  // The integral over centre + reach*s, for s from 0 to 1 at an end, and from -1 to 1 elsewhere.
  std::optional<Ball> about(const Ball& centre, const Ball& reach, bool is_end) const {
    PowersSeries series;
    Ball order = 1;  // Of the integral at s = 0.
    bool is_real = true;
    std::vector<Ball> bases;
    for (const LinearPower& power : powers_) {
      const Ball base = power.offset + power.slope * centre;
      const Ball change = power.slope * reach;
      const bool vanishes = is_end && acb_is_zero(base) != 0;
      if (!vanishes && base.may_be_zero() && (is_end || acb_is_exact(base) == 0)) return Ball::unknown();
      if (vanishes) order = order + power.exponent;
      if (!vanishes) series.multiply_by(change / base, power.exponent);
      bases.push_back(vanishes ? change : base);
      is_real = is_real && base.is_real() && change.is_real() && power.exponent.is_real();
    }
    if (!series.converges_quickly()) return std::nullopt;
    // From there on, each term is divided by a number of size 1 or more.
    const auto [length, tail] = series.length_and_tail(std::lround(size_of(order)) + 2);
    Ball sum;
    for (long n = 0; n < length; ++n, series.advance()) {
      if (is_end || n % 2 == 0) acb_add(sum, sum, series.coefficient() / (order + n), precision());
    }
    Ball total = with_error(sum, tail, is_real) * reach * Ball(is_end ? 1 : 2);
    for (size_t i = 0; i < powers_.size(); ++i) total = total * Ball::of(acb_pow, bases[i], powers_[i].exponent);
    return total;
  }

  std::vector<LinearPower> powers_;
};

// The path must not cross the ray from 1/z to infinity. For z on the cut it passes below, but stays above the other
// ray.
std::optional<Ball> turning_point(const Ball& x, const Ball& y) {
  const Ball half = Ball::power_of_two(-1);
  if (!touches(Cut::from_one, x) || acb_is_one(x) != 0)
    return touches(Cut::from_one, y) && acb_is_one(y) == 0 ? turning_point(y, x) : half;
  if (!x.is_real() || (touches(Cut::from_one, y) && !y.is_real())) return std::nullopt;
  if (y.is_real() || arb_is_negative(y.im()) != 0 || y.negative()) return half - half * Ball::imaginary_unit();
  if (y.may_be_real()) return std::nullopt;
  const Ball depth = (y.imaginary_part() / upper_size(y) / Ball(4)).middle();
  return half - depth * Ball::imaginary_unit();
}

bool is_whole_and_not_positive(const Ball& a) { return acb_is_int(a) != 0 && !a.positive(); }

// For such an a, the double series ends.
Ball appell_polynomial(const Ball& a, const Ball& b1, const Ball& b2, const Ball& c, const Ball& x, const Ball& y) {
  PowersSeries series;
  series.multiply_by(-x, -b1);
  series.multiply_by(-y, -b2);
  Ball sum = 1;
  Ball weight = 1;
  for (long n = 0; (a + n).negative(); ++n) {
    series.advance();
    weight = weight * (a + n) / (c + n);
    sum = sum + weight * series.coefficient();
  }
  return sum;
}

Ball appell_ball(Balls args, bool analytic) {
  const auto& [a, b1, b2, c, x, y] = std::tie(args[0], args[1], args[2], args[3], args[4], args[5]);
  const auto is_large = [](const Ball& parameter) { return parameter.log_size() > kLogOfLargestAppellIndex; };
  if (std::any_of(args.begin(), args.begin() + 4, is_large)) return Ball::unknown();
  if (analytic && (touches(Cut::from_one, x) || touches(Cut::from_one, y))) return Ball::unknown();
  const Precision working(precision() + kAppellGuardBits);
  if (is_whole_and_not_positive(a)) return appell_polynomial(a, b1, b2, c, x, y);
  if (is_whole_and_not_positive(c - a)) {  // DLMF 16.16.8.
    return Ball::of(acb_pow, 1 - x, -b1) * Ball::of(acb_pow, 1 - y, -b2) *
           appell_polynomial(c - a, b1, b2, c, x / (x - 1), y / (y - 1));
  }
  const bool x_is_one = acb_is_one(x) != 0;
  const bool y_is_one = acb_is_one(y) != 0;
  if ((x_is_one || y_is_one) && !(c - a - (x_is_one ? b1 : 0) - (y_is_one ? b2 : 0)).positive()) return Ball::unknown();
  const std::optional<Ball> turn = turning_point(x, y);
  if (!turn) return Ball::unknown();
  const EulerIntegral integral({{0, 1, a - 1}, {1, -1, c - a - 1}, {1, -x, -b1}, {1, -y, -b2}});
  return (integral.along(0, *turn, true) - integral.along(1, *turn, true)) * Ball::of(acb_gamma, c) *
         Ball::of(acb_rgamma, a) * Ball::of(acb_rgamma, c - a);
}

// Where one variable drops out, it is Gauss's function.
std::optional<Expr> appell_value(std::string_view /*name*/, const Exprs& args) {
  const auto& [a, b1, b2, c, x, y] = std::tie(args[0], args[1], args[2], args[3], args[4], args[5]);
  const auto gauss = [&args](const Expr& b, const Expr& z) {
    return call("hyper", {list({args[0], b}), list({args[3]}), z});
  };
  if (a == 0) return 1;
  if (b1 == 0 || x == 0) return gauss(b2, y);
  if (b2 == 0 || y == 0) return gauss(b1, x);
  return x == y ? std::optional(gauss(b1 + b2, x)) : std::nullopt;
}

}  // namespace

Function appell_function() {
  return {.name = "appell_f1",
          .least = 6,
          .most = 6,
          .exact = appell_value,
          .derivatives =
              "?;?;?;?;u*v*appell_f1(u + 1, v + 1, w, p + 1, q, r)/p;u*w*appell_f1(u + 1, v, w + 1, p + 1, q, r)/p",
          .ball = appell_ball,
          .cut = Cut::everywhere,
          .latex = R"(F_1\left(#1; #2, #3; #4; #5, #6\right))"};
}

}  // namespace reckon
