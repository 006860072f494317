#include "math/areas/claims/ruling.h"

#include <algorithm>
#include "base/text.h"
#include "math/areas/claims/verdicts.h"
#include "math/language/evaluator.h"
#include "math/term/print.h"

namespace reckon {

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

std::string as_written(const Expr& raw) { return quote(without_conditions(raw)); }

}  // namespace reckon
