// The ops of cells: the catalog by named arguments, `compute`, `math_eval`, and math-grapher's graph ops in its JSON.
#pragma once

#include "wire/messages.h"

namespace reckon {

wire::Signatures cell_ops();
wire::CellValue cell_request(std::string_view op, const json::object& args);

}  // namespace reckon
