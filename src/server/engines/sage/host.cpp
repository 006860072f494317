#include "server/engines/sage/host.h"

#include <unistd.h>

#include <csignal>
#include <cstring>
#include <fstream>

#include "base/embedded.h"
#include "base/environment.h"
#include "base/files.h"
#include "base/text.h"
#include "platform/local_socket.h"
#include "platform/peer.h"
#include "platform/proc/tree.h"

namespace reckon::sage {
namespace {

namespace fs = std::filesystem;
constexpr std::string_view kScripts = "server/engines/sage/scripts/";
constexpr size_t kMostStrangers = 64;

void write_scripts(const fs::path& folder) {
  for (const auto& [path, text] : embedded_files()) {
    if (!path.starts_with(kScripts)) continue;
    const fs::path target = folder / path.substr(kScripts.size());
    fs::create_directories(target.parent_path());
    std::ofstream(target) << text;
  }
}

Task<> send(std::shared_ptr<Link> link, std::string line) {
  co_await link->stream.write(std::move(line), Budget().within(seconds(5)));
}

}  // namespace

Link::Link(const Executor& executor, int socket)
    : stream(executor, socket), id(process_of_peer(socket)), process(executor, watch_for_end(id)) {}

void Link::kill_group() const {
  if (!has_ended()) kill(getpgid(id) == id ? -id : id, SIGKILL);
}

// Not its whole group: a program that feeds one of its generators would end early, and look finished.
void Link::interrupt() const {
  if (has_ended()) return;
  const std::vector<pid_t> children = children_of(id);
  const bool in_system = ignores_interrupts(id) && !children.empty();  // system() leaves the signal to its command.
  for (const pid_t target : in_system ? descendants(children.back()) : std::vector{id}) kill(target, SIGINT);
}

Host::Host(const Executor& executor, Watchdog& watchdog, const Installation& installation, Confinement confinement,
           Scratch& scratch)
    : executor(executor),
      inbound(scratch.new_folder()),
      sockets(scratch.new_folder()),
      template_(expect("template", "")) {
  write_scripts(inbound / "scripts");
  const auto listener = std::make_shared<Stream>(executor, listen_at(inbound / "link"));
  const fs::path& program = installation.launcher;
  const fs::path packages = home_folder() / ".local/lib";
  const fs::path sage_packages = home_folder() / ".sage/local/lib";
  Paths& read = confinement.read;
  read.insert(read.end(), installation.folders.begin(), installation.folders.end());
  read.insert(read.end(), {inbound, packages, sage_packages});
  confinement.write.push_back(sockets);

  std::string path = "PATH=" + program.parent_path().string();
  for (const fs::path& folder : installation.folders) path += ":" + (folder / "bin").string();
  // A library's own threads would not survive a fork.
  const std::vector<std::string> environment = {
      path + ":/usr/local/bin:/usr/bin:/bin",
      "RECKON_LINK=" + (inbound / "link").string(),
      "RECKON_SCRIPTS=" + (inbound / "scripts").string(),
      fmt::format("RECKON_PACKAGES={}:{}", packages.string(), sage_packages.string()),
      "TMPDIR=" + sockets.string(),
      "OMP_NUM_THREADS=1",
      "OPENBLAS_NUM_THREADS=1",
      "GC_MARKERS=1",
      "MPLBACKEND=agg",
      "TERM=dumb"};
  const char* start = "__import__('runpy').run_path(__import__('os').environ['RECKON_SCRIPTS'], run_name='template')";
  sandbox_ = std::make_unique<Sandbox>(executor, watchdog, confinement,
                                       Sandbox::Program{{program, "-c", start}, environment, sockets},
                                       [this](std::string_view text) { log_.append(text); });
  spawn(executor, accept(listener, {.stop = ended_.get_token()}));
  spawn(executor, watch({.stop = ended_.get_token()}));
}

Host::~Host() {
  ended_.request_stop();
  sandbox_.reset();
  remove_tree(inbound);
  remove_tree(sockets);
}

// Each of these three touches the host only while `life` is unspent.
Task<> Host::accept(std::shared_ptr<Stream> listener, Budget life) {
  while (!life.spent()) {
    const int socket = strangers_ < kMostStrangers ? accept_from(listener->descriptor()) : -2;
    if (socket == -1 && errno == EAGAIN) {
      co_await listener->wait(life);
      continue;
    }
    try {
      if (socket >= 0) spawn(executor, greet(std::make_shared<Link>(executor, socket), life));
    } catch (const Failure&) {
      continue;  // It has ended already.
    }
    co_await sleep_out(life.within(std::chrono::microseconds(socket < 0 ? 20'000 : 1)));
  }
}

Task<> Host::greet(std::shared_ptr<Link> link, Budget life) {
  if (life.spent()) co_return;
  ++strangers_;
  const std::optional<std::string> line = co_await link->stream.read_line(life.within(seconds(10)));
  if (life.spent()) co_return;
  --strangers_;
  if (!line) co_return;
  link->hello = parse_json(*line).as_object();
  const auto found = slots_.find(fmt::format("{} {}", string_at(link->hello, "role"), string_at(link->hello, "token")));
  const std::shared_ptr<Slot> slot = found == slots_.end() ? nullptr : found->second.lock();
  if (slot && (!slot->link || slot->link->count() < link->count())) slot->link = link;
  changed_.notify_all();
}

Task<> Host::watch(Budget life) {
  while (!life.spent()) {
    const std::optional<std::string> text = sandbox_->stream().take();
    if (!text) break;
    log_.append(*text);
    // The sandbox's stream may go while this waits, so the waiting is on a timer.
    co_await sleep_out(life.within(std::chrono::milliseconds(template_->link ? 1000 : 50)));
  }
  if (!life.spent()) changed_.notify_all();
}

bool Host::has_ended() const { return sandbox_->has_ended() || (template_->link && template_->link->has_ended()); }

std::shared_ptr<Host::Slot> Host::expect(const std::string& role, const std::string& token) {
  std::erase_if(slots_, [](const auto& entry) { return entry.second.expired(); });
  auto slot = std::make_shared<Slot>();
  slots_[role + " " + token] = slot;
  return slot;
}

Task<bool> Host::wait(const Slot& slot, double count, Budget budget) {
  const auto arrived = [&slot, count] { return slot.link && slot.link->count() >= count; };
  while (!arrived() && !sandbox_->has_ended() && !budget.spent()) co_await changed_.wait(budget);
  co_return arrived() && !slot.link->has_ended();
}

Task<> Host::order_template(json::object order, Budget budget) {
  const bool ready = co_await wait(*template_, 0, budget);
  if (!ready) {
    budget.throw_if_spent();
    sandbox_->fail_if_killed("SageMath");
    sandbox_->catch_up_on_errors();
    fail(Fault::engine_lost,
         "SageMath did not start. Run `reckon doctor`. A path that it needs may be missing from [sandbox] read. It "
         "printed: {}",
         trim(log_.text()));
  }
  co_await send(template_->link, to_json(order) + "\n");
}

void Host::warm_up() {
  if (template_->link && !std::exchange(warmed_, true))
    spawn(executor, send(template_->link, "{\"do\": \"warm up\"}\n"));
}

}  // namespace reckon::sage
