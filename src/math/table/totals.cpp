#include "math/table/totals.h"

#include <cmath>

#include "base/text.h"

namespace reckon::tables {
namespace {

constexpr size_t kMostSummaryRows = 12;    // One for each usual statistic.
constexpr double kShownPrecision = 0.005;  // A total may be rounded to three digits.
constexpr std::string_view kTotalWords = "total totals sum subtotal";
constexpr std::string_view kMeanWords = "average avg mean";
constexpr std::string_view kOtherStatistics = "median min max minimum maximum count n sd std stdev deviation variance";

std::string label_of(const Records& records, size_t row) {
  size_t column = 0;
  while (records.cell(row, column).empty()) ++column;
  std::string label = lower_case(records.cell(row, column));
  if (label.ends_with(':') || label.ends_with('.')) label.pop_back();
  return label;
}

// As "total sales" and "yearly total" do.
bool begins_or_ends_with(std::string_view label, std::string_view words) {
  return is_word_of(label.substr(0, label.find(' ')), words) || is_word_of(label.substr(label.rfind(' ') + 1), words);
}

// Whether a cell of the row is the sum, or the mean, of the numbers above it, under either decimal mark.
bool follows_from_above(const Table& table, size_t row, bool as_mean) {
  for (size_t column = 0; column < table.records.width(row); ++column) {
    const Numeral claimed(table.records.cell(row, column));
    for (const auto reading : {&Numeral::with_point, &Numeral::with_comma}) {
      if ((claimed.*reading).empty()) continue;
      double sum = 0;
      double count = 0;
      for (size_t above = table.first_row; above < row; ++above) {
        const Numeral numeral(table.records.cell(above, column));
        if ((numeral.*reading).empty()) continue;
        sum += read_double(numeral.*reading);
        ++count;
      }
      if (count == 0) continue;
      const double expected = as_mean ? sum / count : sum;
      if (std::abs(read_double(claimed.*reading) - expected) <= kShownPrecision * std::abs(expected)) return true;
    }
  }
  return false;
}

// "Total Recall" and "Max" may be data, so most labels count only if the numbers bear them out.
bool opens_summary(const Table& table, size_t row) {
  const std::string label = label_of(table.records, row);
  if (row + 1 == table.end_row && (is_word_of(label, kTotalWords) || label == "grand total")) return true;
  return (begins_or_ends_with(label, kTotalWords) && follows_from_above(table, row, false)) ||
         (begins_or_ends_with(label, kMeanWords) && follows_from_above(table, row, true));
}

bool names_total_or_mean(std::string_view label) {
  return begins_or_ends_with(label, kTotalWords) || begins_or_ends_with(label, kMeanWords);
}

}  // namespace

void leave_out_totals(Table& table) {
  const Records& records = table.records;
  size_t start = table.end_row;
  for (; start > table.first_row + 1 && table.end_row - start < kMostSummaryRows; --start) {
    const std::string label = label_of(records, start - 1);
    if (!names_total_or_mean(label) && !begins_or_ends_with(label, kOtherStatistics)) break;
  }
  while (start < table.end_row && !opens_summary(table, start)) ++start;
  if (start < table.end_row) {
    table.notes.push_back(fmt::format("Line {} was left out as a row of totals{}.", records.line(start),
                                      start + 1 < table.end_row ? ", and so were those below it" : ""));
  }
  table.end_row = start;
  for (size_t row = table.first_row; row < table.end_row; ++row) {
    const std::string label = label_of(records, row);
    if (!names_total_or_mean(label)) continue;
    table.notes.push_back(fmt::format(R"(Line {} ("{}") was read as data. If it sums up other rows, remove it.)",
                                      records.line(row), excerpt(label)));
    return;
  }
}

}  // namespace reckon::tables
