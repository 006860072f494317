#include "math/syntax/dialects.h"

#include <algorithm>
#include <unordered_map>

#include "base/text.h"
#include "math/term/functions.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

using Names = std::unordered_map<std::string, std::string>;

// Rows of "own other other ...".
Names read_names(std::string_view rows) {
  Names names;
  for (const std::string& row : split(rows, ';')) {
    const std::vector<std::string> words = split(row, ' ');
    for (size_t i = 1; i < words.size(); ++i) names[words[i]] = words[0];
  }
  return names;
}

// Those of the functions are in their records.
Names names_of_ops() {
  return read_names(
      "log_2 log2 Log2; log_10 log10 lg Log10; double_factorial factorial2; hyp2f1 Hypergeometric2F1; "
      "catalan catalan_number; bell bell_b bell_number; "
      "partitions partitions_p npartitions partition number_of_partitions; stirling2 StirlingS2; "
      "N evalf n numerical_approx; identify nsimplify; minpoly minimal_polynomial; factor factorint factor_integer; "
      "is_prime isprime prime_q primality; next_prime nextprime; prev_prime prevprime previous_prime; "
      "nth_prime prime; prime_count primepi prime_pi; gcd GCD igcd PolynomialGCD; lcm LCM ilcm PolynomialLCM; "
      "totient euler_phi; moebius mobius moebius_mu; xgcd ExtendedGCD; divisor_sigma sigma_k; power_mod powmod; "
      "inverse_mod mod_inverse modular_inverse; crt CRT chinese_remainder; jacobi jacobi_symbol; "
      "multiplicative_order n_order; digits integer_digits; "
      "simplify full_simplify trigsimp radsimp ratsimp powsimp combsimp simplify_full; together cancel; "
      "expand expand_all; expand_trig trig_expand; apart partial_fraction partfrac; subs replace_all; "
      "coeff coefficient; degree exponent; quo polynomial_quotient; rem polynomial_remainder; "
      "groebner groebner_basis; solve solveset reduce roots NSolve; nsolve find_root findroot; "
      "diff D derivative Derivative; integrate integral Integral int; nintegrate NIntegrate numerical_integral; "
      "limit lim; series taylor; sum summation; product prod; laplace laplace_transform; "
      "inverse_laplace inverse_laplace_transform ilaplace; gradient grad; divergence div; "
      "dsolve DSolve DSolveValue desolve; rsolve RSolve RSolveValue; det determinant; inverse inv; trace tr; "
      "rank matrix_rank; rref row_reduce; nullspace null_space; matrix_exp expm; jordan_form jordan_decomposition; "
      "lu LUDecomposition; qr QRDecomposition; singular_values singular_value_list; smith_form smith_normal_form; "
      "hermite_form hermite_normal_form; lll LLL lattice_reduce; linsolve linear_solve; "
      "charpoly characteristic_polynomial; eigenvalues eigenvals; eigenvectors eigenvects; "
      "stdev std standard_deviation; pdf PDF; cdf CDF; quantile InverseCDF; normal normal_distribution; "
      "student_t student_t_distribution; chi_squared chi_square_distribution; poisson poisson_distribution; "
      "exponential exponential_distribution; uniform uniform_distribution; plot_parametric parametric_plot; "
      "plot_implicit implicit_plot contour_plot; plot_surface plot3d Plot3D; plot_data list_plot; "
      "identity eye identity_matrix; matrix vector array; power pow; root nthroot; = Eq Equal; != Ne Unequal; "
      "< Lt Less; <= Le LessEqual; > Gt Greater; >= Ge GreaterEqual; and And; or Or; not Not; "
      "divide Rational Fraction; same S Integer sympify");
}

const Names& function_names() {
  static const Names names = [] {
    Names all = names_of_ops();
    for (const Function& function : all_functions()) {
      for (const std::string& spelling : split(function.spellings, ' ')) all[spelling] = function.name;
    }
    return all;
  }();
  return names;
}

std::string snake_case(std::string_view name) {
  std::string snake;
  for (const char c : name) {
    if (c >= 'A' && c <= 'Z' && !snake.empty()) snake += '_';
    snake += c;
  }
  return lower_case(snake);
}

Expr quotient(const Expr& a, const Expr& b) { return Expr::raw(Kind::mul, {a, Expr::raw(Kind::pow, {b, -1})}); }

