#include "server/engines/builtin/engine.h"

#include <thread>

#include "base/json_text.h"
#include "base/log.h"
#include "base/memory.h"
#include "platform/offload.h"

namespace reckon {
namespace {

// More workers than cores, so that a few long calls slow the short ones down instead of blocking them.
size_t pool_capacity() { return std::clamp<size_t>(size_t{2} * std::thread::hardware_concurrency(), 32, 128); }

// The line is an object's text, and of two equal keys the later counts. So a large request is written only once.
void add_member(std::string& line, std::string_view key, const json::value& value) {
  line.replace(line.rfind('}'), std::string::npos, fmt::format(",\"{}\":{}}}\n", key, to_json(value)));
}

}  // namespace

BuiltinEngine::BuiltinEngine(const Executor& executor, Watchdog& watchdog, bool warm, std::filesystem::path worker)
    : executor_(executor),
      watchdog_(watchdog),
      worker_(std::move(worker)),
      pool_(executor, watchdog, worker_, pool_capacity()) {
  try {
    if (warm) pool_.warm_up();
  } catch (const Failure& failure) {
    log_line(failure.what());
  }
}

// Gives nothing if the worker had to give way to others' memory.
Task<std::optional<json::object>> BuiltinEngine::try_once(std::string& line, Watchdog::Rank rank, Budget budget) {
  const std::unique_ptr<Pool::Lease> lease = co_await pool_.acquire(budget);
  Worker& worker = lease->worker();
  worker.watch.serve(rank, caller_of(budget));
  add_member(line, "seconds", budget.seconds_left());
  std::string text;
  try {
    text = co_await worker.child.exchange(line, budget);
  } catch (const Failure& failure) {
    const std::string reason = worker.watch.take_reason();
    if (failure.fault() != Fault::engine_lost || reason.empty()) throw;
    if (rank == Watchdog::Rank::worker) co_return std::nullopt;
    fail(Fault::unable, "This call was stopped, because {}. Try later, or try a smaller problem.", reason);
  }
  const bool bulky = text.size() > kBulkyBytes;
  size_t needed = 0;
  const std::function<void()> weigh = [&] { needed = memory_to_parse(text); };
  co_await offload_if(bulky, weigh);
  if (bulky) co_await make_room(budget, needed);
  json::object reply;
  const std::function<void()> parse = [&] { reply = std::move(parse_json(std::exchange(text, {})).as_object()); };
  co_await offload_if(bulky, parse);
  if (reply.erase("retiring") == 0 && !reply.contains("retry_isolated")) lease->keep();
  co_return reply;
}

Task<json::object> BuiltinEngine::ask(json::object request, Budget budget) {
  std::string line;
  const std::function<void()> write = [&] { line = to_json(json::object(std::move(request))); };
  co_await offload_if(is_bulky(request), write);
  co_await make_room(budget, line.size());
  Turns::Turn second_run;
  for (bool isolated = false;;) {
    const Watchdog::Rank rank = second_run ? Watchdog::Rank::worker_run_again : Watchdog::Rank::worker;
    std::optional<json::object> reply = co_await try_once(line, rank, budget);
    if (!reply) {
      second_run = co_await second_runs_[caller_of(budget)].take(budget);
    } else if (reply->contains("retry_isolated") && !std::exchange(isolated, true)) {
      add_member(line, "isolated", true);  // A method ran long in the worker's own process; see math/arith/attempt.h.
    } else if (const json::object& error = object_at(*reply, "error"); !error.empty()) {
      throw Failure(fault_named(string_at(error, "kind")), std::string(string_at(error, "message")));
    } else {
      co_return std::move(*reply);
    }
  }
}

Task<std::string> BuiltinEngine::draw(std::string picture, Budget budget) {
  return paint("--draw", std::move(picture), "gnuplot (gnuplot-nox)", std::move(budget));
}

Task<std::string> BuiltinEngine::rasterize(std::string svg, Budget budget) {
  return paint("--rasterize", std::move(svg), "rsvg-convert (librsvg2-bin)", std::move(budget));
}

Task<std::string> BuiltinEngine::paint(std::string flag, std::string input, std::string program, Budget budget) {
  const std::unique_ptr<Pool::Lease> place = co_await pool_.acquire(budget);  // Bounds how many draw at once.
  place->keep();
  const std::vector<std::string> arguments(1, flag);
  Worker painter(executor_, watchdog_, worker_, arguments);
  painter.watch.serve(Watchdog::Rank::worker_run_again, caller_of(budget));
  std::string png = co_await painter.child.communicate(std::move(input), budget);
  if (const std::string reason = painter.watch.take_reason(); !reason.empty())
    fail(Fault::unable, "The picture was not drawn, because {}. Try later.", reason);
  if (!png.starts_with("\x89PNG")) {
    fail(Fault::engine_lost, "The picture could not be drawn. It needs {}; run `reckon doctor`.", program);
  }
  constexpr size_t kMaxPngBytes = 700'000;  // Under 1 MB in base64, with its description.
  if (png.size() > kMaxPngBytes) fail(Fault::too_large, "The picture is over 700 kB. Draw less, or a smaller range.");
  co_return png;
}

}  // namespace reckon
