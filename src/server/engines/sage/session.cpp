#include "server/engines/sage/session.h"

#include "base/text.h"

namespace reckon::sage {
namespace {

constexpr auto kStartTime = std::chrono::minutes(3);
constexpr auto kGrace = std::chrono::seconds(2);              // For code to heed an interrupt.
constexpr auto kLastMoment = std::chrono::milliseconds(500);  // For code to end by itself when the server does.

constexpr const char* kStockSetUp =
    "__import__('sage.plot.plot3d.base').plot.plot3d.base.SHOW_DEFAULTS.update(viewer='tachyon')\n"
    "__import__('sage.plot.graphics').plot.graphics.Graphics.SHOW_OPTIONS.update(dpi=int('143'))\n"
    "get_ipython().run_line_magic('matplotlib', 'inline')";

json::object request_for(const Cell& cell, bool stock) {
  json::object content{{"code", cell.code}};
  if (!stock) return content;
  content["store_history"] = true;
  // The user's own _ may be anything.
  constexpr const char* kLatex = "__import__('sage.all').all.latex(get_ipython().displayhook._)";
  if (cell.latex) content["user_expressions"] = json::object{{"latex", kLatex}};
  return content;
}

// An interrupt can end the program behind an interface. Our kernel names those; Sage's own only hints at it.
std::string what_is_kept(const json::object& reply, bool stock) {
  const std::vector<std::string> restarted = strings_of(array_at(reply, "restarted"));
  if (!restarted.empty())
    return fmt::format("Variables are kept, except those of the {} interface, which restarted.",
                       join(restarted, " and "));
  const std::string_view message = string_at(reply, "evalue");
  if (stock && (message.starts_with("Restarting") || message.starts_with("Ctrl-c pressed while running Gap")))
    return "Variables are kept, except those of the interface that was running, which restarted.";
  return "Variables are kept.";
}

}  // namespace

Session::Session(Starter starter, std::shared_ptr<const Closing> closing)
    : starter_(std::move(starter)), closing_(std::move(closing)) {}

Task<> Session::set_up(std::string code) {
  json::object content;
  content["code"] = code;
  content["silent"] = true;
  kernel_->client.execute(std::move(content));
  co_await kernel_->client.wait(Budget().within(std::chrono::minutes(1)));
}

Task<> Session::make_ready(Budget budget) {
  if (stopped_.stop_requested()) fail(Fault::cancelled, "The session was stopped. Call again to start a new one.");
  if (kernel_) kernel_->catch_up();
  if (kernel_ && kernel_->client.is_lost()) {
    co_await recover("The kernel ended between calls: " + kernel_->cause_of_death() + ".", "after the last call");
  }
  if (kernel_) co_return;
  expired_ = false;
  std::stop_source given_up;
  const auto give_up = [&given_up] { given_up.request_stop(); };
  const std::stop_callback on_cancel(budget.stop, give_up);
  const std::stop_callback on_stop(stopped_.get_token(), give_up);
  budget.stop = given_up.get_token();
  kernel_ = co_await starter_(output_, budget.within(kStartTime));
  if (!kernel_->caveat().empty()) notes_.push_back(kernel_->caveat());
  if (!kernel_->is_stock()) co_return;
  co_await set_up(kStockSetUp);
  *output_ = jupyter::Output();
}

Task<> Session::recover(std::string event, std::string moment) {
  Kernel::Copy copy = co_await kernel_->restore();
  kernel_->catch_up();
  kernel_ = std::move(copy.kernel);
  notes_.push_back(
      kernel_ ? fmt::format("{} The session was restored to its checkpoint from {}.{}", event, moment, copy.shortfall)
              : event + " There was no checkpoint, so the session starts anew, with no variables.");
}

Task<> Session::start(Budget budget) {
  const Turns::Turn turn = co_await turns_.take(budget);
  co_await make_ready(budget);
}

Task<std::string> Session::start_as_copy(Session& source, Budget budget) {
  const Turns::Turn turn = co_await turns_.take(budget);
  const Turns::Turn source_turn = co_await source.turns_.take(budget);
  co_await source.make_ready(budget);
  Kernel::Copy copy = co_await source.kernel_->branch(output_);
  if (!copy.kernel)
    fail(Fault::unable, "That session has no checkpoint to copy. Use save() there and load() in a new one.");
  kernel_ = std::move(copy.kernel);
  notes_ = source.notes_;
  co_return copy.shortfall;
}

Task<bool> Session::await_end(Budget allowed) {
  std::stop_source woken;
  const auto wake = [&woken] { woken.request_stop(); };
  const std::stop_callback on_halt(allowed.stop, wake);
  const std::stop_callback on_closing(closing_->begun.get_token(), wake);
  const Budget until_woken{allowed.deadline, woken.get_token()};
  co_await kernel_->client.wait(until_woken);
  co_return co_await kernel_->client.wait(allowed.within(kLastMoment));
}

Task<> Session::halt_code() {
  jupyter::Client& client = kernel_->client;
  // An idle kernel is never signalled.
  const Budget grace = Budget().within(kGrace);
  co_await client.wait(grace, true);
  for (int attempt = 0; attempt < 2 && !client.is_done() && !client.is_lost(); ++attempt) {
    // When the server stops there is no checkpoint to go back to, and a second interrupt would break off a `finally`.
    if (client.has_begun() && (attempt == 0 || !is_closing())) kernel_->interrupt();
    Budget patience = Budget().within(kernel_->is_stock() ? 2 * kGrace : kGrace / 2);
    if (is_closing()) patience.deadline = closing_->end;
    co_await client.wait(patience);
  }
}

Task<> Session::run(const Cell& cell, std::stop_token halt, std::optional<Fault>& fault) {
  jupyter::Client& client = kernel_->client;
  const Budget allowed{Clock::now() + seconds(cell.timeout), halt};
  client.execute(request_for(cell, kernel_->is_stock()), {{"preparse", cell.preparse}, {"latex", cell.latex}});
  bool done = co_await await_end(allowed);
  std::string event;
  if (stopped_.stop_requested()) {
    fault = Fault::cancelled;
    output_->error.append("KeyboardInterrupt: The session was stopped.");
    co_return;
  }
  if (!done && !client.is_lost()) {
    fault = halt.stop_requested() || is_closing() ? Fault::cancelled : Fault::out_of_time;
    event = fault == Fault::cancelled
                ? fmt::format("KeyboardInterrupt: The code was interrupted{}",
                              is_closing() ? ", as the server is stopping" : "")
                : fmt::format("TimeoutError: The code was stopped after {} s; raise 'timeout' for more", cell.timeout);
    co_await halt_code();
    done = client.is_done();
  }
  const std::string raised = output_->error.text();
  if (!done) {
    output_->error.clear();
    output_->error.append(fault ? event + "." : "KernelLost: The kernel ended: " + kernel_->cause_of_death() + ".");
    const std::string what =
        fault ? kernel_->cause_of_silence() + ", so its kernel was killed." : "The kernel was lost.";
    fault = fault.value_or(Fault::engine_lost);
    if (is_closing()) kernel_.reset();
    if (kernel_) co_await recover(what, "just before this call");
    co_return;
  }
  kernel_->catch_up();
  kernel_->after_call();
  if (client.missed_output())
    notes_.emplace_back("The connection dropped during this call, so its result or output may be missing.");
  if (fault) {
    output_->error.clear();
    output_->error.append(event + (is_closing() ? "." : ". " + what_is_kept(client.reply(), kernel_->is_stock())) +
                          raised.substr(std::min(raised.find("\n  line"), raised.size())));
  } else if (!raised.empty()) {
    fault = Fault::exception;
  }
  if (!kernel_->is_stock()) co_return;
  output_->latex.clear();
  const json::object& latex = object_at(object_at(object_at(client.reply(), "user_expressions"), "latex"), "data");
  if (output_->result.size() > 0) output_->latex.append(string_at(latex, "text/plain"));
}

Task<Run> Session::execute(Cell cell, Budget budget) {
  Turns::Turn turn;
  try {
    turn = co_await turns_.take(budget.within(seconds(cell.timeout) + (kernel_ ? Clock::duration() : kStartTime)));
  } catch (const Failure& failure) {
    if (failure.fault() != Fault::out_of_time) throw;
    fail(Fault::out_of_time,
         "The session was busy with an earlier call, so this code did not run. Wait, use sage_interrupt, or use "
         "another session_id.");
  }
  cell.on_turn();
  std::stop_source halt = running_.emplace();
  const std::stop_callback on_cancel(budget.stop, [&halt] { halt.request_stop(); });
  const Budget unless_halted{budget.deadline, halt.get_token()};
  co_await make_ready(unless_halted);
  unless_halted.throw_if_spent();
  const bool switches = kernel_->is_stock() && !cell.preparse;
  if (switches) co_await set_up("__import__('sage.all').all.preparser(False)");
  Run result;
  output_->memory = budget.memory;
  co_await run(cell, halt.get_token(), result.fault);
  if (switches && kernel_ && kernel_->client.is_done()) co_await set_up("__import__('sage.all').all.preparser(True)");
  result.output = std::exchange(*output_, jupyter::Output());
  result.notes = notes_;
  if (!budget.stop.stop_requested()) notes_.clear();  // The result of a cancelled call may never be seen.
  last_used_ = Clock::now();
  co_return result;
}

void Session::interrupt() {
  if (running_) running_->request_stop();
}

void Session::stop() {
  stopped_.request_stop();
  interrupt();
}

void Session::expire(const std::string& note) {
  kernel_.reset();
  notes_.push_back(note);
  expired_ = true;
}

std::string Session::output_so_far(size_t room) const {
  room = room / 5 * 2;  // For each stream, which leaves some for the notice.
  return output_->out.text(room) + (output_->err.size() == 0 ? "" : "\n[stderr]\n" + output_->err.text(room));
}

}  // namespace reckon::sage
