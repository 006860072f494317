#include "server/cells/sheet.h"

#include "base/json_text.h"
#include "base/memory.h"
#include "base/text.h"
#include "platform/offload.h"

namespace reckon::cells {
namespace {

constexpr size_t kMostNotes = 5;
constexpr auto kLongestTurn = std::chrono::milliseconds(2);  // Before other calls get the event loop.

bool same(const Sheet::Shared& a, const Sheet::Shared& b) {
  return a == b || (a && b && a->data == b->data && a->hidden == b->hidden && a->png == b->png && a->notes == b->notes);
}

// Others may go away on a second try.
bool is_lasting(Fault fault) {
  return fault == Fault::bad_input || fault == Fault::undefined || fault == Fault::too_large;
}

// One half of a search from both ends. Each step follows one edge.
template <typename Cell, typename Edges>
class Search {
 public:
  explicit Search(Edges Cell::*edges) : edges_(edges) {}
  void reach(const Cell* cell, const Cell* from) {
    if (came_from_.emplace(cell, from).second) stack_.emplace_back(cell, (cell->*edges_).begin());
  }
  bool exhausted() const { return stack_.empty(); }
  bool has(const Cell* cell) const { return came_from_.contains(cell); }

  const Cell* step() {
    auto& [cell, edge] = stack_.back();
    const Cell* from = cell;
    if (edge == (from->*edges_).end()) {
      stack_.pop_back();
      return from;
    }
    const Cell* next = *edge++;
    reach(next, from);
    return next;
  }

  std::vector<std::string> trail(const Cell* cell) const {
    std::vector<std::string> names;
    for (; cell != nullptr; cell = came_from_.at(cell)) names.push_back(excerpt(cell->name));
    return names;
  }

