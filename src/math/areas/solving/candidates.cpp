// Reduces an equation to polynomial ones. What is carried along are the `needs`: conditions that make each step an
// equivalence, such as the sign that squaring forgets or the branch of an absolute value. They start as the domain of
// the equation. So a value is a zero just where its needs hold, and no residue has to be recognised as 0.
#include "math/areas/solving/candidates.h"

#include "base/scoped.h"
#include "math/areas/solving/domain.h"
#include "math/areas/solving/equation.h"
#include "math/areas/solving/inversion.h"
#include "math/areas/solving/needs.h"
#include "math/areas/solving/reformulations.h"
#include "math/areas/solving/short_forms.h"
#include "math/areas/solving/whole_parts.h"
#include "math/areas/solving/zero_search.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/ring.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/zero.h"
#include "math/methods/conditions.h"
#include "math/methods/simplify.h"
#include "math/term/domain.h"

namespace reckon {
namespace {

constexpr int kMaxDepth = 12;           // Deeper than this, the steps are going round in a circle.
constexpr size_t kMostFreeChoices = 8;  // Each doubles the cases, so more of them count towards the depth.
constexpr size_t kHeaviestNeed = 400;   // A longer condition can be neither simplified nor read.

Exprs also(Exprs needs, const Exprs& more) {
  needs.insert(needs.end(), more.begin(), more.end());
  return needs;
}

// The domain leaves out some poles of special functions in several arguments, at which another factor may vanish.
bool is_at_pole(const Expr& f, const Expr& x, const Expr& place) {
  if (!has_call(f, "beta binomial expint lambertw uppergamma lowergamma polylog zeta besselj besseli")) return false;
  return !has_call(f, "piecewise") && condition_at(equation(f, fresh_symbol()), {{x, place}}) == boolean(false);
}

bool is_surely_not_whole(const Expr& e) { return !e.has_symbols() && acb_contains_int(enclose(e)) == 0; }

struct Task {
  Expr f;  // As it was asked.
  Expr x;
  Stretch stretch;
  bool may_isolate;
  const Scope& scope;
};

class Reducer {
 public:
  Reducer(Task task, int depth) : task_(std::move(task)), depth_(depth) {}

  void zero(const Expr& f, Exprs needs) {
    const Scoped deeper(depth_, depth_ + 1);
    if (!may_hold(needs)) return;
    const bool done = depth_ < kMaxDepth && unless_refused([&] {
                        if (as_one_power(f, needs)) return true;
                        const Factorization parts = factorization(f);
                        if (parts.unit == 0) vanishes_throughout(needs);
                        for (const auto& [factor, exponent] : parts.factors) {
                          if (exponent > 0) depends(factor) ? irreducible(factor, needs) : divide_by(factor, needs);
                        }
                        return true;
                      });
    if (done) return;
    // It may be too large to factor, as exp(10^12*x) is.
    const bool isolates = depth_ == 1 && task_.may_isolate && symbols_except(f, x_).empty();
    if (isolates) return isolate(f, needs, {});
    found.complete = false;
  }

  void isolate(const Expr& f, const Exprs& needs, const Exprs& known) {
    const ZeroSet isolated = isolated_zeros(f, x_, task_.stretch, known, bits_to_isolate(task_.f, scope_), scope_);
    found.take_caveats_of(isolated);
    // No enclosure shows that f itself is 0 at a decimal.
    const Exprs rest = mapped(needs, [&f](const Expr& c) {
      const bool is_multiple = is_relation(c) && !c.has_infinity() && cancel((c[0] - c[1]) / f).is_number();
      return is_multiple ? boolean(c.is_among("= <= >=")) : c;
    });
    for (const RealZero& each : isolated.zeros) keep(each, rest);
  }

  ZeroSet found;

 private:
  bool depends(const Expr& e) const { return contains(e, x_); }

  bool may_hold(Exprs& needs) const {
    for (Expr& need : needs) {
      if (!need.has_symbols()) need = plainer(need, scope_);
    }
    std::erase(needs, boolean(true));
    return std::ranges::count(needs, boolean(false)) == 0;
  }

  // A need that is an equation makes up for a step that was no equivalence, and says nothing of where it holds.
  void vanishes_throughout(const Exprs& needs) {
    if (std::ranges::any_of(
            needs, [this](const Expr& need) { return need.is_call("=") && !is_polynomial(need[0] - need[1], x_); })) {
      found.complete = false;
    } else {
      found.ranges.push_back(call("and", needs));
    }
  }

  void divide_by(const Expr& factor, const Exprs& needs) {
    const Truth vanishes = is_zero(factor, scope_);
    if (vanishes == Truth::yes) return vanishes_throughout(needs);
    if (has_count(factor) ? !factor.known(kNonzero) : vanishes == Truth::unknown && !factor.has_symbols())
      found.complete = false;
    found.divisors.push_back(factor);
  }

