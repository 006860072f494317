// The last pass. latex_translator.cpp has groups, fractions and scripts, and latex_calculus.cpp the big operators.
#pragma once

#include "math/syntax/latex_passes.h"

namespace reckon::latex {

// A member that takes `rest` reads from its start, and moves that past what it has used.
class Translator {
 public:
  Translator(std::string_view input, Tokens source, const IsFunction& is_function, const Names& values)
      : source_(input, std::move(source)), is_function_(is_function), values_(values) {}
  Tokens run();

 private:
  void sign(std::string_view text) { out_.push_back({Type::sign, std::string(text), place_, false}); }
  void name(std::string_view text) { out_.push_back({Type::name, std::string(text), place_, true}); }
  void number(std::string_view text) { out_.push_back({Type::number, std::string(text), place_, true}); }
  void open_implied() { out_.push_back({Type::sign, "(", place_, false, true}); }
  void bracketed(const std::vector<Span>& items);
  void call(std::string_view head, const std::vector<Span>& args);

  bool names_function(const Token& t) const;
  bool starts(Span rest, std::string_view sign) const { return !rest.empty() && source_[rest.from].is(sign); }
  Span argument(Span& rest) const;
  std::pair<Span, Span> scripts(Span& rest) const;  // The lower and the upper one.

  void translate(Span rest);
  void command(size_t head, Span& rest);
  void words(size_t index, Span rest);
  void group(size_t open, Span& rest);
  void named(size_t index, Span& rest);
  void power(size_t mark, Span& rest);
  void logarithm(Span& rest);
  void in_base(size_t digits, Span& rest);
  void fraction(size_t head, Span top, Span bottom);
  void root(Span& rest);
  void table(size_t head, Span& rest);
  void membership(size_t head, Span& rest);
  void quantifier(size_t head, Span& rest);

  Span body(Span& rest, const std::string& variable) const;
  bool is_differential(size_t index) const;
  void integral(size_t head, Span& rest);
  void indexed(size_t head, Span& rest);
  bool is_derivative(Span top, Span bottom) const;
  void derivative(Span top, Span bottom, Span& rest);
  void unknown_function(size_t function, const std::vector<std::string>& variables);
  const std::vector<std::string>& partial_variables();
  void partially_derived(size_t function);
  void dotted(size_t head, Span& rest);
  void evaluation(size_t open, Span& rest);

  Groups source_;
  const IsFunction& is_function_;
  const Names& values_;
  size_t hidden_ = SIZE_MAX;  // A differential on top of a fraction, which stands for 1.
  std::vector<std::string> partial_variables_;
  size_t place_ = 0;
  int depth_ = 0;
  Tokens out_;
};

}  // namespace reckon::latex
