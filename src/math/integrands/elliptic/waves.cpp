// Square roots of waves. A wave t is taken as the variable, such that the product of the radicands is a rational
// function of it. A second wave z, whose square is one too, gives the sine and the cosine. The integrand's even and odd
// parts in z are then two sheets.
#include "math/arith/polynomial.h"
#include "math/integrands/common/brevity.h"
#include "math/integrands/common/wave_form.h"
#include "math/integrands/elliptic/curve.h"
#include "math/integrands/elliptic/methods.h"
#include "math/integrands/elliptic/reduction.h"

namespace reckon {
namespace {

struct WaveVariable {
  Expr place;
  SquareRoot z;
  Expr sine;  // These three are in t and z.
  Expr cosine;
  Expr slope;  // Of t, by the angle.
  std::vector<Amplitude> amplitudes;
  Substitution short_forms;
  Exprs nonnegative;
};

class WaveVariables {
 public:
  explicit WaveVariables(const WaveForm& w) : w_(w), k_(w.sign) {}

  const Expr t = fresh_symbol();
  const Expr z = fresh_symbol();

  WaveVariable cosine() const {
    const Expr half_tangent = w_.wave("tan", w_.angle / 2);
    return {w_.c,
            {w_.s, k_ * (1 - t * t), true},
            z,
            t,
            -k_ * z,
            of_cosine(w_.angle, t, -w_.s),
            {{w_.s / (1 + w_.c), half_tangent}, {w_.s / (w_.c - 1), -k_ / half_tangent}},
            {1 + t, k_ * (1 - t)}};
  }

  WaveVariable sine() const {
    const Expr unit = k_ == 1 ? Expr(1) : imaginary_unit();
    std::vector<Amplitude> amplitudes =
        of_cosine(unit * w_.angle - pi() / 2, unit * t, w_.c / unit, contains(w_.form, unit));
    if (!amplitudes.empty()) std::swap(amplitudes[2], amplitudes[3]);  // The plain angle comes first.
    return {w_.s, {w_.c, 1 - k_ * t * t, true}, t, z, z, amplitudes, {}, k_ == 1 ? Exprs{1 + t, 1 - t} : Exprs()};
  }

  WaveVariable tangent() const {
    const Expr below = 1 + k_ * t * t;
    const Expr pace = 1 / (w_.c * w_.c);
    WaveVariable variable{w_.s / w_.c, {w_.c, 1 / below, true}, t * z, z, below};
    if (k_ == 1) {
      variable.amplitudes = {{w_.angle, t * t / below, pace},
                             {w_.angle - pi() / 4, pow(t - 1, 2) / (2 * below), pace, 2}};
    }
    return variable;
  }

  // For a*cos + b*sin, which is a multiple of a shifted cosine.
  WaveVariable shifted(const Expr& a, const Expr& b) const {
    const Expr square = expand(a * a + k_ * b * b);
    const Expr other = k_ * a * w_.s - b * w_.c;
    const Expr angle = w_.angle - (a.known(kPositive) ? call("atan", {b / a}) : call("atan2", {b, a}));
    return {a * w_.c + b * w_.s,
            {other, k_ * (square - t * t), true},
            k_ * (b * t + a * z) / square,
            (a * t - k_ * b * z) / square,
            -z,
            of_cosine(angle, t / sqrt(square), -other)};
  }

  WaveVariable half_tangent() const {
    const Expr below = 1 + k_ * t * t;
    return {w_.wave("tan", w_.angle / 2), {1, 1}, 2 * t / below, (2 - below) / below, below / 2};
  }

  std::pair<Expr, Expr> parts_of(const Expr& e, const WaveVariable& v) const {
    return even_and_odd(substitute(e, {{w_.s, v.sine}, {w_.c, v.cosine}}), z, v.z.square);
  }

  // Those whose squares are no functions of t are joined, and must then have one that is.
  std::optional<std::vector<SquareRoot>> roots_in(const WaveVariable& v, const std::vector<SquareRoot>& given) const {
    std::vector<SquareRoot> roots;
    SquareRoot joined{1, 1};
    for (const SquareRoot& root : given) {
      const auto [even, odd] = parts_of(root.square, v);
      if (odd == 0) roots.push_back({root.value, even});
      if (odd != 0) joined = {joined.value * root.value, joined.square * root.square};
    }
    if (joined.value == 1) return roots;
    const auto [even, odd] = parts_of(joined.square, v);
    roots.push_back({joined.value, even});
    return odd == 0 ? std::optional(roots) : std::nullopt;
  }

