// The ops and functions that enumerations use most, on numbers that fit a word. FLINT's primality test and factoring
// are exact there. For any other arguments the op itself runs, with its check.
#include <flint/ulong_extras.h>

#include <algorithm>
#include <numeric>
#include "math/language/solutions.h"
#include "math/programs/compiler.h"

namespace reckon::programs {
namespace {

using Words = std::span<const long>;  // None is the least long, so each has an absolute value.
using WordRule = Value (*)(Words);    // Gives an unbound value where it does not apply.

constexpr long kUsualBase = 10;
constexpr long kLargestPlainExponent = 64;  // Past it, a power under mod is not formed.

long floored_remainder(long a, long m) {
  const long r = a % m;
  return r != 0 && (r < 0) != (m < 0) ? r + m : r;
}

long times_modulo(long a, long b, long m) { return static_cast<long>(static_cast<__int128_t>(a) * b % m); }

long power_modulo(long a, long k, long m) {
  return static_cast<long>(n_powmod2(static_cast<ulong>(floored_remainder(a, m)), k, static_cast<ulong>(m))) % m;
}

std::vector<long> divisors_of_word(long n) {
  n_factor_t factors;
  n_factor_init(&factors);
  if (n > 1) n_factor(&factors, static_cast<ulong>(n), 1);
  std::vector<long> all = {1};
  for (int i = 0; i < factors.num; ++i) {
    const size_t count = all.size() * static_cast<size_t>(factors.exp[i]);
    for (size_t k = 0; k < count; ++k) all.push_back(all[k] * static_cast<long>(factors.p[i]));
  }
  return all;
}

Value digits_rule(Words w) {
  const long base = w.size() == 2 ? w[1] : kUsualBase;
  if (base < 2) return {};
  boost::container::small_vector<long, std::numeric_limits<long>::digits> backwards;
  for (long rest = std::abs(w[0]); rest > 0 || backwards.empty(); rest /= base) backwards.push_back(rest % base);
  return Value(Values(backwards.rbegin(), backwards.rend()));
}

Value divisors_rule(Words w) {
  if (w[0] < 1) return {};
  std::vector<long> all = divisors_of_word(w[0]);
  std::ranges::sort(all);
  return Value(Values(all.begin(), all.end()), true);
}

Value divisor_sum_rule(Words w) {
  const long power = w.size() == 2 ? w[1] : 1;
  if (w[0] < 1 || (power != 0 && power != 1)) return {};
  long total = 0;
  for (const long divisor : divisors_of_word(w[0])) {
    if (__builtin_add_overflow(total, power == 0 ? 1 : divisor, &total)) return {};
  }
  return total;
}

Value lcm_rule(Words w) {
  long multiple = 1;
  for (const long n : w) {
    if (n == 0 || __builtin_mul_overflow(multiple / std::gcd(multiple, n), std::abs(n), &multiple)) return {};
  }
  return multiple;
}

Value binomial_rule(Words w) {
  if (w[0] < 0 || w[1] < 0 || w[1] > w[0]) return {};
  __int128_t count = 1;
  for (long k = 0; k < std::min(w[1], w[0] - w[1]); ++k) {
    count = count * (w[0] - k) / (k + 1);
    if (count > LONG_MAX) return {};
  }
  return static_cast<long>(count);
}

Value factorial_rule(Words w) {
  long product = 1;
  for (long k = 2; k <= w[0]; ++k) {
    if (__builtin_mul_overflow(product, k, &product)) return {};
  }
  return w[0] < 0 ? Value() : product;
}

Value whole_root_rule(Words w) { return w[0] < 0 ? Value() : static_cast<long>(n_sqrt(static_cast<ulong>(w[0]))); }

struct WordOp {
  size_t least;
  size_t most;
  WordRule rule;
};

const WordOp* word_op_of(const Expr& raw) {
  static const std::map<std::string_view, WordOp> ops = {
      {"abs", {1, 1, [](Words w) { return Value(std::abs(w[0])); }}},
      {"sign", {1, 1, [](Words w) { return Value(std::clamp(w[0], -1L, 1L)); }}},
      {"floor", {1, 1, [](Words w) { return Value(w[0]); }}},
      {"ceil", {1, 1, [](Words w) { return Value(w[0]); }}},
      {"min", {2, SIZE_MAX, [](Words w) { return Value(std::ranges::min(w)); }}},
      {"max", {2, SIZE_MAX, [](Words w) { return Value(std::ranges::max(w)); }}},
      {"gcd", {2, SIZE_MAX, [](Words w) { return Value(std::reduce(w.begin(), w.end(), 0L, std::gcd<long, long>)); }}},
      {"lcm", {2, SIZE_MAX, lcm_rule}},
      {"sqrt",
       {1, 1,
        [](Words w) {
          return w[0] >= 0 && n_is_square(static_cast<ulong>(w[0])) != 0 ? whole_root_rule(w) : Value();
        }}},
      {"is_prime", {1, 1, [](Words w) { return Value::truth(w[0] > 1 && n_is_prime(static_cast<ulong>(w[0])) != 0); }}},
      {"totient",
       {1, 1, [](Words w) { return w[0] < 1 ? Value() : static_cast<long>(n_euler_phi(static_cast<ulong>(w[0]))); }}},
      {"moebius", {1, 1, [](Words w) { return w[0] < 1 ? Value() : n_moebius_mu(static_cast<ulong>(w[0])); }}},
      {"power_mod", {3, 3, [](Words w) { return w[1] < 1 || w[2] < 1 ? Value() : power_modulo(w[0], w[1], w[2]); }}},
      {"digits", {1, 2, digits_rule}},
      {"divisors", {1, 1, divisors_rule}},
      {"divisor_sigma", {1, 2, divisor_sum_rule}},
      {"binomial", {2, 2, binomial_rule}},
      {"factorial", {1, 1, factorial_rule}}};
  const auto found = ops.find(raw.name());
  return found != ops.end() && raw.size() >= found->second.least && raw.size() <= found->second.most ? &found->second
                                                                                                     : nullptr;
}

bool is_word(const Value& value) { return value.is_whole() && value.whole() != LONG_MIN; }

Code by_word_rule(WordRule rule, Codes arguments, std::function<Value(Run&, std::span<const Value>)> otherwise) {
  return [rule, arguments = std::move(arguments), otherwise = std::move(otherwise)](Run& run) {
    const FewValues values = values_of(arguments, run);
    boost::container::small_vector<long, 4> words;
    for (const Value& value : values) words.push_back(value.whole());
    Value result = std::ranges::all_of(values, is_word) ? rule({words.data(), words.size()}) : Value();
    return result.is_bound() ? result : otherwise(run, {values.data(), values.size()});
  };
}

Code from_digits_code(const Expr& raw, Compiler& compiler) {
  return [raw, arguments = compiler.codes(raw.args())](Run& run) -> Value {
    const FewValues values = values_of(arguments, run);
    const Value base = values.size() == 2 ? values[1] : kUsualBase;
    bool fits = values[0].is_list() && values[0].size() > 0 && base.is_whole() && base.whole() > 1;
    long number = 0;
    for (long i = 0; fits && i < values[0].size(); ++i) {
      const Value digit = values[0].at(i);
      fits = digit.is_whole() && digit.whole() >= 0 && digit.whole() < base.whole() &&
             !__builtin_mul_overflow(number, base.whole(), &number) &&
             !__builtin_add_overflow(number, digit.whole(), &number);
    }
    return fits ? number : run.evaluated_on(raw, {values.data(), values.size()});
  };
}

bool may_be_huge(const Expr& raw) {
  if (!raw.is(Kind::add) && !raw.is(Kind::mul) && !raw.is(Kind::pow)) return false;
  if (raw.is(Kind::pow) && !(raw[1].is_number() && raw[1].value() <= kLargestPlainExponent)) return true;
  return std::ranges::any_of(raw.args(), may_be_huge);
}

// The remainder modulo a positive word, or nothing if a part is not whole.
using Residue = std::function<std::optional<long>(Run&, long modulus)>;

Residue residue_of(const Expr& raw, Compiler& compiler) {
  if (!may_be_huge(raw)) {
    return [code = compiler.code(raw)](Run& run, long m) -> std::optional<long> {
      const Value value = code.value(run);
      if (value.is_whole()) return floored_remainder(value.whole(), m);
      if (!value.is_number() || !value.expr().is_integer()) return std::nullopt;
      return static_cast<long>(mpz_fdiv_ui(value.expr().integer().get_mpz_t(), static_cast<ulong>(m)));
    };
  }
  if (raw.is(Kind::pow)) {
    return [base = residue_of(raw[0], compiler), exponent = may_be_huge(raw[1]) ? Code() : compiler.code(raw[1])](
               Run& run, long m) -> std::optional<long> {
      const Value k = exponent.value(run);
      const std::optional<long> a = k.is_whole() && k.whole() > 0 ? base(run, m) : std::nullopt;
      return a ? std::optional(power_modulo(*a, k.whole(), m)) : std::nullopt;
    };
  }
  std::vector<Residue> parts;
  for (const Expr& part : raw.args()) parts.push_back(residue_of(part, compiler));
  return [parts, is_sum = raw.is(Kind::add)](Run& run, long m) -> std::optional<long> {
    long total = is_sum ? 0 : 1;
    for (const Residue& part : parts) {
      const std::optional<long> r = part(run, m);
      if (!r) return std::nullopt;
      total = is_sum ? floored_remainder(total - m + *r, m) : times_modulo(total, *r, m);
    }
    return total;
  };
}

Code remainder_code(const Expr& raw, Compiler& compiler) {
  Code modulus = compiler.code(raw[1]);
  if (may_be_huge(raw[0])) {
    return [modulus, residue = residue_of(raw[0], compiler), otherwise = compiler.by_evaluator(raw)](Run& run) {
      const Value m = modulus.value(run);
      const std::optional<long> r = m.is_whole() && m.whole() > 0 ? residue(run, m.whole()) : std::nullopt;
      return r ? Value(*r) : otherwise.value(run);
    };
  }
  return [raw, modulus, dividend = compiler.code(raw[0])](Run& run) -> Value {
    std::array<Value, 2> room;
    const Value& a = dividend.in(run, room[0]);
    const Value& m = modulus.in(run, room[1]);
    if (is_word(a) && m.is_whole() && m.whole() != 0) return floored_remainder(a.whole(), m.whole());
    if (!a.is_number() || !m.is_number() || m.number() == 0 || a.number().get_den() != 1)
      return run.evaluated_on(raw, std::array{as_number(a), m});
    return Value(Expr(Rational(a.number() - m.number() * floor_of(a.number() / m.number()))));
  };
}

}  // namespace

std::optional<Code> compile_on_whole_numbers(const Expr& raw, Compiler& compiler) {
  if (!raw.is(Kind::call) || std::ranges::any_of(raw.args(), looks_named)) return std::nullopt;
  if (raw.is_call("mod") && raw.size() == 2) return remainder_code(raw, compiler);
  if (raw.is_named("from_digits") && (raw.size() == 1 || raw.size() == 2)) return from_digits_code(raw, compiler);
  const WordOp* op = word_op_of(raw);
  if (op == nullptr || (raw.is_call("floor") && raw[0].is(Kind::mul))) return std::nullopt;
  if (raw.is_call("floor") && raw[0].is_call("sqrt") && raw[0].size() == 1) {
    return by_word_rule(whole_root_rule, compiler.codes(raw[0].args()), [raw](Run& run, std::span<const Value> values) {
      return run.evaluated_on(raw, std::array{run.evaluated_on(raw[0], values)});
    });
  }
  return by_word_rule(op->rule, compiler.codes(raw.args()),
                      [raw](Run& run, std::span<const Value> values) { return run.evaluated_on(raw, values); });
}

}  // namespace reckon::programs
