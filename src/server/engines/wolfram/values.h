#pragma once

#include <optional>

#include "base/json.h"

namespace reckon::wolfram {

// Statements that give each name its value, which is JSON as worker/foreign_values.h exports it. Names are checked and
// text is quoted, so no value can become code. Fails with bad_input for what the language would misread.
std::string assignments(const json::object& vars);

// InputForm, for the built-in engine to read. Nothing if a name or an operator in it would mean something else there.
std::optional<std::string> as_formula(const std::string& input_form);
std::optional<std::string> as_string(const std::string& input_form);  // Its characters, if it is one string.

}  // namespace reckon::wolfram
