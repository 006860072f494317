#include "math/syntax/foreign_methods.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "math/syntax/dialects.h"
#include "math/syntax/foreign_calls.h"
#include "math/syntax/foreign_objects.h"
#include "math/term/print.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

constexpr std::array<std::string_view, 4> kSystemsWithMethods = {"sympy", "sage", "numpy", "scipy"};

// Of the systems that the request shows, or if none of them has the method, of all.
std::vector<SpellingRows> candidates_for(const std::string& name, const Systems& shown) {
  std::vector<SpellingRows> all;
  std::vector<SpellingRows> likely;
  for (const std::string_view system : kSystemsWithMethods) {
    const SpellingRows rows = method_spellings_of(system, name);
    if (rows.empty()) continue;
    all.push_back(rows);
    if (shown.contains(system)) likely.push_back(rows);
  }
  return likely.empty() ? all : likely;
}

Expr bare_meaning(const Expr& e) {
  if (e.is_named(construct::kUnderConditions)) return bare_meaning(e[0]);
  return e.size() == 0 || !e.is_raw() ? e : Expr::raw(e.kind(), mapped(e.args(), bare_meaning), e.name());
}

Expr agreed_meaning(const std::string& name, const Exprs& args, const Systems& shown) {
  const std::vector<SpellingRows> candidates = candidates_for(name, shown);
  if (candidates.empty() && name.starts_with('.'))
    fail(Fault::bad_input, "The attribute {} is not read. For a product, write *.", excerpt(name));
  if (candidates.empty()) {
    fail(Fault::bad_input,
         "The method .{} is not read. Call an op with the value as its first argument; compute_help finds it.",
         excerpt(name));
  }
  std::optional<Expr> meant;
  for (const SpellingRows rows : candidates) {
    const std::optional<Expr> own = foreign_call_if_listed(name, rows, args);
    if (!own) continue;
    if (name.starts_with('.')) return *own;  // Attributes differ only in the shapes that they take.
    if (meant && bare_meaning(*meant) != bare_meaning(*own)) {
      fail(Fault::bad_input, "Systems disagree on .{}(). Write {} or {}.", name, quote(bare_meaning(*meant)),
           quote(bare_meaning(*own)));
    }
    if (!meant) meant = own;
  }
  return meant ? *meant : foreign_call(name, candidates.front(), args, false);
}

// SymPy puts in pairs one after another, and Sage puts in equations at once.
Expr substitution_method(const Exprs& args, const Systems& shown) {
  const Exprs rest(args.begin() + 1, args.end());
  if (!rest.empty() && std::ranges::all_of(rest, [](const Expr& e) { return e.is_call("="); }))
    return agreed_meaning("subs", {args[0], rest.size() == 1 ? rest[0] : raw_call("list", rest)}, shown);
  const auto is_pair = [](const Expr& e) { return e.is_list() && e.size() == 2 && !e[0].is_call("="); };
  if (rest.size() != 1 || !rest[0].is_list() || !std::ranges::all_of(rest[0].args(), is_pair))
    return agreed_meaning("subs", args, shown);
  Expr value = args[0];
  for (const Expr& pair : rest[0].args()) value = agreed_meaning("subs", {value, pair[0], pair[1]}, shown);
  return value;
}

}  // namespace

std::optional<std::string_view> system_shown_by(std::string_view name) {
  if (name.find('.') == std::string_view::npos && !is_word_of(name, "array Matrix matrix vector identity_matrix"))
    return std::nullopt;
  const SpellingRows rows = spellings_of(name);
  if (rows.empty()) return std::nullopt;
  return rows.front().module.substr(0, rows.front().module.find('.'));
}

Expr method_call(const std::string& name, const Exprs& args, const Systems& shown) {
  return name == "subs" ? substitution_method(args, shown) : agreed_meaning(name, args, shown);
}

}  // namespace reckon
