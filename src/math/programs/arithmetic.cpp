// + - * / and ^ in machine words, with each overflow seen. What does not fit goes to the evaluator.
#include "math/programs/arithmetic.h"

#include <algorithm>
#include "math/programs/compiler.h"
#include "math/term/effort.h"

namespace reckon::programs {
namespace {

constexpr size_t kBitsInStep = 8192;  // That GMP adds or multiplies in about a microsecond, at modest sizes.

// An operand, and whether it is subtracted or divided by.
struct Part {
  Code code;
  bool is_inverted;
};
using Parts = std::vector<Part>;

Parts parts_of(const Expr& raw, Compiler& compiler) {
  Parts parts;
  for (const Expr& operand : raw.args()) {
    const bool is_negated = raw.is(Kind::add) && operand.is(Kind::mul) && operand.size() == 2 && operand[0] == -1;
    const bool is_divisor = raw.is(Kind::mul) && operand.is(Kind::pow) && operand[1] == -1;
    parts.push_back({compiler.code(is_negated   ? operand[1]
                                   : is_divisor ? operand[0]
                                                : operand),
                     is_negated || is_divisor});
  }
  return parts;
}

Value combined(Kind kind, std::span<const Value> operands, const Run& run) {
  if (!std::ranges::all_of(operands, &Value::is_number)) return run.evaluated_on(Expr::raw(kind, {}), operands);
  Exprs numbers;
  for (const Value& operand : operands) numbers.push_back(operand.expr());
  const Expr result = kind == Kind::add ? add(numbers) : mul(numbers);
  if (bits_of(result.value()) > kMaxNumberBits)
    fail(Fault::too_large, "An exact number has at most ten million digits.");
  spend_steps(static_cast<long>(bits_of(result.value()) / kBitsInStep));
  return Value(result);
}

Value inverted(Kind kind, const Value& value, const Run& run) {
  const std::array operands = {value, Value(-1)};
  if (kind == Kind::add) return combined(Kind::mul, operands, run);
  return value.is_number() && value.number() != 0 ? Value(Expr(Rational(1 / value.number())))
                                                  : run.evaluated_on(Expr::raw(Kind::pow, {}), operands);
}

// The operands before `rest` have come to `start`, and its first has the value `next`.
Value beyond_words(Kind kind, const Value& start, const Value& next, std::span<const Part> rest, Run& run) {
  FewValues operands;
  if (!start.is_whole() || start.whole() != (kind == Kind::add ? 0 : 1)) operands.push_back(start);
  for (const Part& part : rest) {
    const Value value = &part == rest.data() ? next : part.code.value(run);
    operands.push_back(part.is_inverted ? inverted(kind, value, run) : value);
  }
  return combined(kind, {operands.data(), operands.size()}, run);
}

Code sum_code(Parts parts) {
  return [parts = std::move(parts)](Run& run) -> Value {
    long total = 0;
    Value room;
    for (size_t i = 0; i < parts.size(); ++i) {
      const Value& term = parts[i].code.in(run, room);
      long next = 0;
      if (!term.is_whole() || (parts[i].is_inverted ? __builtin_sub_overflow(total, term.whole(), &next)
                                                    : __builtin_add_overflow(total, term.whole(), &next)))
        return beyond_words(Kind::add, total, term, std::span(parts).subspan(i), run);
      total = next;
    }
    return total;
  };
}

Value ratio(long above, long below) {
  if (below == 1) return above;
  return below > 0 && above % below == 0 ? Value(above / below) : Value(rational(above, below));
}

Value floor_value(const Value& value, const Run& run) {
  if (value.is_number()) return Value(Expr(floor_of(value.number())));
  return run.evaluated_on(Expr::raw(Kind::call, {}, "floor"), {&value, 1});
}

// With `is_floored`, a // b forms no fraction.
Code product_code(Parts parts, bool is_floored) {
  return [parts = std::move(parts), is_floored](Run& run) -> Value {
    std::array<long, 2> sides = {1, 1};
    Value room;
    for (size_t i = 0; i < parts.size(); ++i) {
      const Value& factor = parts[i].code.in(run, room);
      long& side = sides[parts[i].is_inverted ? 1 : 0];
      long next = 0;
      if (!factor.is_whole() || __builtin_mul_overflow(side, factor.whole(), &next) ||
          (parts[i].is_inverted && next == 0)) {
        const Value whole =
            beyond_words(Kind::mul, ratio(sides[0], sides[1]), factor, std::span(parts).subspan(i), run);
        return is_floored ? floor_value(whole, run) : whole;
      }
      side = next;
    }
    const auto [above, below] = sides;
    if (!is_floored) return ratio(above, below);
    return below > 0 ? Value(above / below - (above % below < 0 ? 1 : 0)) : floor_value(ratio(above, below), run);
  };
}

std::optional<long> power_in_word(long base, long exponent) {
  long power = 1;
  for (;;) {
    if (exponent % 2 == 1 && __builtin_mul_overflow(power, base, &power)) return std::nullopt;
    exponent /= 2;
    if (exponent == 0) return power;
    if (__builtin_mul_overflow(base, base, &base)) return std::nullopt;
  }
}

Code power_code(const Expr& raw, Compiler& compiler) {
  return [raw, base = compiler.code(raw[0]), exponent = compiler.code(raw[1])](Run& run) -> Value {
    std::array<Value, 2> room;
    const Value& a = base.in(run, room[0]);
    const Value& n = exponent.in(run, room[1]);
    if (!a.is_number() || !n.is_whole() || (n.whole() <= 0 && a.is_whole() && a.whole() == 0))
      return run.evaluated_on(raw, std::array{a, n});
    const std::optional<long> small =
        a.is_whole() && n.whole() >= 0 ? power_in_word(a.whole(), n.whole()) : std::nullopt;
    return small ? Value(*small) : Value(pow(a.expr(), n.expr()));
  };
}

}  // namespace

Value Total::joined(std::span<const Value> parts, const Run& run) const { return combined(kind_, parts, run); }

void Total::take_large(const Value& item, const Run& run) {
  if (item.is_truth()) return take(item.whole(), run);
  parts_.push_back(item.is_whole() ? Value(std::exchange(word_, item.whole())) : as_number(item));
  for (unsigned long carry = ++taken_; carry % 2 == 0; carry /= 2) {
    Value both = joined(std::span(parts_).last(2), run);
    parts_.pop_back();
    parts_.back() = std::move(both);
  }
}

Value Total::value(const Run& run) {
  if (parts_.empty()) return word_;
  if (word_ != (kind_ == Kind::add ? 0 : 1)) parts_.emplace_back(word_);
  return joined(parts_, run);
}

std::optional<Code> compile_arithmetic(const Expr& raw, Compiler& compiler) {
  const Expr& inner = raw.is_call("floor") && raw.size() == 1 ? raw[0] : raw;
  if (std::ranges::any_of(inner.args(), is_relation)) return std::nullopt;
  if (inner.is(Kind::mul)) return product_code(parts_of(inner, compiler), raw.is_call("floor"));
  if (raw.is(Kind::add)) return sum_code(parts_of(raw, compiler));
  return raw.is(Kind::pow) ? std::optional(power_code(raw, compiler)) : std::nullopt;
}

}  // namespace reckon::programs
