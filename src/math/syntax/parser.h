// The grammar, by recursive descent. Its parts are in the files parse_*.cpp, and only they include this.
#pragma once

#include <algorithm>

#include "math/syntax/dialects.h"
#include "math/syntax/parse.h"
#include "math/syntax/tokens.h"
#include "math/term/constructs.h"

namespace reckon {

bool names_function(std::string_view name, const Vocabulary& vocabulary);  // Or an op, in any spelling.

class Parser {
 public:
  Parser(std::string_view input, Tokens tokens, const Vocabulary& vocabulary, bool has_units);
  Parsed run();

 private:
  using Type = Token::Type;
  using Names = std::set<std::string, std::less<>>;

  // Counts one level of recursion for as long as it lives.
  struct Level {
    explicit Level(int& depth) : depth(depth) {
      if (++depth > kMaxNesting) nested_too_deeply();
    }
    ~Level() { --depth; }
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    int& depth;
  };

  const Token& token(size_t index) const { return tokens_[std::min(index, tokens_.size() - 1)]; }
  const Token& peek(size_t ahead = 0) const { return token(at_ + ahead); }
  const Token& next() { return token(at_++); }
  bool accept(std::string_view sign) { return peek().is(sign) && (++at_, true); }
  bool accept_word(std::string_view word) { return peek().is_name(word) && (++at_, true); }
  [[noreturn]] void error(const Token& where, std::string_view problem) const {
    syntax_error(input_, where.at, problem);
  }

  static Expr raw_power(const Expr& base, const Expr& exponent) { return Expr::raw(Kind::pow, {base, exponent}); }
  static Expr negated(const Expr& e) { return e.is_number() ? -e : Expr::raw(Kind::mul, {-1, e}); }
  static Expr gathered(Kind kind, Exprs parts, std::string name = "") {
    return parts.size() == 1 ? parts[0] : Expr::raw(kind, std::move(parts), std::move(name));
  }
  static bool opens_modulus(const Token& t) { return t.is("(") && (&t)[1].is_name("mod") && !(&t)[2].is("("); }
  size_t past_brackets(size_t open) const { return past_[std::min(open, past_.size() - 1)]; }

  // parse_names.cpp: what each name is, from all the places where it stands.
  void note(const std::string& text);
  void match_brackets();
  void survey();
  void survey_name(size_t at, bool solves_for_function);
  void survey_slopes(bool solves_for_function);
  bool is_function(std::string_view name) const;
  bool is_symbol(const std::string& name) const {
    return symbols_.contains(name) || vocabulary_.symbols.contains(name);
  }
  bool has_value(const std::string& name) const { return values_.contains(name) || locals_.contains(name); }
  bool may_be_list(const Expr& e) const;
  void question_symbol(const std::string& name);
  Expr named();
  void refuse_power_of_function(const std::string& name) const;
  Expr plain_name(const std::string& name);
  Expr before_square_bracket(const std::string& name);
  Expr before_round_bracket(const Token& head, const std::string& name);
  Expr applied(const std::string& name, bool square);
  std::optional<Expr> slope();

  // parse_borrowed_signs.cpp
  void read_borrowed_signs();
  void read_condition_bar(size_t open);

  // parse_distributions.cpp
  void read_variance_of_normal(size_t start);
  void name_distributions();
  bool expects_distribution(size_t start, size_t end) const;

  // parse_quantities.cpp
  size_t past_units(size_t start, bool tightly, int depth = 0) const;
  void tell_units_from_values();
  bool is_unit(const Token& t) const;
  Expr divisor(const Exprs& dividend);
  void refuse_claims_with_units() const;
  Expr with_temperatures(Exprs factors) const;
  Expr conversion(const Exprs& args) const;
  void note_unit_outside_conversion();

  // parse_statements.cpp
  void split_statements();
  void drop_declarations();
  void join_defined_bars();
  size_t sign_of_definition(size_t start) const;
  void survey_definitions();
  Expr program();
  Expr definition(size_t sign);
  Expr head_of_function();
  Expr pattern();
  Expr patterns();
  Expr tuple(bool is_one_value);
  void refuse_python_statement() const;
  void require_end_of_statement() const;

  // parse_operators.cpp, from the loosest to the tightest.
  Expr expression();
  Expr implication();
  Expr connected(std::string_view word);
  Expr comparison();
  Expr approximation(const Expr& left, size_t left_start, size_t sign, const Expr& right);
  std::optional<Expr> modulus();
  Expr modulo(const Expr& value);
  Expr sum();
  Expr product();
  void refuse_bar_over_real(const Token& bar, const Exprs& under) const;
  void refuse_inverse_before_modulus() const;
  void refuse_unclear_neighbours(const Expr& left) const;
  void refuse_list_idiom(const Exprs& operands, const Token& where, bool is_sum) const;
  bool compares_sets(const Expr& left, size_t left_start, size_t sign, const Expr& right) const;
  Expr juxtaposed(const Expr& left, bool divided);
  Expr signed_power();
  Expr power();
  Expr with_suffixes(Expr e);
  bool is_percent() const;
  bool postfix_follows() const;
  bool starts_operand(const Token& t) const;
  bool is_member(const std::string& name, const Token& after) const;
  Expr member(const Expr& owner);
  Expr replaced(const Expr& owner);
  std::optional<std::set<std::string_view>> systems_;  // Whose methods they may be, once one is met.

  // parse_operands.cpp
  Expr primary();
  Expr collection();
  Exprs bracketed(const std::string& op);
  Expr item(const std::string& op, const Exprs& before);
  Expr generator(const Expr& element);
  Expr indexed(const Expr& items);
  Expr index_or_slice();
  void refuse_grouped_digits(size_t open, bool even_unspaced) const;
  void take_bar();
  Expr prefix_function(const Token& head, std::string name);
  Expr bare_argument(bool is_angle);
  bool ends_bare_argument(size_t start) const;

  // parse_numbers.cpp
  Expr number(const Token& literal);
  Expr with_repeating_digits(const Token& literal);
  std::optional<Expr> rounding_error(size_t from, size_t to, const Expr& rounded);

  std::string_view input_;
  const Vocabulary& vocabulary_;
  Tokens tokens_;
  std::vector<size_t> past_;  // The index past each token, or past all that it opens.
  Names symbols_;             // They stand alone somewhere.
  Names used_symbols_;        // Those that are in the tree.
  Names unknown_functions_;
  Names values_;         // Defined, here or in `vars`.
  Names functions_;      // Likewise, with parameters.
  Names locals_;         // Parameters, and the names that follow `for`.
  Names differentials_;  // The dy and dx that stand only as in dy/dx.
  bool has_units_;
  bool is_wolfram_ = false;  // It calls a function of Wolfram's.
  bool has_sets_ = false;    // Braces are Python's.
  size_t at_ = 0;
  int depth_ = 0;
  int open_bars_ = 0;
  long bars_left_ = 0;
  bool in_list_ = false;
  bool in_claim_ = false;  // Where -> is an implication.
  bool in_array_ = false;  // Among the arguments of one of NumPy's functions.
  Parsed result_;
};

}  // namespace reckon
