// Primes, and names that stand for functions. Afterwards each derivative of something defined is a call of diff, and an
// unknown function has its variable wherever it stands.
#include <algorithm>
#include "base/text.h"
#include "math/language/distribution_names.h"
#include "math/language/solutions.h"
#include "math/programs/source.h"
#include "math/syntax/tokens.h"
#include "math/term/constructs.h"
#include "math/term/functions.h"
#include "math/term/print.h"

namespace reckon::programs {
namespace {

std::string without_primes(const std::string& name) { return name.substr(0, name.find('\'')); }
long primes_of(const std::string& name) { return std::ranges::count(name, '\''); }

// A longer subscript is a word, and so the name of an op that we lack, as z_transform is.
bool may_name_unknown(const std::string& name) {
  constexpr size_t kLongestSubscript = 2;
  return is_letter_name(name) && name.substr(std::min(name.find('_'), name.size())).size() <= kLongestSubscript + 1;
}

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
    bool is_plain = false;  // y' is itself solved for or replaced, so it and y are symbols.
  };

  bool is_free_call(const Expr& e) const {
    return e.is(Kind::call) && e.head() == Head() && !construct::is_construct(e) && !construct::is_defined_call(e) &&
           !construct::is_indexed(e) && source_.evaluator.catalog().find(e.name()) == nullptr &&
           !is_word_of(e.name(), kDistributionNames);
  }

  // The name of y, for y' and dy/dx.
  static std::optional<std::string> derived_name(const Expr& e) {
    if (e.is_named(construct::kSlope)) return e[0].name();
    return e.is(Kind::symbol) && primes_of(e.name()) > 0 ? std::optional(without_primes(e.name())) : std::nullopt;
  }

  void survey_variables(const Expr& e) {
    Exprs targets;
    for (const auto& [target, value] : replacements_of(e)) targets.push_back(target);
    if (e.size() > 1 && e.is(Kind::call) && is_word_of(e.name(), "solve diff"))
      targets = e[1].is_list() ? e[1].args() : Exprs{e[1]};
    for (const Expr& target : targets) {
      if (const auto name = derived_name(target)) uses_[*name].is_plain = true;
      if (e.is_call("diff")) derived_by_.insert(derived_name(target).value_or(target.name()));
    }
  }

