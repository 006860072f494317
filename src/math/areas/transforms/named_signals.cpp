#include "math/areas/transforms/named_signals.h"

#include "base/text.h"
#include "math/arith/polynomial.h"
#include "math/term/formula.h"
#include "math/term/impulse.h"
#include "math/term/unknowns.h"

namespace reckon {
namespace {

struct NamedSignal {
  std::string_view names;
  std::string_view formula;
  std::string_view meaning;
};

constexpr std::string_view kShortNamesOfStep = "u H theta";
constexpr std::array<NamedSignal, 3> kNamedSignals = {{
    {"u H theta step unit_step", "heaviside(u)", "the unit step, heaviside"},
    {"delta", "", "the unit impulse, dirac"},
    {"ramp", "u*heaviside(u)", "the line that rises from 0 with slope 1"},
}};

// Shifted, or switching a factor on, in a term that has no other step. theta is too often an angle for the second.
bool is_used_as_step(const std::string& name, const Expr& e, const Expr& t) {
  if (e.is_among("list ="))
    return std::ranges::any_of(e.args(), [&](const Expr& item) { return is_used_as_step(name, item, t); });
  for (const Expr& term : is_scalar(e) ? terms_of(expand(e)) : Exprs()) {
    for (const Expr& factor : has_call(term, "heaviside") ? Exprs() : factors_of(term)) {
      const auto line = factor.is_named(name) ? slope_and_offset(factor[0], t) : std::nullopt;
      if (line && (line->second != 0 || (name != "theta" && contains(term / factor, t)))) return true;
    }
  }
  return false;
}

bool names_a_signal(const std::string& name, const Expr& e, const Expr& t, ShortNames names) {
  const auto is_other_use = [&name](const Expr& use) {
    return is_unknown(use) && unknown_name(use) == name && (use.name() != name || use.size() != 1);
  };
  if (any_part(e, is_other_use)) return false;
  if (!is_word_of(name, kShortNamesOfStep) || names == ShortNames::are_steps) return true;
  return names == ShortNames::are_responses ? name != "H" : is_used_as_step(name, e, t);
}

}  // namespace

Expr with_named_signals(const Expr& e, const Expr& t, ShortNames names, Remarks& remarks) {
  if (!has_opaque_part(e)) return e;
  return rewrite_up(e, [&](const Expr& part) {
    if (!is_unknown(part) || !contains(part, t)) return part;
    for (const NamedSignal& signal : kNamedSignals) {
      if (!is_word_of(part.name(), signal.names) || !names_a_signal(part.name(), e, t, names)) continue;
      remarks.note(fmt::format("{} was taken as {}.", part.name(), signal.meaning));
      return signal.formula.empty() ? impulse(part[0]) : formula(signal.formula, {part[0]});
    }
    return part;
  });
}

}  // namespace reckon
