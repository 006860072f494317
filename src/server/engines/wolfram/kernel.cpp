#include "server/engines/wolfram/kernel.h"

#include "base/base64.h"
#include "base/embedded.h"
#include "base/environment.h"
#include "base/files.h"
#include "base/random_id.h"
#include "base/text.h"
#include "server/engines/wolfram/licence.h"
#include "server/engines/wolfram_text/characters.h"

namespace reckon::wolfram {
namespace {

constexpr auto kStartTime = std::chrono::minutes(2);
constexpr auto kLongestSilence = std::chrono::seconds(3);  // Of a kernel that seems to have asked a question.

std::string text_function(const std::string& form, const Profile& profile) {
  // The open interpreters' TeX writes (-1)^n as -1^n.
  if (form == "TeXForm" && !profile.is_licensed) {
    return R"(If[FreeQ[#, Power[_Rational | _Complex | _Integer?Negative | _Real?Negative, _]], ToString[#, TeXForm], )"
           R"("(InputForm, since this interpreter's TeX would lose brackets) " <> ToString[#, InputForm]] &)";
  }
  // These two would be box markup, or on Mathics3 lose brackets.
  return fmt::format("ToString[#, {}] &", form == "StandardForm"      ? "InputForm"
                                          : form == "TraditionalForm" ? "OutputForm"
                                                                      : form);
}

// Written out, a plot is thousands of coordinates.
std::string show_function(const std::string& form, const Profile& profile) {
  if (form == "image") return profile.image;
  if (form == "InputForm") return text_function(form, profile);
  return fmt::format(R"(If[FreeQ[#, _Graphics | _Graphics3D], ({})[#], ToString[# /. {{_Graphics -> "-Graphics-", )"
                     R"(_Graphics3D -> "-Graphics3D-"}}, OutputForm]] &)",
                     text_function(form, profile));
}

std::string driver() {
  std::string text(embedded_files().at("server/engines/wolfram/driver.wl"));
  std::ranges::replace(text, '\n', ' ');
  return text;
}

// The length of the end of the text that may yet turn out to begin the marker.
size_t undecided(std::string_view text, std::string_view marker) {
  const size_t line = text.rfind('\n');
  return line != std::string_view::npos && marker.starts_with(text.substr(line)) ? text.size() - line : 0;
}

}  // namespace

std::string quoted(std::string_view text, const Profile& profile) {
  // InputString may turn escapes into characters before the parser has seen the literal.
  if (profile.is_licensed && !text.empty())
    return fmt::format("ByteArrayToString[BaseDecode[\"{}\"]]", to_base64(text));
  return string_literal(text, !profile.is_reusable);
}

Kernel::Kernel(const Executor& executor, Watchdog& watchdog, const Installation& installation, Confinement confinement)
    : profile_(*installation.profile), has_network_(confinement.off || confinement.network) {
  Sandbox::Program program{profile_.arguments, profile_.environment};
  program.command.insert(program.command.begin(), resolved(installation.program));
  program.environment.push_back("PYTHONUSERBASE=" + (home_folder() / ".local").string());  // For pip install --user.
  confinement.read.insert(confinement.read.end(), installation.folders.begin(), installation.folders.end());
  if (profile_.is_licensed) show_licence(confinement, program.environment);
  sandbox_ = std::make_unique<Sandbox>(executor, watchdog, confinement, program,
                                       [this](std::string_view text) { reply_->messages.append(text); });
}

// A kernel that is not activated prints a question, takes our first line for the answer, and waits for the next.
bool Kernel::awaits_an_answer() {
  const long ticks = sandbox_->processor_ticks();
  if (std::exchange(ticks_, ticks) != ticks) ticks_since_ = Clock::now();
  const std::string printed(trim(reply_->out.text() + reply_->messages.text()));
  return profile_.is_licensed && !printed.empty() &&
         (sandbox_->stream().peer_has_read_all() || mentions_licence(printed)) &&
         Clock::now() - ticks_since_ > kLongestSilence;
}

Task<bool> Kernel::read_reply(std::string mark, Budget budget) {
  const std::string marker = "\n" + mark;
  BoundedText ignored(4000);
  const bool is_starting = reply_->ending == "starting";
  BoundedText* sink = is_starting ? &reply_->out : &ignored;
  std::string unread;
  while (!budget.spent()) {
    const size_t at = unread.find(marker);
    const size_t end = at == std::string::npos ? at : unread.find('\n', at + 1);
    const size_t settled = at != std::string::npos ? at : unread.size() - undecided(unread, marker);
    sink->append(std::string_view(unread).substr(0, settled));
    if (end != std::string::npos) {
      const std::string word = unread.substr(at + marker.size(), end - at - marker.size());
      unread.erase(0, end + 1);
      if (word == "done" || word == "end") co_return true;
      if (word != "begin") reply_->ending = word;
      sink = word == "begin" ? &reply_->out : &reply_->value;
      continue;
    }
    unread.erase(0, settled);
    if (is_starting && awaits_an_answer()) break;
    const Budget until_next_look = is_starting ? budget.within(std::chrono::milliseconds(250)) : budget;
    co_await sandbox_->stream().wait(until_next_look);
    const std::optional<std::string> more = sandbox_->stream().take();
    if (!more) break;
    unread += *more;
  }
  sink->append(unread);
  co_return false;
}

Task<> Kernel::start() {
  const std::string mark = random_id();
  const Budget budget = Budget().within(kStartTime);
  reply_->ending = "starting";
  co_await sandbox_->stream().write(
      fmt::format("{} {} WriteString[\"stdout\", \"\\n\" <> \"{}\" <> \"end\\n\"]\n", profile_.set_up, driver(), mark),
      budget);
  const bool ready = co_await read_reply(mark, budget);
  if (ready) co_return;
  sandbox_->fail_if_killed(profile_.name);
  sandbox_->catch_up_on_errors();
  const std::string printed(trim(reply_->out.text() + reply_->messages.text()));
  const bool silent =
      printed.find("rror") == std::string::npos && printed.find("bwrap") == std::string::npos && !budget.spent();
  const bool is_unlicensed = mentions_licence(printed) || awaits_an_answer();
  if (profile_.is_licensed && (is_unlicensed || silent)) {
    fail(Fault::engine_lost, "Licence failure: {}.{} Run `reckon doctor --wolfram`. It printed: {}",
         is_unlicensed ? "the Wolfram kernel is not activated, or its licence has expired"
                       : "the Wolfram kernel ended with no message, as it does when every seat is in use",
         has_network_ ? "" : " A licence server needs [sandbox.wolfram] network = true.", printed);
  }
  fail(Fault::engine_lost, "{} did not start. Run `reckon doctor --wolfram`. It printed: {}", profile_.name, printed);
}

Task<> Kernel::evaluate(Evaluation evaluation, std::shared_ptr<Reply> reply, Budget budget) {
  sandbox_->catch_up_on_errors();
  reply_ = reply;
  double hard = evaluation.hard_timeout;
  if (!profile_.is_interruptible && !evaluation.keeps_definitions && evaluation.timeout > 0) {
    hard = hard > 0 ? std::min(hard, evaluation.timeout) : evaluation.timeout;
  }
  if (hard > 0)
    budget = budget.within(seconds(hard + (hard == evaluation.timeout && profile_.is_interruptible ? 0.5 : 0)));
  const std::string mark = random_id();
  const double limit = evaluation.timeout > 0 ? evaluation.timeout : 1e8;
  const char* clearing = evaluation.keeps_definitions || !profile_.is_reusable ? "" : "; ClearAll[\"Global`*\"]";
  const bool may_have_lost_driver = evaluation.keeps_definitions && !profile_.is_reusable;
  const std::string lines =
      (may_have_lost_driver ? driver() + "\n" : "") +
      fmt::format("Reckon`Run[\"{0}\", {1}, {2}, {3:.0f}]\nWriteString[\"stdout\", \"\\n{0}end\\n\"]{4}\n", mark,
                  quoted(evaluation.code, profile_), show_function(evaluation.form, profile_), limit, clearing);
  co_await sandbox_->stream().write(lines, budget);
  const bool answered = co_await read_reply(mark, budget);
  sandbox_->catch_up_on_errors();
  reply_ = std::make_shared<Reply>(4000);
  if (answered) co_return;
  if (budget.stop.stop_requested()) budget.throw_if_spent();
  reply->ending = budget.spent() ? "killed" : "lost";
}

std::string Kernel::cause_of_death() {
  const std::string reason = sandbox_->take_reason_for_kill();
  return reason.empty() ? "it crashed, quit or was killed" : reason;
}

}  // namespace reckon::wolfram
