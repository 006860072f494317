// A range that is endless both ways has a total only if each half has one. A product is the sum of its logarithms.
#include "math/areas/sums/endless_range.h"

#include "math/areas/sums/blocks.h"
#include "math/areas/sums/every_index.h"
#include "math/areas/sums/far_bounds.h"
#include "math/areas/sums/residue_tails.h"
#include "math/areas/sums/series_enclosure.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

constexpr long kLongestExactHead = 3000;  // Its terms are added exactly.

// Replaces each kink by the smooth formula that it has in the end, and finds the index from which all of them hold.
class KinkSettler {
 public:
  explicit KinkSettler(Expr k) : k_(std::move(k)) {}

  long from() const { return from_; }

  std::optional<int> sign(const Expr& u) {
    const auto end = within(kGlance, [&] { return final_sign(u, k_); });
    if (!end || end->from > kLongestExactHead) return std::nullopt;
    from_ = std::max(from_, end->from.get_si());
    return end->sign;
  }

  Expr settled(const Expr& term) {
    return rewrite_up(term, [this](const Expr& e) { return e.is(Kind::call) && contains(e, k_) ? final_form(e) : e; });
  }

 private:
  Expr final_form(const Expr& e) {
    if (is_relation(e)) {
      const std::optional<int> gap = sign(e[0] - e[1]);
      return gap ? boolean(decide(relation(e.name(), *gap, 0)) == true) : e;
    }
    if (e.is_among("min max")) {
      Expr best = e[0];
      for (size_t i = 1; i < e.size(); ++i) {
        const std::optional<int> gap = sign(e[i] - best);
        if (!gap) return e;
        if ((*gap > 0) == e.is_call("max")) best = e[i];
      }
      return best;
    }
    if (e.is_among("floor ceil")) {
      const std::optional<int> side = is_polynomial(e[0], k_) || !is_small(e[0]) ? std::nullopt : sign(e[0]);
      return side && sign(1 - *side * e[0]) == 1 ? call(e.name(), {rational(*side, 2)}) : e;
    }
    const std::optional<int> side = e.is_among("abs sign heaviside cbrt") ? sign(e[0]) : std::nullopt;
    if (!side) return e;
    if (e.is_call("cbrt")) return *side * pow(*side * e[0], rational(1, 3));
    return e.is_call("abs") ? *side * e[0] : call(e.name(), {*side});
  }

  bool is_small(const Expr& u) const {
    const std::optional<FarTerm> far = enclose_far(u, k_, {kLongestExactHead});
    return far && tends_to_zero(far->scale);
  }

  Expr k_;
  long from_ = 0;
};

bool lacks_term_at(const Fold& q, const Expr& index) {
  try {
    q.term_at(index);
    return false;
  } catch (const Failure& failure) {
    if (failure.fault() != Fault::undefined) throw;
    return true;
  }
}

void add_half(const Fold& q, const Expr& first, int step, EndlessRange& range) {
  const GeneralTerm& general = q.general();
  const Expr& k = range.k;
  Exprs written = mapped(general.divisors, [](const Expr& divisor) { return 1 / divisor; });
  written.push_back(general.range.term);
  KinkSettler settler(k);
  const Expr settled = settler.settled(substitute(list(written), general.range.k, first + step * k));
  if (!range.is_sum()) settler.sign(settled.args().back());
  for (long j = 0; j < settler.from(); ++j) {
    const Expr index = first + step * j;
    if (lacks_term_at(q, index)) return void(range.gap = index);
    range.head.push_back(q.term_at(index));
  }
  const Expr tail = substitute(settled, k, k + settler.from());
  Exprs needs;
  const auto searched = within(kThorough, [&] { return std::make_optional(index_of_pole(tail, k, q.scope, needs)); });
  if (!searched)
    fail(Fault::unable, "It could not be shown that each term has a value. Try 'assume', or a finite range.");
  if (const std::optional<Integer>& pole = *searched) {
    range.gap = first + step * (Expr(*pole) + settler.from());
    if (lacks_term_at(q, *range.gap)) return;
    fail(Fault::unable, "The term changes form inside the range. Split the range there.");
  }
  for (const Expr& need : needs) (need.is_call("or") ? range.tacit : range.stated).push_back(need);
  const Expr& term = tail.args().back();
  const auto blocks = range.is_sum() ? within(kBrief, [&] { return in_blocks(term, k, q.scope); }) : std::nullopt;
  if (blocks) range.head.push_back(blocks->head);
  range.tails.push_back(blocks ? blocks->term : term);
}

