// Reads the JSON of one request into raw trees. A cell's value brings its check, conditions and assumptions along.
#pragma once

#include "base/json.h"
#include "math/language/evaluator.h"
#include "math/language/file_inputs.h"
#include "math/syntax/parse.h"

namespace reckon {

Vocabulary vocabulary_of(const Catalog& catalog);

class Input {
 public:
  // Takes in `vars` and `assume`, and the assumptions of any value in `arguments`.
  Input(Evaluator& evaluator, const json::object& options, const json::object& arguments);

  Expr read(const json::value& value);
  // Where words are wanted, as for a title or an edge list, a string is text and not an expression.
  Expr read(const json::value& value, Takes takes);
  static void require_unrounded(const json::value& number);  // Fails for a double past 2^53.
  const Frame& frame() const { return frame_; }              // With what is assumed.
  bool has_decimals() const { return has_decimals_ || files_.has_decimals(); }
  const Exprs& functions() const { return functions_; }  // The definitions in `vars` that have parameters.
  const std::string& assumptions() const { return assumptions_; }

 private:
  Expr read_text(std::string_view text, long rounded_to = 0);
  Expr read_result(const json::object& value);

  Evaluator& evaluator_;
  Vocabulary vocabulary_;
  FileInputs files_{evaluator_};
  Frame frame_;
  Exprs functions_;
  std::string assumptions_;
  bool has_decimals_ = false;
};

}  // namespace reckon
