// Tables of test cases, one row to a line: "input ;; assumptions => expected". A line that starts with # is a comment.
#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace reckon {

inline std::pair<std::string, std::string> around(const std::string& text, std::string_view mark) {
  const size_t at = text.find(mark);
  if (at == std::string::npos) return {text, ""};
  return {text.substr(0, at), text.substr(at + mark.size())};
}

struct Row {
  std::string line;
  std::string input;
  std::string assume;
  std::string expected;
};

inline std::filesystem::path tables_folder(const std::string& kind) { return "tests/math/" + kind; }

inline std::vector<std::string> tables_of(const std::string& kind) {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(tables_folder(kind)))
    names.push_back(entry.path().stem());
  std::ranges::sort(names);
  return names;
}

inline std::vector<Row> rows_of(const std::string& kind, const std::string& table) {
  std::ifstream file(tables_folder(kind) / (table + ".txt"));
  std::vector<Row> rows;
  for (std::string line; std::getline(file, line);) {
    if (line.empty() || line.starts_with('#')) continue;
    const auto [question, expected] = around(line, " => ");
    const auto [input, assume] = around(question, " ;; ");
    rows.push_back({line, input, assume, expected});
  }
  return rows;
}

}  // namespace reckon
