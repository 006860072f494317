#include "math/areas/transforms/ops.h"

#include "math/areas/transforms/discrete_fourier.h"
#include "math/areas/transforms/fourier.h"
#include "math/areas/transforms/fourier_series.h"
#include "math/areas/transforms/named_signals.h"

namespace reckon {
namespace {

template <bool kIsInverse>
struct FourierTransform : Question, KnowsUnknowns {
  using Question::Question;
  Expr expr = required("expr", takes::scalar, {.has_unknown_functions = true});
  Expr from = required(kIsInverse ? "w" : "t", takes::variable, {.facts = facts_on_whole_line});
  Expr to = optional(kIsInverse ? "t" : "w", takes::variable, {.facts = facts_on_whole_line})
                .value_or(Expr::symbol(kIsInverse ? "t" : "w"));

  FourierProblem problem() const {
    if (const Expr j = Expr::symbol("j"); from != j && contains(expr, j) && !is_declared(j))
      fail(Fault::bad_input, "Write i for the imaginary unit. If j is a real parameter, assume \"j real\".");
    Remarks readings;
    const Expr read =
        with_named_signals(expr, from, kIsInverse ? ShortNames::are_responses : ShortNames::are_steps, readings);
    return {read, from, to, kIsInverse, scope_without(scope, {from, to}), readings};
  }
};

template <typename Q>
Op declare_fourier(Declaration<Q> op) {
  op.methods = {[](const Q& q) { return by_fourier_rules(q.problem()); }};
  op.test = [](const Q& q, const Candidate& answer) { return test_fourier_transform(q.problem(), answer); };
  op.fate = [](const Q& q, const Expr& condition) {
    return fate_in_transform(q, condition, q.from, -infinity(), infinity());
  };
  return declare(std::move(op));
}

Op declare_discrete(Towards direction, Declaration<DiscreteFourier> op) {
  op.methods = {std::bind_front(discrete_transform, direction)};
  op.statement = std::bind_front(transforms_back, direction);
  op.test = std::bind_front(test_discrete_transform, direction);
  return declare(std::move(op));
}

}  // namespace

std::vector<Op> fourier_ops() {
  return {
      declare_fourier<FourierTransform<false>>({
          .name = "fourier_transform",
          .doc = "The integral of expr*exp(-i*w*t) over all t, with no factor; w is the angular frequency. A constant, "
                 "a wave or a step gives dirac. It reads u(t), delta(t), rect(t) and tri(t).",
          .examples = {{"fourier_transform(exp(-abs(t)), t, w)", "2/(w^2 + 1)"},
                       {"fourier_transform(cos(3*t), t, w)", "pi*dirac(w - 3) + pi*dirac(w + 3)"}},
          .keywords = "FourierTransform ctft spectrum ; continuous frequency domain signal pulse response",
          .methods = {},
      }),
      declare_fourier<FourierTransform<true>>({
          .name = "inverse_fourier_transform",
          .doc = "The integral of expr*exp(i*w*t)/(2*pi) over all w, which undoes fourier_transform.",
          .examples = {{"inverse_fourier_transform(1/(2 + i*w), w, t)", "exp(-2*t)*heaviside(t)"}},
          .keywords = "InverseFourierTransform ; time domain signal spectrum",
          .methods = {},
      }),
      declare<FourierSeries>({
          .name = "fourier_series",
          .doc = "The constant and the first harmonics, 5 unless given, in sines and cosines, of the function that is "
                 "expr from lower "
                 "to upper and repeats. For a general coefficient, use integrate with \"n integer\".",
          .examples = {{"fourier_series(x, x, -pi, pi, 2)", "2*sin(x) - sin(2*x)"}},
          .keywords = "FourierTrigSeries harmonics sawtooth ; periodic square triangle wave coefficients expansion "
                      "sine cosine partial sum",
          .methods = {series_by_antiderivatives, series_by_integrals},
          .test = test_fourier_series,
          .fate = [](const FourierSeries& q,
                     const Expr& condition) { return fate_in_transform(q, condition, q.var, q.lower, q.upper); },
      }),
      declare_discrete(Towards::frequency,
                       {
                           .name = "dft",
                           .doc = "The discrete Fourier transform, as NumPy's fft: entry k is the sum of "
                                  "x[j]*exp(-2*pi*i*j*k/n). It is "
                                  "exact for up to 16 items, and in decimals for more.",
                           .examples = {{"dft([1, 0, -1, 2])", "[2, 2 + 2*i, -2, 2 - 2*i]"}},
                           .keywords = "fft ; discrete fast fourier transform spectrum samples bins",
                           .methods = {},
                       }),
      declare_discrete(Towards::time,
                       {
                           .name = "inverse_dft",
                           .doc = "Undoes dft, as NumPy's ifft: entry j is the sum of X[k]*exp(2*pi*i*j*k/n)/n.",
                           .examples = {{"inverse_dft([2, 2 + 2*i, -2, 2 - 2*i])", "[1, 0, -1, 2]"}},
                           .keywords = "ifft idft ; discrete fast fourier transform",
                           .methods = {},
                       }),
  };
}

}  // namespace reckon
