// Rows of a derivation or a system. A row that starts with a relation or an operator continues the one above, and rows
// with their own left sides are joined by `and`.
#include "base/text.h"
#include "math/syntax/latex_passes.h"

namespace reckon::latex {
namespace {

bool is_gap(const Token& t) { return t.is("&") || is_command_of(t, "quad linebreak"); }
bool is_row_end(const Token& t) { return t.is_command("\\"); }
bool is_inequality(const Token& t) { return is_sign_of(t, "!= < <= > >=") || t.is_command("in"); }
bool aligns_relation(const Token& t) { return t.is("&") && is_relation((&t)[1]); }
bool is_infix(const Token& t) { return is_relation(t) || is_connective(t) || is_operator(t); }

constexpr std::string_view kConditionAdvice =
    "This could be a condition (put it in 'assume') or a further claim (join it with \\land).";

// How a clause is joined to the one before it.
enum class Link : std::uint8_t { continues, comma, conjunction, new_row };
struct Clause {
  Span span;
  Link link;
};

class RowJoiner {
 public:
  RowJoiner(std::string_view input, Tokens source) : source_(input, std::move(source)) {}

  Tokens run() {
    block(source_.all(), false);
    out_.push_back(source_[source_.all().to]);
    return std::move(out_);
  }

 private:
  bool has_relation(Span span) const { return source_.holds(span, is_relation); }
  void emit(Type type, const char* text, size_t index) { out_.push_back({type, text, source_[index].at, true}); }

  // Without the gaps at its ends, and without closing punctuation.
  Span trimmed(Span span) const {
    while (!span.empty() && is_gap(source_[span.from])) ++span.from;
    while (!span.empty() && (is_gap(source_[span.to - 1]) || is_row_end(source_[span.to - 1]) ||
                             is_sign_of(source_[span.to - 1], ". , ;"))) {
      --span.to;
    }
    return span;
  }

  // `is_list`: its commas separate items, and do not join claims.
  void block(Span span, bool is_list) {
    span.to = std::max(span.from, trimmed(span).to);
    is_list |=
        source_.holds(span, [](const Token& t) { return is_command_of(t, "forall exists") || t.is_name("for"); });
    while (!span.empty()) {
      const size_t end = source_.find(
          span, [&](const Token& t) { return (t.is(";") && !is_row_end((&t)[1])) || (is_list && t.is(",")); });
      write(clauses_of({span.from, end}));
      if (end < span.to) out_.push_back(source_[end]);
      span.from = end + 1;
    }
  }

  // Whether a reason or a label, such as (2), starts at this token and fills the row.
  bool starts_comment(size_t index, bool after_gap, size_t row_end) const {
    const bool bracketed = source_[index].is("(") && trimmed({source_.after(index), row_end}).empty();
    const Span inner = bracketed ? source_.inside(index) : Span{index, row_end};
    const Token& first = source_[inner.from];
    if (!is_tagged(first, "text:")) {
      if (bracketed && after_gap && has_relation(inner)) source_.error(index, kConditionAdvice);
      return bracketed && after_gap && inner.size() == 1 && (is_whole_number(first) || first.is("*"));
    }
    const std::string word = first_word(first);
    const bool is_reason = first.text.starts_with("text:(") || is_word_of(word, "by since because using from");
    const bool is_operand = inner.size() > 1 && is_infix(source_[inner.from + 1]);
    const bool is_condition = is_word_of(word, "if for when whenever where with provided assuming given unless mod");
    if (!is_reason && !is_condition && (!after_gap || is_operand)) return false;
    if (is_condition || source_.holds(inner, is_inequality) || first.text.find_first_of("<>") != std::string::npos)
      source_.error(index, "A condition in words is not read. Put it in 'assume'.");
    return is_reason || bracketed || !has_relation(inner);
  }

