#include "math/language/legacy.h"

#include <algorithm>
#include "base/failure.h"
#include "base/text.h"
#include "math/language/binders.h"
#include "math/term/algebra.h"
#include "math/term/facts.h"
#include "math/term/print.h"

namespace reckon {
namespace {

struct LegacyQuestion : Question {
  explicit LegacyQuestion(Call& call) : Question(call), args{evaluator, call.frame.scope, {}} {
    for (const Argument& argument : call.arguments) {
      args.values.push_back(argument.value);
      args.written.push_back(argument.written.value_or(0));
    }
    args.denominators = denominators();
    args.applied = given.hypotheses.with({Role::real});
    if (given.status() == Status::unchecked) args.basis = unchecked("");
  }
  mutable LegacyEvaluator evaluator{*this};
  Args args;
  mutable std::optional<Check> check;
};

Parameter read_parameter(std::string_view op, std::string_view text) {
  static const std::vector<std::string> kinds = split(
      "any scalar integer digits list matrix word variable variables unknowns functions bound point value distribution "
      "graph names held",
      ' ');
  Parameter p;
  if (const size_t mark = text.find_first_of("?="); mark != std::string_view::npos) {
    p.optional = true;
    p.fallback = text.substr(mark + 1);
    text = text.substr(0, mark);
  }
  const size_t colon = text.find(':');
  p.name = text.substr(0, colon);
  if (colon != std::string_view::npos)
    p.takes = static_cast<Takes>(std::ranges::find(kinds, text.substr(colon + 1)) - kinds.begin());
  if (is_word_of(p.name, "lower upper") && !op.starts_with("plot")) p.takes = Takes::bound;
  if (p.name == "point") p.takes = Takes::point;
  if (p.name == "value") p.takes = Takes::value;
  if (p.name == "digits") p.takes = Takes::digits;
  p.traits.gathers = p.name == "data";
  p.traits.takes_solutions = op == "plot_data";
  p.traits.has_unknown_functions = op == "diff";
  p.traits.one_unless_list = op == "solve";
  if (op == "rsolve") p.traits.usual_variable = "n";
  if (is_word_of(op, "sum product rsolve")) p.traits.facts = [](Facts f, const Arguments&) { return f | kInteger; };
  if (op == "residue") p.traits.facts = [](Facts, const Arguments&) { return Facts{0}; };
  if (op == "solve") {
    p.traits.facts = [](Facts f, const Arguments& a) {
      return lower_case(a[2].value.value_or(0).name()).starts_with("integer") ? f | kInteger : f;
    };
  }
  if (op == "integrate") {
    p.traits.facts = [](Facts f, const Arguments& a) {
      return a[2].value.value_or(-1).known(kNonnegative) && a[3].value.value_or(-1).known(kNonnegative) ? f | kPositive
                                                                                                        : f;
    };
  }
  return p;
}

std::optional<Candidate> run_legacy(const Method& method, const LegacyQuestion& q) {
  Findings& findings = q.evaluator.findings;
  findings = {q.args.basis, q.given.hypotheses.with({Role::stated}), q.given.hypotheses.with({Role::tacit})};
  std::optional<Answer> answer;
  try {
    answer = method(q.args);
  } catch (const Failure& failure) {
    if (failure.fault() != Fault::undefined) throw;
    q.check = tested("");
    return Candidate::no_value(failure.what());
  }
  if (!answer) return std::nullopt;
  q.check = answer->check;
  Candidate candidate(answer->value);
  candidate.conditions = answer->conditions;
  candidate.complete = answer->complete;
  candidate.remarks = {findings.notes, answer->counterexample, answer->picture, answer->keeps_fractions};
  for (const std::string& note : answer->notes) candidate.remarks.note(note);
  Hypotheses& left = candidate.inherited.emplace(q.given.hypotheses);
  left.erase_if([](const Hypothesis& h) { return h.role <= Role::tacit; });
  for (const Expr& c : findings.conditions) left.add(c);
  for (const Expr& c : findings.tacit_conditions) left.add(c, Role::tacit);
  return candidate;
}

}  // namespace

void Findings::state_tacit_conditions(const Expr& symbol) {
  for (const Expr& condition : tacit_conditions) {
    if (contains(condition, symbol) && std::ranges::count(conditions, condition) == 0) conditions.push_back(condition);
  }
  std::erase_if(tacit_conditions, [&symbol](const Expr& condition) { return contains(condition, symbol); });
}

void recheck_conditions(const Substitution& values, Findings& findings) {
  Hypotheses all;
  for (const Expr& c : findings.conditions) all.add(c);
  for (const Expr& c : findings.tacit_conditions) all.add(c, Role::tacit);
  all = all.at(values);
  findings.conditions = all.with({Role::stated});
  findings.tacit_conditions = all.with({Role::tacit});
}

Expr LegacyEvaluator::take(Judgement judgement) {
  for (const auto& [condition, role] : std::exchange(judgement.grounds.hypotheses, {})) {
    Exprs& into = role == Role::stated ? findings.conditions : findings.tacit_conditions;
    if (role <= Role::tacit && std::ranges::count(into, condition) == 0) into.push_back(condition);
  }
  if (judgement.grounds.status() == Status::unchecked) findings.basis = unchecked("");
  question.rest_on(judgement.grounds);
  return judgement.value;
}

const Expr& Args::operator[](size_t index) const {
  const std::optional<Expr>& value = values.at(index);
  if (!value) fail(Fault::bad_input, "Argument {} is missing. See compute_help.", index + 1);
  return *value;
}

const std::string& Args::word(size_t index, std::string_view choices) const {
  const std::string& text = (*this)[index].name();
  if (!is_word_of(text, choices))
    fail(Fault::bad_input, "'{}' must be one of: {}.", excerpt(text), join(split(choices, ' '), ", "));
  return text;
}

std::vector<Op> from_legacy(const std::vector<LegacyOp>& ops) {
  std::vector<Op> all;
  for (const LegacyOp& old : ops) {
    Op& op = all.emplace_back();
    op.name = old.name;
    op.doc = old.doc;
    op.examples = old.examples;
    op.keywords = old.keywords;
    op.read = [](Call& call) -> std::unique_ptr<Question> { return std::make_unique<LegacyQuestion>(call); };
    for (std::string_view rest = old.signature; !rest.empty();) {
      const size_t end = std::min(rest.find(','), rest.size());
      op.parameters.push_back(read_parameter(old.name, trim(rest.substr(0, end))));
      rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    for (const Method& method : old.methods)
      op.methods.emplace_back(
          [method](const Question& q) { return run_legacy(method, static_cast<const LegacyQuestion&>(q)); });
    op.test = [check = old.check](const Question& question, const Candidate& candidate) {
      const auto& q = static_cast<const LegacyQuestion&>(question);
      return q.check ? *q.check : check ? check(q.args, candidate.value) : unchecked("");
    };
    op.stays_symbolic = is_word_of(old.name, "mod diff graph");
    op.decides_conditions = old.name == "verify";
    if (!is_word_of(old.name, "integrate nintegrate limit minimize maximize")) continue;
    op.fate = [name = old.name](const Question& q, const Expr& c) {
      const Args& a = static_cast<const LegacyQuestion&>(q).args;
      if (name == "limit")
        return fate_near(c, a[1], a[2], a[3].name() == "+" ? 1 : a[3].name() == "-" ? -1 : 0, q.scope);
      if (name.ends_with("ize"))
        return fate_throughout(c, a[1], a.values[2].value_or(-infinity()), a.values[3].value_or(infinity()), q.scope);
      return a.has(2) && a.has(3) ? fate_almost_everywhere(c, a[1], a[2], a[3], q.scope) : Fate::kept;
    };
  }
  return all;
}

}  // namespace reckon
