#include "server/engines/builtin/engine.h"

#include <thread>

#include "base/json_text.h"
#include "base/log.h"
#include "base/memory.h"
#include "platform/offload.h"
#include "server/engines/builtin/lettering.h"

namespace reckon {
namespace {

// More workers than cores, so that a few long calls slow the short ones down instead of blocking them.
size_t pool_capacity() { return std::clamp<size_t>(size_t{2} * std::thread::hardware_concurrency(), 32, 128); }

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
Task<std::optional<wire::Reply>> BuiltinEngine::try_once(wire::RequestLine& line, bool isolated, Watchdog::Rank rank,
                                                         Budget budget) {
  // A worker also asks for isolation when it needs Z3, which it cannot load once it is confined.
  const std::string option = isolated ? "--with-z3" : "";
  const std::unique_ptr<Pool::Lease> lease = co_await pool_.acquire(budget, option);
  Worker& worker = lease->worker();
  worker.watch.serve(rank, caller_of(budget));
  line.set_seconds(budget.seconds_left());
  std::string text;
  try {
    text = co_await worker.child.exchange(line.text(), budget);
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
  wire::Reply reply;
  const std::function<void()> parse = [&] {
    reply = wire::decode_reply(std::move(parse_json(std::exchange(text, {})).as_object()));
  };
  co_await offload_if(bulky, parse);
  if (!reply.retiring && !reply.retry_isolated) lease->keep();
  co_return reply;
}

Task<json::object> BuiltinEngine::exchange(json::object request, Budget budget) {
  wire::RequestLine line;
  const std::function<void()> write = [&] { line = wire::RequestLine(std::move(request)); };
  co_await offload_if(is_bulky(request), write);
  co_await make_room(budget, line.text().size());
  Turns::Turn second_run;
  for (bool isolated = false;;) {
    const Watchdog::Rank rank = second_run ? Watchdog::Rank::worker_run_again : Watchdog::Rank::worker;
    std::optional<wire::Reply> reply = co_await try_once(line, isolated, rank, budget);
    if (!reply) {
      second_run = co_await second_runs_[caller_of(budget)].take(budget);
    } else if (reply->error) {
      throw Failure(*reply->error);
    } else if (!reply->retry_isolated) {
      co_return std::move(reply->answer);
    } else if (std::exchange(isolated, true)) {
      fail(Fault::internal, "The worker asked twice to run a call isolated. Try another form.");
    } else {
      line.set_isolated();  // A method ran long in the worker's own process, or needs Z3.
    }
  }
}

Task<BuiltinEngine::Drawing> BuiltinEngine::draw(std::string picture, Budget budget) {
  Drawing drawing;
  if (may_need_other_fonts(picture)) {
    const std::string fonts = co_await output_of("--fonts", "", budget);
    drawing.note = replace_missing_characters(picture, fonts);
  }
  drawing.png = co_await paint("--draw", std::move(picture), "gnuplot (gnuplot-nox)", std::move(budget));
  co_return drawing;
}

Task<std::string> BuiltinEngine::rasterize(std::string svg, Budget budget) {
  return paint("--rasterize", std::move(svg), "rsvg-convert (librsvg2-bin)", std::move(budget));
}

Task<std::string> BuiltinEngine::output_of(std::string flag, std::string input, Budget budget) {
  const std::unique_ptr<Pool::Lease> place = co_await pool_.acquire(budget);  // Bounds how many draw at once.
  place->keep();
  const std::vector<std::string> arguments(1, flag);
  Worker painter(executor_, watchdog_, worker_, arguments);
  painter.watch.serve(Watchdog::Rank::worker_run_again, caller_of(budget));
  std::string output = co_await painter.child.communicate(std::move(input), budget);
  if (const std::string reason = painter.watch.take_reason(); !reason.empty())
    fail(Fault::unable, "The picture was not drawn, because {}. Try later.", reason);
  co_return output;
}

Task<std::string> BuiltinEngine::paint(std::string flag, std::string input, std::string program, Budget budget) {
  std::string png = co_await output_of(std::move(flag), std::move(input), std::move(budget));
  if (!png.starts_with("\x89PNG")) {
    fail(Fault::engine_lost, "The picture could not be drawn. It needs {}; run `reckon doctor`.", program);
  }
  constexpr size_t kMaxPngBytes = 700'000;  // Under 1 MB in base64, with its description.
  if (png.size() > kMaxPngBytes) fail(Fault::too_large, "The picture is over 700 kB. Draw less, or a smaller range.");
  co_return png;
}

}  // namespace reckon