  Span without_comment(Span row) const {
    bool after_operand = false;
    bool after_gap = false;
    for (size_t i = row.from; i < row.to; i = source_.after(i)) {
      if (after_operand && starts_comment(i, after_gap, row.to)) return {row.from, i};
      after_gap = is_gap(source_[i]);
      if (!after_gap && !is_sign_of(source_[i], ", .")) after_operand = ends_operand(source_[source_.after(i) - 1]);
    }
    return row;
  }

  // Where a comma, or a gap between a relation and another expression, ends the first clause of the row.
  size_t clause_end(Span row) const {
    bool related = false;
    for (size_t i = row.from; i < row.to; i = source_.after(i)) {
      if (source_[i].is(",")) return i;
      related = is_relation(source_[i]) || (related && !is_connective(source_[i]));
      if (!related || !is_gap(source_[i]) || !ends_operand(source_[i - 1])) continue;
      const Span rest = trimmed({i, row.to});
      if (rest.empty() || (source_[rest.from].is("(") && source_[rest.from + 1].is_name("mod"))) continue;
      const bool negative = source_[rest.from].is("-") && has_relation(rest);
      if (source_[i].is_command("linebreak")) {
        if (starts_operand(source_[rest.from]) && has_relation(rest))
          source_.error(rest.from, "In LaTeX a line break is a space. End a statement with ; and a row with \\\\.");
      } else if (starts_operand(source_[rest.from]) || negative) {
        if (negative || !has_relation(rest))
          source_.error(rest.from, "This could go on from what is before it, or not. Remove the gap, or put a comma.");
        return i;
      }
    }
    return row.to;
  }

  // How clauses of one row are joined.
  Link link_in_row(Span before, Span clause) const {
    if (is_connective(source_[clause.from])) return Link::continues;
    if (!has_relation(before) || !has_relation(clause)) return Link::comma;
    if (source_.holds({clause.from, source_.find(clause, is_connective)}, is_inequality))
      source_.error(clause.from, kConditionAdvice);
    const size_t equals = source_.find(clause, is_relation);
    const bool same_unknown = equals == clause.from + 1 && source_.holds(before, [&](const Token& t) {
      return t.is_name(source_[clause.from].text) && (&t)[1].is("=") &&
             (source_.index_of(t) == before.from || is_connective((&t)[-1]));
    });
    if (same_unknown) source_.error(clause.from, "This comma could mean 'and' or 'or'. Write \\land or \\lor.");
    return Link::conjunction;
  }

  // What the rows so far of one claim have shown.
  struct Above {
    Span last;
    bool related = false;
    bool aligned_at_relation = false;
    bool closed = false;  // By punctuation.
  };

  // `lead`: the gaps before the clause.
  Link link_to_above(const Above& above, Span lead, Span& clause) const {
    const Token& last = source_[above.last.to - 1];
    const Token& first = source_[clause.from];
    if (is_infix(last)) {
      if (last.is("-") && first.is("-"))
        source_.error(clause.from, "This minus sign could repeat the one above, or be a second one. Write it once.");
      if (last.type == first.type && last.text == first.text) ++clause.from;  // Some repeat the sign at a break.
      return Link::continues;
    }
    const bool has_own_left_side = above.related && has_relation(clause);
    if (is_sign_of(first, "+ -") && has_own_left_side) {
      const bool indented = source_.holds(lead, [](const Token& t) { return t.is_command("quad"); }) ||
                            (!lead.empty() && above.aligned_at_relation);
      const bool aligned = source_.find_sign(clause, "&") < clause.to;
      return above.closed || aligned || (first.is("-") && !indented) ? Link::new_row : Link::continues;
    }
    if (is_infix(first)) return Link::continues;
    if (!has_own_left_side) {
      source_.error(clause.from,
                    "This row could go on from the one above, or stand alone. Start it with an operator or a relation, "
                    "or write a list [a, b].");
    }
    return Link::new_row;
  }

