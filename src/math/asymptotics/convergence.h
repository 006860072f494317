// Whether an integral converges at one end, or a series at infinity, from the expansion of what is summed.
#pragma once

#include "math/asymptotics/germs.h"

namespace reckon {

enum class Tail : std::uint8_t { absolute, convergent, plus_infinity, minus_infinity, no_value };

inline bool converges(Tail tail) { return tail == Tail::absolute || tail == Tail::convergent; }

struct TailCase {
  Exprs conditions;  // As for a Case.
  Tail tail;
};

// Of the integral, in the direction of rising x, over a short enough range that ends at the point.
std::vector<TailCase> integral_near(const Expr& f, const Approach& approach, const Scope& scope);
// Of the sum over the whole numbers k from some place on.
std::vector<TailCase> series_tail(const Expr& term, const Expr& k, const Scope& scope);

}  // namespace reckon
