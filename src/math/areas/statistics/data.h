// Statistics of data, exactly.
#pragma once

#include "math/areas/linear_algebra/matrix_claims.h"

namespace reckon {

// With the trait `gathers`. A distribution does not reach the methods of this file.
constexpr Typed<Exprs> kDataOrDistribution{Takes::distribution};

struct OfData : Question {
  using Question::Question;
  Exprs data = required("data", kDataOrDistribution, {.gathers = true});

  static bool has_parameters() { return false; }  // None that could need a condition.
};
Candidate find_mean(const OfData& q);
Candidate find_median(const OfData& q);  // The witnesses are the places of the data, in rising order of the data.

struct Quantiles : Question {
  using Question::Question;
  Exprs data = required("distribution", kDataOrDistribution, {.gathers = true});
  Expr x = required("x", takes::any, {.takes_solutions = true});

  static bool has_parameters() { return false; }
};
Candidate find_data_quantile(const Quantiles& q);  // With witnesses as for the median.

struct OfItems : Question {
  using Question::Question;
  Expr data = required("data", takes::any, {.takes_solutions = true});
};
Candidate find_modes(const OfItems& q);

constexpr Traits kPopulationChoices = {.choices = "true false population sample 0 1"};
inline long least_size_for(const std::string& population) {
  return population == "true" || population == "population" || population == "1" ? 1 : 2;
}

struct Dispersion : OfData {
  using OfData::OfData;
  std::string population = defaulted("population", takes::word, "false", kPopulationChoices);

  long least_size() const { return least_size_for(population); }
  long degrees_of_freedom() const { return std::ssize(data) + 1 - least_size(); }
};
Candidate find_variance(const Dispersion& q);
Candidate find_standard_deviation(const Dispersion& q);

struct PairedData : Question {
  using Question::Question;
  Exprs xs = required("xs", takes::list);
  Exprs ys = required("ys", takes::list);

  bool has_parameters() const { return list(xs).has_symbols() || list(ys).has_symbols(); }
};
Candidate find_correlation(const PairedData& q);  // If it has none, the witness is the list whose members are equal.
Candidate find_least_squares_line(const PairedData& q);

struct JointDispersion : PairedData {
  using PairedData::PairedData;
  std::string population = defaulted("population", takes::word, "false", kPopulationChoices);

  long least_size() const { return least_size_for(population); }
  long degrees_of_freedom() const { return std::ssize(xs) + 1 - least_size(); }
};
Candidate find_covariance(const JointDispersion& q);

}  // namespace reckon
