// The functions of `math_eval`, with JavaScript's conventions where those differ from C's.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace reckon::doubles {

struct Function {
  std::string_view name;
  size_t least;  // Arguments.
  size_t most;
  double (*apply)(std::span<const double>);
};

const Function* find_function(std::string_view name);  // Operators too, by their signs; "neg" is the unary minus.

}  // namespace reckon::doubles
