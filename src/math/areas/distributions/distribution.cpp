#include "math/areas/distributions/distribution.h"

#include "base/text.h"
#include "math/arith/enclose.h"
#include "math/kernel/signs.h"
#include "math/methods/conditions.h"
#include "math/methods/rounding.h"
#include "math/term/effort.h"
#include "math/term/facts.h"
#include "math/term/formula.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr std::string_view kFormulaLetters = "uvwp";

// The canonical tree of a formula in its own letters.
const Expr& general_form(std::string_view text) {
  static std::map<std::string_view, Expr> forms;
  if (const auto known = forms.find(text); known != forms.end()) return known->second;
  const Unmetered free;
  Exprs letters;
  for (const char letter : kFormulaLetters) letters.push_back(Expr::symbol(std::string(1, letter)));
  return forms.emplace(text, formula(text, letters)).first->second;
}

Expr with_raw_values(const Expr& e, const Exprs& values) {
  if (e.is(Kind::symbol)) return values.at(kFormulaLetters.find(e.name()));
  if (!e.has_symbols()) return e;
  return Expr::raw(e.kind(), mapped(e.args(), [&values](const Expr& part) { return with_raw_values(part, values); }),
                   e.name());
}

Exprs point_and_parameters(const Expr& x, const Expr& written) {
  Exprs values = written.args();
  values.insert(values.begin(), x);
  return values;
}

// The term with the names of the parameters, for a message.
std::string in_parameter_names(const DistributionFamily& family, std::string_view terms, size_t index) {
  const size_t open = family.usage.find('(');
  Exprs names = {0};
  for (const std::string& name : split(family.usage.substr(open + 1, family.usage.size() - open - 2), ','))
    names.push_back(Expr::symbol(std::string(trim(name))));
  return to_text(formula(terms, names)[index]);
}

}  // namespace

bool is_plainly_complex(const Expr& scalar) {
  if (scalar.has_symbols()) return contains(scalar, imaginary_unit());
  return !scalar.known(kReal) && !scalar.has_infinity() && !enclose(scalar).may_be_real();
}

Distribution::Distribution(const Expr& written, const Scope& scope)
    : written_(written), family_(written.is(Kind::call) ? find_family(written.name()) : nullptr) {
  if (family_ == nullptr)
    fail(Fault::bad_input, "{} is not a distribution, such as normal(0, 1). The help of pdf lists them.",
         quote(written));
  if (std::ssize(written.args()) != std::ranges::count(family_->usage, ',') + 1 ||
      !std::ranges::all_of(written.args(), is_scalar) || written.has_infinity() ||
      std::ranges::any_of(written.args(), is_plainly_complex))
    fail(Fault::bad_input, "Write {}, with a finite real value for each parameter.", family_->usage);
  const auto require_each = [&](std::string_view terms, std::string_view order, std::string_view in_words) {
    const Exprs own = terms.empty() ? Exprs() : Exprs(at(terms).args());
    for (size_t i = 0; i < own.size(); ++i) {
      const Expr condition = order == "=" ? equation(call("floor", {own[i]}), own[i]) : relation(order, own[i], 0);
      if (can_meet(condition, scope)) continue;
      fail(Fault::bad_input, "In {}, {} must {}, and is {}{}.", family_->usage, in_parameter_names(*family_, terms, i),
           in_words, quote(own[i]), own[i].has_symbols() ? ", with what is assumed" : "");
    }
  };
  require_each(family_->positive, ">", "be positive");
  require_each(family_->nonnegative, ">=", "not be negative");
  require_each(family_->whole, "=", "be a whole number");
  low_ = family_->low.empty() ? -infinity() : at(family_->low);
  high_ = family_->high.empty() ? infinity() : at(family_->high);
}

// One with symbols becomes a requirement.
bool Distribution::can_meet(const Expr& condition, const Scope& scope) {
  if (const std::optional<bool> holds = decide(condition)) return *holds;
  if (condition.has_symbols()) {
    const Facts against = condition.is_call(">") ? kNonpositive : kNegative;
    if (!condition.is_call("=") && (proved_facts(condition[0], scope) & against) == against) return false;
    requirements_.push_back(condition);
    return true;
  }
  const Truth truth = holds_exactly(condition, {}, scope);
  if (truth == Truth::unknown) fail(Fault::unable, "Cannot tell whether the parameters are in range. Simplify them.");
  return truth == Truth::yes;
}

Expr Distribution::at(std::string_view formula, const Expr& x) const {
  return reckon::formula(formula, point_and_parameters(x, written_));
}

Expr Distribution::raw_at(std::string_view formula, const Expr& x) const {
  return with_raw_values(general_form(formula), point_and_parameters(x, written_));
}

Expr Distribution::tail_inside(const Expr& x, bool is_upper) const {
  if (!is_upper) return cumulative_inside(x);
  return family_->survival.empty() ? 1 - cumulative_inside(x) : at(family_->survival, x);
}

Expr Distribution::raw_tail(const Expr& x, bool is_upper) const {
  if (is_upper && !family_->survival.empty()) return raw_at(family_->survival, x);
  const Expr lower = raw_at(family_->cumulative, x);
  return is_upper ? Expr::raw(Kind::add, {1, Expr::raw(Kind::mul, {-1, lower})}) : lower;
}

std::optional<Expr> Distribution::closed_quantile(const Expr& p) const {
  return family_->quantile.empty() ? std::nullopt : std::optional(at(family_->quantile, p));
}

Expr Distribution::density(const Expr& x) const {
  return density(x, [this](const Expr& place) { return density_inside(place); });
}

Expr Distribution::cumulative(const Expr& x) const {
  return cumulative(x, [this](const Expr& place) { return cumulative_inside(place); });
}

Expr Distribution::density(const Expr& x, const Inside& inside) const {
  // The lognormal density tends to 0 at 0, where its formula has no value.
  return is_infinite(x) ? 0 : on_support(x, written_.is_named("lognormal") ? "<=" : "<", ">", 0, inside);
}

Expr Distribution::cumulative(const Expr& x, const Inside& inside) const {
  if (is_infinite(x)) return x == infinity() ? 1 : 0;
  return is_discrete() ? on_support(round_constants(call("floor", {x})), "<", ">=", 1, inside)
                       : on_support(x, "<=", ">=", 1, inside);
}

Expr Distribution::on_support(const Expr& x, std::string_view under, std::string_view over, const Expr& after,
                              const Inside& inside) const {
  const Expr left = is_infinite(low_) ? boolean(false) : relation(under, x, low_);
  const Expr right = is_infinite(high_) ? boolean(false) : relation(over, x, high_);
  if (decide(left) == true) return 0;
  if (decide(right) == true) return after;
  return call("piecewise", {left, 0, right, after, inside(x)});
}

std::optional<GslDistribution> Distribution::in_doubles() const {
  if (written_.has_symbols()) return std::nullopt;
  std::vector<double> parameters;
  for (const Expr& parameter : written_.args()) parameters.push_back(to_double(parameter));
  return GslDistribution::named(written_.name(), std::move(parameters));
}

}  // namespace reckon
