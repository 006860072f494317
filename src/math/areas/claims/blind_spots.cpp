#include "math/areas/claims/blind_spots.h"

#include <span>
#include "math/areas/claims/cuts.h"
#include "math/arith/polynomial.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

bool is_linear_in_no_symbol(const Expr& e) {
  return std::ranges::none_of(symbols_of(e), [&e](const Expr& x) { return slope_and_offset(e, x).has_value(); });
}

}  // namespace

bool has_inequality(const Expr& claim) {
  if (claim.is_among("and or not")) return std::ranges::any_of(claim.args(), has_inequality);
  return is_relation(claim) && !claim.is_call("=") && claim.has_symbols();
}

bool may_leave_part_unseen(const Expr& claim, const Exprs& assumptions) {
  const bool has_cut = any_part(claim, [](const Expr& e) {
    const Function* function = find_function(e);
    return e.is(Kind::pow) ? !e.is_exp() && !e[1].known(kInteger)
                           : e.is_call("log") || (function != nullptr && function->cut != Cut::none);
  });
  return std::ranges::any_of(assumptions, [has_cut](const Expr& known) {
    const Exprs symbols = symbols_of(known);
    if (has_cut && std::ranges::any_of(symbols, [](const Expr& x) { return !x.known(kReal); })) return true;
    const auto is_linear_in = [&known](const Expr& x) { return slope_and_offset(known[0] - known[1], x).has_value(); };
    return known.is_call("=") && is_scalar(known[0]) && is_scalar(known[1]) &&
           std::ranges::none_of(symbols, is_linear_in);
  });
}

bool has_step_out_of_reach(const Expr& claim) {
  const auto is_out_of_reach = [](const Expr& u) {
    const Exprs symbols = is_scalar(u) ? symbols_of(u) : Exprs();
    return std::ranges::any_of(symbols, [](const Expr& x) { return !x.known(kInteger); }) && is_linear_in_no_symbol(u);
  };
  const auto is_open_choice = [&](const Expr& e) {
    return is_relation(e) && is_scalar(e[0]) && is_out_of_reach(e[0] - e[1]);
  };
  const auto is_diophantine = [](const Expr& u) {
    const Exprs symbols = is_scalar(u) && u.known(kInteger) ? symbols_of(u) : Exprs();
    return symbols.size() > 1 && is_linear_in_no_symbol(u);
  };
  return any_part(claim, [&](const Expr& e) {
    if (e.is(Kind::call) && is_scalar(e) && std::ranges::any_of(e.args(), is_diophantine)) return true;
    if (e.is(Kind::pow)) return e[0] == 0 && (is_out_of_reach(e[1]) || is_diophantine(e[1]));
    if (e.is_call("piecewise")) return any_part(e, is_open_choice);
    if (e.is_among("sign heaviside arg acot atan2") && e[0].known(kNonzero)) return false;
    return e.is_among("sign heaviside arg acot atan2 floor ceil mod") && is_out_of_reach(e[0]);
  });
}

Exprs branch_choosers(const Expr& claim) {
  Exprs choosers;
  for (const Expr& e :
       parts_where(claim, [](const Expr& part) { return part.size() > 0 && symbols_of(part).size() > 1; })) {
    if (e.is_among("floor ceil sign heaviside")) choosers.push_back(e);
    if (e.is_call("abs") && e[0].known(kReal)) choosers.push_back(call("sign", {e[0]}));
    if (e.is_among("min max")) {
      for (const Expr& rival : std::span(e.args()).subspan(1)) choosers.push_back(call("sign", {e[0] - rival}));
    }
    if (e.is_call("piecewise") && is_plain_ordering(e[0])) choosers.push_back(call("sign", {margin_of(e[0])}));
  }
  std::erase_if(choosers, [](const Expr& step) { return step.size() == 0 || is_rational_in_symbols(step[0]); });
  return choosers;
}

}  // namespace reckon
