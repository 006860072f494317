// Operators on another system's matrices, vectors and residues mean what they do there. See syntax/foreign_objects.h.
#include "math/syntax/foreign_objects.h"

#include <algorithm>
#include "base/scoped.h"
#include "math/programs/source.h"
#include "math/term/effort.h"

namespace reckon::programs {
namespace {

class ObjectReader {
 public:
  explicit ObjectReader(Source& source) : source_(source), locals_(source.locals()) {}

  // Of the clauses as they were written.
  void read_source() {
    const auto is_pattern = [](const Clause& clause) { return clause.target.name().starts_with('['); };
    std::vector<bool> unpacks_matrix;
    for (const Clause& clause : source_.clauses)
      unpacks_matrix.push_back(object_of(clause.body) == foreign::kMatrix && is_pattern(clause));
    source_.rewrite([this](const Expr& e) { return meaning(e); });
    for (size_t i = 0; i < unpacks_matrix.size(); ++i) {
      if (unpacks_matrix[i]) source_.clauses[i].body = entries_of(source_.clauses[i].body);
    }
  }

 private:
  static bool is_slice(const Expr& e) { return e.is_named(construct::kSlice); }

  // "" if it is none of another system's.
  std::string object_of(const Expr& e) {
    spend_steps(1);
    if (foreign::is_marked(e)) return e[2].name() == foreign::kPlain ? "" : e[2].name();
    if (e.is(Kind::symbol) || construct::is_defined_call(e)) return object_named(e.name());
    if (e.size() == 0) return "";
    if (e.is_named(construct::kIndex)) return object_in(e);
    if (e.is(Kind::add) || e.is(Kind::mul) || e.is_named(construct::kDot)) {
      const std::vector<std::string> objects = objects_of(e.args());
      const auto vectors = std::ranges::count(objects, foreign::kVector);
      if (vectors > 0) return e.is(Kind::add) || vectors % 2 == 1 ? std::string(foreign::kVector) : "";
      return std::ranges::count(objects, foreign::kMatrix) > 0 ? std::string(foreign::kMatrix) : "";
    }
    const bool keeps_kind =
        e.is(Kind::pow) || e.is_named(construct::kUnderConditions) ||
        (e.is(Kind::call) && is_word_of(e.name(),
                                        "transpose inverse matrix_power matrix_exp rref jacobian cross subs simplify "
                                        "expand factor diff integrate N"));
    return keeps_kind ? object_of(e[0]) : "";
  }

  std::vector<std::string> objects_of(const Exprs& all) {
    std::vector<std::string> objects;
    for (const Expr& e : all) objects.push_back(object_of(e));
    return objects;
  }

  std::string object_named(const std::string& name) {
    const Clause* clause = locals_.contains(name) ? nullptr : source_.find(name);
    if (clause == nullptr) return "";
    if (const auto [known, is_new] = named_.try_emplace(name); !is_new) return known->second;
    return named_[name] = object_of(clause->body);
  }

  std::string object_in(const Expr& index) {
    const std::string whole = object_of(index[0]);
    const bool is_part = std::ranges::any_of(index.args(), is_slice);
    if (whole == foreign::kMatrix) return is_part && index.size() == 3 ? whole : "";
    if (whole == foreign::kVector) return is_part ? whole : "";
    const Clause* clause = index[0].is(Kind::symbol) ? source_.find(index[0].name()) : nullptr;
    const Expr& items = clause != nullptr ? clause->body : index[0];
    if (is_part || index.size() != 2) return "";
    const Expr* item = items.is_named(construct::kComprehension) ? &items[0] : nullptr;
    const long place = index[1].small_integer().value_or(0);
    if (items.is_list() && place >= 0 && static_cast<size_t>(place) < items.size())
      item = &items[static_cast<size_t>(place)];
    if (item == nullptr || is_in_item_) return "";
    const Scoped inside(is_in_item_, true);  // An item may name its own list.
    return object_of(*item);
  }

  Expr read(const Expr& raw) {
    return rewritten(raw, [this](const Expr& e) { return meaning(e); });
  }

  Exprs read_arguments(const Expr& e) {
    return mapped(e.args(), [this](const Expr& arg) { return read(arg); });
  }

  void note(const std::string& text) { source_.evaluator.of_inputs.remarks.note(text); }

