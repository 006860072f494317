// The search for the lowest valleys of a problem with no parameters, by descents from many places.
#pragma once

#include "math/areas/optimisation/descent.h"

namespace reckon {

constexpr size_t kMostSearchedVariables = 60;  // A descent takes the cube of their number at each step.

class ValleySearch {
 public:
  explicit ValleySearch(const CostProblem& p);

  void from_samples(size_t descents);  // They are the same on every run. Its effort is rationed.
  void from(const Doubles& place);

  // The lowest first. In each, a whole variable is whole, and an equation among the tight constraints says so.
  const std::vector<Valley>& valleys() const { return valleys_; }
  std::vector<Valley> lowest() const;  // Those that doubles cannot tell from the lowest.
  const std::vector<std::pair<double, double>>& bounds() const { return bounds_; }  // That are stated outright.
  const Doubles& inner_place() const { return inner_place_; }  // A sample that meets the constraints, or empty.

 private:
  Doubles next_sample();
  void descend(Descent& descent, const Doubles& place);
  void keep(Valley valley);

  const CostProblem& p_;
  std::vector<Descent> cases_;  // One for each choice among the parts of each `or`, and each side of an abs.
  std::set<Expr> creases_;      // The walls between those sides, which are no constraints.
  std::vector<std::pair<double, double>> bounds_;
  std::vector<bool> repeats_;
  Doubles scales_;
  Doubles inner_place_;
  std::uint64_t samples_ = 0;
  std::vector<Valley> valleys_;
};

bool is_clearly_below(double a, double b);  // By more than a descent can be off.
Doubles in_doubles(const Exprs& constants);

}  // namespace reckon
