// A polynomial in an angle, times a rational function of the angle's exponential or waves.
//
// Logarithms, inverse functions, and polynomials times waves all come to this. Such a function is p(t) + q(t)*y, where
// t is one function of the angle and y^2 is quadratic in t.
#pragma once

#include "math/integrands/common/wave_form.h"
#include "math/integrands/transcendental/shapes.h"

namespace reckon::transcendental {

// What t is. Then y is nothing, the cosine, the sine or the secant.
enum class Coordinate : std::uint8_t { exponential, sine, cosine, tangent };

struct OnCurve {  // plain + rooted*y.
  Expr plain;
  Expr rooted;
};

struct Chart {
  Coordinate coordinate;
  bool is_circular;
  Expr angle;  // This and the next two are functions of the integrand's variable.
  Expr t_value;
  Expr y_value = 1;
  Expr t = fresh_symbol();
  Expr y = fresh_symbol();

  Expr square_of_y() const;
  Expr slope_of_t() const;                                // By the angle.
  OnCurve split(const Expr& w) const;                     // Of a rational function of t and y.
  Expr shown(const OnCurve& w) const;                     // With the values of t and y.
  Expr in_waves(const OnCurve& w, const Expr& of) const;  // With the sine and cosine of that angle.
  Expr from_waves(const Expr& sine, const Expr& cosine, const Expr& w) const;  // In t and y.
};

Chart chart_of(const WaveForm& waves, Coordinate coordinate);

struct Multiplier {
  Expr polynomial;  // In s.
  Expr s;
  Expr value;  // Of s, as a function of the integrand's variable.
  Expr rate;   // The derivative of s by the angle.
};

// Integrates (plain + rooted/y)*dt, which has only simple poles, in real form.
using LastIntegral = std::function<std::optional<Expr>(const OnCurve& form)>;

// Of the multiplier times w, by the angle.
std::optional<Expr> integral_on_chart(const Chart& chart, const Expr& w, const Multiplier& multiplier,
                                      const LastIntegral& last, Integrator& integrator);

// Of s^power*d(log(1 - z)), where s has the slope 1 by log(z).
Expr polylogarithms(const Expr& s, long power, const Expr& z);

}  // namespace reckon::transcendental
