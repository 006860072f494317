// An op is declared once: its decoding, its help, its reference page and the tests of its examples all come from that.
//
// Its methods propose, and cannot name a status. For each candidate in turn, the op's `statement` says what it would
// mean for it to be right. If the kernel proves just that, the answer is `proved`. Otherwise `test` takes a second
// route, which makes it `tested` or `unchecked`, or refutes it, and then the next method is tried.
#pragma once

#include <functional>
#include <memory>
#include "math/kernel/proof.h"
#include "math/language/question.h"

namespace reckon {

struct Candidate {
  Candidate(Expr value) : value(std::move(value)) {}
  // The claim that the question has no answer. If it passes the check, the call fails as `undefined` with this message.
  static Candidate no_value(std::string message);
  bool has_value() const { return why_none.empty(); }

  Expr value;
  Exprs conditions = {};
  Exprs tacit_conditions = {};
  std::optional<bool> complete = {};  // For a set.
  // What the method knows of why it is right. The statement may use the witnesses, as "there is a u with ...".
  Exprs witnesses = {};
  Proof proof = {};
  Remarks remarks = {};
  // What is left of the arguments' hypotheses, if the method has met some of them or has put values into them.
  std::optional<Hypotheses> inherited = {};
  std::string why_none = {};
};

// It must imply all that the candidate claims: its value, its form, its completeness. That step is trusted, so it is
// kept plain, and does no search. The kernel is given the candidate's conditions as hypotheses.
struct Statement {
  Expr proposition;
  std::string in_words;  // For `check.method`.
};

// What a binder does with a hypothesis on its own variable.
enum class Fate : std::uint8_t { kept, discharged, unmet };

struct Example {
  std::string_view input;
  std::string_view result;
};

template <typename Q>
struct Declaration {
  std::string_view name;
  std::string_view doc;
  std::vector<Example> examples;
  std::string_view keywords = {};
  // A method declines by giving nothing, or by failing as `unable`. If it fails as `undefined` it has only stumbled.
  std::vector<std::function<std::optional<Candidate>(const Q&)>> methods;
  std::function<std::optional<Statement>(const Q&, const Candidate&)> statement = nullptr;
  // Looks for a proof of the statement, where the candidate brings none and the empty one will not do.
  std::function<std::optional<Proof>(const Q&, const Candidate&, const Statement&)> certify = nullptr;
  // With none, a candidate that is not proved is withheld.
  std::function<Check(const Q&, const Candidate&)> test = nullptr;
  std::function<Fate(const Q&, const Expr& condition)> fate = nullptr;
  bool always_tested = false;       // The kernel's rule is much like the method, so the test may veto a proof.
  bool stays_symbolic = false;      // A call of it may be left in a result.
  bool decides_conditions = false;  // A request that is just a condition with no symbols is put to this op.
};

struct Op : Declaration<Question> {
  std::unique_ptr<Question> (*read)(Call& call);
  std::vector<Parameter> parameters;
  std::string_view area = {};
};

// Forgets the type of the question, for the catalog.
template <typename Q, typename Result, typename... Rest>
std::function<Result(const Question&, Rest...)> on_any_question(std::function<Result(const Q&, Rest...)> typed) {
  if (!typed) return nullptr;
  return
      [typed = std::move(typed)](const Question& q, Rest... rest) { return typed(static_cast<const Q&>(q), rest...); };
}

template <typename Q>
Op declare(Declaration<Q> own) {
  Call listing;
  const Q parameters(listing);
  Op op{{own.name,
         own.doc,
         std::move(own.examples),
         own.keywords,
         {},
         on_any_question(std::move(own.statement)),
         on_any_question(std::move(own.certify)),
         on_any_question(std::move(own.test)),
         on_any_question(std::move(own.fate)),
         own.always_tested,
         own.stays_symbolic,
         own.decides_conditions},
        [](Call& call) -> std::unique_ptr<Question> { return std::make_unique<Q>(call); },
        std::move(listing.parameters)};
  for (auto& method : own.methods) op.methods.push_back(on_any_question(std::move(method)));
  return op;
}

std::string usage(const Op& op);  // As "limit(expr, var, point, [dir])".

class Catalog {
 public:
  void add(std::string_view area, std::vector<Op> ops);
  const Op* find(std::string_view name) const;
  const std::vector<Op>& ops() const { return ops_; }

 private:
  std::vector<Op> ops_;
  std::map<std::string_view, size_t> index_;
};

}  // namespace reckon
