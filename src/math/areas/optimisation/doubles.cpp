#include "math/areas/optimisation/doubles.h"

#include <cmath>
#include "math/arith/enclose.h"
#include "math/term/effort.h"

namespace reckon {
namespace {

constexpr long kInstructionsPerStep = 50;
constexpr long kStepsOfSpecialFunction = 10;
constexpr long kBitsOfDouble = 64;

double (*function_in_doubles(const Expr& e))(double) {
  static const std::map<std::string_view, double (*)(double)> known = {
      {"log", ::log},   {"sin", ::sin},      {"cos", ::cos},
      {"tan", ::tan},   {"asin", ::asin},    {"acos", ::acos},
      {"atan", ::atan}, {"sinh", ::sinh},    {"cosh", ::cosh},
      {"tanh", ::tanh}, {"abs", ::fabs},     {"cbrt", ::cbrt},
      {"erf", ::erf},   {"erfc", ::erfc},    {"floor", ::floor},
      {"ceil", ::ceil}, {"gamma", ::tgamma}, {"sign", [](double u) { return u == 0 ? 0 : u / std::abs(u); }}};
  const auto found = e.is(Kind::call) && e.size() == 1 ? known.find(e.name()) : known.end();
  return found == known.end() ? nullptr : found->second;
}

}  // namespace

DoubleTerms::DoubleTerms(const Exprs& terms, Exprs variables)
    : variables_(std::move(variables)), memory_(variables_.size()), results_(terms.size()) {
  for (size_t j = 0; j < variables_.size(); ++j) slots_.emplace(variables_[j], j);
  for (const Expr& term : terms) {
    const size_t slot = slot_of(term);
    outputs_.emplace_back(slot, program_.size());
  }
}

size_t DoubleTerms::slot_of(const Expr& term) {
  if (const auto known = slots_.find(term); known != slots_.end()) return known->second;
  if (term.has_symbols()) {
    Instruction own{term, {}, function_in_doubles(term)};
    for (const Expr& part : term.is(Kind::call) && own.function == nullptr ? Exprs() : term.args())
      own.operands.push_back(slot_of(part));
    program_.emplace_back(memory_.size(), std::move(own));
  }
  memory_.push_back(term.has_symbols() ? 0 : term.is_number() ? term.value().get_d() : to_double(term));
  return slots_[term] = memory_.size() - 1;
}

double DoubleTerms::result_of(const Instruction& instruction) const {
  const auto& [term, operands, function] = instruction;
  if (function != nullptr) return function(memory_[operands[0]]);
  if (term.is(Kind::pow)) return std::pow(memory_[operands[0]], memory_[operands[1]]);
  if (!operands.empty()) {
    const bool is_sum = term.is(Kind::add);
    double total = is_sum ? 0 : 1;
    for (const size_t slot : operands) total = is_sum ? total + memory_[slot] : total * memory_[slot];
    return total;
  }
  spend_steps(kStepsOfSpecialFunction);
  const Precision working(kBitsOfDouble);
  Point point;
  for (size_t j = 0; j < variables_.size(); ++j) point.emplace_back(variables_[j], Ball(memory_[j]));
  const Ball value = enclose(term, point);
  return value.may_be_real() ? value.to_double() : NAN;
}

const Doubles& DoubleTerms::at(std::span<const double> point, size_t count) {
  count = std::min(count, outputs_.size());
  const size_t length = count == 0 ? 0 : outputs_[count - 1].second;
  spend_steps(1 + static_cast<long>(length) / kInstructionsPerStep);
  std::ranges::copy(point, memory_.begin());
  for (size_t k = 0; k < length; ++k) memory_[program_[k].first] = result_of(program_[k].second);
  for (size_t k = 0; k < count; ++k) results_[k] = memory_[outputs_[k].first];
  return results_;
}

}  // namespace reckon
