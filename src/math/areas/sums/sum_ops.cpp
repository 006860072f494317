// sum and product. A product is checked as the sum of its logarithms, or by the same steps with * for +.
#include "base/scoped.h"
#include "base/text.h"
#include "math/areas/claims/proof.h"
#include "math/areas/limits/limit.h"
#include "math/areas/solving/equation.h"
#include "math/areas/solving/inequality.h"
#include "math/areas/sums/counts.h"
#include "math/areas/sums/ops.h"
#include "math/areas/sums/summation.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/decimal.h"
#include "math/arith/polynomial.h"
#include "math/evidence/recognize.h"
#include "math/evidence/regions.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/language/legacy.h"
#include "math/methods/conditions.h"
#include "math/methods/simplify.h"
#include "math/term/facts.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kFewTerms = 3000;
constexpr long kMostTerms = 1'000'000;
constexpr long kCheckDigits = 30;

using ClosedForm = std::optional<Expr> (*)(const Range&, const Scope&);

// The term at a general index k. An op inside it may answer under conditions, which must then hold at every index.
Expr general_term(const Args& a, const Expr& k) {
  const Expr term = a.evaluator.evaluate_with(a[0], {{a[1], k}});
  Exprs& conditions = a.evaluator.findings.conditions;
  // An inner count that rises with the index is one throughout if it is one at the start.
  std::erase_if(a.evaluator.findings.tacit_conditions, [&](const Expr& c) {
    const bool is_open = a[2].has_symbols() ? !looks_negative(a[2]) : !symbols_except(c, k).empty();
    const auto line = c.is_call(">=") && is_open ? slope_and_offset(c[0] - c[1], k) : std::nullopt;
    if (!line || !line->first.known(kPositive)) return false;
    if (const Expr at_start = substitute(c, k, a[2]); decide(at_start) != true) conditions.push_back(at_start);
    return true;
  });
  a.evaluator.findings.state_tacit_conditions(k);
  const auto on_index = std::ranges::stable_partition(conditions, [&k](const Expr& c) { return !contains(c, k); });
  const Exprs needed(on_index.begin(), on_index.end());
  conditions.erase(on_index.begin(), on_index.end());
  const Expr low = a[2] - rational(1, 2);
  for (const Expr& c : needed) {
    const auto line = c.is_call("!=") ? slope_and_offset(c[0] - c[1], k) : std::nullopt;
    const Expr root = line ? -line->second / line->first : k;
    const bool missed = line && ((root.is_number() && !root.is_integer()) || (root - low).known(kNegative));
    const bool strict = c.name().size() == 1;
    const Expr high = strict ? a[3] + rational(1, 2) : a[3];
    const bool caps = c.size() == 2 && c[0] == k && c.name()[0] == '<';  // Then only the last index matters.
    const Expr from = caps ? high : strict ? low : a[2];
    const auto holds_for_ever = [&] { return !from.has_symbols() && holds_between(c, k, from, infinity(), a.scope); };
    if (!missed && !holds_between(c, k, from, high, a.scope) && !holds_for_ever()) {
      fail(Fault::unable, "The term's formula holds only for {}. Split the range, or give numbers as bounds.",
           quote(substitute(c, k, a[1])));
    }
  }
  return term;
}

// A formula that is right for the first terms may not be past a step, as in min(k, 100).
std::vector<long> lengths_to_test(const Expr& term) {
  std::vector<long> lengths = {0, 1, 2, 3, 4, 5, 8, 13, 30, 31};
  for (const Expr& step : parts_where(term, [](const Expr& e) { return e.is_among(kStepFunctions); })) {
    for (const Expr& number : parts_where(step, &Expr::is_number)) {
      const double size = std::max(std::abs(number.value().get_num().get_d()), number.value().get_den().get_d());
      if (size > 2000) fail(Fault::unable, "The term changes form too far out to check a formula. Split the range.");
      if (size > 10) lengths.push_back(2 * static_cast<long>(size) + 3);
    }
  }
  return lengths;
}

