// Models of a function from some place on: a few exact terms, and a rest with a bound that holds at EVERY later place.
//
// They are to a tail what balls are to a point. Unlike an O-term, the rest has a known constant and a known start, so a
// peak far out cannot hide in it: there is simply no model that starts before the peak and calls it small.
#pragma once

#include "math/quadrature/gauges.h"

namespace reckon {

// A constant. Its exact form is kept while it is short and may be needed to see that terms cancel.
struct ModelFactor {
  Ball value;
  std::optional<Expr> exact = {};
};

ModelFactor exact_factor(const Expr& constant);

// It stands for factor*size*wave^i.
struct ModelTerm {
  ModelFactor factor;
  Gauge size = Gauges::kOne;
  Gauge wave = Gauges::kOne;
};

// At each place the function is the sum of the terms, plus rest_size times some number in `rest`.
struct TailModel {
  std::vector<ModelTerm> terms = {};  // The largest first, and all larger than the rest.
  Ball rest = {};
  Gauge rest_size = Gauges::kOne;

  bool has_rest() const { return acb_is_zero(rest) == 0; }
  bool is_zero() const { return terms.empty() && !has_rest(); }
  bool has_waves() const;
  bool is_real() const;
  bool has_leading_term() const { return terms.size() == 1 || (terms.size() > 1 && terms[1].size != terms[0].size); }
  Gauge size() const { return terms.empty() ? rest_size : terms[0].size; }
};

// All of it fails as `unable` where it has no model to give.
class ModelArithmetic {
 public:
  // A model keeps terms of at most `length` sizes.
  ModelArithmetic(Gauges& gauges, Ball start, long length)
      : gauges_(gauges), start_(std::move(start)), length_(length) {}

  Gauges& gauges() const { return gauges_; }
  const Ball& start() const { return start_; }
  long length() const { return length_; }

  TailModel sum(const std::vector<TailModel>& models);
  TailModel product(const TailModel& a, const TailModel& b);
  // c[0] + c[1]*h + ... + rest*h^n, where there are n coefficients.
  TailModel series(const TailModel& h, const std::vector<ModelFactor>& c, const Ball& rest);
  Ball range(const TailModel& model, Gauge unit);  // Holds each value of model/unit.

  // Fails, and records that a later start may succeed.
  [[noreturn]] void start_later();
  bool may_start_later() const { return may_start_later_; }

 private:
  using Products = std::vector<std::pair<const ModelFactor*, const ModelFactor*>>;
  using Groups = std::map<std::pair<Gauge, Gauge>, Products>;  // By size and wave.

  TailModel gathered(const Groups& groups, const std::vector<TailModel>& rests);
  Ball range(Gauge size, Gauge wave, Gauge unit);

  Gauges& gauges_;
  Ball start_;
  long length_;
  std::map<Gauge, Ball> suprema_;
  bool may_start_later_ = false;
};

}  // namespace reckon