bool is_range(const Expr& e) { return e.is_list() && e.size() >= 1 && e.size() <= 3 && e[0].is(Kind::symbol); }

// f(body, (x, a, b), (y, c, d)) nests. SymPy names the innermost range first, and Wolfram names it last.
Expr nested_ranges(const std::string& name, const Exprs& args, bool wolfram) {
  Exprs ranges(args.begin() + 1, args.end());
  if (wolfram) std::ranges::reverse(ranges);
  Expr body = args[0];
  for (const Expr& range : ranges) {
    Exprs inner = range.is_list() ? range.args() : Exprs{range};
    if (inner.size() == 2 && (name == "sum" || name == "product")) inner.insert(inner.begin() + 1, 1);
    inner.insert(inner.begin(), body);
    body = raw_call(name, std::move(inner));
  }
  return body;
}

// diff(f, x, y), diff(f, x, 2, y) and D[f, {x, 2}].
Expr nested_derivatives(const Exprs& args) {
  Exprs ranges = {args[0]};
  for (size_t i = 1; i < args.size(); ++i) {
    const bool counted = i + 1 < args.size() && args[i + 1].is_number();
    ranges.push_back(counted ? raw_call("list", {args[i], args[i + 1]}) : args[i]);
    if (counted) ++i;
  }
  return nested_ranges("diff", ranges, false);
}

Exprs spliced(const Exprs& args, const std::function<bool(const Expr&)>& opens) {
  Exprs flat = {args[0]};
  for (size_t i = 1; i < args.size(); ++i) {
    const Exprs parts = opens(args[i]) ? args[i].args() : Exprs{args[i]};
    flat.insert(flat.end(), parts.begin(), parts.end());
  }
  return flat;
}

// Piecewise((value, condition), ...) and Piecewise[{{value, condition}, ...}, otherwise].
Expr piecewise_from_pairs(const Exprs& args, bool wolfram) {
  Exprs flat;
  for (const Expr& pair : wolfram ? args[0].args() : args) {
    if (!pair.is_list() || pair.size() != 2)
      fail(Fault::bad_input, "Write piecewise(condition, value, ..., otherwise).");
    if (pair[1] == Expr::symbol("true")) {
      flat.push_back(pair[0]);
      return raw_call("piecewise", flat);
    }
    flat.insert(flat.end(), {pair[1], pair[0]});
  }
  if (wolfram) flat.push_back(args.size() > 1 ? args[1] : 0);
  return raw_call("piecewise", flat);
}

// Halves go away from 0.
Expr rounded(const Expr& x, const Expr& places) {
  const Expr scale = Expr::raw(Kind::pow, {10, places});
  const Expr size = Expr::raw(Kind::add, {Expr::raw(Kind::mul, {raw_call("abs", {x}), scale}), rational(1, 2)});
  return quotient(Expr::raw(Kind::mul, {raw_call("sign", {x}), raw_call("floor", {size})}), scale);
}

// coeff(f, x^2*y) is the coefficient of y in that of x^2.
Expr nested_coefficients(Expr body, const Expr& monomial) {
  for (const Expr& factor : monomial.is(Kind::mul) ? monomial.args() : Exprs{monomial}) {
    const auto [base, exponent] = factor.is(Kind::pow) ? std::pair(factor[0], factor[1]) : std::pair(factor, Expr(1));
    if (!base.is(Kind::symbol)) fail(Fault::bad_input, "Write coeff(expr, x, n), or coeff(expr, x^2*y).");
    body = raw_call("coeff", {body, base, exponent});
  }
  return body;
}

