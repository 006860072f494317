// A composition is analytic wherever each function is so at its argument. So the parts are taken from the inside out,
// and the range is cut at the zeros of each one's hinges: for a real argument, its distance from each singular point of
// the function; for a complex one, a part of it that vanishes wherever it meets a pole or a branch cut.
#include "math/areas/integrals/pieces.h"

#include "math/arith/attempt.h"
#include "math/arith/integration.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/methods/rounding.h"
#include "math/term/facts.h"
#include "math/term/formula.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

constexpr Heads kEntireFunctions =
    "sin cos sinh cosh erf erfc erfi Si Shi fresnels fresnelc airyai airybi fibonacci list and or not";
constexpr Heads kAnalyticOnRealLine = "atan asinh tanh sech";
constexpr Heads kPartsOfComplex = "re im conj";
constexpr long kLogOfNeighbourhood = -40;  // A wider one would meet more singularities that are only near.

bool is_entire_node(const Expr& e, const Expr& x) {
  if (e.is(Kind::pow)) return !contains(e[0], x) ? e[0].known(kNonzero) : e[1].known(kInteger | kNonnegative);
  if (e.is_among("besselj besseli")) return e[0].known(kInteger);
  if (e.is_call("hyper")) return e[0].size() <= e[1].size() && !contains(list({e[0], e[1]}), x);
  return !e.is(Kind::call) || e.is_among(kEntireFunctions);
}

bool is_kink(const Expr& e) { return e.is_among(kKinks | kPartsOfComplex) || is_relation(e); }

// Along the real line, also at its singular points.
bool is_continuous_node(const Expr& e) {
  if (e.is(Kind::pow)) return e[1].known(kPositive);
  return e.is_among("asin acos acosh") || (e.is_call("polylog") && (e[0] - 1).known(kPositive));
}

// The conditions of a piecewise come first, so that the branches that are not taken need no care.
Exprs nodes_to_visit(const Expr& f, const Expr& x) {
  const auto matters = [&x](const Expr& e) { return e.size() > 0 && contains(e, x) && !is_entire_node(e, x); };
  Exprs nodes;
  for (const Expr& choice : parts_where(f, [&](const Expr& e) { return e.is_call("piecewise") && contains(e, x); })) {
    std::ranges::copy(parts_where(choice[0], matters), std::back_inserter(nodes));
    if (!contains(choice[0], x)) nodes.push_back(choice);
  }
  std::ranges::copy(parts_where(f, matters), std::back_inserter(nodes));
  return nodes;
}

class RangeCutter {
 public:
  RangeCutter(CasePremises& premises, bool keeps_kinks) : premises_(premises), keeps_kinks_(keeps_kinks) {}

  // `seen` holds the nodes that are analytic on the piece, and `cleared` the hinges that have no zero in it.
  void cut(AnalyticPiece piece, std::set<Expr> seen, std::set<Expr> cleared) {
    for (Exprs nodes = nodes_to_visit(piece.f, piece.range.x); !nodes.empty();) {
      const Expr node = nodes.front();
      nodes.erase(nodes.begin());
      if (seen.contains(node) || (keeps_kinks_ && is_kink(node))) continue;
      const Exprs hinges = hinges_of(node, piece.range);
      for (const Expr& hinge : hinges) {
        Exprs places = cleared.insert(hinge).second ? zeros_of(hinge, piece.range) : Exprs();
        if (places.empty()) continue;
        places.insert(places.begin(), piece.range.from);
        places.push_back(piece.range.to);
        for (size_t i = 1; i < places.size(); ++i)
          cut({piece.f, {piece.range.x, places[i - 1], places[i]}, piece.hinges}, seen, cleared);
        return;
      }
      if (is_kink(node)) {
        piece.f = substitute(piece.f, node, form_inside(node, piece.range));
        nodes = nodes_to_visit(piece.f, piece.range.x);
        continue;
      }
      seen.insert(node);
      if (!is_continuous_node(node) || !is_real_inside(argument_of(node), piece.range))
        std::ranges::copy(hinges, std::back_inserter(piece.hinges));
    }
    pieces.push_back(std::move(piece));
  }

  std::vector<AnalyticPiece> pieces;

 private:
  static const Expr& argument_of(const Expr& node) {
    return node.is(Kind::pow) || node.is_call("lambertw") ? node[0] : node.args().back();
  }

  Exprs zeros_of(const Expr& hinge, const OpenRange& range) {
    if (!keeps_kinks_ || !has_call(hinge, kKinks)) return zeros_inside(hinge, range, premises_);
    // A step may come as close to 0 as it likes without reaching it, as x - ceil(x) + 1 does.
    if (has_call(hinge, "floor ceil mod piecewise heaviside sign") ||
        (facts_inside(hinge, range, premises_.scope()) & kNonzero) == 0)
      decline_case();
    return {};
  }

