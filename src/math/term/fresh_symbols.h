// The numbering behind fresh_symbol().
#pragma once

namespace reckon {

void restart_fresh_symbols();  // None made earlier may be used afterwards.

}  // namespace reckon
