#include "base/text.h"
#include "math/term/algebra.h"
#include "math/term/layout.h"
#include "math/term/print.h"

namespace reckon {
namespace {

enum Binding : std::uint8_t { kOr, kAnd, kNot, kRelation, kSum, kProduct, kPower, kAtom };

class TextPrinter {
 public:
  // Adds brackets if the expression binds less tightly than its place needs.
  void print(const Expr& e, Binding place = kOr) {
    const size_t start = out.size();
    if (write(e) >= place) return;
    out.insert(start, "(");
    out += ')';
  }
  std::string out;

 private:
  Binding write(const Expr& e) {
    switch (e.kind()) {
      case Kind::number:
        out += e.value().get_str();
        return e.value() < 0 ? kSum : e.is_integer() ? kAtom : kProduct;
      case Kind::decimal:
        return write_decimal(e);
      case Kind::text:
        return write_text(e.name());
      case Kind::add:
        return write_sum(e);
      case Kind::mul:
        return write_fraction(as_fraction(e));
      case Kind::pow:
        return write_power(e);
      case Kind::call:
        return write_call(e);
      default:
        out += e.name();
        return kAtom;
    }
  }

  Binding write_decimal(const Expr& e) {
    const DecimalDigits digits = decimal_digits(e.value(), e.digits());
    out.append(digits.negative ? "-" : "").append(digits.mantissa);
    if (digits.exponent != 0) out += fmt::format("e{}", digits.exponent);
    return digits.negative ? kSum : kAtom;
  }

  Binding write_text(const std::string& text) {
    out += '"';
    for (const char c : text) {
      if (c == '"' || c == '\\' || c == '\n') out += '\\';
      out += c == '\n' ? 'n' : c;
    }
    out += '"';
    return kAtom;
  }

  void separated(const Exprs& items, std::string_view separator, Binding place) {
    for (const Expr& item : items) {
      if (&item != items.data()) out += separator;
      print(item, place);
    }
  }

  Binding write_sum(const Expr& e) {
    bool first = true;
    for (const Expr& term : terms_in_reading_order(e)) {
      Fraction fraction = as_fraction(term);
      out += first ? (fraction.negative ? "-" : "") : fraction.negative ? " - " : " + ";
      fraction.negative = first = false;
      write_fraction(fraction);
    }
    return kSum;
  }

  Binding write_fraction(const Fraction& fraction) {
    if (fraction.negative) out += '-';
    if (fraction.above.empty()) out += '1';
    separated(fraction.above, "*", kPower);
    if (!fraction.below.empty()) {
      out += fraction.below.size() > 1 ? "/(" : "/";
      separated(fraction.below, "*", kPower);
      if (fraction.below.size() > 1) out += ')';
    }
    return fraction.negative ? kSum : kProduct;
  }

  Binding write_power(const Expr& e) {
    if (e.is_exp() || e[1] == rational(1, 2)) {
      out += e.is_exp() ? "exp(" : "sqrt(";
      print(e[e.is_exp() ? 1 : 0]);
      out += ')';
      return kAtom;
    }
    if (e[1].is_number() && e[1].value() < 0) return write_fraction(as_fraction(e));
    print(e[0], kAtom);
    out += '^';
    print(e[1], kAtom);
    return kPower;
  }

  Binding write_call(const Expr& e) {
    const std::string& name = e.name();
    if (e.size() >= 2 && (is_relation(e) || name == "and" || name == "or")) {
      const Binding own = name == "or" ? kOr : name == "and" ? kAnd : kRelation;
      separated(e.args(), " " + name + " ", static_cast<Binding>(own + 1));
      return own;
    }
    if (name == "not" && e.size() == 1) {
      out += "not ";
      print(e[0], kNot);
      return kNot;
    }
    if (name == ":=") {  // A named argument.
      out += e[0].name() + "=";
      print(e[1]);
      return kOr;
    }
    out += e.is_list() ? "[" : name + "(";
    separated(e.args(), ", ", kOr);
    out += e.is_list() ? ']' : ')';
    return kAtom;
  }
};

}  // namespace

std::string to_text(const Expr& e) {
  TextPrinter printer;
  printer.print(e);
  return std::move(printer.out);
}

std::string quote(const Expr& e) { return e.weight() > 2000 ? "a long expression" : excerpt(to_text(e)); }

}  // namespace reckon
