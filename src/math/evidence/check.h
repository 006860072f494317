// What a second route says of an answer. It can refute the answer or agree with it. It cannot prove it: only the
// kernel does that.
#pragma once

#include "math/term/expr.h"
#include "math/term/truth.h"

namespace reckon {

enum class Agreement : std::uint8_t { refuted, unchecked, tested };  // In rising order of trust.

struct Check {
  Agreement status = Agreement::unchecked;
  std::string method;
  Exprs conditions = {};  // The answer passed only where these hold.
  bool is_exact =
      false;  // No sample or rounding took part, so a method may build on it. The reply still says `tested`.

  bool refuted() const { return status == Agreement::refuted; }
  bool passed() const { return status == Agreement::tested; }
};

inline Check refuted() { return {Agreement::refuted, ""}; }
inline Check unchecked(std::string why) { return {Agreement::unchecked, std::move(why)}; }
inline Check tested(std::string method) { return {Agreement::tested, std::move(method)}; }
inline Check tested_if(bool agrees, std::string method) { return agrees ? tested(std::move(method)) : refuted(); }
inline Check exactly(std::string method) { return {Agreement::tested, std::move(method), {}, true}; }
inline Check exactly_if(bool agrees, std::string method) { return agrees ? exactly(std::move(method)) : refuted(); }

inline Check weaker(Check a, Check b) {
  return std::pair(b.status, b.is_exact) < std::pair(a.status, a.is_exact) ? std::move(b) : std::move(a);
}

}  // namespace reckon
