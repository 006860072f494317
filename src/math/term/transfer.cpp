#include "math/term/transfer.h"

#include <iomanip>
#include <sstream>

namespace reckon {
namespace {

void write(const Expr& e, std::ostream& out) {
  out << static_cast<int>(e.kind()) << ' ' << std::quoted(e.name()) << ' ';
  if (e.is_number() || e.is(Kind::decimal)) out << e.value() << ' ' << e.radius() << ' ' << e.digits() << ' ';
  out << (e.is(Kind::symbol) ? e.facts() : static_cast<unsigned>(e.is_raw())) << ' ' << e.size() << ' ';
  for (const Expr& arg : e.args()) write(arg, out);
}

Expr read(std::istream& in) {
  int code = 0;
  std::string name;
  Rational value;
  Rational radius;
  long digits = 0;
  unsigned flags = 0;
  size_t size = 0;
  in >> code >> std::quoted(name);
  const auto kind = static_cast<Kind>(code);
  if (kind == Kind::number || kind == Kind::decimal) in >> value >> radius >> digits;
  in >> flags >> size;
  Exprs args(size);
  for (Expr& arg : args) arg = read(in);
  switch (kind) {
    case Kind::number:
      return value;
    case Kind::decimal:
      return Expr::decimal(value, radius, digits);
    case Kind::constant:
      return Expr::constant(name);
    case Kind::symbol:
      return Expr::symbol(name, flags);
    default:
      return flags != 0 ? Expr::raw(kind, args, name) : Expr::node(kind, args, name);
  }
}

}  // namespace

std::string pack(const Expr& e) {
  std::ostringstream out;
  write(e, out);
  return out.str();
}

Expr unpack(const std::string& bytes) {
  std::istringstream in(bytes);
  return read(in);
}

}  // namespace reckon
