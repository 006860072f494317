// The integral of a sum of sheets, of which one at least is of genus 1 and none is of a higher genus.
#pragma once

#include "math/integrands/common/integrator.h"
#include "math/integrands/elliptic/sheet.h"

namespace reckon {

std::optional<Expr> integral_over_sheets(const std::vector<RootSheet>& sheets, Integrator& integrator);

}  // namespace reckon
