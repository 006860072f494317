// For each line, a JSON string of code, prints what the lexer makes of it: null, or its symbols and the code to send.
#include <iostream>

#include "base/failure.h"
#include "base/json.h"
#include "server/engines/wolfram_text/lexer.h"

int main() try {
  using namespace reckon;
  for (std::string line; std::getline(std::cin, line);) {
    try {
      const wolfram::Lexed lexed = wolfram::lex(parse_json(line).as_string());
      std::cout << to_json(json::object{{"symbols", json::array(lexed.symbols.begin(), lexed.symbols.end())},
                                        {"code", lexed.code}})
                << '\n';
    } catch (const Failure&) {
      std::cout << "null\n";
    }
  }
} catch (...) {
  return 1;
}
