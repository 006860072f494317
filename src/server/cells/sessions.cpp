#include "server/cells/sessions.h"

#include "base/json_text.h"
#include "base/memory.h"
#include "base/random_id.h"
#include "base/text.h"
#include "platform/offload.h"
#include "reckon/presets.h"

namespace reckon::cells {
namespace {

constexpr size_t kMaxNameBytes = 1024;
constexpr size_t kEnvelopeBytes = 4096;  // Of a call that carries a snapshot.

[[noreturn]] void no_such_session(const std::string& id) {
  fail(Fault::not_found, "No such session \"{}\". session_list shows yours, and session_open makes one.", excerpt(id));
}

void require_grantable(const Owner& owner, const std::string& capability) {
  if (std::ranges::count(owner.capabilities, capability) > 0) return;
  fail(Fault::denied,
       "The capability \"{}\" may not be granted. The server's [cells] capabilities, or your role, must list it.",
       excerpt(capability));
}

// A stored session may have been granted what its owner no longer may.
void require_capability(const Owner& owner, const std::vector<std::string>& granted, const std::string& name,
                        const Operation& op) {
  if (op.capability.empty()) return;
  if (std::ranges::count(granted, op.capability) == 0) {
    fail(Fault::denied, "The op {} needs the capability \"{}\". Grant it in session_open or session_resume.", name,
         op.capability);
  }
  require_grantable(owner, op.capability);
}

void require_known_parameters(const std::string& name, const Operation& op, const json::object& args) {
  if (!op.parameters) return;
  for (const auto& arg : args) {
    if (std::ranges::count(*op.parameters, std::string_view(arg.key())) > 0) continue;
    fail(Fault::bad_input, "{} has no argument '{}'.{} It takes: {}.", name, excerpt(arg.key()),
         did_you_mean(arg.key(), *op.parameters), join(*op.parameters, ", "));
  }
}

json::object summary(const std::string& cell, const Content& content) {
  json::object entry{{"cell", cell}, {"role", content.op.empty() ? "free" : "computed"}};
  if (!content.op.empty()) entry["op"] = content.op;
  return entry;
}

Task<std::optional<Content>> packed(std::string op, json::value body) {
  std::optional<Content> content;
  const std::function<void()> write = [&] { content = content_of(std::move(op), std::exchange(body, nullptr)); };
  co_await offload_if(is_bulky(body), write);
  co_return content;
}

}  // namespace

struct Sessions::Held {
  std::shared_ptr<Loaded> session;
  Turns::Turn turn;
};

Sessions::Sessions(Operations operations, Limits limits, std::filesystem::path file, std::shared_ptr<Allowance> memory)
    : operations_(std::move(operations)),
      limits_(limits),
      file_(std::move(file)),
      cache_(std::move(memory), file_.empty()) {}

Store& Sessions::store() {
  try {
    if (!store_) store_ = std::make_unique<Store>(file_);
  } catch (const Failure& failure) {
    fail(failure.fault(), R"({} [cells] store names the file, and ":memory:" does without one.)", failure.what());
  }
  return *store_;
}

size_t Sessions::largest_message() const {
  return std::clamp(64 * static_cast<size_t>(limits_.max_payload_bytes), size_t{16} << 20U, size_t{256} << 20U);
}

size_t Sessions::largest_result() const { return largest_message() - kEnvelopeBytes; }

void Sessions::admit(const std::string& cell, const Content& content, size_t count) const {
  if (cell.size() > kMaxNameBytes) fail(Fault::too_large, "A cell's name is at most 1024 bytes.");
  if (cell.empty() && !content.op.empty()) fail(Fault::bad_input, "A computed cell needs a name.");
  const json::object around_arguments{{"cell", cell}, {"op", content.op}, {"args", ""}};
  const size_t bytes = content.body->data.size() + (content.op.empty() ? 0 : to_json(around_arguments).size() - 2);
  if (bytes > static_cast<size_t>(limits_.max_payload_bytes)) {
    fail(Fault::too_large,
         "Cell \"{}\" has {} bytes, and exceeds the {}-byte payload limit. Split it, or raise "
         "MATH_GRAPHER_MAX_PAYLOAD_BYTES.",
         excerpt(cell), bytes, limits_.max_payload_bytes);
  }
  if (count > static_cast<size_t>(limits_.max_cells)) {
    fail(Fault::too_large, "The cell limit is reached ({}). Delete a cell, or raise MATH_GRAPHER_MAX_CELLS.",
         limits_.max_cells);
  }
}

void Sessions::require_free_place(const Owner& owner) {
  const std::int64_t most = owner.max_sessions > 0 ? owner.max_sessions : limits_.max_sessions;
  std::set<std::string>& used = used_[owner.key];
  if (std::ssize(used) < most) return;
  std::erase_if(used, [&](const std::string& id) { return !store().revision(owner.key, id); });  // Closed elsewhere.
  if (std::ssize(used) < most) return;
  fail(Fault::too_large, "The session limit is reached ({}). Use session_close, or raise MATH_GRAPHER_MAX_SESSIONS.",
       most);
}

Task<std::string> Sessions::open(Owner owner, std::string kind, json::object seed,
                                 std::vector<std::string> capabilities) {
  if (!presets().contains(kind)) fail(Fault::bad_input, "'kind' is generic or graph-theory.");
  json::object snapshot = object_at(presets(), kind);
  for (auto& cell : seed) snapshot["free"].as_object()[cell.key()] = std::move(cell.value());
  co_return co_await resume(std::move(owner), std::move(snapshot), std::move(capabilities));
}

Task<std::string> Sessions::resume(Owner owner, json::object snapshot, std::vector<std::string> capabilities) {
  for (const std::string& capability : capabilities) require_grantable(owner, capability);
  Store::Session record;
  const std::function<void()> read = [&] { record.snapshot = read_snapshot(std::exchange(snapshot, {})); };
  co_await offload_if(is_bulky(snapshot), read);
  record.capabilities = capabilities;
  const auto session = std::make_shared<Loaded>(largest_result());
  for (const auto& [cell, content] : record.snapshot.cells) {
    admit(cell, content, record.snapshot.cells.size());
    if (!content.op.empty()) {
      const Operation* op = co_await operations_.find(content.op);
      require_capability(owner, capabilities, content.op, *op);
    }
    session->sheet.refuse_cycle(cell, content);
    cache_.keep_content(*content.body, owner.name);
    session->sheet.put(cell, content);
  }
  std::string id = random_id();
  const std::function<void()> create = [&] {
    require_free_place(owner);
    store().create(owner.key, id, record);
  };
  co_await store().write(create);
  used_[owner.key].insert(id);
  session->caller = owner.name;
  session->kind = record.snapshot.kind;
  session->capabilities = capabilities;
  session->revision = 0;
  cache_[id] = session;
  co_return id;
}

json::array Sessions::list(const Owner& owner) { return store().list(owner.key); }

// Takes in what another server has changed.
void Sessions::catch_up(const Visit& visit, Loaded& session) {
  const std::optional<std::int64_t> revision = store().revision(visit.owner.key, visit.id);
  if (!revision) no_such_session(visit.id);
  if (*revision == session.revision) return;
  session.sheet = Sheet(largest_result());  // To make room.
  session.revision = -1;
  Store::Session record = store().load(visit.id, [&](Packed& body) { cache_.keep_content(body, visit.owner.name); });
  Sheet sheet(largest_result());
  for (auto& [cell, content] : record.snapshot.cells) {
    sheet.refuse_cycle(cell, content);
    sheet.put(cell, std::move(content));
  }
  session.sheet = std::move(sheet);
  session.kind = record.snapshot.kind;
  session.capabilities = record.capabilities;
  session.revision = *revision;
}

Task<Sessions::Held> Sessions::hold(const Visit& visit, bool loads) {
  if (!store().revision(visit.owner.key, visit.id)) no_such_session(visit.id);
  used_[visit.owner.key].insert(visit.id);
  std::shared_ptr<Loaded>& known = cache_[visit.id];
  if (!known) known = std::make_shared<Loaded>(largest_result());
  known->caller = visit.owner.name;
  known->last_used = Clock::now();
  Held held;
  held.session = known;
  held.turn = co_await held.session->turns.take(visit.budget);
  if (loads) store().read([&] { catch_up(visit, *held.session); });
  co_return held;
}

Task<> Sessions::close(Visit visit) {
  const Held held = co_await hold(visit, false);  // One that is too large to load can still be closed.
  const std::function<void()> remove = [&] {
    if (!store().revision(visit.owner.key, visit.id)) no_such_session(visit.id);
    store().remove(visit.id);
  };
  co_await store().write(remove);
  cache_.erase(visit.id);
  used_[visit.owner.key].erase(visit.id);
}

Task<> Sessions::change(const Visit& visit, Loaded& session, std::string cell, std::optional<Content> content) {
  const std::function<void()> record = [&] {
    catch_up(visit, session);
    if (content) {
      admit(cell, *content, session.sheet.find(cell) != nullptr ? 0 : session.sheet.size() + 1);
      session.sheet.refuse_cycle(cell, *content);
      try {
        cache_.keep_content(*content->body, visit.owner.name);
      } catch (const Failure&) {
        session.sheet.forget_computed();
        cache_.keep_content(*content->body, visit.owner.name);
      }
    } else {
      session.sheet.at(cell);
    }
    store().change(visit.id, cell, content);
  };
  co_await store().write(record);
  ++session.revision;
  if (content) {
    session.sheet.put(cell, std::move(*content));
  } else {
    session.sheet.erase(cell);
  }
}

Task<> Sessions::set(Visit visit, std::string cell, json::value value) {
  const Held held = co_await hold(visit);
  std::optional<Content> content = co_await packed("", std::move(value));
  co_await change(visit, *held.session, std::move(cell), std::move(content));
}

Task<> Sessions::define(Visit visit, std::string cell, std::string op, json::object args) {
  const Held held = co_await hold(visit);
  const Operation* operation = co_await operations_.find(op);
  require_capability(visit.owner, held.session->capabilities, op, *operation);
  require_known_parameters(op, *operation, args);
  std::optional<Content> content = co_await packed(std::move(op), std::move(args));
  co_await change(visit, *held.session, std::move(cell), std::move(content));
}

Task<> Sessions::erase(Visit visit, std::string cell) {
  const Held held = co_await hold(visit);
  co_await change(visit, *held.session, std::move(cell), std::nullopt);
}

Budget Sessions::within_eval_budget(const Visit& visit) const {
  return visit.budget.within(std::chrono::milliseconds(limits_.eval_budget_ms));
}

Task<Sheet::Shared> Sessions::evaluate(const Visit& visit, Loaded& session, std::string cell) {
  const Budget budget = within_eval_budget(visit);
  const auto run = [&](const std::string& name, json::object args, Budget left) -> Task<Value> {
    const Operation* op = co_await operations_.find(name);
    require_capability(visit.owner, session.capabilities, name, *op);
    co_return co_await op->run(std::move(args), visit.owner.name, std::move(left));
  };
  bool is_full = false;
  const auto keep = [&](Packed& value) {
    is_full = true;
    cache_.keep_value(value, visit.owner.name);
    is_full = false;
  };
  const auto may_read_files = [this](const std::string& name) {
    const auto op = operations_.known.find(name);
    return op != operations_.known.end() && op->second.may_read_files;
  };
  const Sheet::Runner runner{run, keep, may_read_files};
  for (bool is_first_try = true;; is_first_try = false) {
    try {
      co_return co_await session.sheet.get(cell, runner, budget);
    } catch (const Failure& failure) {
      // Values that this cell does not need may be what fills the memory.
      if (is_full && is_first_try && session.sheet.forget_computed()) continue;
      // With a quarter of the budget left, it was another limit.
      if (failure.fault() != Fault::out_of_time || budget.seconds_left() * 4000 > limits_.eval_budget_ms) throw;
      fail(Fault::out_of_time,
           "{} Recomputing exceeded the {}ms eval budget. Finished cells are kept, so a retry carries on; if one cell "
           "needs longer, raise MATH_GRAPHER_EVAL_BUDGET_MS.",
           failure.what(), limits_.eval_budget_ms);
    }
  }
}

Task<Sheet::Shared> Sessions::get(Visit visit, std::string cell) {
  const Held held = co_await hold(visit);
  co_await held.session->sheet.notice_changed_files(within_eval_budget(visit));
  Sheet::Shared value = co_await evaluate(visit, *held.session, std::move(cell));
  co_await make_room(visit.budget, kCopiesOfText * value->bytes());
  co_return value;
}

Task<std::string> Sessions::explain(Visit visit, std::string cell) {
  const Held held = co_await hold(visit);
  co_await held.session->sheet.notice_changed_files(within_eval_budget(visit));
  const Sheet::Shared value = co_await evaluate(visit, *held.session, cell);
  const Content& content = held.session->sheet.at(cell);
  std::vector<std::pair<std::string, Sheet::Shared>> inputs;
  size_t bytes = value->data.size();
  for (const std::string& name : content.inputs()) {
    const Sheet::Shared input = co_await evaluate(visit, *held.session, name);
    bytes += input->data.size();
    if (bytes > largest_result()) {
      fail(Fault::too_large, "The explanation is over {} bytes. Get the cells one at a time.", largest_result());
    }
    inputs.emplace_back(to_json(json::value(name)), input);
  }
  co_await make_room(visit.budget, kCopiesOfText * bytes);
  std::string text = to_json(summary(cell, content));
  text.pop_back();
  if (!content.op.empty()) text.append(R"(,"args":)").append(content.body->data);
  text += R"(,"dependencies":[)";
  for (const char* comma = ""; const auto& [name, input] : inputs)
    text += fmt::format(R"({}{{"cell":{},"value":{}}})", std::exchange(comma, ","), name, input->data);
  co_return std::move(text.append(R"(],"value":)").append(value->data).append("}"));
}

Task<json::array> Sessions::list_cells(Visit visit) {
  const Held held = co_await hold(visit);
  json::array cells;
  for (const std::string& name : held.session->sheet.names())
    cells.emplace_back(summary(name, held.session->sheet.at(name)));
  co_return cells;
}

Task<std::string> Sessions::snapshot(Visit visit) {
  const Held held = co_await hold(visit);
  size_t bytes = 0;
  write_snapshot(held.session->kind, held.session->sheet, [&bytes](std::string_view piece) { bytes += piece.size(); });
  if (bytes > largest_result()) {
    fail(Fault::too_large,
         "The snapshot is over {} bytes, and could not be sent back. Delete large cells, or get them one at a time.",
         largest_result());
  }
  co_await make_room(visit.budget, kCopiesOfText * bytes);
  std::string text;
  text.reserve(bytes);
  write_snapshot(held.session->kind, held.session->sheet, [&text](std::string_view piece) { text += piece; });
  co_return text;
}

}  // namespace reckon::cells
