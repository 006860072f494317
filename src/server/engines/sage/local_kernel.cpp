#include "server/engines/sage/local_kernel.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "server/engines/jupyter/zmq_wire.h"

namespace reckon::sage {
namespace {

constexpr auto kForkTime = std::chrono::seconds(20);

std::function<void(std::string_view)> sink(const Output& output, BoundedText& stream) {
  return [output, &stream](std::string_view text) {
    stream.append(text);
    output->claim_memory();
  };
}

// What lasts from one kernel of a session to the next: its keeper, and the pipes that are its descriptors 1 and 2.
// They bypass the kernel, so a C library's output arrives too, and so does the output of a kernel that is killed.
struct Seat {
  Seat(std::shared_ptr<Host> of, const Output& output)
      : host(std::move(of)),
        name(host->new_token()),
        output(output),
        keeper(host->expect("keeper", name)),
        out(host->executor, open_pipe("out"), sink(output, output->out)),
        err(host->executor, open_pipe("err"), sink(output, output->err)) {}
  ~Seat() {
    for (const char* stream : {"out", "err"}) unlink(path_of(stream).c_str());
  }
  Seat(const Seat&) = delete;
  Seat& operator=(const Seat&) = delete;

  std::string path_of(const char* stream) const { return host->inbound / (name + "." + stream); }
  int open_pipe(const char* stream) const {
    mkfifo(path_of(stream).c_str(), 0600);
    return open(path_of(stream).c_str(), O_RDWR | O_CLOEXEC);
  }

  std::shared_ptr<Host> host;
  std::string name;
  Output output;
  std::shared_ptr<Host::Slot> keeper;
  Drain out;
  Drain err;
};

class LocalKernel : public Kernel {
 public:
  LocalKernel(std::shared_ptr<Seat> seat, double count)
      : Kernel(seat->output),
        seat_(std::move(seat)),
        host_(*seat_->host),
        token_(host_.new_token()),
        connection_(jupyter::new_connection(host_.sockets / token_)),
        kernel_(host_.expect("kernel", token_)),
        checkpoint_(host_.expect("checkpoint", token_)),
        count_(count) {}
  ~LocalKernel() override {
    ended_.request_stop();
    if (kernel_->link) kernel_->link->kill_group();
    for (const char* suffix : {"-1", "-2", "-3", "-4", "-5", ".json"})
      unlink((host_.sockets / (token_ + suffix)).c_str());
  }
  LocalKernel(const LocalKernel&) = delete;
  LocalKernel& operator=(const LocalKernel&) = delete;

  json::object order(const char* verb) const {
    return {{"do", verb},
            {"token", token_},
            {"connection", connection_},
            {"session", seat_->name},
            {"stdout", seat_->path_of("out")},
            {"stderr", seat_->path_of("err")}};
  }

  Task<bool> connect(Budget budget) {
    // A keeper ends only when it is told to, so a kernel that dies before it connects shows only by its silence.
    const bool arrived = co_await host_.wait(*kernel_, 0, budget);
    if (!arrived) co_return false;
    spawn(host_.executor, watch(kernel_->link, {.stop = ended_.get_token()}));
    for (;;) {
      if (auto wire = jupyter::connect_by_zmq(host_.executor, connection_, client.receiver())) {
        client.attach(std::move(wire));
        co_return co_await client.greet(budget);
      }
      if (client.is_lost() || budget.spent()) co_return false;
      co_await sleep_out(budget.within(std::chrono::milliseconds(10)));
    }
  }

  bool is_stock() const override { return flag_at(kernel_->link->hello, "stock"); }
  void interrupt() override { kernel_->link->interrupt(); }
  void catch_up() override {
    seat_->out.catch_up();
    seat_->err.catch_up();
    if (kernel_->link && kernel_->link->has_ended()) client.lose();
  }
  void after_call() override {
    ++count_;
    if (!is_stock()) host_.warm_up();
  }
  std::string cause_of_death() override {
    const std::string reason = host_.take_reason_for_kill();
    return reason.empty() ? "it crashed or was killed" : reason;
  }

  Task<Copy> restore() override {
    if (!client.is_lost()) co_await await_checkpoint(kForkTime);
    kernel_->link->kill_group();
    co_await await_checkpoint(std::chrono::seconds(1));
    co_return co_await wake("resume", seat_);
  }

  Task<Copy> branch(Output output) override {
    co_await await_checkpoint(kForkTime);
    if (count_ > 0 || is_stock()) co_return co_await wake("copy", std::make_shared<Seat>(seat_->host, output));
    Copy copy;
    copy.kernel = co_await start_local_kernel(seat_->host, false, output, Budget().within(kForkTime));
    co_return copy;
  }

 private:
  Task<> watch(std::shared_ptr<Link> link, Budget life) {
    while (!life.spent() && !link->has_ended()) co_await link->process.wait(life);
    if (!life.spent()) client.lose();
  }

  // The checkpoint of the last call may still be on its way.
  Task<> await_checkpoint(Clock::duration patience) {
    if (count_ > 0 && !is_stock()) co_await host_.wait(*checkpoint_, count_, Budget().within(patience));
  }

  Task<Copy> wake(const char* verb, std::shared_ptr<Seat> seat) {
    Copy copy;
    const std::shared_ptr<Link> checkpoint = checkpoint_->link;
    if (!checkpoint || checkpoint->has_ended()) co_return copy;
    auto next = std::make_unique<LocalKernel>(std::move(seat), checkpoint->count());
    const Budget budget = Budget().within(kForkTime);
    co_await checkpoint->stream.write(to_json(next->order(verb)) + "\n", budget);
    const bool connected = co_await next->connect(budget);
    if (!connected) co_return copy;
    if (checkpoint->count() < count_) {
      copy.shortfall = fmt::format(" The last {} finished call(s) had no checkpoint yet, so run them again.",
                                   count_ - checkpoint->count());
    }
    const std::vector<std::string> lacks = strings_of(array_at(next->kernel_->link->hello, "lacks"));
    if (!lacks.empty()) copy.shortfall += fmt::format(" Not carried over: {}.", join(lacks, "; "));
    copy.kernel = std::move(next);
    co_return copy;
  }

  std::shared_ptr<Seat> seat_;
  Host& host_;
  std::string token_;
  json::object connection_;
  std::shared_ptr<Host::Slot> kernel_;
  std::shared_ptr<Host::Slot> checkpoint_;
  double count_;  // Of the calls that its state comes from.
  std::stop_source ended_;
};

}  // namespace

Task<std::unique_ptr<Kernel>> start_local_kernel(std::shared_ptr<Host> host, bool stock, Output output, Budget budget) {
  auto kernel = std::make_unique<LocalKernel>(std::make_shared<Seat>(host, output), 0);
  json::object order = kernel->order("start");
  order["stock"] = stock;
  co_await host->order_template(std::move(order), budget);
  const bool connected = co_await kernel->connect(budget.within(std::chrono::seconds(60)));
  kernel->catch_up();
  const std::string printed = output->err.text(2000);
  *output = jupyter::Output();
  if (connected) co_return kernel;
  budget.throw_if_spent();
  fail(Fault::engine_lost, "The Sage session did not start: {}. Run `reckon doctor`. It printed: {}",
       kernel->cause_of_death(), printed);
}

}  // namespace reckon::sage
