#include "math/areas/distributions/distribution.h"

#include "base/text.h"
#include "math/methods/conditions.h"
#include "math/methods/rounding.h"
#include "math/term/facts.h"
#include "math/term/formula.h"

namespace reckon {

// In the formulas u is the point, and v and w are the parameters.
struct DistributionFamily {
  std::string_view usage;
  std::string_view positive;  // A list of what must be so.
  std::string_view low;       // Empty for -inf.
  std::string_view high;      // Empty for inf.
  std::string_view density;
  std::string_view cumulative;
  std::string_view quantile = {};  // If it has a closed form. The cumulative formula then rises on the whole line.
  bool discrete = false;
  std::string_view nonnegative = {};
};

namespace {

constexpr std::array<DistributionFamily, 11> kFamilies = {{
    {"normal(mu, sigma)", "[w]", "", "", "exp(-(u - v)^2/(2*w^2))/(w*sqrt(2*pi))", "erfc((v - u)/(w*sqrt(2)))/2"},
    {"uniform(a, b)", "[w - v]", "v", "w", "1/(w - v)", "(u - v)/(w - v)", "v + u*(w - v)"},
    {"exponential(rate)", "[v]", "0", "", "v*exp(-v*u)", "1 - exp(-v*u)", "-log(1 - u)/v"},
    {"student_t(df)", "[v]", "", "", "(1 + u^2/v)^(-(v + 1)/2)/(sqrt(v)*beta(v/2, 1/2))",
     "1/2 + sign(u)*betainc(1/2, v/2, u^2/(u^2 + v))/2"},
    {"chi_squared(df)", "[v]", "0", "", "u^(v/2 - 1)*exp(-u/2)/(2^(v/2)*gamma(v/2))",
     "lowergamma(v/2, u/2)/gamma(v/2)"},
    {"f_distribution(d1, d2)", "[v, w]", "0", "", "(v/w)^(v/2)*u^(v/2 - 1)*(1 + v*u/w)^(-(v + w)/2)/beta(v/2, w/2)",
     "betainc(v/2, w/2, v*u/(v*u + w))"},
    {"gamma_distribution(shape, scale)", "[v, w]", "0", "", "u^(v - 1)*exp(-u/w)/(w^v*gamma(v))",
     "lowergamma(v, u/w)/gamma(v)"},
    {"beta_distribution(a, b)", "[v, w]", "0", "1", "u^(v - 1)*(1 - u)^(w - 1)/beta(v, w)", "betainc(v, w, u)"},
    {"binomial_distribution(n, p)", "", "0", "v", "binomial(v, u)*w^u*(1 - w)^(v - u)", "betainc(v - u, u + 1, 1 - w)",
     "", true, "[v, w, 1 - w]"},
    {"poisson(mean)", "[v]", "0", "", "v^u*exp(-v)/factorial(u)", "uppergamma(u + 1, v)/factorial(u)", "", true},
    {"geometric(p)", "[v]", "1", "", "v*(1 - v)^(u - 1)", "1 - (1 - v)^u", "", true, "[1 - v]"},
}};

const DistributionFamily* family_of(const Expr& written) {
  return std::ranges::find_if(
      kFamilies, [&written](const auto& family) { return family.usage.starts_with(written.name() + "("); });
}

}  // namespace

Distribution::Distribution(const Expr& written, const Scope& scope)
    : family_(family_of(written)), parameters_(written.args()) {
  const auto refuse = [this] {
    fail(Fault::bad_input, "The parameters are missing or out of range. Write {}.", family_->usage);
  };
  if (parameters_.size() != split(family_->usage, ',').size() || !std::ranges::all_of(parameters_, is_scalar) ||
      written.has_infinity() || contains(written, imaginary_unit()))
    refuse();
  Exprs needed;
  for (const auto& [order, terms] : {std::pair(">", family_->positive), std::pair(">=", family_->nonnegative)}) {
    for (const Expr& term : terms.empty() ? Exprs() : Exprs(at(terms, 0).args()))
      needed.push_back(relation(order, term, 0));
  }
  if (is_discrete() && !is_infinite(high())) needed.push_back(equation(call("floor", {high()}), high()));
  for (const Expr& condition : needed) {
    const std::optional<bool> holds = decide(condition);
    if (holds == true) continue;
    const Truth truth = condition.has_symbols() ? Truth::unknown : holds_exactly(condition, {}, scope);
    if (holds == false || truth == Truth::no) refuse();
    if (condition.has_symbols()) {
      requirements_.push_back(condition);
    } else if (truth == Truth::unknown) {
      fail(Fault::unable, "Cannot tell whether the parameters are in range. Simplify them.");
    }
  }
}

bool Distribution::is_discrete() const { return family_->discrete; }
Expr Distribution::low() const { return family_->low.empty() ? -infinity() : at(family_->low, 0); }
Expr Distribution::high() const { return family_->high.empty() ? infinity() : at(family_->high, 0); }
Expr Distribution::density_inside(const Expr& x) const { return at(family_->density, x); }
Expr Distribution::cumulative_inside(const Expr& x) const { return at(family_->cumulative, x); }

std::optional<Expr> Distribution::closed_quantile(const Expr& p) const {
  return family_->quantile.empty() ? std::nullopt : std::optional(at(family_->quantile, p));
}

Expr Distribution::density(const Expr& x) const {
  return is_infinite(x) ? 0 : on_support(x, "<", ">", 0, family_->density);
}

Expr Distribution::cumulative(const Expr& x) const {
  if (is_infinite(x)) return x == infinity() ? 1 : 0;
  return is_discrete() ? on_support(round_constants(call("floor", {x})), "<", ">=", 1, family_->cumulative)
                       : on_support(x, "<=", ">=", 1, family_->cumulative);
}

Expr Distribution::at(std::string_view text, const Expr& x) const {
  Exprs values = parameters_;
  values.insert(values.begin(), x);
  return formula(text, values);
}

Expr Distribution::on_support(const Expr& x, std::string_view under, std::string_view over, const Expr& after,
                              std::string_view inside) const {
  const Expr left = is_infinite(low()) ? boolean(false) : relation(under, x, low());
  const Expr right = is_infinite(high()) ? boolean(false) : relation(over, x, high());
  if (decide(left) == true) return 0;
  if (decide(right) == true) return after;
  return call("piecewise", {left, 0, right, after, at(inside, x)});
}

}  // namespace reckon
