#include "base/allowance.h"

#include <gtest/gtest.h>

#include "../seeded.h"

namespace reckon {
namespace {

constexpr size_t kMiB = size_t{1} << 20U;

TEST(Allowance, IsNeverPassedAndComesBackWhole) {
  for (int round = 0; round < rounds(20); ++round) {
    Random random(round);
    const auto allowance = std::make_shared<Allowance>("tests", 64 * kMiB);
    std::vector<std::pair<std::unique_ptr<Claim>, size_t>> claims;
    claims.reserve(12);
    for (int k = 0; k < 12; ++k) claims.emplace_back(std::make_unique<Claim>(allowance, std::to_string(k % 3)), 0);
    for (int step = 0; step < 2000; ++step) {
      auto& [claim, bytes] = claims[random.between(0, 11)];
      const size_t wanted = random.between(0, 1L << random.between(10, 26));
      const bool granted = claim->try_resize(wanted);
      ASSERT_TRUE(granted || wanted > bytes);
      bytes = granted ? wanted : bytes;
      size_t total = 0;
      for (const auto& other : claims) total += other.second;
      ASSERT_LE(total, 64 * kMiB);
    }
    claims.clear();
    EXPECT_TRUE(Claim(allowance, "0").try_resize(56 * kMiB));
  }
}

TEST(Allowance, OneCallerCannotTakeItAll) {
  const auto allowance = std::make_shared<Allowance>("tests", 64 * kMiB);
  std::list<Claim> greedy;
  while (greedy.emplace_back(allowance, "greedy").try_resize(4 * kMiB)) ASSERT_LE(greedy.size(), 8U);
  EXPECT_TRUE(Claim(allowance, "other").try_resize(24 * kMiB));
  while (greedy.emplace_back(allowance, "greedy").try_resize(1024)) ASSERT_LE(greedy.size(), 64U * 1024);
  EXPECT_TRUE(Claim(allowance, "other").try_resize(20 * kMiB));
}

}  // namespace
}  // namespace reckon
