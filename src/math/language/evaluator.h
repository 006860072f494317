// Turns a raw tree into its value: gives names their meaning, does the arithmetic, and runs the ops.
#pragma once

#include <set>

#include "math/language/op.h"

namespace reckon {

// All that the ops of one request said besides their values.
struct Findings {
  std::map<std::string_view, Check> checks;  // The weakest of each op.
  Check basis = proved("");                  // How far a proof may rest on the values so far.
  Exprs conditions;
  Exprs tacit_conditions;  // Those that go without saying until a symbol gets values: a sum's bound is a count.
  std::vector<std::string> notes;
  std::optional<bool> complete;
  std::string counterexample;
  std::string picture;
  bool keeps_fractions = false;

  void note(const std::string& text);
  void state_tacit_conditions(const Expr& symbol);
};

// Puts values into the conditions so far. Fails with `unable` if one of them then does not hold.
void recheck_conditions(const Substitution& values, Findings& findings);

class Evaluator {
 public:
  void define(const std::string& name, const Expr& raw) { definitions_[name] = raw; }
  void declare(const std::string& name, Facts facts) { declared_[name] = facts; }
  bool is_defined(const std::string& name) const { return definitions_.contains(name); }
  bool is_declared(const std::string& name) const { return declared_.contains(name); }

  Expr evaluate(const Expr& raw);  // The result of an outermost op may be raw.
  Expr evaluate_with(const Expr& raw, const Substitution& values);
  // Runs the ops that were waiting for numbers, such as mod(n, 3) once n has been replaced.
  Expr resolve(const Expr& e);
  // Makes text of the bare names in a list of vertices or of edges, unless `vars` gives them a value.
  Expr with_names_as_text(const Expr& raw) const;
  // Decodes a call's arguments, for a test of the op's check.
  Args arguments_of(const Expr& raw_call);

  Findings findings;
  Exprs given_conditions;  // Those that the inputs came with.

 private:
  using Scope = std::map<std::string, Expr>;
  Expr value_of(const Expr& raw) { return canonical(evaluate(raw)); }
  Expr lookup(const std::string& name);
  void take_denominator(const Expr& below);
  Expr arithmetic(const Expr& raw);
  Expr function(const Expr& raw);
  Expr apply(const Op& op, const Expr& raw);
  void require_allowed_values(const Op& op, const Args& args) const;
  Expr record(const Op& op, Answer answer);
  void bind(const Op& op, const std::vector<std::optional<Expr>>& given, Args& args);
  Args decode(const Op& op, const Expr& raw);
  Expr decode_value(const Op& op, const Parameter& parameter, const Expr& raw);
  Expr symbol(const std::string& name, Facts extra = 0) const;

  std::map<std::string, Expr> definitions_;
  std::map<std::string, Facts> declared_;
  std::set<std::string> expanding_;
  Scope bound_;
  Exprs denominators_;
  Exprs applied_;  // In the arguments of the op at hand.
  bool allows_functions_ = false;
  int depth_ = 0;
};

// Puts the arguments of a raw call in the order of the op's parameters.
std::vector<std::optional<Expr>> match_arguments(const Op& op, const Expr& raw);
std::string usage(const Op& op);  // As "limit(expr, var, point, [dir])".

// + * and ^ where some operands are lists or matrices.
Expr list_arithmetic(Kind kind, const Exprs& operands);

}  // namespace reckon
