// Exact values of the gamma family, the zeta family and the other special functions.
#include <cmath>

#include "base/text.h"
#include "math/term/formula.h"
#include "math/term/function_parts.h"
#include "math/term/print.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

constexpr long kLargestExpanded = 200;  // Recurrences are written out up to this index.

[[noreturn]] void pole(std::string_view name, const Expr& at) {
  fail(Fault::undefined, "{} has a pole at {}. For the behaviour nearby, try limit(...).", name, quote(at));
}

void limit_bits(double bits, std::string_view name) {
  if (bits > kMaxNumberBits)
    fail(Fault::too_large, "This {} has over ten million digits. Try loggamma or a smaller argument.", name);
}

std::optional<long> within(const Expr& e, long least, long most) {
  const std::optional<long> n = e.small_integer();
  return n && *n >= least && *n <= most ? n : std::nullopt;
}

template <typename Term>
Exprs series_of(long first, long last, Term term) {
  Exprs terms;
  for (long k = first; k <= last; ++k) terms.push_back(term(k));
  return terms;
}

bool is_pole_of_gamma(const Expr& u) { return u.is_integer() && u.value() <= 0; }

Expr factorial(long n) { return Integer(Integer::factorial(n)); }

std::optional<Expr> gamma(const Expr& u) {
  if (!u.is_number()) return std::nullopt;
  if (u.is_integer()) {
    if (u.value() <= 0) pole("gamma(n), which is (n - 1)!,", u);
    limit_bits(bits_of(u.value()) > 32 ? HUGE_VAL : std::lgamma(u.value().get_d()) / std::log(2), "factorial");
    return factorial(u.integer().get_si() - 1);
  }
  const Expr whole = floor_of(u.value());
  const Expr part = u - whole;
  const auto steps = within(whole, -kLargestExpanded, 100 * kLargestExpanded);
  if (!steps) return std::nullopt;
  const auto rising = [&part](long k) { return part + k; };
  const Expr base = part == rational(1, 2) ? sqrt(pi()) : Expr::node(Kind::call, {part}, "gamma");
  return base * mul(series_of(0, *steps - 1, rising)) / mul(series_of(*steps, -1, rising));
}

