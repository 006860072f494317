// Each term gets an image, and each function that is no quotient of polynomials gets a variable. What is stated of the
// variables is true when each has the value that it stands for, or any value with its facts if that has none.
#include <algorithm>
#include <cmath>
#include <set>
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/kernel/encoder.h"
#include "math/kernel/subgoals.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

constexpr long kBitsOfEncodedBounds = 40;   // Twelve digits. Longer ones slow each step of Z3.
constexpr double kLargestBoundedLog = 300;  // For the same reason, a constant beyond 2^300 or its inverse gets none.

TermImage complex_product(const TermImage& a, const TermImage& b) {
  TermImage product{a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re, a.divisors};
  product.divisors.insert(product.divisors.end(), b.divisors.begin(), b.divisors.end());
  return product;
}

TermImage complex_power(TermImage z, long exponent) {
  const Expr norm = z.im == 0 ? z.re : z.re * z.re + z.im * z.im;
  if (exponent < 0) z.divisors.push_back(norm);
  if (z.im == 0) return {pow(z.re, exponent), 0, z.divisors};
  TermImage power{1};
  for (long k = 0; k < std::abs(exponent); ++k) {
    power = complex_product(power, z);
    power = {expand(power.re), expand(power.im)};
  }
  if (exponent > 0) return {power.re, power.im, z.divisors};
  return {power.re * pow(norm, exponent), -power.im * pow(norm, exponent), z.divisors};
}

Expr none_is_zero(const Exprs& divisors) {
  const std::set<Expr> distinct(divisors.begin(), divisors.end());
  return call("and", mapped({distinct.begin(), distinct.end()}, [](const Expr& u) { return relation("!=", u, 0); }));
}

Expr polynomial_sign(const std::string& head, const Expr& p) {
  const Expr plain = relation(head, p, 0);
  if (const std::optional<bool> known = decide(plain)) return boolean(*known);
  if (!p.known(kInteger) || !plain.is_among("< > !=")) return plain;
  return call("or", {head == ">" ? boolean(false) : relation("<=", p, -1),  // No whole number lies between.
                     head == "<" ? boolean(false) : relation(">=", p, 1)});
}

// The same condition, wherever it does not divide by 0.
Expr without_quotients(const Expr& e) {
  if (!is_relation(e)) return e.is(Kind::constant) ? e : map_args(e, without_quotients);
  const auto [above, below] = numerator_and_denominator(e[0] - e[1]);
  if (e.is_among("= !=") || below.known(kNonnegative)) return polynomial_sign(e.name(), above);
  return call("or", {call("and", {polynomial_sign(">", below), polynomial_sign(e.name(), above)}),
                     call("and", {polynomial_sign("<", below), polynomial_sign(e.name(), expand(-above))})});
}

Expr in_encoded_functions(const Expr& e) {
  const Expr plain = has_call(e, kHyperbolic) ? in_exponentials(e, kHyperbolic) : e;
  return has_call(plain, kCircular) ? expand_angles(plain) : plain;
}

}  // namespace

