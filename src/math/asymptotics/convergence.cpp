// What is summed is split into a mean part and waves, each with a monotonic amplitude.
//
// A size is integrable or not by comparison with 1/(X*log(X)*log(log(X))*...), Bertrand's scale. By Dirichlet's test,
// a wave converges exactly if the swing of its partial integrals, its amplitude over the slope of its angle, tends to
// 0. A sum is like its integral while that slope tends to 0 (Kusmin and Landau), and for an angle b*k with b no whole
// turn, the swing is of the size of the amplitude. Waves of different angles do not cancel, nor do a wave and a mean.
#include "math/asymptotics/convergence.h"

#include <algorithm>
#include "math/arith/polynomial.h"
#include "math/asymptotics/periodic_means.h"
#include "math/methods/rounding.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr size_t kMostLastingTerms = 12;  // Of an expansion whose waves cannot be taken out all at once.
constexpr long kHighestPowerOfWave = 40;

using Waves = std::map<Expr, Expr>;  // The factor of exp(i*angle) for each angle, a sum of multiples of phases.

struct Piece {
  Expr angle;  // 0 for the mean part.
  AsymptoticTerm lead;
};

[[noreturn]] void fail_to_settle() { fail(Fault::unable, "Its convergence could not be settled."); }

class TailTest {
 public:
  TailTest(Germs& germs, bool is_sum) : germs_(germs), forms_(germs.forms()), is_sum_(is_sum) {}

  Tail of(const Expr& f) {
    const Expr form = germs_.form_of(f);
    const std::optional<AsymptoticTerm> first = lasting_lead_of(form);
    if (!first) return Tail::absolute;
    if (const int sign = forms_.oscillations.firm_sign(first->coefficient).value_or(0)) return infinite(sign);
    return from_pieces(pieces_of(form), f.known(kNonnegative) ? 1 : f.known(kNonpositive) ? -1 : 0);
  }

 private:
  static Tail infinite(int sign) { return sign > 0 ? Tail::plus_infinity : Tail::minus_infinity; }
  int compare(const Expr& size, const Expr& other) { return forms_.scale.compare(size, other); }

  bool is_integrable(const Expr& size) {
    const Expr& t = forms_.scale.base();
    const Expr density = is_infinite(germs_.approach().point) ? size / t : size * t;
    const auto trend = forms_.scale.trend(density);
    if (trend && forms_.scale.rank(trend->first) >= forms_.scale.rank(t)) return trend->second > 0;
    return compare(density * forms_.scale.logarithms_to_the_bottom(), 1) < 0;
  }

  // Nothing if the form is absolutely integrable.
  std::optional<AsymptoticTerm> lasting_lead_of(const Expr& form) {
    std::optional<AsymptoticTerm> first;
    const std::optional<Expr> size =
        forms_.expander.each_term(form, std::nullopt, [&first](const AsymptoticTerm& term) {
          first = term;
          return false;
        });
    if (!size || is_integrable(*size)) return std::nullopt;
    if (!first || (!forms_.oscillations.varies(first->coefficient) && forms_.branch.is_zero(first->coefficient)))
      fail_to_settle();
    return first;
  }

  Expr size_of_slope(const Expr& form) {
    const auto lead = forms_.expander.lead(germs_.form_of(derivative(forms_.scale.shown(form), germs_.approach().x)));
    if (!lead) fail_to_settle();
    return lead->size;
  }

  bool is_step_of_sum(const Expr& phase) const {
    return is_sum_ && forms_.oscillations.angle_of(phase) == 1 / forms_.scale.base();
  }

  // Without the phases whose rate is 0. In a sum, rates that differ by whole turns are made the same.
  Expr reduced(const Expr& angle) {
    Exprs terms;
    for (auto [phase, rate] : collect_terms(expand(angle), forms_.oscillations.phases_in(angle))) {
      if (rate == 0 || forms_.branch.is_zero(is_step_of_sum(phase) ? sin(rate / 2) : rate)) continue;
      if (is_step_of_sum(phase) && !rate.has_symbols())
        rate = rate - 2 * pi() * round_constants(call("floor", {expand(rate / (2 * pi()))}));
      terms.push_back(rate * phase);
    }
    return add(terms);
  }

  Waves product(const Waves& a, const Waves& b) {
    Waves all;
    for (const auto& [angle, factor] : a) {
      for (const auto& [other_angle, other] : b) {
        Expr& sum = all[reduced(angle + other_angle)];
        sum = sum + factor * other;
      }
    }
    return all;
  }

