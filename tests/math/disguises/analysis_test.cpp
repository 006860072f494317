// Each problem has a part that values at a few points would miss: a slow turn, a tiny divergent term, a narrow peak.
#include "disguiser.h"
#include "math/arith/enclose.h"
#include "math/methods/conditions.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

const Expr& no_answer() {
  static const Expr none = Expr::text("undefined");
  return none;
}

// An exact value must agree to a thousand digits, and a decimal to within a unit of its last digit.
bool is_value(std::string_view text, const Expr& truth) {
  const Expr value = read(text);
  if (truth == no_answer() || is_infinite(truth) || is_infinite(value)) return value == truth;
  const Precision working(4096);
  const Ball gap = enclose(value - truth);
  const size_t point = text.find('.');
  if (point == std::string_view::npos && text.find("e-") == std::string_view::npos &&
      text.find("e+") == std::string_view::npos)
    return gap.finite() && gap.may_be_zero();
  const std::string_view mantissa = text.substr(0, text.find('e'));
  const size_t first = mantissa.find_first_of("123456789");
  if (first == std::string_view::npos) return gap.may_be_zero();
  const long digits = std::ranges::count_if(mantissa.substr(first), isdigit);
  return enclose(abs(value) * pow(10, 1 - digits) - abs(value - truth)).positive();
}

Problem with_truth(std::string question, const Expr& truth) {
  return {std::move(question), [truth](const json::object& reply) {
            return reply.contains("error") ? truth == no_answer() && outcome(reply) == "!undefined"
                                           : is_value(outcome(reply), truth);
          }};
}

// In the formulas, u is the plain variable and v a whole number, which may be large.
Expr one_formula(Disguiser& d, const std::vector<const char*>& texts, const Exprs& values) {
  return formula(texts.at(d.between(0, std::ssize(texts) - 1)), values);
}

struct Known {
  const char* term;
  const char* value;
};

std::pair<Expr, Expr> one_known(Disguiser& d, const std::vector<Known>& rows, const Exprs& values) {
  const Known& row = rows.at(d.between(0, std::ssize(rows) - 1));
  return {formula(row.term, values), formula(row.value, values)};
}

Expr signed_sliver(Disguiser& d) { return d.sliver() * pow(-1, d.between(0, 1)); }
Expr infinity_like(const Expr& c) { return c.known(kPositive) ? infinity() : -infinity(); }

// It tends to 0 as u goes to infinity, perhaps only in the end.
Expr vanishing(Disguiser& d, const Expr& u) {
  return d.size() *
         one_formula(d,
                     {"log(u)^v/u^(1/v)", "u^v*exp(-u^(1/v))", "1/log(log(u))", "sin(u)/log(u)", "u/(u + 10^v) - 1",
                      "(1 + v/u)^u - exp(v)", "gamma(u + 1/2)/(gamma(u)*sqrt(u)) - 1", "Si(u) - pi/2",
                      "min(log(u), v) - v", "sign(log(u) - v) - 1", "floor(u)/u - 1", "u*(sqrt(u^2 + v) - u) - v/2",
                      "tanh(log(log(u)) - v) - 1", "sqrt(u)*besselj(v, u)/log(u)", "u*erfc(u)*exp(u^2) - 1/sqrt(pi)",
                      "exp(u)*(exp(1/u + exp(-u)) - exp(1/u)) - 1", "digamma(u + v) - log(u)", "u^(1/log(u + v)) - e"},
                     {u, d.one_of({2, 7, 100, 5000})});
}

