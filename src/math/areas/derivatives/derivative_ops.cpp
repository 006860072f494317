#include "base/text.h"
#include "math/areas/derivatives/ops.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/language/legacy.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
#include "math/term/functions.h"
#include "math/term/print.h"

namespace reckon {
namespace {

// The same vector formulas serve for the answer, by exact rules, and for its check, by difference quotients.
using Differentiate = std::function<Expr(const Expr& f, const Expr& x, long times)>;
using Operator = Expr (*)(const Args&, const Differentiate&);

Expr by_rules(const Expr& f, const Expr& x, long times) {
  Expr result = f;
  for (long k = 0; k < times && result != 0; ++k) {
    result = derivative(result, x);
    if (k > 0 && result.weight() > 40)
      result = map_scalars(result, [](const Expr& e) {
        return std::ranges::min({e, expand(e), cancel(e)}, {}, &Expr::weight);
      });
  }
  return result;
}

constexpr long kStepBits = 110;

Expr by_differences(const Expr& f, const Expr& x, long times) {
  const Expr step = pow(2, -kStepBits);
  return map_scalars(f, [&](const Expr& scalar) {
    Exprs terms;
    for (long k = 0; k <= times; ++k) {
      const Expr shift = x + (rational(times, 2) - k) * step;
      terms.push_back(pow(-1, k) * call("binomial", {times, k}) * substitute(scalar, x, shift));
    }
    return Expr::node(Kind::mul, {pow(step, -times), add(terms)});
  });
}

// Each unknown function of one argument becomes 2 + exp(u/3), whose derivatives are known.
Expr with_test_functions(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    if (!part.is(Kind::call) || !is_scalar(part) || part.size() != 1 || find_function(part.name()) != nullptr)
      return part;
    const long order = std::ranges::count(part.name(), '\'');
    const Expr rate = rational(1, 2 + part.name()[0] % 5);
    return (order == 0 ? 2 : 0) + pow(rate, order) * exp(rate * part[0]);
  });
}

Check compare_numerically(const Expr& quotients, const Expr& answer, long order, const Scope& scope) {
  if (quotients.is_list() != answer.is_list() || is_relation(quotients) != is_relation(answer)) return refuted();
  if (!is_scalar(answer)) {
    Check check = quotients.size() == answer.size() ? tested("") : refuted();
    for (size_t i = 0; i < answer.size() && !check.refuted(); ++i)
      check = weaker(compare_numerically(quotients[i], answer[i], order, scope), check);
    return check;
  }
  if (any_part(quotients, [](const Expr& e) {
        return e.is(Kind::call) && is_scalar(e) && !e.is_call("mod") && find_function(e.name()) == nullptr;
      })) {
    return unchecked("an unknown function of several variables has no values to compare");
  }
  int agreed = 0;
  for (const Substitution& sample : sample_values(symbols_of(list({quotients, answer})), 5, scope)) {
    const Precision working(kStepBits * order + 200);
    const Point point = to_point(sample);
    const Ball wanted = enclose(quotients, point);
    const Ball given = enclose(answer, point);
    if (std::max(wanted.log_radius(), given.log_radius()) > std::max(given.log_size(), 0.0) - 100) continue;
    if (!is_close(wanted, given, 28, -95)) return refuted();
    ++agreed;
  }
  return agreed > 0 ? tested("agrees with difference quotients to 28 digits, at sample points")
                    : unchecked("it has no numerical value to compare");
}

LegacyOp differential_op(LegacyOp op, Operator apply) {
  op.methods = {[apply](const Args& a) {
    Answer answer(tidy(apply(a, by_rules)));
    answer.exact = true;
    if (has_call(a[0], "abs sign floor ceil heaviside piecewise min max mod"))
      answer.notes.emplace_back("This holds away from the kinks and jumps of the input.");
    return answer;
  }};
  op.check = [apply](const Args& a, const Expr& answer) {
    long order = 1;
    const Expr quotients = apply(a, [&order](const Expr& f, const Expr& x, long times) {
      order = std::max(order + 1, times);
      return times > 60 ? f : by_differences(with_test_functions(f), x, times);
    });
    if (order > 60 && a.values.size() == 3) return unchecked("difference quotients are taken up to order 60");
    return compare_numerically(quotients, with_test_functions(answer), a.values.size() == 3 ? order : 2, a.scope);
  };
  return op;
}

