#include "math/syntax/latex_tokens.h"

#include "math/syntax/latex_passes.h"

namespace reckon {

bool looks_like_latex(std::string_view input) {
  bool quoted = false;
  for (size_t i = 0; i < input.size(); ++i) {
    const char c = input[i];
    if (c == '"') quoted = !quoted;
    if (quoted && c == '\\') ++i;
    if (!quoted && input.substr(i).starts_with("{,}")) return true;
    if (!quoted && (c == '\\' || c == '$' || (c == '{' && i > 0 && (input[i - 1] == '^' || input[i - 1] == '_'))))
      return true;
  }
  return false;
}

Tokens latex_tokens(std::string_view input, const std::function<bool(std::string_view)>& is_function,
                    const latex::Names& values) {
  Tokens tokens = latex::join_digit_groups(input, latex::scan(input, is_function, values));
  tokens = latex::expand_vectors(input, std::move(tokens), values);
  tokens = latex::brace_arguments(input, latex::spell_commands(tokens, is_function), is_function);
  tokens = latex::settle_names(input, latex::join_rows(input, std::move(tokens)), values);
  return latex::translate(input, std::move(tokens), is_function, values);
}

}  // namespace reckon
