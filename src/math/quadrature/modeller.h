// Builds the model of an expression in one positive variable.
#pragma once

#include "math/quadrature/tail_model.h"

namespace reckon {

class Modeller {
 public:
  Modeller(ModelArithmetic& arithmetic, Expr z) : arithmetic_(arithmetic), z_(std::move(z)) {}

  TailModel of(const Expr& e);     // Fails as `unable` if there is none.
  TailModel crude(const Expr& e);  // With each wave replaced by its range.

  // The least ratio of a denominator, or of another base, to its own largest term.
  Gauge deepest_cancellation() const { return deepest_cancellation_; }

 private:
  struct Settled {  // A constant plus something that tends to 0.
    ModelFactor limit;
    TailModel gap;
  };

  TailModel unrefined(const Expr& e);
  TailModel power(const Expr& base, const Expr& exponent);
  TailModel logarithm(const Expr& argument);
  TailModel exponential(const Expr& argument);
  TailModel circular(const Expr& e);
  TailModel rounded(const Expr& e);
  TailModel branch(const Expr& e);
  TailModel function(const Expr& e);
  std::optional<TailModel> in_one_argument(const Expr& e, size_t index);

  TailModel with_one_leader(const Expr& e);
  TailModel relative_gap(const TailModel& model, bool meets_cut);
  std::optional<Settled> settled(const TailModel& model) const;
  Ball small_range(const TailModel& gap);
  std::optional<int> sign(const Expr& e);
  bool grows(const TailModel& model) const { return arithmetic_.gauges().trend(model.size()) > 0; }

  ModelArithmetic& arithmetic_;
  Expr z_;
  Expr hole_ = fresh_symbol(0);
  bool keeps_waves_ = true;
  int depth_ = 0;
  std::map<std::pair<bool, Expr>, TailModel> known_;
  Gauge deepest_cancellation_ = Gauges::kOne;
};

}  // namespace reckon
