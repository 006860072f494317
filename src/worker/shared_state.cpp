#include "worker/shared_state.h"

#include <cstdlib>
#include <new>

#include "math/arith/attempt.h"
#include "math/arith/complex_roots.h"
#include "math/arith/decimal.h"
#include "math/arith/factoring.h"
#include "math/arith/z3.h"
#include "math/term/facts.h"
#include "math/term/fresh_symbols.h"

// flint_cleanup calls this to free FLINT's pool of spare integers, and the dynamic linker sends that call here. The
// pool holds no values, and to free and refill it would take a quarter of a short request. A worker whose pool has
// grown large is replaced.
extern "C" void _fmpz_cleanup() {}  // NOLINT(bugprone-reserved-identifier,readability-identifier-naming)

namespace reckon {
namespace {

void* granted(void* block, size_t bytes) {
  if (block == nullptr && bytes > 0) out_of_memory();
  return block;
}

void* allocate(size_t bytes) { return granted(std::malloc(bytes), bytes); }
void* allocate_zeros(size_t count, size_t bytes) { return granted(std::calloc(count, bytes), std::min(count, bytes)); }
void* resize(void* block, size_t bytes) { return granted(std::realloc(block, bytes), bytes); }

}  // namespace

void watch_allocations() {
  std::set_new_handler(out_of_memory);
  mp_set_memory_functions(
      allocate, [](void* block, size_t, size_t bytes) { return resize(block, bytes); }, nullptr);
  __flint_set_memory_functions(allocate, allocate_zeros, resize, std::free);
}

void reset_shared_state() {
  set_constant_oracle(facts_of_constant);
  resume_fresh_symbols(0);
  take_memory_shortage();
  forget_factors();
  forget_complex_roots();
  forget_z3_answers();
  flint_cleanup();  // Arb rounds a constant from the best one that it has kept, so radii would depend on earlier calls.
}

}  // namespace reckon
