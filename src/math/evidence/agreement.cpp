#include "math/evidence/agreement.h"

#include "math/arith/attempt.h"

namespace reckon {
namespace {

constexpr double kOrdersOfDetail = 8;  // Functions of a tiny part may differ only in a power of it, as high as this.
constexpr double kFewestOrders = 3;    // Agreement that is seen to no higher power than this does not count.
constexpr double kBitsBeyondDetail = 100;
constexpr double kMostBitsOfDetail = 16'384;  // As the kernel's enclosures have.

}  // namespace

Truth agree_in_detail(const Expr& a, const Expr& b, const Substitution& sample) {
  const Expr both = list({a, b});
  const double depth = both.has_decimals() ? 0 : depth_of_detail(both, to_point(sample));
  if (depth <= kShallowDetail) return Truth::yes;
  if (unless_refused([&] { return sign_in_detail(substitute(a - b, sample)); }) != 0) return Truth::no;
  if (depth > kMostBitsOfDetail) return Truth::unknown;
  const Precision working(std::lround(std::min(kOrdersOfDetail * depth + 2 * kBitsBeyondDetail, kMostBitsOfDetail)));
  const Point point = to_point(sample);
  const Ball first = enclose(a, point);
  const Ball gap = first - enclose(b, point);
  if (!gap.finite()) return Truth::unknown;
  if (!gap.may_be_zero()) return Truth::no;
  const double agreed_bits = (first.may_be_zero() ? 0 : first.log_size()) - gap.log_size();
  return agreed_bits > kFewestOrders * depth + kBitsBeyondDetail ? Truth::yes : Truth::unknown;
}

}  // namespace reckon
