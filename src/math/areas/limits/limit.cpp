#include "math/areas/limits/limit.h"

#include <cmath>

#include "base/text.h"
#include "math/areas/solving/equation.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/recognize.h"
#include "math/evidence/regions.h"
#include "math/evidence/sampling.h"
#include "math/methods/simplify.h"
#include "math/oracles/giac.h"
#include "math/term/formula.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr std::array<long, 6> kFar = {48, 100, 200, 512, 1536, 4096};
constexpr std::array<long, 9> kNear = {1, 2, 3, 4, 5, 6, 8, 12, 20};

// Values on the way to the point. Towers of exponentials can be evaluated only a short way out.
class Path {
 public:
  Path(const Expr& f, const Approach& approach, const Substitution& parameters)
      : f_(f), approach_(approach), parameters_(parameters) {}

  std::vector<Ball> values(const std::function<bool(const std::vector<Ball>&)>& enough) const {
    std::vector<Ball> found = along(kFar, enough);
    return found.size() >= 2 ? found : along(kNear, enough);
  }

  Ball at(long bits) const {
    const Expr place = near_point(approach_, bits);
    Ball value;
    for (long working = 2 * bits + 128; working < 40 * bits + 6000; working *= 3) {
      const Precision raised(working);
      const Point point = to_point(parameters_);
      value = enclose(f_, with(point, approach_.x, enclose(place, point)));
      if (value.finite() && value.log_radius() < std::max(value.log_size(), 0.0) - 110) return value;
    }
    return value.accuracy() > 30 ? value : Ball::unknown();
  }

 private:
  template <typename Steps>
  std::vector<Ball> along(const Steps& steps, const std::function<bool(const std::vector<Ball>&)>& enough) const {
    std::vector<Ball> found;
    for (const long bits : steps) {
      Ball value = at(bits);
      if (!value.finite()) break;
      found.push_back(std::move(value));
      if (enough(found)) break;
    }
    return found;
  }

  const Expr& f_;
  const Approach& approach_;
  const Substitution& parameters_;
};

Check check_finite(const Path& path, const Ball& wanted) {
  const double scale = wanted.may_be_zero() ? 0 : wanted.log_size();
  const auto error = [&](const Ball& value) { return (value.middle() - wanted.middle()).log_size() - scale; };
  const double goal = std::max(-90.0, wanted.log_radius() - scale + 2);
  const auto arrived = [&](const std::vector<Ball>& v) {
    // A value that merely is tiny has not arrived at 0 unless it is still shrinking.
    return v.size() >= 2 && error(v.back()) < goal &&
           (!wanted.may_be_zero() || v.back().may_be_zero() || error(v.back()) < error(v[v.size() - 2]) - 0.3);
  };
  const std::vector<Ball> values = path.values(arrived);
  if (arrived(values)) return tested("values on the way to it agree to 25 digits");
  const size_t n = values.size();
  if (n < 3) return unchecked("the function could not be evaluated close enough to the point");
  const bool closing =
      error(values[n - 1]) < error(values[n - 2]) - 0.12 && error(values[n - 2]) < error(values[n - 3]) - 0.12;
  // If the last step is small next to the gap that is left, they are heading somewhere else.
  const bool on_course = (values[n - 1] - values[n - 2]).log_size() - scale > error(values[n - 1]) - 3.5;
  if (closing && on_course)
    return tested(fmt::format("values on the way to it close in, to {} digits",
                              std::max(0L, std::lround(-error(values.back()) * 0.301))));
  return path.at(kFar[1]).finite() ? refuted()
                                   : unchecked("the function could not be evaluated close enough to the point");
}

Check check_infinite(const Path& path, int sign) {
  const auto growing = [sign](const std::vector<Ball>& v) {
    const size_t n = v.size();
    if (n < 3 || !(sign * v[n - 1]).positive()) return false;
    const Ball last = sign * (v[n - 1] - v[n - 2]);
    const Ball before = sign * (v[n - 2] - v[n - 3]);
    return last.positive() && before.positive() && last.log_size() > before.log_size() - 0.7 &&
           v[n - 1].imaginary_part().log_size() < std::max(v[n - 1].real_part().log_size(), 4.0);
  };
  const std::vector<Ball> values =
      path.values([&](const std::vector<Ball>& v) { return v.size() >= 4 && growing(v) && v.back().log_size() > 200; });
  if (growing(values)) return tested("values on the way to it grow without bound");
  return values.size() < 3 || !path.at(kFar[1]).finite()
             ? unchecked("the function could not be evaluated close enough to the point")
             : refuted();
}

