// The last pass. latex_translator.cpp has groups, fractions and scripts, latex_factors.cpp how far a function or a
// slash reaches, latex_calculus.cpp the big operators, and latex_derivatives.cpp derivatives.
#pragma once

#include "math/syntax/latex_passes.h"

namespace reckon::latex {

// A member that takes `rest` reads from its start, and moves that past what it has used.
class Translator {
 public:
  Translator(std::string_view input, Tokens source, const IsFunction& is_function, const Names& values)
      : source_(input, std::move(source)),
        is_function_(is_function),
        values_(values),
        definitions_(definitions_in(source_)) {}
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

  void power(size_t mark, Span& rest);

  void in_base(size_t digits, Span& rest);
  void fraction(size_t head, Span top, Span bottom);
  void root(Span& rest);
  void table(size_t head, Span& rest);
  void membership(size_t head, Span& rest);
  void quantifier(size_t head, Span& rest);

  size_t past_factor(Span rest) const;
  void named(size_t index, Span& rest);
  void logarithm(Span& rest);
  void bare_argument(size_t function, Span& rest);
  void dagger(size_t mark);
  void check_divisor(Span rest) const;
  void check_angle_brackets(size_t open) const;

  bool mentions(Span span, const std::string& variable) const;
  Span body(Span& rest, const std::string& variable) const;
  bool is_differential(size_t index) const;
  void integral(size_t head, Span& rest);
  Span after_differential(size_t d, Span integrand, Span& rest) const;
  void limit(size_t head, Span& rest);
  void indexed(size_t head, Span& rest);
  void evaluation(size_t open, Span& rest);

  struct Orders {
    std::vector<std::string> variables;
    std::vector<Span> each;
    long total = 0;  // Negative if one is not a digit.
  };
  bool is_derivative(Span top, Span bottom) const;
  Orders orders_of(Span& top, Span bottom) const;
  Span derived_operand(Span& rest) const;
  Span point_after(Span operand, bool is_bare, const Orders& orders, Span& rest) const;
  void derivative(Span top, Span bottom, Span& rest);
  void differentiated(const Orders& orders, const std::function<void()>& operand);
  void primed(size_t function, long order);
  bool has_formula(const std::string& name) const;
  Span parameters_of(size_t function) const;
  void partial_at(size_t function, const Orders& orders, Span point);
  void unknown_function(size_t function, const std::vector<std::string>& variables);
  const std::vector<std::string>& partial_variables();
  void partially_derived(size_t function);
  void dotted(size_t head, Span& rest);

  Groups source_;
  const IsFunction& is_function_;
  const Names& values_;
  Definitions definitions_;
  size_t hidden_ = SIZE_MAX;  // A differential on top of a fraction, which stands for 1.
  std::vector<std::string> partial_variables_;
  size_t place_ = 0;
  int depth_ = 0;
  Tokens out_;
};

}  // namespace reckon::latex