// Symbols in the bounds are whole numbers, and a sum from -inf is turned round.
Range range_of(const Args& a) {
  for (const Expr& bound : {a[2], a[3]}) {
    if (!bound.has_symbols() && !bound.is_integer() && !is_infinite(bound))
      fail(Fault::bad_input, "The bounds must be whole numbers, not {}.", quote(bound));
  }
  const Expr k = fresh_symbol(kInteger | (a[2].facts() & kPositive & (a[2].known(kNonnegative) ? kPositive : 0)));
  Substitution whole;
  for (const Expr& symbol : symbols_of(list({a[2], a[3]})))
    whole[symbol] = Expr::symbol(symbol.name(), symbol.facts() | kInteger);
  const Expr term = general_term(a, k);
  if (!is_scalar(term)) fail(Fault::unable, "A sum or product of lists needs whole numbers as its bounds.");
  const Range range{substitute(term, whole), k, substitute(a[2], whole), substitute(a[3], whole)};
  if (range.low != -infinity()) return range;
  const Expr j = fresh_symbol(kInteger);
  if (range.high != infinity()) return {substitute(range.term, k, -j), j, -range.high, infinity()};
  return {substitute(range.term, k, j) + substitute(range.term, k, -1 - j), j, 0, infinity()};
}

std::optional<Integer> term_count(const Args& a) {
  const Expr count = a[2].has_infinity() || a[3].has_infinity() ? a[2] : a[3] - a[2] + 1;
  return count.is_integer() && a[2].known(kInteger) && !a[3].has_infinity() ? std::optional(count.integer())
                                                                            : std::nullopt;
}

// The whole numbers at which the term has no value, from the lower bound on. A bound that is a symbol may be anything.
Exprs poles_of(const Range& range, const Scope& scope) {
  const Expr x = fresh_symbol();
  Exprs poles;
  for (const Expr& part : critical_parts(substitute(range.term, range.k, x), x)) {
    if (symbols_of(part).size() > 1 || !is_polynomial(part, x)) continue;
    for (const Expr& zero : real_zeros(part, x, range.low.has_symbols() ? -infinity() : range.low,
                                       range.high.has_symbols() ? infinity() : range.high, scope)
                                .values) {
      if (zero.is_integer() && !unless_refused([&] { return std::optional(substitute(range.term, range.k, zero)); }))
        poles.push_back(zero);
    }
  }
  return poles;
}

void refuse_poles(const Range& range, const Scope& scope) {
  const Exprs poles = range.low.has_symbols() ? Exprs() : poles_of(range, scope);
  if (!poles.empty()) fail(Fault::undefined, "The term has no value at {}, which the range reaches.", quote(poles[0]));
}

// Both ways from 0 are summed together, so each must first be seen to converge by itself.
void require_both_tails(const Args& a) {
  const Expr k = fresh_symbol(kInteger);
  const Expr term = general_term(a, k);
  if (!is_scalar(term)) return;
  for (const Substitution& sample : sample_values(symbols_except(term, k), 1, a.scope)) {
    const Tail up = tail_of({substitute(term, sample), k, 1, infinity()});
    const Tail down = tail_of({substitute(substitute(term, sample), k, -k), k, 1, infinity()});
    if (up == Tail::oscillates || down == Tail::oscillates || (up == Tail::grows && down == Tail::falls) ||
        (up == Tail::falls && down == Tail::grows)) {
      fail(Fault::undefined,
           "The sum has no value: its two halves do not settle. For a principal value, take a limit of finite sums.");
    }
  }
}

