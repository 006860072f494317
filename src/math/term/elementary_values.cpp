// Exact values of logarithms, roots, rounding, the parts of a complex number, and choices.
#include <cmath>
#include <numeric>

#include "base/text.h"
#include "math/term/facts.h"
#include "math/term/formula.h"
#include "math/term/function_parts.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

using Parts = std::pair<Expr, Expr>;

Expr times_out(const Expr& a, const Expr& b) {
  Exprs terms;
  for (const Expr& left : terms_of(a)) {
    for (const Expr& right : terms_of(b)) terms.push_back(left * right);
  }
  return add(terms);
}

Parts times(const Parts& a, const Parts& b) {
  return {times_out(a.first, b.first) - times_out(a.second, b.second),
          times_out(a.first, b.second) + times_out(a.second, b.first)};
}

Expr squared_modulus(const Parts& z) { return times_out(z.first, z.first) + times_out(z.second, z.second); }

std::optional<Parts> parts_of_power(const Expr& e) {
  if (e[0].known(kPositive)) {
    const auto exponent = real_and_imaginary(e[1]);
    if (!exponent) return std::nullopt;
    const Expr size = pow(e[0], exponent->first);
    const Expr angle = exponent->second * log(e[0]);
    return Parts{size * cos(angle), size * sin(angle)};
  }
  if (e[0].known(kNegative) && e[1].known(kReal)) {
    return Parts{pow(-e[0], e[1]) * cos(pi() * e[1]), pow(-e[0], e[1]) * sin(pi() * e[1])};
  }
  const long count = e[1].small_integer().value_or(0);
  auto base = count != 0 && std::abs(count) <= 32 ? real_and_imaginary(e[0]) : std::nullopt;
  if (!base) return std::nullopt;
  Parts power{1, 0};
  for (long k = 0; k < std::abs(count); ++k) power = times(power, *base);
  if (count > 0) return power;
  const Expr scale = pow(squared_modulus(*base), count);
  return Parts{power.first * scale, -power.second * scale};
}

std::optional<Expr> logarithm(const Expr& u) {
  if (u == euler_e()) return 1;
  if (u.is_exp() && u[1].known(kReal)) return u[1];
  if (u.has_symbols()) return std::nullopt;
  if (u.known(kNegative)) return log(-u) + imaginary_unit() * pi();
  if (u.is(Kind::pow) && u[0].known(kPositive) && u[1].known(kReal)) return u[1] * log(u[0]);
  if (u.is_number() && u.value().get_num() == 1) return -log(1 / u);
  if (u.is_integer()) {
    const auto factors = small_factors(u.integer());
    long power = 0;
    for (const auto& factor : factors) power = std::gcd(power, factor.second);
    if (power > 1) return power * log(pow(u, rational(1, power)));
  }
  if (const Expr height = u / imaginary_unit(); !u.known(kReal) && height.known(kReal | kNonzero)) {
    return log(abs(height)) + imaginary_unit() * call("sign", {height}) * pi() / 2;
  }
  return std::nullopt;
}

Expr logarithm_to_base(const Expr& u, const Expr& base) {
  if (u.is_number() && base.is_number() && u.value() > 0 && base.value() > 0 && base != 1 &&
      bits_of(base.value()) < 64) {
    const double guess = std::log(u.value().get_d()) / std::log(base.value().get_d());
    if (std::abs(guess) < 1e4 && pow(base, std::lround(guess)) == u) return std::lround(guess);
  }
  return log(u) / log(base);
}

// abs, sign and cbrt are multiplicative, and simple on a factor whose sign is known.
std::optional<Expr> by_factors(std::string_view name, const Expr& u) {
  Exprs outside;
  Exprs inside;
  for (const Expr& factor : factors_of(u)) {
    const Facts strict = name == "sign" ? kNonzero : 0;
    const int sign = factor.known(kNonnegative | strict) ? 1 : factor.known(kNonpositive | strict) ? -1 : 0;
    if (sign == 0) {
      inside.push_back(factor);
    } else {
      outside.push_back(name == "abs"    ? sign * factor
                        : name == "sign" ? sign
                                         : sign * pow(sign * factor, rational(1, 3)));
    }
  }
  if (outside.empty()) return std::nullopt;
  return inside.empty() ? mul(outside) : mul(outside) * call(name, {mul(inside)});
}

std::optional<Expr> modulus(const Expr& u) {
  if (auto value = by_factors("abs", u)) return value;
  if (u.is(Kind::pow) && u[1].is_number()) return pow(abs(u[0]), u[1]);
  if (u.is(Kind::pow) && u[0].known(kNegative) && u[1].known(kReal)) return pow(-u[0], u[1]);
  if (u.is(Kind::pow) && u[0].known(kPositive)) return pow(u[0], call("re", {u[1]}));
  if (!contains(u, imaginary_unit())) return std::nullopt;
  if (u.is(Kind::mul)) return mul(mapped(u.args(), [](const Expr& factor) { return abs(factor); }));
  if (u.known(kReal)) return std::nullopt;  // The root of its square would come back here.
  const auto parts = real_and_imaginary(u);
  return parts ? std::optional(sqrt(squared_modulus(*parts))) : std::nullopt;
}

