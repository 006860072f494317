#include "math/syntax/dialects.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "math/syntax/call_forms.h"
#include "math/syntax/foreign_calls.h"
#include "math/syntax/foreign_objects.h"
#include "math/term/functions.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

constexpr size_t kLongestUsersName = 2;  // P(x) and Pr[x] may be a user's own, and Expand(x) is not.

bool has_module(std::string_view name) { return name.find('.') != std::string_view::npos; }
bool is_long_capitalised(std::string_view name) {
  return name.size() > kLongestUsersName && name[0] >= 'A' && name[0] <= 'Z';
}

// Square brackets ask for Wolfram's meaning first, and round ones for it last.
SpellingRows spellings_as_written(std::string_view name, bool square) {
  const SpellingRows wolframs = square || is_long_capitalised(name) ? wolfram_spellings_of(name) : SpellingRows();
  const SpellingRows others = spellings_of(name);
  return others.empty() || (square && !wolframs.empty()) ? wolframs : others;
}

bool is_constant(const Spelling& spelling) { return !spelling.parameters && spelling.refusal.empty(); }

[[noreturn]] void refuse_unlisted(const std::string& written) {
  const std::string last = lower_case(written.substr(written.rfind('.') + 1));
  fail(Fault::bad_input, "{} is not among the names of other systems that are read. {}", excerpt(written),
       find_function(last) != nullptr ? fmt::format("Our own {} has mpmath's conventions.", last)
                                      : "compute_help finds our op by what it does.");
}

// With round brackets, Log(2, 8) or Round(5/2) may as well be ours with a capital.
Expr wolfram_call_in_round_brackets(const std::string& name, SpellingRows spellings, const Exprs& args) {
  Expr meant = foreign_call(name, spellings, args, true);
  const std::string ours = lower_case(name);
  const bool is_also_ours = find_function(ours) != nullptr || !spellings_of(ours).empty() ||
                            any_part(meant, [&ours](const Expr& part) { return part.is_named(ours); });
  if (!is_also_ours || foreign::unmarked(meant).args() == args || meant == make_call(ours, args, false)) return meant;
  fail(Fault::bad_input, "{0}(...) has two readings. Write {0}[...] for Wolfram's, or {1}(...) for ours.", name, ours);
}

}  // namespace

bool is_module_name(std::string_view name) { return is_known_module(name); }

std::string own_name(std::string_view name, bool wolfram) {
  const SpellingRows spellings = spellings_as_written(name, wolfram);
  const std::string own = spellings.empty() ? "" : callee_of(spellings.front());
  // The reader calls a prefix function by this name, and so would pass over what else the spellings say.
  const auto only_renames = [&own](const Spelling& spelling) { return spelling.renamed == own; };
  const bool misleads = is_prefix_function(own) && !wolfram && !std::ranges::all_of(spellings, only_renames);
  return own.empty() || misleads ? std::string(name) : own;
}

std::string own_parameter_name(const std::string& op, const std::string& name, const Exprs& before) {
  if (is_word_of(op, "series limit") && is_word_of(name, "n x0 z0") &&
      (before.size() != 1 || !contains(before[0], Expr::symbol(name))))
    return name == "n" ? "order" : "point";
  // The ops, SciPy's or NumPy's names, and ours.
  static constexpr auto kOtherNames = std::to_array<std::array<std::string_view, 3>>({
      {"pmt pv fv nper rate", "when", "type"},
      {"t_test", "popmean", "mu"},
      {"chi_square_test", "f_obs", "observed"},
      {"chi_square_test", "f_exp", "expected"},
      {"confidence_interval", "confidence confidence_level", "level"},
      {"polyfit", "deg", "degree"},
      {"fit", "p0", "start"},
  });
  for (const auto& [ops, theirs, ours] : kOtherNames) {
    if (is_word_of(op, ops) && is_word_of(name, theirs)) return std::string(ours);
  }
  return is_word_of(name, "Direction direction") ? "dir" : name == "Modulus" ? "modulus" : name;
}

Expr symbol_named(const std::string& written) {
  if (is_word_of(written.substr(written.rfind('.') + 1), "nan zoo NaN Indeterminate ComplexInfinity"))
    fail(Fault::undefined, "{} is not a value. Mend the step that gave it.", written);
  const SpellingRows spellings = spellings_of(written);
  if (spellings.empty() && has_module(written)) refuse_unlisted(written);
  if (written.find(".S.") != std::string::npos && !spellings.front().refusal.empty())
    return foreign_call(written, spellings, {}, false);
  const auto constant = std::ranges::find_if(spellings, is_constant);
  return constant == spellings.end() ? Expr::symbol(written) : foreign_constant(*constant);
}

Expr make_call(const std::string& written, Exprs args, bool wolfram) {
  const auto is_name = [](const Expr& arg) { return arg.is(Kind::symbol); };
  const bool is_users = !wolfram && written.size() == 1 && std::ranges::all_of(args, is_name);  // As S(t) is.
  // Sage's function of this name takes lists.
  const bool is_distribution = written == "hypergeometric" && !args.empty() && !args[0].is_list();
  const SpellingRows spellings = is_users || is_distribution ? SpellingRows() : spellings_as_written(written, wolfram);
  const bool is_wolframs = !spellings.empty() && spellings.front().module == "Wolfram";
  if (wolfram && !is_wolframs && args.size() > 1 && find_function(own_name(written, false)) != nullptr)
    fail(Fault::bad_input, "Wolfram has no {0}[...], and orders some arguments otherwise. Write {0}(...).", written);
  if (spellings.empty()) {
    if (has_module(written) || (wolfram && is_long_capitalised(written))) refuse_unlisted(written);
    return own_call(written, std::move(args));
  }
  return is_wolframs && !wolfram ? wolfram_call_in_round_brackets(written, spellings, args)
                                 : foreign_call(written, spellings, args, wolfram);
}

bool is_foreign_form(std::string_view name) {
  const SpellingRows spellings = spellings_as_written(name, false);
  return is_prefix_function(name) || is_word_of(name, "and or not matrix_power") ||
         (!spellings.empty() && !std::ranges::all_of(spellings, is_constant));
}

bool is_prefix_function(std::string_view name) {
  if (name.starts_with("log_"))
    return name.size() == 5 || (name.size() > 5 && name.find_first_not_of("0123456789", 4) == std::string_view::npos);
  if (name.starts_with('a')) name.remove_prefix(1);
  return is_word_of(name, "sin cos tan cot sec csc sinh cosh tanh coth sech csch log exp sqrt");
}

}  // namespace reckon
