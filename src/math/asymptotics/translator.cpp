#include "math/asymptotics/translator.h"

#include <algorithm>
#include "math/arith/enclose.h"
#include "math/asymptotics/formal_series.h"
#include "math/asymptotics/special_forms.h"
#include "math/term/formula.h"
#include "math/term/functions.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr Heads kNotHolomorphic = "abs sign floor ceil heaviside mod min max re im conj arg atan2 piecewise";
constexpr Heads kWithOtherPoles = "tan cot sec csc tanh coth sech csch beta binomial";
constexpr Heads kWithWholePoles = "gamma factorial digamma harmonic";
constexpr int kMostRewrites = 12;         // acsc on its cut goes through four.
constexpr long kNeighbourhoodBits = 400;  // A point so close to a singularity is not told from it, and is declined.

// In functions whose growth and poles are known.
std::optional<Expr> in_simpler_functions(const Expr& e) {
  static const std::map<std::string, std::string_view> formulas = {
      {"tan", "sin(u)/cos(u)"},
      {"tanh", "sinh(u)/cosh(u)"},
      {"sinh", "(exp(u) - exp(-u))/2"},
      {"cosh", "(exp(u) + exp(-u))/2"},
      {"binomial", "gamma(u + 1)/(gamma(v + 1)*gamma(u - v + 1))"},
      {"beta", "gamma(u)*gamma(v)/gamma(u + v)"}};
  if (const auto own = formulas.find(e.name()); own != formulas.end()) return formula(own->second, e.args());
  const Function* function = find_function(e);
  if (function == nullptr || function->definition.empty()) return std::nullopt;
  return formula(function->definition, e.args());
}

// The same question where the last argument's end has parameters, and so has no enclosure.
bool is_off_singularities(const Expr& function, const Expr& end, Branch& branch) {
  if (function.is_among(kEntire)) return true;
  if (!branch.is_real(end)) return false;
  if (function.is_among(kWithWholePoles)) {
    const Expr shifted = function.is_among("factorial harmonic") ? end + 1 : end;
    return branch.sign(shifted) > 0 || !branch.is_zero(sin(pi() * end));
  }
  if (function.is_among("besselj besseli")) return function[0].known(kInteger) || branch.sign(end) > 0;
  if (function.is_call("lambertw")) return function.size() == 1 && branch.sign(end + exp(-1)) > 0;
  if (function.is_call("zeta") && function.size() == 2) return branch.sign(end) > 0;
  if (function.is_call("hyper"))
    return function[0].size() <= function[1].size() ||
           (function[0].size() == function[1].size() + 1 && branch.sign(1 - end) > 0);
  const Function& record = *find_function(function);
  switch (record.cut) {
    case Cut::up_to_zero:
      return branch.sign(end) > 0;
    case Cut::up_to_one:
      return branch.sign(end - 1) > 0;
    case Cut::from_one:
      return branch.sign(1 - end) > 0;
    case Cut::outside_unit:
      return branch.sign(1 - end) > 0 && branch.sign(1 + end) > 0;
    case Cut::imaginary_unit:
      return true;
    default:
      return function.is_among("tanh sech") || (function.is_among("tan sec") && !branch.is_zero(cos(end))) ||
             (function.is_call("zeta") && !branch.is_zero(end - 1));
  }
}

}  // namespace

Expr Translator::form_of(const Expr& e) {
  if (e == x_) return place_;
  if (!contains(e, x_)) return e;
  if (const auto known = known_.find(e); known != known_.end()) return known->second;
  const auto own = [&]() -> Expr {
    if (e.is_exp()) return forms_.exponential(form_of(e[1]));
    if (e.is(Kind::pow)) return forms_.power(form_of(e[0]), form_of(e[1]));
    if (e.is(Kind::call) && !e.is_list() && !is_formal_series(e)) return of_call(e);
    return map_args(e, [this](const Expr& part) { return form_of(part); });
  }();
  return known_[e] = own;
}

Expr Translator::of_call(const Expr& e) {
  if (e.is_call("log")) return forms_.logarithm(form_of(e[0]));
  if (e.is_among("sin cos")) return forms_.wave(e.name(), form_of(e[0]));
  if (e.is_among(kNotHolomorphic)) return of_steps(e);
  const Function* function = find_function(e);
  if (function == nullptr || e.is_among("O root_of"))
    fail(Fault::unable, "Nothing is known of how {} behaves.", quote(e));
  return of_smooth(e);
}

