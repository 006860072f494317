// A constant that is built by arithmetic and roots is U/L for algebraic integers, in a field whose degree D is at most
// the product of the indices of its roots. Bounds u and l on all their conjugates follow from its shape. The norm of U
// is a whole number, so the constant is 0 or has a size of at least 1/(u^(D - 1)*l). This is the bound of Burnikel,
// Funke, Mehlhorn, Schirra and Schmitt.
#include <algorithm>
#include <set>
#include "math/arith/enclose.h"
#include "math/kernel/special_forms.h"

namespace reckon {
namespace {

constexpr long kMostBitsOfRootBound = 200'000;  // A root then takes some milliseconds.
constexpr long kSpareBitsOfRootBound = 256;     // For rounding errors.

// Base-2 logarithms of u and l, rounded up.
struct ConjugateBits {
  Integer above;
  Integer below;
};

class RootBound {
 public:
  std::optional<ConjugateBits> of(const Expr& e) {
    if (e.is_number()) return ConjugateBits{bits(e.value().get_num()), bits(e.value().get_den())};
    if (e == imaginary_unit()) return of_power(-1, Rational(1, 2));
    if (e.is(Kind::pow) && e[1].is_number()) return of_power(e[0], e[1].value());
    if (!e.is(Kind::add) && !e.is(Kind::mul)) return std::nullopt;
    std::optional<ConjugateBits> total = of(e[0]);
    for (size_t i = 1; total && i < e.size(); ++i) {
      const std::optional<ConjugateBits> next = of(e[i]);
      if (!next) return std::nullopt;
      if (e.is(Kind::mul)) {
        total->above += next->above;
      } else {
        total->above = std::max<Integer>(total->above + next->below, total->below + next->above) + 1;
      }
      total->below += next->below;
    }
    return total;
  }

  Integer degree() const {
    Integer product = 1;
    for (const auto& root : roots_) product *= root.second;
    return product;
  }

 private:
  static Integer bits(const Integer& n) { return ::abs(n) <= 1 ? 0 : mpz_sizeinbase(n.get_mpz_t(), 2); }

  std::optional<ConjugateBits> of_power(const Expr& base, const Rational& exponent) {
    std::optional<ConjugateBits> own = of(base);
    if (!own) return std::nullopt;
    // The root of U/L is that of U*L^(k - 1), over L.
    const Integer& index = exponent.get_den();
    roots_.emplace(base, index);
    own->above = (own->above + (index - 1) * (own->below + 1)) / index;
    if (exponent < 0) std::swap(own->above, own->below);
    const Integer times = ::abs(exponent.get_num());
    return ConjugateBits{own->above * times, own->below * times};
  }

  std::set<std::pair<Expr, Integer>> roots_;
};

}  // namespace

bool is_below_root_bound(const Expr& e) {
  RootBound bound;
  const std::optional<ConjugateBits> sizes = bound.of(e);
  if (!sizes || e.known(kNonzero)) return false;
  const Integer gap = (bound.degree() - 1) * sizes->above + sizes->below;
  const Integer bits = gap + sizes->above + sizes->below + kSpareBitsOfRootBound;
  if (bits > kMostBitsOfRootBound) return false;
  const Precision working(bits.get_si());
  // A finite ball also shows that nothing is divided by 0.
  const Ball value = enclose(e);
  const Ball square = value.real_part() * value.real_part() + value.imaginary_part() * value.imaginary_part();
  return value.finite() && (Ball::power_of_two(-2 * gap.get_si()) - square).positive();
}

}  // namespace reckon