 private:
  // For a variable that has this slope, and gives the cosine of the angle. Hyperbolic ones would be imaginary.
  std::vector<Amplitude> of_cosine(const Expr& angle, const Expr& cosine, const Expr& slope,
                                   bool may_be_imaginary = false) const {
    if (k_ != 1 && !may_be_imaginary) return {};
    return {{angle / 2, (1 - cosine) / 2, 2 * slope},
            {angle / 2 + pi() / 2, (1 + cosine) / 2, 2 * slope},
            {angle, 1 - cosine * cosine, slope},
            {angle + pi() / 2, cosine * cosine, slope}};
  }

  const WaveForm& w_;
  Expr k_;
};

// The a and b of a radicand whose numerator is a*cos + b*sin, plus a constant.
std::optional<std::pair<Expr, Expr>> mixed_wave(const RootSheet& sheet, const WaveForm& w) {
  for (const SquareRoot& root : sheet.roots) {
    if (!contains(root.square, w.s) || !contains(root.square, w.c)) continue;
    std::map<Expr, Expr> terms = collect_terms(numerator_and_denominator(root.square).first, {w.s, w.c});
    terms.erase(1);
    if (terms.size() == 2 && terms.contains(w.s) && terms.contains(w.c)) return std::pair(terms[w.c], terms[w.s]);
  }
  return std::nullopt;
}

// With one root, whose square has no repeated factor.
RootSheet with_roots_joined(RootSheet sheet) {
  SquareRoot joined{1, 1};
  for (const SquareRoot& root : sheet.roots) joined = {joined.value * root.value, joined.square * root.square};
  for (const auto& [base, exponent] : factorization(joined.square).factors) {
    const Expr outside = pow(base, exponent / 2);
    joined = {joined.value / outside, joined.square / (outside * outside)};
    sheet.rational = sheet.rational * outside;
  }
  sheet.roots = {{joined.value, cancel(joined.square)}};
  return sheet;
}

size_t size_of_squares(const std::vector<SquareRoot>& roots) {
  size_t total = 0;
  for (const SquareRoot& root : roots) total += printed_size(root.square);
  return total;
}

}  // namespace

std::optional<Expr> by_elliptic_waves(const Expr& f, const Expr& x, Integrator& integrator) {
  const auto is_square_root = [&x](const Expr& factor) {
    return factor.is(Kind::pow) && factor[1].is_number() && factor[1].value().get_den() == 2 && contains(factor, x);
  };
  if (std::ranges::none_of(factors_of(f), is_square_root)) return std::nullopt;
  const std::optional<WaveForm> w = wave_form(f, x);
  std::optional<RootSheet> given = w && !contains(w->form, x) ? sheet_of(w->form, {w->s, w->c}) : std::nullopt;
  if (!given) return std::nullopt;

  const WaveVariables variables(*w);
  std::optional<std::pair<WaveVariable, std::vector<SquareRoot>>> best;
  const auto consider = [&](const WaveVariable& variable) {
    const auto roots = variables.roots_in(variable, given->roots);
    if (roots && (!best || size_of_squares(*roots) < size_of_squares(best->second))) best = {variable, *roots};
  };
  consider(variables.cosine());
  consider(variables.sine());
  const auto is_of_tangent = [&w](const SquareRoot& root) {
    return !contains(substitute(root.square, w->s, w->s * w->c), w->c);
  };
  if (!best || std::ranges::all_of(given->roots, is_of_tangent)) consider(variables.tangent());
  if (!best) given = with_roots_joined(*given);
  if (const auto mixed = best ? std::nullopt : mixed_wave(*given, *w))
    consider(variables.shifted(mixed->first, mixed->second));
  if (!best) consider(variables.half_tangent());

  const auto& [variable, roots] = best.value();
  const auto [even, odd] = variables.parts_of(given->rational / variable.slope, variable);
  std::vector<RootSheet> sheets(
      2, {variables.t, variable.place, even, roots, variable.amplitudes, variable.short_forms, variable.nonnegative});
  sheets[1].rational = odd;
  sheets[1].roots.push_back(variable.z);
  const std::optional<Expr> found = integral_over_sheets(sheets, integrator);
  if (!found) return std::nullopt;
  // A cosh that has left a root may meet a sech.
  const auto cancelled = [&w](const Expr& term) {
    return shortest_of({term, substitute(term, w->wave("sec"), 1 / w->wave("cos"))});
  };
  const Expr written = w->in_waves(*found);
  return (w->sign > 0 ? written : add(mapped(terms_of(written), cancelled))) / w->rate;
}

}  // namespace reckon