Expr gradient_of(const Expr& f, const Expr& variables, const Differentiate& d) {
  return list(mapped(variables.args(), [&](const Expr& x) { return d(f, x, 1); }));
}

const Expr& field_of(const Args& a, size_t size) {
  if (a[0].size() != size || a[1].size() != size)
    fail(Fault::bad_input, "Give {0} components and {0} variables.", size);
  return a[0];
}

}  // namespace

std::vector<Op> derivative_ops() {
  return from_legacy({
      differential_op({"diff",
                       "expr:any, var:variable, n:integer=1",
                       "The nth derivative. An unknown function f(x) gives f'(x).",
                       {{"diff(x^3*exp(x), x)", "x^2*(x + 3)*exp(x)"}, {"diff(sin(x), x, 2)", "-sin(x)"}},
                       {},
                       nullptr,
                       "differentiate slope partial"},
                      [](const Args& a, const Differentiate& d) { return d(a[0], a[1], a.within(2, 0, 10'000)); }),
      differential_op({"gradient",
                       "expr, vars:variables",
                       "The list of first partial derivatives.",
                       {{"gradient(x^2*y, [x, y])", "[2*x*y, x^2]"}},
                       {}},
                      [](const Args& a, const Differentiate& d) { return gradient_of(a[0], a[1], d); }),
      differential_op({"hessian",
                       "expr, vars:variables",
                       "The matrix of second partial derivatives.",
                       {{"hessian(x^2*y, [x, y])", "[[2*y, 2*x], [2*x, 0]]"}},
                       {}},
                      [](const Args& a, const Differentiate& d) {
                        return list(
                            mapped(a[1].args(), [&](const Expr& x) { return gradient_of(d(a[0], x, 1), a[1], d); }));
                      }),
      differential_op({"jacobian",
                       "expr:list, vars:variables",
                       "The matrix whose rows are the gradients of the components.",
                       {{"jacobian([x*y, x + y], [x, y])", "[[y, x], [1, 1]]"}},
                       {}},
                      [](const Args& a, const Differentiate& d) {
                        return list(mapped(a[0].args(), [&](const Expr& f) { return gradient_of(f, a[1], d); }));
                      }),
      differential_op({"divergence",
                       "expr:list, vars:variables",
                       "The divergence of a vector field, in Cartesian coordinates.",
                       {{"divergence([x^2, y*z, z], [x, y, z])", "2*x + z + 1"}},
                       {}},
                      [](const Args& a, const Differentiate& d) {
                        Exprs terms;
                        for (const Expr& f : field_of(a, a[1].size()).args())
                          terms.push_back(d(f, a[1][terms.size()], 1));
                        return add(terms);
                      }),
      differential_op({"curl",
                       "expr:list, vars:variables",
                       "The curl of a vector field in three Cartesian coordinates.",
                       {{"curl([-y, x, 0], [x, y, z])", "[0, 0, 2]"}},
                       {}},
                      [](const Args& a, const Differentiate& d) {
                        const Expr& f = field_of(a, 3);
                        const auto part = [&](size_t i, size_t j) { return d(f[j], a[1][i], 1) - d(f[i], a[1][j], 1); };
                        return list({part(1, 2), part(2, 0), part(0, 1)});
                      }),
      differential_op({"laplacian",
                       "expr, vars:variables",
                       "The sum of the second derivatives, in Cartesian coordinates.",
                       {{"laplacian(x^2 + y^3, [x, y])", "6*y + 2"}},
                       {}},
                      [](const Args& a, const Differentiate& d) {
                        return add(mapped(a[1].args(), [&](const Expr& x) { return d(a[0], x, 2); }));
                      }),
  });
}

}  // namespace reckon
