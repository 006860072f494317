// Each value is kept as a product of powers of polynomials. A product then costs no multiplication, and a sum
// multiplies out only what its terms do not share, so no greatest common divisor is ever taken.
#include "math/arith/vanishing.h"

#include <algorithm>
#include <deque>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "base/scoped.h"
#include "math/arith/forms.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/term/effort.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

constexpr size_t kMostAtomsCompared = 24;  // Each new one is compared with the others, so later ones go by their looks.
constexpr size_t kSpareGenerators = 2;     // For powers of the primes that are taken out of bases.
constexpr long kHighestExponent = 1L << 30;  // So that the product of two fits a word.

struct ExprHash {
  size_t operator()(const Expr& e) const { return e.hash(); }
};

struct UnfitExponent {};

long bounded(long exponent) {
  if (std::abs(exponent) > kHighestExponent) throw UnfitExponent();
  return exponent;
}

long bounded(const Integer& exponent) { return bounded(exponent.fits_sint_p() ? exponent.get_si() : LONG_MAX); }

// A sum with roots can be 0 on a whole region, as x + abs(x) is, and a step function can too.
bool may_vanish_on_region(const Expr& base) {
  const auto has_branches = [](const Expr& e) {
    return e.is_among("abs re im conj") || (e.is(Kind::pow) && !e[1].is_integer() && !e.is_exp() && e[0].has_symbols());
  };
  return !base.known(kNonzero) && any_part(base, [&](const Expr& e) {
    return e.is_among("floor ceil sign heaviside mod min max piecewise") ||
           (e.is(Kind::add) && any_part(e, has_branches));
  });
}

// The terms of its exponent, each as a number times a unit. To take u^(p - 1) as u^p/u divides by u, which is right as
// a limit only if u can move off 0.
std::vector<std::pair<Rational, Expr>> exponent_terms(const Expr& base, const Expr& exponent) {
  const auto divides_by_sum = [](const Expr& e) {
    return e.is(Kind::pow) && e[0].is(Kind::add) && e[1].known(kNegative);
  };
  const bool may_cancel = base.is_constant("e") && any_part(exponent, divides_by_sum);  // As a completed square does.
  const Expr sum = expand(may_cancel ? cancel(exponent) : exponent);
  if (sum.is(Kind::add) && may_vanish_on_region(base)) return {{1, sum}};
  std::vector<std::pair<Rational, Expr>> terms;
  for (const Expr& term : terms_of(sum)) terms.push_back(split_coefficient(term));
  return terms;
}

std::optional<Expr> logarithm_in(const Expr& product) {
  for (const Expr& factor : factors_of(product)) {
    if (factor.is_call("log")) return factor;
  }
  return std::nullopt;
}

// Nearly always enough generators for an expression, and a common denominator of its exponents.
struct Census {
  size_t generators = kSpareGenerators;
  long denominator = 1;
  std::unordered_set<Expr, ExprHash> seen;

  void take(const Expr& e) {
    if (e.is_number() || !seen.insert(e).second) return;
    if (e.is(Kind::pow) && !e[1].is_integer()) {
      for (const auto& [count, unit] : exponent_terms(e[0], e[1])) {
        denominator = bounded(std::lcm(denominator, bounded(count.get_den())));
        ++generators;
        take(unit);
      }
      return take(e[0]);
    }
    if (e.is_constant("i")) denominator = bounded(std::lcm(denominator, 2));
    if (e.is(Kind::call) || e.size() == 0) generators += e.is_among(kCircular | kHyperbolic) ? 2 : 1;
    for (const Expr& arg : e.args()) take(arg);
  }
};

Exprs nameless_symbols(size_t count) {
  static Exprs made;
  const Unmetered free;
  // Of one length, so that the ring keeps their order.
  while (made.size() < count) made.push_back(Expr::symbol(fmt::format("~{:08}", made.size())));
  return {made.begin(), made.begin() + static_cast<long>(count)};
}

struct OutOfGenerators {};

