#include "math/term/unknowns.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "math/term/folds.h"
#include "math/term/impulse.h"
#include "math/term/print.h"
#include "math/term/transformed.h"

namespace reckon {
namespace {

std::set<std::string, std::less<>>& reserved_names() {
  static std::set<std::string, std::less<>> names;
  return names;
}

bool is_ascii_digit(char c) { return c >= '0' && c <= '9'; }

// The engine's own calls start with a mark that no input can spell.
bool starts_like_name(std::string_view name) {
  const auto first = static_cast<unsigned char>(name.empty() ? '?' : name[0]);
  return std::isalpha(first) != 0 || isascii(first) == 0;
}

std::optional<Expr> index_written(const std::string& text) {
  if (text.size() == 1 && starts_like_name(text)) return Expr::symbol(text);
  const bool is_number = !text.empty() && std::ranges::all_of(text, is_ascii_digit) && (text[0] != '0' || text == "0");
  return is_number ? std::optional(Expr(Integer(text))) : std::nullopt;
}

}  // namespace

void reserve_name(std::string_view name) { reserved_names().emplace(name); }

bool is_unknown(const Expr& e) {
  return e.is(Kind::call) && e.head() == Head() && e.size() > 0 && starts_like_name(e.name()) &&
         !reserved_names().contains(e.name());
}

bool is_indexed_name(const Expr& e) { return is_unknown(e) && e.name().ends_with('_'); }

bool is_partial_derivative(const Expr& e) {
  return is_unknown(e) && e.size() > 1 && is_ascii_digit(e.name().back()) && e.name().find('\'') != std::string::npos;
}

std::string unknown_name(const Expr& use) { return use.name().substr(0, use.name().find('\'')); }

std::vector<size_t> derived_places(const Expr& use) {
  const std::string& name = use.name();
  if (use.size() > 1 && name.ends_with('\''))
    fail(Fault::bad_input, "{} does not say by which argument. Write it with diff(...).", quote(use));
  std::vector<size_t> places;
  for (size_t at = name.find('\''); at != std::string::npos; at = name.find('\'', at + 1))
    places.push_back(use.size() == 1 ? 0 : std::stoul(name.substr(at + 1)));
  return places;
}

Expr derivative_by_place(const Expr& use, size_t place) {
  if (use.size() == 1) return call(use.name() + "'", use.args());
  std::vector<size_t> places = derived_places(use);
  places.insert(std::ranges::upper_bound(places, place), place);  // Mixed partials commute.
  std::string name = unknown_name(use);
  for (const size_t each : places) name += fmt::format("'{}", each);
  return call(name, use.args());
}

bool is_opaque(const Expr& e) { return is_unknown(e) || is_fold(e) || is_impulse(e) || is_transformed(e); }

std::optional<Expr> member_symbol(std::string_view family, const Exprs& indices) {
  const auto is_count = [](const Expr& index) { return index.is_integer() && index.value() >= 0; };
  if (!family.ends_with('_') || indices.empty() || !std::ranges::all_of(indices, is_count)) return std::nullopt;
  std::string name(family.substr(0, family.size() - 1));
  for (const Expr& index : indices) name += "_" + index.integer().get_str();
  return Expr::symbol(name);
}

std::optional<Expr> as_member(const Expr& symbol) {
  if (!symbol.is(Kind::symbol) || !starts_like_name(symbol.name())) return std::nullopt;
  std::string stem = symbol.name();
  Exprs indices;
  for (size_t at = stem.rfind('_'); at != std::string::npos; at = stem.rfind('_')) {
    const std::optional<Expr> index = index_written(stem.substr(at + 1));
    if (!index) break;
    indices.insert(indices.begin(), *index);
    stem.resize(at);
  }
  return indices.empty() ? std::nullopt : std::optional(Expr::node(Kind::call, indices, stem + "_"));
}

bool uses_family_of(const Expr& e, const Expr& symbol) {
  const std::optional<Expr> member = as_member(symbol);
  const auto is_kin = [&member](const Expr& use) {
    return use.is_named(member->name()) && use.size() == member->size();
  };
  return member && !parts_within(e, is_kin).empty();
}

Expr Placeholders::hide(const Expr& e, const Exprs& variables) {
  return rewrite_down(e, [&](const Expr& part) -> std::optional<Expr> {
    if (!is_opaque(part) || std::ranges::any_of(variables, [&part](const Expr& x) { return contains(part, x); }))
      return std::nullopt;
    // Inside a transform that stays, an unknown hangs on its time.
    if (!is_transformed(part) && contains(part, transformed_time()) && !any_part(part, is_transformed))
      return std::nullopt;
    if (const auto known = symbols_.find(part); known != symbols_.end()) return known->second;
    std::string name = to_text(part);
    while (terms_.contains(Expr::symbol(name))) name += ' ';  // Two decimals may print alike.
    const Expr symbol = Expr::symbol(name, part.facts());
    terms_[symbol] = part;
    return symbols_[part] = symbol;
  });
}

Expr Placeholders::restore(const Expr& e) const {
  if (!e.has_raw()) return substitute(e, terms_);
  Exprs args = mapped(e.args(), [this](const Expr& arg) { return restore(arg); });
  return Expr::raw(e.kind(), std::move(args), e.name());
}

}  // namespace reckon
