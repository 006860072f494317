#include <array>
#include <cmath>
#include <map>
#include <numbers>

#include "base/failure.h"
#include "base/text.h"
#include "math/doubles/formula.h"

namespace reckon::doubles {
namespace {

using Kind = Formula::Kind;
constexpr double kLargestWhole = 9007199254740992.0;

struct OutOfSteps {};

// Aitken's method. Sums of 2^k terms approach their limit geometrically in k when the terms fall like a power.
std::vector<double> accelerated(const std::vector<double>& sums) {
  std::vector<double> next;
  for (size_t k = 2; k < sums.size(); ++k) {
    const double step = sums[k] - sums[k - 1];
    const double bend = step - (sums[k - 1] - sums[k - 2]);
    next.push_back(bend == 0 ? sums[k] : sums[k] - step * step / bend);
  }
  return next;
}

double infinite_sum(const std::function<double(double)>& term) {
  std::vector<double> sums;
  std::vector<double> peaks;
  double total = 0;
  for (long done = 0, end = 64; end <= 131072 && std::isfinite(total); end *= 2) {
    double peak = 0;
    for (; done < end; ++done) {
      const double value = term(static_cast<double>(done));
      total += value;
      if (2 * done >= end) peak = std::max(peak, std::abs(value));
    }
    // Terms such as 2^i/product(...) overflow long after they have ceased to matter.
    const bool had_settled = !sums.empty() && peaks.back() < 1e-17 * std::abs(sums.back());
    if (std::isnan(total) && had_settled) return sums.back();
    sums.push_back(total);
    peaks.push_back(peak);
  }
  const size_t last = sums.size() - 1;
  const bool settles = std::isfinite(total) && peaks[last] <= 0.9 * peaks[last - 1] &&
                       std::abs(sums[last] - sums[last - 1]) <= 0.9 * std::abs(sums[last - 1] - sums[last - 2]);
  for (; settles && sums.size() >= 2; sums = accelerated(sums)) {
    if (std::abs(sums.back() - sums[sums.size() - 2]) <= 1e-10 * std::abs(sums.back())) return sums.back();
  }
  fail(Fault::unable, "math_eval: the series does not settle to ten digits. Try the op `sum`.");
}

// A JSON number, or the value of a catalog op that is a real number.
double number_in(const json::value& value) {
  if (!value.is_object()) return value.is_number() ? value.to_number<double>() : NAN;
  const json::object& result = value.get_object();
  return read_double(string_at(result, result.contains("approx") ? "approx" : "result"));
}

class Evaluator {
 public:
  Evaluator(const json::object& vars, std::uint64_t steps) : steps_(steps) {
    for (const auto& var : vars) {
      const double number = number_in(var.value());
      if (!std::isfinite(number)) {
        fail(Fault::bad_input, "math_eval var \"{}\" must be a finite number, not {}. The op `compute` takes formulas.",
             excerpt(var.key()), excerpt(to_json(var.value()), 40));
      }
      values_[var.key()] = number;
    }
  }

  // As in math-grapher, a name with no value is NaN. A comparison could turn that into a number, which is refused.
  double whole(const Formula& formula) {
    const double result = value(formula);
    if (!unbound_.empty() && !std::isnan(result)) refuse_unbound();
    return result;
  }

 private:
  [[noreturn]] void refuse_unbound() const {
    fail(Fault::bad_input, "math_eval: '{}' has no value. Give it one in 'vars'.", excerpt(unbound_));
  }

  double value(const Formula& formula) {
    if (steps_-- == 0) throw OutOfSteps();
    const std::vector<Formula>& parts = formula.parts;
    switch (formula.kind) {
      case Kind::number:
        return formula.number;
      case Kind::name:
        return lookup(formula.name);
      case Kind::function: {
        std::vector<double> arguments(parts.size());
        std::ranges::transform(parts, arguments.begin(), [this](const Formula& part) { return value(part); });
        return formula.function->apply(arguments);
      }
      case Kind::chain: {
        double result = value(parts[0]);
        for (size_t i = 1; i < parts.size(); ++i)
          result = parts[i].joined_by->apply(std::array{result, value(parts[i])});
        return result;
      }
      case Kind::piecewise:
        for (size_t i = 0; i + 1 < parts.size(); i += 2) {
          if (value(parts[i]) != 0) return value(parts[i + 1]);
        }
        return value(parts.back());
      default:
        return accumulated(formula);
    }
  }

  double lookup(const std::string& name) {
    if (name == "pi" || name == "e") return name == "e" ? std::numbers::e : std::numbers::pi;
    const auto found = values_.find(name);
    if (found != values_.end()) return found->second;
    unbound_ = name;
    return NAN;
  }

  double accumulated(const Formula& formula) {
    const double from = std::floor(value(formula.parts[1]) + 0.5);
    const double to = std::floor(value(formula.parts[2]) + 0.5);
    const bool endless = to == INFINITY && formula.kind == Kind::sum;
    if (!unbound_.empty()) refuse_unbound();
    if (!(std::abs(from) < kLargestWhole) || !(std::abs(to) < kLargestWhole || endless)) {
      fail(Fault::bad_input, "math_eval: bounds are numbers below 2^53. Only a sum may end at 1/0.");
    }
    auto shadowed = values_.extract(formula.name);
    const auto term = [&](double offset) {
      values_[formula.name] = from + offset;
      return value(formula.parts[3]);
    };
    double result = endless ? infinite_sum(term) : formula.kind == Kind::sum ? 0 : 1;
    for (long k = 0; !endless && from + static_cast<double>(k) <= to; ++k) {
      const double next = term(static_cast<double>(k));
      result = formula.kind == Kind::sum ? result + next : result * next;
    }
    values_.erase(formula.name);
    values_.insert(std::move(shadowed));
    return result;
  }

  std::map<std::string, double> values_;
  std::uint64_t steps_;
  std::string unbound_;
};

}  // namespace

std::optional<json::value> math_eval(const json::object& args, std::uint64_t steps) {
  const json::value* expr = args.if_contains("expr");
  const json::value* vars = args.if_contains("vars");
  if (expr == nullptr || !expr->is_string() || (vars != nullptr && !vars->is_object() && !vars->is_null())) {
    fail(Fault::bad_input, "math_eval takes 'expr', a string, and 'vars', an object of numbers.");
  }
  if (expr->get_string().size() > steps) return std::nullopt;
  try {
    return json_number(Evaluator(object_at(args, "vars"), steps).whole(read_formula(expr->get_string())));
  } catch (const OutOfSteps&) {
    return std::nullopt;
  }
}

}  // namespace reckon::doubles
