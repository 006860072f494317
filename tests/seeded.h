// Seeded property tests.
#pragma once

#include <cstdlib>
#include <random>
#include <string>

namespace reckon {

// RECKON_TEST_EFFORT multiplies the rounds of each property test. A round's number is its seed.
inline int rounds(int usual) {
  const char* effort = std::getenv("RECKON_TEST_EFFORT");
  return usual * (effort != nullptr ? std::stoi(effort) : 1);
}

class Random {
 public:
  explicit Random(int seed) : engine_(seed) {}
  long between(long low, long high) {
    return low + static_cast<long>(engine_() % static_cast<unsigned long>(high - low + 1));
  }

 private:
  std::mt19937 engine_;
};

}  // namespace reckon
