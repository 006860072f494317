// The images of the functions that are not algebraic, and their axioms. Identities are built into the images: log(x*y)
// is the sum of two variables, and 6^(n + 1) is 6 times those of 2^n and 3^n. Each value that is met is also kept as a
// spot on its function's graph, and the other axioms relate the spots of one graph in pairs.
#include <algorithm>
#include <set>
#include <utility>
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/kernel/encoder.h"
#include "math/kernel/subgoals.h"

namespace reckon {
namespace {

constexpr size_t kMostSpots = 16;  // On one graph. The axioms grow with the square of their number.

Expr meaning_of(const char* name, const Expr& u) { return Expr::node(Kind::call, {u}, name); }

Expr strictly_between(const Expr& low, const Expr& u, const Expr& high) {
  return call("and", {relation("<", low, u), relation("<", u, high)});
}

}  // namespace

void GoalEncoder::add_spot(const std::string& curve, const Spot& spot) {
  std::vector<Spot>& spots = curves_[curve];
  if (spots.size() < kMostSpots && std::ranges::count(spots, spot.at, &Spot::at) == 0) spots.push_back(spot);
}

// log(abs(u)). Where u has a value that is not 0, so has each part that it is split into.
TermImage GoalEncoder::log_of_size(const Expr& u) {
  require_shape(u != 0);
  if (u == euler_e()) return {1};
  std::vector<std::pair<Expr, TermImage>> powers;
  if (u.is(Kind::mul)) {
    for (const Expr& factor : u.args()) powers.emplace_back(factor, TermImage{1});
  } else if (u.is(Kind::pow) && (u[1].is_number() || (u[0].known(kPositive) && u[1].known(kReal)))) {
    powers.emplace_back(u[0], image(u[1]));
  } else if (u.is_number()) {
    for (const auto& [prime, count] : small_factors(::abs(u.value().get_num())))
      powers.emplace_back(prime, TermImage{count});
    for (const auto& [prime, count] : small_factors(u.value().get_den())) powers.emplace_back(prime, TermImage{-count});
  }
  const bool is_whole = u.is_number() ? powers.size() == 1 && powers[0].first == u : powers.empty();
  if (is_whole) {
    TermImage size = image(u);
    if (!is_assumed(u, kNonnegative)) size = modulus(size);
    const Expr name = variable(meaning_of("log", size.re), kReal).first;
    exponentials_[name] = size.re;
    add_spot("exp", {name, size.re, joined(size.divisors, {size.re})});
    return {name, 0, joined(size.divisors, {size.re})};
  }
  TermImage total{0};
  for (const auto& [base, exponent] : powers) {
    const TermImage own = log_of_size(base);
    total = {total.re + exponent.re * own.re, 0, joined(joined(total.divisors, own.divisors), exponent.divisors)};
  }
  return total;
}

GoalEncoder::Spot GoalEncoder::spot_of_size(const Expr& u) {
  const TermImage z = image(u);
  const TermImage log = log_of_size(u);
  const Expr size = is_assumed(u, kNonnegative) ? z.re : z.im == 0 && z.re.known(kNonpositive) ? -z.re : modulus(z).re;
  Spot spot{log.re, size, joined(log.divisors, z.divisors)};
  add_spot("exp", spot);
  return spot;
}

TermImage GoalEncoder::logarithm(const Expr& u) {
  const Spot spot = spot_of_size(u);
  TermImage own{spot.at, 0, spot.divisors};
  if (is_assumed(u, kNonnegative)) return own;
  const TermImage z = image(u);
  own.im = variable(meaning_of("arg", u), kReal).first;
  const Expr is_on_cut = call("and", {equation(z.im, 0), relation("<", z.re, 0)});
  state(implies({is_on_cut}, equation(own.im, image(pi()).re)), own.divisors);
  state(call("or", {is_on_cut, same_sign(own.im, z.im)}), own.divisors);
  return own;
}

// Of a real exponent.
TermImage GoalEncoder::exponential(const TermImage& exponent) {
  const Expr whole = expand(exponent.re);
  Exprs factors;
  for (const Expr& term : whole == 0 ? Exprs() : terms_of(whole)) {
    auto [multiple, rest] = split_coefficient(term);
    if (::abs(multiple.get_num()) > kHighestEncodedPower || multiple.get_den() > kHighestEncodedRoot) {
      multiple = 1;
      rest = term;
    }
    const auto known = exponentials_.find(rest);
    const Expr base = known != exponentials_.end()
                          ? known->second
                          : variable(Expr::node(Kind::pow, {euler_e(), rest}), kPositive).first;
    add_spot("exp", {rest, base, exponent.divisors});
    factors.push_back(pow(root(base, multiple.get_den().get_si(), exponent.divisors), multiple.get_num()));
  }
  add_spot("exp", {whole, mul(factors), exponent.divisors});
  return {mul(factors), 0, exponent.divisors};
}

TermImage GoalEncoder::general_power(const Expr& e) {
  const TermImage w = image(e[1]);
  if (e.is_exp() && w.im == 0) return exponential(w);
  const TermImage b = image(e[0]);
  if (b.im != 0 || w.im != 0 || e[0] == 0) return opaque(e);
  const Exprs divisors = joined(b.divisors, w.divisors);
  const TermImage log = log_of_size(e[0]);
  const TermImage size =
      e[0] == -1 ? TermImage{1, 0, divisors} : exponential({w.re * log.re, 0, joined(divisors, log.divisors)});
  if (is_assumed(e[0], kPositive)) return size;
  // (-1)^w is 1 - 2*mod(w, 2). It is said of a variable, so that it is one of two values for real numbers too.
  std::optional<Expr> sign;
  if (e[1].known(kInteger) && !is_assumed(e[0], kNonnegative)) {
    sign = variable(Expr::node(Kind::pow, {-1, w.re}), kInteger | kNonzero).first;
    state(call("and", {equation(pow(*sign, 2), 1), equation(*sign, 1 - 2 * w.re + 4 * floor(w.re / 2, divisors))}),
          divisors);
    if (e[0].known(kNegative)) return {*sign * size.re, 0, size.divisors};
  }
  TermImage own = opaque(e);
  own.divisors = divisors;
  const auto is = [&own](const Expr& value) { return call("and", {equation(own.re, value), equation(own.im, 0)}); };
  state(implies({relation(">", b.re, 0)}, is(size.re)), size.divisors);
  if (sign) state(implies({relation("<", b.re, 0)}, is(*sign * size.re)), size.divisors);
  state(implies({equation(b.re, 0), relation(">", w.re, 0)}, is(0)), divisors);
  state(implies({equation(b.re, 0), equation(w.re, 0)}, is(1)), divisors);
  return own;
}

GoalEncoder::Spot GoalEncoder::angle(const Expr& u, const Exprs& divisors) {
  const auto [sine, is_new] = variable(meaning_of("sin", u), kReal);
  Spot spot{u, sine, divisors, variable(meaning_of("cos", u), kReal).first};
  if (is_new) state(equation(pow(sine, 2) + pow(spot.cosine, 2), 1), {});
  add_spot("sin", spot);
  return spot;
}

std::optional<Expr> GoalEncoder::transcendental(const Expr& e, const Expr& u, const Exprs& divisors) {
  if (e.is_among("sin cos")) return e.is_call("sin") ? angle(u, divisors).value : angle(u, divisors).cosine;
  if (!e.is_among("atan asinh erf")) return std::nullopt;
  const Expr name = variable(Expr::node(Kind::call, {u}, e.name()), kReal).first;
  add_spot(e.name(), {u, name, divisors});
  if (!e.is_call("asinh")) {
    const Expr bound = e.is_call("erf") ? 1 : image(pi()).re / 2;
    state(strictly_between(-bound, name, bound), {});
  }
  return name;
}

// A sequence at a whole n >= 0 plus a number, from its value at n by its recurrence.
std::optional<TermImage> GoalEncoder::of_count(const Expr& e, const Expr& u) {
  const Expr constant = u.is(Kind::add) && u[0].is_integer() ? u[0] : 0;
  const Expr n = u - constant;
  const long order = e.is_call("polygamma") ? e[0].small_integer().value_or(0) : 0;
  const bool is_known = e.size() == 1 ? e.is_among("factorial gamma harmonic fibonacci digamma")
                                      : order > 0 && order < kHighestEncodedPower;
  if (!is_known || !n.known(kInteger | kNonnegative) || n.is_number() || ::abs(constant.value()) > kHighestEncodedPower)
    return std::nullopt;
  const long shift = constant.integer().get_si() - (e.is_among("gamma digamma polygamma") ? 1 : 0);
  if (e.is_call("fibonacci")) {
    Expr own = variable(meaning_of("fibonacci", n), kInteger | kNonnegative).first;
    Expr next = variable(meaning_of("fibonacci", n + 1), kInteger | kPositive).first;
    state(relation("<=", own, next), {});
    for (long k = 0; k < shift; ++k) own = std::exchange(next, own + next);
    for (long k = 0; k > shift; --k) next = std::exchange(own, expand(next - own));
    return TermImage{own};
  }
  const bool is_product = e.is_among("factorial gamma");
  TermImage own{0};
  if (order > 0) {
    own.re =
        variable(Expr::node(Kind::call, {order, n + 1}, "polygamma"), order % 2 == 0 ? kNegative : kPositive).first;
  } else {
    own.re = is_product ? variable(meaning_of("factorial", n), kInteger | kPositive).first
                        : variable(meaning_of("harmonic", n), kNonnegative).first;
    state(relation(is_product ? ">=" : "<=", own.re, n), {});
  }
  if (e.is_call("digamma")) own.re = own.re - image(Expr::constant("euler_gamma")).re;
  const auto term = [&](long k) { return pow(-1, order) * call("factorial", {order}) / pow(n + k, order + 1); };
  for (long k = 1; k <= shift; ++k) own.re = is_product ? own.re * (n + k) : own.re + term(k);
  for (long k = 0; k > shift; --k) {  // Below 0 none has a value.
    own.re = is_product ? own.re / (n + k) : own.re - term(k);
    own.divisors.push_back(n + k);
  }
  return own;
}

std::optional<TermImage> GoalEncoder::of_binomial(const Expr& e) {
  const Exprs counts = {e[0], e[1], expand(e[0] - e[1])};
  if (!std::ranges::all_of(counts, [](const Expr& n) { return n.known(kInteger | kNonnegative); })) return std::nullopt;
  const Exprs factorials = mapped(counts, [](const Expr& n) { return call("factorial", {n}); });
  return image(factorials[0] / factorials[1] / factorials[2]);
}

// By the sine and the cosine of their difference.
void GoalEncoder::relate_angles(const Spot& a, const Spot& b, Axioms axioms) {
  const Exprs divisors = joined(a.divisors, b.divisors);
  const Expr half_turn = image(pi()).re;
  const Expr d = a.at - b.at;
  const Expr sine = a.value * b.cosine - a.cosine * b.value;
  const Expr cosine = a.cosine * b.cosine + a.value * b.value;
  state(implies({strictly_between(-half_turn, d, half_turn)}, same_sign(d, sine)), divisors);
  state(implies({equation(d, 0)}, equation(cosine, 1)), divisors);
  if (axioms != Axioms::tangents || (b.at != 0 && !b.cosine.is(Kind::symbol))) return;
  state(call("and", {same_sign(d, d - sine), relation("<=", 2 - 2 * cosine, d * d)}), divisors);
}

// Where a relation compares two products, their sizes compare as their logarithms do.
void GoalEncoder::take_logarithms(const Expr& known) {
  if (!curves_.contains("exp") || !std::ranges::all_of(known.args(), is_scalar) || !is_plain_term(known) ||
      has_call(known, kCircular | kHyperbolic | "log"))
    return;
  unless_refused([&] {
    const Exprs terms = terms_of(known[0] - known[1]);
    if (terms.size() != 2) return false;
    const Spot a = spot_of_size(terms[0]);
    const Spot b = spot_of_size(terms[1]);
    state(same_sign(a.at - b.at, a.value - b.value), joined(a.divisors, b.divisors));
    return true;
  });
}

// To compare a symbol with a number, it helps to know the powers and the logarithms at that number.
void GoalEncoder::add_spots_of_statement() {
  const Expr& e = goal_.statement;
  if (!is_relation(e) || !e[0].is(Kind::symbol) || !e[1].is_number()) return;
  const auto is_on_graph = [&e](const Expr& part) {
    return (part.is_call("log") || (part.is(Kind::pow) && !part[1].is_number())) && symbols_of(part) == Exprs{e[0]};
  };
  for (const Expr& part : parts_where(list(goal_.hypotheses), is_on_graph)) {
    unless_refused([&] {
      const Expr size = substitute(part.is_call("log") ? part[0] : part, e[0], e[1]);
      return is_plain_term(size) ? std::optional(spot_of_size(size)) : std::nullopt;
    });
  }
}

void GoalEncoder::relate_spots(Axioms axioms) {
  const Expr all = list({goal_.statement, list(goal_.hypotheses)});
  const auto is_constant = [this](const Spot& spot) { return enclose(spot.at, constants_).finite(); };
  add_spots_of_statement();
  // The angles that the goal names, and the quarter turns around 0, are spots whose values are known.
  std::vector<Spot> marks;
  if (curves_.contains("sin")) {
    Exprs turns =
        parts_where(all, [](const Expr& e) { return e.is(Kind::mul) && split_coefficient(e).second == pi(); });
    for (long quarters = -2; quarters <= 4; ++quarters) turns.push_back(quarters * pi() / 2);
    for (const Expr& turn : std::set<Expr>(turns.begin(), turns.end()))
      marks.push_back({image(turn).re, image(sin(turn)).re, {}, image(cos(turn)).re});
  }
  for (auto [curve, spots] : curves_) {
    const size_t own = spots.size();
    if (curve == "sin") spots.insert(spots.end(), marks.begin(), marks.end());
    if (curve != "sin") spots.push_back({0, curve == "exp" ? 1 : 0});
    for (size_t i = 0; i < own; ++i) {
      for (size_t j = i + 1; j < spots.size(); ++j) {
        const Spot& a = spots[i];
        const Spot& b = spots[j];
        if (is_constant(a) && is_constant(b)) continue;
        if (curve == "sin") {
          relate_angles(a, b, axioms);
          continue;
        }
        const Exprs divisors = joined(a.divisors, b.divisors);
        const Expr run = a.at - b.at;
        const Expr rise = a.value - b.value;
        state(same_sign(run, rise), divisors);
        if (curve == "exp" && axioms == Axioms::tangents)
          state(call("or", {equation(run, 0), strictly_between(b.value * run, rise, a.value * run)}), divisors);
      }
    }
  }
}

}  // namespace reckon
