// Calcium's headers compile only as C, so it is driven through this small stack machine.
#pragma once

#include <acb.h>
#include <flint/fmpq.h>
#include <flint/fmpz_mpoly.h>
#include <flint/fmpz_poly.h>

#ifdef __cplusplus
extern "C" {
#endif

struct reckon_ca_machine;

struct reckon_ca_machine* reckon_ca_new(void);
void reckon_ca_free(struct reckon_ca_machine* machine);

void reckon_ca_push_rational(struct reckon_ca_machine* machine, const fmpq* value);
// The rest give 0 for "cannot", except as said.
int reckon_ca_push_root(struct reckon_ca_machine* machine, const fmpz_poly_struct* polynomial, const acb_struct* near);
int reckon_ca_apply(struct reckon_ca_machine* machine, const char* name, int arguments);
int reckon_ca_is_zero(struct reckon_ca_machine* machine);  // 1 for yes, 0 for no, -1 for not known.
int reckon_ca_minimal_polynomial(struct reckon_ca_machine* machine, fmpz_poly_struct* result);

// Hands each member of the reduced Groebner basis to `take`. Gives 0 if the work grows large.
int reckon_buchberger(const fmpz_mpoly_struct* generators, slong count, const fmpz_mpoly_ctx_struct* ring,
                      void (*take)(const fmpz_mpoly_struct* member, void* data), void* data);

#ifdef __cplusplus
}
#endif