class FactoredArithmetic {
 public:
  // A number times powers of factors, which are named by their places. The generators have the first places.
  struct Value {
    Rational number = 1;
    std::vector<std::pair<size_t, long>> powers;  // Sorted, and none is 0.
  };

  explicit FactoredArithmetic(const Census& census)
      : ring_(nameless_symbols(census.generators)), capacity_(census.generators), denominator_(census.denominator) {}

  bool is_zero(const Expr& e) {
    Value whole = value(e);
    if (whole.number == 0) return true;
    // With roots, a product can be 0 though no factor is: (abs(u) - u)*(abs(u) + u).
    std::erase_if(whole.powers, [this](const auto& power) { return power.first < capacity_ || power.second < 0; });
    for (auto& power : whole.powers) power.second = 1;
    const auto is_root = [](const Atom& atom) { return atom.order > 1 && (atom.name.empty() || atom.name == "abs"); };
    return whole.powers.size() > 1 && std::ranges::any_of(atoms_, is_root) && reduced(total({whole}, 0, 1)).number == 0;
  }

 private:
  struct Atom {
    std::string name;  // Of a function. A power has none, and has the unit of its exponents as its argument.
    Exprs args;
    long order = 0;  // If not 0, its power of this order is `base`, which has only earlier generators.
    Value base;
  };

  const Value& value(const Expr& e) {
    if (const auto known = values_.find(e); known != values_.end()) return known->second;
    spend_steps(1);
    return values_.emplace(e, evaluated(e)).first->second;
  }

  Value evaluated(const Expr& e) {
    if (e.is_number()) return {e.value()};
    if (e.is(Kind::pow)) return power(e[0], e[1]);
    if (e.is(Kind::mul)) {
      Value product;
      for (const Expr& factor : e.args()) multiply(product, value(factor), 1);
      return product;
    }
    if (e.is(Kind::add)) {
      std::vector<Value> terms;
      for (const Expr& term : e.args()) terms.push_back(value(term));
      return sum(std::move(terms));
    }
    if (e.is_among(kCircular | kHyperbolic)) return wave(e);
    if (e.is_constant("i")) return power(-1, rational(1, 2));
    if (e.is_call("abs") && e[0].known(kReal)) return generator({"abs", e.args(), 2, raised(value(e[0]), 2)});
    // Other calls may bind a variable, or have no value in a branch that is not taken.
    const bool is_function = e.is(Kind::call) && find_function(e) != nullptr && !e.is_among("piecewise O root_of") &&
                             std::ranges::all_of(e.args(), is_scalar);
    return is_function ? generator({e.name(), e.args()}) : new_generator({});
  }

  Value wave(const Expr& e) {
    const bool is_circular = e.is_among(kCircular);
    const Value sine = generator({is_circular ? "sin" : "sinh", e.args()});
    if (e.is_among("sin sinh csc csch")) return raised(sine, e.is_among("sin sinh") ? 1 : -1);
    Value square = raised(sine, 2);
    if (is_circular) square.number = -1;
    Value result = generator({is_circular ? "cos" : "cosh", e.args(), 2, sum({Value(), square})});
    if (e.is_among("cot coth tan tanh")) multiply(result, sine, -1);
    return raised(result, e.is_among("cos cosh cot coth") ? 1 : -1);
  }

  Value power(const Expr& base, const Expr& exponent) {
    if (exponent.is_integer()) return raised(value(base), bounded(exponent.integer()));
    Value inner = value(base);
    if (inner.number == 0) return new_generator({});
    const Rational size = ::abs(inner.number);
    inner.number = sgn(inner.number);
    Value product;
    for (const auto& [count, unit] : exponent_terms(base, exponent)) {
      if (const std::optional<Expr> logarithm = base.is_constant("e") ? logarithm_in(unit) : std::nullopt) {
        multiply(product, power((*logarithm)[0], Expr(count) * unit / *logarithm), 1);  // As u^k is defined.
        continue;
      }
      const Rational scaled = count * denominator_;
      if (scaled.get_den() != 1) throw UnfitExponent();
      const long steps = bounded(scaled.get_num());
      const auto take = [&, unit = unit](const Value& part, long times) {
        multiply(product, generator({"", {unit}, unit == 1 ? denominator_ : 0, part}), bounded(times * steps));
      };
      if (inner.number != 1 || !inner.powers.empty()) take(inner, 1);
      for (const auto& [prime, times] : small_factors(size.get_num())) take({prime}, times);
      for (const auto& [prime, times] : small_factors(size.get_den())) take({prime}, -times);
    }
    return product;
  }