Tail tail_of_both(Tail a, Tail b) {
  if (converges(a) || converges(b)) return converges(a) ? b : a;
  return a == b ? a : Tail::no_value;
}

// Cases in which a parameter has one value are too narrow to matter, and none is an answer beside a convergent one.
std::optional<TailCase> usual_tail(const Expr& term, const Expr& k, const Scope& scope, Tail preferred) {
  std::vector<TailCase> cases = tail_cases_of_series(term, k, scope);
  std::erase_if(cases, [](const TailCase& own) { return has_call(list(own.conditions), "="); });
  const auto convergent = std::ranges::find_if(cases, [](const TailCase& own) { return converges(own.tail); });
  if (cases.empty() || (convergent != cases.end() && !convergent->conditions.empty())) return std::nullopt;
  const auto best = std::ranges::find(cases, preferred, &TailCase::tail);
  return best == cases.end() ? cases[0] : *best;
}

// Where the size of the partial products settles, their direction may not.
bool keeps_turning(const Expr& factor, const Expr& k, const Scope& scope) {
  const std::vector<Case> ends = limit_cases(factor, to_infinity(k), scope);
  if (ends.empty() || !ends[0].conditions.empty()) return false;
  if (ends[0].outcome != 1) return ends[0].outcome == no_limit() || (ends[0].outcome - 1).known(kNonzero);
  const std::optional<TailCase> turns = usual_tail(log(factor), k, scope, Tail::no_value);
  return turns && turns->conditions.empty() && !converges(turns->tail);
}

std::optional<TailCase> tail_of_product(const Expr& factor, const Expr& k, const Scope& scope) {
  const auto end = within(kGlance, [&] { return final_sign(factor, k); });
  const int sign = end ? (end->from == 0 ? end->sign : 0) : sign_of(factor, scope).value_or(0);
  std::optional<TailCase> size = usual_tail(log(sign != 0 ? sign * factor : abs(factor)), k, scope,
                                            sign > 0 ? Tail::plus_infinity : Tail::minus_infinity);
  if (!size || sign > 0 || size->tail == Tail::minus_infinity) return size;
  if (sign == 0) {
    Exprs needs;
    const bool swings = size->tail == Tail::no_value || (converges(size->tail) && keeps_turning(factor, k, scope));
    if (!swings || !symbols_except(factor, k).empty() ||
        !within(kBrief, [&] { return !index_of_zero(factor, k, scope, needs); }))
      return std::nullopt;
  }
  size->tail = Tail::no_value;
  return size;
}

// A factor that is a quotient may hide how near it comes to 1.
std::optional<Ball> enclose_product(const Expr& factor, const Expr& k, const SeriesGoal& goal, const Scope& scope) {
  std::optional<Ball> total = enclose_series(log(factor), k, goal, scope);
  if (!total && factor.is(Kind::mul)) total = enclose_series(log(1 + factored(factor - 1)), k, goal, scope);
  if (!total) return std::nullopt;
  const Ball product = Ball::of(acb_exp, *total);
  return factor.known(kReal) ? product.real_part() : product;
}

bool holds_a_zero(const EndlessRange& range, const Scope& scope) {
  return std::ranges::count(range.head, Expr(0)) > 0 || std::ranges::any_of(range.tails, [&](const Expr& factor) {
           Exprs needs;
           return within(kBrief, [&] { return index_of_zero(factor, range.k, scope, needs); }).has_value();
         });
}

}  // namespace

