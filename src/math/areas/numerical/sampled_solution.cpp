#include "math/areas/numerical/sampled_solution.h"

#include <cmath>
#include "math/areas/numerical/course.h"
#include "math/areas/numerical/deferred_solution.h"
#include "math/term/print.h"

namespace reckon {

bool is_numerical_solution(const Expr& value) { return value.is_named("ndsolve") && value.size() == 2; }

SampledSolution sample_solution(const Expr& value, const Expr& variable, double lower, double upper) {
  constexpr int kEvenIntervals = 600;      // About one for each pixel.
  constexpr size_t kMostSamples = 20'000;  // More would only fill the picture.
  const ode::FirstOrderSystem system = ode::system_of(value);
  if (system.t != variable)
    fail(Fault::bad_input, "The solution is a function of {}, not of {}.", quote(system.t), quote(variable));
  ode::Vector even;
  for (int k = 0; k < kEvenIntervals; ++k) even.push_back(lower + (ode::Real{upper} - lower) * k / kEvenIntervals);
  even.push_back(upper);
  ode::Course course = ode::course_of(system, even, ode::Purpose::picture);

  // The last steps before a blow-up would dwarf all else.
  std::erase_if(even, [&course](ode::Real place) { return !course.values.contains(place); });
  if (even.size() < 2)
    fail(Fault::unable, "There is nothing to draw in this range. {}",
         course.endings.empty() ? "" : course.endings.back().reason);
  std::erase_if(course.values,
                [&even](const auto& entry) { return entry.first < even.front() || entry.first > even.back(); });

  SampledSolution sampled{.remarks = course.notes};
  for (const ode::Ending& ending : course.endings) sampled.remarks.push_back(ending.reason);
  for (const size_t state : system.wanted) sampled.functions.push_back({to_text(system.uses[state]), {}});
  const size_t stride = course.values.size() / kMostSamples + 1;
  size_t count = 0;
  for (const auto& [place, estimates] : course.values) {
    if (count++ % stride != 0 && place != even.back()) continue;
    sampled.places.push_back(static_cast<double>(place));
    for (size_t i = 0; i < estimates.size(); ++i) {
      // Or the description would take an error for a change of sign.
      const bool has_sign = std::abs(estimates[i].value) > estimates[i].error;
      sampled.functions[i].values.push_back(has_sign ? static_cast<double>(estimates[i].value) : 0);
    }
  }
  return sampled;
}

}  // namespace reckon