  bool are_equal(Value a, const Value& b) {
    if (a.powers == b.powers || a.powers.empty() || b.powers.empty())
      return a.powers == b.powers && a.number == b.number;
    a.number = -a.number;
    return sum({a, b}).number == 0;
  }

  Value generator(Atom atom) {
    for (size_t place = 0; place < atoms_.size(); ++place) {
      const Atom& other = atoms_[place];
      if (other.name != atom.name) continue;
      const auto are_same = [&](const Expr& a, const Expr& b) {
        if (a == b) return true;
        if (place >= kMostAtomsCompared || a.symbol_bits() != b.symbol_bits() || in_comparison_[place]) return false;
        const Scoped busy(in_comparison_[place], true);
        return are_equal(value(a), value(b));
      };
      if (std::ranges::equal(other.args, atom.args, are_same) &&
          (!atom.name.empty() || are_equal(other.base, atom.base)))
        return {1, {{place, 1}}};
    }
    return new_generator(std::move(atom));
  }

  Value new_generator(Atom atom) {
    if (atoms_.size() == capacity_) throw OutOfGenerators();
    atoms_.push_back(std::move(atom));
    return {1, {{atoms_.size() - 1, 1}}};
  }

  static void multiply(Value& product, const Value& factor, long times) {
    if (factor.number == 0 && times < 0)
      fail(Fault::undefined, "Division by zero. For the behaviour nearby, try limit(...).");
    if (factor.number != 1) product.number *= times == 1 ? factor.number : pow(Expr(factor.number), times).value();
    for (const auto& [place, exponent] : factor.powers) {
      auto own = std::ranges::lower_bound(product.powers, std::pair(place, LONG_MIN));
      if (own == product.powers.end() || own->first != place) own = product.powers.emplace(own, place, 0);
      own->second = bounded(own->second + exponent * times);
      if (own->second == 0) product.powers.erase(own);
    }
  }

  static Value raised(const Value& base, long times) {
    Value result;
    multiply(result, base, times);
    return result;
  }

  // Each generator that has an order is left with an exponent from 0 to below that.
  void lower_roots(Value& term) const {
    for (size_t i = term.powers.size(); i-- > 0;) {
      const auto [place, exponent] = term.powers[i];
      const long order = place < atoms_.size() ? atoms_[place].order : 0;
      if (order == 0 || (exponent >= 0 && exponent < order)) continue;
      const long times = (exponent - (exponent < 0 ? order - 1 : 0)) / order;
      multiply(term, {1, {{place, order}}}, -times);
      multiply(term, atoms_[place].base, times);
      i = term.powers.size();
    }
  }

  Value sum(std::vector<Value> terms) {
    std::erase_if(terms, [](const Value& term) { return term.number == 0; });
    if (terms.size() <= 1) return terms.empty() ? Value{0} : terms[0];
    std::map<size_t, std::pair<long, size_t>> lowest;  // And in how many terms each factor is.
    for (Value& term : terms) {
      lower_roots(term);
      for (const auto& [place, exponent] : term.powers) {
        auto& [least, count] = lowest.try_emplace(place, exponent, 0).first->second;
        least = std::min(least, exponent);
        ++count;
      }
    }
    Value shared;
    for (const auto& [place, seen] : lowest) {
      if (seen.first < 0 || seen.second == terms.size()) shared.powers.emplace_back(place, seen.first);
    }
    for (Value& term : terms) multiply(term, shared, -1);
    multiply(shared, reduced(total(terms, 0, terms.size())), 1);
    return shared;
  }

