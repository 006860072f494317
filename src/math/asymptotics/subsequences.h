// A limit, from the leading term. Where that oscillates, from subsequences along which it stands still.
#pragma once

#include "math/asymptotics/germs.h"

namespace reckon {

// A value or no_limit(), as the variable keeps to where `domain` is true. Fails as `unable`.
Expr limit_or_none(Germs& germs, const Expr& f, const Expr& domain);
// As a complex x comes to the finite point from all directions at once.
Expr limit_in_plane(Germs& germs, const Expr& f, const Expr& x, const Expr& domain);

}  // namespace reckon
