#include "math/areas/claims/complex_symbols.h"

#include <algorithm>
#include "base/text.h"
#include "math/areas/claims/proposition.h"
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"

namespace reckon {
namespace {

bool is_off_line(const Expr& e) {
  if (e.known(kReal) || e.has_infinity()) return false;
  return e.has_symbols() ? contains(e, imaginary_unit()) : unless_refused([&e] { return !enclose(e).may_be_real(); });
}

// It may name a number that is not real. So most claims are not evaluated twice.
bool may_leave_line(const ClaimSite& site, const Expr& raw) {
  return any_part(raw, [&site](const Expr& e) {
    if (e.is(Kind::pow)) return !e[1].is_integer();
    if (e.is(Kind::call)) return is_scalar(e) && !is_logical(e);
    return is_word_of(e.name(), "i I") || site.evaluator->is_defined(e.name()) || site.frame.bound.contains(e.name());
  });
}

// Evaluated, and each in both directions.
void gather_equations(const ClaimSite& site, const Expr& raw, const Exprs& quantified, Exprs& found) {
  if (is_quantified(raw)) {
    const Call call = site.evaluator->prepare(*site.evaluator->catalog().find(raw.name()), raw, site.frame);
    gather_equations({site.evaluator, call.frame}, call.arguments[1].value.value(),
                     Scope{quantified}.assuming(call.arguments[0].value.value().args()).assumptions, found);
  } else if (is_logical(raw)) {
    for (const Expr& part : raw.args()) gather_equations(site, part, quantified, found);
  } else if (raw.is_among("= !=")) {
    Substitution apart;
    for (const Expr& x : quantified) apart[x] = fresh_symbol(x.facts());
    const Exprs sides = unless_refused([&] {
      return mapped(raw.args(), [&](const Expr& side) { return substitute(site.judge(side).value, apart); });
    });
    if (sides.size() == 2 && std::ranges::all_of(sides, is_scalar))
      found.insert(found.end(), {list(sides), list({sides[1], sides[0]})});
  }
}

// In z = a + b*i and in a + b*i = 0, the symbols a and b are meant to be real.
Exprs symbols_set_off_line(const Expr& side, const Expr& other) {
  Exprs own = symbols_of(side);
  const bool is_set_to_number = side.known(kReal) && !other.has_symbols() && is_off_line(other);
  const bool is_solved_for = side.is(Kind::symbol) && !contains(other, side) && is_off_line(other);
  const bool is_root = own.size() == 1 && symbols_except(other, own[0]).empty() && is_off_line(side) &&
                       unless_refused([&] { return coefficients(side - other, own[0]).has_value(); });
  return is_set_to_number || is_solved_for || is_root ? own : Exprs();
}

}  // namespace

Exprs symbols_meant_complex(const ClaimSite& site, const Expr& raw) {
  Exprs equations;
  if (may_leave_line(site, raw)) gather_equations(site, raw, {}, equations);
  std::set<Expr> found;
  const auto take = [&](const Expr& x) {
    return x.facts() == kReal && !x.name().starts_with('~') && !site.evaluator->is_declared(x.name()) &&
           found.insert(Expr::symbol(x.name(), 0)).second;
  };
  Exprs written_with_i;
  for (const Expr& sides : equations) {
    for (const Expr& x : symbols_set_off_line(sides[0], sides[1])) take(x);
    if (is_off_line(sides[0])) written_with_i.push_back(sides[0]);
  }
  // So is w in w = z^2, once z is.
  for (bool has_grown = !found.empty(); std::exchange(has_grown, false);) {
    Substitution complex;
    for (const Expr& z : found) complex[z] = z;
    for (const Expr& sides : equations) {
      const auto is_complex = [&found](const Expr& z) { return found.contains(z); };
      if (sides[0].is(Kind::symbol) && !contains(list(written_with_i), sides[0]) &&
          std::ranges::any_of(symbols_of(sides[1]), is_complex) && !substitute(sides[1], complex).known(kReal))
        has_grown |= take(sides[0]);
    }
  }
  return {found.begin(), found.end()};
}

ClaimSite with_symbols(ClaimSite site, const Exprs& symbols) {
  for (const Expr& z : symbols) site.frame.bound[z.name()] = z;
  return site;
}

void note_complex_symbols(const Exprs& symbols, Remarks& remarks) {
  for (const Expr& z : symbols)
    remarks.note(fmt::format(R"({0} was taken as complex. To keep it real, add "{0} real" to 'assume'.)", z.name()));
}

}  // namespace reckon
