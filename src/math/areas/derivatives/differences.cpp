// Central difference quotients at sample points. They use no rule of differentiation, and their error is about the
// square of the step.
#include "math/areas/derivatives/derivatives.h"
#include "math/evidence/sampling.h"
#include "math/evidence/stand_ins.h"
#include "math/kernel/calculus.h"
#include "math/term/facts.h"
#include "math/term/interpretation.h"

namespace reckon {
namespace {

constexpr long kStepBits = 110;  // The step is 2^-110, and each order cancels that many bits.
constexpr long kBitsLeftOver = 200;
constexpr long kHighestOrder = 60;  // The cost grows with the cube of the order.
constexpr long kComparedDigits = 28;
constexpr double kLogOfNoise = -95;         // Those digits, of a value near 1.
constexpr double kBitsOfAFairSample = 100;  // A wider ball could differ from its middle within those digits.
constexpr long kIndexOfMember = 4;          // Well inside a short range.
constexpr size_t kSamples = 5;
constexpr int kEnoughIfSmooth = 2;  // One on each side of 0. With no kink, there are few branches to get wrong.

Expr by_differences(const Expr& f, const Expr& x, long times, const Expr& direction = 1) {
  const Expr step = direction * pow(2, -kStepBits);
  Exprs terms;
  for (long k = 0; k <= times; ++k) {
    const Expr shift = x + (rational(times, 2) - k) * step;
    terms.push_back(pow(-1, k) * call("binomial", {times, k}) * substitute(f, x, shift));
  }
  return Expr::node(Kind::mul, {pow(step, -times), add(terms)});
}

struct Comparison {
  long order = 0;
  bool is_smooth = true;
};

Check compare_numerically(const Expr& quotients, const Expr& answer, const Comparison& how, const Scope& scope) {
  if (!is_scalar(answer) || !is_scalar(quotients)) {
    if (quotients.name() != answer.name() || quotients.size() != answer.size()) return refuted();
    Check check = tested("it has no member to differ");
    for (size_t i = 0; i < answer.size() && !check.refuted(); ++i)
      check = weaker(compare_numerically(quotients[i], answer[i], how, scope), check);
    return check;
  }
  int agreed = 0;
  for (const Substitution& sample : sample_values(symbols_of(list({quotients, answer})), kSamples, scope)) {
    const Precision working(kStepBits * how.order + kBitsLeftOver);
    const Point point = to_point(sample);
    const Ball wanted = enclose(quotients, point);
    const Ball given = enclose(answer, point);
    if (!wanted.finite() || !given.finite()) continue;
    if (std::max(wanted.log_radius(), given.log_radius()) > std::max(given.log_size(), 0.0) - kBitsOfAFairSample)
      continue;
    if (!is_close(wanted, given, kComparedDigits, kLogOfNoise)) return refuted();
    if (++agreed == kEnoughIfSmooth && how.is_smooth) break;
  }
  if (agreed == 0) return unchecked("it has no numerical value to compare");
  return tested(fmt::format("agrees with difference quotients to {} digits, at sample points", kComparedDigits));
}

// A complex derivative is the same in each direction.
Check test_no_derivative(const DifferentialFormula& formula, const Scope& scope) {
  const auto along = [&formula](const Expr& direction) {
    return formula([&direction](const Expr& f, const Expr& x, long times) {
      return by_differences(f, x, std::min(times, 1L), x.known(kReal) ? 1 : direction);
    });
  };
  return tested_if(compare_numerically(along(1), along(imaginary_unit()), {.order = 2}, scope).refuted(),
                   "its difference quotients depend on their direction");
}

}  // namespace

Check test_by_differences(const DifferentialFormula& formula, const Candidate& answer, const Scope& scope) {
  if (!answer.has_value()) return test_no_derivative(formula, scope);
  Exprs inputs;
  Exprs members;
  formula([&](const Expr& f, const Expr& x, long /*times*/) {
    if (uses_family_of(f, x)) members.push_back(as_member(x).value_or(x));
    return inputs.emplace_back(f);
  });
  // A member is a variable only once the ranges are written out. The conditions say which ones they must hold.
  Substitution counts = short_ranges(list(inputs), members.empty() ? 1 : 2 * kIndexOfMember);
  for (const Expr& j : symbols_of(list(members))) counts.emplace(j, kIndexOfMember);
  const Interpretation written_out{members.empty() ? Substitution() : counts};
  if (!members.empty() && decide(written_out.of(call("and", answer.conditions))) != true)
    return unchecked("no short range was found that holds the variable");
  const auto at_counts = [&](const Expr& e) {
    return written_out.of(rewrite_down(e, [&](const Expr& s) {
      const std::optional<Expr> member = as_member(s);
      return member && std::ranges::count(members, *member) > 0 ? member : std::nullopt;
    }));
  };
  Comparison how{.order = 2};  // The hessian nests two quotients of the first order.
  const Expr quotients = formula([&](const Expr& f, const Expr& x, long times) {
    how = {std::max(how.order, times), how.is_smooth && is_smooth_in(f, x)};
    if (times > kHighestOrder) return f;
    return members.empty() ? by_differences(f, x, times) : by_differences(at_counts(f), at_counts(x), times);
  });
  if (how.order > kHighestOrder)
    return unchecked(fmt::format("difference quotients are taken up to order {}", kHighestOrder));
  const Expr both = with_stand_ins(list({quotients, members.empty() ? answer.value : at_counts(answer.value)}), counts);
  return compare_numerically(both[0], both[1], how, scope);
}

}  // namespace reckon
