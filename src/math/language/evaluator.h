// Turns a raw tree into a judgement: gives names their meaning, does the arithmetic, and runs the ops. It knows no op
// by name. All that it needs of one is in the kinds and traits of its parameters.
#pragma once

#include "math/language/op.h"
#include "math/syntax/parse.h"

namespace reckon {

// A raw tree that holds only under these raw conditions, as an earlier result does.
Expr under_conditions(const Expr& raw, const Exprs& conditions);
Expr as_evaluated(const Expr& value);  // A raw tree that gives this value, and is not looked into.
bool is_evaluated(const Expr& raw);
Expr without_conditions(const Expr& raw);  // For showing it.

// What the evaluator leaves to the layer above it: a program's definitions, comprehensions and operations on lists.
class Interpreter {
 public:
  virtual ~Interpreter() = default;
  virtual bool runs(const Expr& raw) const = 0;
  virtual Expr run(const Expr& raw, const Frame& frame, Grounds& grounds) = 0;
};

class Evaluator {
 public:
  explicit Evaluator(const Catalog& catalog) : catalog_(catalog) {}

  const Catalog& catalog() const { return catalog_; }
  void define(const std::string& name, const Expr& raw) { definitions_[name] = raw; }
  void declare(const std::string& name, Facts facts) { declared_[name] = facts; }
  void declare_function(const std::string& name) { unknown_functions_.insert(name); }
  bool is_declared_function(const std::string& name) const { return unknown_functions_.contains(name); }
  const std::map<std::string, Expr>& definitions() const { return definitions_; }
  bool is_defined(const std::string& name) const { return definitions_.contains(name); }
  bool is_declared(const std::string& name) const { return declared_.contains(name); }

  Judgement evaluate(const Expr& raw, const Frame& frame);  // The result of an outermost op may be raw.
  Judgement resolve(const Expr& e, const Frame& frame);     // See Question::resolve.

  // Binds the op's variables and evaluates its arguments.
  Call prepare(const Op& op, const Expr& raw, const Frame& outer);

  // Makes text of the bare names in a list of vertices or of edges, unless `vars` gives them a value.
  Expr with_names_as_text(const Expr& raw, const Frame& frame) const;

  Grounds of_inputs;  // Of the earlier results that the request was given, but for their conditions.
  Habits habits;      // Of all the texts of the request.
  Interpreter* interpreter = nullptr;
  // Gives the indices and the unknown functions in a raw condition of `assume` their meaning.
  Expr (*with_indices_read)(const Expr& raw, Evaluator& evaluator) = nullptr;

 private:
  // Each of these adds the grounds of its value to those of the value that it is a part of.
  Expr term(const Expr& raw, const Frame& frame, Grounds& grounds);
  Expr value_of(const Expr& raw, const Frame& frame, Grounds& grounds) { return canonical(term(raw, frame, grounds)); }
  Exprs values_of(const Exprs& raw, const Frame& frame, Grounds& grounds);
  Expr lookup(const std::string& name, const Frame& frame, Grounds& grounds);
  Expr arithmetic(const Expr& raw, const Frame& frame, Grounds& grounds);
  Exprs operands_of(const Expr& raw, const Frame& frame, Grounds& grounds);
  Expr on_lists(const Expr& raw, const Exprs& operands, const Frame& frame, Grounds& grounds);
  Expr entry_by_entry(const Expr& raw, const Exprs& operands, const Frame& frame, Grounds& grounds);
  Expr linear_product(const Expr& raw, const Frame& frame, Grounds& grounds);
  Expr function(const Expr& raw, const Frame& frame, Grounds& grounds);
  Expr connective(const Expr& raw, const Frame& frame, Grounds& grounds);
  void admit_unknown_function(const Expr& raw, const Frame& frame, Grounds& grounds) const;
  Expr member_of_family(const Expr& raw, const Frame& frame, Grounds& grounds);
  Expr of_whole_numbers(const Op& op, const Expr& raw, const Frame& frame, Grounds& grounds);
  Expr branches(const Expr& raw, const Frame& frame, Grounds& grounds);
  Expr earlier_result(const Expr& raw, const Frame& frame, Grounds& grounds);
  Expr apply(const Op& op, const Expr& raw, const Frame& frame, Grounds& grounds);

  void bind(const Op& op, Call& call) const;
  void infer_variables(const Op& op, Call& call);
  Expr decode(const Op& op, const Parameter& parameter, const Expr& raw, const Frame& frame, Grounds& grounds);
  void require_allowed_values(const Call& call) const;
  Facts assumed_of(const std::string& name) const;

  const Catalog& catalog_;
  std::map<std::string, Expr> definitions_;
  std::map<std::string, Facts> declared_;
  std::set<std::string> unknown_functions_;
  int depth_ = 0;
};

}  // namespace reckon