// A product's formula for whole parameters may be a ratio of poles where they are large. That for all values is not.
std::optional<Expr> product_formula(ClosedForm method, Range range, const Scope& scope) {
  constexpr std::array<long, 3> kTrials = {10'000, 100, 5};  // The first that the assumptions allow is taken.
  std::optional<Expr> value = method(range, scope);
  Substitution trial;
  Substitution as_real;
  for (const Expr& s : symbols_except(range.term, range.k)) {
    if (!s.known(kInteger) || s.known(kNonpositive) || contains(list({range.low, range.high}), s)) continue;
    const auto* large = std::ranges::find_if(kTrials, [&s, &scope](long size) {
      return is_allowed({{s, size}}, scope);
    });
    if (large == kTrials.end()) continue;
    trial[s] = *large;
    as_real[s] = Expr::symbol(s.name());
  }
  for (const Expr& n : symbols_of(range.high)) trial[n] = 2;
  if (!value || as_real.empty() || unless_refused([&] { return std::optional(substitute(*value, trial)); }))
    return value;
  range.term = substitute(range.term, as_real);
  return method(range, scope);
}

bool never_converges(const Range& sum, const Scope& scope) {
  return std::ranges::any_of(ratio_test_conditions(sum), [&scope](const Expr& c) {
    return c.is_call("<") && find_proof(relation(">=", c[0], c[1]), scope);
  });
}

// Sums and products differ only in these.
struct Fold {
  Kind kind;
  std::vector<ClosedForm> closed_forms;

  bool is_sum() const { return kind == Kind::add; }
  Expr of(const Exprs& parts) const {
    if (std::ranges::any_of(parts, &Expr::is_list)) return list_arithmetic(kind, parts, {});
    return is_sum() ? add(parts) : mul(parts);
  }
  Range as_sum(const Range& range) const {
    return {is_sum() ? range.term : log(range.term), range.k, range.low, range.high};
  }

  Ball in_balls(const Range& range, const Point& point, long count) const {
    Ball total = is_sum() ? 0 : 1;
    for (long i = 0; i < count; ++i) {
      const Ball term = enclose(range.term, with(point, range.k, enclose(range.low, point) + i));
      total = is_sum() ? total + term : total * term;
    }
    return total;
  }

  std::optional<Answer> from_beyond_all_indices(const Args& a) const {
    if (a[2] != infinity() && a[3] != -infinity()) return std::nullopt;
    Answer answer = checked(of({}), exactly("the range is empty"));
    answer.notes.emplace_back("No whole number lies from the lower bound up to the upper one, so the range is empty.");
    return answer;
  }

  std::optional<Answer> directly(const Args& a, long most) const {
    const auto count = term_count(a);
    if (!count || *count > most) return std::nullopt;
    Exprs terms;
    for (long i = 0; i < *count; ++i) {
      terms.push_back(a.evaluator.evaluate_with(a[0], {{a[1], a[2] + i}}));
    }
    const Expr total = of(terms);
    const bool has_roots = !total.has_symbols() && total.is(Kind::add) && total.size() < 2000;
    const Expr value =
        has_roots ? std::ranges::min({total, add(mapped(total.args(), tidy))}, {}, &Expr::weight) : total;
    Answer answer = checked(tidy(value), exactly("exact arithmetic, term by term"));
    if (*count < 0) answer.notes.emplace_back("The upper bound is below the lower one, so the range is empty.");
    return answer;
  }

  // A formula that starts right and takes the right step is right for every upper bound.
  bool is_proved_by_induction(const Range& range, const Expr& value, const Scope& scope) const {
    const Expr& n = range.high.is(Kind::add) ? range.high.args().back() : range.high;
    if (!n.is(Kind::symbol) || contains(list({range.term, range.low, range.high - n}), n)) return false;
    return unless_refused([&] {
      const auto term = [&range](const Expr& k) { return substitute(range.term, range.k, k); };
      return is_zero(substitute(value, n, range.low - (range.high - n)) - term(range.low), scope) == Truth::yes &&
             is_zero(substitute(value, n, n + 1) - of({value, term(range.high + 1)}), scope) == Truth::yes;
    });
  }

  Check check_finite(const Range& range, const Expr& value, const Scope& scope) const {
    if (is_proved_by_induction(range, value, scope)) return exactly("proved by induction on the upper bound");
    const Exprs counters = symbols_of(list({range.low, range.high}));
    Exprs others = symbols_except(list({range.term, value}), range.k);
    std::erase_if(others, [&counters](const Expr& s) { return std::ranges::count(counters, s) > 0; });
    bool fails_at_zero = false;
    Check check = for_samples(others, 3, scope, [&](Substitution sample) {
      int agreed = 0;
      for (const long n : lengths_to_test(range.term)) {
        for (size_t i = 0; i < counters.size(); ++i)
          sample[counters[i]] = contains(range.high, counters[i]) ? n + static_cast<long>(i) : 1 + n / 3;
        const long count = substitute(range.high - range.low + 1, sample).small_integer().value_or(0);
        if (count < 1 || count > 5000 || !is_allowed(sample, scope)) continue;
        const Truth same = agree(
            [&] { return std::pair(in_balls(range, to_point(sample), count), enclose(value, to_point(sample))); });
        if (same == Truth::no && n > 0) return refuted();
        fails_at_zero |= same != Truth::yes && n == 0;
        agreed += same == Truth::yes ? 1 : 0;
      }
      return agreed > 2 ? tested(fmt::format("agrees with the terms to 30 digits for {} ranges", agreed))
                        : unchecked("its terms could not be evaluated");
    });
    for (const Expr& n : fails_at_zero ? symbols_of(range.high) : Exprs())
      check.conditions.push_back(relation(">", n, 0));
    return check;
  }

  std::optional<Ball> numerically(const Range& range, long digits, const Scope& scope) const {
    const Precision working(bits_for(digits + 30));
    const auto total =
        tail_of(as_sum(range)) == Tail::converges ? sum_numerically(as_sum(range), digits, scope) : std::nullopt;
    return total && !is_sum() ? Ball::of(acb_exp, *total) : total;
  }

  Check check_infinite(const Range& range, const Expr& value, const Scope& scope) const {
    const Scope inner = scope.assuming(ratio_test_conditions(as_sum(range)));
    return for_regions(list({range.term, range.low}), range.k, value, inner, [&](const Substitution& sample) {
      const Range instance{substitute(range.term, sample), range.k, substitute(range.low, sample), range.high};
      const Tail tail = tail_of(as_sum(instance));
      if (tail == Tail::unclear) return unchecked("its convergence could not be judged");
      if (tail != Tail::converges) {
        const bool matches = tail != Tail::oscillates && value == (tail == Tail::grows ? infinity()
                                                                   : is_sum()          ? -infinity()
                                                                                       : 0);
        return matches ? tested("its terms far out are too large for it to converge") : refuted();
      }
      const auto total = is_infinite(value) ? std::nullopt : numerically(instance, kCheckDigits, inner);
      if (!total) return is_infinite(value) ? refuted() : unchecked("it converges too slowly to sum numerically");
      const Precision working(256);
      const long digits = std::min(total->may_be_zero() ? 20 : total->accuracy() * 3 / 10 - 2, kCheckDigits - 2);
      return is_close(*total, enclose(value, to_point(sample)), digits, total->log_radius() + 6)
                 ? tested(fmt::format("agrees with numerical summation to {} digits", digits))
                 : refuted();
    });
  }

  // Up to a symbol n, so that the formula can be checked on short ranges however long this one is.
  std::optional<Limit> general_form(const Range& range, const Expr& n, const Scope& scope) const {
    const Range general{range.term, range.k, range.low, n};
    for (const ClosedForm method : closed_forms) {
      const auto form = unless_refused([&] { return method(general, scope); });
      if (const Check check = form ? check_finite(general, *form, scope) : refuted(); form && check.passed())
        return Limit{*form, check};
    }
    return std::nullopt;
  }

  Check check(const Args& a, const Expr& answer) const {
    const Range range = range_of(a);
    if (range.high == infinity()) return check_infinite(range, canonical(answer), a.scope);
    const auto count = term_count(a);
    if (!count || *count > kMostTerms) return check_finite(range, answer, a.scope);
    return check_same(directly(a, kMostTerms).value_or(Answer(0)).value, answer, "the terms give it", a.scope);
  }

  std::optional<Answer> in_closed_form(const Args& a) const {
    const Range range = range_of(a);
    refuse_poles(range, a.scope);
    const bool infinite = range.high == infinity();
    const auto finish = [&](const Expr& value, const Check& check) {
      Answer answer = checked(value, check);
      answer.conditions = infinite ? ratio_test_conditions(as_sum(range)) : Exprs();
      if (answer.conditions.empty())
        answer.conditions = nonzero_conditions(value, range.term, symbols_of(range.high), a.scope);
      if (const Exprs poles = range.low.has_symbols() ? poles_of(range, a.scope) : Exprs(); !poles.empty())
        answer.conditions.push_back(relation(">", range.low, call("max", poles)));
      if (may_overshoot(range)) {
        const Expr filled = range.low.has_symbols() ? relation("<=", range.low, range.high + 1)
                                                    : relation(">=", range.high, range.low - 1);
        if (find_proof(relation(">", a[2], a[3]), a.scope)) return checked(of({}), exactly("the range is empty"));
        answer.conditions.push_back(filled);
      }
      record_counts(a, range);
      std::ranges::copy(wholeness_of_rounded_symbols(a), std::back_inserter(answer.conditions));
      for (const Expr& bound : {range.low, range.high}) {
        if (bound.has_symbols() && !bound.known(kInteger))
          answer.conditions.push_back(equation(call("floor", {bound}), bound));
      }
      return answer;
    };
    for (const ClosedForm method :
         range.high.is_number() || (infinite && !is_sum()) ? std::vector<ClosedForm>() : closed_forms) {
      const auto value =
          unless_refused([&] { return is_sum() ? method(range, a.scope) : product_formula(method, range, a.scope); });
      const Check check = !value     ? refuted()
                          : infinite ? check_infinite(range, *value, a.scope)
                                     : check_finite(range, *value, a.scope);
      if (value && check.passed()) return finish(*value, check);
      const bool is_definition = value && method == sum_as_zeta && !value->has_symbols() && value->is_call("zeta") &&
                                 ((*value)[0] - 1).known(kPositive);
      if (is_definition && !check.refuted()) return finish(*value, exactly("it is the series that defines zeta"));
    }
    const Expr n = fresh_symbol(kInteger | kPositive);
    const auto general = range.high.has_symbols() ? std::nullopt : general_form(range, n, a.scope);
    if (!general) return std::nullopt;
    if (!infinite) return finish(tidy(substitute(general->value, n, range.high)), general->check);
    // Where the ratio test promises a sum, a limit that finds none has looked only at other values of the parameters.
    const bool diverges = never_converges(as_sum(range), a.scope);
    const bool converges_somewhere = !diverges && !ratio_test_conditions(as_sum(range)).empty();
    const auto take_limit = [&] {
      return std::optional(one_sided_limit(general->value, {n, infinity(), -1}, a.scope));
    };
    const std::optional<Limit> found = converges_somewhere ? unless_refused(take_limit) : take_limit();
    if (!found || (converges_somewhere && found->value.has_infinity())) return std::nullopt;
    // Samples do not find the values of the parameters at which growing parts cancel, or overtake each other.
    if (found->value.has_infinity() && !range.parameters().empty() && expand(range.term).is(Kind::add))
      return std::nullopt;
    const Check check = weaker(found->check, general->check);
    return found->value.has_infinity() && diverges ? checked(found->value, check)
                                                   : finish(shortened(found->value), check);
  }

  std::optional<Answer> by_divergence(const Args& a) const {
    if (!a[2].has_infinity() && !a[3].has_infinity()) return std::nullopt;
    if (is_sum() && a[2].has_infinity() && a[3].has_infinity()) require_both_tails(a);
    const Range range = range_of(a);
    refuse_poles(range, a.scope);
    const Tail tail = range.parameters().empty() ? tail_of(as_sum(range)) : Tail::unclear;
    if (tail == Tail::oscillates && is_sum())
      fail(Fault::undefined, "The sum has no value: its terms do not go to 0, and keep changing sign.");
    if (tail == Tail::grows && (is_sum() || range.term.known(kPositive))) return Answer(infinity());
    return tail == Tail::falls ? std::optional<Answer>(is_sum() ? -infinity() : 0) : std::nullopt;
  }

  std::optional<Answer> by_numerics(const Args& a) const {
    if (term_count(a) > kMostTerms)
      fail(Fault::too_large,
           "No closed form was found, and at most a million terms are taken one by one. Split the range.");
    const Range range = range_of(a);
    if (range.high != infinity())
      fail(Fault::unable,
           "No closed form was found. With whole numbers as bounds, up to a million terms are taken one by one.");
    if (!range.parameters().empty()) {
      const auto value =
          is_sum() && !never_converges(range, a.scope) ? sum_as_hypergeometric(range, a.scope) : std::nullopt;
      if (!value) return std::nullopt;
      Answer answer(*value);
      answer.conditions = ratio_test_conditions(range);
      return answer;
    }
    const auto total = numerically(range, std::min(std::max(a.scope.digits + 10, 45L), 350L), a.scope);
    if (!total && is_sum() && diverges_by_integral_test(range, a.scope))
      return checked(infinity(), tested("its terms are positive and falling, and their integral diverges"));
    if (!total) fail(Fault::unable, "No closed form was found, and numerical summation did not settle.");
    const Precision working(bits_for(a.scope.digits + 60));
    const auto guess =
        total->accuracy() > 75
            ? recognize(total->widened(*total * Ball::power_of_two(-std::min(total->accuracy() * 2 / 3, 90L))))
            : std::nullopt;
    const bool matched = guess && acb_overlaps(enclose(*guess), *total) != 0;
    Answer answer =
        matched ? Answer(*guess)
                : checked(to_decimal(*total, a.scope.digits), tested("two numerical estimates agree on these digits"));
    answer.notes.emplace_back(matched ? "This closed form was matched to the numerical value, not derived."
                                      : "No closed form was found, so this is a decimal.");
    return answer;
  }
};

LegacyOp folding_op(LegacyOp op, const Fold& fold) {
  op.methods = {[fold](const Args& a) { return fold.from_beyond_all_indices(a); },
                [fold](const Args& a) { return fold.directly(a, kFewTerms); },
                [fold](const Args& a) { return fold.by_divergence(a); },
                [fold](const Args& a) { return fold.in_closed_form(a); },
                [fold](const Args& a) { return fold.directly(a, kMostTerms); },
                [fold](const Args& a) { return fold.by_numerics(a); }};
  op.check = [fold](const Args& a, const Expr& answer) { return fold.check(a, answer); };
  return op;
}

}  // namespace

std::vector<Op> sum_ops() {
  return from_legacy({
      folding_op({"sum",
                  "expr:held, var:variable, lower, upper",
                  "A finite or infinite sum, both bounds included.",
                  {{"sum(k^2, k, 1, n)", "n*(n + 1)*(2*n + 1)/6"},
                   {"sum(1/k^2, k, 1, inf)", "pi^2/6"},
                   {"sum(totient(k), k, 1, 10)", "32"}},
                  {},
                  nullptr,
                  "summation series sigma total converge"},
                 {Kind::add, {sum_of_polynomial, sum_as_zeta, sum_by_giac, sum_by_fitting}}),
      folding_op({"product",
                  "expr:held, var:variable, lower, upper",
                  "A finite or infinite product, both bounds included.",
                  {{"product(k, k, 1, n)", "factorial(n)"}, {"product(1 - 1/k^2, k, 2, inf)", "1/2"}},
                  {}},
                 {Kind::mul, {closed_product}}),
  });
}

}  // namespace reckon
