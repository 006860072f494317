// A limit, from the leading term. Where that oscillates, from subsequences along which it stands still.
#pragma once

#include "math/asymptotics/germs.h"

namespace reckon {

Expr limit_or_none(Germs& germs, const Expr& f);  // A value or no_limit(). Fails as `unable`.
// As a complex x comes to the finite point from all directions at once.
Expr limit_in_plane(Germs& germs, const Expr& f, const Expr& x);

}  // namespace reckon
