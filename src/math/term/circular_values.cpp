// Exact values and shifts of the circular and hyperbolic functions and their inverses.
#include "base/text.h"
#include "math/term/effort.h"
#include "math/term/formula.h"
#include "math/term/function_parts.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

// For an angle of turn*pi in the first quadrant.
using Table = std::map<Rational, Expr>;

Table read_table(std::string_view rows) {
  const Unmetered free;
  Table table;
  for (const std::string& row : split(rows, ';')) {
    const std::vector<std::string> cells = split(row, ':');
    table.emplace(formula(cells[0]).value(), formula(cells[1]));
  }
  return table;
}

const Table& sines() {
  static const Table table = read_table(
      "0: 0; 1/12: (sqrt(6) - sqrt(2))/4; 1/10: (sqrt(5) - 1)/4; 1/8: sqrt(2 - sqrt(2))/2; 1/6: 1/2; "
      "1/5: sqrt(10 - 2*sqrt(5))/4; 1/4: sqrt(2)/2; 3/10: (sqrt(5) + 1)/4; 1/3: sqrt(3)/2; 3/8: sqrt(2 + sqrt(2))/2; "
      "2/5: sqrt(10 + 2*sqrt(5))/4; 5/12: (sqrt(6) + sqrt(2))/4; 1/2: 1");
  return table;
}

const Table& tangents() {
  static const Table table = read_table(
      "0: 0; 1/12: 2 - sqrt(3); 1/8: sqrt(2) - 1; 1/6: sqrt(3)/3; 1/5: sqrt(5 - 2*sqrt(5)); 1/4: 1; 1/3: sqrt(3); "
      "3/8: sqrt(2) + 1; 2/5: sqrt(5 + 2*sqrt(5)); 5/12: 2 + sqrt(3)");
  return table;
}

// f(x + pi/2) is sign * shifted(x).
struct Circular {
  std::string_view name;
  std::string_view shifted;
  int sign;
  int parity;
  std::string_view of_imaginary;  // f(i*u).
  std::string_view from_sides;    // From the sine u and the cosine v.
};

const Circular* find_circular(std::string_view name) {
  static constexpr std::array<Circular, 6> kAll = {{{"sin", "cos", 1, -1, "i*sinh(u)", "u"},
                                                    {"cos", "sin", -1, 1, "cosh(u)", "v"},
                                                    {"tan", "cot", -1, -1, "i*tanh(u)", "u/v"},
                                                    {"cot", "tan", -1, -1, "-i*coth(u)", "v/u"},
                                                    {"sec", "csc", -1, 1, "sech(u)", "1/v"},
                                                    {"csc", "sec", 1, -1, "-i*csch(u)", "1/u"}}};
  const auto* found = std::ranges::find(kAll, name, &Circular::name);
  return found == kAll.end() ? nullptr : found;
}

std::optional<Expr> in_first_quadrant(std::string_view name, Rational turn) {
  if (name == "cos" || name == "cot" || name == "sec") turn = Rational(1, 2) - turn;
  const bool tangent = name == "tan" || name == "cot";
  const bool reciprocal = name == "sec" || name == "csc";
  if ((tangent && turn == Rational(1, 2)) || (reciprocal && turn == 0)) {
    fail(Fault::undefined,
         "tan, cot, sec and csc have no value at their poles. For the behaviour nearby, try limit(...).");
  }
  const Table& table = tangent ? tangents() : sines();
  const auto row = table.find(turn);
  if (row == table.end()) return std::nullopt;
  return reciprocal ? 1 / row->second : row->second;
}

std::optional<Expr> with_multiple_of_pi(const Circular& function, const Rational& turn, const Expr& rest) {
  const Integer quarters = floor_of(turn * 2);
  const Rational within = turn - Rational(quarters) / 2;
  if (rest != 0 && (within != 0 || quarters == 0)) return std::nullopt;
  if (quarters == 0) return in_first_quadrant(function.name, turn);
  const Circular* current = &function;
  int sign = 1;
  for (auto left = mpz_fdiv_ui(quarters.get_mpz_t(), 4); left > 0; --left) {
    sign *= current->sign;
    current = find_circular(current->shifted);
  }
  if (within != 0 && current != &function) {  // Reflects, so that the function keeps its name.
    return sign * -current->sign * -function.parity * call(function.name, {Expr(Rational(1, 2) - within) * pi()});
  }
  return sign * call(current->name, {rest + Expr(within) * pi()});
}

