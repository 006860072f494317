// Primes, and names that stand for functions. Afterwards each derivative of something defined is a call of diff, and an
// unknown function has its variable wherever it stands.
#include <algorithm>
#include "base/text.h"
#include "math/programs/source.h"
#include "math/syntax/tokens.h"
#include "math/term/constructs.h"
#include "math/term/functions.h"

namespace reckon::programs {
namespace {

std::string without_primes(const std::string& name) { return name.substr(0, name.find('\'')); }
long primes_of(const std::string& name) { return std::ranges::count(name, '\''); }

Expr derivative_call(const Expr& f, const Expr& x, long order) {
  return order == 0 ? f : construct::make("diff", {f, x, order});
}

class FunctionReader {
 public:
  explicit FunctionReader(Source& source) : source_(source), locals_(source.locals()) {}

  void run() {
    source_.visit([this](const Expr& e) { survey(e); });
    for (const auto& [name, use] : uses_) {
      if (use.is_unknown_function) source_.evaluator.declare_function(name);
    }
    source_.rewrite([this](const Expr& e) { return meaning(e); });
  }

 private:
  struct Use {
    bool has_primes = false;
    bool is_unknown_function = false;
    bool is_sought = false;  // By dsolve or rsolve, which give its bare name a meaning themselves.
    Names variables;         // As in y(t).
    std::optional<Expr> replacement;
  };

  bool is_free_call(const Expr& e) const {
    return e.is(Kind::call) && e.head() == Head() && !construct::is_construct(e) && !construct::is_defined_call(e) &&
           !construct::is_indexed(e) && source_.evaluator.catalog().find(e.name()) == nullptr &&
           !is_word_of(e.name(), kDistributionNames);
  }

  void survey(const Expr& e) {
    if (e.is(Kind::symbol) && primes_of(e.name()) > 0) {
      Use& use = uses_[without_primes(e.name())];
      use.has_primes = use.is_unknown_function = true;
    }
    for (const auto& [target, value] : replacements_of(e)) {
      if (target.is(Kind::symbol)) uses_[target.name()].replacement = value;
    }
    if (const Binder binder = binder_of(e, source_.evaluator.catalog()); !binder.is_summed && !e.is_named("solve"))
      op_variables_.insert(binder.names.begin(), binder.names.end());
    if ((e.is_named("dsolve") || e.is_named("rsolve")) && e.size() > 1) {
      for (const Expr& unknown : e[1].is_list() ? e[1].args() : Exprs{e[1]})
        uses_[unknown.name()].is_sought = uses_[unknown.name()].is_unknown_function = true;
    }
    if (!is_free_call(e) || e.size() == 0) return;
    const std::string name = without_primes(e.name());
    Use& use = uses_[name];
    use.has_primes |= name != e.name();
    if (e.size() == 1 && e[0].is(Kind::symbol) && source_.find(e[0].name()) == nullptr &&
        !is_constant_name(e[0].name()))
      use.variables.insert(e[0].name());
    // P(1 + r) is likelier a product, and C(5, 2) a function that we lack.
    const bool is_evident = e.size() > 1 ? e.has_symbols() : e[0].is(Kind::symbol);
    use.is_unknown_function |=
        use.has_primes || (is_letter_name(name) && (is_evident || is_word_of(name, "f g h F G") ||
                                                    (e[0].is_number() && is_word_of(name, "x y u"))));
  }

  // The only one, or else the usual one.
  static std::optional<Expr> variable_among(Names names, const std::string& function) {
    names.erase(function);
    if (names.size() == 1) return Expr::symbol(*names.begin());
    if (names.contains("x") == names.contains("t")) return std::nullopt;
    return Expr::symbol(names.contains("x") ? "x" : "t");
  }