EndlessRange EndlessRange::at(const Substitution& values) const {
  EndlessRange own = *this;
  own.head = substitute(list(head), values).args();
  own.tails = substitute(list(tails), values).args();
  return own;
}

EndlessRange laid_out(const Fold& q) {
  EndlessRange range{q.kind, fresh_symbol(kInteger | kNonnegative), {}, {}, {}, {}, {}};
  const Expr start = q.lower != -infinity() ? q.lower : q.upper != infinity() ? q.upper : 0;
  try {
    q.general();
  } catch (const Failure& failure) {
    if (failure.fault() != Fault::undefined || !lacks_term_at(q, start)) throw;
    range.gap = start;
    return range;
  }
  const Range& asked = q.general().range;
  if (q.upper == infinity()) add_half(q, q.lower == -infinity() ? 0 : asked.low, 1, range);
  if (q.lower == -infinity() && !range.gap) add_half(q, q.upper == infinity() ? -1 : asked.high, -1, range);
  const auto is_whole = [](const Expr& e) { return equation(call("floor", {e}), e); };
  for (const Expr& n : symbols_of(start)) {
    if (!n.known(kInteger)) (has_call(start, "floor ceil") ? range.stated : range.tacit).push_back(is_whole(n));
  }
  if (const Expr& bound = q.lower != -infinity() ? asked.low : asked.high;
      bound.has_symbols() && !bound.known(kInteger))
    range.stated.push_back(is_whole(bound));
  return range;
}

std::optional<Case> divergent_total(const EndlessRange& range, const Scope& scope) {
  if (!range.is_sum() && holds_a_zero(range, scope)) return Case{{}, 0};
  TailCase all{{}, Tail::absolute};
  for (const Expr& term : range.tails) {
    const Scope known = scope.assuming(all.conditions);
    const auto own =
        range.is_sum() ? usual_tail(term, range.k, known, Tail::plus_infinity) : tail_of_product(term, range.k, known);
    if (!own) return std::nullopt;
    all.tail = tail_of_both(all.tail, own->tail);
    all.conditions.insert(all.conditions.end(), own->conditions.begin(), own->conditions.end());
  }
  if (converges(all.tail)) return std::nullopt;
  if (all.tail == Tail::minus_infinity) return Case{all.conditions, range.is_sum() ? -infinity() : 0};
  const std::optional<int> sign = range.is_sum() ? 1 : sign_of(mul(range.head), scope);
  if (!sign) return std::nullopt;
  if (*sign == 0) return Case{{}, 0};
  return Case{all.conditions, all.tail == Tail::no_value ? no_limit() : *sign * infinity()};
}

std::optional<Ball> enclose_total(const EndlessRange& range, long digits, const Scope& scope) {
  constexpr int kMostCancellations = 4;  // Each doubles the depth at which the total is sought.
  constexpr long kSlackBits = 8;
  const long bits = bits_for(digits);
  double scale = range.is_sum() ? -HUGE_VAL : 0;
  for (const Expr& term : range.is_sum() ? range.tails : Exprs())
    scale = std::max(scale, log_size_of_terms(term, range.k));
  const Expr head = range.is_sum() ? add(range.head) : mul(range.head);
  long deeper = 0;
  for (int round = 0;; ++round) {
    const Precision working(2 * (bits + deeper));
    const SeriesGoal goal{bits + deeper, scale};
    Ball total = enclose(head);
    for (const Expr& term : range.tails) {
      const std::optional<Ball> own = (range.is_sum() ? enclose_series : enclose_product)(term, range.k, goal, scope);
      if (!own) return std::nullopt;
      total = range.is_sum() ? total + *own : total * *own;
    }
    const bool fell_short = total.log_radius() > scale - static_cast<double>(goal.bits - kSlackBits);
    if (total.accuracy() >= bits - kSlackBits || fell_short || !range.is_sum() || round == kMostCancellations)
      return total;
    deeper += total.may_be_zero() ? 2 * (bits + deeper) : bits - total.accuracy();
  }
}

}  // namespace reckon
