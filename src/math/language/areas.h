// Each area of the catalog, as a list of declarations.
#pragma once

#include "math/language/evaluator.h"

namespace reckon {
namespace graphs {
class Graph;
}

std::vector<Op> number_ops();
std::vector<Op> prime_ops();
std::vector<Op> modular_ops();
std::vector<Op> counting_ops();
std::vector<Op> algebra_ops();
std::vector<Op> polynomial_ops();
std::vector<Op> solving_ops();
std::vector<Op> derivative_ops();
std::vector<Op> integral_ops();
std::vector<Op> limit_ops();
std::vector<Op> sum_ops();
std::vector<Op> transform_ops();
std::vector<Op> extremum_ops();
std::vector<Op> function_equation_ops();
std::vector<Op> matrix_ops();
std::vector<Op> eigen_ops();
std::vector<Op> decomposition_ops();
std::vector<Op> statistics_ops();
std::vector<Op> distribution_ops();
std::vector<Op> claim_ops();
std::vector<Op> graph_walk_ops();
std::vector<Op> graph_optimum_ops();
std::vector<Op> graph_structure_ops();
std::vector<Op> picture_ops();
std::vector<Op> graph_picture_ops();

// Shared by ops of more than one area.
Expr factor_number(const Rational& number);
Check check_factored_number(const Rational& number, const Expr& answer);
Check check_determinant(const Expr& matrix, const Expr& answer);
graphs::Graph ignoring_directions(const Args& a, const graphs::Graph& graph);  // With a note if it had any.
Check prove_prime(const Integer& n);  // Refuted if it is not; only tested past 600 digits.

}  // namespace reckon
