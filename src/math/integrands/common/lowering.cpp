// The integrand is N*P, where N is a polynomial and P is the product of q^e over the places q. With Q the product of
// the places, and W the sum of (e + 1)*q'*Q/q, each polynomial c gives the identity
//
//     (c*Q*P)' = (c'*Q + c*W)*P.
//
// One choice of c leaves a multiple of q for N, which raises that exponent. Another cancels the top term of N. An
// exponent is lowered by moving q into N. Only the logarithmic derivative of P is used, so this holds on every branch.
#include "math/integrands/common/lowering.h"

#include "math/arith/polynomial.h"
#include "math/integrands/common/power_product.h"

namespace reckon {
namespace {

constexpr long kMostLoweringSteps = 1000;  // Each may give a term.
constexpr double kLongestJoinedPart =
    3000;  // Terms, before any cancel. A longer numerator loses to the separate terms.

struct LoweredTerm {  // Times the roots.
  AtomProduct factors;
  Poly rest;
};

// A polynomial that is `times` another one, modulo a place.
struct Residue {
  Poly value;
  Poly times;
};

class Lowering {
 public:
  // The powers of polynomials may stay as places, so that the terms show them, or else be multiplied out.
  Lowering(PowerProduct& product, const std::vector<size_t>& kept_powers)
      : product_(product), ring_(product.ring), scale_(product.rational_part), numerator_(ring_.number(1)) {
    for (const size_t atom : product.places) {
      const Expr from_roots = product.exponent_from_roots(atom);
      places_.push_back({atom, from_roots, ring_.ratio(from_roots)});
      const Poly& below = places_.back().from_roots_as_ratio.below;
      if (!below.is_one()) denominator_ = denominator_ * below / gcd(denominator_, below);
    }
    for (const Place& place : places_) {
      if (place.is_whole() && exponent(place) > 0 && std::ranges::count(kept_powers, place.atom) == 0)
        lower(place, exponent(place).get_num().get_si());
    }
    drop_regular_places();
  }

  void run() {
    const bool is_numeric = std::ranges::all_of(places_, [](const Place& p) { return p.from_roots.is_number(); });
    // Beside a symbolic exponent, moving a root gains nothing.
    const auto moves = [&](const Place& place) { return place.is_whole() || is_numeric; };
    for (const bool whole : {true, false}) {
      for (const Place& place : places_) {
        while (!is_done() && place.is_whole() == whole && moves(place) && exponent(place) < -1) {
          if (is_numeric) lower_as_by_parts();
          raise(place);
        }
      }
    }
    while (!is_done() && !is_numeric && has_resonance()) raise(lowest_root());
    while (!is_done()) {
      drop_regular_places();
      cancel_top_terms();
      const Place* next = highest_place();
      if (next == nullptr || !moves(*next)) break;
      lower(*next, 1);
    }
  }

  Expr algebraic_part() {
    const std::optional<LoweredTerm> whole = terms_.size() > 1 ? joined() : std::nullopt;
    if (!whole) return separate_terms();
    const Expr one = shown(*whole);
    // Each separate term repeats the roots.
    return one.weight() <= terms_.size() * product_.times_roots({}).weight() ? one : lighter(one, separate_terms());
  }

  Expr remainder() {
    if (is_done()) return 0;
    for (const Place& place : places_) {
      if (place.is_whole()) scale_.raise(place.atom, ring_.take_out(place.atom, numerator_));
    }
    return product_.times_roots(scale_) * ring_.collected(numerator_);
  }

 private:
  struct Place {
    size_t atom;
    Expr from_roots;
    Ratio from_roots_as_ratio;
    bool is_whole() const { return from_roots.is_integer(); }
  };

  bool is_done() const { return numerator_.is_zero(); }
  const Poly& poly(const Place& place) const { return ring_.poly(place.atom); }
  // Of a symbolic one, the term that is a number.
  Rational exponent(const Place& place) const {
    Rational total = scale_.power_of(place.atom);
    for (const Expr& term : terms_of(place.from_roots)) {
      if (term.is_number()) total += term.value();
    }
    return total;
  }
  Poly pivot(const Place& place) const {  // e + 1, cleared of denominators as all of W is.
    const auto& [above, below] = place.from_roots_as_ratio;
    const Poly sum = above + below * ring_.number(scale_.power_of(place.atom) + 1);
    return denominator_.is_one() ? sum : sum * (denominator_ / below);
  }

  void drop_regular_places() {
    const size_t dropped = std::erase_if(places_, [&](const Place& p) { return p.is_whole() && exponent(p) == 0; });
    if (dropped == 0 && !shares_.empty()) return;
    all_places_ = ring_.number(1);
    for (const Place& place : places_) all_places_ = all_places_ * poly(place);
    shares_.clear();
    for (const Place& place : places_)
      shares_.emplace(place.atom, ring_.slope(poly(place)) * (all_places_ / poly(place)));
  }