Exprs GoalEncoder::joined(Exprs a, const Exprs& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

Expr GoalEncoder::same_sign(const Expr& a, const Expr& b) {
  Exprs cases;
  for (const char* head : {"<", "=", ">"}) cases.push_back(call("and", {relation(head, a, 0), relation(head, b, 0)}));
  return call("or", cases);
}

void GoalEncoder::state(const Expr& fact, const Exprs& divisors) {
  stated_.push_back(implies({none_is_zero(divisors)}, fact));
}

// An ordering fails where a side is not real.
Expr GoalEncoder::may_be(bool truth, const Expr& condition, bool if_undefined) {
  if (condition.is_constant("true") || condition.is_constant("false"))
    return boolean(condition.is_constant("true") == truth);
  if (condition.is_among("and or")) {
    return call(condition.is_call("and") == truth ? "and" : "or",
                mapped(condition.args(), [&](const Expr& part) { return may_be(truth, part, if_undefined); }));
  }
  if (!is_relation(condition) || !std::ranges::all_of(condition.args(), is_scalar) || !is_plain_term(condition))
    return boolean(true);
  return unless_refused([&] {
           const TermImage a = image(in_encoded_functions(condition[0]));
           const TermImage b = image(in_encoded_functions(condition[1]));
           const Expr holds =
               condition.is_among("= !=")
                   ? call("and", {equation(a.re, b.re), equation(a.im, b.im)})
                   : call("and", {relation(condition.name(), a.re, b.re), equation(a.im, 0), equation(b.im, 0)});
           const Expr wanted = truth != condition.is_call("!=") ? holds : call("not", {holds});
           const Expr has_values = none_is_zero(joined(a.divisors, b.divisors));
           return std::optional(if_undefined ? implies({has_values}, wanted) : call("and", {has_values, wanted}));
         })
      .value_or(boolean(true));
}

std::pair<Expr, bool> GoalEncoder::variable(const Expr& meaning, Facts facts) {
  if (const auto known = variables_.find(meaning); known != variables_.end()) return {known->second, false};
  const Expr name = variables_[meaning] = fresh_symbol(facts);
  const Precision working(4 * kBitsOfEncodedBounds);
  const Ball value = enclose(meaning, constants_);
  if (!value.finite() || !value.is_real()) return {name, true};
  constants_.emplace_back(name, value);
  const bool is_radical = meaning.is(Kind::pow) && meaning[1].is_number() && !meaning.is_exp();
  if (is_radical || std::abs(value.log_size()) > kLargestBoundedLog) return {name, true};
  const Rational unit = pow(2, static_cast<long>(value.log_size()) - kBitsOfEncodedBounds).value();
  const Rational middle = floor_of(value.to_rational() / unit) * unit;
  const Expr low(Rational(middle - unit));
  const Expr high(Rational(middle + 2 * unit));
  if ((value - enclose(low)).positive() && (enclose(high) - value).positive())
    state(call("and", {relation(">", name, low), relation("<", name, high)}), {});
  return {name, true};
}

// `sign` is kPositive or kNonnegative.
bool GoalEncoder::is_assumed(const Expr& e, Facts sign) {
  const auto says_so = [&](const Expr& known) {
    return (known.is_call(">") || (known.is_call(">=") && sign == kNonnegative)) && known[1] == 0 &&
           is_scalar(known[0]) && is_plain_term(known) && in_encoded_functions(known[0]) == e;
  };
  const TermImage own = image(e);
  return e.known(sign) || (own.im == 0 && own.re.known(sign)) || std::ranges::any_of(goal_.hypotheses, says_so);
}

TermImage GoalEncoder::image(const Expr& e) {
  if (const auto known = images_.find(e); known != images_.end()) return known->second;
  require_shape(is_scalar(e));
  TermImage own = new_image(e);
  if (e.known(kReal)) own.im = 0;
  if (e.is(Kind::pow) && e.known(kInteger) && !own.re.known(kInteger))
    state(equation(own.re, fresh_symbol(kInteger)), own.divisors);
  return images_[e] = own;
}

TermImage GoalEncoder::new_image(const Expr& e) {
  if (e.is_number()) return {e};
  if (e.is(Kind::symbol) && e.known(kReal)) return real_symbol(e);
  if (e == imaginary_unit()) return {0, 1};
  if (e == euler_e()) return exponential({1});
  if (e.is(Kind::add) || e.is(Kind::mul)) {
    TermImage total = image(e[0]);
    for (size_t i = 1; i < e.size(); ++i) {
      const TermImage next = image(e[i]);
      total = e.is(Kind::mul)
                  ? complex_product(total, next)
                  : TermImage{total.re + next.re, total.im + next.im, joined(total.divisors, next.divisors)};
    }
    return total;
  }
  if (e.is(Kind::pow)) {
    const bool is_modest = e[1].is_number() && ::abs(e[1].value().get_num()) <= kHighestEncodedPower &&
                           e[1].value().get_den() <= kHighestEncodedRoot;
    return is_modest && !e.is_exp() ? rational_power(e[0], e[1].value()) : general_power(e);
  }
  if (e.is_call("piecewise")) return branches(e);
  if (e.size() == 1 && e.is_call("log")) return logarithm(e[0]);
  if (e.size() == 1 && e.is_among("abs re im conj")) {
    const TermImage z = image(e[0]);
    if (e.is_call("abs")) return modulus(z);
    return {e.is_call("im") ? z.im : z.re, e.is_call("conj") ? -z.im : 0, z.divisors};
  }
  return e.is(Kind::call) && !e.is_call("root_of") && std::ranges::all_of(e.args(), is_scalar) ? of_real_arguments(e)
                                                                                               : opaque(e);
}

// Nothing is known of it but its facts, and for a constant its bounds.
TermImage GoalEncoder::opaque(const Expr& e) {
  if (!e.known(kReal)) {
    const auto part = [&](const char* name) { return variable(Expr::node(Kind::call, {e}, name), kReal).first; };
    TermImage z{part("re"), part("im")};
    if (e.known(kNonzero)) state(call("or", {relation("!=", z.re, 0), relation("!=", z.im, 0)}), {});
    return z;
  }
  require_shape(!e.known(kPositive | kNegative));  // It never has a value.
  const Expr name = variable(e, e.facts()).first;
  if (e.is_call("root_of") && is_rational_in_symbols(e[0]) && symbols_of(e[0]).size() == 1)
    state(equation(substitute(e[0], symbols_of(e[0])[0], name), 0), {});
  return {name};
}

// Of a radicand that is not negative.
Expr GoalEncoder::root(const Expr& radicand, long degree, const Exprs& divisors) {
  if (degree == 1) return radicand;
  const Expr name =
      variable(Expr::node(Kind::pow, {radicand, rational(1, degree)}), kNonnegative | (radicand.facts() & kNonzero))
          .first;
  state(equation(pow(name, degree), radicand), divisors);
  return name;
}

// A principal root lies in the right half of the plane, on the radicand's side of the axis, and above a negative one.
TermImage GoalEncoder::rational_power(const Expr& base, const Rational& exponent) {
  const TermImage u = image(base);
  const long degree = exponent.get_den().get_si();
  TermImage own = u;
  if (degree > 1 && is_assumed(base, kNonnegative)) {
    own = {root(u.re, degree, u.divisors), 0, u.divisors};
  } else if (degree > 1) {
    const Expr meaning = Expr::node(Kind::pow, {base, rational(1, degree)});
    own.re = variable(Expr::node(Kind::call, {meaning}, "re"), kNonnegative).first;
    own.im = variable(Expr::node(Kind::call, {meaning}, "im"), kReal).first;
    const TermImage back = complex_power(own, degree);
    const Expr is_on_cut = call("and", {equation(u.im, 0), relation("<", u.re, 0)});
    state(call("and", {equation(back.re, u.re), equation(back.im, u.im), implies({is_on_cut}, relation(">", own.im, 0)),
                       call("or", {is_on_cut, same_sign(u.im, own.im)})}),
          u.divisors);
  }
  return complex_power(own, exponent.get_num().get_si());
}

TermImage GoalEncoder::modulus(const TermImage& z) {
  if (z.im != 0) return {root(z.re * z.re + z.im * z.im, 2, z.divisors), 0, z.divisors};
  if (z.re.known(kNonnegative)) return z;
  const Expr size = variable(Expr::node(Kind::call, {z.re}, "abs"), kNonnegative).first;
  state(call("or", {equation(size, z.re), equation(size, -z.re)}), z.divisors);
  return {size, 0, z.divisors};
}

// Its divisor is a variable of its own, which is 0 where the branch that is taken has no value.
TermImage GoalEncoder::branches(const Expr& e) {
  require_shape(e.size() % 2 == 1);
  TermImage own{fresh_symbol(), 0, {fresh_symbol()}};
  std::vector<TermImage> values;
  for (size_t i = 0; i < e.size(); i += 2) values.push_back(image(e[std::min(i + 1, e.size() - 1)]));
  if (std::ranges::any_of(values, [](const TermImage& value) { return value.im != 0; })) own.im = fresh_symbol();
  Exprs cases;
  Exprs passed;
  for (size_t i = 0; i < e.size(); i += 2) {
    const Expr condition = i + 1 < e.size() ? e[i] : boolean(true);
    const TermImage& value = values[i / 2];
    cases.push_back(call("and", joined(passed, {may_be(true, condition), none_is_zero(value.divisors),
                                                equation(own.re, value.re), equation(own.im, value.im)})));
    passed.push_back(may_be(false, condition, true));
  }
  state(call("or", cases), own.divisors);
  return own;
}

// A function that is described only where its arguments are real.
TermImage GoalEncoder::of_real_arguments(const Expr& e) {
  if (e.size() == 0 || e.head() == Head()) return opaque(e);
  Exprs args;
  Exprs divisors;
  Exprs are_real;
  for (const Expr& arg : e.args()) {
    const TermImage own = image(arg);
    args.push_back(own.re);
    divisors = joined(divisors, own.divisors);
    if (own.im != 0) are_real.push_back(equation(own.im, 0));
  }
  std::optional<TermImage> real = stepwise(e, args, divisors);
  if (!real) real = e.is_call("binomial") ? of_binomial(e) : of_count(e, expand(args.back()));
  if (const auto value = real || e.size() != 1 ? std::nullopt : transcendental(e, args[0], divisors)) real = {*value};
  if (real) real->divisors = joined(divisors, real->divisors);
  if (real && are_real.empty()) return *real;
  TermImage own = opaque(e);
  own.divisors = divisors;
  if (real) state(implies(are_real, call("and", {equation(own.re, real->re), equation(own.im, 0)})), real->divisors);
  return own;
}

Expr GoalEncoder::floor(const Expr& u, const Exprs& divisors) {
  Exprs terms = terms_of(expand(u));
  std::erase_if(terms, [](const Expr& term) { return term.known(kInteger); });
  const Expr rest = add(terms);
  if (rest == 0) return u;
  const Expr whole = variable(Expr::node(Kind::call, {rest}, "floor"), kInteger).first;
  state(call("and", {relation("<=", whole, rest), relation("<", rest, whole + 1)}), divisors);
  return whole + expand(u - rest);
}

// A symbol that is rounded in several ways is a whole number and a fraction. The floors of the fraction are bounded,
// and Z3's branching on whole numbers ends only then.
TermImage GoalEncoder::real_symbol(const Expr& x) {
  const Expr name = variable(x, x.facts()).first;
  const auto rounds_it = [&x](const Expr& e) { return e.is_among("floor ceil mod") && contains(e, x); };
  if (x.known(kInteger) || parts_where(list({goal_.statement, list(goal_.hypotheses)}), rounds_it).size() < 2)
    return {name};
  const Expr fraction = fresh_symbol(kNonnegative);
  const Expr sum = fresh_symbol(kInteger) + fraction;
  state(call("and", {relation("<", fraction, 1), equation(name, sum)}), {});
  return {sum};
}

std::optional<TermImage> GoalEncoder::stepwise(const Expr& e, const Exprs& args, const Exprs& divisors) {
  const Expr& u = args[0];
  if (e.is_among("floor ceil")) return TermImage{e.is_call("floor") ? floor(u, divisors) : -floor(-u, divisors)};
  if (e.is_call("mod") && e.size() == 2)
    return TermImage{u - args[1] * floor(u / args[1], joined(divisors, {args[1]})), 0, {args[1]}};
  if (!e.is_among("sign cbrt min max")) return std::nullopt;
  const Expr name = variable(Expr::node(Kind::call, args, e.name()), kReal).first;
  if (e.is_call("cbrt")) state(equation(pow(name, 3), u), divisors);
  if (e.is_call("sign")) state(call("and", {same_sign(name, u), equation(pow(name, 3), name)}), divisors);
  if (e.is_among("min max")) {
    state(call("or", mapped(args, [&name](const Expr& arg) { return equation(name, arg); })), divisors);
    for (const Expr& arg : args) state(relation(e.is_call("min") ? "<=" : ">=", name, arg), divisors);
  }
  return TermImage{name};
}

Encoding GoalEncoder::encoding(Axioms axioms) {
  Exprs parts = {may_be(false, goal_.statement)};
  for (const Expr& known : goal_.hypotheses) parts.push_back(may_be(true, known));
  Encoding whole{.has_more_axioms = !curves_.empty()};
  for (const Expr& known : parts_where(list({goal_.statement, list(goal_.hypotheses)}), is_relation)) {
    if (axioms != Axioms::identities || known.is_call("=")) take_logarithms(known);
  }
  if (axioms != Axioms::identities) relate_spots(axioms);
  whole.formula = in_easier_cases(without_quotients(call("and", joined(parts, stated_))));
  for (const auto& [term, own] : images_) {
    if (term.is(Kind::symbol)) whole.symbols[term] = own.re + imaginary_unit() * own.im;
  }
  return whole;
}

Encoding encode_refutation(const Goal& goal, Axioms axioms) { return GoalEncoder(goal).encoding(axioms); }

}  // namespace reckon
