// Another system's matrix, vector or residue is held as our list or number, with a mark that says what it is there.
// programs/foreign_objects.cpp gives operators their meaning on it. To all else a mark is an empty list of conditions.
#pragma once

#include "base/text.h"
#include "math/term/constructs.h"

namespace reckon::foreign {

constexpr std::string_view kMatrix = "matrix";      // SymPy's, whose items are its entries.
constexpr std::string_view kVector = "vector";      // Sage's, on which * is the dot product.
constexpr std::string_view kResidue = "residue";    // Mod(a, m), which only in Sage keeps its modulus.
constexpr std::string_view kSpectrum = "spectrum";  // Wolfram's eigenvalues, in an order that only numbers have.
constexpr std::string_view kPlain = "plain";        // Ours, whatever it was made from.

inline Expr marked(const Expr& value, std::string_view object) {
  return construct::make(construct::kUnderConditions,
                         {value, construct::make("list", {}), Expr::text(std::string(object))});
}
inline bool is_marked(const Expr& e) { return e.is_named(construct::kUnderConditions) && e.size() == 3; }
inline const Expr& unmarked(const Expr& e) { return is_marked(e) ? unmarked(e[0]) : e; }

// The place of the argument whose items a call counts, picks or goes through.
inline std::optional<size_t> place_of_items(const Expr& e) {
  if (e.is_named(construct::kLoop) || e.is_named(construct::kMember)) return 1;
  const bool takes_items = e.is(Kind::call) && e.size() == 1 &&
                           is_word_of(e.name(), "len sum product min max sorted reversed enumerate set");
  return takes_items || e.is_named(construct::kIndex) ? std::optional<size_t>(0) : std::nullopt;
}

}  // namespace reckon::foreign
