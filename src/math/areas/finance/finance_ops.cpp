#include "base/text.h"
#include "math/areas/finance/cash_flows.h"
#include "math/areas/finance/ops.h"
#include "math/areas/finance/yields.h"
#include "math/evidence/sampling.h"
#include "math/term/algebra.h"
#include "math/term/facts.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr Traits kTimesOfPayment = {.choices = "0 1 end begin"};
constexpr const char* kBalances = "with it, all flows come to 0 at the end";

bool is_in_advance(const std::string& type) { return is_word_of(type, "1 begin"); }

// A decimal that is only shown rounded.
Expr unrounded(const Expr& e) { return e.is(Kind::decimal) && e.radius() == 0 ? Expr(e.value()) : e; }

struct Payment : Question {
  using Question::Question;
  Expr rate = required("rate", takes::scalar);
  Expr nper = required("nper", takes::scalar);
  Expr pv = required("pv", takes::scalar);
  Expr fv = defaulted("fv", takes::scalar, "0");
  std::string type = defaulted("type", takes::word, "0", kTimesOfPayment);
  Annuity with(const Expr& pmt) const { return {rate, nper, pmt, pv, fv, is_in_advance(type)}; }
};

struct PresentValue : Question {
  using Question::Question;
  Expr rate = required("rate", takes::scalar);
  Expr nper = required("nper", takes::scalar);
  Expr pmt = defaulted("pmt", takes::scalar, "0");
  Expr fv = defaulted("fv", takes::scalar, "0");
  std::string type = defaulted("type", takes::word, "0", kTimesOfPayment);
  Annuity with(const Expr& pv) const { return {rate, nper, pmt, pv, fv, is_in_advance(type)}; }
};

struct FutureValue : Question {
  using Question::Question;
  Expr rate = required("rate", takes::scalar);
  Expr nper = required("nper", takes::scalar);
  Expr pmt = defaulted("pmt", takes::scalar, "0");
  Expr pv = defaulted("pv", takes::scalar, "0");
  std::string type = defaulted("type", takes::word, "0", kTimesOfPayment);
  Annuity with(const Expr& fv) const { return {rate, nper, pmt, pv, fv, is_in_advance(type)}; }
};

struct Periods : Question {
  using Question::Question;
  Expr rate = required("rate", takes::scalar);
  Expr pmt = required("pmt", takes::scalar);
  Expr pv = required("pv", takes::scalar);
  Expr fv = defaulted("fv", takes::scalar, "0");
  std::string type = defaulted("type", takes::word, "0", kTimesOfPayment);
  Annuity with(const Expr& nper) const { return {rate, nper, pmt, pv, fv, is_in_advance(type)}; }
  // The balance is linear in this: the growth over all periods, or with no interest their number.
  Expr balance_at(const Expr& progress) const {
    return rate == 0 ? with(progress).balance(1) : with(0).balance(progress);
  }
};

struct InterestRate : Question {
  using Question::Question;
  Expr nper = required("nper", takes::scalar);
  Expr pmt = required("pmt", takes::scalar);
  Expr pv = required("pv", takes::scalar);
  Expr fv = defaulted("fv", takes::scalar, "0");
  std::string type = defaulted("type", takes::word, "0", kTimesOfPayment);
  Expr guess = defaulted("guess", takes::scalar, "1/10");
  Annuity with(const Expr& rate) const {
    return {rate, nper, unrounded(pmt), unrounded(pv), unrounded(fv), is_in_advance(type)};
  }
  bool is_lump_sum() const { return pmt == 0 && pv != 0 && nper.known(kPositive) && (-fv / pv).known(kPositive); }
};

struct NetPresentValue : Question {
  using Question::Question;
  Expr rate = required("rate", takes::scalar);
  Exprs flows = required("values", takes::list);
};

struct InternalRate : Question {
  using Question::Question;
  Exprs flows = required("values", takes::list, {.gathers = true});
  Expr guess = defaulted("guess", takes::scalar, "1/10");
};

Expr balance_of(const Annuity& annuity) { return annuity.balance(annuity.growth()); }

Exprs nonzero_formulas(Exprs denominators) {
  std::erase_if(denominators, [](const Expr& e) { return !e.has_symbols() || e.known(kNonzero); });
  return mapped(denominators, [](const Expr& e) { return relation("!=", e, 0); });
}

