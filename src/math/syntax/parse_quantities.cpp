// Numbers with units, in a request that converts them.
#include "base/text.h"
#include "math/syntax/parser.h"
#include "math/syntax/slips.h"
#include "math/syntax/unit_names.h"
#include "math/syntax/unit_words.h"
#include "math/term/walk.h"

namespace reckon {

// Past the units that start here, with their powers and the signs between them. `tightly`: no sign has a space.
size_t Parser::past_units(size_t start, bool tightly, int depth) const {
  if (depth > kMaxNesting) nested_too_deeply();
  for (size_t end = start;;) {
    const Token& sign = token(end);
    const bool is_joined = end > start && is_sign_of(sign, "/ * ·");
    const size_t operand = is_joined ? end + 1 : end;
    const bool is_group = is_joined && !tightly ? token(operand).is("(") : sign.is("/") && token(operand).is("(");
    const bool is_unit = is_group ? !token(operand + 1).is("(") &&
                                        past_units(operand + 1, false, depth + 1) + 1 == past_brackets(operand)
                                  : is_unit_token(token(operand));
    if (!is_unit || (is_joined && tightly && (sign.spaced || token(operand).spaced))) return end;
    end = past_brackets(operand);
    if (token(end).is("^")) end = past_brackets(token(end + 1).is("-") ? end + 2 : end + 1);
  }
}

// A mass may be called m, beside a speed of 3 m/s. Where the unit is plainly meant, it gets its longer name.
void Parser::tell_units_from_values() {
  // After a bar, A, t and V are likelier an area, a time and a volume.
  constexpr std::string_view kUsualDivisors = "m s h d g K L";
  const auto is_taken = [this](const Token& t) { return t.type == Type::name && has_value(t.text); };
  for (size_t i = 0; i + 1 < tokens_.size(); ++i) {
    if (token(i).type != Type::number || (i > 0 && token(i - 1).is("^") && token(i - 2).text != "10")) continue;
    const size_t first = i + 1;
    size_t before = i;
    while (before > 0 && (token(before - 1).type == Type::number || is_word_of(token(before - 1).text, "- * × ^")))
      --before;
    const size_t end = past_units(first, false);
    const bool is_all_of_value =
        (before == 0 || token(before - 1).is("=")) && (token(end).is(";") || token(end).type == Type::end);
    const size_t tight_end = past_units(first, true);
    const bool has_other_unit =
        std::any_of(&token(first), &token(tight_end), [&](const Token& t) { return is_unit_token(t) && !is_taken(t); });
    for (size_t at = first; at < end; ++at) {
      if (!is_taken(token(at))) continue;
      const std::string& name = token(at).text;
      if (at == first ? is_all_of_value || has_other_unit
                      : is_all_of_value && !is_taken(token(at - 1)) && is_word_of(name, kUsualDivisors)) {
        if (at == first && end == first + 1 && before >= 2 && token(before - 2).text != name)
          note(fmt::format("{0} {1} was read with {1} as a unit. For its defined value, write {0}*{1}.", token(i).text,
                           name));
        tokens_[at].text = longer_unit_name(name);
      } else if (at < tight_end && token(at - 1).is("/") && !is_taken(token(first)) &&
                 is_word_of(name, kUsualDivisors)) {
        error(token(at),
              fmt::format(
                  "{0} is defined, and is also a unit. Write {1} for the unit, or put spaces around / for its value.",
                  name, longer_unit_name(name)));
      } else if (at == first && !starts_operand(token(at + 1)) && token(at).spaced) {
        error(token(at), fmt::format("{0} is defined, and is also a unit. Write {1}*{0} for its value, or {1} {2}.",
                                     name, token(i).text, longer_unit_name(name)));
      }
    }
  }
}

// To verify, km and m would be any two numbers.
void Parser::refuse_claims_with_units() const {
  for (size_t start = 0; start + 1 < tokens_.size(); ++start) {
    if (!token(start).is_name("verify")) continue;
    for (size_t i = start + 1; i < past_brackets(start + 1); ++i) {
      const bool converts = token(i).is_name("convert");
      if (converts) i = past_brackets(i + 1) - 1;
      const bool is_bare = converts && (token(i + 1).is("/") || token(i - 1).text == "1");
      if (converts ? !is_bare : token(i).type == Type::number && is_unit(token(i + 1)))
        error(token(i), "verify knows no units. Compare bare numbers, as in verify(convert(1 mi, km)/km > 1).");
    }
  }
}

bool Parser::is_unit(const Token& t) const {
  return has_units_ && is_unit_token(t) && !has_value(t.text) && !functions_.contains(t.text);
}

// A number binds to its unit before it divides, as in 100 km / 2 h. So does a unit to the next, as in W/m K. But
// pi/2 rad is a fraction of its unit.
Expr Parser::divisor(const Exprs& dividend) {
  const bool is_number = peek().type == Type::number;
  const bool is_of_units = is_unit(peek());
  if (is_number && is_unit(peek(1)) && token(at_ - 2).type == Type::number && token(at_ - 3).is("/"))
    error(peek(), "It is not clear what each / divides. Write the divisor as (0.75 cup), or as ((3/4) cup).");
  Exprs factors = {signed_power()};
  while (is_of_units && (is_unit(peek()) || (peek().is("·") && is_unit(peek(1)) && accept("·"))))
    factors.push_back(power());
  const auto is_figure = [](const Expr& e) { return e.is_number() || e.name() == "pi"; };
  const bool is_fraction =
      is_unit(peek()) && find_unit(peek().text).value().row->has("ratio") && is_figure(dividend.back());
  if (is_number && is_fraction) return factors[0];
  const size_t end = is_number && is_unit(peek()) ? past_units(at_, true) : at_;
  while (at_ < end && (is_unit(peek()) || is_unit(peek(1)) || peek(1).is("("))) {
    const bool divides = accept("/");
    if (!divides && !accept("*")) accept("·");
    factors.push_back(divides ? raw_power(power(), -1) : power());
  }
  return with_temperatures(std::move(factors));
}

// 20 degC is the origin of its scale and 20 steps. In J/(kg*degC) or 2 degC/min, it is only the step.
Expr Parser::with_temperatures(Exprs factors) const {
  const auto is_of_units = [this](const Expr& e) {
    return any_part(e, [this](const Expr& part) {
      return part.is(Kind::symbol) && !has_value(part.name()) && find_unit(part.name());
    });
  };
  // A time, a length or a power. In R*25 degC/atm, the temperature is no step.
  const auto is_of_rate = [&](const Expr& e) {
    const auto unit = e.is(Kind::symbol) && is_of_units(e) ? find_unit(e.name()) : std::nullopt;
    return unit && is_word_of(unit->row->name(), "s sec min h d yr decade century m inch ft mi W");
  };
  for (size_t i = 0; has_units_ && i < factors.size(); ++i) {
    const bool is_power = factors[i].is(Kind::pow);
    const Expr name = is_power ? factors[i][0] : factors[i];
    const auto unit = name.is(Kind::symbol) && !has_value(name.name()) ? find_unit(name.name()) : std::nullopt;
    if (!unit || unit->row->origin().empty() || factors.size() == 1) continue;
    if (is_power && i > 0 && factors[i - 1].is_named("convert")) continue;  // It takes the unit off a result.
    const Expr step = unit->row->has_offset() ? Expr::symbol(std::string(unit->row->definition)) : name;
    const bool is_rate = i + 1 < factors.size() && factors[i + 1].is(Kind::pow) && is_of_rate(factors[i + 1][0]);
    if (is_power || is_rate || i == 0 || is_of_units(factors[i - 1])) {
      factors[i] = is_power ? raw_power(step, factors[i][1]) : step;
      continue;
    }
    factors[i - 1] = Expr::raw(
        Kind::add, {Expr::raw(Kind::mul, {factors[i - 1], step}), Expr::symbol(std::string(unit->row->origin()))});
    factors.erase(factors.begin() + static_cast<long>(i--));
  }
  return gathered(Kind::mul, std::move(factors));
}

// convert(5 mi to km), and a spreadsheet's convert(5, mi, km).
Expr Parser::conversion(const Exprs& args) const {
  if (args.size() == 1 && args[0].is_named("convert")) return args[0];
  return raw_call("convert", args.size() == 3 ? Exprs{with_temperatures({args[0], args[1]}), args[2]} : args);
}

void Parser::note_unit_outside_conversion() {
  const Token& name = peek();
  if (has_units_ || name.type != Type::name || token(at_ - 1).type != Type::number) return;
  const bool is_ratio = peek(1).is("/") && is_word_of(peek(2).text, "s h");
  if ((name.text.size() == 1 && !is_ratio) || is_greek_name(name.text) || has_value(name.text) ||
      vocabulary_.symbols.contains(name.text) || !is_unit_token(name))
    return;
  note(fmt::format("{} was read as a symbol. Only convert(quantity, unit) knows units, as in convert(5 km + 20 m, mi).",
                   name.text));
}

}  // namespace reckon
