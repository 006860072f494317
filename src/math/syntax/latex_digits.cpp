// Separators of thousands: 1{,}000, 1,\!000, 1\,000, and 1,000 where a comma could not separate two items.
#include "math/syntax/latex_passes.h"

namespace reckon::latex {
namespace {

constexpr size_t kGroupSize = 3;

// What a bare comma between digits means within a bracket.
enum class Commas : std::uint8_t { group_digits, separate_items, unclear };

class DigitJoiner {
 public:
  DigitJoiner(std::string_view input, const Tokens& source) : input_(input), source_(source) {}

  Tokens run() {
    for (; at_ < source_.size(); ++at_) {
      const Token& token = source_[at_];
      if (opens_group(token) || is_command_of(token, "{ langle")) contexts_.push_back(context_of(token));
      if ((closes_group(token) || is_command_of(token, "} rangle")) && contexts_.size() > 1) contexts_.pop_back();
      const bool is_script = !out_.empty() && is_sign_of(out_.back(), "^ _");
      out_.push_back(token);
      if (is_whole_number(token) && !is_script) join_groups();
    }
    return std::move(out_);
  }

 private:
  const Token& ahead(size_t count) const { return source_[std::min(at_ + count, source_.size() - 1)]; }

  Commas context_of(const Token& opener) const {
    size_t end = out_.size();
    while (end > 0 && is_command_of(out_[end - 1], "left , ; !")) --end;
    if (end > 1 && out_[end - 1].is("}") && is_tagged(out_[end - 2], "text:")) --end;  // \mathop{\text{lcm}}
    const Token before = end > 0 ? out_[end - 1] : Token{};
    if (is_tagged(opener, "begin:") || before.is_name("verify")) return Commas::group_digits;
    if (opener.is("{")) return before.is("_") ? Commas::separate_items : Commas::group_digits;
    const bool called =
        before.type == Type::name || is_command_of(before, "gcd lcm max min in") || is_tagged(before, "text:");
    return opener.is("(") && !called ? Commas::unclear : Commas::separate_items;
  }

  static bool is_group(const Token& t) {
    return t.type == Type::number && std::min(t.text.find('.'), t.text.size()) == kGroupSize;
  }

  // How many tokens the separator that follows has, if it is one.
  size_t separator() const {
    if (ahead(1).is("{") && ahead(2).is(",") && ahead(3).is("}")) return ahead(4).is_command("!") ? 4 : 3;
    if (ahead(1).is(",") && ahead(2).is_command("!")) return 2;
    if (ahead(1).is_command(",") && is_group(ahead(2))) return 1;
    if (!ahead(1).is(",") || ahead(1).spaced || ahead(2).spaced || !is_group(ahead(2))) return 0;
    if (contexts_.back() == Commas::unclear && ahead(2).text[0] != '0') {
      syntax_error(input_, ahead(1).at,
                   "This comma could be a thousands separator (remove it) or separate two numbers (add a space).");
    }
    return contexts_.back() == Commas::separate_items ? 0 : 1;
  }

  void join_groups() {
    std::string& digits = out_.back().text;
    const bool can_lead = digits.size() <= kGroupSize && digits[0] != '0';
    if (!can_lead && !ahead(1).is("{")) return;
    for (size_t size = 0; is_whole_number(source_[at_]) && (size = separator()) > 0; at_ += size + 1) {
      if (!can_lead || !is_group(ahead(size + 1))) {
        if (ahead(1).is(",")) return;
        syntax_error(input_, ahead(1).at, "This comma does not separate thousands. For a decimal, write 3.14.");
      }
      digits += ahead(size + 1).text;
    }
  }

  std::string_view input_;
  const Tokens& source_;
  size_t at_ = 0;
  std::vector<Commas> contexts_ = {Commas::group_digits};
  Tokens out_;
};

}  // namespace

Tokens join_digit_groups(std::string_view input, const Tokens& source) { return DigitJoiner(input, source).run(); }

}  // namespace reckon::latex
