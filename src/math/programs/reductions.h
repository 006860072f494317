// What is made of all the items of a stream.
#pragma once

#include "math/programs/code.h"

namespace reckon::programs {

Code total_of(Stream items, Kind kind);
Code extreme_of(Stream items, const Expr& call);  // The call is of min or max.
Code count_of(Stream items, bool only_true);
Code first_of(Stream items);
// `decisive` is true for any, and false for all. Items that are not decided are left as a condition.
Code quantified(Stream items, bool decisive);
Code sorted_list(Stream items, Test is_reversed);
Code set_of(std::vector<Stream> sources);
Code intersection_of(std::vector<Stream> sources);

}  // namespace reckon::programs