  // Of exp(i*angle).
  std::optional<Waves> turning(const Expr& angle) {
    Exprs winding;
    for (const Expr& term : terms_of(expand(angle))) {
      const Exprs phases = forms_.oscillations.phases_in(term);
      if (phases.size() == 1 && !forms_.oscillations.varies(term / phases[0])) winding.push_back(term);
    }
    const Expr rest = expand(angle - add(winding));
    if (forms_.oscillations.varies(rest)) return std::nullopt;
    return Waves{{reduced(add(winding)), exp(expand(imaginary_unit() * rest))}};
  }

  // Nothing unless it is a polynomial in waves.
  std::optional<Waves> waves_of(const Expr& form) {
    if (!forms_.oscillations.varies(form)) return Waves{{0, form}};
    if (form.is_exp()) return turning(form[1] / imaginary_unit());
    const Expr& i = imaginary_unit();
    if (form.is_call("cos")) return waves_of((exp(i * form[0]) + exp(-i * form[0])) / 2);
    if (form.is_call("sin")) return waves_of(i * exp(-i * form[0]) / 2 - i * exp(i * form[0]) / 2);
    const long power = form.is(Kind::pow) ? form[1].small_integer().value_or(0) : 0;
    const bool is_product = form.is(Kind::mul) || (power > 0 && power <= kHighestPowerOfWave);
    if (!is_product && !form.is(Kind::add)) return std::nullopt;
    Waves all = is_product ? Waves{{0, 1}} : Waves();
    for (const Expr& part : power > 0 ? Exprs(power, form[0]) : form.args()) {
      const std::optional<Waves> own = waves_of(part);
      if (!own) return std::nullopt;
      if (is_product) all = product(all, *own);
      for (const auto& [angle, factor] : is_product ? Waves() : *own) all[angle] = all[angle] + factor;
    }
    return all;
  }

  Expr fastest_phase(const Expr& angle) {
    const Exprs phases = forms_.oscillations.phases_in(angle);
    return *std::ranges::max_element(phases, [this](const Expr& a, const Expr& b) {
      return compare(size_of_slope(forms_.oscillations.angle_of(a)), size_of_slope(forms_.oscillations.angle_of(b))) <
             0;
    });
  }

  // The size of the partial sums or integrals of a wave, if its amplitude changes little in one period.
  Expr swing_of(const Expr& size, const Expr& phase) {
    if (is_step_of_sum(phase)) return size;
    const Expr slope = size_of_slope(forms_.oscillations.angle_of(phase));
    if (is_sum_ && compare(slope, 1) >= 0) fail_to_settle();
    return size / slope;
  }

  bool changes_slowly(const Expr& swing, const Expr& phase) {
    return !forms_.expander.lasting_lead(forms_.scale.logarithm(swing) / forms_.oscillations.angle_of(phase));
  }

  // In an integral, a periodic factor of mean 0 acts as a wave, unless it is 0 almost everywhere.
  Piece as_wave(const AsymptoticTerm& term) {
    const Expr& c = term.coefficient;
    const Exprs phases = forms_.oscillations.phases_in(c);
    if (is_sum_ || phases.size() != 1 || forms_.oscillations.has_blur(c)) fail_to_settle();
    const std::optional<Expr> period = period_of_phase(c, phases[0]);
    if (!period || !has_mean_zero(c, phases[0], *period)) fail_to_settle();
    const Expr swing = swing_of(term.size, phases[0]);
    if (compare(swing, 1) >= 0 && (!changes_slowly(swing, phases[0]) ||
                                   std::ranges::all_of(forms_.oscillations.some_values(c), &Ball::may_be_zero)))
      fail_to_settle();
    return {phases[0], term};
  }

  // Any other periodic factor counts as its mean, if that is not 0.
  Piece periodic_piece(const AsymptoticTerm& term) {
    const Ball mean = forms_.oscillations.mean(term.coefficient);
    if (mean.may_be_zero()) return as_wave(term);
    if (!mean.is_real()) fail_to_settle();
    const Expr phase = fastest_phase(term.coefficient);
    // Whole numbers spread evenly over a period that is a rational multiple of pi (Weyl), as that is irrational.
    const auto is_spread = [](const Expr& rate) { return (rate * pi()).is_number(); };
    if (is_step_of_sum(phase) && !std::ranges::all_of(frequencies(term.coefficient, phase), is_spread))
      fail_to_settle();
    if (!changes_slowly(swing_of(term.size, phase), phase)) fail_to_settle();
    return {0, {mean.positive() ? 1 : -1, term.size}};
  }

