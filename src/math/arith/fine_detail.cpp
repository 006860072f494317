#include "math/arith/fine_detail.h"

#include <cmath>
#include <numbers>
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/range_finder.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

constexpr long kBitsOfSizes = 128;
constexpr int kSaturatedFrom = 8;  // Of an argument. Below it, no function is within 30 digits of its limit.

struct Saturation {
  Heads heads;
  double bits;  // Far out at u, the function is within 2^-(bits*u^power) of its limit or its leading term.
  int power;
};
constexpr std::array kSaturations = std::to_array<Saturation>({
    {"sinh cosh tanh coth sech csch Shi Chi besseli", 2 * std::numbers::log2e, 1},
    {"fibonacci lowergamma", std::numbers::log2e, 1},
    {"erf erfc", std::numbers::log2e, 2},
    {"zeta polylog", 1, 1},
});

struct UnsaturatedForm {
  Head head;
  std::string_view form;
};
// For a large u > 0. The other side follows by parity, which is applied as the term is built.
constexpr std::array kWithoutSaturation = std::to_array<UnsaturatedForm>({
    {"tanh", "1 - 2/(exp(2*u) + 1)"},
    {"coth", "1 + 2/(exp(2*u) - 1)"},
    {"sinh", "(exp(u) - exp(-u))/2"},
    {"cosh", "(exp(u) + exp(-u))/2"},
    {"atan", "pi/2 - atan(1/u)"},
    {"erf", "1 - erfc(u)"},
    {"zeta", "1 + zeta(u, 2)"},
});

class DetailGauge {
 public:
  explicit DetailGauge(const Point& point) : point_(point) {}

  double depth(const Expr& e) {
    if (e.size() == 0 || e.is_call("root_of")) return 0;
    const bool is_applied = is_scalar(e) && (e.is(Kind::call) || (e.is(Kind::pow) && !e[1].is_number()));
    double largest = -HUGE_VAL;
    for (const Expr& term : e.is(Kind::add) ? e.args() : Exprs())
      largest = std::max(largest, size(term).value_or(largest));
    double deepest = 0;
    Exprs parts;
    for (const Expr& arg : e.args())
      std::ranges::copy(is_applied && arg.is_list() ? arg.args() : Exprs{arg}, std::back_inserter(parts));
    for (const Expr& part : parts) {
      const std::optional<double> own = e.is(Kind::add) || is_applied ? size(part) : std::nullopt;
      deepest = std::max(deepest, depth(part) + (!own ? 0 : is_applied ? std::abs(*own) : largest - *own));
    }
    return deepest + saturation(e);
  }

 private:
  std::optional<double> size(const Expr& e) {
    if (const auto known = sizes_.find(e); known != sizes_.end()) return known->second;
    const Ball value = is_scalar(e) ? enclose(e, point_) : Ball::unknown();
    // A ball around 0 bounds the size, unless it is just the noise of a true 0.
    const bool is_seen = !value.may_be_zero() || (e.is(Kind::pow) && acb_is_zero(value) == 0 && e[0].known(kNonzero));
    return sizes_[e] = value.finite() && is_seen ? std::optional(value.log_size()) : std::nullopt;
  }

  double saturation(const Expr& e) {
    for (const auto& [heads, bits, power] : kSaturations) {
      if (!e.is_among(heads)) continue;
      const std::optional<double> argument = size(e.is_among("zeta polylog") ? e[0] : e.args().back());
      const bool only_decays = e.is_call("erfc") && enclose(e[0], point_).positive();
      if (argument && !only_decays) return bits * std::exp2(power * *argument);
    }
    return 0;
  }

  const Point& point_;
  std::map<Expr, std::optional<double>> sizes_;
};

}  // namespace

double depth_of_detail(const Expr& e, const Point& point) {
  const Precision working(kBitsOfSizes);
  return DetailGauge(point).depth(e);
}

Expr without_saturation(const Expr& constant) {
  const auto is_far_out = [](const Expr& u) {
    const Ball value = enclose(u);
    return value.is_real() && (value - kSaturatedFrom).positive();
  };
  const Expr split = rewrite_up(constant, [&](const Expr& part) {
    if (!part.is(Kind::call) || part.size() != 1) return part;
    if (part.is_call("erfc") && is_far_out(-part[0])) return 2 - call("erfc", {-part[0]});
    for (const auto& [head, form] : kWithoutSaturation) {
      if (part.is_call(head) && is_far_out(part[0])) return formula(form, part.args());
    }
    return part;
  });
  return split == constant ? constant : within(kGlance, [&] { return std::optional(expand(split)); }).value_or(split);
}

int sign_in_detail(const Expr& constant) {
  const auto sign_by_range = [](const Expr& e) {
    const Precision working(kBitsOfSizes);
    const std::optional<RealRange> range = RangeFinder().plain(e, {});
    return range && range->is_smooth && range->excludes_zero() ? range->weak_sign() : 0;
  };
  if (constant.has_decimals()) return 0;
  return unless_refused([&] {
    const int plain = sign_by_range(constant);
    const Expr split = plain == 0 ? without_saturation(constant) : constant;
    return split == constant ? plain : sign_by_range(split);
  });
}

}  // namespace reckon
