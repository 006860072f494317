// One `compute` request, or one cell of the catalog, from its JSON to the fields of its result.
#pragma once

#include "math/language/input.h"
#include "wire/messages.h"

namespace reckon {

wire::Computed compute_request(wire::Compute request);
// Applies the op to named arguments; with no op, evaluates the argument `expr`. Besides the fields of a request, gives
// what a later reader of the result needs: `assume`; `rounded`, the digits of its inexact decimals; and `symbols`,
// those of its symbols that are named like constants.
wire::Computed compute_value(const Op* op, const json::object& arguments, const json::object& options);

}  // namespace reckon
