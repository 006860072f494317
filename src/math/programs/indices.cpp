// x_i is a member of a family if i is an index, and otherwise a plain symbol, as v_max and F_x are.
//
// An index is the variable of a sum, a product, a table or a comprehension. One of the letters i to n is an index also
// where it is given a value, or goes to a limit. Once a name has an index, x_n is of its family too.
#include <algorithm>
#include "base/text.h"
#include "math/programs/source.h"
#include "math/term/constructs.h"
#include "math/term/print.h"
#include "math/term/unknowns.h"

namespace reckon::programs {
namespace {

bool is_index_letter(std::string_view name) { return is_word_of(name, "i j k l m n"); }
bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

class IndexReader {
 public:
  explicit IndexReader(Source& source) : source_(source), locals_(source.locals()) {}

  void run() {
    if (!may_have_families()) return;
    source_.visit([this](const Expr& e) { find_indices(e); });
    for (const std::string& name : locals_) take_if_letter(name);
    for (const Clause& clause : source_.clauses) take_if_letter(clause.target.name());
    source_.visit([this](const Expr& e) { find_families(e); });
    for (const Clause& clause : source_.clauses) find_formula(clause);
    if (families_.empty()) return;
    for (Clause& clause : source_.clauses) read_target(clause);
    source_.rewrite([this](const Expr& e) { return member(e); });
  }

 private:
  // x_ and the rest.
  static std::pair<std::string, std::string> split_name(const std::string& name) {
    const size_t end = name.find('_', 1) + 1;
    return {name.substr(0, end), end == 0 ? "" : name.substr(end)};
  }

  bool may_have_families() const {
    bool may = !source_.clauses.empty();
    source_.visit([&may](const Expr& e) {
      may |= e.name().find('_') != std::string::npos || construct::is_construct(e) || e.is_named("rsolve");
    });
    return may;
  }

  void take_if_letter(const std::string& name) {
    if (is_index_letter(name)) indices_.insert(name);
  }

  void find_indices(const Expr& e) {
    Binder binder = binder_of(e, source_.evaluator.catalog());
    if (e.is_named(construct::kLoop)) running_.merge(names_in(e[0]));
    if (binder.is_summed) running_.merge(binder.names);
    indices_.insert(running_.begin(), running_.end());
    for (const std::string& name : binder.names) {
      if (e.is_named("limit")) take_if_letter(name);
    }
    if ((e.is_named("forall") || e.is_named("exists")) && e.size() > 1) {
      for (const std::string& name : names_in(e[0])) take_if_letter(name);
    }
    for (const auto& [target, value] : replacements_of(e)) {
      take_if_letter(target.name());
      replaces_i_ |= target == Expr::symbol("i");
    }
    // rsolve takes a(n), however it is written.
    if (!e.is_named("rsolve") || e.size() < 2) return;
    for (const Expr& unknown : e[1].is_list() ? e[1].args() : Exprs{e[1]}) {
      const std::string stem = split_name(unknown.name() + "_").first;
      families_.insert(stem);
      sought_.insert(stem);
    }
  }

  bool has_own_value(const std::string& name) const { return locals_.contains(name) || source_.find(name) != nullptr; }

  // Of a_ij and a_i_j too. Empty unless some are indices, and the rest are digits.
  Exprs indices_in(const std::string& subscript) const {
    if (indices_.contains(subscript)) return {Expr::symbol(subscript)};
    std::vector<std::string> parts = split(subscript, '_');
    if (parts.size() == 1) {
      parts.clear();
      for (const char c : subscript) parts.emplace_back(1, c);
    }
    const auto runs = [this](const std::string& part) { return running_.contains(part); };
    if (std::ranges::none_of(parts, runs) || is_word_of(subscript, "in min")) return {};
    Exprs found;
    for (const std::string& part : parts) {
      if (!is_digits(part) && !runs(part) && !(is_index_letter(part) && parts.size() == 2)) return {};
      found.push_back(is_digits(part) ? Expr(Integer(part, 10)) : Expr::symbol(part));
    }
    if (subscript.size() == 2 && found[0].is_number() && found[0].value() > 1)
      fail(Fault::bad_input, "The subscript {0}{1} could be one index or two. Write a_({0}*{1}) or a_({0}, {1}).",
           subscript[0], subscript[1]);
    return found;
  }

  bool is_bracketed_member(const Expr& e) const {
    return e.is_named(construct::kIndex) && e[0].is(Kind::symbol) && !has_own_value(e[0].name());
  }

  void find_families(const Expr& e) {
    if (construct::is_indexed(e)) families_.insert(e.name());
    if (is_bracketed_member(e)) families_.insert(e[0].name() + "_");
    if (!e.is(Kind::symbol) || has_own_value(e.name())) return;
    const auto [stem, subscript] = split_name(e.name());
    if (!indices_in(subscript).empty()) families_.insert(stem);
  }

  // a_n = n^2 defines all of a family.
  void find_formula(const Clause& clause) {
    const auto [stem, subscript] = split_name(clause.target.name());
    const bool is_general = is_index_letter(subscript) && source_.find(subscript) == nullptr &&
                            free_names(clause.body, source_.evaluator.catalog()).contains(subscript);
    if (!is_general && !construct::is_indexed(clause.target)) return;
    if (is_general) indices_.insert(subscript);
    families_.insert(stem);
    defined_.insert(stem);
  }

