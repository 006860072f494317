// The mathematical functions. All that the engine knows of one is in its record. Arguments follow mpmath's conventions.
//
// Formulas (see formula.h) are in the arguments u, v and w, unless a field says otherwise. Records are trusted, and
// tests/math/functions_test.cpp compares their fields with one another.
#pragma once

#include <optional>
#include <string_view>
#include <vector>
#include "math/term/expr.h"

namespace reckon {

class Ball;

enum class Parity : std::int8_t { odd = -1, none = 0, even = 1 };

// Where a function is not holomorphic in its last argument, besides its poles.
enum class Cut : std::uint8_t {
  none,
  up_to_zero,      // (-inf, 0]
  up_to_one,       // (-inf, 1]
  from_one,        // [1, inf)
  outside_unit,    // (-inf, -1] and [1, inf)
  imaginary_unit,  // The same, on the imaginary axis.
  everywhere,      // No claim of holomorphy is made.
};

// Lists of formulas in u, which stands for each argument in turn.
struct Domain {
  std::string_view positive = {};
  std::string_view nonnegative = {};
  std::string_view nonzero = {};
};

constexpr size_t kAnyNumber = 1'000'000;

struct Function {
  std::string_view name;
  size_t least = 1;  // Arguments.
  size_t most = 1;
  Parity parity = Parity::none;
  std::string_view values = {};  // Of one argument, as "argument: value; ...". The value "pole" means that it has none.
  std::optional<Expr> (*exact)(std::string_view name, const Exprs& args) = nullptr;  // Rules for further values.
  std::string_view derivatives = {};         // By each argument, with ';' between them and '?' where none is known.
  std::string_view derivatives_of_two = {};  // With two arguments, if that form differs.
  std::string_view definition = {};          // In more basic functions.
  // A list that holds each real argument at which it has the value u, for some whole number v.
  std::string_view inverses = {};
  Domain real_where = {};  // For real arguments.
  // A list of formulas in the last argument, which is u here. At their zeros it may have a pole, a jump or an edge.
  std::string_view critical = {};
  Facts (*facts)(const Exprs& args) = nullptr;  // For real arguments.
  // With `analytic`, it is finite only where the function is holomorphic, apart from the cut.
  Ball (*ball)(const std::vector<Ball>& args, bool analytic) = nullptr;
  Cut cut = Cut::none;
  std::string_view latex = {};  // With its fewest arguments. #1 and #2 are arguments, and @ is all of them.
  std::string_view giac = {};   // Giac's name for it, with its fewest arguments or any number.
  bool in_calcium = false;
};

const std::vector<Function>& all_functions();
const Function* find_function(std::string_view name);
const Function* find_function(const Expr& call);

// The term written in more basic functions, by their definitions, until no `unwanted` one that has a definition is
// left.
Expr by_definitions(const Expr& e, bool (*unwanted)(const Function& function));

std::optional<std::pair<Expr, Expr>> real_and_imaginary(const Expr& e);
Rational bernoulli_number(long n);  // For small n; B(1) is -1/2.

}  // namespace reckon
