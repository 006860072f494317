#include "base/failure.h"
#include "math/table/table.h"

// Each cell of a numeric column has a value, which is written so that it reads as itself.
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace reckon::tables;
  try {
    const Table table({data, size}, size % 2 == 0);
    if (table.first_row > table.end_row || table.end_row > table.records.size()) std::abort();
    for (size_t column = 0; column < table.columns.size(); ++column) {
      if (!table.columns[column].is_numeric || !table.columns[column].problem.empty()) continue;
      for (size_t row = table.first_row; row < table.end_row; ++row) {
        const std::string number = table.number(row, column);
        const std::string mantissa = number.substr(0, number.find('e'));
        if (mantissa.empty() || Numeral(mantissa).with_point != mantissa) std::abort();
      }
    }
  } catch (const reckon::Failure&) {
    return 0;
  }
  return 0;
}
