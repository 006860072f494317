#include "math/areas/finance/cash_flows.h"

#include "base/failure.h"
#include "math/kernel/decimals.h"
#include "math/methods/rounding.h"
#include "math/term/algebra.h"
#include "math/term/effort.h"
#include "math/term/facts.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kMostPeriods = 20'000;  // Daily for fifty years. Exact sums take time in the square of it.

}  // namespace

Expr Annuity::growth() const { return pow(1 + rate, periods); }

Expr Annuity::accrual(const Expr& growth) const {
  return rate == 0 ? periods : (pays_in_advance ? 1 + rate : 1) * (growth - 1) / rate;
}

Expr Annuity::balance(const Expr& growth) const { return present * growth + payment * accrual(growth) + future; }

Exprs Annuity::flows() const {
  if (!periods.is_integer()) fail(Fault::unable, "With payments, rate needs a whole number of periods. Try nsolve.");
  Exprs all(static_cast<size_t>(in_range(periods.integer(), 1, kMostPeriods)) + 1, payment);
  all.front() = present + (pays_in_advance ? payment : 0);
  all.back() = future + (pays_in_advance ? 0 : payment);
  return all;
}

Expr value_at_end(const Exprs& flows, const Expr& rate) {
  if (std::cmp_greater(flows.size(), kMostPeriods + 1)) fail(Fault::too_large, "There are at most 20,000 periods.");
  const Expr factor = 1 + rate;
  Expr value = 0;
  for (const Expr& flow : flows) value = value * factor + flow;
  return value;
}

void require_rate(const Expr& rate, Remarks& remarks) {
  if (decide(relation("<=", rate, -1)) == true || (!rate.has_symbols() && !rate.known(kReal)) || rate.has_infinity())
    fail(Fault::bad_input, "A rate is a real number above -1, not {}. Write 5% as 0.05.", quote(rate));
  if (decide(relation(">=", rate, 1)) == true)
    remarks.note(fmt::format("A rate of {0} is {1}% for each period. For a percentage, write {0}%.", quote(rate),
                             quote(100 * rate)));
}

Candidate as_decimal(const Expr& exact, const Scope& scope, Remarks remarks) {
  Candidate answer(exact.has_symbols() || exact.is_integer() ? exact : certified(exact, scope.digits));
  answer.witnesses = {exact};
  answer.remarks = std::move(remarks);
  return answer;
}

std::optional<Statement> shows_solution(const Candidate& answer, const std::function<Expr(const Expr&)>& condition,
                                        std::string in_words) {
  if (!answer.has_value() || answer.witnesses.empty()) return std::nullopt;
  const Expr& exact = answer.witnesses[0];
  return Statement{call("and", {condition(exact), rounds_to(exact, answer.value)}), std::move(in_words)};
}

}  // namespace reckon
