#include "math/arith/enclose.h"

#include <acb_hypgeom.h>

#include <cmath>
#include <unordered_map>

#include "math/arith/complex_roots.h"
#include "math/arith/incomplete.h"
#include "math/arith/region_bounds.h"
#include "math/term/effort.h"
#include "math/term/elliptic_functions.h"
#include "math/term/function_parts.h"

namespace reckon {
namespace {

Ball constant_named(const std::string& name) {
  Ball value;
  arb_ptr real = acb_real_ptr(value);
  if (name == "pi") {
    arb_const_pi(real, precision());
  } else if (name == "e") {
    arb_const_e(real, precision());
  } else if (name == "euler_gamma") {
    arb_const_euler(real, precision());
  } else if (name == "catalan_constant") {
    arb_const_catalan(real, precision());
  } else if (name == "i") {
    acb_onei(value);
  } else {
    acb_indeterminate(value);
  }
  return value;
}

Truth compare_with_zero(const std::string& head, const Ball& gap) {
  if (!gap.finite()) return Truth::unknown;
  const bool zero = acb_is_zero(gap) != 0;
  if (head == "=" || head == "!=")
    return !zero && gap.may_be_zero() ? Truth::unknown : zero == (head == "=") ? Truth::yes : Truth::no;
  if (zero) return head.size() == 2 ? Truth::yes : Truth::no;
  if (!gap.positive() && !gap.negative()) return Truth::unknown;
  return gap.positive() == (head[0] == '>') ? Truth::yes : Truth::no;
}

// Arb's functions take about the power 3/2 of the precision.
long steps_of_a_function() {
  constexpr double kBitsOfOneStep = 64;
  return std::lround(std::pow(static_cast<double>(precision()) / kBitsOfOneStep, 1.5));
}

// The remainder and the incomplete beta function appear in terms, but are no functions of the language.
Ball enclose_function(const Expr& call, const std::vector<Ball>& a, bool analytic) {
  if (call.is_call("mod")) return a[0] - a[1] * find_function("floor")->ball({a[0] / a[1]}, analytic);
  if (call.is_call("betainc") && !analytic) {
    std::optional<Ball> value = real_regularized_beta(a[0], a[1], a[2]);
    return value ? *std::move(value) : Ball::of(acb_hypgeom_beta_lower, a[0], a[1], a[2], 1);
  }
  if (call.is_among("uppergamma lowergamma") && !analytic) {
    if (auto value = real_incomplete_gamma(call.is_call("uppergamma"), a[0], a[1])) return *std::move(value);
  }
  if (auto value = enclose_over_region(call, a, analytic)) return *std::move(value);
  const Function* function = find_function(call);
  if (function == nullptr || function->ball == nullptr || (analytic && touches(function->cut, a.back())))
    return Ball::unknown();
  return function->ball(a, analytic);
}

// Arb takes limits where Gauss's parameters differ by whole numbers, which inexact balls such as 1/3 and 4/3 cannot
// show.
int whole_differences(const Expr& gauss) {
  const auto& [a, b, c] = std::tie(gauss[0][0], gauss[0][1], gauss[1][0]);
  if (a.is_integer() && b.is_integer() && c.is_integer()) return 0;
  const auto flag_if_whole = [](const Expr& e, int flag) {
    const auto opened = [](const Expr& term) {  // (m + n)/n is m/n + 1.
      const Exprs factors = factors_of(term);
      const auto sum = std::ranges::find(factors, Kind::add, &Expr::kind);
      return sum == factors.end() ? term : add(mapped(sum->args(), [&](const Expr& t) {
        return mul({t, term / *sum});
      }));
    };
    return add(mapped(terms_of(e), opened)).is_integer() ? flag : 0;
  };
  return flag_if_whole(a - b, ACB_HYPGEOM_2F1_AB) | flag_if_whole(a - c, ACB_HYPGEOM_2F1_AC) |
         flag_if_whole(b - c, ACB_HYPGEOM_2F1_BC) | flag_if_whole(a + b - c, ACB_HYPGEOM_2F1_ABC);
}

class BallEvaluator {
 public:
  BallEvaluator(const Point& point, bool analytic) : point_(point), analytic_(analytic) {}

