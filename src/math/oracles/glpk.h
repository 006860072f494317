// The one bridge to GLPK, whose simplex method in doubles proposes a basis. Nothing that it says is trusted.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

struct glp_prob;

namespace reckon {

// Minimises a cost. Each solution starts from the basis of the last, so a change of a few bounds is cheap.
class FloatingSimplex {
 public:
  struct Range {  // An end that is missing is infinite.
    double low;
    double high;
  };
  enum class Seat : std::uint8_t { basic, at_low, at_high, at_zero };
  struct Basis {
    std::vector<Seat> seats;  // Of the columns, and then of the rows.
    // The one that cannot keep to its range, or that can move without end.
    std::optional<size_t> culprit;
  };

  explicit FloatingSimplex(std::vector<double> cost);  // It has at least one column.
  ~FloatingSimplex();
  FloatingSimplex(const FloatingSimplex&) = delete;
  FloatingSimplex& operator=(const FloatingSimplex&) = delete;

  void add_row(const std::vector<std::pair<size_t, double>>& entries);
  // The ranges are those of the columns, and then of the rows. Nothing if GLPK has broken down.
  std::optional<Basis> solve(const std::vector<Range>& ranges);

 private:
  template <typename Work>
  bool guarded(const Work& work);
  bool is_alive() const;
  void set_cost(bool is_counted);
  bool iterate();
  Basis basis() const;

  std::vector<double> cost_;
  glp_prob* problem_ = nullptr;
  long generation_;
  bool is_scaled_ = false;
};

}  // namespace reckon
