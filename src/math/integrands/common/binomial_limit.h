// Where an elementary antiderivative gives way to Gauss's function.
#pragma once

namespace reckon {

// Each zero of a binomial divisor gives a logarithm. More of them fill pages, where Gauss's function takes a line.
constexpr long kMostZerosOfBinomial = 64;

}  // namespace reckon
