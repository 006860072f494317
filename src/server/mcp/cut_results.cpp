#include "server/mcp/cut_results.h"

#include "base/random_id.h"
#include "base/text.h"

namespace reckon::mcp {
namespace {

constexpr auto kResultLifetime = std::chrono::hours(1);
constexpr size_t kMostResultsKept = 4096;
constexpr size_t kMarkerRoom = 240;
constexpr size_t kImageBytes = 940'000;  // In base64. Clients refuse a result of over 1 MB.

json::array take_surplus_images(json::array& content, size_t most) {
  json::array shown;
  json::array surplus;
  size_t count = 0;
  size_t bytes = 0;
  for (json::value& item : content) {
    const bool is_image = string_at(item.get_object(), "type") == "image";
    count += is_image ? 1 : 0;
    bytes += string_at(item.get_object(), "data").size();
    const bool fits = bytes <= kImageBytes && (most == 0 || count <= most);
    (is_image && !fits ? surplus : shown).push_back(std::move(item));
  }
  content = std::move(shown);
  return surplus;
}

void shorten(ToolResult& result, json::string& text, size_t room) {
  std::string shown(text);
  if (result.whole.empty()) result.whole = shown;
  truncate_middle(shown, room);
  text = json::string(shown);
  if (result.content.size() > 1) return;  // Some clients would hide the images behind structured content.
  if (!result.structured) result.structured.emplace();
  const std::string kind(string_at(object_at(*result.structured, "error"), "kind"));
  json::object& fields = result.structured.emplace();
  if (kind.empty()) fields["text"] = shown;
  if (!kind.empty()) fields["error"] = json::object{{"kind", kind}, {"message", shown}};
}

std::string marker(const std::string& id, size_t bytes, size_t images) {
  if (id.empty()) return "[Cut. The rest was too large to keep ([server] memory_mb). Ask for less.]";
  std::vector<std::string> parts;
  if (bytes > 0) parts.push_back(fmt::format("all {} bytes, from an offset", bytes));
  if (images > 0) parts.push_back(fmt::format("the {} other image(s), as image 1 and up", images));
  return fmt::format("[Cut. For an hour, result_read with id \"{}\" gives {}.]", id, join(parts, ", and "));
}

}  // namespace

CutResults::CutResults(std::shared_ptr<Allowance> memory) : memory_(std::move(memory)) {
  memory_->evict = [this](const std::string& caller, bool own) { return evict(caller, own); };
}

size_t CutResults::room_within(const ResultLimits& limits) {
  return limits.bytes == 0 ? SIZE_MAX : limits.bytes - std::min(kMarkerRoom, limits.bytes / 2);
}

void CutResults::fit(ToolResult& result, const Caller& caller, const ResultLimits& limits) {
  if (result.is_indivisible) return;
  json::array images = take_surplus_images(result.content, limits.images);
  json::value* first = result.content.empty() ? nullptr : result.content[0].as_object().if_contains("text");
  if (first == nullptr) return;
  json::string& text = first->as_string();
  const bool gets_marker = !images.empty() || !result.whole.empty();
  if (limits.bytes > 0 && text.size() > (gets_marker ? room_within(limits) : limits.bytes))
    shorten(result, text, room_within(limits));
  if (images.empty() && result.whole.empty()) return;
  const size_t bytes = result.whole.size();
  const size_t count = images.size();
  const std::string id = keep({std::exchange(result.whole, {}), std::move(images)}, caller);
  const std::string next = marker(id, bytes, count);
  text.append("\n").append(next);
  if (!result.structured) return;
  (*result.structured)["truncated"] = true;
  (*result.structured)["next"] = next;
  if (!id.empty()) (*result.structured)["result_id"] = id;
}

void CutResults::forget_old() {
  while (!wholes_.empty() &&
         (Clock::now() - wholes_.front().kept > kResultLifetime || wholes_.size() > kMostResultsKept))
    wholes_.pop_front();
}

bool CutResults::evict(const std::string& caller, bool own) {
  const auto oldest =
      std::ranges::find_if(wholes_, [&](const Whole& whole) { return !own || whole.memory->caller() == caller; });
  if (oldest == wholes_.end()) return false;
  wholes_.erase(oldest);
  return true;
}

std::string CutResults::keep(Whole whole, const Caller& caller) {
  forget_old();
  const auto same = std::ranges::find_if(wholes_, [&](const Whole& other) {
    return other.memory->caller() == caller.name && other.text == whole.text && other.images == whole.images;
  });
  if (same != wholes_.end()) {
    same->kept = whole.kept;
    wholes_.splice(wholes_.end(), wholes_, same);
    return same->id;
  }
  whole.text.shrink_to_fit();
  size_t bytes = whole.text.size();
  for (const json::value& image : whole.images) bytes += string_at(image.get_object(), "data").size();
  whole.memory = std::make_shared<Claim>(memory_, caller.name);
  if (!whole.memory->try_resize(bytes)) return "";
  whole.id = random_id();
  return wholes_.emplace_back(std::move(whole)).id;
}

const CutResults::Whole& CutResults::find(std::string_view id, const Caller& caller) {
  forget_old();
  const auto found = std::ranges::find(wholes_, id, &Whole::id);
  if (found != wholes_.end() && found->memory->caller() == caller.name) return *found;
  fail(Fault::not_found, "There is no result \"{}\". One is kept for an hour, as memory allows. Make the call again.",
       excerpt(id));
}

Task<ToolResult> CutResults::read_part(json::object args, CallContext context) {
  const Whole& whole = find(string_at(args, "id"), context.caller);
  ToolResult result;
  if (const double image = number_at(args, "image", 0); image != 0 || whole.text.empty()) {
    if (image < 1 || image > static_cast<double>(whole.images.size()))
      fail(Fault::bad_input, "'image' is from 1 to the {} that were left out.", whole.images.size());
    result.content.push_back(whole.images[static_cast<size_t>(image) - 1]);
    result.is_indivisible = true;
    co_return result;
  }
  const std::string_view text = whole.text;
  const double offset = number_at(args, "offset", 0);
  if (offset < 0 || offset >= static_cast<double>(text.size()))
    fail(Fault::bad_input, "'offset' is from 0 to {}.", text.size() - 1);
  constexpr size_t kLongestCharacter = 4;
  const size_t from = character_start(text, static_cast<size_t>(offset));
  const size_t room = std::max(context.room, kLongestCharacter);
  const size_t to = text.size() - from <= room ? text.size() : character_start(text, from + room);
  const std::string_view part = text.substr(from, to - from);
  const bool is_last = to == text.size();
  result = ToolResult::text(is_last ? std::string(part)
                                    : fmt::format("{}\n[More from offset {}, of {}.]", part, to, text.size()));
  result.structured.emplace()["text"] = part;
  if (!is_last) (*result.structured)["next_offset"] = to;
  result.is_indivisible = true;
  co_return result;
}

Task<std::string> CutResults::read_all(std::string id, CallContext context) {
  co_await make_room(context.budget, kCopiesOfText * find(id, context.caller).text.size());
  co_return find(id, context.caller).text;
}

Tool CutResults::tool() {
  return {"result_read",
          "Gives more of a result that was cut.",
          {{"id", Type::string, "From the marker at its end.", true},
           {"offset", Type::integer, "In bytes; default 0."},
           {"image", Type::integer, "One of the images left out, from 1."}},
          Effect::reads,
          [this](json::object args, CallContext context) { return read_part(std::move(args), std::move(context)); }};
}

Resource CutResults::resource() {
  return {"reckon://results/{id}", "result", "The whole text of a result that was cut.", "text/plain",
          [this](std::string id, CallContext context) { return read_all(std::move(id), std::move(context)); }};
}

}  // namespace reckon::mcp
