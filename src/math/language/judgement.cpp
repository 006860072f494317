#include "math/language/judgement.h"

#include <algorithm>
#include "base/failure.h"
#include "base/text.h"

namespace reckon {

Warrant::Warrant(const Theorem& theorem, std::string in_words) : status_(Status::proved), method_(std::move(in_words)) {
  if (!theorem.trusted().empty()) method_ += fmt::format(" (trusting {})", join(theorem.trusted(), ", "));
}

Warrant::Warrant(const Check& evidence)
    : status_(evidence.passed() ? Status::tested : Status::unchecked), method_(evidence.method) {}

void Remarks::note(const std::string& text) {
  constexpr size_t kMostNotes = 12;  // More would bury the result.
  if (notes.size() < kMostNotes && std::ranges::count(notes, text) == 0) notes.push_back(text);
}

void Remarks::add(const Remarks& others) {
  for (const std::string& text : others.notes) note(text);
  keeps_fractions |= others.keeps_fractions;
  if (!others.counterexample.empty()) counterexample = others.counterexample;
  if (others.conjecture) {
    conjecture = others.conjecture;
    matched = others.matched;
  }
  if (others.picture.empty()) return;
  if (!picture.empty()) fail(Fault::bad_input, "One call draws one picture. Put the curves in a list.");
  picture = others.picture;
}

Status Grounds::status() const {
  Status weakest = Status::proved;
  for (const auto& entry : warrants) weakest = std::min(weakest, entry.second.status());
  return weakest;
}

void Grounds::add(std::string_view op, const Warrant& warrant) {
  Warrant& kept = warrants.emplace(op, warrant).first->second;
  if (warrant.status() < kept.status()) kept = warrant;
}

void Grounds::add(const Grounds& others) {
  hypotheses.add(others.hypotheses);
  for (const auto& [op, warrant] : others.warrants) add(op, warrant);
  if (others.complete) complete = complete.value_or(true) && *others.complete;
  remarks.add(others.remarks);
}

}  // namespace reckon