  Poly total(const std::vector<Value>& terms, size_t from, size_t to) {
    if (const size_t middle = from + (to - from) / 2; middle > from)
      return total(terms, from, middle) + total(terms, middle, to);
    Exponents exponents(capacity_);
    std::optional<Poly> product;
    for (const auto& [place, exponent] : terms[from].powers) {
      if (place < capacity_) {
        exponents[place] = exponent;
        continue;
      }
      const Poly& base = factors_[place - capacity_];
      Poly factor = exponent == 1 ? base : base.power(exponent);
      product = product ? *product * factor : std::move(factor);
    }
    Poly monomial = monomial_of(ring_, exponents, terms[from].number);
    return product ? *product * monomial : std::move(monomial);
  }

  // Lowers the last generator whose degree has reached its order. What takes its place has only earlier ones.
  Value reduced(const Poly& p) {
    if (p.is_zero()) return {0};
    std::vector<slong> degrees(capacity_);
    fmpq_mpoly_degrees_si(degrees.data(), p, ring_.ctx());
    for (size_t place = atoms_.size(); place-- > 0;) {
      const long order = atoms_[place].order;
      if (order == 0 || degrees[place] < order) continue;
      std::vector<Value> parts;
      for (long times = 0; times * order <= degrees[place]; ++times) {
        parts.push_back(reduced(with_exponents(ring_, p, [&](Exponents& e) {
          return std::exchange(e[place], e[place] % order) / order == static_cast<ulong>(times);
        })));
        if (times > 0) multiply(parts.back(), atoms_[place].base, times);
      }
      return sum(std::move(parts));
    }
    return as_factor(p);
  }

  Value as_factor(Poly p) {
    Fmpq leading;
    fmpq_mpoly_get_term_coeff_fmpq(leading, p, 0, ring_.ctx());
    Fmpq content;
    fmpq_mpoly_content(content, p, ring_.ctx());
    if (fmpq_sgn(leading) < 0) fmpq_neg(content, content);
    fmpq_mpoly_scalar_div_fmpq(p, p, content, ring_.ctx());
    Value result{to_rational(content)};
    Poly monomial(ring_);
    fmpq_mpoly_term_content(monomial, p, ring_.ctx());
    if (!monomial.is_one()) {
      Exponents exponents;
      read_exponents(monomial, 0, exponents);
      for (size_t place = 0; place < capacity_; ++place) {
        if (exponents[place] != 0) result.powers.emplace_back(place, bounded(static_cast<long>(exponents[place])));
      }
      p = p / monomial;
    }
    if (p.is_one()) return result;
    const auto is_same = [&](const Poly& other) { return fmpq_mpoly_equal(other, p, ring_.ctx()) != 0; };
    const auto place = static_cast<size_t>(std::ranges::find_if(factors_, is_same) - factors_.begin());
    if (place == factors_.size()) factors_.push_back(std::move(p));
    result.powers.emplace_back(capacity_ + place, 1);
    return result;
  }

  const Ring ring_;
  const size_t capacity_;
  const long denominator_;  // The generator of a power is its base to the unit over this.
  std::deque<Atom> atoms_;
  std::array<bool, kMostAtomsCompared> in_comparison_{};  // The argument of one atom may hold the other.
  std::vector<Poly> factors_;
  std::unordered_map<Expr, Value, ExprHash> values_;
};

}  // namespace

bool is_zero_by_algebra(const Expr& e) {
  if (e.is_number()) return e == 0;
  Census census;
  for (;; census.generators *= 2) {
    try {
      census.take(e);
      return FactoredArithmetic(census).is_zero(e);
    } catch (const OutOfGenerators&) {
      check_effort();
    } catch (const UnfitExponent&) {
      return false;
    }
  }
}

}  // namespace reckon