  Ball value(const Expr& e) {
    count_steps(1);
    switch (e.kind()) {
      case Kind::number:
        return Ball(e.value());
      case Kind::decimal:
        return Ball(e.value()).widened(Ball(e.radius()));
      case Kind::constant:
        return constant_named(e.name());
      case Kind::symbol:
        for (auto entry = point_.rbegin(); entry != point_.rend(); ++entry) {
          if (entry->first.hash() == e.hash() && entry->first.name() == e.name()) return entry->second;
        }
        return Ball::unknown();
      case Kind::add:
      case Kind::mul: {
        Ball total = value(e[0]);
        for (size_t i = 1; i < e.size(); ++i)
          (e.is(Kind::add) ? acb_add : acb_mul)(total, total, value(e[i]), precision());
        return total;
      }
      case Kind::pow:
        if (e[1].is_integer()) return whole_power(value(e[0]), e[1].integer());
        [[fallthrough]];
      case Kind::call: {
        if (const auto known = costly_.find(e); known != costly_.end()) return known->second;
        count_steps(steps_of_a_function());
        return costly_[e] = e.is(Kind::pow) ? power(e[0], e[1]) : function(e);
      }
      default:
        return Ball::unknown();
    }
  }

  Truth truth(const Expr& condition) {
    if (condition.is(Kind::constant)) return condition.name() == "true" ? Truth::yes : Truth::no;
    if (is_relation(condition)) {
      const bool ordering = condition.name()[0] == '<' || condition.name()[0] == '>';
      if (ordering && (is_infinite(condition[0]) || is_infinite(condition[1]))) {
        const bool rises = condition[1] == infinity() || condition[0] == -infinity();
        return rises == (condition.name()[0] == '<') ? Truth::yes : Truth::no;
      }
      const Ball left = value(condition[0]);
      const Ball right = value(condition[1]);
      if (ordering && !analytic_ && left.finite() && right.finite() && !(left.may_be_real() && right.may_be_real()))
        return Truth::no;
      return compare_with_zero(condition.name(), left - right);
    }
    if (!condition.is_call("and") && !condition.is_call("or")) return Truth::unknown;
    const Truth decisive = condition.is_call("or") ? Truth::yes : Truth::no;
    Truth outcome = condition.is_call("or") ? Truth::no : Truth::yes;
    for (const Expr& part : condition.args()) {
      const Truth own = truth(part);
      if (own == decisive) return own;
      if (own == Truth::unknown) outcome = own;
    }
    return outcome;
  }

 private:
  static Ball whole_power(const Ball& base, const Integer& exponent) {
    return Ball::of(acb_pow_fmpz, base, Fmpz(exponent));
  }

  Ball power(const Expr& base, const Expr& exponent) {
    if (base.is_constant("e")) return Ball::of(acb_exp, value(exponent));
    const Ball inner = value(base);
    if (base == -1) return Ball::of(acb_exp_pi_i, value(exponent));
    const bool analytic = analytic_ && base.has_symbols();  // A constant may lie on the cut.
    if (exponent.is_number() && exponent.value().get_den() == 2) {
      return whole_power(Ball::of(acb_sqrt_analytic, inner, analytic), exponent.integer());
    }
    if (exponent.is_number() && exponent.value() > 0 && inner.finite() && inner.may_be_zero() && !analytic) {
      Ball result;  // Arb gives no bound around 0.
      acb_add_error_mag(result, arb_radref(Ball(0).widened(size_bound(inner, exponent)).re()));
      return result;
    }
    return Ball::of(acb_pow_analytic, inner, value(exponent), analytic);
  }