std::optional<Expr> foreign_form(const std::string& name, const Exprs& args) {
  const size_t count = args.size();
  if (is_word_of(name, "= != < <= > >=") && count != 2) fail(Fault::bad_input, "A comparison takes two arguments.");
  if (name == "not" && count != 1) fail(Fault::bad_input, "'not' takes one condition.");
  if (count == 1 && is_word_of(name, "matrix same divide")) return args[0];
  if (count == 2 && name == "divide") return quotient(args[0], args[1]);
  if (count == 2 && name == "root") return Expr::raw(Kind::pow, {args[0], quotient(1, args[1])});
  if (count == 2 && is_word_of(name, "power matrix_power")) return Expr::raw(Kind::pow, args);
  if (count == 3 && name == "power") return raw_call("power_mod", args);
  if (count == 2 && name == "coeff" && (args[1].is(Kind::pow) || args[1].is(Kind::mul)) &&
      !contains(args[1], Expr::symbol("e")))
    return nested_coefficients(args[0], args[1]);
  if ((count == 1 || count == 2) && name == "round") return rounded(args[0], count == 2 ? args[1] : 0);
  if (count == 1 && name == "radians") return Expr::raw(Kind::mul, {args[0], symbol_named("Degree")});
  if (count == 1 && name == "degrees") return quotient(args[0], symbol_named("Degree"));
  if (count == 2 && name == "divisible") return raw_call("=", {raw_call("mod", args), 0});
  if (count == 2 && name == "divides") return raw_call("=", {raw_call("mod", {args[1], args[0]}), 0});
  if (count == 1 && name == "sinc")
    return raw_call("piecewise", {raw_call("=", {args[0], 0}), 1, quotient(raw_call("sin", args), args[0])});
  if (count == 1 && name == "unit_step") return raw_call("piecewise", {raw_call(">=", {args[0], 0}), 1, 0});
  // Wolfram's differs from SymPy's at 1 alone, the only odd number where it is not 0.
  if (count == 1 && name == "bernoulli_b")
    return Expr::raw(Kind::mul, {Expr::raw(Kind::pow, {-1, args[0]}), raw_call("bernoulli", args)});
  if (count == 1 && is_word_of(name, "pstdev pvariance"))
    return raw_call(name.substr(1), {args[0], raw_call(":=", {Expr::text("population"), Expr::symbol("true")})});
  if (count == 4 && name == "hyp2f1") {
    return raw_call("hyper", {raw_call("list", {args[0], args[1]}), raw_call("list", {args[2]}), args[3]});
  }
  if (count == 1 && name.starts_with("log_") && is_prefix_function(name)) {
    const std::string base = name.substr(4);
    Integer number;
    return raw_call("log", {args[0], number.set_str(base, 10) == 0 ? Expr(number) : Expr::symbol(base)});
  }
  return std::nullopt;
}

// Where Wolfram's function of the same name means something else.
std::optional<Expr> wolfram_form(const std::string& name, const Exprs& args) {
  if (args.size() == 1 && name == "polygamma") return raw_call("digamma", args);
  if (args.size() != 2) return std::nullopt;
  if (is_word_of(name, "log lambertw divisor_sigma")) return raw_call(name, {args[1], args[0]});
  if (name == "atan") return raw_call("atan2", {args[1], args[0]});
  if (name == "charpoly") {  // det(A - x*I), which is det(-I) times ours.
    const Expr minus_identity = Expr::raw(Kind::mul, {-1, Expr::raw(Kind::pow, {args[0], 0})});
    return raw_call("expand", {Expr::raw(Kind::mul, {raw_call("det", {minus_identity}), raw_call(name, args)})});
  }
  if (name == "gamma") return raw_call("uppergamma", args);
  if (name == "series" && is_range(args[1]) && args[1].size() == 3) {
    return raw_call(name, {args[0], args[1][0], args[1][1], Expr::raw(Kind::add, {args[1][2], 1})});
  }
  return std::nullopt;
}

}  // namespace

bool is_module_name(std::string_view name) { return is_word_of(name, "sympy sp sym math np numpy mpmath mp"); }

std::string own_name(std::string_view name, bool wolfram) {
  if (is_word_of(name, "np.std numpy.std")) return "pstdev";
  if (is_word_of(name, "np.var numpy.var")) return "pvariance";
  name.remove_prefix(name.rfind('.') + 1);
  std::string own(name);
  if (find_function(name) != nullptr || (name == "n" && !wolfram)) return own;
  const Names& names = function_names();
  if (const auto found = names.find(own); found != names.end()) return found->second;
  if (own.size() > 1 && own[0] >= 'A' && own[0] <= 'Z') own = snake_case(own);
  if (const auto found = names.find(own); found != names.end()) return found->second;
  for (const std::string_view prefix : {"arc_", "arc", "ar"}) {
    if (!own.starts_with(prefix)) continue;
    if (std::string inverse = "a" + own.substr(prefix.size()); find_function(inverse) != nullptr) return inverse;
  }
  return own;
}