  bool is_real_inside(const Expr& u, const OpenRange& range) {
    return is_real_by_signs(u, [&](const Expr& part) { return sign_inside(part, range, premises_); });
  }

  std::pair<Expr, Expr> components(const Expr& u, const OpenRange& range) {
    Substitution hidden;
    const auto stand_in = [&hidden](const Expr& part, Facts facts) {
      return hidden.try_emplace(fresh_symbol(facts), part).first->first;
    };
    const Expr plain = rewrite_down(u, [&](const Expr& part) -> std::optional<Expr> {
      if (part.known(kReal)) return part;
      if (part.size() == 0 || part.is(Kind::add) || part.is(Kind::mul)) return std::nullopt;
      if (is_real_inside(part, range)) return stand_in(part, kReal);
      const bool is_root = part.is(Kind::pow) && part[1].is_number();
      if ((!is_root && !part.is_call("log")) || !is_real_inside(part[0], range)) return std::nullopt;
      if (is_root) return pow(-1, part[1]) * stand_in(pow(-part[0], part[1]), kPositive);
      return stand_in(log(-part[0]), kReal) + imaginary_unit() * pi();
    });
    const auto parts = real_and_imaginary(plain);
    if (!parts) decline_case();
    const auto restored = [&hidden](const Expr& part) {
      const Expr value = substitute(part, hidden);
      return reduces_to_zero(value) ? Expr(0) : value;
    };
    return {restored(parts->first), restored(parts->second)};
  }

  Exprs hinges_of_kink(const Expr& node, const OpenRange& range) {
    if (node.is_among(kPartsOfComplex | "piecewise") || (is_relation(node) && decide(node))) return {};
    if (!std::ranges::all_of(node.args(), [&](const Expr& u) { return is_real_inside(u, range); })) {
      if (node.is_call("abs")) return {};
      decline_case();
    }
    if (node.is_call("mod")) return {};
    if (node.is_among("floor ceil")) return {sin(pi() * node[0])};
    return {node.size() == 1 ? node[0] : node[0] - node[1]};
  }

  Exprs hinges_for_real(const Expr& node, const Expr& u, const OpenRange& range) {
    if (node.is(Kind::pow) || node.is_among("besselj besseli lowergamma arg")) return {u};
    if (node.is_among(kAnalyticOnRealLine)) return {};
    if (node.is_among("gamma loggamma digamma polygamma factorial harmonic")) {
      const Expr z = node.is_among("factorial harmonic") ? u + 1 : u;
      return {(facts_inside(z, range, premises_.scope()) & kPositive) == kPositive ? z : sin(pi() * z)};
    }
    if (node.is_among("li acoth")) return {u, u - 1, u + 1};
    if (node.is_call("lambertw")) return node.size() == 1 ? Exprs{u + exp(-1)} : Exprs{u + exp(-1), u};
    if (node.is_call("elliptic_e") && node.size() == 1) return {u - 1};
    const Function* function = find_function(node);
    if (function == nullptr || function->critical.empty() || (node.is_call("zeta") && node.size() > 1)) decline_case();
    return formula(function->critical, {u}).args();
  }

  Exprs hinges_for_complex(const Expr& node, const Expr& real, const Expr& imaginary, const OpenRange& range) {
    const Function* function = find_function(node);
    if (function != nullptr && function->cut == Cut::imaginary_unit)
      return real == 0 ? Exprs{imaginary - 1, imaginary + 1} : Exprs{real};
    const bool has_only_pole = node.is(Kind::pow) && node[1].known(kInteger);
    if (has_only_pole) return {expand(real * real + imaginary * imaginary)};
    if (node.is(Kind::pow) || node.is_among("log besselj besseli arg") ||
        (function != nullptr && function->cut == Cut::up_to_zero))
      return {(facts_inside(real, range, premises_.scope()) & kPositive) == kPositive ? real : imaginary};
    // The poles and cuts of these lie on the real line.
    if (node.is_among("tan cot sec csc gamma digamma factorial hyper asin acos acosh atanh polylog elliptic_k"))
      return {imaginary};
    decline_case();
  }