  // If the exponents allow a term to have a lower degree than expected, some top term could not be cancelled.
  bool has_resonance() const {
    Exprs degrees;
    for (const Place& place : places_)
      degrees.push_back(ring_.degree(poly(place)) * (place.from_roots + (scale_.power_of(place.atom) + 1)));
    const Expr total = expand(add(degrees));
    return total.is_integer() && total.value() <= 0;
  }

  const Place& lowest_root() const {
    return *std::ranges::min_element(places_, {}, [&](const Place& p) { return std::pair(p.is_whole(), exponent(p)); });
  }

  const Place* highest_place() const {
    const Place* found = nullptr;
    for (const Place& place : places_) {
      if (exponent(place) <= 0) continue;
      if (place.is_whole()) return &place;
      if (found == nullptr || exponent(place) > exponent(*found)) found = &place;
    }
    return found;
  }

  void lower(const Place& place, long by) {
    numerator_ = numerator_ * poly(place).power(by);
    scale_.raise(place.atom, -by);
  }

  // Where N has room for it, the step that raises one exponent lowers another too.
  void lower_as_by_parts() {
    const Place* next = highest_place();
    if (next != nullptr && ring_.degree(numerator_) + ring_.degree(poly(*next)) < ring_.degree(all_places_))
      lower(*next, 1);
  }

  Poly derivative_of_term(const Poly& c) const {
    Poly w = ring_.number(0);
    for (const Place& place : places_) w = w + pivot(place) * shares_.at(place.atom);
    return c.is_one() ? w : denominator_ * ring_.slope(c) * all_places_ + c * w;
  }

  // Takes the term of weight*c away. The caller takes the content out of N.
  void take_term(const AtomProduct& weight, const Poly& derivative, LoweredTerm c) {
    c.factors = c.factors * scale_ * weight;
    if (!denominator_.is_one()) c.factors = c.factors * ring_.factored(denominator_);
    for (const Place& place : places_) c.factors.raise(place.atom, 1);
    terms_.push_back(std::move(c));
    const AtomProduct below = weight.below();
    numerator_ = numerator_ * ring_.multiplied(below) - derivative * ring_.multiplied(weight.above());
    scale_ = scale_ / below;
  }

  void tidy_numerator() {
    numerator_ = ring_.with_relations(std::move(numerator_));
    if (!is_done()) scale_ = scale_ * ring_.take_content(numerator_);
  }

  void reduce(Residue& a, const Residue& b) const {
    const Poly top = ring_.leading(b.value);
    for (long gap = 0; (gap = ring_.degree(a.value) - ring_.degree(b.value)) >= 0;) {
      const Poly factor = ring_.leading(a.value) * ring_.x_to_the(gap);
      a = {a.value * top - b.value * factor, a.times * top - b.times * factor};
    }
  }

  // A multiple of q'*Q/q that is constant modulo q, by Euclid's algorithm without fractions.
  Residue inverse_at(const Place& place) const {
    Residue a = {shares_.at(place.atom), ring_.number(1)};
    Residue b = {poly(place), ring_.number(0)};
    for (reduce(a, b); ring_.degree(a.value) > 0; reduce(a, b)) {
      const Poly common = gcd(ring_.content(a.value), ring_.content(a.times));
      a = std::exchange(b, {a.value / common, a.times / common});
    }
    return a;
  }

  void raise(const Place& place) {
    if (!inverse_ || inverse_->first != place.atom) inverse_.emplace(place.atom, inverse_at(place));
    const Residue& inverse = inverse_->second;
    Residue c = {numerator_ * inverse.times, ring_.number(1)};
    reduce(c, {poly(place), ring_.number(0)});
    const AtomProduct divisor = ring_.factored(inverse.value) * ring_.factored(pivot(place)) * ring_.factored(c.times);
    if (!c.value.is_zero() && ring_.with_relations(c.value).is_zero()) {
      numerator_ = numerator_ * ring_.multiplied(divisor) - derivative_of_term(c.value);
      scale_ = scale_ / divisor;
    } else if (!c.value.is_zero()) {
      const AtomProduct weight = ring_.take_content(c.value) / divisor;
      take_term(weight, derivative_of_term(c.value), {{}, c.value});
    }
    numerator_ = numerator_ / poly(place);
    scale_.raise(place.atom, 1);
    tidy_numerator();
  }

  // Over a lone linear root, its own powers give the shortest terms.
  size_t basis() {
    const auto is_root = [](const Place& place) { return !place.is_whole(); };
    const auto root = std::ranges::find_if(places_, is_root);
    const bool is_lone_line = std::ranges::count_if(places_, is_root) == 1 && ring_.degree(poly(*root)) == 1;
    return is_lone_line ? root->atom : ring_.atom(ring_.x_to_the(1));
  }

