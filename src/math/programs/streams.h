// Going through items one at a time, in constant memory.
#pragma once

#include "math/programs/code.h"

namespace reckon::programs {

Values collected(const Stream& items, Run& run);
Value as_items(const Value& value);  // A list, or the characters of a text. Fails for anything else.
void require_time_for(double items, Reading reading);

Stream each_of(Code items, Reading reading);
Stream numbered(Stream items, Code start);
Stream zipped(Codes lists, Reading reading);
// In the order of Python's itertools. With no `count`, all of the items are taken.
Stream arrangements(Code items, std::optional<Code> count, bool order_matters, Reading reading);

long whole_argument(const Value& value, std::string_view of);  // Fails unless it is a whole number that fits a word.

}  // namespace reckon::programs
