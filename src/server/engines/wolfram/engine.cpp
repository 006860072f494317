#include "server/engines/wolfram/engine.h"

#include "base/text.h"

namespace reckon::wolfram {
namespace {

constexpr size_t kMaxCodeBytes = size_t{1} << 20U;
constexpr size_t kMostRemembered = 1000;

// Mathics3 prints its messages, as in "Power::infy: ...", among the output.
void sort_out_messages(Reply& reply) {
  const std::string printed = reply.out.text();
  if (printed.find("::") == std::string::npos && printed.find("In[") == std::string::npos) return;
  reply.out.clear();
  for (std::string_view rest = printed; !rest.empty();) {
    const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
    const std::string_view label = line.substr(0, line.find(' '));
    const bool is_message = label.find("::") != std::string_view::npos && label.ends_with(':');
    if (!reply.ending.empty() || !(label.starts_with("In[") || label.starts_with("Out[")))
      (is_message ? reply.messages : reply.out).append(line);
    rest.remove_prefix(line.size());
  }
}

std::optional<Failure> failure_of(const Reply& reply, const Evaluation& evaluation, Kernel& kernel) {
  const std::string& ending = reply.ending;
  const std::string messages = reply.messages.text(2000);
  if (ending == "value") {
    const bool misread =
        messages.find("::snt") != std::string::npos && reply.value.text(200).find("Failed") != std::string::npos;
    return misread ? std::optional(Failure(Fault::bad_input, "The expression has a syntax error; see the message."))
                   : std::nullopt;
  }
  if (ending == "timeout")
    return Failure(
        Fault::out_of_time,
        fmt::format("$Aborted after {} s ([kernel] timeout). Try a smaller or numerical form.", evaluation.timeout));
  if (ending == "killed")
    return Failure(Fault::out_of_time,
                   "The time limit was reached, and the kernel was killed ([kernel] hard_timeout). Try a smaller or "
                   "numerical form.");
  if (ending == "lost")
    return Failure(Fault::engine_lost, fmt::format("The kernel ended: {}. Try another form.", kernel.cause_of_death()));
  if (messages.find("::reclim") != std::string::npos || messages.find("::itlim") != std::string::npos) {
    return Failure(Fault::exception, "The recursion or iteration limit was reached. Check the base case.");
  }
  if (ending == "aborted") return Failure(Fault::exception, "$Aborted: the code called Abort[].");
  if (ending == "unshown") {
    return Failure(Fault::unable,
                   evaluation.form == "image"
                       ? "This interpreter could not draw the value. Try a 2D plot, or plot(...) in compute."
                       : "The value could not be written in this form. Try InputForm.");
  }
  const std::string thrown = reply.value.text(500);
  return Failure(Fault::exception,
                 ending == "thrown" && thrown.size() > 1
                     ? fmt::format("Uncaught Throw[{}]. Add a Catch.", thrown.substr(1, thrown.size() - 2))
                     : "The code left its evaluation, as a stray Break[], Return or Goto does.");
}

bool survived(const Reply& reply) { return reply.ending != "killed" && reply.ending != "lost"; }

}  // namespace

Engine::Engine(const Executor& executor, Watchdog& watchdog, const Installation& installation,
               const Config::Kernel& settings, Scratch& scratch)
    : executor_(executor),
      profile_(*installation.profile),
      settings_(settings),
      pool_(executor, watchdog, installation, settings, scratch) {}

Engine::~Engine() {
  ended_.request_stop();
  pool_.close();
}

Task<std::unique_ptr<Pool::Lease>> Engine::acquire(const Request& request, Budget budget) {
  const double patience = std::max(request.evaluation.hard_timeout, request.evaluation.timeout);

  std::unique_ptr<Pool::Lease> lease = co_await pool_.acquire(request.owner, budget, patience);
  if (!built_ins_.empty()) co_return lease;
  const auto names = std::make_shared<Reply>();
  const Evaluation question{"StringJoin[Map[# <> \" \" &, Names[\"System`*\"]]]", "OutputForm", 0, 60, true};
  const Budget unlimited;
  co_await lease->kernel().evaluate(question, names, unlimited);
  const std::vector<std::string> listed = split(names->value.text(), ' ');
  if (names->ending != "value" || listed.size() < 100)
    fail(Fault::engine_lost, "The kernel did not list its symbols. Run `reckon doctor --wolfram`.");
  built_ins_.insert(listed.begin(), listed.end());
  co_return lease;
}

Task<Outcome> Engine::run(const Request& request, const std::optional<Lexed>& lexed, Kernel& kernel,
                          std::shared_ptr<Reply> reply, Budget budget) {
  Evaluation evaluation = request.evaluation;
  if (lexed) evaluation.code = lexed->code;
  if (trim(evaluation.code).ends_with(';') && !trim(evaluation.code).ends_with(";;"))
    evaluation.code += " Null";  // For Woxi.

  co_await kernel.evaluate(evaluation, reply, budget);
  sort_out_messages(*reply);
  Outcome outcome;
  outcome.failure = failure_of(*reply, evaluation, kernel);
  if (outcome.failure) reply->value.clear();
  co_return outcome;
}

void Engine::require_seat(const Owner& owner) const {
  size_t held = 0;
  std::vector<std::string> own;
  for (const auto& [key, session] : sessions_) {
    held += session->holds_seat ? 1 : 0;
    if (session->holds_seat && key.first == owner.name) own.push_back(excerpt(key.second));
  }
  if (held < std::max<size_t>(pool_.capacity(), 2) - 1 && own.size() < owner.max_sessions) return;
  fail(Fault::too_large,
       "No kernel is left for another session ([kernel] pool_size is {}). Leave out session_id, or use end_session on "
       "one of yours: {}.",
       pool_.capacity(), own.empty() ? "you have none" : join(own, ", "));
}

Task<Outcome> Engine::run_in_session(const Request& request, const std::optional<Lexed>& lexed,
                                     std::shared_ptr<Reply> reply, Budget budget) {
  std::shared_ptr<Session>& known = sessions_[{request.owner.name, request.session.value()}];
  if (!known) known = std::make_shared<Session>();
  const std::shared_ptr<Session> session = known;
  const Turns::Turn turn = co_await session->turns.take(budget);
  if (session->lease && session->lease->kernel().has_ended()) {
    session->loss = "its kernel ended between calls: " + session->lease->kernel().cause_of_death();
    session->lease.reset();
    session->holds_seat = false;
  }
  const auto settle = [](Session* done) {
    done->holds_seat = done->lease != nullptr;
    done->last_used = Clock::now();
  };
  const std::unique_ptr<Session, decltype(settle)> settled(session.get(), settle);
  if (!session->lease) {
    require_seat(request.owner);
    session->holds_seat = true;
    session->lease = co_await acquire(request, budget);
  }
  if (lexed) request.policy.check(*lexed, groups_.value(), built_ins_);
  // If the call is cancelled, or its kernel is lost, the lease ends here.
  std::unique_ptr<Pool::Lease> lease = std::move(session->lease);
  const std::string loss = std::exchange(session->loss, "its kernel was ended during an earlier call");
  Outcome outcome = co_await run(request, lexed, lease->kernel(), reply, budget);
  if (!loss.empty()) outcome.notes.push_back(fmt::format("This session's earlier definitions were lost: {}.", loss));
  if (!survived(*reply)) outcome.notes.emplace_back("The session's definitions are lost.");
  if (survived(*reply) || request.ends_session) session->loss.clear();
  if (survived(*reply) && !request.ends_session) session->lease = std::move(lease);
  co_return outcome;
}

Task<Outcome> Engine::evaluate(Request request, std::shared_ptr<Reply> reply, Budget budget) {
  if (request.evaluation.code.size() > kMaxCodeBytes || request.session.value_or("").size() > 256) {
    fail(Fault::too_large, "An expression is at most 1 MiB, and a session_id 256 bytes.");
  }
  request.owner.confinement.require_enforceable();
  if (!groups_) {
    groups_.emplace(additions_file());
    const Budget life{.stop = ended_.get_token()};
    spawn(executor_, sweep(life));
  }
  std::optional<Lexed> lexed;
  try {
    lexed = lex(request.evaluation.code);
    request.policy.check(*lexed, *groups_, built_ins_);
  } catch (const Failure&) {
    if (!request.policy.is_off()) throw;
  }
  if (lexed && lexed->symbols.contains("Out"))
    fail(Fault::bad_input, "There is no history, so no % or Out. Give the result a name.");
  request.evaluation.keeps_definitions = request.session.has_value();
  if (request.session) co_return co_await run_in_session(request, lexed, reply, budget);

  if (pool_.capacity() == 1) {
    for (const auto& [key, session] : sessions_) {
      if (!session->holds_seat) continue;
      fail(Fault::unable, "The only kernel is held by {}. Use that session, or end it.",
           key.first == request.owner.name ? "your session '" + excerpt(key.second) + "'" : "another caller's session");
    }
  }
  const std::unique_ptr<Pool::Lease> lease = co_await acquire(request, budget);
  lease->give_back(true);
  if (lexed) request.policy.check(*lexed, *groups_, built_ins_);
  lease->give_back(false);
  Outcome outcome = co_await run(request, lexed, lease->kernel(), reply, budget);
  // An abort may have come in the middle of anything.
  lease->give_back(lexed && reply->ending != "timeout" && survived(*reply) &&
                   !may_leave_traces(*lexed, *groups_, built_ins_));
  co_return outcome;
}

Task<> Engine::sweep(Budget life) {
  while (!life.spent()) {
    pool_.reclaim_idle();
    for (const auto& entry : sessions_) {
      Session& session = *entry.second;
      const auto limit = std::chrono::seconds(settings_.session_timeout);
      if (!session.lease || session.turns.taken() || limit.count() == 0 || Clock::now() - session.last_used < limit)
        continue;
      session.lease.reset();
      session.holds_seat = false;
      session.loss = "it was idle past [kernel] session_timeout";
    }
    const bool crowded = sessions_.size() > kMostRemembered;
    std::erase_if(sessions_, [crowded](const auto& entry) {
      return !entry.second->lease && !entry.second->turns.taken() && (crowded || entry.second->loss.empty());
    });
    co_await sleep_out(life.within(std::chrono::seconds(1)));
  }
}

}  // namespace reckon::wolfram
