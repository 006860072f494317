// The definitions of one request, and the running of all that the evaluator leaves to a program.
//
// A definition is computed when it is first used, and remembered with its grounds. So a result rests on the values that
// it used, and on no others.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include "math/programs/compiler.h"
#include "math/programs/source.h"

namespace reckon::programs {

constexpr int kDeepestCall = 20'000;

// A name, or a function with all its clauses.
struct Definition {
  struct Case {
    std::vector<std::pair<size_t, Code>> fixed;  // The arguments that must have certain values.
    std::vector<std::pair<size_t, Assignment>> named;
    Code body;
    size_t slots = 0;
  };
  struct SameArguments {
    bool operator()(const FewValues& a, const FewValues& b) const { return std::ranges::equal(a, b, Identical()); }
  };
  struct Compiled {
    Frame frame;
    std::vector<Case> cases;  // The most specific first.
    boost::unordered_flat_map<FewValues, Kept, boost::hash<FewValues>, SameArguments> values;
  };

  std::vector<const Clause*> clauses;
  std::vector<std::string> captures;  // Its free symbols, which are passed like further arguments.
  // The places of the parameters that stand beside the variable of an op, each with that variable.
  std::vector<std::pair<size_t, Expr>> beside_variables;
  bool is_recursive = false;
  std::map<long, Compiled> by_digits;
  int active_calls = 0;
  int open_choices_at_call = 0;
};

class Program : public Interpreter {
 public:
  // Takes the tree of `expr` and the functions of `vars`. It serves the evaluator for as long as it lives.
  Program(const Expr& tree, const Exprs& functions, Evaluator& evaluator, Frame frame);
  ~Program() override { evaluator().interpreter = nullptr; }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  const Expr& result() const { return source_.result; }  // The raw tree of the last statement.
  Evaluator& evaluator() const { return source_.evaluator; }

  bool runs(const Expr& raw) const override;
  Expr run(const Expr& raw, const Frame& frame, Grounds& grounds) override;

  bool defines(const std::string& name) const { return definitions_.contains(name); }
  Definition& definition(const std::string& name, size_t arguments);  // Fails if it takes another number.
  Names names_needed_by(const Expr& raw) const;  // Its free names, and what their definitions capture.
  Value call(Definition& definition, FewValues arguments, Run& caller);

  int open_choices = 0;  // How many choices around the code at hand could not be decided.

 private:
  Definition::Compiled& compiled(Definition& definition, long digits);
  Definition::Case compile(const Clause& clause, const Definition& definition);
  Value computed(Definition& definition, const Definition::Compiled& code, const FewValues& arguments, Ledger& ledger);
  Value without_capture(Definition& definition, FewValues arguments, const Substitution& renamed, Run& caller);
  void require_stack() const;

  Source source_;
  Frame frame_;
  std::map<std::string, Definition> definitions_;
  int depth_ = 0;
  std::uintptr_t lowest_frame_;  // The stack grows down.
};

}  // namespace reckon::programs
