// The dialect of `math_eval`: math-grapher's formulas, in doubles.
#pragma once

#include <optional>
#include <vector>

#include "base/json.h"
#include "math/doubles/functions.h"

namespace reckon::doubles {

struct Formula {
  enum class Kind : std::uint8_t { number, name, function, chain, piecewise, sum, product };
  Kind kind = Kind::number;
  double number = 0;
  std::string name;  // Of a variable, or the index of a sum or product.
  const Function* function = nullptr;
  // A chain, such as a - b + c, is flat so that its length adds no depth. `joined_by` combines a part with all before
  // it.
  const Function* joined_by = nullptr;
  std::vector<Formula> parts;
};

// Linear in the text. Fails with bad_input, or with too_large past 200 levels of nesting.
Formula read_formula(std::string_view text);

// Takes `expr` and `vars`. Gives nothing if that needs more than `steps` operations.
std::optional<json::value> math_eval(const json::object& args, std::uint64_t steps);

}  // namespace reckon::doubles
