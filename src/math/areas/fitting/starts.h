// Starts for a fit, from the shape of the model and the scales of the data.
//
// A model bends where the terms of a sum are of one size, and where the argument of a function changes by about 1. So a
// start is drawn by going down the model, and giving each parameter the value that makes this so at some of the data.
#pragma once

#include <random>
#include "math/areas/fitting/tape.h"

namespace reckon::fitting {

// The data in doubles, in rising order of the first variable.
struct Samples {
  size_t variables;
  std::vector<double> xs;  // Point by point.
  std::vector<double> ys;

  size_t size() const { return ys.size(); }
  std::span<const double> point(size_t row) const { return {&xs[row * variables], variables}; }
};

class Starts {
 public:
  Starts(const Tape& tape, const Samples& samples);

  // Keeps the values of the given parameters, and draws the others. The draws are the same on every run.
  std::vector<double> draw(std::vector<double> values, ParameterSet given);

 private:
  // What a part of the model should do between two of the points.
  struct Aim {
    size_t here;
    size_t there;
    std::optional<double> size = {};
    bool is_change = false;   // The size is that of its change from here to there, and not of its value here.
    bool is_centred = false;  // It is likely to pass through `level` among the data.
    bool is_phase = false;
    double level = 0;

    Aim of_size(std::optional<double> other) const { return {here, there, other, is_change}; }
  };

  void settle(size_t place, const Aim& aim);
  void settle_sum(const Step& sum, const Aim& aim);
  void settle_product(size_t place, const Aim& aim);
  void settle_power(const Step& power, const Aim& aim);
  void settle_argument(size_t place, const Step& function, const Aim& aim);
  double balancing(double here, double there, const Aim& aim);

  bool is_open(size_t place) const { return (tape_.steps[place].parameters & open_) != 0; }
  void evaluate(size_t row);
  double measure(const Aim& aim, const std::function<double()>& value);
  Aim new_points();
  double frequency();

  double uniform();
  bool chance(double share) { return uniform() < share; }
  double between(double low, double high);  // Evenly in the logarithm.
  double either_sign(double value) { return chance(1.0 / 2) ? value : -value; }
  size_t below(size_t count) { return random_() % count; }

  const Tape& tape_;
  const Samples& samples_;
  Run<double> run_;
  std::minstd_rand random_;
  std::vector<size_t> landmarks_;    // The rows of the ends, the extremes and half the height.
  std::vector<double> frequencies_;  // The strongest in the data, once a wave has asked for them.
  std::vector<double> values_;
  ParameterSet open_ = 0;
};

}  // namespace reckon::fitting
