// The discrete Fourier transform: X[k] is the sum of x[j]*exp(-2*pi*i*j*k/n), and the inverse divides by n.
#pragma once

#include "math/language/op.h"

namespace reckon {

struct DiscreteFourier : Question {
  using Question::Question;
  Exprs items = required("list", takes::list);
};

enum class Towards : std::int8_t { frequency = -1, time = 1 };  // The sign in the exponent.

Candidate discrete_transform(Towards direction, const DiscreteFourier& q);
std::optional<Statement> transforms_back(Towards direction, const DiscreteFourier& q, const Candidate& answer);
Check test_discrete_transform(Towards direction, const DiscreteFourier& q, const Candidate& answer);

}  // namespace reckon
