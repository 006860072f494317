// TeX gives a command or a script one token, unless braces follow: \frac12, \sqrt2x, \log_28.
#include <fmt/format.h>

#include <utility>

#include "base/text.h"
#include "math/syntax/latex_passes.h"

namespace reckon::latex {
namespace {

// What an argument is for, which decides whether several digits are likely to be split as TeX splits them.
enum class Role : std::uint8_t { numerator, last, power_of_function, bound, base_of_logarithm, index };

class Bracer {
 public:
  Bracer(std::string_view input, Tokens source, const IsFunction& is_function)
      : input_(input), source_(std::move(source)), is_function_(is_function) {}

  Tokens run() {
    while (peek().type != Type::end) scripted_item();
    out_.push_back(peek());
    return std::move(out_);
  }

 private:
  const Token& peek(size_t ahead = 0) const { return source_[std::min(at_ + ahead, source_.size() - 1)]; }
  void copy() {
    if (peek().type != Type::end) out_.push_back(source_[at_++]);
  }
  void brace(std::string_view side, size_t place) {
    out_.push_back({Type::sign, std::string(side), place, false, true});
  }
  bool names_function(const Token& t) const { return t.type == Type::name && !is_letter(t) && is_function_(t.text); }

  // One token, one group, or one command with its arguments.
  void item() {
    if (++depth_ > kMaxNesting) nested_too_deeply();
    const Token head = peek();
    copy();
    if (opens_group(head)) {
      while (peek().type != Type::end && !closes_group(peek())) scripted_item();
      copy();
    } else if (is_command_of(head, "frac binom")) {
      argument(Role::numerator);
      argument(Role::last);
    } else if (is_command_of(head, "sqrt overline dot ddot")) {
      if (head.text == "sqrt" && peek().is("[")) item();
      argument(Role::last);
    }
    --depth_;
  }

  // Braces that only affect the layout, as in {g}_k, {=} and 1{2}.
  bool is_needless_group() const {
    if (!peek().is("{") || !peek(2).is("}") || opens_group(peek(1)) || closes_group(peek(1))) return false;
    const Token& only = peek(1);
    const bool by_number = (!out_.empty() && out_.back().type == Type::number) || peek(3).is_command("frac");
    return only.type == Type::sign || is_tagged(only, "text:") || names_function(only) || is_sign_of(peek(3), "_ '") ||
           (only.type == Type::number && by_number);
  }

  void scripted_item() {
    if (peek().is("{") && peek(1).is("}")) {
      at_ += 2;
      if (is_sign_of(peek(), "_ ^")) selection();
      return;
    }
    if (is_sign_of(peek(), "_ ^") && (out_.empty() || !ends_operand(out_.back()))) return selection();
    if (is_command_of(peek(), "brace cancel")) return marked_group();
    const size_t base = out_.size();
    if (is_needless_group()) {
      ++at_;
      copy();
      ++at_;
    } else {
      item();
    }
    if (ends_operand(out_.back()) || (out_[base].type == Type::command && out_[base].text != "\\")) scripts(base);
  }

  // A script on \underbrace is a label. On \cancel it may be a power, or what is left.
  void marked_group() {
    const bool labelled = source_[at_++].text == "brace";
    argument(Role::last);
    if (!is_sign_of(peek(), "_ ^")) return;
    if (!labelled)
      syntax_error(input_, peek().at, "This could be a power or what is left after cancelling. Remove \\cancel.");
    ++at_;
    const size_t label = out_.size();
    argument(Role::index);
    out_.resize(label);
  }

  // {}_nC_r and {}^nC_r.
  void selection() {
    const size_t place = source_[at_++].at;
    out_.push_back({Type::command, "binom", place, true});
    argument(Role::index);
    if (!(peek().is_name("C") || peek().is_command("text:C")) || !peek(1).is("_"))
      syntax_error(input_, place, "A subscript or a power must follow what it belongs to.");
    at_ += 2;
    argument(Role::index);
  }

