#include "server/engines/sage/remote_kernel.h"

#include <deque>

#include "base/random_id.h"
#include "base/text.h"

namespace reckon::sage {
namespace {

using Gateway = Gateways::Gateway;
constexpr auto kResumeTime = std::chrono::seconds(15);
constexpr auto kRequestTime = std::chrono::seconds(10);

// The WebSocket of one kernel. A gateway keeps what the kernel says while it is down, and replays that to a
// connection with the same session_id.
struct Channel {
  Gateway& gateway;
  std::string path;
  jupyter::Client* client;  // Null once the kernel has been dropped.
  std::string session = random_id();
  std::shared_ptr<net::WebSocket> socket = {};
  std::deque<std::string> unsent = {};
  std::string fate = {};
  Condition changed = {};

  void lose(const std::string& why) {
    if (fate.empty()) fate = why;
    if (client != nullptr) client->lose();
    if (socket) socket->close();
    changed.notify_all();
  }

  void deliver(const std::string& text) {
    json::object message;
    try {
      message = std::move(parse_json(text).as_object());
    } catch (const std::exception&) {
      return;  // One with binary buffers, as a widget sends.
    }
    // The gateway restarts a kernel that dies, with none of its variables.
    if (is_word_of(string_at(object_at(message, "content"), "execution_state"), "restarting dead"))
      lose("it crashed or was killed on its gateway");
    if (client == nullptr) return;
    client->receiver()(
        {object_at(message, "header"), object_at(message, "parent_header"), {}, object_at(message, "content")});
  }

  Task<> open(Budget budget) {
    net::Request request = gateway.request("GET", path + "/channels");
    request.url.query = "session_id=" + session;
    request.largest_reply = size_t{64} << 20U;
    socket = co_await net::open_websocket(request, budget);
    changed.notify_all();
  }
};

Task<> read_on(std::shared_ptr<Channel> channel) {
  for (Budget patience; channel->fate.empty();) {
    if (const auto socket = channel->socket) {
      const std::optional<std::string> text = co_await socket->read();
      if (text) channel->deliver(*text);
      if (!text) std::exchange(channel->socket, nullptr)->close();
      patience = Budget().within(kResumeTime);
      continue;
    }
    try {
      co_await channel->open(patience);
      if (channel->client != nullptr) channel->client->probe();
      continue;
    } catch (const Failure&) {
      if (patience.spent())
        channel->lose(fmt::format("its gateway, {}, no longer answers for it", channel->gateway.url.authority));
    }
    co_await sleep_out(patience.within(std::chrono::milliseconds(300)));
  }
  if (channel->socket) channel->socket->close();
}

// A request is never sent twice: its code might run twice.
Task<> write_on(std::shared_ptr<Channel> channel) {
  while (channel->fate.empty()) {
    const std::shared_ptr<net::WebSocket> socket = channel->socket;
    if (!socket || channel->unsent.empty()) {
      co_await channel->changed.wait();
      continue;
    }
    std::string text = std::move(channel->unsent.front());
    channel->unsent.pop_front();
    co_await socket->write(std::move(text));
  }
}

class WebSocketWire : public jupyter::Wire {
 public:
  explicit WebSocketWire(std::shared_ptr<Channel> channel) : channel_(std::move(channel)) {}
  void send(const jupyter::Message& request) override {
    channel_->unsent.push_back(to_json(json::object{{"channel", "shell"},
                                                    {"header", request.header},
                                                    {"parent_header", request.parent},
                                                    {"metadata", request.metadata},
                                                    {"content", request.content}}));
    channel_->changed.notify_all();
  }

 private:
  std::shared_ptr<Channel> channel_;
};

Task<> post(net::Request request) { co_await net::fetch(std::move(request), Budget().within(kRequestTime)); }

class RemoteKernel : public Kernel {
 public:
  RemoteKernel(Executor executor, Gateway& gateway, std::string id, const Output& output)
      : Kernel(output),
        executor_(std::move(executor)),
        id_(std::move(id)),
        channel_(std::make_shared<Channel>(Channel{gateway, "/api/kernels/" + id_, &client})) {
    client.attach(std::make_unique<WebSocketWire>(channel_));
  }
  ~RemoteKernel() override {
    channel_->client = nullptr;
    channel_->lose("it was stopped");
    spawn(executor_, channel_->gateway.end_kernel(id_));
  }
  RemoteKernel(const RemoteKernel&) = delete;
  RemoteKernel& operator=(const RemoteKernel&) = delete;

  Task<> connect(Budget budget) {
    co_await channel_->open(budget);
    spawn(executor_, read_on(channel_));
    spawn(executor_, write_on(channel_));
    const bool live = co_await client.greet(budget);
    if (!live) fail(Fault::engine_lost, "The kernel on {} did not answer.", channel_->gateway.url.authority);
  }

  bool is_stock() const override { return true; }
  void interrupt() override {
    spawn(executor_, post(channel_->gateway.request("POST", channel_->path + "/interrupt")));
  }
  std::string cause_of_death() override { return channel_->fate; }
  std::string cause_of_silence() const override {
    return fmt::format("The code ignored the interrupt, or the gateway {} has stalled",
                       channel_->gateway.url.authority);
  }
  std::string caveat() const override {
    return fmt::format(
        "This session runs on the gateway {}, with its files, no checkpoints, and none of Reckon's sandbox.",
        channel_->gateway.url.authority);
  }

 private:
  Executor executor_;
  std::string id_;
  std::shared_ptr<Channel> channel_;
};

}  // namespace

Task<std::unique_ptr<Kernel>> connect_remote_kernel(Executor executor, Gateway& gateway, std::string id, Output output,
                                                    Budget budget) {
  auto kernel = std::make_unique<RemoteKernel>(executor, gateway, id, output);
  co_await kernel->connect(budget);
  co_return kernel;
}

}  // namespace reckon::sage
