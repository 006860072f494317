// Symbols are numbers, so a \times b = b \times a would hold of bold letters too. Where that matters, a vector with no
// value gets three components, and a matrix with none is refused.
#include "math/syntax/latex_passes.h"

namespace reckon::latex {
namespace {

struct BoldLetter {
  Span span;
  std::string name;
  bool may_be_matrix = false;
};

std::vector<BoldLetter> bold_letters(const Tokens& tokens) {
  const auto at = [&tokens](size_t i) -> const Token& { return tokens[std::min(i, tokens.size() - 1)]; };
  const auto argument = [&at](size_t& i) -> const Token& {
    const bool braced = at(i).is("{") && at(i + 2).is("}");
    i += braced ? 3 : 1;
    return at(i - (braced ? 2 : 1));
  };
  std::vector<BoldLetter> found;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (!is_command_of(tokens[i], "mathbf boldsymbol bm bold vec")) continue;
    size_t end = i + 1;
    const Token& letter = argument(end);
    if (!is_letter(letter) && !is_greek_name(letter.text) && letter.text != "0") continue;
    std::string name = letter.text;
    if (size_t past = end + 1; at(end).is("_")) {
      if (const Token& index = argument(past); is_whole_number(index) || is_letter(index)) {
        name += "_" + index.text;
        end = past;
      }
    }
    found.push_back({{i, end}, name, tokens[i].text != "vec" && name[0] >= 'A' && name[0] <= 'Z'});
    i = end - 1;
  }
  return found;
}

// Those that a statement of a program defines.
Names defined_letters(const Tokens& tokens, const std::vector<BoldLetter>& letters) {
  Names defined;
  if (std::ranges::none_of(tokens, [](const Token& t) { return t.is(";"); })) return defined;
  const auto defines = [&tokens](Span span) {
    if (span.from > 0 && is_tagged(tokens[span.from - 1], "begin:")) --span.from;
    return (span.from == 0 || tokens[span.from - 1].is(";")) && is_sign_of(tokens[span.to], "= :=");
  };
  for (const BoldLetter& letter : letters) {
    if (defines(letter.span)) defined.insert(letter.name);
  }
  for (size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (defines({i, i + 1})) defined.insert(tokens[i].text);
  }
  return defined;
}

// `has_axes`: i, j and k are the unit vectors.
void write_components(const std::string& name, size_t place, bool has_axes, Tokens& out) {
  constexpr std::string_view kAxes = "ijk";
  const size_t axis = has_axes && name.size() == 1 ? kAxes.find(name) : std::string_view::npos;
  for (size_t k = 0; k < kAxes.size(); ++k) {
    out.push_back({Type::sign, k == 0 ? "[" : ",", place, true});
    if (name == "0" || axis != std::string_view::npos) {
      out.push_back({Type::number, k == axis ? "1" : "0", place, true});
    } else {
      out.push_back({Type::name, name + "_" + std::to_string(k + 1), place, true});
    }
  }
  out.push_back({Type::sign, "]", place, false});
}

}  // namespace

Tokens expand_vectors(std::string_view input, Tokens source, const Names& values) {
  std::vector<BoldLetter> letters = bold_letters(source);
  if (letters.empty()) return source;
  for (const auto& [span, name, may_be_matrix] : letters) {
    const Token& after = source[span.to + (source[span.to].is_command("right") ? 1 : 0)];
    if (after.is("|"))
      syntax_error(input, after.at, "For a length write \\|v\\|, and for a number or a matrix abs(...) or det(...).");
  }
  const Names defined = defined_letters(source, letters);
  std::erase_if(letters, [&](const BoldLetter& b) { return values.contains(b.name) || defined.contains(b.name); });
  const bool has_axes =
      std::ranges::any_of(letters, [](const BoldLetter& b) { return b.name == "i" || b.name == "j"; });
  const bool has_products = has_axes || std::ranges::any_of(source, [](const Token& t) {
                              return is_command_of(t, "times cdot | Vert lVert") || is_sign_of(t, "× ·");
                            });
  Tokens out;
  size_t copied = 0;
  for (const auto& [span, name, may_be_matrix] : letters) {
    const Token& after = source[span.to];
    const bool multiplies = is_sign_of(after, "^ (") || is_command_of(after, "mathbf boldsymbol bm bold vec left");
    if (may_be_matrix ? has_products || multiplies : has_products && after.is("^"))
      syntax_error(input, source[span.from].at, "A vector or a matrix needs its entries here. Give them in 'vars'.");
    if (!has_products) continue;
    while (copied < span.from) out.push_back(source[copied++]);
    write_components(name, source[span.from].at, has_axes, out);
    copied = span.to;
  }
  out.insert(out.end(), source.begin() + static_cast<long>(copied), source.end());
  return out;
}

}  // namespace reckon::latex
