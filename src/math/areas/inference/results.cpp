#include "math/areas/inference/results.h"

#include "base/text.h"
#include "math/evidence/zero.h"
#include "math/kernel/decimals.h"
#include "math/methods/rounding.h"
#include "math/term/print.h"

namespace reckon::inference {
namespace {

// It is only ever enclosed. Its exact value, such as a factorial of the degrees of freedom, could be huge.
Expr unsimplified(std::string name, Exprs args) { return Expr::node(Kind::call, std::move(args), std::move(name)); }

Expr beta_share(const Expr& a, const Expr& b, const Expr& x) { return x == 1 ? x : unsimplified("betainc", {a, b, x}); }

bool is_real_number(const Expr& e) {
  return e.is_number() || (is_scalar(e) && !e.has_symbols() && !e.has_infinity() && enclose(e).may_be_real());
}

}  // namespace

Expr both_t_tails(const Expr& t_squared, const Expr& df) {
  return beta_share(df / 2, rational(1, 2), df / (df + t_squared));
}

Expr t_tail(const Expr& difference, const Expr& variance, const Expr& df, std::string_view alternative) {
  const int sign = sign_of_constant(difference);
  const Expr both = both_t_tails(sign == 0 ? 0 : pow(difference, 2) / variance, df);
  if (alternative == "two-sided") return both;
  return (sign > 0) == (alternative == "greater") ? both / 2 : 1 - both / 2;
}

Expr f_tail(const Expr& f, const Expr& df1, const Expr& df2) {
  return beta_share(df2 / 2, df1 / 2, df2 / (df2 + df1 * f));
}

Expr chi_square_tail(const Expr& chi2, const Expr& df) {
  if (chi2 == 0) return 1;
  const Expr reciprocal = Expr::node(Kind::pow, {unsimplified("gamma", {df / 2}), -1});
  return Expr::node(Kind::mul, {reciprocal, unsimplified("uppergamma", {df / 2, chi2 / 2})});
}

Expr readable(const Expr& constant, long digits) {
  const auto length = [](const Integer& n) { return static_cast<long>(mpz_sizeinbase(n.get_mpz_t(), 10)); };
  const bool is_short =
      constant.is_integer() ||
      (constant.is_number() && length(constant.value().get_num()) + length(constant.value().get_den()) <= digits);
  return is_short ? constant : certified(constant, digits);
}

Expr named_results(std::string_view names, const Exprs& constants, long digits) {
  Exprs results;
  for (const std::string& name : split(names, ' '))
    results.push_back(equation(Expr::symbol(name), readable(constants[results.size()], digits)));
  return list(results);
}

bool is_plain_result(const Expr& e) { return e.is_number() || e.is(Kind::decimal); }

std::optional<Statement> statement_of_test(const Definition& definition, const Candidate& answer) {
  if (!answer.has_value()) return Statement{equation(definition.divisor, 0), "the statistic would divide by 0"};
  const std::vector<std::string> names = split(definition.names, ' ');
  if (!answer.value.is_list() || answer.value.size() != names.size()) return std::nullopt;
  Exprs shown;
  for (const Expr& result : answer.value.args()) {
    if (!result.is_call("=") || result[0] != Expr::symbol(names[shown.size()]) || !is_plain_result(result[1]))
      return std::nullopt;
    shown.push_back(result[1]);
  }
  return Statement{rounds_to(list(definition.values()), list(shown)),
                   "the statistic is that of its definition, and ball arithmetic fixes the digits of its tail"};
}

void require_real_number(const Expr& e, std::string_view name) {
  if (!is_real_number(e)) fail(Fault::bad_input, "{} must be a real number, not {}.", name, quote(e));
}

Exprs numbers_in(const Expr& data, std::string_view name) {
  if (!data.is_list()) fail(Fault::bad_input, "{} must be a list of numbers, not {}.", name, quote(data));
  if (data.size() == 0) fail(Fault::bad_input, "{} is empty. It needs data.", name);
  for (size_t i = 0; i < data.size(); ++i) {
    if (!is_real_number(data[i])) require_real_number(data[i], fmt::format("{}[{}]", name, i));
  }
  return data.args();
}

int sign_of_constant(const Expr& constant) {
  if (constant.is_number()) return sgn(constant.value());
  const std::optional<int> sign = sign_of(constant, {});
  if (!sign) fail(Fault::unable, "Cannot tell whether {} is 0. Give the data as exact numbers.", quote(constant));
  return *sign;
}

}  // namespace reckon::inference