 private:
  Edges Cell::*edges_;
  std::unordered_map<const Cell*, const Cell*> came_from_;
  std::vector<std::pair<const Cell*, typename Edges::const_iterator>> stack_;
};

[[noreturn]] void refuse_path(const std::vector<std::string>& path) {
  std::string text = join(path, " -> ");
  truncate_middle(text, 8000);
  fail(Fault::bad_input, "Circular dependency: {}. Nothing was changed. Make one of these cells free.", text);
}

}  // namespace

const Content* Sheet::find(const std::string& name) const {
  const auto found = cells_.find(name);
  return found != cells_.end() && found->second.content ? &*found->second.content : nullptr;
}

const Content& Sheet::at(const std::string& name) const {
  if (const Content* content = find(name)) return *content;
  fail(Fault::not_found, "Cell \"{}\" has no value in this session.{} session_list_cells shows what exists.",
       excerpt(name), size_ <= 1000 ? did_you_mean(name, names()) : "");
}

std::vector<std::string> Sheet::names() const {
  std::vector<const Cell*> present;
  for (const auto& entry : cells_) {
    if (entry.second.content) present.push_back(&entry.second);
  }
  std::ranges::sort(present, {}, &Cell::position);
  std::vector<std::string> names(present.size());
  std::ranges::transform(present, names.begin(), &Cell::name);
  return names;
}

// Searching from both ends costs only the smaller side, so a chain is cheap to build in any order.
void Sheet::refuse_cycle(const std::string& name, const Content& content) const {
  Search down(&Cell::inputs);
  Search up(&Cell::readers);
  for (const std::string& input : content.references) {
    if (input == name) refuse_path({excerpt(name), excerpt(name)});
    if (const auto found = cells_.find(input); found != cells_.end()) down.reach(&found->second, nullptr);
  }
  if (const auto self = cells_.find(name); self != cells_.end()) up.reach(&self->second, nullptr);
  for (bool downward = true; !down.exhausted() && !up.exhausted(); downward = !downward) {
    const Cell* met = downward ? down.step() : up.step();
    if (!down.has(met) || !up.has(met)) continue;
    std::vector<std::string> path = down.trail(met);
    path.push_back(excerpt(name));
    std::ranges::reverse(path);
    const std::vector<std::string> rest = up.trail(met);
    path.insert(path.end(), rest.begin() + 1, rest.end());
    refuse_path(path);
  }
}

Sheet::Cell& Sheet::slot(const std::string& name) {
  Cell& cell = cells_[name];
  cell.name = name;
  return cell;
}

void Sheet::detach(Cell& cell) {
  for (Cell* input : std::exchange(cell.inputs, {})) {
    input->readers.erase(&cell);
    if (!input->content && input->readers.empty()) cells_.erase(cells_.find(input->name));
  }
  forget_last_run(cell);
}

void Sheet::forget_last_run(Cell& cell) {
  cell.seen.reset();
  cell.failure.reset();
  read_files_.erase(&cell);
  for (std::vector<Cell*> changed = {&cell}; !changed.empty();) {
    const Cell* next = changed.back();
    changed.pop_back();
    for (Cell* reader : next->readers) {
      if (!std::exchange(reader->suspect, true)) changed.push_back(reader);
    }
  }
}

void Sheet::put(const std::string& name, Content content) {
  Cell& cell = slot(name);
  const bool computed = !content.op.empty();
  if (computed && cell.content && cell.content->op == content.op && cell.content->body->data == content.body->data)
    return;
  if (!cell.content) {
    cell.position = next_position_++;
    ++size_;
  }
  detach(cell);
  for (const std::string& input : content.inputs()) {
    cell.inputs.push_back(&slot(input));
    cell.inputs.back()->readers.insert(&cell);
  }
  cell.suspect = computed;
  if (!computed) cell.value = content.body;
  cell.content = std::move(content);
}

void Sheet::erase(const std::string& name) {
  at(name);
  Cell& cell = slot(name);
  detach(cell);
  cell.content.reset();
  cell.value.reset();
  --size_;
  if (cell.readers.empty()) cells_.erase(name);
}

bool Sheet::forget_computed() {
  bool any = false;
  for (auto& [name, cell] : cells_) {
    if (!cell.content || cell.content->op.empty()) continue;
    any = any || cell.value || cell.seen;
    cell.value.reset();
    cell.seen.reset();
    cell.failure.reset();
    cell.suspect = true;
  }
  read_files_.clear();
  return any;
}

Task<> Sheet::notice_changed_files(Budget budget) {
  std::vector<Cell*> outdated;
  for (const auto& entry : read_files_) {
    const bool is_current = co_await entry.second(budget);
    if (!is_current) outdated.push_back(entry.first);
  }
  for (Cell* cell : outdated) {
    forget_last_run(*cell);
    cell->suspect = true;
  }
}

Task<json::object> Sheet::arguments_for(const Content& content, Budget budget) const {
  const auto value_of = [this](const std::string& name) -> const Packed& { return *cells_.at(name).value; };
  size_t bytes = 0;
  size_t hidden_bytes = 0;
  for (const std::string& name : content.references) {
    bytes += value_of(name).data.size();
    hidden_bytes += value_of(name).hidden.size();
  }
  if (bytes > largest_) fail(Fault::too_large, "Its arguments are over {} bytes.", largest_);
  const bool bulky = bytes + hidden_bytes + content.body->data.size() > kBulkyBytes;
  size_t needed = 0;
  const std::function<void()> weigh = [&] {
    needed = memory_to_parse(content.body->data);
    for (const std::string& name : content.references)
      needed += memory_to_parse(value_of(name).data) + memory_to_parse(value_of(name).hidden);
  };
  co_await offload_if(bulky, weigh);
  co_await make_room(budget, needed);
  json::object arguments;
  const std::function<void()> build = [&] { arguments = arguments_of(content, value_of); };
  co_await offload_if(bulky, build);
  co_return arguments;
}

Task<> Sheet::refresh(Cell& cell, const Runner& runner, Budget budget) {
  std::vector<Shared> inputs(cell.inputs.size());
  std::ranges::transform(cell.inputs, inputs.begin(), &Cell::value);
  if (!cell.seen || !std::ranges::equal(*cell.seen, inputs, same)) {
    budget.throw_if_spent();
    try {
      json::object args = co_await arguments_for(*cell.content, budget);
      Value value = co_await runner.run(cell.content->op, std::move(args), budget);
      for (const Shared& input : inputs) {
        std::ranges::copy_if(input->notes, std::back_inserter(value.notes), [&value](const std::string& note) {
          return value.notes.size() < kMostNotes && std::ranges::count(value.notes, note) == 0;
        });
      }
      IsCurrent is_current = std::exchange(value.is_current, nullptr);
      const auto fresh = std::make_shared<Packed>();
      const std::function<void()> write = [&] { *fresh = pack(std::move(value)); };
      co_await offload_if(is_bulky(value.data) || is_bulky(value.hidden), write);
      if (fresh->data.size() > largest_) fail(Fault::too_large, "Its value is over {} bytes. Ask for less.", largest_);
      if (!same(cell.value, fresh)) {
        runner.keep(*fresh);
        cell.value = fresh;
      }
      cell.failure.reset();
      read_files_.erase(&cell);
      if (is_current) read_files_[&cell] = std::move(is_current);
    } catch (const Failure& failure) {
      if (!is_lasting(failure.fault()) || runner.may_read_files(cell.content->op)) throw;
      cell.failure = failure;
    }
  }
  cell.seen = std::move(inputs);
  if (cell.failure) throw Failure(*cell.failure);
  cell.suspect = false;
}

Task<Sheet::Shared> Sheet::get(std::string name, Runner runner, Budget budget) {
  at(name);
  Cell& wanted = slot(name);
  std::vector<std::pair<Cell*, size_t>> stack;  // Each with the number of its inputs that are known to be fresh.
  if (wanted.suspect) stack.emplace_back(&wanted, 0);
  for (auto turn = Clock::now(); !stack.empty();) {
    Cell& cell = *stack.back().first;
    if (stack.back().second < cell.inputs.size()) {
      Cell* input = cell.inputs[stack.back().second++];
      if (!input->content) {
        fail(Fault::not_found, "Cell \"{}\" reads \"{}\", which does not exist. Set or define it.", excerpt(cell.name),
             excerpt(input->name));
      }
      if (input->suspect) stack.emplace_back(input, 0);
      continue;
    }
    try {
      co_await refresh(cell, runner, budget);
    } catch (const Failure& failure) {
      fail(failure.fault(), "In cell \"{}\": {}", excerpt(cell.name), failure.what());
    }
    stack.pop_back();
    if (Clock::now() - turn < kLongestTurn) continue;
    co_await give_way();
    turn = Clock::now();
  }
  co_return wanted.value;
}

}  // namespace reckon::cells
