#include "math/term/formula.h"

#include "math/syntax/parse.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

Expr instantiate(const Expr& e, const Exprs& values) {
  if (!e.is(Kind::symbol)) {
    return rebuild(e, mapped(e.args(), [&values](const Expr& arg) { return instantiate(arg, values); }));
  }
  if (is_constant_name(e.name())) return Expr::constant(e.name());
  return values.at(std::string_view("uvwpqr").find(e.name()));
}

}  // namespace

Expr formula(std::string_view text, const Exprs& values) {
  static std::map<std::string, Expr, std::less<>> parsed;
  auto found = parsed.find(text);
  if (found == parsed.end()) found = parsed.emplace(text, parse(text, {}).tree).first;
  return instantiate(found->second, values);
}

}  // namespace reckon
