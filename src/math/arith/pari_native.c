#include "math/arith/pari_native.h"

#include <pari/pari.h>

static const size_t kRestingStackBytes = 4UL << 20;  // Enough for PARI to start in.
static const size_t kMostStackBytes = 1UL << 29;     // A quarter of the worker's memory.
static const ulong kPrimeTableEnd = 1UL << 19;       // About PARI's own default.

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker's --wrap sets these names.
void __real_pari_init_opts(size_t stack_bytes, ulong prime_table_end, ulong options);

static void start(void) {
  if (pari_mainstack) return;
  __real_pari_init_opts(kRestingStackBytes, kPrimeTableEnd, INIT_DFTm | INIT_noIMTm | INIT_noINTGMPm);
  pari_mt_nbthreads = 1;
  DEBUGMEM = 0;
}

void __wrap_pari_init_opts(size_t stack_bytes, ulong prime_table_end, ulong options) {
  (void)stack_bytes, (void)prime_table_end, (void)options;
  start();
}

void __wrap_pari_close(void) {}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

// The least unit of norm 1, and the solutions of x^2 - d*y^2 = n up to its powers.
static GEN pell(GEN d, GEN n) {
  const long all_solutions = 3;  // Those with a common factor too.
  GEN unit = quadunit(shifti(d, 2));
  if (signe(gnorm(unit)) < 0) unit = gsqr(unit);
  return mkvec3(gel(unit, 2), gel(unit, 3), qfbsolve(Qfb0(gen_1, gen_0, negi(d)), n, all_solutions));
}

static GEN apply(const char* function, GEN a, GEN b, GEN c) {
  if (strcmp(function, "factor") == 0) return Z_factor(a);
  if (strcmp(function, "pell") == 0) return pell(a, subii(b, c));
  if (strcmp(function, "isprime") == 0) return isprime(a) ? gen_1 : gen_0;
  if (strcmp(function, "znlog") == 0) return znlog(mkintmod(a, c), mkintmod(b, c), znorder(mkintmod(b, c), NULL));
  GEN found = strcmp(function, "ecm") == 0 ? Z_ECM(a, 1, itos(c), itou(b)) : Fp_sqrt(a, b);
  return found ? found : cgetg(1, t_VEC);
}

char* reckon_pari(const char* function, const char* first, const char* second, const char* third, int* lacked_memory) {
  start();
  paristack_setsize(kRestingStackBytes, kMostStackBytes);
  setrand(gen_1);
  char* volatile text = NULL;
  pari_CATCH(CATCH_ALL) {
    const long cause = err_get_num(pari_err_last());
    *lacked_memory = cause == e_STACK || cause == e_MEM;
  }
  pari_TRY { text = GENtostr(apply(function, strtoi(first), strtoi(second), strtoi(third))); }
  pari_ENDCATCH;
  paristack_setsize(kRestingStackBytes, 0);  // Addresses that are only reserved count against the worker's memory too.
  return text;
}

const char* reckon_pari_version(void) { return PARIVERSION; }