std::string own_parameter_name(const std::string& op, const std::string& name, const Exprs& before) {
  static const Names names = read_names("dir Direction direction; modulus Modulus");
  if (is_word_of(op, "series limit") && is_word_of(name, "n x0 z0") &&
      (before.size() != 1 || !contains(before[0], Expr::symbol(name))))
    return name == "n" ? "order" : "point";
  const auto found = names.find(name);
  return found == names.end() ? name : found->second;
}

Expr symbol_named(const std::string& written) {
  const std::string name = written.substr(written.rfind('.') + 1);
  static const Names names = read_names(
      "pi Pi PI; inf oo Infinity infinity Inf infty; true True; false False; euler_gamma EulerGamma; "
      "catalan_constant Catalan");
  if (is_word_of(name, "nan zoo NaN Indeterminate ComplexInfinity"))
    fail(Fault::undefined, "{} is not a value. Mend the step that gave it.", name);
  if (name == "Degree" || name == "degrees") return quotient(Expr::symbol("pi"), 180);
  if (name == "GoldenRatio" || name == "golden_ratio")
    return quotient(Expr::raw(Kind::add, {1, raw_call("sqrt", {5})}), 2);
  const auto found = names.find(name);
  return Expr::symbol(found == names.end() ? name : found->second);
}

Expr make_call(const std::string& written, Exprs args, bool wolfram) {
  const std::string name = own_name(written, wolfram);
  if (wolfram && name == "round" && args.size() == 2)
    return Expr::raw(Kind::mul, {rounded(quotient(args[0], args[1]), 0), args[1]});
  if (auto rewritten = foreign_form(name, args)) return *rewritten;
  if (auto rewritten = wolfram ? wolfram_form(name, args) : std::nullopt) return *rewritten;
  if (name == "piecewise" && !args.empty() && args[0].is_list()) return piecewise_from_pairs(args, wolfram);
  if (args.size() < 2) return raw_call(name, std::move(args));

  const auto names_variable = [](const Expr& e) { return is_range(e) || e.is(Kind::symbol); };
  const bool all_variables = std::all_of(args.begin() + 1, args.end(), names_variable);
  const bool has_range = std::any_of(args.begin() + 1, args.end(), is_range);
  const bool two_variables = name == "integrate" && args.size() == 3 && contains(args[0], args[1]);
  if (is_word_of(name, "integrate nintegrate sum product") && all_variables && (has_range || two_variables)) {
    return nested_ranges(name, args, wolfram);
  }
  // diff(f, x, y) is a mixed derivative, as in SymPy, but diff(f, x, n) asks for the nth.
  const bool counted = args.size() == 3 && is_word_of(args[2].name(), "n m k");
  if (name == "diff" && (has_range || args.size() > 3 || (all_variables && !counted))) return nested_derivatives(args);
  if (name.starts_with("plot") || is_word_of(name, "series residue minimize maximize nsolve")) {
    if (name != "plot_data" && name != "plot_graph") args = spliced(args, is_range);
  }
  if (is_word_of(name, "limit series residue") && args[1].is_call("="))
    args = spliced(args, [](const Expr& e) { return e.is_call("="); });
  if (is_word_of(name, "dsolve rsolve") && args.size() == 3 && args[2].is(Kind::symbol)) {
    args = {args[0], args[1].is(Kind::symbol) ? raw_call(args[1].name(), {args[2]}) : args[1]};
  }
  return raw_call(name, std::move(args));
}

bool is_foreign_form(std::string_view name) {
  return is_prefix_function(name) ||
         is_word_of(name,
                    "round radians degrees matrix same divide root power matrix_power "
                    "divisible divides sinc hyp2f1 unit_step bernoulli_b pstdev pvariance = != < <= > >= and or not");
}

bool is_prefix_function(std::string_view name) {
  if (name.starts_with("log_"))
    return name.size() == 5 || (name.size() > 5 && name.find_first_not_of("0123456789", 4) == std::string_view::npos);
  if (name.starts_with('a')) name.remove_prefix(1);
  return is_word_of(name, "sin cos tan cot sec csc sinh cosh tanh coth sech csch log exp sqrt");
}

}  // namespace reckon