Problem limit_problem(Disguiser& d) {
  const Hidden h = d.real(0);
  const bool is_far = d.one_in(2);
  const Expr u = is_far ? h.plain() : 1 / h.plain();
  Expr truth = d.fraction();
  Expr f = truth + vanishing(d, u);
  if (d.one_in(2)) f = f * (1 + vanishing(d, u));
  const Expr tiny = signed_sliver(d);
  if (const long twist = d.between(0, 3); twist == 0) {
    f = f + tiny * one_formula(d, {"log(log(log(u)))", "u^(1/1000)/log(u)^9", "log(u)*(2 + cos(u))"}, {u});
    truth = infinity_like(tiny);
  } else if (twist == 1) {
    f = f + tiny * one_formula(d, {"sin(log(log(u)))", "u - floor(u)", "u*sin(u)^2", "cos(u^2)*cos(u)"}, {u});
    truth = no_answer();
  }
  const std::string where =
      is_far ? to_text(infinity_like(h.scale))
             : fmt::format(R"({}, dir="{}")", to_text(h.shift), h.scale.known(kPositive) ? "+" : "-");
  return with_truth(fmt::format("limit({}, {}, {})", to_text(f), h.symbol.name(), where), truth);
}

// The limit is another one at a single value of the parameter, or beyond it.
Problem parameter_problem(Disguiser& d) {
  const Expr x = d.new_symbol();
  const Hidden a = d.real(0);
  const auto [f, value] = one_known(d,
                                    {{"(v*u + 1)/(v*u + 2)", "1 - (1 - sign(v)^2)/2"},
                                     {"1/(1 + u*v^2)", "1 - sign(v)^2"},
                                     {"atan(v*log(u))", "pi*sign(v)/2"},
                                     {"log(exp(v*u) + 1)/u", "(v + abs(v))/2"},
                                     {"u*(abs(v + 1/u^2) - abs(v)) + tanh(u*v)", "sign(v)"}},
                                    {x, a.plain()});
  const Substitution point = {{a.symbol, a.symbol_at(d.one_of({0, 0, 1, -1}) * d.sliver())}};
  return {fmt::format("limit({}, {}, inf)", to_text(f), x.name()),
          [point, truth = substitute(value, point)](const json::object& reply) {
            if (reply.contains("error")) return false;
            for (const json::value& condition :
                 reply.contains("conditions") ? reply.at("conditions").as_array() : json::array()) {
              if (holds_exactly(read(condition.as_string()), point, {}) == Truth::no) return true;
            }
            return is_value(to_text(substitute(read(outcome(reply)), point)), truth);
          }};
}

Problem infinite_sum_problem(Disguiser& d) {
  const Expr k = d.new_symbol();
  const Expr shift = d.one_of({0, 0, 7, -1000, pow(10, 12)});
  const Expr u = k - shift;
  const Expr size = d.size();
  auto [term, truth] = one_known(d,
                                 {{"1/(u*(u + v))", "harmonic(v)/v"},
                                  {"u*(v/(v + 1))^u", "v*(v + 1)"},
                                  {"v^u/factorial(u)", "exp(v) - 1"},
                                  {"u^(-1 - 1/v)", "zeta(1 + 1/v)"},
                                  {"sin(u/v)/u", "(pi - 1/v)/2"},
                                  {"cos(u/v)/u", "-log(2*sin(1/(2*v)))"},
                                  {"(-1)^u*u^(-1/v)", "(2^(1 - 1/v) - 1)*zeta(1/v)"},
                                  {"1/log(u + v) - 1/log(u + v + 1)", "1/log(v + 1)"},
                                  {"1/(u^2 + v^2)", "(pi*v*coth(pi*v) - 1)/(2*v^2)"}},
                                 {u, d.one_of({2, 3, 20, 300})});
  term = size * term;
  truth = size * truth;
  const Expr tiny = signed_sliver(d);
  if (const long twist = d.between(0, 4); twist == 0) {
    term = term + tiny * one_formula(d, {"1/u", "1/((u + 1)*log(u + 1))", "sin(u)^2/u", "1/log(u + 1)^50"}, {u});
    truth = infinity_like(tiny);
  } else if (twist == 1) {
    term = term + tiny * one_formula(d, {"(-1)^u", "cos(u/50)", "sin(log(u))/u"}, {u});
    truth = no_answer();
  }
  return with_truth(fmt::format("sum({}, {}, {}, inf)", to_text(term), k.name(), to_text(shift + 1)), truth);
}

