#include "math/areas/integers/prime_count.h"

#include <algorithm>
#include <vector>

#include "math/term/effort.h"
#include "math/term/expr.h"

namespace reckon {

long count_primes(long limit) {
  if (limit < 2) return 0;
  const long root = Integer(sqrt(Integer(limit))).get_si();
  std::vector<long> small(root + 1);  // S(k).
  std::vector<long> large(root + 1);  // S(limit/k).
  for (long k = 1; k <= root; ++k) {
    small[k] = k - 1;
    large[k] = limit / k - 1;
  }
  for (long p = 2; p <= root; ++p) {
    const long below = small[p - 1];
    if (small[p] == below) continue;
    check_effort();
    const long last = std::min(root, limit / (p * p));
    for (long k = 1; k <= last; ++k) large[k] -= (k * p <= root ? large[k * p] : small[limit / (k * p)]) - below;
    for (long k = root; k >= p * p; --k) small[k] -= small[k / p] - below;
  }
  return large[1];
}

}  // namespace reckon