  std::optional<Expr> meaning(const Expr& e) {
    if (foreign::is_marked(e)) return e[2].name() == foreign::kSpectrum ? spectrum(read(e[0])) : read(e[0]);
    refuse_arithmetic_on_residues(e);
    if (e.is(Kind::mul) && std::ranges::count(objects_of(e.args()), foreign::kVector) > 1) return vector_product(e);
    if (e.is_call("abs") && object_of(e[0]) == foreign::kVector) {
      note("abs of Sage's vector is its length.");
      return construct::make("norm", read_arguments(e));
    }
    const std::optional<size_t> place = foreign::place_of_items(e);
    if (!place || object_of(e[*place]) != foreign::kMatrix) return std::nullopt;
    Exprs args = read_arguments(e);
    if (!e.is_named(construct::kIndex) || e.size() == 2) {
      args[*place] = entries_of(args[*place]);
      return construct::make(e.name(), args);
    }
    const Expr part = construct::make(e.name(), args);  // A row or a column stays a matrix.
    if (is_slice(e[1]) == is_slice(e[2])) return part;
    return construct::make(is_slice(e[1]) ? "transpose" : "list", {part});
  }

  Expr entries_of(const Expr& matrix) {
    note("The items of SymPy's Matrix are its entries, row after row.");
    const Expr row = Expr::symbol("a row");  // No input can spell these, and messages can show them.
    const Expr entry = Expr::symbol("an entry");
    return construct::make(construct::kComprehension, {entry, construct::make(construct::kLoop, {row, matrix}),
                                                       construct::make(construct::kLoop, {entry, row})});
  }

  // From the left, each second vector meets the one before it.
  Expr vector_product(const Expr& e) {
    note("* between Sage's vectors is the dot product.");
    Exprs factors;
    bool is_vector = false;
    for (const Expr& factor : e.args()) {
      if (object_of(factor) == foreign::kVector && std::exchange(is_vector, !is_vector)) {
        factors = {construct::make(construct::kDot, {product_of(factors), read(factor)})};
      } else {
        factors.push_back(read(factor));
      }
    }
    return product_of(factors);
  }

  static Expr product_of(const Exprs& factors) {
    return factors.size() == 1 ? factors[0] : Expr::raw(Kind::mul, factors);
  }

  // Not those that a loop or an op such as table gives values to.
  bool keeps_symbols(const Expr& e) {
    if (!bound_) {
      bound_ = locals_;
      source_.visit([this](const Expr& part) {
        if (Binder binder = binder_of(part, source_.evaluator.catalog()); binder.is_summed) bound_->merge(binder.names);
      });
    }
    return std::ranges::any_of(source_.symbols_in(e), [this](const auto& name) { return !bound_->contains(name); });
  }

  // Sage's Mod takes no symbols.
  void refuse_arithmetic_on_residues(const Expr& e) {
    const bool is_total = e.is(Kind::call) && is_word_of(e.name(), "sum product") && e.size() == 1;
    if (!is_total && !e.is(Kind::add) && !e.is(Kind::mul) && !e.is(Kind::pow)) return;
    for (const Expr& operand : is_total&& construct::is_generator(e[0]) ? Exprs{e[0][0]} : e.args()) {
      if (object_of(operand) != foreign::kResidue || keeps_symbols(operand)) continue;
      fail(Fault::bad_input,
           "Sage's Mod(a, m) keeps its modulus in arithmetic, and SymPy's does not. Write mod(a^k + b, m) for the "
           "first, or mod(a, m)^k + b.");
    }
  }

  Expr spectrum(const Expr& ordered) {
    if (!keeps_symbols(ordered)) return ordered;
    note("Eigenvalues with symbols have no order by size, and Wolfram may list them otherwise.");
    std::optional<Expr> outermost;
    for_each_part(ordered, [&outermost](const Expr& part) {
      if (!outermost && part.is_named("eigenvalues")) outermost = part;
    });
    return outermost.value_or(ordered);
  }

  Source& source_;
  Names locals_;
  std::optional<Names> bound_;
  std::map<std::string, std::string> named_;
  bool is_in_item_ = false;
};

}  // namespace

void read_foreign_objects(Source& source) {
  bool has_marks = false;
  source.visit([&has_marks](const Expr& e) { has_marks |= foreign::is_marked(e); });
  if (has_marks) ObjectReader(source).read_source();
}

}  // namespace reckon::programs