Problem improper_integral_problem(Disguiser& d) {
  const Hidden h{d.new_symbol(), d.one_of({0, 0, 7, -1000, pow(10, 12)}),
                 d.one_of({1, 1, rational(3, 7), 1000, pow(10, -20)}), 0};
  const Expr u = h.plain();
  auto [f, truth] = one_known(d,
                              {{"exp(-u/v)", "v"},
                               {"u^v*exp(-u)", "factorial(v)"},
                               {"1/(u^2 + v^2)", "pi/(2*v)"},
                               {"(1 + u)^(-1 - 1/v)", "v"},
                               {"exp(-u^2/v)", "sqrt(pi*v)/2"},
                               {"sin(u/v)/u", "pi/2"},
                               {"exp(-u)*cos(v*u)", "1/(1 + v^2)"},
                               {"1/(sqrt(u)*(u + v))", "pi/sqrt(v)"}},
                              {u, d.one_of({2, 3, 20})});
  const Expr tiny = signed_sliver(d);
  const Exprs values = {u, d.one_of({rational(1, 3), 50, 5000}), d.one_of({1, 1000, pow(10, 6)})};
  if (const long twist = d.between(0, 5); twist == 0) {
    f = f + tiny * one_formula(d, {"1/(1 + u)", "1/((u + 2)*log(u + 2))", "exp(-u)/(u - v)^2", "exp(-u)/u"}, values);
    truth = infinity_like(tiny);
  } else if (twist == 1) {
    f = f + tiny * one_formula(d, {"cos(u/v)", "exp(-u)/(u - v)", "exp(-u)*tan(u/v)"}, values);
    truth = no_answer();
  } else if (twist == 2) {
    const auto [peak, area] = one_known(
        d, {{"w*exp(-w^2*(u - v)^2)", "sqrt(pi)*(1 + erf(v*w))/2"}, {"w*sech(w*(u - v))^2", "1 + tanh(v*w)"}}, values);
    f = f + peak;
    truth = truth + area;
  }
  return with_truth(fmt::format("{}({}, {}, {}, inf)", d.one_in(4) ? "nintegrate" : "integrate", to_text(f / h.scale),
                                h.symbol.name(), to_text(h.shift)),
                    truth);
}

// The items of a flat list as they are written, so that a decimal keeps its digits. Of `x = 2` it gives the 2.
std::vector<std::string> written_items(const std::string& text) {
  std::vector<std::string> items(text == "[]" ? 0 : 1);
  int depth = 0;
  for (const char c : text.substr(1, text.size() - 2)) {
    depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
    if (depth == 0 && c == ',') items.emplace_back();
    if (depth == 0 && c == '=') items.back().clear();
    if (c != ' ' && (depth > 0 || (c != ',' && c != '='))) items.back() += c;
  }
  return items;
}

Problem with_solutions(std::string question, const Exprs& solutions) {
  return {std::move(question), [solutions](const json::object& reply) {
            if (reply.contains("error") || !outcome(reply).starts_with('[')) return false;
            const std::vector<std::string> items = written_items(outcome(reply));
            const auto is_planted = [&](const std::string& item) {
              return std::ranges::any_of(solutions, [&item](const Expr& solution) { return is_value(item, solution); });
            };
            return std::ranges::all_of(items, is_planted) && (is_partial(reply) || items.size() == solutions.size());
          }};
}

