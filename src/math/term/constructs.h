// The raw calls that stand for the parts of a program. No input can spell their names.
#pragma once

#include "math/term/expr.h"

namespace reckon::construct {

constexpr std::string_view kProgram = "#program";     // Definitions, then the result.
constexpr std::string_view kDefinition = "#define";   // A name, a list of patterns or a call; then the body.
constexpr std::string_view kGenerator = "#for";       // The element, then its clauses: each a loop or a condition.
constexpr std::string_view kComprehension = "#list";  // The same, in square brackets.
constexpr std::string_view kLoop = "#each";           // A name or a list of patterns, and the items.
constexpr std::string_view kMember = "#in";           // A value and the items.
constexpr std::string_view kIndex = "#index";         // The items, then an index or a slice for each level.
constexpr std::string_view kSlice = "#slice";         // Start, stop and step.
constexpr std::string_view kBlank = "#blank";         // In the place of one of those.
constexpr std::string_view kDot = "#dot";  // A product that is the dot product of vectors, and never entry by entry.
constexpr std::string_view kCross = "#cross";  // The same for the cross product.

constexpr std::string_view kSlope = "#slope";            // The y, the x and the order of dy/dx.
constexpr std::string_view kUnderConditions = "#where";  // A value, and the list of conditions that it needs.

// It starts the name of a call of a defined function, which so cannot be taken for an op of the same name.
constexpr char kDefinedMark = '@';

inline Expr make(std::string_view name, Exprs args) {
  return Expr::raw(Kind::call, std::move(args), std::string(name));
}
inline bool is_construct(const Expr& e) { return e.is(Kind::call) && e.name().starts_with('#'); }
inline bool is_defined_call(const Expr& e) { return e.is(Kind::call) && e.name().starts_with(kDefinedMark); }
inline bool is_generator(const Expr& e) { return e.is_named(kGenerator) || e.is_named(kComprehension); }
// x_(k + 1) is a call of the name x_.
inline bool is_indexed(const Expr& e) { return e.is(Kind::call) && e.name().ends_with('_') && !is_defined_call(e); }

}  // namespace reckon::construct