  void cancel_top_terms() {
    for (long k = 0; !is_done() && (k = ring_.degree(numerator_) - ring_.degree(all_places_) + 1) >= 0;) {
      AtomProduct c;
      c.raise(basis(), k);
      const Poly derivative = derivative_of_term(ring_.multiplied(c));
      const AtomProduct divisor = ring_.factored(ring_.coefficient(derivative, ring_.degree(numerator_)));
      take_term(ring_.factored(ring_.leading(numerator_)) / divisor, derivative, {c, ring_.number(1)});
      tidy_numerator();
    }
  }

  std::optional<LoweredTerm> joined() {
    AtomProduct common = terms_[0].factors;
    common.unit = 1;
    for (const LoweredTerm& term : terms_) common = common / (term.factors / common).below();
    double length = 0;
    for (const LoweredTerm& term : terms_) {
      auto own = static_cast<double>(term.rest.length());
      for (const auto& [atom, power] : (term.factors / common).powers)
        own *= static_cast<double>(1 + power * (ring_.poly(atom).length() - 1));
      length += own;
    }
    if (ring_.has_parameters() && length > kLongestJoinedPart) return std::nullopt;
    Poly sum = ring_.number(0);
    for (const LoweredTerm& term : terms_) sum = sum + term.rest * ring_.multiplied(term.factors / common);
    sum = ring_.with_relations(std::move(sum));
    if (sum.is_zero()) return std::nullopt;
    common = common * ring_.take_content(sum);
    return LoweredTerm{common, sum};
  }

  Expr shown(LoweredTerm term) {
    if (!term.rest.is_one()) {
      for (const size_t atom : product_.places) term.factors.raise(atom, ring_.take_out(atom, term.rest));
      const size_t x = ring_.atom(ring_.x_to_the(1));
      term.factors.raise(x, ring_.take_out(x, term.rest));
    }
    return product_.times_roots(term.factors) * ring_.collected(term.rest);
  }

  Expr separate_terms() {
    Exprs terms;
    for (const LoweredTerm& term : terms_) terms.push_back(shown(term));
    return add(terms);
  }

  PowerProduct& product_;
  AtomRing& ring_;
  AtomProduct scale_;  // What is left is scale*N times the roots as they were given.
  Poly numerator_;
  Poly denominator_ = ring_.number(1);  // Of the exponents.
  Poly all_places_ = ring_.number(1);
  std::vector<Place> places_;
  std::map<size_t, Poly> shares_;  // q'*Q/q
  std::optional<std::pair<size_t, Residue>> inverse_;
  std::vector<LoweredTerm> terms_;
};

bool takes_too_many_steps(const PowerProduct& product) {
  const auto is_singular = [&product](size_t place) {
    const Expr exponent = product.exponent_at(place);
    return !exponent.is_integer() || exponent.value() < 0;
  };
  const bool has_lone_root = std::ranges::count_if(product.places, is_singular) == 1;
  Rational steps = 0;
  for (const size_t place : product.places) {
    // Beside a polynomial, the exponent of a linear root is not stepped through.
    if (has_lone_root && is_singular(place) && product.degree(place) == 1) continue;
    for (const Expr& term : terms_of(product.exponent_at(place))) {
      if (term.is_number()) steps += ::abs(term.value());
    }
  }
  return steps > kMostLoweringSteps;
}

// With parameters, such a power can be much shorter than its expansion.
std::vector<size_t> powers_worth_keeping(const PowerProduct& product) {
  std::vector<size_t> kept;
  long singular_degree = 0;
  for (const size_t place : product.places) {
    const Expr exponent = product.exponent_at(place);
    if (!exponent.is_integer() || exponent.value() < 0) {
      singular_degree += product.degree(place);
    } else if (exponent.value() > 1 && product.ring.poly(place).length() > 1) {
      kept.push_back(place);
    }
  }
  return product.ring.has_parameters() && singular_degree > 1 ? kept : std::vector<size_t>();
}

}  // namespace

std::optional<Lowered> lower_powers(const Expr& f, const Expr& x) {
  if (!PowerProduct::fits(f, x)) return std::nullopt;
  PowerProduct product(f, x);
  if (takes_too_many_steps(product)) return std::nullopt;
  Lowering expanded(product, {});
  expanded.run();
  Lowered found = {expanded.algebraic_part(), expanded.remainder()};
  if (const std::vector<size_t> kept = powers_worth_keeping(product); !kept.empty() && found.algebraic != 0) {
    Lowering in_place(product, kept);
    in_place.run();
    const Lowered other = {in_place.algebraic_part(), in_place.remainder()};
    if (other.algebraic.weight() < found.algebraic.weight()) found = other;
  }
  return found;
}

}  // namespace reckon
