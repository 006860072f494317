// An op is declared once: its decoding, its help, its reference page and the tests of its examples all come from that.
// It is a list of methods and a check. An answer that its check refutes is never returned; the next method is tried.
#pragma once

#include <any>

#include "math/evidence/check.h"
#include "math/term/walk.h"

namespace reckon {

class Evaluator;

constexpr std::string_view kDistributionNames =
    "normal uniform exponential student_t chi_squared f_distribution gamma_distribution beta_distribution "
    "binomial_distribution poisson geometric";

enum class Takes : std::uint8_t {
  any,
  scalar,
  integer,
  list,  // Of scalars.
  matrix,
  word,       // A keyword, quoted or not.
  variable,   // A name that the op binds. It may be left out if the first argument has just one symbol.
  variables,  // One such name, or a list of them.
  unknowns,   // The same, but never replaced by `vars` afterwards.
  functions,  // Unknown functions, as y(x) or a list of them.
  distribution,
  graph,  // graph(...), a list of edges, or the text of an edge list.
  names,  // A list in which bare names, even e and pi, are text.
  held,   // Not evaluated: the op does that itself.
};

struct Parameter {
  std::string name;
  Takes takes = Takes::scalar;
  bool optional = false;
  std::string fallback;  // The value of an optional parameter that is left out, if it has one.
};

struct Answer {
  Answer(Expr value) : value(std::move(value)) {}

  Expr value;
  Exprs conditions;
  std::vector<std::string> notes;
  std::optional<bool> complete;
  std::string counterexample;
  std::string picture;  // A gnuplot script.
  // For a method whose work is its own certificate, or that has already run the op's check.
  std::optional<Check> check;
  bool keeps_fractions = false;  // Even though the input was decimal.
  bool exact = false;            // It came by exact rules, so a proof may rest on it even if its check was numerical.
};

inline Answer checked(Expr value, Check check) {
  Answer answer(std::move(value));
  answer.check = std::move(check);
  return answer;
}

struct Args {
  Evaluator& evaluator;
  std::vector<std::optional<Expr>> values;  // In the order of the parameters.
  Exprs written;                            // The arguments that were given, before evaluation.
  Exprs denominators;                       // Everything that the arguments divide by, even where that cancelled.
  Exprs applied;                            // The functions and roots in the arguments, likewise.
  Check basis = proved("");                 // The weakest check of the ops inside the arguments.
  mutable std::any memo = {};               // Work that a method leaves for later methods and for the check.

  bool has(size_t index) const { return values.at(index).has_value(); }
  const Expr& operator[](size_t index) const;
  const Integer& integer(size_t index) const { return (*this)[index].integer(); }
  long within(size_t index, long least, long most) const;  // Fails if it is out of that range.
  const std::string& word(size_t index, std::string_view choices) const;
};

using Method = std::function<std::optional<Answer>(const Args&)>;
using Checker = std::function<Check(const Args&, const Expr& answer)>;

struct Example {
  std::string_view input;
  std::string_view result;
};

struct Op {
  std::string_view name;
  // Parameters as "name:kind". The kind is scalar unless given; "?" marks an optional one, and "=x" its value.
  std::string_view signature;
  std::string_view doc;
  std::vector<Example> examples;
  std::vector<Method> methods;
  Checker check = nullptr;  // Null only if every method sets Answer::check.
  std::string_view keywords = {};

  std::string_view area = {};
  std::vector<Parameter> parameters = {};
};

class Catalog {
 public:
  void add(std::string_view area, std::vector<Op> ops);
  const Op* find(std::string_view name) const;
  const std::vector<Op>& ops() const { return ops_; }

 private:
  std::vector<Op> ops_;
  std::map<std::string_view, size_t> index_;
};

const Catalog& catalog();  // Every op. Nothing registers itself: ops/all.cpp lists the areas.

Answer run(const Op& op, const Args& args);  // Its `check` is set.

}  // namespace reckon
