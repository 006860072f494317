// The table of foreign names, which is the files in spellings/. docs/spellings.md gives their format.
#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace reckon {

// One form of one name. The texts are those of the table.
struct Spelling {
  std::string_view module;                     // By its first name, such as numpy.linalg or Wolfram.
  std::optional<std::string_view> parameters;  // A constant has none, nor has the refusal of a whole name.
  std::string_view renamed;                    // What takes the arguments as they stand, if there is no `meaning`.
  std::string_view meaning;
  std::string_view condition;  // Where the meaning holds.
  std::string_view exception;  // Where it does not, which is looked for only in numbers that are written out.
  std::string_view refusal;    // What to write instead.
  std::string_view object;     // What its value is there, if operators treat that otherwise: see foreign_objects.h.
};

using SpellingRows = std::span<const Spelling>;  // In the order in which they are tried.

SpellingRows spellings_of(std::string_view name);  // With its module, or bare.
SpellingRows wolfram_spellings_of(std::string_view name);
SpellingRows method_spellings_of(std::string_view system, std::string_view name);
bool is_known_module(std::string_view name);

}  // namespace reckon
