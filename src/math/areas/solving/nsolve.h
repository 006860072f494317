// One decimal root near a guess.
#pragma once

#include "math/language/legacy.h"

namespace reckon {

Answer nsolve(const Args& a);
Check check_nsolve(const Args& a, const Expr& answer);

}  // namespace reckon