Problem transcendental_problem(Disguiser& d) {
  const Hidden h{d.new_symbol(), d.one_of({0, 0, 7, -1000}), d.one_of({1, rational(3, 7), -1000}), 0};
  const Expr u = h.plain();
  const auto asked = [&](const Expr& f, const Expr& low, const Expr& high) {
    const bool rises = h.scale.known(kPositive);
    return fmt::format("solve([{} = 0, {} < {} < {}], {})", to_text(f), to_text(h.symbol_at(rises ? low : high)),
                       h.symbol.name(), to_text(h.symbol_at(rises ? high : low)), h.symbol.name());
  };
  if (d.one_in(3)) {
    // The middle member of the family is a pole, or is not.
    const Expr turn = d.one_of({3, 400, -pow(10, 9)});
    const bool has_pole = d.one_in(2);
    Exprs roots = {h.symbol_at((turn - 1) * pi()), h.symbol_at((turn + 1) * pi())};
    if (!has_pole) roots.push_back(h.symbol_at(turn * pi()));
    return with_solutions(
        asked(sin(u) / (u - turn * pi() + (has_pole ? 0 : d.sliver())), turn * pi() - 4, turn * pi() + 4), roots);
  }
  // A function that rises on (0, 3), at one value or at two that are close together, perhaps right beside its pole.
  const Expr rising =
      one_formula(d, {"exp(u)", "log(u)", "log(u) + u", "exp(u) - 1/u", "atan(u) + sqrt(u)", "u*exp(u)"}, {u});
  Exprs roots = {d.one_of({1, rational(5, 2), pow(10, -6), pow(10, -20)})};
  if (d.one_in(2)) roots.push_back(roots[0] * (1 + d.one_of({rational(1, 10), pow(10, -6), pow(10, -20)})));
  roots = mapped(roots, [&h](const Expr& root) { return h.symbol_at(root); });
  return with_solutions(
      asked(mul(mapped(roots, [&](const Expr& root) { return rising - substitute(rising, h.symbol, root); })), 0, 3),
      roots);
}

Problem extremum_problem(Disguiser& d) {
  const Hidden h{d.new_symbol(), d.one_of({0, 7, -1000, pow(10, 12)}), d.one_of({1, rational(3, 7), 1000}), 0};
  const Expr place = d.one_of({rational(1, 3), 2, 5000});
  // Each is greatest at u = v, which a broad rival elsewhere or the slow way there may hide.
  const auto [f, value] = one_known(d,
                                    {{"1/(1 + (w*(u - v))^2)", "1"},
                                     {"exp(-(w*(u - v))^2)", "1"},
                                     {"-(u - v)^2*((u - 2*v)^2 + 1/w)", "0"},
                                     {"log(u/v)/w - (u/v)^(1/w)", "-1"},
                                     {"u*exp(-u/v)", "v/e"},
                                     {"-abs(u - v)*(2 + cos(u))/w", "0"},
                                     {"-w*(u/v + v/u)", "-2*w"}},
                                    {h.plain(), place, d.one_of({1, 1000, pow(10, 9)})});
  const Expr sign = pow(-1, d.between(0, 1));
  const Expr offset = d.fraction();
  const Expr high = d.one_in(2) ? infinity() : h.symbol_at(3 * place);
  return {fmt::format("{}({}, {}, {}, {})", sign == 1 ? "maximize" : "minimize", to_text(sign * f + offset),
                      h.symbol.name(), to_text(h.symbol_at(place * d.sliver())), to_text(high)),
          [truth = sign * value + offset, at = h.symbol_at(place)](const json::object& reply) {
            if (reply.contains("error")) return false;
            const std::vector<std::string> items = written_items(outcome(reply));
            return items.size() == 2 && is_value(items[0], truth) && is_value(items[1], at);
          }};
}

class DisguisedAnalysis : public testing::TestWithParam<ProblemFamily> {};

TEST_P(DisguisedAnalysis, HasOnlyItsPlantedAnswer) { expect_only_planted_answers(GetParam()); }

INSTANTIATE_TEST_SUITE_P(Disguises, DisguisedAnalysis,
                         testing::Values(ProblemFamily{"limit", limit_problem, 240},
                                         ProblemFamily{"parameter", parameter_problem, 120},
                                         ProblemFamily{"sum", infinite_sum_problem, 70},
                                         ProblemFamily{"integrate", improper_integral_problem, 60},
                                         ProblemFamily{"equation", transcendental_problem, 50},
                                         ProblemFamily{"extremum", extremum_problem, 20}),
                         name_of_family);

}  // namespace
}  // namespace reckon