std::optional<Expr> binomial(const Expr& n, Expr k) {
  if (n.is_integer() && k.is_integer()) {
    if (n.value() >= 0 && k.value() * 2 > n.value()) k = n - k;
    if (k.value() < 0) return 0;
    const double count = k.value().get_d();
    limit_bits(count * (static_cast<double>(bits_of(::abs(n.value()) + k.value())) - std::log2(count + 1) + 1),
               "binomial");
    Integer value;
    mpz_bin_ui(value.get_mpz_t(), n.integer().get_mpz_t(), k.integer().get_ui());
    return value;
  }
  if (k.is_integer() && k.value() < 0) return 0;
  if (n == k && n.known(kNonnegative)) return 1;
  const auto count = within(k, 0, n.is_number() ? 100'000 : 1);
  if (!count) return std::nullopt;
  return mul(series_of(0, *count - 1, [&n](long j) { return n - j; })) / factorial(*count);
}

Expr power_sum(long count, const Expr& first, long power) {
  return add(series_of(0, count - 1, [&](long k) { return pow(first + k, -power); }));
}

std::optional<Expr> fibonacci(const Expr& n) {
  if (!n.is_integer()) return std::nullopt;
  limit_bits(std::abs(n.value().get_d()) * 0.695, "Fibonacci number");
  const Integer value = Integer::fibonacci(std::abs(n.integer().get_si()));
  return n.value() < 0 && n.integer() % 2 == 0 ? Integer(-value) : value;
}

std::optional<Expr> riemann_zeta(const Expr& s) {
  const auto n = within(s, -kLargestExpanded, kLargestExpanded);
  if (!n) return std::nullopt;
  if (*n <= 0) return *n == 0 ? rational(-1, 2) : -Expr(bernoulli_number(1 - *n)) / (1 - *n);
  if (*n % 2 != 0) return std::nullopt;
  return abs(Expr(bernoulli_number(*n))) * pow(2 * pi(), s) / (2 * factorial(*n));
}

// polygamma(m, u) for u a multiple of 1/4 or 1/3, moved by its recurrence to a known value in (0, 1].
std::optional<Expr> polygamma(long m, const Expr& u) {
  if (!u.is_number()) return std::nullopt;
  if (is_pole_of_gamma(u)) pole("polygamma", u);
  const auto steps = within(call("ceil", {u}) - 1, 0, kLargestExpanded);
  if (!steps) return std::nullopt;
  const Expr start = u - *steps;
  const Expr scale = pow(-1, m + 1) * factorial(m);
  static const std::map<std::string, std::string_view> known = {{"0 1", "-euler_gamma"},
                                                                {"0 1/2", "-euler_gamma - 2*log(2)"},
                                                                {"0 1/3", "-euler_gamma - 3*log(3)/2 - pi/sqrt(12)"},
                                                                {"0 2/3", "-euler_gamma - 3*log(3)/2 + pi/sqrt(12)"},
                                                                {"0 1/4", "-euler_gamma - 3*log(2) - pi/2"},
                                                                {"0 3/4", "-euler_gamma - 3*log(2) + pi/2"},
                                                                {"1 1/4", "pi^2 + 8*catalan_constant"},
                                                                {"1 3/4", "pi^2 - 8*catalan_constant"}};
  const auto row = known.find(fmt::format("{} {}", m, start.value().get_str()));
  if (row == known.end() && start.value().get_den() > 2) return std::nullopt;
  const Expr base =
      row != known.end() ? formula(row->second) : scale * call("zeta", {m + 1}) * (start == 1 ? 1 : pow(2, m + 1) - 1);
  return base - scale * power_sum(*steps, start, m + 1);
}

std::optional<Expr> polylog(const Expr& s, const Expr& z) {
  if (z == 0) return 0;
  if (s == 1) return -log(1 - z);
  if (s == 0) return z / (1 - z);
  if (s == -1) return z / pow(1 - z, 2);
  if (z == 1 && (s - 1).known(kPositive)) return call("zeta", {s});
  if (z == -1 && s.is_number()) return (pow(2, 1 - s) - 1) * call("zeta", {s});
  if (s == 2 && z == rational(1, 2)) return formula("pi^2/12 - log(2)^2/2");
  if (s == 2 && z * z == -1) return formula("u*catalan_constant - pi^2/48", {z});
  return std::nullopt;
}

std::optional<Expr> upper_gamma(const Expr& s, const Expr& z) {
  if (z == infinity()) return 0;
  if (z == 0 && s.known(kPositive)) return call("gamma", {s});
  if (s == rational(1, 2)) return sqrt(pi()) * call("erfc", {sqrt(z)});
  const auto n = within(s, 1, 30);
  if (!n) return std::nullopt;
  return exp(-z) * add(series_of(0, *n - 1, [&](long k) { return pow(z, k) * factorial(*n - 1) / factorial(k); }));
}

std::optional<Expr> bessel(std::string_view name, const Expr& order, const Expr& z) {
  const bool regular = name == "besselj" || name == "besseli";
  // Y of the order -(k + 1/2) is J of the opposite order, but for its sign.
  if (z == 0 && name == "bessely" && !order.known(kNonnegative) && !order.known(kInteger)) {
    if (!order.is_number()) return std::nullopt;
    if (order.value().get_den() == 2) return 0;
  }
  if (z == 0 && (!regular || (order.is_number() && order.value() < 0 && !order.is_integer()))) pole(name, z);
  if (z == 0 && (order == 0 || order.known(kPositive))) return order == 0 ? 1 : 0;
  if (z == infinity() && name != "besseli") return 0;
  if (!order.is_integer() || order.value() >= 0) return std::nullopt;
  return (name == "besselj" || name == "bessely" ? pow(-1, order) : 1) * call(name, {-order, z});
}

// A call that is left as it is would pass for a number, and cancel like one.
bool is_pole_of_two(std::string_view name, const Expr& u, const Expr& v) {
  if (name == "zeta") return u == 1 || (u.known(kPositive) && is_pole_of_gamma(v));
  if (name == "lambertw") return u == 0 && v.known(kNonzero);
  if (name == "expint") return v == 0 && (u - 1).known(kNonpositive);
  if (name == "uppergamma") return v == 0 && u.known(kNonpositive);
  if (name == "lowergamma") return is_pole_of_gamma(u);
  if (!u.is_number() || !v.is_number()) return false;
  if (name == "binomial") return is_pole_of_gamma(u + 1) && !v.is_integer();
  return name == "beta" && (is_pole_of_gamma(u) || is_pole_of_gamma(v)) && !is_pole_of_gamma(u + v);
}

std::optional<Expr> of_two(std::string_view name, const Expr& u, const Expr& v) {
  // With both infinite, the limit depends on how they grow.
  if (is_pole_of_two(name, u, v) || (is_infinite(u) && is_infinite(v))) {
    fail(Fault::undefined, "{}({}, {}) has no value. For the behaviour nearby, try limit(...).", name, quote(u),
         quote(v));
  }
  if (name == "binomial") return binomial(u, v);
  if (name == "polylog") return polylog(u, v);
  if (name == "uppergamma") return upper_gamma(u, v);
  if (name.starts_with("bessel")) return bessel(name, u, v);
  if (name == "lowergamma") {
    const auto upper = upper_gamma(u, v);
    return upper ? std::optional(call("gamma", {u}) - *upper) : std::nullopt;
  }
  if (name == "beta" && u.is_number() && v.is_number() && u.value() > 0 && v.value() > 0) {
    return formula("gamma(u)*gamma(v)/gamma(u + v)", {u, v});
  }
  if (name == "polygamma") {
    const auto m = within(u, 0, kLargestExpanded);
    return !m ? std::nullopt : *m == 0 ? call("digamma", {v}) : polygamma(*m, v);
  }
  if ((name == "zeta" && v == 1) || (name == "lambertw" && v == 0)) return call(name, {u});
  if (name == "lambertw" && v == -1 && u == -1 / euler_e()) return -1;
  if (name == "expint" && v == 0 && (u - 1).known(kPositive)) return 1 / (u - 1);
  if (name == "expint" && u == 0) return exp(-v) / v;
  if (name == "elliptic_e" || name == "elliptic_f") {
    if (u == 0 || v == 0) return u;
    if (const Expr quarters = 2 * u / pi(); quarters.is_integer()) {
      return quarters * call(name == "elliptic_e" ? name : "elliptic_k", {v});
    }
  }
  return std::nullopt;
}

std::optional<Expr> hypergeometric(const Exprs& args) {
  if (!args[0].is_list() || !args[1].is_list() || !is_scalar(args[2])) {
    fail(Fault::bad_input, "Write hyper([a1, ...], [b1, ...], z).");
  }
  if (args[2] == 0 || std::ranges::count(args[0].args(), Expr(0)) > 0) return 1;
  return std::nullopt;
}

}  // namespace

