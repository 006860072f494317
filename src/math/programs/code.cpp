#include "math/programs/code.h"

#include "math/programs/program.h"
#include "math/term/effort.h"

namespace reckon::programs {
namespace {

constexpr long kItemsInStep = 32;  // A turn of a loop takes some tens of nanoseconds.
constexpr long kStepsAtOnce = 8;

long ledgers_opened = 0;
long items_uncounted = 0;

bool says_nothing(const Grounds& grounds) {
  const Remarks& remarks = grounds.remarks;
  return grounds.hypotheses.empty() && grounds.warrants.empty() && !grounds.complete && remarks.notes.empty() &&
         remarks.picture.empty() && !remarks.keeps_fractions;
}

}  // namespace

Ledger::Ledger() : serial_(++ledgers_opened) {}

Grounds& Ledger::grounds() {
  if (!grounds_) grounds_ = std::make_shared<Grounds>();
  return *grounds_;
}

void Ledger::add(const Grounds& others) {
  if (!says_nothing(others)) grounds().add(others);
}

// A recursion that uses two earlier values would double their hypotheses at each level.
std::shared_ptr<const Grounds> Ledger::close() {
  if (!grounds_) return nullptr;
  std::set<std::pair<Expr, Role>> seen;
  for (const auto& [condition, role] : std::exchange(grounds_->hypotheses, {})) {
    if (seen.emplace(condition, role).second) grounds_->hypotheses.add(condition, role);
  }
  return std::move(grounds_);
}

Value Run::evaluated(const Expr& raw, const Frame& inner) const {
  const Judgement judgement = program.evaluator().evaluate(raw, inner);
  ledger.add(judgement.grounds);
  return Value(judgement.value);
}

Value Run::evaluated_on(const Expr& raw, std::span<const Value> operands) const {
  Exprs args;
  for (const Value& operand : operands) args.push_back(as_evaluated(operand.expr()));
  return evaluated(Expr::raw(raw.kind(), std::move(args), raw.name()), frame);
}

Code Code::of_slot(size_t slot) {
  Code code;
  code.slot_ = static_cast<long>(slot);
  return code;
}

void count_item() {
  if (++items_uncounted < kItemsInStep * kStepsAtOnce) return;
  items_uncounted = 0;
  spend_steps(kStepsAtOnce);
}

FewValues values_of(const Codes& codes, Run& run) {
  FewValues values;
  for (const Code& code : codes) values.push_back(code.value(run));
  return values;
}

}  // namespace reckon::programs
