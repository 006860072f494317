// The verdict of a second route on an answer.
#pragma once

#include "math/term/expr.h"

namespace reckon {

enum class Truth : std::uint8_t { no, yes, unknown };  // Not knowing is never reported as "no".

enum class Status : std::uint8_t { refuted, unchecked, tested, proved };  // In rising order of trust.

struct Check {
  Status status = Status::unchecked;
  std::string method;
  Exprs conditions = {};  // The answer passed only where these hold.

  bool refuted() const { return status == Status::refuted; }
  bool passed() const { return status >= Status::tested; }
};

inline Check refuted() { return {Status::refuted, ""}; }
inline Check unchecked(std::string why) { return {Status::unchecked, std::move(why)}; }
inline Check tested(std::string method) { return {Status::tested, std::move(method)}; }
inline Check proved(std::string method) { return {Status::proved, std::move(method)}; }
inline Check proved_if(bool holds, std::string method) { return holds ? proved(std::move(method)) : refuted(); }
inline Check weaker(Check a, Check b) { return b.status < a.status ? std::move(b) : std::move(a); }

}  // namespace reckon