  Expr variable_of(const std::string& name, const Use& use) const {
    const std::optional<Expr> formula = source_.find(name) != nullptr ? Expr::symbol(name) : use.replacement;
    Names choices = formula ? source_.symbols_in(*formula) : Names();
    Names shown = use.variables;
    if (source_.find(name) != nullptr)
      std::erase_if(shown, [&choices](const std::string& x) { return !choices.contains(x); });
    if (!shown.empty() || choices.empty()) choices = shown.empty() ? op_variables_ : shown;
    if (choices.empty() || choices == Names{name}) return Expr::symbol(name == "x" ? "t" : "x");
    const std::optional<Expr> variable = variable_among(choices, name);
    if (!variable)
      fail(Fault::bad_input, "It is not clear what {0} is a function of. Write {0}(t) and {0}'(t), or diff({0}, t).",
           name);
    return *variable;
  }

  Expr read(const Expr& raw) {
    return rewritten(raw, [this](const Expr& e) { return meaning(e); });
  }

  // f'(a) is the derivative at a. A bare f is f of its own parameters.
  Expr of_defined_function(const Expr& e, const std::string& name) {
    Exprs args = mapped(e.args(), [this](const Expr& arg) { return read(arg); });
    const auto is_general = [&name](const Clause& clause) {
      return clause.target.name() == name && std::ranges::all_of(clause.target.args(), &Expr::has_symbols);
    };
    const auto general = std::ranges::find_if(source_.clauses, is_general);
    if (e.is(Kind::symbol) && general == source_.clauses.end())
      fail(Fault::bad_input, "{} is a function. Give it arguments.", e.name());
    if (e.is(Kind::symbol)) args = general->target.args();
    if (primes_of(e.name()) == 0) return construct::make(name, args);
    if (args.size() != 1) fail(Fault::bad_input, "A prime needs a function of one variable. Write diff(f(x, y), x).");
    const Expr x =
        Expr::symbol("the argument of " + name.substr(1));  // No input can spell it, and messages can show it.
    const Expr slope = derivative_call(construct::make(name, {x}), x, primes_of(e.name()));
    return construct::make(
        construct::kIndex,
        {construct::make(construct::kComprehension,
                         {slope, construct::make(construct::kLoop, {x, construct::make("list", args)})}),
         0});
  }

  // With y = sin(x), y' is cos(x) and y'(0) is 1.
  Expr of_defined_formula(const Expr& e, const std::string& name) {
    if (e.size() > 1) fail(Fault::bad_input, "{0} is a formula. Define it as {0}(x, y) = ....", name);
    const Expr x = variable_of(name, uses_.at(name));
    const Expr slope = derivative_call(Expr::symbol(name), x, primes_of(e.name()));
    return e.size() == 0 || e[0] == x ? slope : construct::make("subs", {slope, x, read(e[0])});
  }

  std::optional<Expr> meaning(const Expr& e) {
    if (e.is_call(":=")) return construct::make(":=", {e[0], read(e[1])});
    if (!e.is(Kind::symbol) && !e.is(Kind::call)) return std::nullopt;
    const std::string name = without_primes(e.name());
    if (construct::is_defined_call(e))
      return name == e.name() ? std::nullopt : std::optional(of_defined_function(e, name));
    if (e.is(Kind::symbol) && !locals_.contains(name) && source_.find(construct::kDefinedMark + name) != nullptr)
      return of_defined_function(e, construct::kDefinedMark + name);
    const auto use = uses_.find(name);
    if (use == uses_.end() || !use->second.is_unknown_function || (e.is(Kind::call) && !is_free_call(e)))
      return std::nullopt;
    if (locals_.contains(name) && name != e.name())
      fail(Fault::bad_input, "{0} is a value here. Write diff({0}, x).", name);
    if (locals_.contains(name) || (e.is(Kind::symbol) && name == e.name() && source_.find(name) != nullptr))
      return std::nullopt;
    if (source_.find(name) != nullptr) return of_defined_formula(e, name);
    if (e.is(Kind::call) || (use->second.is_sought && (use->second.variables.size() != 1 || !use->second.has_primes)))
      return std::nullopt;
    return construct::make(e.name(), {variable_of(name, use->second)});
  }

  Source& source_;
  const Names locals_;
  std::map<std::string, Use> uses_;
  Names op_variables_;
};

}  // namespace

void read_derivatives(Source& source) { FunctionReader(source).run(); }

}  // namespace reckon::programs