  void survey(const Expr& e) {
    survey_variables(e);
    if (e.is(Kind::symbol) && source_.evaluator.is_declared_function(e.name()))
      uses_[e.name()].is_unknown_function = true;
    if (e.is_named(construct::kSlope)) uses_[e[0].name()].variables.insert(e[1].name());
    if (const auto derived = derived_name(e)) {
      Use& use = uses_[*derived];
      use.has_primes = use.is_unknown_function = true;
    }
    for (const auto& [target, value] : replacements_of(e)) {
      if (target.is(Kind::symbol)) uses_[target.name()].replacement = value;
    }
    if (const Binder binder = binder_of(e, source_.evaluator.catalog()); !binder.is_summed && !e.is_named("solve"))
      op_variables_.insert(binder.names.begin(), binder.names.end());
    if (e.is(Kind::call) && e.size() > 1 && is_word_of(e.name(), "dsolve dsolve_series ndsolve rsolve")) {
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
        use.has_primes || (may_name_unknown(name) && (is_evident || is_word_of(name, "f g h F G") ||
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

  const Clause* general_clause(const std::string& name) const {
    const auto found = std::ranges::find_if(source_.clauses, [&name](const Clause& clause) {
      return clause.target.name() == construct::kDefinedMark + name &&
             std::ranges::all_of(clause.target.args(), &Expr::has_symbols);
    });
    return found == source_.clauses.end() ? nullptr : &*found;
  }

  // In the order of the parameters, for f(y=1, x=5).
  Exprs arguments_of(const Expr& call, const Clause* general) {
    Exprs args = call.args();
    const auto first_named = std::ranges::find_if(call.args(), looks_named) - call.args().begin();
    for (auto i = static_cast<size_t>(first_named); i < args.size(); ++i) {
      const auto is_for_it = [&](const Expr& arg) {
        return looks_named(arg) && general != nullptr && i < general->target.size() && arg[0] == general->target[i];
      };
      const auto named = std::ranges::find_if(call.args(), is_for_it);
      if (named == call.args().end())
        fail(Fault::bad_input,
             "In {}, the names do not match its parameters. To pass an equation, give it a name first.", quote(call));
      args[i] = (*named)[1];
    }
    return mapped(args, [this](const Expr& arg) { return read(arg); });
  }

  // f'(a) is the derivative at a. A bare f is f of its own parameters.
  Expr of_defined_function(const Expr& e, const std::string& name) {
    const Clause* general = general_clause(name.substr(1));
    if (e.is(Kind::symbol) && general == nullptr)
      fail(Fault::bad_input, "{} is a function. Give it arguments.", e.name());
    const Exprs args = e.is(Kind::symbol) ? general->target.args() : arguments_of(e, general);
    if (primes_of(e.name()) == 0) return construct::make(name, args);
    if (args.size() != 1) fail(Fault::bad_input, "A prime needs a function of one variable. Write diff(f(x, y), x).");
    const Expr x = Expr::symbol("the argument of " + name.substr(1));  // No input can spell it.
    return with_value(derivative_call(construct::make(name, {x}), x, primes_of(e.name())), x, args[0]);
  }

  // With y = sin(x), y' is cos(x) and y'(0) is 1.
  Expr of_defined_formula(const Expr& e, const std::string& name) {
    if (e.size() > 1) fail(Fault::bad_input, "{0} is a formula. Define it as {0}(x, y) = ....", name);
    const Expr& body = source_.find(name)->body;
    if (primes_of(e.name()) > 0 &&
        (source_.symbols_in(body).empty() || (body.is_list() && std::ranges::any_of(body.args(), &Expr::is_list))))
      fail(Fault::bad_input,
           "{0} is a constant or a matrix, so its prime is unclear. Write transpose({0}), or diff({0}, x).", name);
    const Expr x = variable_of(name, uses_.at(name));
    const Expr slope = derivative_call(Expr::symbol(name), x, primes_of(e.name()));
    if (e.size() == 0 || e[0] == x) return slope;
    if (e[0].is(Kind::symbol) && !locals_.contains(e[0].name()) && !source_.symbols_in(e[0]).empty())
      fail(Fault::bad_input, "{0} is a formula in {1}, not in {2}. Define {0}({1}) = ..., or write diff({0}, {1}).",
           name, x.name(), e[0].name());
    return construct::make("subs", {slope, x, read(e[0])});
  }

  // Where x is itself a formula in t, dy/dx is (dy/dt)/(dx/dt).
  Expr of_leibniz(const Expr& e) {
    const auto is_defined = [this](const Expr& name) {
      return source_.find(name.name()) != nullptr || general_clause(name.name()) != nullptr;
    };
    const long order = e[2].small_integer().value_or(1);
    const Expr primed = Expr::symbol(e[0].name() + std::string(static_cast<size_t>(order), '\''));
    if (uses_.at(e[0].name()).is_plain) return read(primed);
    const Expr x = is_defined(e[1]) ? read(e[1]) : e[1];
    const Names of_x = source_.symbols_in(x);
    const bool is_parametric = is_defined(e[1]) && !of_x.empty();
    if (!is_defined(e[0]) && !is_parametric && !locals_.contains(e[0].name()))
      return construct::make(primed.name(), {e[1]});
    Expr y = read(e[0]);
    const std::string t = is_parametric ? *of_x.begin() : e[1].name();
    if (of_x.size() > 1 || (!locals_.contains(e[0].name()) && !(is_defined(e[0]) && source_.reach(y).contains(t))))
      fail(Fault::bad_input,
           "{0} is not a formula in {1}. Define it so, or write the symbols that depend on {1} as r({1}).", e[0].name(),
           e[1].name());
    if (!is_parametric) return derivative_call(y, x, order);
    const Expr reciprocal = Expr::raw(Kind::pow, {derivative_call(x, Expr::symbol(t), 1), -1});
    for (long k = 0; k < order; ++k) y = Expr::raw(Kind::mul, {derivative_call(y, Expr::symbol(t), 1), reciprocal});
    return y;
  }

  // Of an unknown function that is written with no argument.
  std::optional<Expr> of_bare_unknown(const Expr& e, const std::string& name, const Use& use) const {
    if (use.is_sought && (use.variables.size() != 1 || !use.has_primes)) return std::nullopt;
    if (use.is_plain) {
      if (derived_by_.size() > derived_by_.count(name))
        fail(Fault::bad_input,
             "{0}' is a variable here, so diff would take {0} as a constant. Differentiate in a call of its own.",
             name);
      return std::nullopt;
    }
    if (!use.is_sought && source_.evaluator.is_declared(name))
      fail(Fault::bad_input, "{0} is a function here. In 'assume', write {0}(x), with its variable.", name);
    if (use.has_primes && use.replacement && source_.symbols_in(*use.replacement).empty())
      fail(Fault::bad_input,
           "A number for {0} could be a point, or a constant function. Give {0}' a value too, or solve for it first.",
           name);
    return construct::make(e.name(), {variable_of(name, use)});
  }

  std::optional<Expr> meaning(const Expr& e) {
    if (e.is_call(":=")) return construct::make(":=", {e[0], read(e[1])});
    if (!e.is(Kind::symbol) && !e.is(Kind::call)) return std::nullopt;
    const std::string name = without_primes(e.name());
    if (e.is_named(construct::kSlope)) return of_leibniz(e);
    if (construct::is_defined_call(e)) return of_defined_function(e, name);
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
    return e.is(Kind::call) ? std::nullopt : of_bare_unknown(e, name, use->second);
  }

  Source& source_;
  const Names locals_;
  std::map<std::string, Use> uses_;
  Names op_variables_;
  Names derived_by_;  // The variables of diff.
};

}  // namespace

void read_derivatives(Source& source) { FunctionReader(source).run(); }

}  // namespace reckon::programs