std::optional<Expr> rounded(std::string_view name, const Expr& u) {
  if (u.is_number()) return name == "floor" ? floor_of(u.value()) : Integer(-floor_of(-u.value()));
  if (u.known(kInteger)) return u;
  return std::nullopt;
}

std::optional<Expr> complex_part(std::string_view name, const Expr& u) {
  if (u.is(Kind::symbol) && !u.known(kReal)) return std::nullopt;
  if (name == "conj" && u.is_call("conj")) return u[0];
  const auto parts = real_and_imaginary(u);
  if (!parts) return std::nullopt;
  if (name == "arg") return call("atan2", {parts->second, parts->first});
  return name == "re" ? parts->first : name == "im" ? parts->second : parts->first - imaginary_unit() * parts->second;
}

Expr extreme(std::string_view name, const Exprs& args) {
  const char* beats = name == "max" ? ">=" : "<=";
  Exprs kept;
  for (const Expr& candidate : args.size() == 1 && args[0].is_list() ? args[0].args() : args) {
    if (!is_scalar(candidate) || contains(candidate, imaginary_unit())) {
      fail(Fault::bad_input, "{} takes real numbers, or one list of them.", name);
    }
    if (std::ranges::any_of(kept, [&](const Expr& other) { return decide(relation(beats, other, candidate)) == true; }))
      continue;
    std::erase_if(kept, [&](const Expr& other) { return decide(relation(beats, candidate, other)) == true; });
    kept.push_back(candidate);
  }
  if (kept.empty()) fail(Fault::undefined, "An empty list has no {}.", name);
  std::sort(kept.begin(), kept.end());
  return kept.size() == 1 ? kept[0] : Expr::node(Kind::call, kept, std::string(name));
}

Expr piecewise(const Exprs& args) {
  Exprs kept;
  size_t at = 0;
  for (; at < args.size(); at += 2) {
    if (args.size() % 2 == 0 || (at + 1 < args.size() && !is_condition(args[at]))) {
      fail(Fault::bad_input, "Write piecewise(condition, value, ..., otherwise).");
    }
    if (at + 1 == args.size()) break;
    const std::optional<bool> holds = decide(args[at]);
    if (holds == true) {
      ++at;
      break;
    }
    if (!holds) kept.insert(kept.end(), {args[at], args[at + 1]});
  }
  kept.push_back(args[at]);
  return kept.size() == 1 ? kept[0] : Expr::node(Kind::call, kept, "piecewise");
}

}  // namespace

std::optional<Parts> real_and_imaginary(const Expr& e) {
  if (e.known(kReal)) return Parts{e, 0};
  if (e == imaginary_unit()) return Parts{0, 1};
  if (e.is(Kind::symbol)) return Parts{Expr::node(Kind::call, {e}, "re"), Expr::node(Kind::call, {e}, "im")};
  if (e.is(Kind::pow)) return parts_of_power(e);
  if (e.is(Kind::call) && (e.size() != 1 || !e.is_among("conj log sin cos"))) return std::nullopt;
  if (e.size() == 0) return std::nullopt;
  Parts total{e.is(Kind::mul) ? 1 : 0, 0};
  for (const Expr& arg : e.args()) {
    const auto parts = real_and_imaginary(arg);
    if (!parts) return std::nullopt;
    total = e.is(Kind::mul) ? times(total, *parts) : Parts{total.first + parts->first, total.second + parts->second};
  }
  const Exprs both = {total.first, total.second};
  if (e.is_call("conj")) return Parts{total.first, -total.second};
  if (e.is_call("log")) return Parts{log(squared_modulus(total)) / 2, formula("atan2(v, u)", both)};
  if (e.is_call("sin")) return Parts{formula("sin(u)*cosh(v)", both), formula("cos(u)*sinh(v)", both)};
  if (e.is_call("cos")) return Parts{formula("cos(u)*cosh(v)", both), formula("-sin(u)*sinh(v)", both)};
  return total;
}

std::optional<Expr> elementary_value(std::string_view name, const Exprs& args) {
  const Expr& u = args[0];
  if (name == "sqrt") return sqrt(u);
  if (name == "exp") return exp(u);
  if (name == "log") return args.size() == 2 ? logarithm_to_base(u, args[1]) : logarithm(u);
  if (name == "abs") return modulus(u);
  if (name == "sign" && !u.has_symbols() && contains(u, imaginary_unit()) && u.known(kNonzero)) return u / abs(u);
  if (name == "sign" && u.is_call("sign")) return u;
  if (name == "sign" || name == "cbrt") return by_factors(name, u);
  if (name == "floor" || name == "ceil") return rounded(name, u);
  if (name == "heaviside" && (u.known(kPositive) || u.known(kNegative))) return u.known(kPositive) ? 1 : 0;
  if (is_word_of(name, "re im arg conj")) return complex_part(name, u);
  if (name == "min" || name == "max") return extreme(name, args);
  if (name == "piecewise") return piecewise(args);
  return std::nullopt;
}

}  // namespace reckon
