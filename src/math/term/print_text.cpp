#include "base/text.h"
#include "math/term/algebra.h"
#include "math/term/constructs.h"
#include "math/term/folds.h"
#include "math/term/layout.h"
#include "math/term/print.h"

namespace reckon {
namespace {

enum Binding : std::uint8_t { kFor, kOr, kAnd, kNot, kRelation, kSum, kProduct, kPower, kAtom };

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
        if (const std::optional<long> small = e.small_integer()) {
          out += std::to_string(*small);
          return *small < 0 ? kSum : kAtom;
        }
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
    if (e.is_exp() || (e[1].is_number() && !e[1].is_integer() && e[1] == rational(1, 2))) {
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
    if (const std::optional<Expr> written = in_written_form(e)) return write_call(*written);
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
    if (construct::is_construct(e)) return write_construct(e);
    if (construct::is_indexed(e) && e.size() == 1 && e[0].is(Kind::symbol) && e[0].name().size() == 1 && !e.is_raw()) {
      out += name + e[0].name();
      return kAtom;
    }
    out += e.is_list() ? "[" : name.substr(construct::is_defined_call(e) ? 1 : 0) + "(";
    const bool has_bare_generator = !e.is_list() && e.size() == 1;
    separated(e.args(), ", ", has_bare_generator ? kFor : kOr);
    out += e.is_list() ? ']' : ')';
    return kAtom;
  }

  Binding write_generator(const Expr& e) {
    print(e[0]);
    for (size_t i = 1; i < e.size(); ++i) {
      out += e[i].is_named(construct::kLoop) ? " for " : " if ";
      print(e[i]);
    }
    return kFor;
  }

  Binding write_construct(const Expr& e) {
    using namespace construct;
    const std::string& name = e.name();
    if (name == kComprehension || name == kIndex) {
      if (name == kIndex) print(e[0], kAtom);
      out += '[';
      if (name == kIndex) {
        separated(Exprs(e.args().begin() + 1, e.args().end()), ", ", kOr);
      } else {
        write_generator(e);
      }
      out += ']';
      return kAtom;
    }
    if (name == kGenerator) return write_generator(e);
    if (name == kDot || name == kCross) {
      separated(e.args(), name == kDot ? " @ " : " × ", kPower);
      return kSum;
    }
    if (name == kSlope) {
      const std::string order = e[2] == 1 ? "" : "^" + to_text(e[2]);
      out += fmt::format("d{0}{1}/d{2}{0}", order, e[0].name(), e[1].name());
      return kSum;
    }
    if (name == kMember || name == kLoop) {
      separated(e.args(), " in ", kSum);
      return kRelation;
    }
    if (name == kSlice) {
      separated(Exprs(e.args().begin(), e.args().end() - (e[2].is_named(kBlank) ? 1 : 0)), ":", kOr);
    } else if (name == kProgram || name == kDefinition) {
      separated(e.args(), name == kProgram ? "; " : " = ", name == kProgram ? kOr : kSum);
    } else if (e.size() > 0) {
      return write(e[0]);  // The evaluator's own marks show only what they hold.
    }
    return kOr;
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
