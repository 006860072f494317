#include "math/areas/numerical/course.h"

#include <cmath>

namespace reckon::ode {

Course course_of(const FirstOrderSystem& system, const Vector& places, Purpose purpose) {
  Course course = (system.has_initial_values() ? follow_initial_values : meet_boundary_values)(system, places, purpose);
  for (const Impulse& impulse : system.impulses) {
    if (std::ranges::count(system.places, impulse.place) +
            (purpose == Purpose::digits ? std::ranges::count(places, impulse.place) : 0) ==
        0)
      continue;
    course.notes.push_back(fmt::format("At {}, conditions and values are those just before the impulse.",
                                       system.place_text(impulse.place)));
  }
  return course;
}

Real worst_relative_error(const Course& course) {
  Real worst = 0;
  for (const auto& [place, estimates] : course.values) {
    for (const Estimate& each : estimates) {
      if (each.value != 0 || each.second != 0) worst = std::max(worst, each.error / std::abs(each.value));
    }
  }
  return worst;
}

}  // namespace reckon::ode
