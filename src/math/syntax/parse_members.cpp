// What other systems write after a value: Python's attributes and methods, and Wolfram's replacement.
#include "base/text.h"
#include "math/syntax/parser.h"
#include "math/term/algebra.h"

namespace reckon {

// Python's A.T, z.real and f.diff(x). Any other A.B is Wolfram's product.
bool Parser::is_member(const std::string& name, const Token& after) const {
  return after.is("(")
             ? name.size() > 1 && is_function(name) && !functions_.contains(name)
             : is_word_of(name, "T H real imag shape") && !vocabulary_.symbols.contains(name) && !has_value(name);
}

Expr Parser::member(const Expr& owner) {
  ++at_;
  if (is_word_of(peek().text, "H shape")) error(peek(), "This attribute is not read. For a product, write *.");
  const std::string name = next().text;
  if (!peek().is("(")) return raw_call(name == "T" ? "transpose" : name == "real" ? "re" : "im", {owner});
  const std::string own = own_name(name, false);
  Exprs args = bracketed(own);
  args.insert(args.begin(), owner);
  return make_call(name, std::move(args), false);
}

Expr Parser::replaced(const Expr& owner) { return raw_call("subs", {owner, expression()}); }

}  // namespace reckon
