#include "server/tools/engine_cell_ops.h"

#include "base/base64.h"
#include "base/embedded.h"
#include "base/random_id.h"
#include "base/text.h"
#include "server/engines/wolfram/groups.h"
#include "server/engines/wolfram/values.h"
#include "server/engines/wolfram_text/characters.h"
#include "server/engines/wolfram_text/lexer.h"
#include "server/tools/file_inputs.h"
#include "server/tools/sage_tools.h"
#include "server/tools/wolfram_tools.h"

namespace reckon {
namespace {

mcp::Caller admitted(const Engines& engines, const std::string& owner, const char* tool) {
  mcp::Caller caller = caller_named(engines.config, owner);
  if (!Access(engines.config, caller).may_call(tool))
    fail(Fault::denied, "This op needs the tool {}, which you may not call.", tool);
  if (!engines.is_installed(tool))
    fail(Fault::unable, "This op needs the engine of {}, which this server lacks. See `reckon doctor`.", tool);
  return caller;
}

Task<json::object> exported_vars(BuiltinEngine& builtin, const json::object& args, Budget budget) {
  const json::value* vars = args.if_contains("vars");
  if (string_at(args, "code").empty() || (vars != nullptr && !vars->is_object()))
    fail(Fault::bad_input, "It takes 'code', a string, and 'vars', an object.");
  wire::Export request{object_at(args, "vars")};
  wire::Exported answer = co_await builtin.ask(std::move(request), budget);
  co_return std::move(answer.vars);
}

// What the inputs needed, the result needs too, and it has no more digits than they had.
void inherit(const json::value& input, json::object& given) {
  if (input.is_array()) {
    for (const json::value& item : input.get_array()) inherit(item, given);
  }
  if (!input.is_object()) return;
  const json::object& fields = input.get_object();
  if (string_at(fields, "$type") != "expr") {
    for (const auto& member : fields) inherit(member.value(), given);
    return;
  }
  for (const json::value& condition : array_at(fields, "conditions"))
    given["conditions"].as_array().push_back(condition);
  if (fields.contains("assume")) {
    const std::string_view before = string_at(given, "assume");
    given["assume"] = fmt::format("{}{}{}", before, before.empty() ? "" : ", ", string_at(fields, "assume"));
  }
  if (fields.contains("rounded"))
    given["input_digits"] = std::min(number_at(fields, "rounded", 0), number_at(given, "input_digits", 1e9));
}

// An `expr` value if the built-in engine can read `result`, and otherwise `text`. Unless that was a string in the
// engine too, it only looks like a value, and no op may read it as one: 3 in GF(5) is not 3.
Task<cells::Value> imported(BuiltinEngine& builtin, json::object& args, json::object given, const char* engine,
                            Budget budget) {
  given["conditions"] = json::array();
  inherit(args["vars"], given);
  cells::Value value;
  value.data = given["text"];
  if (!flag_at(given, "is_string")) value.hidden = {{"$type", "printed"}, {"text", value.data}};
  value.notes.push_back(fmt::format("This rests on a result from {}, which is itself unchecked.", engine));
  if (!given.contains("result")) co_return value;
  if (string_at(given, "result").find('.') != std::string_view::npos) given["rounded"] = 15;
  given["$type"] = "expr";
  given["engine"] = engine;
  wire::Import request{std::move(given)};
  try {
    wire::Imported answer = co_await builtin.ask(std::move(request), budget);
    value.data = std::move(answer.value);
    value.hidden.clear();
  } catch (const Failure&) {
    budget.throw_if_spent();
  }
  co_return value;
}

std::map<std::string, std::uint64_t> inodes_in(const json::object& files) {
  std::map<std::string, std::uint64_t> inodes;
  for (const auto& file : files)
    inodes[file.key()] = std::strtoull(std::string(string_at(files, file.key())).c_str(), nullptr, 10);
  return inodes;
}

json::array data_folders(const Confinement& confinement) {
  json::array folders;
  folders.emplace_back(confinement.home.string());
  for (const Paths* listed : {&confinement.read, &confinement.write}) {
    for (const std::filesystem::path& path : *listed) folders.emplace_back(path.string());
  }
  return folders;
}

// A kernel does not tell which files it has read.
bool may_read_files(std::string_view wolfram_code) {
  static const wolfram::Groups groups(wolfram::additions_file());
  return std::ranges::any_of(wolfram::lex(wolfram_code).symbols, [](const std::string& symbol) {
    return std::ranges::any_of(groups.of(symbol, true), [](const std::string& group) {
      return is_word_of(group, "file_read system_exec dynamic_eval");
    });
  });
}

Task<cells::Value> sage_eval(Engines engines, json::object args, std::string owner_name, Budget budget) {
  const mcp::Caller caller = admitted(engines, owner_name, "sage_exec");
  const std::string mark = random_id();
  json::array request;
  request.push_back(args["code"]);
  request.emplace_back(co_await exported_vars(engines.builtin, args, budget));
  request.emplace_back(mark);
  const sage::Owner owner = sage_owner(engines.config, caller);
  request.emplace_back(data_folders(owner.confinement));
  sage::Cell cell;
  cell.code = fmt::format(
      "from base64 import b64decode as _d\nexec(_d('{}'), _c := {{}})\nexec(_d('{}'), _w := {{}})\n"
      "exec(_d('{}'), _r := {{}})\n"
      "_c['run'](_d('{}'), _w['FileWatch'], _r['FolderReads'])",
      to_base64(embedded_files().at("server/engines/sage/cell.py")),
      to_base64(embedded_files().at("server/engines/sage/file_watch.py")),
      to_base64(embedded_files().at("server/engines/sage/folder_reads.py")), to_base64(to_json(request)));
  const std::shared_ptr<sage::Session> session = engines.sage.unnamed(owner);
  co_await session->start(budget);
  cell.timeout = Access(engines.config, caller).longest_run(budget.seconds_left());
  const FileVersion::Time start = std::chrono::system_clock::now();
  const sage::Run run = co_await session->execute(cell, budget);
  budget.throw_if_spent();
  const std::string error = run.output.error.text(2000);
  if (run.fault == Fault::out_of_time)
    fail(Fault::out_of_time, "Sage ran past your role's limit of {} s.", cell.timeout);
  if (run.fault) fail(*run.fault, "{} {}", error.substr(0, error.find("\n  line")), owner.confinement.advice(error));
  const std::string printed = run.output.out.text();
  const size_t at = printed.rfind(mark);
  if (at == std::string::npos) fail(Fault::too_large, "Sage's result is over 4 MiB, or its output was redirected.");
  const std::string line = printed.substr(at + mark.size(), printed.find('\n', at) - at - mark.size());
  json::object reply = parse_json(line).as_object();
  const json::value files = std::move(reply["files"]);
  const std::string unwatched(string_at(reply, "unwatched"));
  reply.erase("files");
  reply.erase("unwatched");
  cells::Value value = co_await imported(engines.builtin, args, std::move(reply), "SageMath", budget);
  // A gateway's files are on another machine.
  const bool is_remote = Access(engines.config, caller).uses_gateway();
  if (files.is_object() && (!is_remote || files.get_object().empty())) {
    value.is_current = co_await follow_files(owner.confinement, inodes_in(files.get_object()), start, budget);
  } else {
    value.is_current = cells::never_current;
  }
  if (files.is_object() && !unwatched.empty()) {
    value.notes.push_back(fmt::format(
        "Folders such as {} could not be watched. If GAP, PARI or C code reads a file there, name it in 'vars', or "
        "this cell will not follow it.",
        excerpt(unwatched)));
  }
  value.notes.insert(value.notes.end(), run.notes.begin(), run.notes.end());
  co_return value;
}

Task<cells::Value> wolfram_eval(Engines engines, json::object args, std::string owner, Budget budget) {
  wolfram::Request request = wolfram_request(engines.config, admitted(engines, owner, "evaluate"));
  const json::object vars = co_await exported_vars(engines.builtin, args, budget);
  request.evaluation.code = wolfram::assignments(vars).append(string_at(args, "code"));
  request.evaluation.form = "InputForm";
  const auto reply = std::make_shared<wolfram::Reply>();
  const wolfram::Outcome outcome = co_await engines.wolfram.evaluate(request, reply, budget);
  budget.throw_if_spent();
  const std::string messages(trim(reply->messages.text(500)));
  if (outcome.failure) fail(outcome.failure->fault(), "{} {}", outcome.failure->what(), messages);
  if (reply->value.is_cut(SIZE_MAX)) fail(Fault::too_large, "Wolfram's result is over 8 MiB.");
  const std::string text = wolfram::in_standard_unicode(reply->value.text(), true);
  const std::optional<std::string> string = wolfram::as_string(text);
  json::object given{{"text", string.value_or(text)}, {"is_string", string.has_value()}};
  if (const std::optional<std::string> formula = wolfram::as_formula(text)) given["result"] = *formula;
  cells::Value value = co_await imported(engines.builtin, args, std::move(given), "Wolfram", budget);
  if (!messages.empty()) value.notes.push_back(messages);
  if (may_read_files(string_at(args, "code"))) value.is_current = cells::never_current;
  co_return value;
}

}  // namespace

void add_engine_operations(cells::Operations& operations, const Engines& engines) {
  for (const auto& op : {std::pair("sage_eval", &sage_eval), std::pair("wolfram_eval", &wolfram_eval)}) {
    operations.known[op.first] = {"code", std::vector<std::string>{"code", "vars"},
                                  [engines, run = op.second](json::object args, std::string owner, Budget budget) {
                                    return run(engines, std::move(args), std::move(owner), std::move(budget));
                                  },
                                  true};
  }
}

}  // namespace reckon