  Ball size_bound(const Ball& inner, const Expr& exponent) {
    if (acb_is_zero(inner) != 0) return 0;
    const auto bits = static_cast<long>(std::clamp(inner.log_size() + 1, -1e15, 1e15));
    return Ball::of(acb_pow, Ball::power_of_two(bits), value(exponent));
  }

  Ball hypergeometric(const Expr& e) {
    BallArray upper(e[0].size());
    BallArray lower(e[1].size());
    for (size_t i = 0; i < e[0].size(); ++i) acb_set(upper.data() + i, value(e[0][i]));
    for (size_t i = 0; i < e[1].size(); ++i) acb_set(lower.data() + i, value(e[1][i]));
    const Ball z = value(e[2]);
    if (analytic_ && upper.size() > lower.size() && z.may_be_real() && !(1 - z).positive()) return Ball::unknown();
    if (upper.size() == 2 && lower.size() == 1)
      return Ball::of(acb_hypgeom_2f1, upper.data(), upper.data() + 1, lower.data(), z, whole_differences(e));
    Ball sum = Ball::of(acb_hypgeom_pfq, upper.data(), upper.size(), lower.data(), lower.size(), z, 0);
    if (sum.finite() || upper.size() != 2 || lower.size() != 0) return sum;
    // This series diverges, and stands for Tricomi's function. Its cut is the positive line.
    if (analytic_ && z.may_be_real() && !z.negative()) return Ball::unknown();
    const Ball a = value(e[0][0]);
    const Ball far = -Ball(1) / z;
    // Arb needs to see that the difference is exactly whole, where it is.
    return Ball::of(acb_pow, far, a) * Ball::of(acb_hypgeom_u, a, value(e[0][0] - e[0][1] + 1), far);
  }

  Ball function(const Expr& e) {
    if (e.is_call("hyper")) return hypergeometric(e);
    if (e.is_call("root_of")) return nearest_root(e[0], value(e[1]).middle());
    if (e.is_call("piecewise")) {
      for (size_t i = 0; i + 1 < e.size(); i += 2) {
        const Truth taken = truth(e[i]);
        if (taken != Truth::no) return taken == Truth::yes ? value(e[i + 1]) : Ball::unknown();
      }
      return value(e.args().back());
    }
    std::vector<Ball> args;
    for (const Expr& arg : e.args()) {
      args.push_back(value(arg));
      if (!args.back().finite()) return Ball::unknown();
    }
    if (const std::optional<Expr> sine = analytic_ ? std::nullopt : sine_of_amplitude(e))
      return elliptic_from_sine(e, args, value(*sine));
    return enclose_function(e, args, analytic_ && e.has_symbols());
  }

  struct Hash {
    size_t operator()(const Expr& e) const { return e.hash(); }
  };
  const Point& point_;
  bool analytic_;
  std::unordered_map<Expr, Ball, Hash> costly_;
};

}  // namespace

Ball enclose(const Expr& e, const Point& point, bool analytic) { return BallEvaluator(point, analytic).value(e); }
Truth holds(const Expr& condition, const Point& point) { return BallEvaluator(point, false).truth(condition); }

Point to_point(const Substitution& values) {
  Point point;
  for (const auto& [symbol, value] : values) point.emplace_back(symbol, enclose(value));
  return point;
}

Point with(Point point, const Expr& x, Ball value) {
  point.emplace_back(x, std::move(value));
  return point;
}

Ball accurately(const std::function<Ball()>& compute, long bits, long most) {
  for (long working = bits + 32;; working *= 3) {
    const Precision raised(working);
    Ball value = compute();
    const bool vanishes = value.log_size() < static_cast<double>(-4 * bits) && working > 4 * bits;
    if ((value.finite() && value.accuracy() >= bits) || vanishes || working * 3 > most) return value;
  }
}

double to_double(const Expr& constant) {
  if (is_infinite(constant)) return constant == infinity() ? HUGE_VAL : -HUGE_VAL;
  const Ball value = accurately([&constant] { return enclose(constant); }, 53, 1000);
  return value.may_be_real() ? value.to_double() : std::nan("");
}

}  // namespace reckon