int Translator::sure_sign(const Expr& form) {
  const std::optional<int> sign = forms_.is_real(form) ? forms_.sign(form) : std::nullopt;
  if (!sign) fail(Fault::unable, "A sign that it depends on could not be settled.");
  return *sign;
}

bool Translator::holds_in_the_end(const Expr& condition) {
  const auto part_holds = [this](const Expr& part) { return holds_in_the_end(part); };
  if (condition.is(Kind::constant)) return condition.is_constant("true");
  if (condition.is_call("and")) return std::ranges::all_of(condition.args(), part_holds);
  if (condition.is_call("or")) return std::ranges::any_of(condition.args(), part_holds);
  if (!is_relation(condition) || condition.has_infinity())
    fail(Fault::unable, "{} could not be settled.", quote(condition));
  const Expr gap = form_of(condition[0] - condition[1]);
  const int sign = sure_sign(condition.is_among("= !=") && !forms_.is_real(gap) ? forms_.absolute(gap) : gap);
  const std::string& name = condition.name();
  if (sign == 0) return name.back() == '=' && name != "!=";
  return name == "!=" || name[0] == (sign > 0 ? '>' : '<');
}

Expr Translator::of_angle(const Expr& y, const Expr& x) {
  const int across = sure_sign(form_of(x));
  if (across > 0) return form_of(call("atan", {y / x}));
  const int up = sure_sign(form_of(y));
  if (up == 0) return across < 0 ? pi() : call("atan2", {0, 0});
  return form_of(up * pi() / 2 - call("atan", {x / y}));
}

Expr Translator::of_steps(const Expr& e) {
  if (e.is_call("piecewise")) {
    size_t taken = 0;
    while (taken + 1 < e.size() && !holds_in_the_end(e[taken])) taken += 2;
    return form_of(e[std::min(taken + 1, e.size() - 1)]);
  }
  if (e.is_call("atan2")) return of_angle(e[0], e[1]);
  if (e.is_call("arg")) return of_angle(call("im", {e[0]}), call("re", {e[0]}));
  if (e.is_call("mod")) return form_of(e[0]) - form_of(e[1]) * forms_.floor(form_of(e[0] / e[1]));
  Expr u = form_of(e[0]);
  if (e.is_call("abs")) return forms_.absolute(u);
  if (e.is_call("sign")) return forms_.signum(u);
  if (e.is_call("heaviside")) return (1 + forms_.signum(u)) / 2;
  if (e.is_call("floor")) return forms_.floor(u);
  if (e.is_call("ceil")) return -forms_.floor(-u);
  if (e.is_call("conj")) return forms_.conjugate(u);
  if (e.is_call("re")) return forms_.real_part(u);
  if (e.is_call("im")) return forms_.is_real(u) ? 0 : forms_.real_part(u / imaginary_unit());
  for (size_t i = 1; i < e.size(); ++i) {
    const Expr v = form_of(e[i]);
    if (!forms_.is_real(u - v)) fail(Fault::unable, "{} compares values that are not known to be real.", quote(e));
    u = (u + v + (e.is_call("max") ? 1 : -1) * forms_.absolute(u - v)) / 2;
  }
  return u;
}

bool Translator::is_meromorphic(const Expr& e) {
  if (e == x_ || !contains(e, x_)) return true;
  if (e.is_among(kNotHolomorphic) ||
      !std::ranges::all_of(e.args(), [this](const Expr& part) { return is_meromorphic(part); }))
    return false;
  if (e.is(Kind::add) || e.is(Kind::mul) || (e.is(Kind::pow) && e[1].known(kInteger) && !contains(e[1], x_)))
    return true;
  Exprs ends = e.args();
  for (Expr& end : ends) {
    if (!contains(end, x_)) continue;
    const std::optional<AsymptoticTerm> lead = forms_.expander.lasting_lead(form_of(end));
    if (lead && forms_.scale.compare(lead->size, 1) > 0) return false;
    end = lead ? lead->coefficient : 0;
  }
  if (e.is(Kind::pow) || e.is_call("log")) {
    const auto [real, imaginary] = forms_.branch.parts(ends[0]);
    return !contains(e[0], x_) || !forms_.branch.is_zero(imaginary) || forms_.branch.sign(real) > 0;
  }
  const bool has_only_poles = e.is_among(kEntire | kWithWholePoles | kWithOtherPoles) ||
                              (e.is_call("zeta") && e.size() == 1) ||
                              (e.is_call("polygamma") && e[0].is_integer() && e[0].known(kPositive));
  return has_only_poles || (find_function(e) != nullptr && is_holomorphic_at(e, ends));
}

