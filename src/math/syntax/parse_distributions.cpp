// The short names of distributions, which elsewhere are functions or symbols.
#include <map>

#include "base/text.h"
#include "math/syntax/parser.h"

namespace reckon {

std::string_view long_distribution_name(std::string_view name) {
  static const std::map<std::string_view, std::string_view> names = {{"binomial", "binomial_distribution"},
                                                                     {"t", "student_t"},
                                                                     {"chi2", "chi_squared"},
                                                                     {"f", "f_distribution"},
                                                                     {"gamma", "gamma_distribution"},
                                                                     {"beta", "beta_distribution"}};
  const auto found = names.find(name);
  return found == names.end() ? name : found->second;
}

// Whether these tokens are all that follows ~, or all of an argument that can only be a distribution.
bool Parser::expects_distribution(size_t start, size_t end) const {
  if (start < 2) return false;
  if (token(start - 1).is("~")) return true;
  if (token(start - 1).is("=")) return token(start - 2).is_name("distribution") && start > 2;
  const std::string& op = token(start - 2).text;
  if (!token(start - 1).is("(") || functions_.contains(op)) return false;
  return token(end).is(",") ? is_word_of(op, "pdf cdf quantile")
                            : token(end).is(")") && is_word_of(op, "mean variance stdev median");
}

void Parser::name_distributions() {
  const auto names_distribution = [this](const Token& defined) {
    return std::ranges::any_of(tokens_, [&](const Token& use) {
      const auto at = static_cast<size_t>(&use - tokens_.data());
      return use.is_name(defined.text) && expects_distribution(at, at + 1);
    });
  };
  for (size_t i = 0; i < tokens_.size(); ++i) {
    Token& t = tokens_[i];
    if (t.is("~") && (i < 2 || token(i - 1).type != Type::name || !is_word_of(token(i - 2).text, ", [ { (")))
      error(
          t,
          "~ gives a variable its distribution, as in probability(X > 1, X ~ normal(0, 1)). Else write not, != or ≈.");
    if (t.type != Type::name || !token(i + 1).is("(") || functions_.contains(t.text)) continue;
    const std::string_view name = long_distribution_name(t.text);
    if (name == t.text) continue;
    const size_t end = past_brackets(i + 1);
    const bool is_definition =
        i >= 2 && token(i - 1).is("=") && token(end).is(";") && values_.contains(token(i - 2).text);
    if (expects_distribution(i, end) || (is_definition && names_distribution(token(i - 2)))) t.text = name;
  }
}

}  // namespace reckon
