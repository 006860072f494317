// There is no limit if two subsequences have different ones. They come from three facts. Angles of different sizes are
// jointly dense modulo their periods (Kronecker; at whole numbers Weyl, and Boshernitzan for Hardy fields). A
// continuous unbounded angle passes each value again and again. A whole number passes each remainder.
#include "math/asymptotics/subsequences.h"

#include <algorithm>
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/asymptotics/periodic_means.h"
#include "math/asymptotics/translator.h"
#include "math/methods/simplify.h"

namespace reckon {
namespace {

constexpr long kLongestPeriod = 10'000;  // Each remainder takes an expansion, unless two differ before.
constexpr size_t kMostPinnedAngles = 3;

// A rational multiple of a root, of a power of pi or of e, or of the logarithm of a rational.
bool is_known_irrational(const Expr& c) {
  const Expr rest = split_coefficient(c).second;
  const auto is_root = [](const Expr& e) { return e.is(Kind::pow) && e[0].is_number() && e[1].is_number(); };
  Exprs others = factors_of(rest);
  const size_t roots = std::erase_if(others, is_root);
  if (others.empty()) return roots == 1;
  const auto [base, exponent] = base_and_exponent(mul(others));
  return exponent.is_number() && (base == pi() || base == euler_e() || (base.is_call("log") && base[0].is_number()));
}

// Whether an angle stays dense at whole numbers: it grows no faster than a polynomial, and is none with rational turns.
bool is_dense_at_whole_steps(Forms& forms, const Expr& c, const Expr& phase) {
  const Expr& angle = forms.oscillations.angle_of(phase);
  const auto lead = forms.expander.lead(angle);
  const auto trend = lead && lead->size == angle ? forms.scale.trend(angle) : std::nullopt;
  if (!trend || forms.scale.rank(trend->first) > forms.scale.rank(forms.scale.base())) return false;
  const auto [level, exponent] = base_and_exponent(angle);
  if (symbols_of(angle).size() > 1 || level != forms.scale.base()) {
    const Exprs symbols = symbols_of(angle);
    return std::ranges::all_of(symbols, [&forms](const Expr& s) { return forms.scale.top(s).has_value(); });
  }
  if (exponent.is_number() && !exponent.is_integer()) return true;
  const Exprs rates = frequencies(c, phase);
  return !rates.empty() && is_known_irrational(rates[0]) &&
         std::ranges::all_of(rates, [&rates](const Expr& rate) { return (rate / rates[0]).is_number(); });
}

// Whether the leading term comes back, again and again, to two places that no limit can be close to at once.
bool keeps_swinging(Forms& forms, const Expr& c, bool is_unbounded) {
  const Exprs phases = forms.oscillations.phases_in(c);
  const auto is_dense = [&](const Expr& phase) { return is_dense_at_whole_steps(forms, c, phase); };
  const bool is_free = forms.oscillations.are_independent(phases) || (phases.size() == 1 && !forms.has_whole_steps);
  if (!is_free || (forms.has_whole_steps && !std::ranges::all_of(phases, is_dense))) return false;
  Exprs moving = terms_of(c);
  if (!is_unbounded) std::erase_if(moving, [&forms](const Expr& term) { return !forms.oscillations.varies(term); });
  const std::vector<Ball> values = forms.oscillations.some_values(add(moving));
  if (is_unbounded) return std::ranges::any_of(values, &Ball::positive) && std::ranges::any_of(values, &Ball::negative);
  return std::ranges::any_of(values, [&values](const Ball& value) { return !(value - values[0]).may_be_zero(); });
}

// `sees_all` says that the phases are free to take each value, so that it may be concluded that there is no limit.
std::optional<Expr> from_leading_term(Forms& forms, const Expr& form, bool sees_all) {
  const std::optional<AsymptoticTerm> lead = forms.expander.lasting_lead(form);
  if (!lead) return 0;
  const Expr c = forms.oscillations.constant_if_it_is(lead->coefficient);
  const bool is_unbounded = forms.scale.compare(lead->size, 1) > 0;
  if (!is_unbounded && !forms.oscillations.varies(c)) return tidy(c);
  if (const std::optional<int> sign = is_unbounded ? forms.oscillations.firm_sign(c) : std::nullopt; sign && *sign != 0)
    return *sign * infinity();
  if (sees_all && forms.oscillations.varies(c) && keeps_swinging(forms, c, is_unbounded)) return no_limit();
  return std::nullopt;
}

class LimitPoints {
 public:
  explicit LimitPoints(Branch& branch) : branch_(branch) {}

