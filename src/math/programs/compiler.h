// Compiles a raw tree once into closures, in which each bound name is a slot. They do loops, lists and arithmetic on
// exact numbers themselves, and give all else to the evaluator, so a program and a formula cannot disagree.
#pragma once

#include "math/programs/code.h"

namespace reckon::programs {

using Assignment = std::function<void(Run&, const Value&)>;

class Compiler {
 public:
  explicit Compiler(Program& program) : program_(program) {}

  const Program& program() const { return program_; }
  size_t slots() const { return slots_; }
  // Gives the name the next slot, from here on. With `may_be_unbound`, an empty slot leaves the name its own meaning.
  size_t bind(const std::string& name, bool may_be_unbound = false);
  Assignment bind_pattern(const Expr& pattern);

  Code code(const Expr& raw);
  Codes codes(const Exprs& raw);
  Code by_evaluator(const Expr& raw);

  Test test(const Expr& raw);                       // conditions.cpp
  Stream stream(const Expr& raw, Reading reading);  // streams.cpp

 private:
  struct Binding {
    std::string name;
    size_t slot;
    bool may_be_unbound;
  };

  const Binding* find(const std::string& name);
  Code uncached(const Expr& raw);
  Code name(const Expr& symbol);
  Code call_of(const std::string& name, Codes arguments);
  Stream generator(const Expr& raw, size_t clause, Reading reading);

  Program& program_;
  std::vector<Binding> bindings_;
  size_t slots_ = 0;
  size_t lowest_used_ = SIZE_MAX;  // Of the slots that the code so far reads.
};

// Each of these gives nothing for a tree of another kind.
std::optional<Code> compile_arithmetic(const Expr& raw, Compiler& compiler);
std::optional<Code> compile_on_whole_numbers(const Expr& raw, Compiler& compiler);
std::optional<Code> compile_condition(const Expr& raw, Compiler& compiler);
std::optional<Code> compile_builtin(const Expr& raw, Compiler& compiler);
std::optional<Stream> compile_builtin_stream(const Expr& raw, Reading reading, Compiler& compiler);
Code compile_index(const Expr& raw, Compiler& compiler);

bool is_builtin(const Expr& raw);

}  // namespace reckon::programs