// The balance is linear in each sum of money.
template <typename Q>
Candidate by_balancing(const Q& q) {
  Remarks remarks;
  require_rate(q.rate, remarks);
  if (q.nper.has_infinity() || q.nper.known(kNegative))
    fail(Fault::bad_input,
         "nper is a finite number of periods, and not negative. For a perpetuity, divide the payment by the rate.");
  const Annuity unit{q.rate,
                     q.nper,
                     std::is_same_v<Q, Payment>,
                     std::is_same_v<Q, PresentValue>,
                     std::is_same_v<Q, FutureValue>,
                     is_in_advance(q.type)};
  const Expr weight = balance_of(unit);
  if (weight == 0) fail(Fault::bad_input, "With no periods there are no payments.");
  Candidate answer = as_decimal(-balance_of(q.with(0)) / weight, q.scope, std::move(remarks));
  answer.conditions = nonzero_formulas({q.rate, std::is_same_v<Q, Payment> ? q.nper : 1});
  return answer;
}

template <typename Q>
std::optional<Statement> balances(const Q& q, const Candidate& answer) {
  return shows_solution(
      answer, [&q](const Expr& value) { return equation(balance_of(q.with(value)), 0); }, kBalances);
}

// The kernel proves no identity that holds a rounded decimal, as the result of another of these ops is.
Check test_rounded(const Candidate& answer, const Scope& scope, const std::function<Expr(const Expr&)>& gap) {
  if (!answer.has_value() || answer.witnesses.empty() || !answer.witnesses[0].has_decimals()) return refuted();
  return test_equal(gap(answer.value), 0, scope);
}

template <typename Q>
Check test_balance(const Q& q, const Candidate& answer) {
  return test_rounded(answer, q.scope, [&q](const Expr& value) { return balance_of(q.with(value)); });
}

Candidate by_logarithms_of_growth(const Periods& q) {
  Remarks remarks;
  require_rate(q.rate, remarks);
  const Expr slope = q.balance_at(1) - q.balance_at(0);
  if (slope == 0 && q.balance_at(0) == 0)
    fail(Fault::bad_input, "The balance never changes, so any number of periods will do.");
  const Expr progress = slope == 0 ? 0 : -q.balance_at(0) / slope;
  if (slope == 0 || (q.rate != 0 && decide(relation("<=", progress, 0)) == true))
    return Candidate::no_value(
        "The balance never gets there: the payment may not cover the interest. What is paid is negative, and what is "
        "received positive.");
  const Expr periods = q.rate == 0 ? progress : log(progress) / log(1 + q.rate);
  if (periods.known(kNegative))
    remarks.note("It is negative, so it lies in the past. Check the signs: what is paid is negative.");
  Candidate answer = as_decimal(periods, q.scope, std::move(remarks));
  answer.witnesses.push_back(progress);
  answer.conditions = nonzero_formulas({q.rate});
  if (q.rate != 0 && progress.has_symbols()) answer.conditions.push_back(relation(">", progress, 0));
  return answer;
}

std::optional<Statement> takes_so_many_periods(const Periods& q, const Candidate& answer) {
  if (!answer.has_value()) {
    const Expr start = q.balance_at(0);
    const Expr slope = q.balance_at(1) - start;
    const Expr never = q.rate == 0 ? equation(slope, 0) : relation(">=", start * slope, 0);
    return Statement{call("and", {never, relation(">", start * start + slope * slope, 0)}),
                     "no growth brings the balance to 0"};
  }
  if (answer.witnesses.size() != 2) return std::nullopt;
  const Expr& progress = answer.witnesses[1];
  const auto reaches = [&](const Expr& n) {
    const Expr is_progress =
        q.rate == 0 ? equation(n, progress)
                    : call("and", {relation(">", progress, 0), equation(n * log(1 + q.rate), log(progress))});
    return call("and", {is_progress, equation(q.balance_at(progress), 0)});
  };
  return shows_solution(answer, reaches, kBalances);
}

Candidate by_yield_of_annuity(const InterestRate& q) {
  if (q.is_lump_sum()) return as_decimal(pow(-q.fv / q.pv, 1 / q.nper) - 1, q.scope, {});
  return yield_of(q.with(0).flows(), q.guess, q.scope);
}

std::optional<Statement> is_rate_of_annuity(const InterestRate& q, const Candidate& answer) {
  if (q.is_lump_sum()) return balances(q, answer);
  return is_yield(
      q.with(0).flows(), [&q](const Expr& rate) { return balance_of(q.with(rate)); }, answer);
}

std::optional<Statement> is_internal_rate(const InternalRate& q, const Candidate& answer) {
  const Exprs flows = mapped(q.flows, unrounded);
  return is_yield(
      flows, [&flows](const Expr& rate) { return value_at_end(flows, rate); }, answer);
}

