#include "math/language/file_forms.h"

#include <unordered_map>

#include "base/text.h"
#include "math/graph/formats.h"
#include "math/language/graph_forms.h"
#include "math/table/table.h"
#include "math/table/unicode.h"

namespace reckon {
namespace {

constexpr std::string_view kColumns = "columns";

std::string extension_of(std::string_view path) {
  const size_t dot = path.find_last_of("./");
  return dot == std::string_view::npos || path[dot] != '.' ? "" : lower_case(path.substr(dot + 1));
}

Expr column_list(const tables::Table& table, size_t column, bool& has_decimals) {
  std::unordered_map<std::string_view, Expr> known;  // Equal cells share one node, which is twenty times their size.
  Exprs cells;
  cells.reserve(table.end_row - table.first_row);
  for (size_t row = table.first_row; row < table.end_row; ++row) {
    const auto [entry, is_new] = known.try_emplace(table.records.cell(row, column));
    if (is_new && table.columns[column].is_numeric) {
      const std::string number = table.number(row, column);
      has_decimals |= number.find_first_of(".e") != std::string::npos;
      entry->second = exact_decimal(number);
    } else if (is_new) {
      entry->second = Expr::text(tables::composed(std::string(entry->first)));
    }
    cells.push_back(entry->second);
  }
  return list(std::move(cells));
}

FileValue table_value(const std::string& place, const Expr& source, bool or_spaces, FileUse use) {
  const tables::Table table(source.name(), or_spaces);
  FileValue file;
  Exprs names;
  Exprs columns;
  for (const tables::Column& column : table.columns) {
    names.push_back(Expr::text(column.name));
    columns.push_back(column.problem.empty() ? column_list(table, columns.size(), file.has_decimals)
                                             : Expr::text(fmt::format("{}: {}", place, column.problem)));
  }
  for (const std::string& note : table.notes) file.notes.push_back(fmt::format("{}: {}", place, note));
  Exprs parts = {list(std::move(names)), list(std::move(columns))};
  if (use == FileUse::table_or_graph) parts.push_back(source);
  file.value = Expr::node(Kind::call, std::move(parts), std::string(kColumns));
  return file;
}

// A graph's results are whole unless it has decimals, so it does no harm to say that it has them.
FileValue graph_value(const Expr& source) {
  FileValue file{.has_decimals = true};
  file.value = as_graph(source, file.notes);
  return file;
}

FileValue value_of_file(std::string_view path, const Expr& source, FileUse use) {
  const std::string extension = extension_of(path);
  const bool is_named_table = is_word_of(extension, "csv tsv tab");
  graphs::refuse_by_extension(extension);
  const graphs::Format format = graphs::format_of(source.name(), is_named_table);
  if (use == FileUse::text) return {source, true};
  if (format != graphs::Format::edge_list) return graph_value(source);
  try {
    return table_value(excerpt(path), source, !is_named_table, use);
  } catch (const Failure& failure) {
    if (failure.fault() != Fault::bad_input || use == FileUse::table) throw;
    return graph_value(source);  // The rows of an edge list need not be alike.
  }
}

}  // namespace

FileValue read_file_value(const json::object& file, FileUse use) {
  try {
    return value_of_file(string_at(file, "path"), Expr::text(std::string(string_at(file, "text"))), use);
  } catch (const Failure& failure) {
    if (failure.fault() == Fault::out_of_time) throw;
    fail(failure.fault(), "{}: {}", excerpt(string_at(file, "path")), failure.what());
  }
}

const std::string* text_behind(const Expr& e) {
  const Expr& text = e.is_named(kColumns) && e.size() == 3 ? e[2] : e;
  return text.is(Kind::text) ? &text.name() : nullptr;
}

Rational exact_decimal(std::string_view text) {
  const size_t end = std::min(text.find('e'), text.size());
  std::string digits(text.substr(0, end));
  long exponent = end < text.size() ? std::stol(std::string(text.substr(end + 1))) : 0;
  if (const size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    exponent -= static_cast<long>(digits.size() - point);
  }
  Integer power;
  mpz_ui_pow_ui(power.get_mpz_t(), 10, static_cast<unsigned long>(std::abs(exponent)));
  const Integer whole(digits, 10);
  Rational value = exponent < 0 ? Rational(whole, power) : Rational(whole * power);
  value.canonicalize();
  return value;
}

}  // namespace reckon
