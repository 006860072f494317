// Series over k = 0, 1, 2, ... with a factor that changes ever more seldom, such as floor(sqrt(k)) or floor(log(k, 2)).
#pragma once

#include "math/term/scope.h"

namespace reckon {

// The series has the total of head and the series of `term`, or diverges as that does.
struct SeriesBlocks {
  Expr head;
  Expr term;
};

std::optional<SeriesBlocks> in_blocks(const Expr& term, const Expr& k, const Scope& scope);

}  // namespace reckon
