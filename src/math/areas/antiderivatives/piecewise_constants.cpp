// sqrt(a^2*b) is a*sqrt(b) times a factor that is constant on each interval. That factor can wait outside.
#include "math/areas/antiderivatives/search.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

// The factors of what is under a root, with 1 +- cos(u) and 1 +- sin(u) seen as the squares that they are.
Factorization radicand_factors(const Expr& radicand) {
  Factorization parts = factorization(radicand);
  for (auto& [base, exponent] : parts.factors) {
    if (!base.is(Kind::add) || base.size() != 2 || !base[0].is_number()) continue;
    const auto [sign, wave] = split_coefficient(base[1] / base[0]);
    if (abs(sign) != 1 || !(wave.is_call("cos") || wave.is_call("sin"))) continue;
    parts.unit = parts.unit * pow(2 * base[0], exponent);
    base = call(sign > 0 ? "cos" : "sin", {(wave.is_call("sin") ? wave[0] - pi() / 2 : wave[0]) / 2});
    exponent *= 2;
  }
  return parts;
}

// `apart` gives each factor a root of its own; otherwise only whole powers come out.
Expr simpler_radical(const Expr& radical, const Expr& x, bool apart) {
  const Expr& power = radical[1];
  const long degree = power.value().get_den().get_si();
  const Factorization parts = radicand_factors(radical[0]);
  Exprs outside;
  Exprs inside = {parts.unit};
  for (const auto& [base, exponent] : parts.factors) {
    const long left = !contains(base, x) ? exponent : apart ? 0 : (exponent % degree + degree) % degree;
    outside.push_back(pow(base, (exponent - left) * power));
    inside.push_back(pow(base, left));
  }
  const Expr rest = mul(inside);
  return mul(outside) == 1 ? radical : mul(outside) * pow(contains(rest, x) ? expand(rest) : rest, power);
}

// Several roots in one product, under one root.
std::optional<Expr> under_one_root(const Expr& f, const Expr& x) {
  Exprs roots;
  Integer degree = 1;
  for (const Expr& factor : factors_of(f)) {
    const auto [base, exponent] = base_and_exponent(factor);
    if (!exponent.is_number() || exponent.is_integer() || !contains(base, x)) continue;
    roots.push_back(pow(base, exponent - floor_of(exponent.value())));
    degree = lcm(degree, exponent.value().get_den());
  }
  if (roots.size() < 2) return std::nullopt;
  return pow(cancel(pow(mul(roots), degree)), 1 / Expr(degree)) / mul(roots);
}

}  // namespace

std::optional<Expr> by_piecewise_constants(const Expr& f, const Expr& x, Search& search) {
  Exprs tried = {f};
  for (const bool apart : {false, true}) {
    Substitution constants;  // Each stand-in, and the ratio that it stands for.
    std::map<Expr, Expr> stand_ins;
    const auto stand_in = [&](const Expr& ratio) {
      const Expr& symbol = stand_ins.try_emplace(ratio, fresh_symbol(kPositive)).first->second;
      constants[symbol] = substitute(ratio, constants);
      return symbol;
    };
    const Expr form = rewrite_up(f, [&](const Expr& e) {
      if (!contains(e, x)) return e;
      if (e.is_call("abs") || e.is_call("sign")) return stand_in(call("sign", {e[0]})) * (e.is_call("abs") ? e[0] : 1);
      if (e.is_call("heaviside")) return stand_in(e);
      if (e.is_call("piecewise")) {
        Expr rest = e.args().back();
        for (size_t i = e.size() - 1; i > 0; i -= 2)
          rest = rest + stand_in(call("piecewise", {e[i - 2], 1, 0})) * (e[i - 1] - rest);
        return rest;
      }
      if (e.is_call("cbrt")) return stand_in(e / pow(e[0], rational(1, 3))) * pow(e[0], rational(1, 3));
      if (!e.is(Kind::pow) || !e[1].is_number() || e[1].is_integer()) return e;
      const Expr root = pow(e[0], 1 / Expr(e[1].value().get_den()));
      const Expr simpler = root.is(Kind::pow) && root[1].is_number() ? simpler_radical(root, x, apart) : root;
      return simpler == root ? e : pow(stand_in(root / simpler) * simpler, e[1].integer());
    });
    const Expr shape = substitute(form, constants);
    if (constants.empty() || (apart && std::ranges::count(tried, list({shape, static_cast<long>(form.weight())})) > 0))
      continue;
    tried.push_back(list({shape, static_cast<long>(form.weight())}));
    const auto found = search.integral(form, x);
    if (auto answer = found ? search.offer(f, x, substitute(*found, constants)) : std::nullopt) return answer;
  }
  const auto ratio = under_one_root(f, x);
  const auto found = ratio ? search.integral(f * *ratio, x) : std::nullopt;
  return found && ratio ? search.offer(f, x, *found / *ratio) : std::nullopt;
}

}  // namespace reckon
