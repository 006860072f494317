// A model and its derivatives as one list of steps, so that common parts are computed once at each of many points.
#pragma once

#include <span>
#include "math/areas/fitting/problem.h"
#include "math/term/ball.h"

namespace reckon::fitting {

using ParameterSet = std::uint64_t;

struct Step {
  // A term of the kind `other` is left to enclose(). Its operands only show the way to its parameters.
  enum class Operation : std::uint8_t {
    constant,
    parameter,
    variable,
    sum,
    product,
    whole_power,
    power,
    function,
    other
  };

  Operation operation;
  Expr term;
  std::vector<size_t> operands = {};  // Earlier steps.
  long index = 0;                     // Of the parameter, the variable or the function; or the whole exponent.
  ParameterSet parameters = 0;
  bool varies = false;  // From point to point.
  // Only derivatives need it. There a factor of exactly 0 makes a product 0, even beside one that has no value: the
  // term x^b is 0 at x = 0 for each b > 0, so its derivative x^b*log(x) is too.
  bool zero_prevails = false;
};

class Tape {
 public:
  Tape(const Problem& problem, const Exprs& derivatives);

  const Problem& problem;
  std::vector<Step> steps;
  std::vector<size_t> outputs;  // The step of the model, and then of each derivative.
  std::vector<size_t> fixed;    // The steps that do not vary, other than constants and inputs.
  std::vector<size_t> varying;

 private:
  size_t place_of(const Expr& term);
  Step step_for(const Expr& term);

  std::map<Expr, size_t> places_;
};

// Runs a tape in doubles, or in balls at the precision in force. A ball is finite only if the step is real and smooth
// on all of the parameters' balls.
template <typename Number>
class Run {
 public:
  explicit Run(const Tape& tape);

  void set_parameters(std::span<const Number> values);
  void set_point(std::span<const Number> variables);

  const Number& at(size_t step) const { return values_[step]; }
  const Number& output(size_t index) const { return values_[tape_.outputs[index]]; }

 private:
  void take(size_t step);
  Ball enclosed(const Step& step) const;

  const Tape& tape_;
  std::vector<Number> values_;
};

}  // namespace reckon::fitting