Check check_along(const Path& path, const Expr& value, const Substitution& sample) {
  if (is_infinite(value)) return check_infinite(path, value == infinity() ? 1 : -1);
  const Precision working(256);
  const Ball wanted = enclose(value, to_point(sample));
  return wanted.finite() ? check_finite(path, wanted) : unchecked("the answer could not be evaluated");
}

// 1 if u grows without bound, -1 if it falls so, and otherwise 0.
int unbounded_sign(const Expr& u, const Approach& approach, const Substitution& sample) {
  const Path path(u, approach, sample);
  const Ball far = path.at(200);
  const int sign = far.positive() ? 1 : far.negative() ? -1 : 0;
  if (!far.is_real() || sign == 0 || (far - path.at(100)).log_size() <= -8) return 0;
  return far.log_size() > 60 || check_infinite(path, sign).passed() ? sign : 0;
}

// Special functions that oscillate far out, as the waves that they come to equal. u is the last argument, and v the
// first.
Expr with_waves_shown(const Expr& f, const Approach& approach, const Substitution& sample) {
  struct Wave {
    std::string_view name;
    int sign;  // Of the argument, or 0 for either.
    std::string_view form;
  };
  static constexpr std::array<Wave, 12> kWaves = {{
      {"besselj", 1, "sqrt(2/(pi*u))*cos(u - v*pi/2 - pi/4)"},
      {"besselj", -1, "(-1)^v*sqrt(-2/(pi*u))*cos(u + v*pi/2 + pi/4)"},
      {"bessely", 1, "sqrt(2/(pi*u))*sin(u - v*pi/2 - pi/4)"},
      {"airyai", -1, "cos(2*(-u)^(3/2)/3 - pi/4)/(sqrt(pi)*(-u)^(1/4))"},
      {"airybi", -1, "-sin(2*(-u)^(3/2)/3 - pi/4)/(sqrt(pi)*(-u)^(1/4))"},
      {"fresnelc", 0, "sign(u)/2 + sin(pi*u^2/2)/(pi*u)"},
      {"fresnels", 0, "sign(u)/2 - cos(pi*u^2/2)/(pi*u)"},
      {"Si", 0, "sign(u)*pi/2 - cos(u)/u"},
      {"Ci", 1, "sin(u)/u"},
      {"gamma", -1, "pi/(sin(pi*u)*gamma(1 - u))"},
      {"digamma", -1, "digamma(1 - u) - pi*cot(pi*u)"},
      {"zeta", -1, "(2*pi)^u*sin(pi*u/2)*gamma(1 - u)*zeta(1 - u)/pi"},
  }};
  return rewrite_up(f, [&](const Expr& e) {
    if (!e.is(Kind::call) || e.size() == 0 || (e.is_call("zeta") && e.size() > 1)) return e;
    const bool is_factorial = e.is_call("factorial");
    const Expr u = e.args().back() + (is_factorial ? 1 : 0);
    for (const Wave& wave : kWaves) {
      if (wave.name != (is_factorial ? "gamma" : e.name()) || !contains(u, approach.x)) continue;
      const int sign = unbounded_sign(u, approach, sample);
      if (sign != 0 && sign != -wave.sign) return formula(wave.form, {u, e[0]});
    }
    return e;
  });
}

// f along the points where its first unbounded angle is `phase` plus whole turns. Nothing if it has no such angle.
std::optional<Expr> at_phase(const Expr& f, const Approach& approach, const Substitution& sample, const Expr& phase) {
  const auto far_value = [&](const Expr& u) { return Path(u, approach, sample).at(200); };
  const auto is_wave = [&](const Expr& e) {
    return e.is_among(kCircular) && contains(e, approach.x) && unbounded_sign(e[0], approach, sample) != 0;
  };
  const Exprs waves = approach.x.known(kInteger) ? Exprs() : parts_where(f, is_wave);
  const bool has_steps =
      any_part(f, [&](const Expr& e) { return e.is_among("floor ceil mod") && far_value(e[0]).log_size() > 5; });
  if (waves.empty() || has_steps) return std::nullopt;
  Substitution fixed;
  const Precision working(256);
  for (const Expr& wave : waves) {
    const Ball ratio = far_value(wave[0]) / far_value(waves[0][0]);
    const auto times = recognize_rational(ratio.widened(Ball::power_of_two(-60)));
    if (times) fixed[wave] = call(wave.name(), {*times * phase + expand(wave[0] - *times * waves[0][0])});
  }
  return substitute(f, fixed);
}

