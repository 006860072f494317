// Feeds each op's check what its methods would never propose.
//
// Each row of forgeries/ gives an answer that must be refuted: a value or "undefined", and then any of ";; complete",
// ";; partial", ";; if CONDITION" and ";; witness VALUE". With ";; untested" the check may say `unchecked` instead, and
// with ";; needs CONDITION" it may pass the answer, but only by adding that condition.
#include "math/areas/claims/single_claim.h"
#include "math/language/answering.h"
#include "rows.h"
#include "support.h"

namespace reckon {
namespace {

// One call of an op, with its arguments evaluated as they are in a request.
class Hearing {
 public:
  explicit Hearing(std::string_view text, std::string_view assume = "", const Op* op = nullptr)
      : input_(evaluator_, {{"assume", assume}}, {}),
        tree_(input_.read(json::value(text))),
        op_(op != nullptr ? *op : *catalog().find(tree_.name())),
        call_(evaluator_.prepare(op_, tree_, input_.frame())),
        question_(op_.read(call_)) {}

  std::optional<Verdict> check(const Candidate& candidate) {
    return check_candidate(op_, call_, *question_, candidate);
  }

  // A check that cannot even read the candidate has not passed it.
  bool passes(const Candidate& candidate) {
    const auto verdict = unless_refused([&] { return check(candidate); });
    return verdict && verdict->warrant.status() != Status::unchecked;
  }

  Candidate first_that_passes() {
    for (const auto& method : op_.methods) {
      const auto candidate = unless_refused([&] { return method(*question_); });
      if (candidate && passes(*candidate)) return *candidate;
    }
    throw std::logic_error("No candidate passes.");
  }

  // In the question's own symbols. After "raw ", a product keeps its factors apart, as in 2*(x + 1) or 2^2*3.
  Expr term(const std::string& text) {
    const auto [mark, rest] = around(text, " ");
    return mark == "raw" ? with_shape(input_.read(json::value(rest))) : value_of(input_.read(json::value(text)));
  }

 private:
  Expr value_of(const Expr& raw) {
    Frame frame = call_.frame;
    frame.allows_functions = true;
    return canonical(evaluator_.evaluate(raw, frame).value);
  }

  Expr with_shape(const Expr& raw) {
    if (raw.is(Kind::pow) && !raw.has_symbols()) return Expr::raw(Kind::pow, {value_of(raw[0]), value_of(raw[1])});
    if (!raw.is(Kind::mul)) return value_of(raw);
    return Expr::raw(Kind::mul, mapped(raw.args(), [this](const Expr& factor) { return with_shape(factor); }));
  }

  Evaluator evaluator_{catalog()};
  Input input_;
  Expr tree_;
  const Op& op_;
  Call call_;
  std::unique_ptr<Question> question_;
};

// The last value in the answer is off by one if it is whole, and by a part in 10^12 otherwise.
Expr spoiled(const Expr& e) {
  if (e.is(Kind::constant) && is_condition(e)) return call("not", {e});
  if (e.is(Kind::text)) return Expr::text(e.name() + "'");
  if (is_infinite(e)) return -e;
  if (is_scalar(e)) return e.is_integer() ? e + 1 : e * (1 + pow(10, -12));
  Exprs args = e.args();
  if (args.empty()) return list({1});
  args.back() = spoiled(args.back());
  return call(e.name(), args);
}

// A multiple of a general solution is as general, so it is shifted instead.
Expr near_miss(const Op& op, const Expr& right) {
  const bool is_general = op.name == "dsolve" && right.is_call("=");
  return is_general ? equation(right[0], right[1] + pow(10, -12)) : spoiled(right);
}

class Examples : public testing::TestWithParam<std::string> {};

TEST_P(Examples, DoNotPassOnceSpoiled) {
  const Op& op = *catalog().find(GetParam());
  int tried = 0;
  for (const Example& example : op.examples) {
    if (!example.input.starts_with(GetParam() + "(")) continue;
    SCOPED_TRACE(example.input);
    start_request();
    Hearing hearing(example.input);
    const Candidate right = hearing.first_that_passes();
    const Expr value = canonical(right.value);
    const auto passes_with = [&](const Expr& other) {
      Candidate changed = right;
      changed.value = other;
      return hearing.passes(changed);
    };
    EXPECT_FALSE(passes_with(near_miss(op, value))) << "a wrong value";
    EXPECT_FALSE(hearing.passes(Candidate::no_value("It has none."))) << "no value";
    if (value.is_list() && value.size() > 0 && right.complete != false) {
      EXPECT_FALSE(passes_with(list(Exprs(value.args().begin(), value.args().end() - 1)))) << "a member less";
    }
    ++tried;
  }
  EXPECT_GT(tried, 0);
}

std::vector<std::string> names_of_checked_ops() {
  std::vector<std::string> names;
  for (const Op& op : catalog().ops()) {
    if (op.area != "Pictures" && !op.methods.empty()) names.emplace_back(op.name);
  }
  return names;
}

INSTANTIATE_TEST_SUITE_P(All, Examples, testing::ValuesIn(names_of_checked_ops()),
                         [](const auto& info) { return info.param; });

class Forgeries : public testing::TestWithParam<std::string> {};

TEST_P(Forgeries, AreRefuted) {
  const std::vector<Row> rows = rows_of("forgeries", GetParam());
  EXPECT_FALSE(rows.empty());
  for (const Row& row : rows) {
    SCOPED_TRACE(row.line);
    start_request();
    // verify has each single claim checked by an op of its own.
    Hearing hearing(row.input, row.assume, row.input.starts_with("verify(") ? &single_claim_op() : nullptr);
    auto [value, marks] = around(row.expected, " ;; ");
    Candidate forged = value == "undefined" ? Candidate::no_value("It has none.") : Candidate(hearing.term(value));
    bool may_be_unchecked = false;
    std::string needed;
    for (std::string mark; !marks.empty();) {
      std::tie(mark, marks) = around(marks, " ;; ");
      const auto [word, rest] = around(mark, " ");
      ASSERT_TRUE(is_word_of(word, "complete partial if witness untested needs"));
      if (word == "complete" || word == "partial") forged.complete = word == "complete";
      if (word == "if") forged.conditions.push_back(hearing.term(rest));
      if (word == "witness") forged.witnesses.push_back(hearing.term(rest));
      if (word == "needs") needed = rest;
      may_be_unchecked |= word == "untested";
    }
    const std::optional<Verdict> verdict = hearing.check(forged);
    if (!verdict || (may_be_unchecked && verdict->warrant.status() == Status::unchecked)) continue;
    const Exprs stated = verdict->hypotheses.with({Role::stated});
    EXPECT_TRUE(std::ranges::any_of(stated, [&needed](const Expr& c) { return to_text(c) == needed; }))
        << "it passed: " << verdict->warrant.method();
  }
}

INSTANTIATE_TEST_SUITE_P(All, Forgeries, testing::ValuesIn(tables_of("forgeries")),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace reckon