bool Translator::is_holomorphic_at(const Expr& function, const Exprs& ends) {
  const Precision working(2 * kNeighbourhoodBits);
  const Ball around = Ball().widened(Ball::power_of_two(-kNeighbourhoodBits)) * (1 + Ball::imaginary_unit());
  Exprs args = ends;
  Point point;
  bool has_parameters = false;
  for (size_t i = 0; i < args.size(); ++i) {
    const bool varies = forms_.oscillations.varies(ends[i]);
    has_parameters |= ends[i].has_symbols() && !varies;
    if (!contains(function[i], x_)) continue;
    args[i] = fresh_symbol(0);
    point.emplace_back(args[i], (varies ? forms_.oscillations.range(ends[i]) : enclose(ends[i])) + around);
  }
  if (function.is_among(kEntire)) return true;
  if (!has_parameters) return enclose(Expr::node(Kind::call, args, function.name()), point, true).finite();
  return point.size() == 1 && contains(function.args().back(), x_) && !forms_.oscillations.varies(ends.back()) &&
         is_off_singularities(function, ends.back(), forms_.branch);
}

Expr Translator::of_smooth(const Expr& e) {
  const Exprs args = mapped(e.args(), [this](const Expr& part) { return form_of(part); });
  Exprs ends = args;
  bool is_far = false;
  for (size_t i = 0; i < args.size(); ++i) {
    if (!forms_.scale.top(args[i])) continue;
    if (args[i].is_list()) fail(Fault::unable, "Nothing is known of how {} behaves.", quote(e));
    const std::optional<AsymptoticTerm> lead = forms_.expander.lasting_lead(args[i]);
    ends[i] = lead ? lead->coefficient : 0;
    is_far |= lead && forms_.scale.compare(lead->size, 1) > 0;
  }
  const auto has_level = [this](const Expr& form) { return forms_.scale.top(form).has_value(); };
  if (std::ranges::none_of(args, has_level)) {
    Expr value = rebuild(e, args);
    if (!forms_.oscillations.varies(value) || forms_.oscillations.range(value).finite()) return value;
  }
  // The series of these quotients come quicker by division than from their derivatives, and those of a Bessel
  // function at 0 do not show how its order decides.
  const bool is_better_rewritten = e.is_among("fibonacci binomial beta cbrt") ||
                                   (e.is_among("tan tanh sec sech") && ends[0] == 0) ||
                                   (e.is_among("besselj besseli") && e[0].has_symbols() && ends[1] == 0);
  if (!is_far && !is_better_rewritten && is_holomorphic_at(e, ends)) return rebuild(e, args);
  // The standard form could undo a rewrite.
  const Scoped<int> deeper(rewrites_, rewrites_ + 1);
  if (rewrites_ > kMostRewrites) fail(Fault::unable, "No expansion of {} is known there.", quote(e));
  const auto moves = [this](const Expr& part) { return contains(part, x_); };
  // The reflection that keeps its gamma functions away from their poles.
  if (e.is_call("binomial") && is_far && !moves(e[1]) && e[1].known(kInteger) && forms_.is_real(args[0]) &&
      forms_.sign(args[0]) == -1)
    return form_of(formula("(-1)^v*binomial(v - u - 1, v)", e.args()));
  if (std::none_of(e.args().begin(), e.args().end() - 1, moves) && !forms_.oscillations.varies(ends.back()) &&
      !(is_far && forms_.branch.is_zero(ends.back()))) {
    const Destination to{is_far, ends.back(), forms_.is_real(args.back())};
    if (const std::optional<Expr> special = special_form(e, to, forms_.branch, forms_.oscillations))
      return form_of(*special);
  }
  if (const std::optional<Expr> simpler = in_simpler_functions(e)) return form_of(*simpler);
  // These are bounded on the whole real line.
  if (e.is_among("atan erf Si fresnels fresnelc") && forms_.is_real(args[0])) return forms_.oscillations.blur(true);
  fail(Fault::unable, "No expansion of {} is known there.", quote(e));
}

}  // namespace reckon
