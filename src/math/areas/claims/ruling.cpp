#include "math/areas/claims/ruling.h"

#include <algorithm>
#include "base/text.h"
#include "math/areas/claims/verdicts.h"
#include "math/language/evaluator.h"
#include "math/term/print.h"

namespace reckon {
namespace {

// The reader keeps 3/10 as a quotient, so a fraction that is a leaf was typed as a decimal, unless it is a root's
// power.
Expr with_typed_decimals(const Expr& raw) {
  if (!raw.is_raw()) return raw;
  Exprs parts = raw.args();
  for (size_t i = 0; i < (raw.is(Kind::pow) ? 1 : parts.size()); ++i) {
    const bool is_decimal = parts[i].is_number() && !parts[i].is_integer() &&
                            (parts[i] * pow(10, static_cast<long>(bits_of(parts[i].value())))).is_integer();
    parts[i] = is_decimal ? Expr::decimal(parts[i].value(), 0, 0) : with_typed_decimals(parts[i]);
  }
  return Expr::raw(raw.kind(), parts, raw.name());
}

}  // namespace

bool Ruling::holds() const {
  return (verdict == boolean(true) || verdict == likely()) && !grounds.warrants.contains(kVerify);
}

void Ruling::rest_on(const Ruling& part) {
  grounds.add(part.grounds);
  for (const std::string& proof : part.proofs) {
    if (std::ranges::count(proofs, proof) == 0) proofs.push_back(proof);
  }
}

void Ruling::also_needs(const Ruling& part) {
  rest_on(part);
  if (verdict != unknown() && part.verdict != boolean(true)) verdict = part.verdict;
}

void Ruling::sum_up(std::string in_words) {
  constexpr std::string_view kTrusting = " (trusting ";  // As a Warrant writes it.
  std::set<std::string> trusted;
  for (const std::string_view proof : proofs) {
    const size_t at = proof.rfind(kTrusting);
    if (at == std::string_view::npos) continue;
    for (const std::string& name :
         split(proof.substr(at + kTrusting.size(), proof.size() - at - kTrusting.size() - 1), ','))
      trusted.emplace(trim(name));
  }
  if (!trusted.empty())
    in_words += fmt::format("{}{})", kTrusting, join(std::vector(trusted.begin(), trusted.end()), ", "));
  proofs = {std::move(in_words)};
}

Ruling undecided(std::string why) {
  Ruling ruling{unknown()};
  ruling.grounds.add(kVerify, Warrant(unchecked(std::move(why))));
  return ruling;
}

Ruling ruled_by(const Theorem& theorem, bool verdict, std::string in_words) {
  return {.verdict = boolean(verdict), .proofs = {Warrant(theorem, std::move(in_words)).method()}};
}

std::string as_written(const Expr& raw) {
  constexpr size_t kLongestLink = 240;  // Two full lines of a derivation, so that a slip at the end shows.
  const Expr shown = with_typed_decimals(without_conditions(raw));
  const char* sign = shown.is_named("implies") ? " => " : shown.is_named("iff") ? " <=> " : nullptr;
  return excerpt(sign != nullptr && shown.size() == 2 ? to_text(shown[0]) + sign + to_text(shown[1]) : to_text(shown),
                 kLongestLink);
}

}  // namespace reckon