  std::vector<Clause> clauses_of(Span rows) const {
    std::vector<Clause> clauses;
    Above above;
    while (!rows.empty()) {
      const Span whole = without_comment({rows.from, source_.find(rows, is_row_end)});
      rows.from = source_.find(rows, is_row_end) + 1;
      Span row = trimmed(whole);
      for (bool starts_row = true; !row.empty(); starts_row = false) {
        const size_t end = clause_end(row);
        Span clause = trimmed({row.from, end});
        if (clause.empty()) source_.error(row.from, "Something must come before this comma.");
        const Link link = clauses.empty() ? Link::continues
                          : starts_row    ? link_to_above(above, {whole.from, row.from}, clause)
                                          : link_in_row(above.last, clause);
        clauses.push_back({clause, link});
        if (link != Link::continues) above = {};
        if (!clause.empty()) above.last = clause;
        above.related |= has_relation(clause);
        above.aligned_at_relation |= starts_row && source_.holds(whole, aligns_relation);
        above.closed = end == row.to && source_.find_sign({end, whole.to}, ". , ;") < whole.to;
        row = trimmed({end + 1, row.to});
      }
    }
    return clauses;
  }

  void write(const std::vector<Clause>& clauses) {
    const bool several = std::ranges::any_of(clauses, [](const Clause& c) { return c.link == Link::new_row; });
    // An arrow at the edge of a row follows from all the rows before it.
    const bool arrows_join_rows =
        several && std::ranges::any_of(clauses, [this](const Clause& c) {
          return !c.span.empty() && (is_implication(source_[c.span.from]) || is_implication(source_[c.span.to - 1]));
        });
    if (several) emit(Type::sign, "(", clauses.front().span.from);
    for (const auto& [span, link] : clauses) {
      if (link == Link::comma) emit(Type::sign, ",", span.from - 1);
      if (link == Link::new_row) emit(Type::sign, ")", span.from);
      if (link == Link::new_row || link == Link::conjunction) emit(Type::name, "and", span.from);
      if (link == Link::new_row) emit(Type::sign, "(", span.from);
      for (size_t i = span.from; i < span.to; i = source_.after(i)) {
        const bool splits = arrows_join_rows && is_implication(source_[i]);
        if (splits) emit(Type::sign, ")", i);
        item(i);
        if (splits) emit(Type::sign, "(", i);
      }
    }
    if (several) emit(Type::sign, ")", clauses.back().span.to);
  }

  // Whether an array or cases holds equations, and not entries or values with their conditions.
  bool holds_equations(size_t open) const {
    const Span inner = source_.inside(open);
    if (source_[open].text == "begin:array") return has_relation(inner);
    if (source_[open].text != "begin:cases") return source_[open].text == "begin:rows";
    const Span row{inner.from, source_.find(inner, is_row_end)};
    const size_t mark = source_.find_sign(row, "&");
    return mark == row.to || mark == row.from || has_relation({row.from, mark}) ||
           source_.holds({mark, row.to}, aligns_relation);
  }

  void item(size_t index) {
    const Token& token = source_[index];
    if (is_gap(token)) return;
    const bool is_environment = is_tagged(token, "begin:");
    if (is_environment && holds_equations(index)) {
      const bool fills_list = index > 0 && source_[index - 1].is("[") && source_[source_.after(index)].is("]") &&
                              !source_.holds(source_.inside(index), is_row_end);
      return block(source_.inside(index), fills_list);
    }
    out_.push_back(token);
    out_.back().spaced |= index > 0 && is_command_of(source_[index - 1], "quad linebreak");
    if (!opens_group(token)) return;
    Span inner = source_.inside(index);
    while (is_environment && !inner.empty()) {
      const size_t end = source_.find(inner, [](const Token& t) { return t.is("&") || is_row_end(t); });
      block({inner.from, end}, true);
      if (end < inner.to) out_.push_back(source_[end]);
      inner.from = end + 1;
    }
    if (!is_environment) block(inner, true);
    out_.push_back(source_[inner.to]);
  }

  Groups source_;
  Tokens out_;
};

}  // namespace

Tokens join_rows(std::string_view input, Tokens source) { return RowJoiner(input, std::move(source)).run(); }

}  // namespace reckon::latex
