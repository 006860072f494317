// The functions carry the mark of defined ones, which is not printed. So the call reads back as it was written, and no
// op takes them for functions of which nothing is known.
#include "math/areas/numerical/deferred_solution.h"

#include "math/term/constructs.h"

namespace reckon::ode {

Expr deferred_solution(const Expr& equations, const Exprs& functions) {
  const auto marked = [](const Expr& e) {
    return is_sought_function(e) ? Expr::node(Kind::call, e.args(), construct::kDefinedMark + e.name()) : e;
  };
  const Expr arguments = list({canonical(equations), functions.size() == 1 ? functions[0] : list(functions)});
  return Expr::node(Kind::call, rewrite_up(arguments, marked).args(), "ndsolve");
}

FirstOrderSystem system_of(const Expr& deferred) {
  const auto unmarked = [](const Expr& e) {
    return construct::is_defined_call(e) ? Expr::node(Kind::call, e.args(), e.name().substr(1)) : e;
  };
  const Expr arguments = rewrite_up(canonical(list(deferred.args())), unmarked);
  const Exprs functions = arguments[1].is_list() ? arguments[1].args() : Exprs{arguments[1]};
  if (!functions[0][0].is(Kind::symbol))
    fail(Fault::bad_input, "Nothing can be put in for the variable of a numerical solution. Give 'at' to ndsolve.");
  return {arguments[0], functions};
}

}  // namespace reckon::ode