  void keep(RealZero zero, const Exprs& needs) {
    // Lambert's function and the logarithm often hide a whole number.
    if (!zero.value.has_symbols() && has_call(zero.value, "lambertw log")) {
      const Precision working(bits_to_isolate(task_.f, scope_));
      zero.value = short_zero_at(enclose(zero.value).real_part(), task_.f, x_, scope_).value_or(tidy(zero.value));
    }
    if (contains(zero.value, period_count())) zero.value = expand(zero.value);
    if (!zero.value.has_symbols() && !zero.value.has_decimals() && is_at_pole(task_.f, x_, zero.value)) return;
    const Expr all = call("and", also(needs, zero.needs));
    if (zero.value.has_decimals() && symbols_except(all, x_).empty()) {
      const Truth truth = holds_at(all, x_, zero.value, scope_);
      if (truth == Truth::yes) found.zeros.push_back({zero.value, {}, zero.source});
      found.complete = found.complete && truth != Truth::unknown;
      return;
    }
    const Expr instance = condition_at(all, {{x_, zero.value}});
    if (instance.weight() > kHeaviestNeed && !symbols_except(instance, period_count()).empty()) {
      found.complete = false;
      return;
    }
    const Expr need = plainer(instance, scope_);
    if (need == boolean(false)) return;
    zero.needs = needs_in(need);
    if (std::ranges::all_of(zero.needs, &Expr::has_symbols)) return found.zeros.push_back(zero);
    found.complete = false;
  }

  void take_values(const Expr& part, const ZeroSet& values, const Exprs& needs) {
    found.take_caveats_of(values);
    for (const RealZero& each : values.zeros) zero(part - each.value, also(needs, each.needs));
  }

  void irreducible(const Expr& f, const Exprs& needs) {
    if (is_polynomial(f, x_)) {
      const ZeroSet roots = real_polynomial_zeros(f, x_, scope_);
      found.take_caveats_of(roots);
      for (const RealZero& root : roots.zeros) keep(root, needs);
      return;
    }
    // Cases and inverses leave a simpler function to isolate. The other steps leave a harder one.
    const Exprs kernels = kernels_of(f);
    Reducer exact(task_, depth_);
    exact.task_.may_isolate = task_.may_isolate && (kernels.size() == 1 || has_call(f, "abs min max piecewise"));
    if (!unless_refused([&] { return exact.by_some_step(f, kernels, needs); })) exact.found.complete = false;
    const bool isolates = !exact.found.complete && task_.may_isolate && symbols_except(f, x_).empty();
    Exprs known;
    for (const RealZero& each : exact.found.zeros) {
      if (!each.value.has_symbols() && !each.value.has_decimals() && each.needs.empty()) known.push_back(each.value);
      if (!isolates) found.zeros.push_back(each);
    }
    if (!isolates) return found.take_caveats_of(exact.found);
    isolate(f, needs, known);
    for (const Expr& value : found.complete ? Exprs() : known) found.zeros.push_back({value});
  }

  Exprs kernels_of(const Expr& f) const {
    Exprs kernels = Ring({f}).generators();
    std::erase_if(kernels, [this](const Expr& kernel) { return !depends(kernel); });
    return kernels;
  }

  bool by_some_step(const Expr& f, const Exprs& kernels, const Exprs& needs) {
    return by_cases(f, needs) || (kernels.size() == 1 && in_one_kernel(f, kernels[0], needs)) ||
           take_step(without_radical(f, kernels, needs)) || take_step(without_logarithms(f, x_, needs)) ||
           substitute_logarithm(f, needs) || as_two_products(f, needs) || by_half_angle(f, needs) ||
           in_other_functions(f, needs);
  }

  bool by_cases(const Expr& f, const Exprs& needs) {
    const Exprs choices =
        parts_where(f, [this](const Expr& e) { return e.is_among("abs min max piecewise") && depends(e); });
    if (choices.empty()) return false;
    const Expr& choice = choices.back();
    const Scoped same_depth(depth_, depth_ - (choices.size() < kMostFreeChoices ? 1 : 0));
    for (const auto& [branch, taken] : branches_of(choice)) {
      const Expr rest = condition_at(call("and", needs), {{choice, branch}});
      zero(substitute(f, choice, branch), also(needs_in(rest), taken));
    }
    return true;
  }

