#include <cstdlib>

#include "base/failure.h"
#include "base/text.h"
#include "math/doubles/formula.h"

namespace reckon::doubles {
namespace {

constexpr int kMaxNesting = 200;
using Kind = Formula::Kind;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }

Formula applied(std::string_view name, Formula argument) {
  Formula call{.kind = Kind::function, .function = find_function(name)};
  call.parts.push_back(std::move(argument));
  return call;
}

class Reader {
 public:
  explicit Reader(std::string_view text) : text_(text) {}

  Formula whole() {
    Formula formula = comparison();
    if (at_ < text_.size()) refuse("Expected an operator. Write products with *, and equality as ==.");
    return formula;
  }

 private:
  [[noreturn]] void refuse(std::string_view advice) const {
    fail(Fault::bad_input, "math_eval, at character {} ('{}'): {}", at_ + 1, excerpt(text_.substr(at_), 20), advice);
  }

  char peek(size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }

  void skip_spaces() {
    for (size_t next = at_; next < text_.size() && is_space(next_character(text_, next).value_or(0));) at_ = next;
  }

  bool take(std::string_view sign) {
    skip_spaces();
    const bool found = text_.substr(at_).starts_with(sign);
    if (found) at_ += sign.size();
    return found;
  }

  void expect(std::string_view sign) {
    if (!take(sign)) refuse(fmt::format("Expected '{}'.", sign));
  }

  Formula chain(std::initializer_list<std::string_view> signs, Formula (Reader::*operand)(), size_t most = SIZE_MAX) {
    Formula joined{.kind = Kind::chain};
    joined.parts.push_back((this->*operand)());
    while (joined.parts.size() < most) {
      const auto* sign = std::ranges::find_if(signs, [this](std::string_view s) { return take(s); });
      if (sign == signs.end()) break;
      joined.parts.push_back((this->*operand)());
      joined.parts.back().joined_by = find_function(*sign);
    }
    return joined.parts.size() == 1 ? std::move(joined.parts[0]) : std::move(joined);
  }

  Formula comparison() { return chain({"<=", ">=", "==", "!=", "<", ">"}, &Reader::terms, 2); }
  Formula terms() { return chain({"+", "-"}, &Reader::factors); }
  Formula factors() { return chain({"*", "/"}, &Reader::signed_power); }

  // Every cycle of the grammar passes through here.
  Formula signed_power() {
    if (++depth_ > kMaxNesting) fail(Fault::too_large, "A math_eval formula is nested at most 200 deep.");
    Formula formula = take("-") ? applied("neg", signed_power()) : take("+") ? signed_power() : power();
    --depth_;
    return formula;
  }

  Formula power() {
    Formula base = primary();
    if (!take("^") && !take("**")) return base;
    Formula raised = applied("^", std::move(base));
    raised.parts.push_back(signed_power());
    return raised;
  }

  Formula enclosed(std::string_view close) {
    Formula inner = comparison();
    expect(close);
    return inner;
  }

  Formula primary() {
    if (take("(")) return enclosed(")");
    if (take("|")) return applied("abs", enclosed("|"));
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) return number();
    if (!is_letter(peek())) refuse("Expected a number, a name or '('.");
    const size_t start = at_;
    while (is_letter(peek()) || is_digit(peek())) ++at_;
    std::string name(text_.substr(start, at_ - start));
    return take("(") ? call(name, start) : Formula{.kind = Kind::name, .name = std::move(name)};
  }

  Formula number() {
    const size_t start = at_;
    const auto digits = [this] {
      while (is_digit(peek())) ++at_;
    };
    digits();
    if (peek() == '.') ++at_;
    digits();
    const size_t mark = peek(1) == '+' || peek(1) == '-' ? 2 : 1;
    if ((peek() == 'e' || peek() == 'E') && is_digit(peek(mark))) at_ += mark;
    digits();
    return {.number = read_double(text_.substr(start, at_ - start))};
  }

  Formula call(const std::string& name, size_t start) {
    Formula call{.kind = Kind::function, .function = find_function(name)};
    do {
      call.parts.push_back(comparison());
    } while (take(","));
    expect(")");
    const size_t count = call.parts.size();
    const auto require = [&](bool holds, std::string_view advice) {
      if (holds) return;
      at_ = start;
      refuse(advice);
    };
    if (name == "piecewise") {
      require(count >= 3 && count % 2 == 1, "Write piecewise(condition, value, ..., otherwise).");
      call.kind = Kind::piecewise;
    } else if (name == "sum" || name == "product") {
      require(count == 4 && call.parts[0].kind == Kind::name, "Write sum(i, from, to, body), and product likewise.");
      call.kind = name == "sum" ? Kind::sum : Kind::product;
      call.name = call.parts[0].name;
    } else {
      require(call.function != nullptr, "There is no such function here. The op `compute` has more.");
      require(count >= call.function->least && count <= call.function->most,
              name == "log" ? "Write log(base, x), or ln(x)." : "It has the wrong number of arguments.");
    }
    return call;
  }

  std::string_view text_;
  size_t at_ = 0;
  int depth_ = 0;
};

}  // namespace

Formula read_formula(std::string_view text) { return Reader(text).whole(); }

}  // namespace reckon::doubles
