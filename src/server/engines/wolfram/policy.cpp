#include "server/engines/wolfram/policy.h"

#include "base/failure.h"
#include "base/text.h"

namespace reckon::wolfram {
namespace {

// Woxi does not list its $ variables.
bool is_built_in(const std::string& symbol, const BuiltIns& built_ins) {
  return built_ins.contains(symbol) || (symbol.size() > 1 && symbol[0] == '$' && symbol[1] >= 'A' && symbol[1] <= 'Z');
}

bool has(const Config::Words& words, const std::string& word) { return std::ranges::count(words, word) > 0; }

}  // namespace

void Policy::check(const Lexed& lexed, const Groups& groups, const BuiltIns& built_ins) const {
  if (found_rules) Policy{*found_rules, "security"}.check(lexed, groups, built_ins);
  if (rules.mode == "none") return;
  const bool whitelist = rules.mode == "whitelist";
  const Config::Words& listed = whitelist ? rules.allow_groups : rules.deny_groups;
  const auto is_listed = [&](const std::string& group) {
    return listed.empty() ? is_word_of(group, whitelist ? kSafeGroups : kDangerousGroups) : has(listed, group);
  };
  for (const std::string& symbol : lexed.symbols) {
    if (has(rules.extra_blocked, symbol)) {
      fail(Fault::denied, "The symbol {} is refused by [{}] extra_blocked. Do without it.", excerpt(symbol), section);
    }
    if (has(rules.extra_allowed, symbol)) continue;
    const bool built_in = is_built_in(symbol, built_ins);
    const Config::Words own = groups.of(symbol, built_in);
    const auto hit = std::ranges::find_if(own, is_listed);
    const bool undecided = built_ins.empty() && !own.empty() && !is_word_of(own[0], kDangerousGroups);
    if (whitelist ? hit != own.end() || (own.empty() && !built_in) || undecided : hit == own.end()) continue;
    fail(Fault::denied,
         "The symbol {} ({}) is refused by [{}] {}. Do without it, or ask for it to be put in extra_allowed{}.",
         excerpt(symbol), own.empty() ? "built in, and in no group" : "group " + (whitelist ? own[0] : *hit), section,
         whitelist ? "allow_groups" : "deny_groups",
         found_rules ? " of the user's own config, or of one passed with --config" : "");
  }
}

bool may_leave_traces(const Lexed& lexed, const Groups& groups, const BuiltIns& built_ins) {
  constexpr std::string_view kStateful =
      "Set SetDelayed UpSet UpSetDelayed TagSet TagSetDelayed SetAttributes Off On SeedRandom AppendTo PrependTo "
      "AssociateTo";
  const bool names_variable =
      std::ranges::any_of(lexed.symbols, [](const std::string& symbol) { return symbol[0] == '$'; });
  const auto is_stateful = [&](const std::string& symbol) {
    const Config::Words own = groups.of(symbol, is_built_in(symbol, built_ins));
    return (is_word_of(symbol, kStateful) && (!symbol.ends_with("To") || names_variable)) ||
           (!own.empty() && is_word_of(own[0], kDangerousGroups));
  };
  return lexed.defines_operator || (names_variable && !lexed.targets.empty()) ||
         std::ranges::any_of(lexed.symbols, is_stateful) ||
         std::ranges::any_of(lexed.targets, [&](const std::string& target) { return is_built_in(target, built_ins); });
}

}  // namespace reckon::wolfram