  bool in_one_kernel(const Expr& f, const Expr& kernel, const Exprs& needs) {
    const Expr t = fresh_symbol();
    ZeroSet roots = real_polynomial_zeros(with_symbol(f, kernel, t), t, scope_);
    found.take_caveats_of(roots);
    for (RealZero& root : roots.zeros) root.needs = also(without_domain_of(kernel, needs), root.needs);
    for (const RealZero& root : kernel.is_among("sin cos") ? within_unit_range(roots.zeros, scope_) : roots.zeros) {
      Exprs own = root.needs;
      if (!may_hold(own)) continue;
      if (kernel.is(Kind::pow)) {
        invert_power(kernel, root.value, own);
      } else if (kernel.is_among("floor ceil") && (root.value.is_number() || is_surely_not_whole(root.value))) {
        if (root.value.is_integer())
          vanishes_throughout(also(own, needs_in(whole_part_between(kernel, root.value, root.value))));
      } else if (const std::optional<ZeroSet> arguments = preimages(kernel, root.value, scope_)) {
        take_values(kernel[0], *arguments, own);
      } else {
        return false;
      }
    }
    return true;
  }

  // Before any factoring, which would take the exponent apart.
  bool as_one_power(const Expr& f, const Exprs& needs) {
    Exprs terms = terms_of(f);
    std::erase_if(terms, [this](const Expr& term) { return !depends(term); });
    if (terms.size() != 1) return false;
    const auto [coefficient, power] = split_free_factor(terms[0], x_);
    if (!power.is(Kind::pow) || !power[1].has_symbols()) return false;
    constexpr long kSteepestFactored = 100;  // exp(k*x/q) is factored as a power of degree k, which soon takes seconds.
    const auto line = slope_and_offset(power[1], x_);
    const bool is_gentle = line && ::abs(split_coefficient(line->first).first.get_num()) <= kSteepestFactored;
    if (power[0].known(kPositive) && (!is_polynomial(power[1], x_) || is_gentle)) return false;
    divide_by(coefficient, needs);
    invert_power(power, (terms[0] - f) / coefficient, needs);
    return true;
  }

  void invert_power(const Expr& power, const Expr& value, const Exprs& needs) {
    const Expr& base = power[0];
    const Expr& exponent = power[1];
    if (!depends(exponent)) {
      // A negative base has a real power too, if the exponent happens to be whole.
      const bool may_be_whole = exponent.has_symbols() && !exponent.known(kInteger) && value != 0;
      const bool is_kept_up = holds_between(relation(">=", base, 0), x_, task_.stretch.low, task_.stretch.high, scope_);
      if (may_be_whole && !base.known(kNonnegative) && !is_kept_up) found.complete = false;
      return take_values(base, real_roots_of(value, exponent), needs);
    }
    const Expr holds = equation(power, value);
    const Expr is_positive = depends(base) ? relation(">", base, 0) : plainer(relation(">", base, 0), scope_);
    if (depends(base)) zero(base, also(needs, {holds}));
    if (base == 0 && (value == 0 || value.has_symbols())) found.complete = false;
    if (base == 0 && value == 1) zero(exponent, needs);
    if (base == 0) return;
    if (!depends(base) && is_positive != boolean(false))
      found.conditions = also(found.conditions, needs_in(is_positive));
    if (value == 0) return;
    if (is_positive != boolean(false) && !value.known(kNegative)) {
      const Exprs signs = {relation(">", value, 0), depends(base) ? is_positive : boolean(true)};
      zero(exponent * log(base) - log(value), also(needs, signs));
    }
    if (!depends(base) && is_positive != boolean(false)) return;
    if (!symbols_except(list({power, value}), x_).empty()) {
      found.complete = false;
    } else {
      zero(exponent * log(-base) - log(abs(value)), also(needs, {relation("<", base, 0), holds}));
    }
  }

  bool take_step(const std::optional<Reformulation>& step) {
    if (!step) return false;
    if (step->divisor != 1) divide_by(step->divisor, step->needs);
    zero(step->f, step->needs);
    return true;
  }

  ZeroSet zeros_in_other_unknown(const Expr& f, const Expr& t) {
    Reducer inner({f, t, {}, false, scope_}, depth_);
    inner.zero(f, {});
    inner.found.complete = inner.found.complete && std::exchange(inner.found.ranges, {}).empty();
    found.take_caveats_of(inner.found);
    return inner.found;
  }

  // With x = exp(t), x*log(x) = 1 becomes an equation for Lambert's function.
  bool substitute_logarithm(const Expr& f, const Exprs& needs) {
    if (!contains(f, log(x_))) return false;
    const Expr t = fresh_symbol();
    for (const RealZero& each : zeros_in_other_unknown(substitute(f, x_, exp(t)), t).zeros)
      keep({exp(each.value), each.needs}, without_domain_of(log(x_), needs));
    return true;
  }

