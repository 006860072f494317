// Which names a raw tree binds, and which it leaves free.
#pragma once

#include <set>
#include "math/language/op.h"

namespace reckon::programs {

using Names = std::set<std::string>;

Names free_names(const Expr& raw, const Catalog& catalog);  // With those of the defined functions that it calls.
Names names_in(const Expr& pattern);

struct Binder {
  Names names;             // The variables of an op.
  bool removes = false;    // They are not free in its value, as those of a sum are not.
  bool is_summed = false;  // They run over whole numbers.
};
Binder binder_of(const Expr& raw, const Catalog& catalog);

// The names and function calls that a call of subs replaces, each with what takes its place.
std::vector<std::pair<Expr, Expr>> replacements_of(const Expr& raw);

// The raw tree of `body`, where the names of the pattern have the value.
Expr with_value(const Expr& body, const Expr& pattern, const Expr& value);

void for_each_part(const Expr& raw, const std::function<void(const Expr&)>& visit);
// Replaces the outermost parts for which `change` gives something, and evaluates nothing.
Expr rewritten(const Expr& raw, const std::function<std::optional<Expr>(const Expr&)>& change);

}  // namespace reckon::programs
