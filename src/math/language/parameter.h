// The kinds of parameter that an op can have. A binder is one of them, so the evaluator need know no op by name.
#pragma once

#include <optional>
#include <string>
#include <vector>
#include "math/arith/matrix.h"
#include "math/language/judgement.h"

namespace reckon {

enum class Takes : std::uint8_t {
  any,
  scalar,
  integer,  // If the first parameter is one, the op waits until its symbols have values.
  digits,   // An integer that sets the digits of the scope, for the op and for its arguments.
  list,     // Of scalars.
  matrix,
  word,       // A keyword, quoted or not.
  variable,   // A name that the op binds. It may be left out if the first argument has just one symbol.
  variables,  // One such name, or a list of them.
  unknowns,   // The same, but never replaced by `vars` afterwards.
  functions,  // Unknown functions, as y(x) or a list of them.
  bound,      // An end of the variable's range: a scalar, inf or -inf, within what is assumed of the variable.
  point,      // Where the variable goes, likewise.
  value,      // Anything, that takes the place of the argument before it.
  distribution,
  graph,  // graph(...), a list of edges, or the text of an edge list.
  names,  // A list in which bare names, even e and pi, are text.
  held,   // Not evaluated: the op does that itself.
};

inline bool binds(Takes takes) { return takes >= Takes::variable && takes <= Takes::functions; }

struct Argument {
  std::optional<Expr> written;  // The raw tree, if it was given.
  std::optional<Expr> value;
  Grounds grounds;
};
using Arguments = std::vector<Argument>;  // In the order of the parameters.

struct Traits {
  std::string_view choices = {};  // The words that it may be, with spaces between them.
  // The facts of a bound variable, from those that are assumed of its name. All arguments but the first have their
  // values by the time the first is evaluated; before that, only words do.
  Facts (*facts)(Facts assumed, const Arguments& others) = nullptr;
  std::string_view usual_variable = {};  // Of an unknown function that is named without one. Else x, or t for x.
  bool has_unknown_functions = false;    // A call of a name that is not known is no error in it.
  bool gathers = false;                  // mean(1, 2, 3) is mean([1, 2, 3]), although the op has further parameters.
  bool takes_solutions = false;          // [x = -1, x = 1] is [-1, 1], as it is for any list.
  bool one_unless_list = false;          // Several are inferred only from a first argument that is a list.
};

struct Parameter {
  std::string_view name;
  Takes takes = Takes::scalar;
  bool optional = false;
  std::string_view fallback = {};  // The value of an optional parameter that is left out, if it has one.
  Traits traits = {};
};

// A kind of parameter, with the type in which its value reaches the op.
template <typename T>
struct Typed {
  Takes takes;
};

namespace takes {
constexpr Typed<Expr> any{Takes::any};
constexpr Typed<Expr> scalar{Takes::scalar};
constexpr Typed<Integer> integer{Takes::integer};
constexpr Typed<Integer> digits{Takes::digits};
constexpr Typed<Exprs> list{Takes::list};
constexpr Typed<Matrix> matrix{Takes::matrix};
constexpr Typed<std::string> word{Takes::word};
constexpr Typed<Expr> variable{Takes::variable};
constexpr Typed<Exprs> variables{Takes::variables};
constexpr Typed<Exprs> unknowns{Takes::unknowns};
constexpr Typed<Exprs> functions{Takes::functions};
constexpr Typed<Expr> bound{Takes::bound};
constexpr Typed<Expr> point{Takes::point};
constexpr Typed<Expr> value{Takes::value};
constexpr Typed<Expr> distribution{Takes::distribution};
constexpr Typed<Expr> graph{Takes::graph};
constexpr Typed<Expr> names{Takes::names};
constexpr Typed<Expr> held{Takes::held};
}  // namespace takes

}  // namespace reckon
