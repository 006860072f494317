// What holds for the whole of one request. A worker serves one at a time, and each starts from a fresh Context.
#pragma once

#include "base/budget.h"
#include "math/evidence/check.h"

namespace reckon {

struct Context {
  Clock::time_point deadline = Clock::now() + std::chrono::seconds(30);
  bool isolated = true;  // See attempt.h.
  Exprs assumptions;     // Conditions on symbols, beyond the facts that each symbol carries.
  long digits = 15;      // Of the decimals being asked for.

  std::pair<std::string, Check> last_slope_check;

  double seconds_left() const { return std::chrono::duration<double>(deadline - Clock::now()).count(); }
  bool late() const { return Clock::now() >= deadline; }
};

Context& context();

// Gives a variable another value until the end of the scope.
template <typename T>
class Scoped {
 public:
  Scoped(T& variable, std::type_identity_t<T> value)
      : variable_(variable), old_(std::exchange(variable, std::move(value))) {}
  ~Scoped() { variable_ = std::move(old_); }
  Scoped(const Scoped&) = delete;
  Scoped& operator=(const Scoped&) = delete;

 private:
  T& variable_;
  T old_;
};

}  // namespace reckon