  Exprs hinges_of(const Expr& node, const OpenRange& range) {
    const Expr& x = range.x;
    if (is_kink(node)) return hinges_of_kink(node, range);
    if (node.is(Kind::pow) && !contains(node[0], x)) {
      premises_.need_nonzero(node[0]);
      return {};
    }
    const bool has_parameters = !symbols_except(list({node, range.from, range.to}), x).empty();
    if (!has_parameters && range.is_finite() && is_holomorphic_on(node, x, range.from, range.to)) return {};
    if (node.is_call("atan2")) return {node[0] == 0 ? node[1] : node[0]};
    if (node.is_among("elliptic_e elliptic_f") && node.size() == 2) {
      if (contains(node[1], x) || !is_real_inside(node[0], range)) decline_case();
      premises_.need_positive(1 - node[1]);
      return {};
    }
    const Expr& u = argument_of(node);
    for (const Expr& other : node.is(Kind::pow) ? Exprs() : node.args()) {
      if (!other.same_node(u) && contains(other, x)) decline_case();
    }
    if (is_real_inside(u, range)) return hinges_for_real(node, u, range);
    const auto [real, imaginary] = components(u, range);
    return imaginary == 0 ? hinges_for_real(node, real, range) : hinges_for_complex(node, real, imaginary, range);
  }

  // A sample only suggests it.
  Expr whole_part_inside(const Expr& u, const OpenRange& range) {
    const Expr value = substitute(u, range.x, range.inner_point());
    const std::vector<Substitution> samples = sample_values(symbols_of(value), 1, premises_.scope());
    Expr whole = round_constants(call("floor", {samples.empty() ? value : substitute(value, samples[0])}));
    if (!whole.is_integer()) decline_case();
    premises_.need_positive(value - whole);
    premises_.need_positive(whole + 1 - value);
    return whole;
  }

  Expr form_inside(const Expr& node, const OpenRange& range) {
    const Exprs& args = node.args();
    if (node.is_call("piecewise"))
      return premises_.holds(node[0]) ? node[1] : call("piecewise", {args.begin() + 2, args.end()});
    if (const std::optional<bool> known = is_relation(node) ? decide(node) : std::nullopt) return boolean(*known);
    if (node.is_call("mod")) return node[0] - node[1] * call("floor", {node[0] / node[1]});
    if (node.is_among("floor ceil")) return whole_part_inside(node[0], range) + (node.is_call("ceil") ? 1 : 0);
    if (node.is_among(kPartsOfComplex) || !is_real_inside(node[0], range)) {
      const auto [real, imaginary] = components(node[0], range);
      if (node.is_call("abs")) return sqrt(real * real + imaginary * imaginary);
      return node.is_call("re") ? real : node.is_call("im") ? imaginary : real - imaginary_unit() * imaginary;
    }
    const int sign = sign_inside(node.size() == 1 ? node[0] : node[0] - node[1], range, premises_);
    if (sign == 0) decline_case();
    if (is_relation(node)) return boolean(decide(relation(node.name(), sign, 0)) == true);
    if (node.is_among("min max")) {
      Exprs kept = args;
      kept.erase(kept.begin() + ((sign > 0) == node.is_call("max") ? 1 : 0));
      return call(node.name(), kept);
    }
    if (node.is_call("cbrt")) return sign * pow(sign * node[0], rational(1, 3));
    return node.is_call("abs") ? sign * node[0] : node.is_call("sign") ? sign : (sign + 1) / 2;
  }

  CasePremises& premises_;
  bool keeps_kinks_;
};

std::vector<AnalyticPiece> cut_range(const Expr& f, const OpenRange& range, CasePremises& premises, bool keeps_kinks) {
  for (const Expr& end : {range.from, range.to}) {
    if (!premises.is_real(end) || (end.has_infinity() && !is_infinite(end))) decline_case();
  }
  RangeCutter cutter(premises, keeps_kinks);
  cutter.cut({f, range}, {}, {});
  return std::move(cutter.pieces);
}

}  // namespace

std::vector<AnalyticPiece> analytic_pieces(const Expr& f, const OpenRange& range, CasePremises& premises) {
  return cut_range(f, range, premises, false);
}

std::vector<AnalyticPiece> locally_bounded_pieces(const Expr& f, const OpenRange& range, CasePremises& premises) {
  return cut_range(f, range, premises, true);
}

bool is_regular_at(const AnalyticPiece& piece, const Expr& end, CasePremises& premises) {
  if (is_infinite(end)) return false;
  if (piece.hinges.empty()) return true;
  const Expr& x = piece.range.x;
  if (symbols_except(list({piece.f, end}), x).empty() && !has_call(piece.f, kKinks) &&
      enclose(piece.f, {{x, enclose(end).widened(Ball::power_of_two(kLogOfNeighbourhood))}}, true).finite())
    return true;
  Exprs values;
  for (const Expr& hinge : piece.hinges) {
    const auto value = unless_refused([&] { return std::optional(substitute(hinge, x, end)); });
    if (!value || is_zero(*value, premises.scope()) != Truth::no) return false;
    values.push_back(*value);
  }
  for (const Expr& value : values) premises.need_nonzero(value);
  return true;
}

bool is_entire_in(const Expr& f, const Expr& x) {
  return !any_part(f, [&x](const Expr& e) { return e.size() > 0 && contains(e, x) && !is_entire_node(e, x); });
}

}  // namespace reckon
