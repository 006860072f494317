#include "math/areas/extrema/real_range.h"

#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/evidence/sampling.h"
#include "math/methods/conditions.h"
#include "math/methods/rounding.h"
#include "math/term/print.h"

namespace reckon {
namespace {

bool is_odd_root(const Expr& e) {
  return e.is(Kind::pow) && e[0].has_symbols() && e[1].is_number() && !e[1].is_integer() &&
         e[1].value().get_den() % 2 == 1;
}

// As a textbook reads x^(2/3).
Expr with_real_roots(const Expr& f) {
  return rewrite_up(f, [](const Expr& e) {
    return is_odd_root(e) ? pow(call("sign", {e[0]}), e[1].value().get_num()) * pow(abs(e[0]), e[1]) : e;
  });
}

// A place with no value, such as 0 for log(x), is only a gap.
Expr with_edges(const Expr& condition) {
  return rewrite_up(condition, [](const Expr& e) {
    if (e.is_call("!=")) return boolean(true);
    return e.is_among("< >") ? relation(e.name() + "=", e[0], e[1]) : e;
  });
}

// One in each stretch between the breaks, or for a whole variable those at each end of it.
Exprs places_to_try(const Landscape& land) {
  Exprs edges = attempt(kBrief, [&land] { return list(land.breaks().values); }).value_or(list({})).args();
  std::erase_if(edges, [](const Expr& edge) { return edge.has_symbols(); });
  edges.insert(edges.begin(), land.low);
  edges.push_back(land.high);
  Exprs places;
  for (size_t i = 0; i + 1 < edges.size(); ++i)
    places.push_back(edges[i] == edges[i + 1] ? edges[i] : point_between(edges[i], edges[i + 1]));
  std::ranges::copy(spread_over_line({land.f, land.written}, land.x, {}, land.scope), std::back_inserter(places));
  if (!land.is_whole) return places;
  std::ranges::copy_if(edges, std::back_inserter(places), std::not_fn(is_infinite));
  Exprs whole;
  for (const Expr& place : places)
    whole.insert(whole.end(), {round_constants(call("floor", {place})), round_constants(call("ceil", {place}))});
  return whole;
}

}  // namespace

void require_real_on_range(const Extremum& q) {
  Landscape land = q.landscape();
  const bool has_range = q.lower || q.upper || (!is_infinite(land.low) && !is_infinite(land.high));
  const Exprs odd_roots = parts_where(land.f, is_odd_root);
  const Expr needed = with_edges(land.written);
  if (has_range ? land.f.known(kReal) && needed == boolean(true) : odd_roots.empty()) return;
  land.keep_one_period();
  Landscape asked = land;
  asked.written = boolean(true);
  for (const Expr& place : unless_refused([&] { return places_to_try(land); })) {
    const Point point = to_point({{land.x, place}});
    const Ball value = enclose(land.f, point);
    const bool is_unreal = holds(needed, point) == Truth::no || (value.finite() && !value.may_be_real());
    if (!is_unreal || asked.admits(place) != Truth::yes) continue;
    const Ball as_in_textbook = enclose(with_real_roots(land.f), point);
    const auto root = std::ranges::find_if(odd_roots, [&](const Expr& e) { return enclose(e[0], point).negative(); });
    if (root != odd_roots.end() && as_in_textbook.finite() && as_in_textbook.may_be_real()) {
      const Rational& exponent = (*root)[1].value();
      const Expr real = Expr::node(Kind::call, {(*root)[0], exponent.get_den()}, "real_root");
      fail(Fault::bad_input,
           "{} is the principal power, which is not real at {} = {}. Write {} for the real root, or give a range on "
           "which it is real.",
           quote(*root), quote(land.x), quote(place), quote(pow(real, exponent.get_num())));
    }
    if (has_range) {
      fail(Fault::bad_input,
           "The function is not real at {} = {}, which is in the range. Narrow the range, or leave it out to take all "
           "places where the function is real. For a real odd root, write real_root(x, n).",
           quote(land.x), quote(place));
    }
  }
}

}  // namespace reckon
