#include "math/language/file_inputs.h"

#include "base/text.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

bool is_graph_op(const Expr& raw, const Catalog& catalog) {
  const Op* op = raw.is(Kind::call) ? catalog.find(raw.name()) : nullptr;
  return op != nullptr && !op->parameters.empty() &&
         (op->parameters[0].takes == Takes::graph || op->parameters[0].takes == Takes::names);
}

struct FileUses {
  bool by_graph_op = false;
  bool otherwise = false;
};

void find_uses(const Expr& raw, const std::string& name, const Catalog& catalog, FileUses& uses) {
  const auto is_it = [&name](const Expr& e) { return e.is(Kind::symbol) && e.name() == name; };
  uses.otherwise |= is_it(raw);
  for (const Expr& part : raw.args()) {
    if (is_it(part) && is_graph_op(raw, catalog)) {
      uses.by_graph_op = true;
    } else {
      find_uses(part, name, catalog, uses);
    }
  }
}

}  // namespace

bool is_file(const json::value& value) { return value.is_object() && string_at(value.get_object(), "$type") == "file"; }

void FileInputs::define(const std::string& name, const json::object& file) {
  if (!file.contains("text"))
    fail(Fault::bad_input, "A file comes from 'files', or from a cell with the op read_file.");
  read(name, files_[name] = {&file}, FileUse::text);
}

void FileInputs::read(const std::string& name, File& file, FileUse use) {
  const FileValue value = read_file_value(*file.given, use);
  evaluator_.define(name, as_evaluated(value.value));
  for (const std::string& note : value.notes) evaluator_.of_inputs.remarks.note(note);
  file.use = use;
  file.has_decimals = value.has_decimals;
}

Expr FileInputs::mention(const json::object& file, bool as_table) {
  const std::string name = fmt::format("<{}>", string_at(file, "path"));
  define(name, file);
  Expr symbol = Expr::symbol(name);
  if (as_table) read_tables_of(symbol);
  has_decimals_ |= files_.at(name).has_decimals;
  return symbol;
}

void FileInputs::read_tables_of(const Expr& raw) {
  if (files_.empty()) return;
  has_graph_op_ |= any_part(raw, [this](const Expr& part) { return is_graph_op(part, evaluator_.catalog()); });
  const FileUse widest = has_graph_op_ ? FileUse::table_or_graph : FileUse::table;
  for (auto& [name, file] : files_) {
    FileUses uses;
    find_uses(raw, name, evaluator_.catalog(), uses);
    if ((uses.otherwise || file.use != FileUse::text) && file.use < widest) read(name, file, widest);
    has_decimals_ |= (uses.otherwise || uses.by_graph_op) && file.has_decimals;
  }
}

}  // namespace reckon