std::optional<Expr> of_inverse(const Circular& function, const Expr& angle) {
  if (!angle.is(Kind::call) || !angle.is_among("asin acos atan acot asec acsc")) return std::nullopt;
  if (std::string_view(angle.name()).substr(1) == function.name) return angle[0];
  // acot has a value at 0, and its reciprocal argument has none.
  if (angle.is_call("acot") && function.name != "tan" && !angle[0].known(kNonzero)) {
    if (function.parity != 1 || !angle[0].known(kReal)) return std::nullopt;
    return formula(function.from_sides, {0, abs(angle[0]) / sqrt(1 + angle[0] * angle[0])});
  }
  const Expr u = angle.is_among("acot asec acsc") ? 1 / angle[0] : angle[0];
  if (angle.is_among("atan acot")) return formula(function.from_sides, {u / sqrt(1 + u * u), 1 / sqrt(1 + u * u)});
  const Expr other = sqrt(1 - u * u);
  return formula(function.from_sides, angle.is_among("asin acsc") ? Exprs{u, other} : Exprs{other, u});
}

bool has_factor_i(const Expr& e) {
  return e == imaginary_unit() || (e.is(Kind::mul) && std::ranges::count(e.args(), imaginary_unit()) > 0);
}

std::optional<Expr> hyperbolic_value(std::string_view name, const Expr& u) {
  if (u.is(Kind::call) && u.name() == "a" + std::string(name)) return u[0];
  if (name == "cosh" && u.is_call("asinh")) return sqrt(1 + u[0] * u[0]);
  const Circular& circular = *find_circular(name.substr(0, 3));
  if (u.is_call("log")) return formula(circular.from_sides, {(u[0] - 1 / u[0]) / 2, (u[0] + 1 / u[0]) / 2});
  if (!has_factor_i(u)) return std::nullopt;
  const Expr unit = circular.parity == 1 ? 1 : name == "sinh" || name == "tanh" ? imaginary_unit() : -imaginary_unit();
  return unit * call(circular.name, {u / imaginary_unit()});
}

std::optional<Expr> angle_with(const Table& table, const Expr& value) {
  for (const auto& [turn, entry] : table) {
    if (entry == value) return Expr(turn) * pi();
    if (entry.kind() == value.kind() || value.is(Kind::mul)) {
      if (-entry == value) return Expr(-turn) * pi();
    }
  }
  return std::nullopt;
}

std::optional<Expr> two_argument_arctangent(const Expr& y, const Expr& x) {
  if (x == 0 && y == 0) fail(Fault::undefined, "The angle of the point (0, 0) has no value.");
  if (!y.known(kReal)) return std::nullopt;
  if (x.known(kPositive)) return call("atan", {y / x});
  if (x == 0 && y.known(kNonzero)) return call("sign", {y}) * pi() / 2;
  if (x.known(kNegative) && y.known(kNonnegative)) return call("atan", {y / x}) + pi();
  if (x.known(kNegative) && y.known(kNegative)) return call("atan", {y / x}) - pi();
  return std::nullopt;
}

}  // namespace

std::optional<Expr> circular_value(std::string_view name, const Exprs& args) {
  const Expr& angle = args[0];
  if (name.ends_with('h')) return hyperbolic_value(name, angle);
  const Circular* function = find_circular(name);
  if (angle == 0) return in_first_quadrant(name, 0);
  if (has_factor_i(angle)) return formula(function->of_imaginary, {angle / imaginary_unit()});
  if (!contains(angle, pi())) return of_inverse(*function, angle);
  for (const Expr& term : terms_of(angle)) {
    const Expr turn = term / pi();
    if (turn.is_number()) {
      if (auto value = with_multiple_of_pi(*function, turn.value(), angle - term)) return value;
    } else if (turn.known(kInteger)) {
      return (name == "tan" || name == "cot" ? Expr(1) : pow(-1, turn)) * call(name, {angle - term});
    }
  }
  return std::nullopt;
}

std::optional<Expr> inverse_circular_value(std::string_view name, const Exprs& args) {
  if (name == "atan2") return two_argument_arctangent(args[0], args[1]);
  if (args[0].has_symbols()) return std::nullopt;
  const Expr u = is_word_of(name, "acot asec acsc") ? 1 / args[0] : args[0];
  std::optional<Expr> angle = angle_with(name == "atan" || name == "acot" ? tangents() : sines(), u);
  if (angle && (name == "acos" || name == "asec")) return pi() / 2 - *angle;
  return angle;
}

}  // namespace reckon
