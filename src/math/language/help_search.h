// The one search by meaning, behind compute_help and the error for an unknown name.
//
// It reads an op's name, keywords and doc. Keywords after a ';' only support others, as the words of the doc do:
// "convert" helps "convert to binary" to find `digits`, and alone finds nothing.
#pragma once

#include "math/language/op.h"

namespace reckon {

// An op, or else a function or a part of the language.
struct Found {
  const Op* op = nullptr;
  std::string text = {};  // What help says, unless it is an op.

  bool operator==(const Found&) const = default;
};

struct Findings {
  std::vector<Found> best;                 // The best first.
  std::vector<std::string> unknown_words;  // Those that nothing mentions.
  bool is_partial = false;                 // They match only one of the telling words.
};

Findings search_by_meaning(std::string_view query, const Catalog& catalog);

// Whether one slip of the finger makes `meant` into `typed`. Short words are too near to one another for most slips.
bool is_typo_of(std::string_view typed, std::string_view meant);

}  // namespace reckon
