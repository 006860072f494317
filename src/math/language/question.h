// An op's arguments, by name and with their types. Each op has a struct that declares them, in their order:
//
//   struct Remainder : Question {
//     using Question::Question;
//     Integer a = required("a", takes::integer);
//     std::optional<Integer> m = optional("m", takes::integer);
//     std::string sign = defaulted("sign", takes::word, "least", {.choices = "least nearest"});
//   };
//
// It is built once with no arguments, which lists the parameters for the help and the evaluator, and then for each
// call. So a member's initialiser is one of these three calls, and anything derived from the members is a function.
#pragma once

#include <map>
#include <set>
#include "math/language/parameter.h"
#include "math/term/scope.h"

namespace reckon {

class Evaluator;

// The place in a request at which a term is evaluated.
struct Frame {
  Scope scope;
  std::map<std::string, Expr> bound = {};
  std::set<std::string> expanding = {};  // The names of `vars` whose definitions this is inside.
  bool allows_functions = false;
};

// One use of an op.
struct Call {
  Evaluator* evaluator = nullptr;  // Null while the parameters are being listed.
  std::vector<Parameter> parameters = {};
  Frame frame = {};  // Inside the op's binders.
  Arguments arguments = {};
  Grounds given = {};  // Of all the arguments.
  Grounds used = {};   // Of what the method at hand has evaluated besides.
};

class Question {
 public:
  explicit Question(Call& call) : scope(call.frame.scope), given(call.given), call_(call) {}
  Question(const Question&) = delete;
  Question& operator=(const Question&) = delete;
  virtual ~Question() = default;

  const Scope& scope;
  const Grounds& given;  // What the arguments need and rest on. The answer inherits it.

  const Argument& argument(std::string_view name) const;
  Exprs denominators() const { return given.hypotheses.denominators(); }
  bool is_declared(const Expr& symbol) const;  // 'assume' names it.

  // Evaluates a held or written argument with values for some names. The answer then rests on that too.
  Expr evaluate(const Expr& raw, const Substitution& values = {}) const;
  // The same, but it is for the caller to pass the grounds, or what is left of them, to rest_on().
  Judgement judge(const Expr& raw, const Substitution& values = {}) const;
  void rest_on(const Grounds& grounds) const { call_.used.add(grounds); }
  // Runs the ops that were waiting for numbers, such as mod(n, 3) once n has been replaced.
  Judgement resolve(const Expr& e) const;

 protected:
  template <typename T>
  T required(std::string_view name, Typed<T> kind, const Traits& traits = {}) {
    return decoded(next({name, kind.takes, false, {}, traits}), kind);
  }
  template <typename T>
  T defaulted(std::string_view name, Typed<T> kind, std::string_view fallback, const Traits& traits = {}) {
    return decoded(next({name, kind.takes, true, fallback, traits}), kind);
  }
  template <typename T>
  std::optional<T> optional(std::string_view name, Typed<T> kind, const Traits& traits = {}) {
    const Expr* value = next({name, kind.takes, true, {}, traits});
    return value != nullptr ? std::optional(decoded(value, kind)) : std::nullopt;
  }

 private:
  const Expr* next(const Parameter& parameter);

  static Expr decoded(const Expr* value, Typed<Expr> /*kind*/) { return value != nullptr ? *value : Expr(); }
  static Exprs decoded(const Expr* value, Typed<Exprs> /*kind*/) { return value != nullptr ? value->args() : Exprs(); }
  static Integer decoded(const Expr* value, Typed<Integer> /*kind*/) { return value != nullptr ? value->integer() : 0; }
  static Matrix decoded(const Expr* value, Typed<Matrix> /*kind*/) {
    return value != nullptr ? Matrix(*value) : Matrix(0, 0);
  }
  static std::string decoded(const Expr* value, Typed<std::string> /*kind*/) {
    return value != nullptr ? value->name() : "";
  }

  Call& call_;
  size_t taken_ = 0;
};

long in_range(const Integer& argument, long least, long most);  // Fails as bad_input below it, and as too_large above.

}  // namespace reckon
