// Letters whose meaning depends on what follows them: \Delta x, m(v_1 - v_2) and \partial_x.
#include "base/text.h"
#include "math/syntax/latex_passes.h"

namespace reckon::latex {
namespace {

// The other letters often name functions, as in u(t - 1), P(A + B) and \phi(n + 1).
constexpr std::string_view kCoefficients = "k m n r t M Q R alpha beta gamma epsilon kappa lambda nu rho omega hbar";
constexpr std::string_view kCoefficientsOrSequences = "a b c s v w x z A S";

bool is_lettered(const Token& t) { return t.type == Type::name && is_letter_name(t.text); }

class Namer {
 public:
  Namer(std::string_view input, Tokens source, const Names& values)
      : source_(input, std::move(source)), defined_(values), alone_(values) {
    for (const auto& [name, head] : definitions_in(source_)) defined_.insert(name);
    for (size_t i = 0; i < source_.all().to; ++i) survey(i);
  }

  Tokens run() {
    while (at_ <= source_.all().to) {
      if (source_[at_].is_command("partial") && source_[at_ + 1].is("_") && source_[at_ + 2].is("{")) {
        partial();
        continue;
      }
      if (source_[at_].is("^")) exponent_end_ = std::max(exponent_end_, source_.after(at_ + 1));
      Token token = source_[at_];
      if (is_increment(at_) && !alone_.contains(token.text)) {
        if (token.text == "delta" && (has_calculus_ || at_ < exponent_end_))
          source_.error(at_, R"(This could be a product (write \delta \cdot x) or one quantity (write \delta_x).)");
        const std::string& letter = source_[++at_].text;
        // An index follows the first underscore of a name, so \Delta x_i is Deltax_i.
        const bool has_index = letter.find('_') != std::string::npos || source_[at_ + 1].is("_");
        token.text += (has_index ? "" : "_") + letter;
      } else if (token.is("(") && at_ > 0 && is_factor(at_ - 1)) {
        token.implied = true;  // The parser never takes such a bracket for arguments.
      }
      out_.push_back(std::move(token));
      ++at_;
    }
    return std::move(out_);
  }

 private:
  void survey(size_t index) {
    const Token& t = source_[index];
    const Token& next = source_[index + 1];
    has_calculus_ |=
        is_d(t) || is_command_of(t, "dot ddot") || is_name_of(t, "diff integrate dsolve dsolve_series ndsolve laplace");
    if (t.type != Type::name) return;
    has_laid_out_angle_ |= is_name_of(t, "sin cos tan cot sec csc") && is_command_of(next, "frac sqrt");
    if (next.is("'") || (next.is("(") && !is_sum(source_, source_.inside(index + 1)))) applied_.insert(t.text);
    if (!next.is("(") && !is_increment(index)) alone_.insert(t.text);
  }

  bool is_increment(size_t index) const {
    const Token& letter = source_[index + 1];
    const Token& after = source_[index + 2];
    return is_name_of(source_[index], "Delta delta") && is_lettered(letter) && !letter.is_name("pi") &&
           !(letter.is_name("e") && after.is("^")) && !(letter.is_name("d") && is_lettered(after));
  }

  // Whether the name multiplies the bracket after it.
  bool is_factor(size_t index) const {
    const Token& t = source_[index];
    if (t.type != Type::name || defined_.contains(t.text) || (index > 0 && is_increment(index - 1))) return false;
    const Span inner = source_.inside(index + 1);
    const bool has_several = source_.find_sign(inner, ",") < inner.to;
    const bool is_spelled_out = source_.written(index).starts_with(t.text);
    // After \sin\frac12, an implied bracket would end the argument.
    const bool may_be = !has_several && !has_laid_out_angle_;
    if (is_name_of(t, "gamma beta zeta")) {
      if (is_spelled_out) return false;
      if (may_be && (alone_.contains(t.text) || (t.text != "zeta" && is_sum(source_, inner)))) return true;
      if (t.text == "gamma")
        source_.error(index, R"(For a product, write \gamma \cdot (...). For the gamma function, write \Gamma(...).)");
      return false;
    }
    const std::string_view stem = std::string_view(t.text).substr(0, t.text.find('_'));
    const bool is_shift =
        inner.size() == 3 && is_name_of(source_[inner.from], "n k t") && is_whole_number(source_[inner.to - 1]);
    return may_be && !applied_.contains(t.text) && !alone_.contains(t.text) &&
           (is_word_of(stem, kCoefficients) || (is_word_of(stem, kCoefficientsOrSequences) && !is_shift));
  }

  // \partial_x^2 u is \frac{\partial^2 u}{\partial x^2}, and \partial_{xy} is \partial_x \partial_y.
  void partial() {
    const size_t head = at_;
    const Span variables = source_.inside(at_ + 2);
    Span order{variables.to + 1, variables.to + 1};
    if (source_[order.from].is("^")) order.to = source_.after(order.from + 1);
    const auto is_index = [](const Token& t) { return !is_lettered(t) || is_name_of(t, "i j k mu nu"); };
    if (variables.empty() || source_.holds(variables, is_index) || (variables.size() > 1 && !order.empty()))
      source_.error(head, R"(Name the variable, as in \frac{\partial}{\partial x_1}.)");
    at_ = order.to;
    const Token& first = source_[at_];
    const Token& next = source_[at_ + 1];
    const bool of_function = is_lettered(first) && !is_name_of(first, "e pi") && !next.is("(") &&
                             !source_.holds(variables, [&first](const Token& t) { return t.text == first.text; });
    if (of_function && (starts_operand(next) || is_sign_of(next, "^ _ '")))
      source_.error(at_, "Put brackets around what the derivative applies to, and write a function as u(x, t).");
    const auto add = [&](Type type, const char* text) { out_.push_back({type, text, source_[head].at}); };
    for (size_t i = variables.from; i < variables.to; ++i) {
      add(Type::command, "frac");
      for (const bool below : {false, true}) {
        add(Type::sign, "{");
        add(Type::command, "partial");
        if (below) out_.push_back(source_[i]);
        out_.insert(out_.end(), &source_[order.from], &source_[order.to]);
        if (!below && of_function && i + 1 == variables.to) out_.push_back(source_[at_++]);
        add(Type::sign, "}");
      }
    }
  }

  Groups source_;
  Names defined_;
  Names alone_;    // Somewhere a quantity of its own.
  Names applied_;  // Somewhere primed, or before a bracket that a product would not need.
  bool has_calculus_ = false;
  bool has_laid_out_angle_ = false;
  size_t at_ = 0;
  size_t exponent_end_ = 0;
  Tokens out_;
};

}  // namespace

Tokens settle_names(std::string_view input, Tokens source, const Names& values) {
  return Namer(input, std::move(source), values).run();
}

}  // namespace reckon::latex
