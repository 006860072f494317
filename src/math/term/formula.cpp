#include "math/term/formula.h"

#include <cctype>
#include <map>
#include "base/failure.h"
#include "math/term/algebra.h"
#include "math/term/effort.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

// Whole numbers, names, calls, lists, + - * / and ^. The readers of users' notations stay out of what the kernel
// trusts.
class FormulaReader {
 public:
  explicit FormulaReader(std::string_view text) : text_(text) {}

  Expr whole() {
    const Expr tree = sum();
    expect(kEnd);
    return tree;
  }

 private:
  static constexpr char kEnd = '\0';

  static Expr negated(const Expr& e) { return Expr::raw(Kind::mul, {-1, e}); }

  bool skip(char mark) {
    while (at_ < text_.size() && text_[at_] == ' ') ++at_;
    if ((at_ < text_.size() ? text_[at_] : kEnd) != mark) return false;
    ++at_;
    return true;
  }

  void expect(char mark) {
    if (!skip(mark)) fail(Fault::internal, "Internal error (the formula {} cannot be read).", text_);
  }

  Expr sum() {
    Exprs terms = {product()};
    for (bool minus = false; skip('+') || (minus = skip('-')); minus = false)
      terms.push_back(minus ? negated(product()) : product());
    return terms.size() == 1 ? terms[0] : Expr::raw(Kind::add, terms);
  }

  Expr product() {
    Exprs factors = {power()};
    for (bool below = false; skip('*') || (below = skip('/')); below = false)
      factors.push_back(below ? Expr::raw(Kind::pow, {power(), -1}) : power());
    return factors.size() == 1 ? factors[0] : Expr::raw(Kind::mul, factors);
  }

  Expr power() {
    if (skip('-')) return negated(power());
    const Expr base = atom();
    return skip('^') ? Expr::raw(Kind::pow, {base, power()}) : base;
  }

  Exprs items_until(char closer) {
    Exprs items;
    if (skip(closer)) return items;
    do {
      items.push_back(sum());
    } while (skip(','));
    expect(closer);
    return items;
  }

  Expr atom() {
    if (skip('[')) return Expr::raw(Kind::call, items_until(']'), "list");
    std::string word;
    while (at_ < text_.size() && (std::isalnum(static_cast<unsigned char>(text_[at_])) != 0 || text_[at_] == '_'))
      word += text_[at_++];
    if (word.empty()) {
      expect('(');
      const Expr inner = sum();
      expect(')');
      return inner;
    }
    if (word.find_first_not_of("0123456789") == std::string::npos) return Integer(word, 10);
    if (skip('(')) return Expr::raw(Kind::call, items_until(')'), word);
    return is_constant_name(word) ? Expr::constant(word) : Expr::symbol(word);
  }

  std::string_view text_;
  size_t at_ = 0;
};

Expr instantiate(const Expr& e, const Exprs& values) {
  if (e.is(Kind::symbol)) return values.at(std::string_view("uvwpqr").find(e.name()));
  return rebuild(e, mapped(e.args(), [&values](const Expr& arg) { return instantiate(arg, values); }));
}

}  // namespace

Expr read_formula(std::string_view text) { return FormulaReader(text).whole(); }

Expr formula(std::string_view text, const Exprs& values) {
  static std::map<std::string, Expr, std::less<>> trees;
  auto found = trees.find(text);
  if (found == trees.end()) {
    const Unmetered free;
    found = trees.emplace(text, read_formula(text)).first;
  }
  return instantiate(found->second, values);
}

}  // namespace reckon
