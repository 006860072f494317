#include "math/areas/fitting/solution.h"

#include "base/text.h"
#include "math/arith/decimal.h"
#include "math/term/print.h"

namespace reckon::fitting {
namespace {

// About the mean, which is found first so that a large offset costs no digits.
Ball total_squares(const Exprs& ys) {
  Ball mean;
  for (const Expr& y : ys) mean = mean + enclose(y);
  mean = mean / Ball(std::ssize(ys));
  Ball total;
  for (const Expr& y : ys) {
    const Ball deviation = enclose(y) - mean;
    acb_addmul(total, deviation, deviation, precision());
  }
  return total;
}

}  // namespace

std::string briefly(const Ball& value) {
  constexpr long kDigitsInNotes = 6;
  if (acb_is_zero(value) != 0) return "0";
  const std::optional<Expr> decimal = value.finite() ? complex_decimal(value, kDigitsInNotes, true) : std::nullopt;
  return decimal ? to_text(*decimal) : value.finite() && value.may_be_zero() ? "about 0" : "unknown";
}

std::string settings_text(const Exprs& names, const std::vector<Ball>& values) {
  std::vector<std::string> settings;
  for (size_t j = 0; j < names.size(); ++j)
    settings.push_back(fmt::format("{} = {}", names[j].name(), briefly(values[j])));
  return fmt::format("[{}]", join(settings, ", "));
}

std::string names_text(const Exprs& names) {
  std::string text;
  for (size_t j = 0; j < names.size(); ++j)
    text += (j == 0 ? "" : j + 1 < names.size() ? ", " : " and ") + names[j].name();
  return text;
}

void note_residuals(const Problem& problem, const Solution& solution, Remarks& remarks) {
  for (const std::string& note : solution.notes) remarks.note(note);
  if (!solution.squares) return;
  if (solution.squares->may_be_zero()) {
    const bool is_exact = acb_is_zero(*solution.squares) != 0;
    return remarks.note(
        fmt::format("It passes through each point{}.", is_exact ? "" : ", to the precision of the work"));
  }
  const Ball total = total_squares(problem.ys);
  remarks.note(fmt::format("The residual sum of squares is {}{}.", briefly(*solution.squares),
                           total.may_be_zero() ? "" : ", and R^2 is " + briefly(1 - *solution.squares / total)));
}

void note_standard_errors(const Problem& problem, const Solution& solution, Remarks& remarks) {
  const long freedom = std::ssize(problem.ys) - std::ssize(problem.parameters);
  if (!solution.squares || solution.squares->may_be_zero() || freedom == 0) return;
  std::vector<std::string> errors;
  for (size_t j = 0; j < solution.spreads.size(); ++j) {
    const Ball error = Ball::of(acb_sqrt, *solution.squares * solution.spreads[j] / Ball(freedom));
    errors.push_back(fmt::format("{} {}", problem.parameters[j].name(), briefly(error)));
  }
  remarks.note(fmt::format("Standard errors, on {} degree{} of freedom: {}.", freedom, freedom == 1 ? "" : "s",
                           join(errors, ", ")));
}

}  // namespace reckon::fitting