  void scripts(size_t base) {
    const Token owner = out_[base];
    // The subscript of \dot{x}_1 belongs to x.
    const bool accented = is_command_of(owner, "overline dot ddot") && out_.size() == base + 4;
    const size_t named = accented ? base + 2 : base;
    const size_t first_script = out_.size();
    bool has_subscript = false;
    while (is_sign_of(peek(), "_ ^")) {
      const bool lowered = peek().is("_");
      if (!lowered && raised_signs()) continue;
      const size_t mark = out_.size();
      copy();
      const bool bounded = is_command_of(owner, "int sum prod lim") || owner.is("[");
      argument(bounded                 ? Role::bound
               : lowered               ? (owner.is_name("log") ? Role::base_of_logarithm : Role::index)
               : names_function(owner) ? Role::power_of_function
                                       : Role::last);
      if (!lowered || (out_[named].type == Type::name && joins_name(out_[named], mark))) continue;
      if (std::exchange(has_subscript, true))
        syntax_error(input_, out_[mark].at, "This is a second subscript. Add braces.");
      // The subscript goes first, so that x^2_{k+1} is a power of x_{k+1}.
      std::rotate(out_.begin() + static_cast<long>(first_script), out_.begin() + static_cast<long>(mark), out_.end());
    }
  }

  // ^\circ and ^{\prime\prime} are not powers.
  bool raised_signs() {
    const size_t first = peek(1).is("{") ? 2 : 1;
    size_t end = first;
    while (is_command_of(peek(end), "circ prime") && (end == first || first == 2)) ++end;
    if (end == first || (first == 2 && !peek(end).is("}"))) return false;
    for (size_t i = first; i < end; ++i)
      out_.push_back({Type::sign, peek(i).text == "circ" ? "°" : "'", peek(i).at, false});
    at_ += end + first - 1;
    return true;
  }

  // x_1, x_k and v_{max} are names, while x_{2k} and a_{ij} depend on their indices.
  bool joins_name(Token& name, size_t mark) {
    if (out_.size() < mark + 4 || !out_[mark + 1].is("{")) return false;
    const auto first = out_.begin() + static_cast<long>(mark) + 2;
    const auto last = out_.end() - 1;
    const auto is_index = [](const Token& t) { return is_name_of(t, "i j k l m n"); };
    std::string label;
    for (auto t = first; t != last; ++t) {
      if (t->type != Type::name && !is_whole_number(*t)) return false;
      label += t->text;
    }
    if (last - first == 1 && label.find('_') != std::string::npos) return false;
    if (name.text == "log" && !(last - first == 1 && (label.size() == 1 || is_whole_number(*first)))) return false;
    if (last - first == 2 && label != "in" && (is_index(first[0]) || is_index(first[1]))) {
      const bool multiple = is_whole_number(*first) && first->text != "1";
      const auto is_place = [&](const Token& t) { return is_index(t) || is_whole_number(t); };
      if (is_place(first[0]) && is_place(first[1])) {
        if (!multiple) out_.insert(first + 1, {Type::sign, ",", first->at, false});
        return false;
      }
    }
    name.text += "_" + label;
    out_.resize(mark);
    return true;
  }

  void argument(Role role) {
    const Token first = peek();
    if (first.is("{") || first.is("(")) return item();
    if (first.type == Type::end || first.type == Type::sign || closes_group(first)) return;
    if (role != Role::index && names_function(first)) return;
    brace("{", first.at);
    first.type == Type::number&& first.text.size() > 1 ? digits(role) : item();
    brace("}", first.at);
  }

  void digits(Role role) {
    Token& number = source_[at_];
    const Token& next = peek(1);
    const bool operand_follows = starts_operand(next) && !names_function(next);
    const bool base_one = role == Role::base_of_logarithm && number.text[0] == '1';
    if (role == Role::index || (base_one && operand_follows)) return copy();
    const bool rest_is_number = is_whole_number(number) && number.text[1] != '0';
    bool splits = rest_is_number;
    if (role == Role::numerator) splits = is_whole_number(number) && (rest_is_number || !next.is("{"));
    if (role == Role::last) splits = rest_is_number && next.is("^");  // As in 2^33^2.
    if (role == Role::bound) splits = rest_is_number && starts_operand(next) && !next.spaced;
    if (role == Role::base_of_logarithm) splits = rest_is_number && !base_one && !operand_follows;
    if (!splits) {
      syntax_error(input_, number.at,
                   fmt::format("Without braces, TeX takes one digit here. Write {{{}}} or {{{}}}{}.",
                               excerpt(number.text, 20), number.text[0], excerpt(number.text.substr(1), 20)));
    }
    out_.push_back({Type::number, number.text.substr(0, 1), number.at++, std::exchange(number.spaced, true)});
    number.text.erase(0, 1);
  }

  std::string_view input_;
  Tokens source_;
  const IsFunction& is_function_;
  size_t at_ = 0;
  int depth_ = 0;
  Tokens out_;
};

}  // namespace

Tokens brace_arguments(std::string_view input, Tokens source, const IsFunction& is_function) {
  return Bracer(input, std::move(source), is_function).run();
}

}  // namespace reckon::latex