Rational bernoulli_number(long n) {
  static std::vector<Rational> numbers = {1};
  for (auto m = static_cast<long>(numbers.size()); m <= n; ++m) {
    Rational sum;
    Integer choose = 1;
    for (long k = 0; k < m; ++k) {
      sum += choose * numbers[k];
      choose = choose * (m + 1 - k) / (k + 1);
    }
    numbers.emplace_back(-sum / (m + 1));
  }
  return numbers[n];
}

std::optional<Expr> special_value(std::string_view name, const Exprs& args) {
  const Expr& u = args[0];
  if (name == "hyper") return hypergeometric(args);
  if (args.size() > 1) return args.size() == 2 ? of_two(name, u, args[1]) : std::nullopt;
  if (name == "gamma") return gamma(u);
  if (name == "factorial") return u.is_number() ? gamma(u + 1) : std::nullopt;
  if (name == "loggamma" && is_pole_of_gamma(u)) pole(name, u);
  if (name == "fibonacci") return fibonacci(u);
  if (name == "zeta") return riemann_zeta(u);
  if (name == "digamma") return polygamma(0, u);
  if (name == "harmonic" && u.is_integer()) {
    if (u.value() < 0) pole(name, u);
    const auto n = within(u, 0, 200'000);
    return n ? std::optional(power_sum(*n, 1, 1)) : std::nullopt;
  }
  if (is_word_of(name, "erf erfi") && u.is(Kind::mul) && std::ranges::count(u.args(), imaginary_unit()) > 0) {
    return imaginary_unit() * call(name == "erf" ? "erfi" : "erf", {u / imaginary_unit()});
  }
  return std::nullopt;
}

}  // namespace reckon
