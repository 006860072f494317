// Terms that change form. abs, sign, min and their kin hinge on the sign of one function, which is constant between its
// zeros and its other critical points. So the range is cut at the whole numbers next to those, however far out they
// lie. floor((k + a)/q) is constant on blocks of q indices, so such a sum is a double sum over blocks and remainders.
#include <span>
#include "math/areas/solving/equation.h"
#include "math/areas/sums/finite_totals.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/methods/rounding.h"
#include "math/methods/simplify.h"

namespace reckon {
namespace {

constexpr size_t kMostStretches = 24;  // Each is a branch of the answer.

struct SignedStretch {
  Expr first;  // Its least index. That of the first stretch is not used.
  int sign;
};

Expr hinge_of_step(const Expr& step) { return step.size() == 1 ? step[0] : step[0] - step[1]; }

Expr step_with_sign(const Expr& step, int sign) {
  if (is_relation(step))
    return boolean(sign == 0 ? step.is_among("= <= >=")
                             : step.is_call("!=") || (sign > 0 ? step.is_among("> >=") : step.is_among("< <=")));
  if (step.is_among("sign heaviside")) return call(step.name(), {sign});
  if (step.is_call("abs")) return sign > 0 ? step[0] : -step[0];
  Exprs rest = step.args();
  rest.erase(rest.begin() + ((sign > 0) == step.is_call("max") ? 1 : 0));
  return call(step.name(), rest);
}

Expr first_index_from(const Expr& place) { return round_constants(call("ceil", {place})); }
Expr first_index_past(const Expr& place) { return round_constants(call("floor", {place})) + 1; }

std::vector<SignedStretch> signs_of_line(const Expr& slope, const Expr& offset, const Premises& premises) {
  const int rise = premises.imply(relation(">", slope, 0)) ? 1 : premises.imply(relation("<", slope, 0)) ? -1 : 0;
  const Expr root = expand(-offset / slope);
  if (rise == 0 || !root.known(kReal)) return {};
  const Expr from = first_index_from(root);
  const Expr past = first_index_past(root);
  if (from == past) return {{0, -rise}, {past, rise}};
  return {{0, -rise}, {from, 0}, {past, rise}};
}

std::vector<SignedStretch> signs_of_curve(const Expr& hinge, const Range& range, const Scope& scope) {
  const Expr x = fresh_symbol(range.low.known(kPositive) ? kPositive : kReal);
  const Expr curve = substitute(hinge, range.k, x);
  // (-1)^k changes sign between whole numbers with no zero on the way.
  const bool turns =
      any_part(curve, [&x](const Expr& e) { return e.is(Kind::pow) && contains(e[1], x) && !e[0].known(kPositive); });
  if (turns || symbols_of(curve).size() > 1) return {};
  const Expr low = range.low.has_symbols() ? -infinity() : range.low;
  const Solutions places =
      break_points(Expr::node(Kind::call, {curve}, "sign"), x, low, infinity(), scope.with_assumptions({}));
  if (!places.complete || places.values.size() > kMostStretches) return {};
  std::set<Expr> firsts;
  for (const Expr& place : places.values) firsts.insert({first_index_from(place), first_index_past(place)});
  if (!std::ranges::all_of(firsts, &Expr::is_integer)) return {};
  if (is_infinite(low)) {
    firsts.insert(firsts.empty() ? 0 : std::ranges::min(firsts, {}, &Expr::value) - 1);
  } else {
    firsts.insert({low, low + 1});
  }
  Exprs rising(firsts.begin(), firsts.end());
  std::ranges::sort(rising, {}, &Expr::value);
  std::vector<SignedStretch> stretches;
  for (const Expr& first : rising) {
    const std::optional<int> sign = sign_of(substitute(curve, x, first), {});
    if (!sign) return {};
    stretches.push_back({first, *sign});
  }
  return stretches;
}

struct Piece {
  Expr first;
  Expr term;
};

std::vector<Piece> pieces_of_term(const Expr& step, const Range& range, const Premises& premises) {
  const Expr& k = range.k;
  const Expr hinge = hinge_of_step(step);
  const auto line = slope_and_offset(hinge, k);
  const std::vector<SignedStretch> stretches =
      line ? signs_of_line(line->first, line->second, premises) : signs_of_curve(hinge, range, premises.scope());
  std::vector<Piece> pieces;
  for (const auto& [first, sign] : stretches) {
    if (sign == 0 && step.is_among("abs min max")) continue;  // Both forms hold there.
    const Expr term = substitute(range.term, step, step_with_sign(step, sign));
    if (pieces.empty() || pieces.back().term != term) pieces.push_back({first, term});
  }
  return pieces;
}

Expr branching(const Expr& condition, const Expr& value, const Expr& otherwise) {
  Exprs parts = {as_bound(condition), value};
  std::ranges::copy(otherwise.is_call("piecewise") ? otherwise.args() : Exprs{otherwise}, std::back_inserter(parts));
  return call("piecewise", parts);
}

// The first piece starts at or before `range.low`. `before` is the total up to there.
Expr total_of_pieces(Kind kind, std::span<const Piece> pieces, const Range& range, const Expr& before,
                     Premises& premises) {
  const auto under = [&premises](const Exprs& conditions, const std::function<Expr(Premises&)>& work) {
    Premises inner = premises.assuming(conditions);
    const Expr value = work(inner);
    premises.need_all(inner);
    return value;
  };
  const auto first_piece_to = [&](const Expr& last, Premises& own) {
    const std::optional<Expr> value = finite_total(kind, {pieces[0].term, range.k, range.low, last}, own);
    if (!value) fail(Fault::unable, "A stretch of the range has no closed form.");
    return tidy(kind == Kind::add ? before + *value : before * *value);
  };
  const auto within_first = [&](Premises& own) { return first_piece_to(range.high, own); };
  if (pieces.size() == 1) return within_first(premises);
  const Expr& cut = pieces[1].first;
  const auto past_first = [&](Premises& own) { return total_of_pieces(kind, pieces.subspan(1), range, before, own); };
  const Expr ends_early = relation("<", range.high, cut);
  const Expr starts_late = relation(">=", range.low, cut);
  if (premises.imply(ends_early)) return within_first(premises);
  if (premises.imply(starts_late)) return past_first(premises);
  const Exprs spans = {relation(">=", range.high, cut - 1), relation("<=", range.low, cut)};
  Expr value = under(spans, [&](Premises& own) {
    return total_of_pieces(kind, pieces.subspan(1), {0, range.k, cut, range.high}, first_piece_to(cut - 1, own), own);
  });
  if (!premises.imply(spans[0])) value = branching(ends_early, under({ends_early}, within_first), value);
  if (!premises.imply(spans[1])) value = branching(starts_late, under({starts_late}, past_first), value);
  return value;
}

// A condition that does not hold the index is the same for all terms.
std::optional<Expr> total_by_cases(Kind kind, const Range& range, Premises& premises) {
  const Exprs choices = parts_where(range.term, [](const Expr& e) { return e.is_call("piecewise"); });
  if (choices.empty() || contains(choices[0][0], range.k)) return std::nullopt;
  const Expr& condition = choices[0][0];
  const auto total_if = [&](bool holds) {
    return finite_total(kind, {substitute(range.term, condition, boolean(holds)), range.k, range.low, range.high},
                        premises);
  };
  const std::optional<Expr> value = total_if(true);
  const std::optional<Expr> otherwise = value ? total_if(false) : std::nullopt;
  return value && otherwise ? std::optional(branching(condition, *value, *otherwise)) : std::nullopt;
}

// The step as floor((k + offset)/length), or as the remainder of that division.
struct Block {
  Expr length;
  Expr offset;
};

std::optional<Block> block_of(const Expr& step, const Expr& k, const Premises& premises) {
  const auto line = slope_and_offset(step.is_call("mod") ? step[0] / step[1] : step[0], k);
  if (!line) return std::nullopt;
  const Expr length = 1 / line->first;
  if (!length.known(kInteger) || !premises.imply(relation(">", length, 0))) return std::nullopt;
  const Expr offset = expand(line->second * length);
  if (!offset.known(kInteger) || (step.is_call("mod") && step[1] != length)) return std::nullopt;
  return Block{length, step.is_call("ceil") ? offset + length - 1 : offset};
}

}  // namespace

std::optional<Expr> total_by_stretches(Kind kind, const Range& range, Premises& premises) {
  const Exprs steps = parts_where(range.term, [&range](const Expr& e) {
    return (is_relation(e) || e.is_among("abs sign heaviside min max")) && contains(e, range.k);
  });
  if (steps.empty()) return total_by_cases(kind, range, premises);
  const std::vector<Piece> pieces = pieces_of_term(steps[0], range, premises);
  if (pieces.empty()) return std::nullopt;
  return total_of_pieces(kind, pieces, range, kind == Kind::add ? 0 : 1, premises);
}

std::optional<Expr> sum_by_blocks(const Range& sum, Premises& premises) {
  const Expr& k = sum.k;
  const Exprs steps =
      parts_where(sum.term, [&k](const Expr& e) { return e.is_among("floor ceil mod") && contains(e, k); });
  const std::optional<Block> block = block_of(steps[0], k, premises);
  if (!block) return std::nullopt;
  const Expr& length = block->length;
  const Expr j = fresh_symbol(kInteger);
  const Expr r = fresh_symbol(kInteger | kNonnegative);
  Substitution inside = {{k, length * j + r - block->offset}};
  for (const Expr& step : steps) {
    const std::optional<Block> own = block_of(step, k, premises);
    const Expr ahead = own ? cancel((own->offset - block->offset) / length) : 0;
    if (!own || own->length != length || !ahead.known(kInteger)) return std::nullopt;
    inside[step] = step.is_call("mod") ? r : j + ahead;
  }
  const Expr term = substitute(sum.term, inside);
  // The first block is summed from its own start, so the term must have a value below the range too.
  const auto may_lack_value = [&](const Expr& e) {
    if (!contains(e, j) && !contains(e, r)) return false;
    if (!e.is(Kind::pow)) return e.is(Kind::call) && !e.is_among("sin cos");
    return !(e[1].is_integer() && e[1].value() > 0) && !e[0].known(kNonzero);
  };
  if (any_part(term, may_lack_value)) return std::nullopt;
  const Expr count = fresh_symbol(kInteger | kNonnegative);
  const auto quotient = [&](const Expr& index) {
    return round_constants(call("floor", {expand((index + block->offset) / length)}));
  };
  const Expr first = quotient(sum.low);
  const Expr last = quotient(sum.high);
  // For an empty range the last block may come before the first, which the formulas of smooth terms allow.
  Premises own = premises.assuming({});
  const std::optional<Expr> start = finite_total(Kind::add, {term, r, 0, count - 1}, own);
  if (!start) return std::nullopt;
  const auto whole_blocks = finite_total(Kind::add, {substitute(*start, count, length), j, first, last - 1}, own);
  const Expr conditions = list(own.needed());
  if (!whole_blocks || contains(conditions, j) || contains(conditions, count)) return std::nullopt;
  premises.need_all(own);
  const auto start_of = [&](const Expr& which, const Expr& end) {
    return substitute(*start, {{j, which}, {count, expand(end + block->offset - length * which)}});
  };
  return tidy(*whole_blocks + start_of(last, sum.high + 1) - start_of(first, sum.low));
}

}  // namespace reckon