  // Those that are not absolutely integrable. What comes after a mean part may be left out, since it is outweighed.
  std::vector<Piece> pieces_of(const Expr& form) {
    std::vector<Piece> pieces;
    const auto take_waves = [&](const Waves& waves, const Expr& size) {
      for (const auto& [angle, factor] : waves) {
        if (const std::optional<AsymptoticTerm> lead = lasting_lead_of(factor * size)) pieces.push_back({angle, *lead});
      }
    };
    if (const std::optional<Waves> waves = waves_of(form)) {
      take_waves(*waves, 1);
      return pieces;
    }
    const auto has_mean = [&pieces] { return std::ranges::count(pieces, 0, &Piece::angle) > 0; };
    size_t count = 0;
    const std::optional<Expr> rest = forms_.expander.each_term(form, std::nullopt, [&](const AsymptoticTerm& term) {
      if (is_integrable(term.size) || ++count > kMostLastingTerms) return false;
      const std::optional<Waves> waves = waves_of(term.coefficient);
      if (waves) take_waves(*waves, term.size);
      if (!waves) pieces.push_back(periodic_piece(term));
      return !has_mean();
    });
    if (rest && !has_mean() && !is_integrable(*rest)) fail_to_settle();
    return pieces;
  }

  // 1 if a wave that does not converge outweighs the mean part, -1 if that outweighs it, and 0 if it is not clear.
  int against_mean(const Piece& wave, const Expr& mean_size) {
    const int by_size = compare(wave.lead.size, mean_size);
    const Expr phase = fastest_phase(wave.angle);
    const Expr swing = swing_of(wave.lead.size, phase);
    if (by_size < 0 || compare(swing, 1) <= 0) return -1;
    return changes_slowly(swing, phase) ? compare(size_of_slope(swing), mean_size) : by_size;
  }

  Tail from_pieces(std::vector<Piece> pieces, int known_sign) {
    std::erase_if(pieces, [this](const Piece& piece) {
      return piece.angle != 0 && compare(swing_of(piece.lead.size, fastest_phase(piece.angle)), 1) < 0;
    });
    if (pieces.empty()) return Tail::convergent;
    // Rates with parameters might differ by whole turns, and their waves cancel.
    for (size_t a = 0; is_sum_ && a < pieces.size(); ++a) {
      for (size_t b = 0; b < a; ++b) {
        if (pieces[a].angle != pieces[b].angle && reduced(pieces[a].angle - pieces[b].angle) == 0) fail_to_settle();
      }
    }
    if (known_sign != 0) return infinite(known_sign);
    const auto mean = std::ranges::find(pieces, 0, &Piece::angle);
    if (mean == pieces.end()) return Tail::no_value;
    int heaviest = -1;
    for (const Piece& wave : pieces) {
      if (wave.angle != 0) heaviest = std::max(heaviest, against_mean(wave, mean->lead.size));
    }
    if (heaviest == 0) fail_to_settle();
    const std::optional<int> sign = forms_.oscillations.firm_sign(mean->lead.coefficient);
    return heaviest > 0 || !sign ? Tail::no_value : infinite(*sign);
  }

  Germs& germs_;
  Forms& forms_;
  bool is_sum_;
};

std::vector<TailCase> tail_cases(const Expr& f, const Approach& approach, const Scope& scope, bool is_sum) {
  const auto test = [&](Germs& germs) { return Expr(static_cast<int>(TailTest(germs, is_sum).of(f))); };
  std::vector<TailCase> cases;
  for (const Case& each : in_each_case(approach, scope, test))
    cases.push_back({each.conditions, static_cast<Tail>(each.outcome.integer().get_si())});
  return cases;
}

}  // namespace

std::vector<TailCase> integral_near(const Expr& f, const Approach& approach, const Scope& scope) {
  return tail_cases(f, {Expr::symbol(approach.x.name()), approach.point, approach.side}, scope, false);
}

std::vector<TailCase> series_tail(const Expr& term, const Expr& k, const Scope& scope) {
  return tail_cases(term, to_infinity(Expr::symbol(k.name(), kInteger)), scope, true);
}

}  // namespace reckon