  // One side is a product of exponentials and at most one power of a linear term; the other is a constant.
  bool as_two_products(const Expr& f, const Exprs& needs) {
    const std::optional<TwoProducts> sides = two_products_of(f, x_);
    if (!sides) return false;
    const Expr& exponent = sides->exponent;
    const auto [constant, varying] = split_free_factor(sides->ratio, x_);
    if (varying == 1) {
      found.divisors.push_back(constant);
      zero(exponent - log(-1 / constant), also(needs, {relation("<", constant, 0)}));
      return true;
    }
    const auto [base, power] = base_and_exponent(varying);
    const auto inner = slope_and_offset(base, x_);
    const auto outer = slope_and_offset(exponent, x_);
    if (!inner || !outer || !power.is_integer()) return false;
    // base^power * exp(rate*base*power + offset) = -1/constant
    const Expr rate = outer->first / inner->first / power;
    const Expr target = -exp(inner->second * rate * power - outer->second) / constant;
    found.divisors = also(found.divisors, {constant, inner->first, outer->first});
    for (const RealZero& root : real_roots_of(power.known(kNegative) ? 1 / target : target, abs(power)).zeros)
      take_values(rate * base, lambert_branches(rate * root.value, scope_), also(needs, root.needs));
    return true;
  }

  bool by_half_angle(const Expr& f, const Exprs& needs) {
    const auto one = in_one_angle(f, x_);
    if (!one || depends(one->form)) return false;
    for (const auto& [other, kept, name] :
         {std::tuple(one->sine, one->cosine, "cos"), std::tuple(one->cosine, one->sine, "sin")}) {
      const Expr form = numerator_and_denominator(substitute(one->form, other, sqrt(1 - kept * kept))).first;
      if (!is_polynomial(form, kept)) continue;
      zero(substitute(form, kept, call(name, {one->angle})), needs);
      return true;
    }
    const Expr t = fresh_symbol();
    const Expr form =
        substitute(one->form, {{one->sine, 2 * t / (1 + t * t)}, {one->cosine, (1 - t * t) / (1 + t * t)}});
    const Expr turned = one->angle - 2 * pi() * period_count();
    // Where the half-angle tangent has no value.
    zero(turned - pi(), also(needs, {condition_at(equation(one->form, 0), {{one->sine, 0}, {one->cosine, -1}})}));
    for (const RealZero& each : zeros_in_other_unknown(form, t).zeros)
      zero(turned - as_part_of_pi(2 * call("atan", {each.value}), scope_), also(needs, each.needs));
    return true;
  }

  bool in_other_functions(const Expr& f, const Exprs& needs) {
    const Expr other = rewrite_up(in_exponentials(f, kHyperbolic), as_falling_product);
    if (other != f) zero(other, needs);
    return other != f;
  }

  Task task_;
  const Expr x_ = task_.x;
  const Scope& scope_ = task_.scope;
  int depth_;
};

// As a term, in which form it can leave an attempt.
Expr packed(const ZeroSet& set) {
  Exprs zeros;
  for (const RealZero& zero : set.zeros) zeros.push_back(list({zero.value, list(zero.needs), zero.source}));
  return list({list(zeros), boolean(set.complete), list(set.ranges), list(set.divisors), list(set.conditions)});
}

ZeroSet unpacked(const Expr& term) {
  ZeroSet set{{}, term[1] == boolean(true), term[2].args(), term[3].args(), term[4].args()};
  for (const Expr& zero : term[0].args()) set.zeros.push_back({zero[0], zero[1].args(), zero[2]});
  return set;
}

}  // namespace

ZeroSet reduced_zeros(const Expr& f, const Expr& x, const std::optional<Stretch>& stretch, const Scope& scope) {
  const bool is_complex = contains(f, imaginary_unit());
  const Exprs domain = is_complex ? Exprs() : domain_conditions(f, {x});
  const Task task{f, x, stretch.value_or(Stretch()), stretch.has_value(), scope};
  const auto reduce = [&] {
    Reducer reducer(task, 0);
    if (is_complex && !is_rational_function(f, x)) {
      // Both its parts must vanish, so the zeros of either are candidates.
      const Expr real = real_form(f);
      const Expr part = contains(real, x) && !reduces_to_zero(real) ? real : real_form(imaginary_unit() * f);
      if (contains(part, imaginary_unit())) fail(Fault::unable, "Its real part was not found.");
      reducer.zero(part, {equation(f, 0)});
    } else {
      reducer.zero(f, domain);
    }
    return packed(reducer.found);
  };
  if (const auto found = is_rational_function(f, x) ? reduce() : attempt(kThorough, reduce)) return unpacked(*found);
  if (!stretch || is_complex || !symbols_except(f, x).empty()) return {.complete = false};
  Reducer reducer(task, 0);
  reducer.isolate(f, domain, {});
  return reducer.found;
}

}  // namespace reckon
