// The short names of distributions, which elsewhere are functions or symbols.
#include <array>

#include "base/text.h"
#include "math/syntax/parser.h"

namespace reckon {

std::string_view long_distribution_name(std::string_view name) {
  static constexpr auto kShortNames = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"binomial Binomial Bin B", "binomial_distribution"},
      {"t", "student_t"},
      {"chi2", "chi_squared"},
      {"f F", "f_distribution"},
      {"gamma", "gamma_distribution"},
      {"beta Beta", "beta_distribution"},
      {"bernoulli Bernoulli", "bernoulli_distribution"},
      {"Poisson Pois", "poisson"},
      {"Uniform U", "uniform"},
      {"Exponential Exp", "exponential"},
  });
  const auto* found =
      std::ranges::find_if(kShortNames, [name](const auto& row) { return is_word_of(name, row.first); });
  return found == kShortNames.end() ? name : found->second;
}

// Books put a variance in N(0, 4), and programs a standard deviation. For 1, or for a square, there is no doubt.
void Parser::read_variance_of_normal(size_t start) {
  const size_t close = past_brackets(start + 1) - 1;
  const bool is_square = token(close - 4).is(",") && token(close - 2).is("^") && token(close - 1).text == "2";
  if (!is_square && !(token(close - 2).is(",") && token(close - 1).text == "1"))
    error(token(start), "This could hold a variance or a standard deviation. Write normal(mean, standard deviation).");
  tokens_[start].text = "normal";
  if (is_square) tokens_[close - 1].text = "1";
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
    if (is_word_of(t.text, "N Normal") && i > 0 && token(i - 1).is("~")) read_variance_of_normal(i);
    const std::string_view name = long_distribution_name(t.text);
    if (name == t.text) continue;
    const size_t end = past_brackets(i + 1);
    const bool is_definition =
        i >= 2 && token(i - 1).is("=") && token(end).is(";") && values_.contains(token(i - 2).text);
    if (expects_distribution(i, end) || (is_definition && names_distribution(token(i - 2)))) t.text = name;
  }
}

}  // namespace reckon
