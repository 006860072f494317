// Shorter forms of what a reply only repeats. Each gap says how much it leaves out.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// The middle of a long list of plain data, of a long text or of a long number gives way. Formulas stay, since they can
// be misread.
Expr with_data_abridged(const Expr& raw);
// The LaTeX of a result whose text has so many bytes. That of a long one shows the ends of its lists and sums.
std::string brief_latex(const Expr& result, size_t bytes);

}  // namespace reckon
