#include "math/arith/calcium_native.h"

#include <ca.h>
#include <ca_vec.h>
#include <qqbar.h>
#include <string.h>

struct reckon_ca_machine {
  ca_ctx_t context;
  ca_vec_t stack;
};

static ca_ptr from_top(struct reckon_ca_machine* machine, slong depth) {
  return ca_vec_entry(machine->stack, machine->stack->length - 1 - depth);
}

static ca_ptr grow(struct reckon_ca_machine* machine, slong change) {
  ca_vec_set_length(machine->stack, machine->stack->length + change, machine->context);
  return from_top(machine, 0);
}

struct reckon_ca_machine* reckon_ca_new(void) {
  struct reckon_ca_machine* machine = flint_malloc(sizeof *machine);
  ca_ctx_init(machine->context);
  ca_vec_init(machine->stack, 0, machine->context);
  return machine;
}

void reckon_ca_free(struct reckon_ca_machine* machine) {
  ca_vec_clear(machine->stack, machine->context);
  ca_ctx_clear(machine->context);
  flint_free(machine);
}

void reckon_ca_push_rational(struct reckon_ca_machine* machine, const fmpq* value) {
  ca_set_fmpq(grow(machine, 1), value, machine->context);
}

int reckon_ca_push_root(struct reckon_ca_machine* machine, const fmpz_poly_struct* polynomial, const acb_struct* near) {
  const slong degree = fmpz_poly_degree(polynomial);
  if (degree < 1) return 0;
  qqbar_ptr roots = _qqbar_vec_init(degree);
  qqbar_roots_fmpz_poly(roots, polynomial, 0);
  acb_t place;
  acb_init(place);
  int matches = 0;
  for (slong i = 0; i < degree; ++i) {
    qqbar_get_acb(place, roots + i, 256);
    if (acb_overlaps(place, near) && ++matches == 1) ca_set_qqbar(grow(machine, 1), roots + i, machine->context);
  }
  acb_clear(place);
  _qqbar_vec_clear(roots, degree);
  return matches == 1;
}

int reckon_ca_apply(struct reckon_ca_machine* machine, const char* name, int arguments) {
  static const struct {
    const char* name;
    void (*constant)(ca_t, ca_ctx_t);
    void (*unary)(ca_t, const ca_t, ca_ctx_t);
    void (*binary)(ca_t, const ca_t, const ca_t, ca_ctx_t);
  } rules[] = {
      {"pi", ca_pi, 0, 0},       {"i", ca_i, 0, 0},       {"euler_gamma", ca_euler, 0, 0}, {"+", 0, 0, ca_add},
      {"*", 0, 0, ca_mul},       {"^", 0, 0, ca_pow},     {"exp", 0, ca_exp, 0},           {"log", 0, ca_log, 0},
      {"sin", 0, ca_sin, 0},     {"cos", 0, ca_cos, 0},   {"atan", 0, ca_atan, 0},         {"asin", 0, ca_asin, 0},
      {"acos", 0, ca_acos, 0},   {"abs", 0, ca_abs, 0},   {"sign", 0, ca_sgn, 0},          {"re", 0, ca_re, 0},
      {"im", 0, ca_im, 0},       {"conj", 0, ca_conj, 0}, {"arg", 0, ca_arg, 0},           {"floor", 0, ca_floor, 0},
      {"ceil", 0, ca_ceil, 0},   {"erf", 0, ca_erf, 0},   {"erfc", 0, ca_erfc, 0},         {"erfi", 0, ca_erfi, 0},
      {"gamma", 0, ca_gamma, 0},
  };
  for (size_t i = 0; i < sizeof rules / sizeof *rules; ++i) {
    if (strcmp(rules[i].name, name) != 0) continue;
    // Not all of Calcium's functions allow the result to be an argument, so it gets a slot of its own.
    ca_ptr result = grow(machine, 1);
    if (arguments == 0 && rules[i].constant) {
      rules[i].constant(result, machine->context);
    } else if (arguments == 1 && rules[i].unary) {
      rules[i].unary(result, from_top(machine, 1), machine->context);
    } else if (arguments == 2 && rules[i].binary) {
      rules[i].binary(result, from_top(machine, 2), from_top(machine, 1), machine->context);
    } else {
      return 0;
    }
    ca_swap(result, from_top(machine, arguments), machine->context);
    grow(machine, -arguments);
    return 1;
  }
  return 0;
}

int reckon_ca_is_zero(struct reckon_ca_machine* machine) {
  const truth_t zero = ca_check_is_zero(from_top(machine, 0), machine->context);
  return zero == T_TRUE ? 1 : zero == T_FALSE ? 0 : -1;
}

int reckon_ca_minimal_polynomial(struct reckon_ca_machine* machine, fmpz_poly_struct* result) {
  qqbar_t number;
  qqbar_init(number);
  const int found = ca_get_qqbar(number, from_top(machine, 0), machine->context);
  if (found) fmpz_poly_set(result, QQBAR_POLY(number));
  qqbar_clear(number);
  return found;
}

int reckon_buchberger(const fmpz_mpoly_struct* generators, slong count, const fmpz_mpoly_ctx_struct* ring,
                      void (*take)(const fmpz_mpoly_struct* member, void* data), void* data) {
  fmpz_mpoly_vec_t given;
  fmpz_mpoly_vec_t basis;
  fmpz_mpoly_vec_init(given, 0, ring);
  fmpz_mpoly_vec_init(basis, 0, ring);
  for (slong i = 0; i < count; ++i) fmpz_mpoly_vec_append(given, generators + i, ring);
  const int done = fmpz_mpoly_buchberger_naive_with_limits(basis, given, 60, 300, 2000, ring);
  if (done) fmpz_mpoly_vec_autoreduction_groebner(given, basis, ring);
  for (slong i = 0; done && i < given->length; ++i) take(fmpz_mpoly_vec_entry(given, i), data);
  fmpz_mpoly_vec_clear(given, ring);
  fmpz_mpoly_vec_clear(basis, ring);
  return done;
}