  void read_target(Clause& clause) const {
    const auto [stem, subscript] = split_name(clause.target.name());
    const bool is_call = construct::is_indexed(clause.target);
    if (!defined_.contains(stem) || !(is_call || is_digits(subscript) || is_index_letter(subscript))) return;
    const Exprs parameters = is_call
                                 ? clause.target.args()
                                 : Exprs{is_digits(subscript) ? Expr(Integer(subscript, 10)) : Expr::symbol(subscript)};
    clause = {construct::make(construct::kDefinedMark + stem, parameters), clause.body};
  }

  Expr member_of(const std::string& stem, const Exprs& raw_indices) {
    const std::string name = stem.substr(0, stem.size() - 1);
    const Exprs indices = mapped(raw_indices, [this](const Expr& index) {
      return rewritten(index, [this](const Expr& e) { return member(e); });
    });
    if (defined_.contains(stem)) return construct::make(construct::kDefinedMark + stem, indices);
    if (sought_.contains(stem)) return construct::make(name, indices);
    if (const Clause* clause = source_.find(name); clause != nullptr &&
                                                   (clause->body.is_list() || construct::is_generator(clause->body)) &&
                                                   !lists_own_members(*clause))
      fail(Fault::bad_input, "{0} is a list. Write {0}[i] for its items, which count from 0.", name);
    if (replaces_i_ && contains(list(indices), Expr::symbol("i")) && !source_.evaluator.is_declared("i"))
      source_.evaluator.declare("i", kReal);
    return member_symbol(stem, indices).value_or(construct::make(stem, indices));
  }

  std::optional<Expr> member(const Expr& e) {
    if (construct::is_indexed(e)) return member_of(e.name(), e.args());
    if (e.is_named(construct::kIndex) && (is_bracketed_member(e) || is_bracketed_member(e[0])))
      return bracketed_member(e);
    if (!e.is(Kind::symbol) || has_own_value(e.name())) return std::nullopt;
    const auto [stem, subscript] = split_name(e.name());
    if (!families_.contains(stem)) return std::nullopt;
    if (is_digits(subscript) && (defined_.contains(stem) || sought_.contains(stem)))
      return member_of(stem, {Integer(subscript, 10)});
    Exprs indices = indices_in(subscript);
    const bool is_letter = subscript.size() == 1 && !is_digits(subscript) && subscript != "e";
    if (indices.empty() && is_letter && (!defined_.contains(stem) || is_index_letter(subscript)))
      indices = {Expr::symbol(subscript)};
    if (indices.empty()) return std::nullopt;
    return member_of(stem, indices);
  }

  // x[i], x[i, j] and x[i][j]. But a[1 + b] is as likely a product.
  Expr bracketed_member(const Expr& e) {
    const bool is_second = !is_bracketed_member(e);
    const std::string& name = (is_second ? e[0] : e)[0].name();
    Exprs indices(e.args().begin() + 1, e.args().end());
    if (is_second) indices.insert(indices.begin(), e[0].args().begin() + 1, e[0].args().end());
    for (const Expr& index : indices) {
      const auto is_index = [this](const Expr& symbol) {
        return indices_.contains(symbol.name()) || is_index_letter(symbol.name()) || has_own_value(symbol.name());
      };
      const bool is_formula = index.size() > 0 && std::ranges::none_of(symbols_of(index), is_index);
      if (is_formula || index.is_named(construct::kSlice) || index.is(Kind::text) ||
          (index.is_number() && !index.is_integer()))
        fail(Fault::bad_input, "{0} has no value, and {1} is no index. Define {0} as a list, or write * for a product.",
             name, quote(index));
    }
    return member_of(name + "_", indices);
  }

  Source& source_;
  const Names locals_;
  Names indices_;
  Names running_;   // Those of the indices that a sum or a loop binds.
  Names families_;  // These and the next two hold names with their underscore.
  Names defined_;
  Names sought_;
  bool replaces_i_ = false;
};

// Of a list or a comprehension, however deeply it is nested.
std::optional<Expr> first_item(const Expr& items) {
  if ((!items.is_list() && !construct::is_generator(items)) || items.size() == 0) return std::nullopt;
  return first_item(items[0]).value_or(items[0]);
}

}  // namespace

bool lists_own_members(const Clause& clause) {
  const std::optional<Expr> item = first_item(clause.body);
  return item && item->name().starts_with(clause.target.name() + "_");
}

void read_indices(Source& source) { IndexReader(source).run(); }

void read_listed_variables(Source& source) {
  const auto names_variables = [&source](const Expr& body) {
    const std::optional<Expr> item = first_item(body);
    return item && (construct::is_indexed(*item) || (item->is(Kind::symbol) && source.find(item->name()) == nullptr));
  };
  const std::function<std::optional<Expr>(const Expr&)> change = [&](const Expr& e) -> std::optional<Expr> {
    const Op* op = e.is(Kind::call) && e.size() > 1 ? source.evaluator.catalog().find(e.name()) : nullptr;
    if (op == nullptr || op->parameters.size() < 2 || !e[1].is(Kind::symbol)) return std::nullopt;
    const Clause* clause = source.find(e[1].name());
    const Takes takes = op->parameters[1].takes;
    if ((takes != Takes::variables && takes != Takes::unknowns) || clause == nullptr || !names_variables(clause->body))
      return std::nullopt;
    Exprs args = mapped(e.args(), [&change](const Expr& arg) { return rewritten(arg, change); });
    args[1] = clause->body;
    return Expr::raw(Kind::call, args, e.name());
  };
  if (!source.clauses.empty()) source.rewrite(change);
}

}  // namespace reckon::programs
