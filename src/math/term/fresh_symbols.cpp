#include "math/term/fresh_symbols.h"

#include "math/term/expr.h"

namespace reckon {
namespace {

unsigned long symbols_made = 0;

}  // namespace

// A fixed width makes later symbols sort later.
Expr fresh_symbol(Facts facts) { return Expr::symbol(fmt::format("~{:012}", ++symbols_made), facts); }

unsigned long fresh_symbols_made() { return symbols_made; }

void resume_fresh_symbols(unsigned long made) { symbols_made = made; }

}  // namespace reckon
