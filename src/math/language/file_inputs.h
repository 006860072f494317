// The files of one request. Each is only its text until something other than a graph op asks for it, so that an edge
// list is not also read as a table, with a table's cost and notes.
#pragma once

#include "base/json.h"
#include "math/language/evaluator.h"
#include "math/language/file_forms.h"

namespace reckon {

bool is_file(const json::value& value);

class FileInputs {
 public:
  explicit FileInputs(Evaluator& evaluator) : evaluator_(evaluator) {}

  void define(const std::string& name, const json::object& file);  // The file must outlive this.
  // For an op's own argument. It gives a name, or the reply would repeat the file.
  Expr mention(const json::object& file, bool as_table);
  void read_tables_of(const Expr& raw);  // Call it on each tree before that is evaluated.

  bool has_decimals() const { return has_decimals_; }

 private:
  struct File {
    const json::object* given;
    FileUse use = FileUse::text;
    bool has_decimals = false;
  };
  void read(const std::string& name, File& file, FileUse use);

  Evaluator& evaluator_;
  std::map<std::string, File> files_;
  bool has_graph_op_ = false;
  bool has_decimals_ = false;
};

}  // namespace reckon