// The quarter turns, and the zeros of each sum of waves.
Exprs special_phases(const Expr& f, const Approach& approach, const Substitution& sample, const Scope& scope) {
  const Expr angle = fresh_symbol();
  const auto general = unless_refused([&] { return at_phase(f, approach, sample, angle); });
  if (!general) return {};
  Exprs phases = {0, pi() / 2, pi(), 3 * pi() / 2};
  for (const Expr& part : parts_where(*general, [&angle](const Expr& e) {
         return e.is(Kind::add) && e.weight() < 40 && symbols_of(e) == Exprs{angle};
       })) {
    for (const Expr& zero : unless_refused([&] { return real_zeros(part, angle, 0, 2 * pi(), scope).values; })) {
      if (phases.size() < 12 && std::ranges::count(phases, zero) == 0) phases.push_back(zero);
    }
  }
  return phases;
}

// (-1)^n*n grows along the even numbers alone.
bool fails_at_some_residue(const Expr& f, const Approach& approach, const Expr& value, const Substitution& sample) {
  const Expr& x = approach.x;
  const bool repeats = is_infinite(approach.point) && any_part(f, [&x](const Expr& e) {
                         if (e.is(Kind::pow)) return contains(e[1], x) && e[0].known(kNegative);
                         return x.known(kInteger) && e.is_among("sin cos tan mod floor ceil") && contains(e, x);
                       });
  const Approach whole{fresh_symbol(kInteger), approach.point, approach.side};
  for (long residue = 0; repeats && residue < 6; ++residue) {
    const auto part = unless_refused([&] { return std::optional(substitute(f, x, 12 * whole.x + residue)); });
    if (part && check_along(Path(*part, whole, sample), value, sample).refuted()) return true;
  }
  return false;
}

// A path at random misses the poles of tan(x)/x, and the zeros of x*sin(x)^2.
bool fails_at_some_phase(const Expr& f, const Approach& approach, const Expr& value, const Substitution& sample,
                         const Scope& scope) {
  if (fails_at_some_residue(f, approach, value, sample)) return true;
  // The waves stand in for the functions only where the error of that does not show in the limit.
  const Expr waved = approach.x.known(kInteger) ? f : unless_refused([&] {
                                                        return std::optional(with_waves_shown(f, approach, sample));
                                                      }).value_or(f);
  if (waved != f && check_along(Path(waved, approach, sample), value, sample).passed())
    return fails_at_some_phase(waved, approach, value, sample, scope);
  for (const Expr& phase : special_phases(f, approach, sample, scope)) {
    try {
      const auto fixed = at_phase(f, approach, sample, phase);
      if (!fixed) return false;
      if (check_along(Path(*fixed, approach, sample), value, sample).refuted()) return true;
    } catch (const Failure&) {
      for (const int side : {-1, 1}) {
        const auto beside = [&](long bits) {
          const auto fixed =
              unless_refused([&] { return at_phase(f, approach, sample, phase + side * pow(2, -bits)); });
          return fixed ? Path(*fixed, approach, sample).at(kFar[0]) : Ball::unknown();
        };
        const Ball close = beside(400);
        const bool is_pole = close.finite() && (close / beside(200)).finite() && (close / beside(200)).log_size() > 40;
        if (is_pole && value != (close.positive() ? infinity() : -infinity())) return true;
      }
    }
  }
  return false;
}

bool oscillates(const Path& path) {
  std::vector<Ball> values;
  for (long bits = 200; bits < 212; ++bits) values.push_back(path.at(bits));
  int turns = 0;
  for (size_t i = 2; i < values.size(); ++i) {
    const Ball step = values[i] - values[i - 1];
    if (!step.finite()) return false;
    if (step.log_size() > -12 && (step * (values[i - 1] - values[i - 2])).negative()) ++turns;
  }
  return turns >= 3;
}

std::optional<Expr> by_giac(const Expr& f, const Approach& approach, const Scope& scope) {
  Exprs args = {f, approach.x, approach.point};
  if (!is_infinite(approach.point)) args.emplace_back(approach.side);
  const auto value = ask_giac(kThorough, "limit", args, {approach.x});
  if (!value || contains(*value, Expr::constant("undefined")) || (value->has_infinity() && !is_infinite(*value)))
    return std::nullopt;
  return tidy(*value);
}

std::optional<Expr> by_substitution(const Expr& f, const Approach& approach, const Scope& /*scope*/) {
  const auto value = unless_refused([&] { return std::optional(substitute(f, approach.x, approach.point)); });
  if (!value || any_part(*value, [](const Expr& e) { return e.is(Kind::pow) && e[0] == 0; })) return std::nullopt;
  return is_infinite(*value) || !value->has_infinity() ? std::optional(tidy(*value)) : std::nullopt;
}

std::optional<Expr> by_terms(const Expr& f, const Approach& approach, const Scope& scope) {
  if (!f.is(Kind::add) && !f.is(Kind::mul)) return std::nullopt;
  return unless_refused([&] {
    return std::optional(
        rebuild(f, mapped(f.args(), [&](const Expr& part) { return one_sided_limit(part, approach, scope).value; })));
  });
}

