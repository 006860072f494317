#include "math/arith/calcium.h"

#include "base/text.h"
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/term/functions.h"
// After FLINT's own.
#include "math/arith/calcium_native.h"

namespace reckon {
namespace {

Expr in_calcium_functions(const Expr& e) {
  return by_definitions(in_sines_and_cosines(in_exponentials(e, kHyperbolic)),
                        [](const Function& function) { return !function.in_calcium; });
}

class Machine {
 public:
  // Leaves the value on top of the stack, or says that Calcium lacks some part of it.
  bool push(const Expr& e) {
    if (e.is_number()) return reckon_ca_push_rational(get(), Fmpq(e.value())), true;
    if (e.is_call("root_of")) {
      const Precision working(256);
      const FmpzPoly polynomial(coefficients(e[0], symbols_of(e[0]).at(0)).value_or(Exprs()));
      return reckon_ca_push_root(get(), polynomial, enclose(e)) != 0;
    }
    if (e == euler_e() || e.is_exp()) return push(e.is_exp() ? e[1] : 1) && apply("exp", 1);
    if (e.is(Kind::constant)) return apply(e.name(), 0);
    if (e.size() == 0 || (e.is(Kind::call) && e.size() != 1) || !push(e[0])) return false;
    if (e.is(Kind::call)) return apply(e.name(), 1);
    for (size_t i = 1; i < e.size(); ++i) {
      if (!push(e[i]) || !apply(e.is(Kind::add) ? "+" : e.is(Kind::mul) ? "*" : "^", 2)) return false;
    }
    return true;
  }
  reckon_ca_machine* get() { return machine_.get(); }

 private:
  bool apply(const std::string& name, int arguments) { return reckon_ca_apply(get(), name.c_str(), arguments) != 0; }
  std::unique_ptr<reckon_ca_machine, void (*)(reckon_ca_machine*)> machine_{reckon_ca_new(), reckon_ca_free};
};

}  // namespace

Truth calcium_is_zero(const Expr& constant) {
  const std::optional<Expr> verdict = attempt(kThorough, [&constant]() -> std::optional<Expr> {
    Machine machine;
    if (!machine.push(in_calcium_functions(constant))) return std::nullopt;
    return reckon_ca_is_zero(machine.get());
  });
  return verdict == Expr(1) ? Truth::yes : verdict == Expr(0) ? Truth::no : Truth::unknown;
}

std::optional<Exprs> minimal_polynomial(const Expr& constant) {
  const std::optional<Expr> found = attempt(kExhaustive, [&constant]() -> std::optional<Expr> {
    Machine machine;
    FmpzPoly polynomial;
    if (!machine.push(in_calcium_functions(constant)) || reckon_ca_minimal_polynomial(machine.get(), polynomial) == 0)
      return std::nullopt;
    Exprs c;
    for (slong k = 0; k < polynomial->length; ++k) c.emplace_back(to_integer(polynomial->coeffs + k));
    return list(c);
  });
  return found ? std::optional(found->args()) : std::nullopt;
}

}  // namespace reckon
