// Finds the symbols of Wolfram Language code in one pass from the left, before any kernel sees it.
//
// Where the interpreters could read a text in different ways, it is refused. Where a name might be a symbol, it counts
// as one. Comments are taken out, so the kernel need not agree on where they end.
#pragma once

#include <set>
#include <string>

namespace reckon::wolfram {

struct Lexed {
  std::string code;
  std::set<std::string> symbols;  // With Get for <<, and the like.
  std::set<std::string> targets;  // What its assignments define.
  bool defines_operator = false;  // It assigns to some other form, whose head may be built in.
};

Lexed lex(std::string_view code);  // Fails with `denied`, or with bad_input for what is never closed.

}  // namespace reckon::wolfram