  // Whether it is now known that there is no limit.
  bool add(const std::optional<Expr>& value) {
    has_gaps_ |= !value;
    if (!value) return false;
    if (*value == no_limit()) return true;
    if (!first_) first_ = value;
    if (*first_ == *value) return false;
    return is_infinite(*first_) || is_infinite(*value) || !branch_.is_zero(*first_ - *value);
  }
  std::optional<Expr> shared() const { return has_gaps_ ? std::nullopt : first_; }

 private:
  Branch& branch_;
  std::optional<Expr> first_;
  bool has_gaps_ = false;
};

std::optional<Expr> by_remainders(Germs& germs, const Expr& f, const Expr& domain) {
  for (Integer period = 1; period <= kLongestPeriod;) {
    try {
      LimitPoints points(germs.forms().branch);
      for (Integer remainder = 0; remainder < period; ++remainder) {
        Germs own(germs.approach(), germs.forms().branch);
        own.forms().has_whole_steps = true;
        const std::optional<bool> is_inside = own.holds(domain, period, remainder);
        if (!is_inside) return std::nullopt;
        if (*is_inside && points.add(unless_refused(
                              [&] { return from_leading_term(own.forms(), own.form_of(f, period, remainder), true); })))
          return no_limit();
      }
      return points.shared();
    } catch (const NeedsPeriod& need) {
      period *= need.steps;
    }
  }
  return std::nullopt;
}

// Where a sum that is linear in one wave is 0.
std::vector<std::pair<Expr, Expr>> pins_at_zeros(Germs& germs, const Expr& f) {
  std::vector<std::pair<Expr, Expr>> pins;
  Forms& forms = germs.forms();
  for (const Expr& sum : parts_where(f, [](const Expr& e) { return e.is(Kind::add); })) {
    const Exprs waves = parts_where(sum, [](const Expr& e) { return e.is_among("sin cos") && e.has_symbols(); });
    if (waves.size() != 1) continue;
    unless_refused([&] {
      const Expr z = fresh_symbol();
      const auto line = slope_and_offset(substitute(sum, waves[0], z), z);
      if (!line) return false;
      const Expr angle = germs.form_of(waves[0][0]);
      const Expr value = germs.form_of(call("a" + waves[0].name(), {-line->second / line->first}));
      if (std::ranges::count(forms.angles, angle) > 0 && forms.is_real(value) && !forms.oscillations.varies(value))
        pins.emplace_back(angle, value);
      return true;
    });
  }
  return pins;
}

bool differs_between_pins(Germs& germs, const Expr& f) {
  Forms& forms = germs.forms();
  if (forms.angles.empty()) return false;
  std::vector<std::pair<Expr, Expr>> pins = pins_at_zeros(germs, f);
  for (size_t i = 0; i < std::min(forms.angles.size(), kMostPinnedAngles); ++i) {
    for (const Expr& value : Exprs{pi() / 2, 3 * pi() / 2, 0, pi(), 1, pi() / 4, 3 * pi() / 4, 4})
      pins.emplace_back(forms.angles[i], value);
  }
  const auto along = [&](const Expr& angle, const Expr& value) {
    const Scoped<decltype(forms.pin)> pinned(forms.pin, std::pair(angle, value));
    return unless_refused([&] { return from_leading_term(forms, germs.form_of(f), false); });
  };
  LimitPoints points(forms.branch);
  for (const auto& [angle, value] : pins) {
    const std::optional<Expr> there = along(angle, value);
    if (points.add(there)) return true;
    if (there) continue;
    // Beside a pole. Any distance gives a subsequence, and a tiny one lets the pole outweigh the rest.
    const Expr distance = forms.exponential(-forms.exponential(pow(forms.scale.base(), -2)));
    if (points.add(along(angle, value + distance)) || points.add(along(angle, value - distance))) return true;
  }
  return false;
}

// A sum is infinite if it is so without those of its terms that can only push it further.
std::optional<Expr> by_comparison(Germs& germs, const Expr& f) {
  for (const int side : {1, -1}) {
    Exprs terms = terms_of(f);
    const auto only_pushes = [&](const Expr& term) {
      const Expr form = germs.form_of(term);
      return germs.forms().oscillations.varies(form) && (side * form).known(kNonnegative);
    };
    const std::optional<Expr> rest = unless_refused([&] {
      const bool has_fewer = std::erase_if(terms, only_pushes) > 0;
      return has_fewer ? from_leading_term(germs.forms(), germs.form_of(add(terms)), false) : std::nullopt;
    });
    if (rest == side * infinity()) return rest;
  }
  return std::nullopt;
}

}  // namespace

Expr limit_or_none(Germs& germs, const Expr& f, const Expr& domain) {
  const bool is_whole = germs.approach().x.known(kInteger);
  // A limit over all values is one over the domain too, but a subsequence must stay inside it.
  const auto is_free = [&] { return germs.holds(domain) == true; };
  std::optional<Failure> trouble;
  try {
    const std::optional<Expr> value = from_leading_term(germs.forms(), germs.form_of(f), !is_whole);
    if (value && (*value != no_limit() || is_free())) return *value;
  } catch (const Failure& failure) {
    if (!is_refusal(failure)) throw;
    trouble = failure;
  }
  if (std::optional<Expr> value = by_comparison(germs, f)) return *std::move(value);
  if (is_whole && !germs.forms().angles.empty()) {
    if (std::optional<Expr> value = by_remainders(germs, f, domain)) return *std::move(value);
  } else if (!is_whole && differs_between_pins(germs, f) && is_free()) {
    return no_limit();
  }
  fail(Fault::unable, "{}", trouble ? trouble->what() : "Its leading term does not settle the limit.");
}

// The direction is a phase, and an expansion holds uniformly in its phases. Where there is none, two rays may differ.
Expr limit_in_plane(Germs& germs, const Expr& f, const Expr& x, const Expr& domain) {
  Forms& forms = germs.forms();
  const Expr& t = forms.scale.base();
  const auto towards = [&](const Expr& direction) {
    return unless_refused([&] {
      const Expr form =
          Translator(forms, x, germs.approach().point + t * direction).form_of(forms.branch.specialised(f));
      return from_leading_term(forms, form, true);
    });
  };
  const Expr& i = imaginary_unit();
  const Expr phase = forms.oscillations.phase_of(forms.scale.logarithms_to_the_bottom(), true);
  const std::optional<Expr> value = towards(exp(i * phase));
  if (value && *value != no_limit()) return *value;
  if (!Translator(forms, x, germs.approach().point + t * exp(i * phase))
           .holds_in_the_end(forms.branch.specialised(domain)))
    fail(Fault::unable, "What is assumed does not hold around the point.");
  if (value) return *value;
  LimitPoints points(forms.branch);
  for (const Expr& direction : Exprs{1, -1, i, -i, 1 + i, -1 + i / pi(), -1 - i / pi()}) {
    if (points.add(towards(direction))) return no_limit();
  }
  fail(Fault::unable, "It could not be expanded in all directions at once.");
}

}  // namespace reckon
