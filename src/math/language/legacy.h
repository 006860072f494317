// Runs the ops that have no typed declaration yet. Nothing that they say is `proved`.
#pragma once

#include <any>
#include "base/scoped.h"
#include "math/language/evaluator.h"

namespace reckon {

struct Findings {
  Check basis = exactly("");
  Exprs conditions;
  Exprs tacit_conditions;
  std::vector<std::string> notes;
  void note(const std::string& text) { notes.push_back(text); }
  void state_tacit_conditions(const Expr& symbol);
};
void recheck_conditions(const Substitution& values, Findings& findings);

struct LegacyEvaluator {
  const Question& question;
  Findings findings = {};
  Exprs given_conditions = {};
  Expr evaluate(const Expr& raw) { return evaluate_with(raw, {}); }
  Expr evaluate_with(const Expr& raw, const Substitution& values) { return take(question.judge(raw, values)); }
  Expr resolve(const Expr& e) { return take(question.resolve(e)); }
  bool is_declared(const std::string& name) const { return question.is_declared(Expr::symbol(name)); }
  Expr take(Judgement judgement);
};

struct Answer {
  Answer(Expr value) : value(std::move(value)) {}
  Expr value;
  Exprs conditions;
  std::vector<std::string> notes;
  std::optional<bool> complete;
  std::string counterexample;
  std::string picture;
  std::optional<Check> check;
  bool keeps_fractions = false;
  bool exact = false;
};

inline Answer checked(Expr value, Check check) {
  Answer answer(std::move(value));
  answer.check = std::move(check);
  return answer;
}

struct Args {
  LegacyEvaluator& evaluator;
  const Scope& scope;
  std::vector<std::optional<Expr>> values;
  Exprs written = {};
  Exprs denominators = {};
  Exprs applied = {};
  Check basis = exactly("");
  mutable std::any memo = {};

  bool has(size_t index) const { return values.at(index).has_value(); }
  const Expr& operator[](size_t index) const;
  const Integer& integer(size_t index) const { return (*this)[index].integer(); }
  long within(size_t index, long least, long most) const { return in_range(integer(index), least, most); }
  const std::string& word(size_t index, std::string_view choices) const;
};

using Method = std::function<std::optional<Answer>(const Args&)>;
using Checker = std::function<Check(const Args&, const Expr& answer)>;

struct LegacyOp {
  std::string_view name;
  std::string_view signature;
  std::string_view doc;
  std::vector<Example> examples;
  std::vector<Method> methods;
  Checker check = nullptr;
  std::string_view keywords = {};
};

std::vector<Op> from_legacy(const std::vector<LegacyOp>& ops);
const Catalog& catalog();

// Shared by ops of more than one area.

}  // namespace reckon
