#include "math/areas/sequences/signals.h"

#include <cmath>
#include <set>
#include "base/text.h"
#include "math/areas/sequences/term_formula.h"
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/term/print.h"
#include "math/term/unknowns.h"

namespace reckon {
namespace {

constexpr long kLatestEdge = 2000;  // The check needs two bits for each term before it.

// What changes sign where this part changes form.
std::optional<Expr> hinge_of_signal(const Expr& e) {
  if (is_relation(e) || (e.is_among("min max") && e.size() == 2)) return e[0] - e[1];
  return e.is_among("abs sign") ? std::optional(e[0]) : std::nullopt;
}

std::optional<std::pair<Expr, Expr>> line_of_signal(const Expr& e, const Expr& n) {
  const std::optional<Expr> hinge = hinge_of_signal(e);
  const auto line = hinge ? slope_and_offset(*hinge, n) : std::nullopt;
  return line && line->first.is_number() && line->second.known(kReal) ? line : std::nullopt;
}

}  // namespace

Expr with_unit_signals(const Expr& e, const Expr& n, Remarks& remarks) {
  return rewrite_up(e, [&](const Expr& part) {
    // u[n] is read as the symbol u_n.
    const bool is_member = part.is(Kind::symbol) && part.name().ends_with("_" + n.name());
    if (!is_member && (!part.is(Kind::call) || !contains(part, n))) return part;
    const std::string name = part.name().substr(0, part.name().find('_'));
    const bool is_step = is_word_of(name, "heaviside u");
    if ((!is_step && !is_word_of(name, "dirac delta")) || part.size() > 1) {
      if (is_member || is_unknown(part))
        fail(Fault::unable, "The answer depends on {}, which is not known. Define it, or put a formula in.",
             quote(part));
      return part;
    }
    const Expr argument = is_member ? n : part[0];
    remarks.note(fmt::format(is_step ? fmt::runtime("{} was taken as the unit step, which is 1 from 0 on, at 0 too.")
                                     : fmt::runtime("{} was taken as the unit impulse, which is 1 at 0 and else 0."),
                             name));
    return call("piecewise", {relation(is_step ? ">=" : "=", argument, 0), 1, 0});
  });
}

SettledSignal settled_signal(const Expr& e, const Expr& n) {
  SettledSignal signal;
  signal.formula = rewrite_up(e, [&](const Expr& part) {
    const auto line = line_of_signal(part, n);
    if (!line || line->second.has_symbols()) return part;
    const double edge = to_double(-line->second / line->first);
    if (!(edge <= kLatestEdge)) fail(Fault::too_large, "A step or an impulse may lie at {} at most.", kLatestEdge);
    // One further, in case the edge was rounded down.
    signal.first = std::max(signal.first, std::lround(std::floor(std::max(edge, -2.0))) + 2);
    const int side = line->first.value() > 0 ? 1 : -1;
    if (is_relation(part))
      return boolean(part.is_call("!=") || part.is_among(side > 0 ? Heads("> >=") : Heads("< <=")));
    if (part.is_among("min max")) return part[part.is_call("max") == (side > 0) ? 0 : 1];
    return side * (part.is_call("abs") ? part[0] : 1);
  });
  const auto holds_at = [&](long k) {
    return is_zero(value_at_index(e, n, k) - value_at_index(signal.formula, n, k), {}) == Truth::yes;
  };
  while (signal.first > 0 && unless_refused([&] { return holds_at(signal.first - 1); })) --signal.first;
  return signal;
}

Exprs symbolic_edges(const Expr& e, const Expr& n) {
  std::set<Expr> edges;
  for (const Expr& part : parts_where(e, [&n](const Expr& p) { return line_of_signal(p, n).has_value(); })) {
    const auto [slope, offset] = *line_of_signal(part, n);
    if (offset.has_symbols()) edges.insert(expand(-offset / slope));
  }
  return {edges.begin(), edges.end()};
}

}  // namespace reckon
