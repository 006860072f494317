// Truth has three values: not knowing is never reported as "no", nor as "yes".
#pragma once

#include <cstdint>

namespace reckon {

enum class Truth : std::uint8_t { no, yes, unknown };

inline Truth truth_of(bool value) { return value ? Truth::yes : Truth::no; }

}  // namespace reckon
