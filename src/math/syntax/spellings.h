// The table of foreign names, which is the files in spellings/. docs/spellings.md gives their format.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reckon {

// One form of one name. The texts are those of the table.
struct Spelling {
  std::string_view module;                     // By its first name, such as numpy.linalg or Wolfram.
  std::optional<std::string_view> parameters;  // A constant has none, nor has the refusal of a whole name.
  std::string_view signature;                  // The system's names for the parameters, with their defaults.
  std::string_view renamed;                    // What takes the arguments as they stand, if there is no `meaning`.
  std::string_view option;                     // A named argument that it gets as well.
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
bool is_known_module(std::string_view name);  // Not t or gamma, which are symbols too.
// A spreadsheet's PV and R's pt are also products of letters, so only a call makes such a name a function.
bool is_spelled_only_in_calls(std::string_view name);
bool is_always_refused(std::string_view name, bool square);  // Whatever its arguments are.
bool has_foreign_parameter(std::string_view name, std::string_view key);

// One word of a signature.
struct ForeignParameter {
  std::string key;
  std::string fallback;  // Its default, or "".
  bool needs_key = false;
};
std::vector<ForeignParameter> parameters_in(std::string_view signature);

}  // namespace reckon
