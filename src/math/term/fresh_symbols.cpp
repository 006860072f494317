#include "math/term/fresh_symbols.h"

#include "math/term/expr.h"

namespace reckon {
namespace {

unsigned long count = 0;

}  // namespace

// A fixed width makes later symbols sort later.
Expr fresh_symbol(Facts facts) { return Expr::symbol(fmt::format("~{:012}", ++count), facts); }

void restart_fresh_symbols() { count = 0; }

}  // namespace reckon
