#include "math/oracles/giac.h"

#include "base/text.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/evidence/sampling.h"
#include "math/oracles/giac_native.h"
#include "math/term/formula.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

[[noreturn]] void untranslatable() { fail(Fault::unable, "Giac cannot take part in this."); }

// Giac sums and solves with (-1)^n, and not with the cos(pi*n) that makes the Fibonacci function real between.
Expr in_giac_functions(const Expr& e) {
  const Expr sequences = rewrite_up(e, [](const Expr& part) {
    return part.is_call("fibonacci")
               ? formula("(((1 + sqrt(5))/2)^u - (-1)^u*((sqrt(5) - 1)/2)^u)/sqrt(5)", part.args())
               : part;
  });
  return by_definitions(sequences, [](const Function& function) { return function.giac.empty(); });
}

class Translation {
 public:
  explicit Translation(const Exprs& variables) : variables_(variables) {}

  Expr outward(const Expr& e) {
    const auto inner = [this](const Expr& arg) { return outward(arg); };
    if (e.is_number() || e.is(Kind::text) || (e.is(Kind::constant) && e.name() != "catalan_constant")) return e;
    if (e.is(Kind::add) || e.is(Kind::mul) || e.is(Kind::pow)) return Expr::raw(e.kind(), mapped(e.args(), inner));
    if (e.is(Kind::call)) {
      if (is_word_of(e.name(), "list = diff of")) return Expr::raw(Kind::call, mapped(e.args(), inner), e.name());
      if (e.is_call("polygamma")) return Expr::raw(Kind::call, {outward(e[1]), outward(e[0])}, "Psi");
      const Function* function = find_function(e);
      if (function != nullptr && !function->giac.empty() &&
          (e.size() == function->least || function->most == kAnyNumber))
        return Expr::raw(Kind::call, mapped(e.args(), inner), std::string(function->giac));
      if (std::ranges::any_of(variables_, [&e](const Expr& x) { return contains(e, x); })) untranslatable();
    }
    const auto place = static_cast<size_t>(std::ranges::find(hidden_, e) - hidden_.begin());
    if (place == hidden_.size()) hidden_.push_back(e);
    // A variable's own sign is not passed on: Giac misreads assumptions on what it integrates or sums over.
    const bool variable = std::ranges::count(variables_, e) > 0;
    return Expr::symbol(fmt::format("v{}", place), variable ? kReal : e.facts());
  }

  Expr inward(const Expr& e) const {
    if (e.is(Kind::symbol)) {
      if (e.name().starts_with("c_")) return e;
      if (e.name().starts_with('v')) return hidden_.at(std::stoul(e.name().substr(1)));
      untranslatable();
    }
    if (e.size() == 0 && !e.is_list()) return e;
    if (e.is_named("bounded_function")) return Expr::constant("undefined");
    Exprs args = mapped(e.args(), [this](const Expr& arg) { return inward(arg); });
    if (std::ranges::count(args, Expr::constant("undefined")) > 0) return Expr::constant("undefined");
    return e.is(Kind::call) ? function(e.name(), std::move(args)) : rebuild(e, std::move(args));
  }

 private:
  static Expr function(const std::string& name, Exprs args) {
    if (name == "+") return add(args);
    if (name == "*") return mul(args);
    if (name == "^" || name == "pow") return pow(args.at(0), args.at(1));
    if (name == "/") return args.at(0) / args.at(1);
    if (name == "inv") return 1 / args.at(0);
    if (name == "-") return args.size() == 1 ? -args[0] : args.at(0) - args.at(1);
    if (name == "rootof") return algebraic_number(args.at(0), args.at(1));
    if (name == "!") return call("factorial", args);
    if (args.size() == 2 && name == "Psi") return call("polygamma", {args[1], args[0]});
    if (args.size() == 2 && (name == "Gamma" || name == "ugamma")) return call("uppergamma", args);
    if (args.size() == 2 && name == "igamma") return call("lowergamma", args);
    const auto renamed = std::ranges::find(all_functions(), name, &Function::giac);
    if (renamed != all_functions().end() && (args.size() == 1 || name != "Zeta")) return call(renamed->name, args);
    if (find_function(name) == nullptr && !is_word_of(name, "list = order_size")) untranslatable();
    return call(name, args);
  }

  // A polynomial in the largest root of another, each listed from its top coefficient.
  static Expr algebraic_number(const Expr& value, const Expr& minimal) {
    const Expr z = fresh_symbol(0);
    const auto read = [](const Expr& row) { return Exprs(row.args().rbegin(), row.args().rend()); };
    const std::vector<Root> roots = polynomial_roots(from_coefficients(read(minimal), z), z, {});
    const Point point = to_point(sample_values(symbols_of(minimal), 1, {}).at(0));
    const Root largest = std::ranges::max(roots, {}, [&point](const Root& root) {
      const Ball place = enclose(root.value, point);
      return std::tuple(place.may_be_real(), static_cast<float>(place.to_double()), place.imaginary_part().to_double());
    });
    return expand(from_coefficients(read(value), largest.value));
  }

  const Exprs& variables_;
  Exprs hidden_;
};

// Giac takes exp(a*u + b*v) for a monomial of degrees a and b, and then spends seconds on dense polynomials.
bool has_narrow_peak(const Expr& f) {
  constexpr long kHighestDegree = 50;
  return any_part(f, [](const Expr& e) {
    if (!e.is_exp()) return false;
    const Exprs terms = terms_of(expand(e[1]));
    return std::ranges::count_if(terms, [](const Expr& term) {
             return term.has_symbols() && ::abs(split_coefficient(term).first.get_num()) > kHighestDegree;
           }) > 1;
  });
}

}  // namespace

std::optional<Expr> ask_giac(Effort effort, const std::string& function, const Exprs& args, const Exprs& variables) {
  if (function == "integrate" && unless_refused([&] { return has_narrow_peak(args[0]); })) return std::nullopt;
  Translation translation(variables);
  const auto question =
      unless_refused([&] { return std::optional(translation.outward(in_giac_functions(list(args)))); });
  if (!question) return std::nullopt;
  start_giac();
  return consult("Giac", effort, [&]() -> std::optional<Expr> {
    try {
      return translation.inward(call_giac(function, question->args()));
    } catch (const Failure&) {
      throw;
    } catch (const std::exception&) {  // Giac declines so, and may answer in a shape that we do not expect.
      return std::nullopt;
    }
  });
}

}  // namespace reckon