Candidate by_discounting(const NetPresentValue& q) {
  Remarks remarks;
  require_rate(q.rate, remarks);
  if (q.flows.empty()) fail(Fault::bad_input, "The list of values is empty.");
  remarks.note(
      "As in a spreadsheet, the first value is one period from now. If it is today's, write values[0] + npv(rate, "
      "values[1:]).");
  Expr value = 0;
  for (size_t i = q.flows.size(); i-- > 0;)
    value = q.rate.has_symbols() ? value + q.flows[i] / pow(1 + q.rate, static_cast<long>(i) + 1)
                                 : (value + q.flows[i]) / (1 + q.rate);
  return as_decimal(value, q.scope, std::move(remarks));
}

Expr gap_at_end(const NetPresentValue& q, const Expr& value) {
  return value * pow(1 + q.rate, std::ssize(q.flows)) - value_at_end(q.flows, q.rate);
}

std::optional<Statement> is_discounted(const NetPresentValue& q, const Candidate& answer) {
  return shows_solution(
      answer, [&q](const Expr& value) { return equation(gap_at_end(q, value), 0); },
      "with interest, it comes to the same at the end as the values do");
}

Check test_discounted(const NetPresentValue& q, const Candidate& answer) {
  return test_rounded(answer, q.scope, [&q](const Expr& value) { return gap_at_end(q, value); });
}

}  // namespace

std::vector<Op> finance_ops() {
  return {
      declare<Payment>({
          .name = "pmt",
          .doc = "The payment in each of nper periods, as in a spreadsheet: rate is for one period, money paid is "
                 "negative, and type=1 pays at the start of each.",
          .examples = {{"pmt(0.05/12, 240, 180000)", "-1187.92033058998"}},
          .keywords =
              "payment mortgage loan annuity instalment installment amortization repayment ; monthly interest excel",
          .methods = {by_balancing<Payment>},
          .statement = balances<Payment>,
          .test = test_balance<Payment>,
      }),
      declare<PresentValue>({
          .name = "pv",
          .doc = "The present value of nper payments and a final sum, with the arguments and signs of pmt.",
          .examples = {{"pv(0.04, 10, -500)", "4055.44788967751"}},
          .keywords = "present bond discount annuity ; value price worth today excel",
          .methods = {by_balancing<PresentValue>},
          .statement = balances<PresentValue>,
          .test = test_balance<PresentValue>,
      }),
      declare<FutureValue>({
          .name = "fv",
          .doc = "The future value of nper payments and a first sum, with the arguments and signs of pmt.",
          .examples = {{"fv(0.05, 10, -100, -1000)", "2886.68388033232"}},
          .keywords = "future savings compound investment retirement ; value interest balance excel",
          .methods = {by_balancing<FutureValue>},
          .statement = balances<FutureValue>,
          .test = test_balance<FutureValue>,
      }),
      declare<Periods>({
          .name = "nper",
          .doc = "The number of periods, which need not be whole, with the arguments and signs of pmt.",
          .examples = {{"nper(0.01, -100, 2000)", "22.4257418780365"}},
          .keywords = "periods payoff ; number months years long pay off loan term excel",
          .methods = {by_logarithms_of_growth},
          .statement = takes_so_many_periods,
          .test = test_balance<Periods>,
      }),
      declare<InterestRate>({
          .name = "rate",
          .doc = "The interest rate for one period, with the arguments and signs of pmt.",
          .examples = {{"rate(48, -200, 8000)", "0.00770147248820204"}},
          .keywords = "apr cagr ytm ; interest yield maturity annual growth loan excel",
          .methods = {by_yield_of_annuity},
          .statement = is_rate_of_annuity,
      }),
      declare<NetPresentValue>({
          .name = "npv",
          .doc = "The net present value. As in a spreadsheet, and unlike in numpy-financial, the first value is one "
                 "period from now: add today's outside.",
          .examples = {{"npv(0.08, [400, 500, 600])", "1275.33912513336"}},
          .keywords = "net dcf discounted ; present value cash flow project excel",
          .methods = {by_discounting},
          .statement = is_discounted,
          .test = test_discounted,
      }),
      declare<InternalRate>({
          .name = "irr",
          .doc = "The internal rate of return of flows one period apart. Of several, it is the nearest to guess, and a "
                 "note gives the others.",
          .examples = {{"irr([-500, 200, 200, 200])", "0.0970102574032729"}},
          .keywords = "internal ; rate return cash flow investment yield excel",
          .methods = {[](const InternalRate& q) { return yield_of(mapped(q.flows, unrounded), q.guess, q.scope); }},
          .statement = is_internal_rate,
      }),
  };
}

}  // namespace reckon
