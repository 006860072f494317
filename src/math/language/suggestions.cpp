#include "math/language/suggestions.h"

#include "base/text.h"
#include "math/language/help_search.h"
#include "math/syntax/tokens.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

constexpr size_t kMostSuggested = 3;
constexpr size_t kLongestSymbol = 2;      // In letters, before any subscript. A longer name is a word.
constexpr size_t kLongestSubscript = 3;   // As in v_max, and not in t_test.
constexpr size_t kLongestSearched = 100;  // No op has a name that is like a longer one.

// As k, v_0, R2 and omega are.
bool looks_like_symbol(const std::string& name) {
  const std::string letters = name.substr(0, name.find_first_of("_0123456789"));
  const size_t mark = name.find('_');
  const bool has_subscript = mark != std::string::npos;
  if (has_subscript && name.size() - mark - 1 > kLongestSubscript) return false;
  return letters.size() <= (has_subscript ? 1 : kLongestSymbol) || is_greek_name(letters) || is_constant_name(name);
}

std::optional<std::string_view> name_with_typo(const std::string& typed, const Catalog& catalog) {
  std::vector<std::string_view> names;
  for (const Op& op : catalog.ops()) names.push_back(op.name);
  for (const Function& function : all_functions()) names.push_back(function.name);
  const std::string lower = lower_case(typed);
  auto meant = std::ranges::find(names, lower, lower_case);
  if (meant == names.end()) meant = std::ranges::find_if(names, std::bind_front(is_typo_of, lower));
  return meant == names.end() ? std::nullopt : std::optional(*meant);
}

std::string advice_from(const std::vector<Found>& found) {
  if (found[0].op == nullptr) return found[0].text;
  std::vector<std::string> usages;
  for (const Found& each : found) {
    if (each.op != nullptr && usages.size() < kMostSuggested) usages.push_back(usage(*each.op));
  }
  return fmt::format("Related: {}. compute_help has the details.", join(usages, ", "));
}

std::string advice_for(const std::string& name, size_t arguments, const Catalog& catalog) {
  if (name == "delta") return "For the unit impulse, write dirac(...), and for a product delta*(...).";
  if (arguments == 1 && looks_like_symbol(name)) return fmt::format("For a product, write {}*(...).", excerpt(name));
  const Findings findings = name.size() <= kLongestSearched ? search_by_meaning(name, catalog) : Findings();
  const std::optional<std::string_view> meant = name_with_typo(name, catalog);
  const bool says_more =
      !findings.best.empty() && (findings.best[0].op == nullptr || findings.best[0].op->name != meant);
  if (meant) return fmt::format("Did you mean '{}'?{}", *meant, says_more ? " " + advice_from(findings.best) : "");
  if (says_more) return advice_from(findings.best);
  return "No op is like it. sage_exec may do it, or compute_help may find one by other words.";
}

}  // namespace

void refuse_unknown_name(const std::string& name, size_t arguments, const Catalog& catalog) {
  fail(Fault::bad_input, "'{}' is not an op or a function. {}", excerpt(name), advice_for(name, arguments, catalog));
}

}  // namespace reckon
