// The numbering behind fresh_symbol().
#pragma once

namespace reckon {

unsigned long fresh_symbols_made();
// Goes on from this count: 0 for a new request, or what a fork has reached. None numbered above it may be used again.
void resume_fresh_symbols(unsigned long made);

}  // namespace reckon