std::optional<Expr> by_guessing(const Expr& f, const Approach& approach, const Scope& scope) {
  const std::vector<Substitution> samples =
      sample_values(symbols_except(list({f, approach.point}), approach.x), 1, scope);
  if (samples.empty()) return std::nullopt;
  const Path path(f, approach, samples[0]);
  for (const int sign : {1, -1}) {
    if (check_infinite(path, sign).passed()) return sign * infinity();
  }
  const Precision working(256);
  const Ball value = path.at(200);
  if (value.log_size() < -40) return 0;
  return recognize(value.widened(4 * (value - path.at(100))).widened(value * Ball::power_of_two(-75)));
}

}  // namespace

Expr near_point(const Approach& approach, long bits) {
  const Expr scale = pow(2, bits);
  if (!is_infinite(approach.point)) return approach.point + approach.side * rational(1403, 1024) / scale;
  const Expr far = approach.x.known(kInteger) ? scale + bits % 5 + bits / 4
                                              : scale * rational(1403, 1024) + rational(bits % 7 + 1, 16);
  return -approach.side * far;
}

Check check_limit(const Expr& f, const Approach& approach, const Expr& value, const Scope& scope) {
  if (contains(value, approach.x)) return refuted();
  // It may also hinge on what is left of a factor at the point.
  Exprs hinges = {value};
  for (const Expr& factor : is_infinite(approach.point) ? Exprs() : factors_of(f)) {
    if (symbols_except(factor, approach.x).empty()) continue;
    hinges.push_back(unless_refused([&] {
      return Expr::raw(Kind::call, {substitute(base_and_exponent(factor).first, approach.x, approach.point)}, "abs");
    }));
  }
  return for_regions(list({f, approach.point}), approach.x, list(hinges), scope, [&](const Substitution& sample) {
    const Check check = check_along(Path(f, approach, sample), value, sample);
    return check.passed() && fails_at_some_phase(f, approach, value, sample, scope) ? refuted() : check;
  });
}

Limit one_sided_limit(const Expr& f, const Approach& approach, const Scope& scope) {
  const Expr& x = approach.x;
  if (!contains(f, x)) return {f, exactly("it does not depend on the variable")};
  const Exprs parameters = symbols_except(list({f, approach.point}), x);
  Substitution nearby =
      sample_values(parameters, 1, scope).empty() ? Substitution() : sample_values(parameters, 1, scope)[0];
  const Substitution first_sample = nearby;
  nearby[x] = substitute(near_point(approach, 200), first_sample);
  // Rounding something unbounded has no local formula. It changes the value by less than 1, so it may not matter.
  const Expr unrounded = rewrite_up(f, [&nearby](const Expr& e) {
    const Precision working(512);
    return (e.is_call("floor") || e.is_call("ceil")) && enclose(e[0], to_point(nearby)).log_size() > 6 * 8 ? e[0] : e;
  });
  const bool is_guess = unrounded != f;
  const Expr local = is_guess                                            ? unrounded
                     : is_infinite(approach.point) && has_call(f, "mod") ? f
                                                                         : smooth_around(f, x, nearby);
  const Expr positive = assuming_positive(local, parameters).first;

  std::optional<Limit> weaker_find;
  using Method = std::optional<Expr> (*)(const Expr&, const Approach&, const Scope&);
  for (const Method method : {by_substitution, by_giac, by_terms, by_guessing}) {
    for (const Expr& form : parameters.empty() || method != by_giac ? Exprs{local} : Exprs{local, positive}) {
      const std::optional<Expr> value = method(form, approach, scope);
      Check check = value ? check_limit(f, approach, *value, scope) : refuted();
      if (!value || check.refuted()) continue;
      if (check.passed() && check.conditions.empty()) return {*value, check};
      // A substitution or a guess means nothing without its check.
      if (check.passed() ? !weaker_find || !weaker_find->check.passed()
                         : method == by_giac && !weaker_find && !is_guess)
        weaker_find = {*value, check};
    }
    if (weaker_find && method == by_giac) return *weaker_find;
  }
  if (weaker_find) return *weaker_find;
  const auto usual = by_guessing(f, approach, scope);
  if (oscillates(Path(f, approach, first_sample)) ||
      (usual && fails_at_some_phase(f, approach, *usual, first_sample, scope))) {
    fail(Fault::undefined, "There is no limit: the values keep oscillating on the way to {}.", quote(approach.point));
  }
  fail(Fault::unable, "No limit was found that passes its check.{}",
       parameters.empty() ? " Try series(...)." : " It may depend on the parameters: try 'assume'.");
}

}  // namespace reckon
