#include "reckon/limits.h"

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>

#include "base/log.h"
#include "base/text.h"

namespace reckon::cells {

Limits limits_from_environment(Limits defaults) {
  const auto read = [](const char* name, std::int64_t& limit) {
    const char* text = std::getenv(name);
    if (text == nullptr) return;
    const double number = read_double(trim(text));
    if (number >= 1 && std::isfinite(number) && std::trunc(number) == number) {
      limit = static_cast<std::int64_t>(std::min<double>(number, INT32_MAX));
    } else {
      log_line(fmt::format("{} is not a positive whole number, so the limit stays {}", name, limit));
    }
  };
  read("MATH_GRAPHER_MAX_SESSIONS", defaults.max_sessions);
  read("MATH_GRAPHER_MAX_CELLS", defaults.max_cells);
  read("MATH_GRAPHER_EVAL_BUDGET_MS", defaults.eval_budget_ms);
  read("MATH_GRAPHER_MAX_PAYLOAD_BYTES", defaults.max_payload_bytes);
  return defaults;
}

}  // namespace reckon::cells
