#include "server/engines/jupyter/zmq_wire.h"

#include <fcntl.h>
#include <zmq.h>

#include <array>

#include "base/random_id.h"
#include "platform/late_library.h"
#include "platform/local_socket.h"
#include "platform/stream.h"
#include "server/crypto/digest.h"

#define RECKON_ZMQ(name) RECKON_LATE(RECKON_ZMQ_FILE, name)

namespace reckon::jupyter {
namespace {

constexpr std::string_view kDelimiter = "<IDS|MSG>";
constexpr std::int64_t kLargestFrame = std::int64_t{64} << 20U;
constexpr int kMessagesInOneTurn = 64;

class Socket {
 public:
  Socket(const Executor& executor, int type, HeldSocket held) : held_(std::move(held)) {
    static void* const context = RECKON_ZMQ(zmq_ctx_new)();
    socket_.reset(RECKON_ZMQ(zmq_socket)(context, type));
    if (!socket_)
      fail(Fault::engine_lost, "Cannot open a socket: {}. Stop a session.", RECKON_ZMQ(zmq_strerror)(errno));
    set(ZMQ_LINGER, 0);
    set(ZMQ_RECONNECT_IVL, -1);
    set(ZMQ_MAXMSGSIZE, kLargestFrame);
    if (type == ZMQ_SUB) RECKON_ZMQ(zmq_setsockopt)(socket_.get(), ZMQ_SUBSCRIBE, "", 0);
    RECKON_ZMQ(zmq_connect)(socket_.get(), ("ipc://" + held_.path()).c_str());
    signals = std::make_unique<Stream>(executor, fcntl(get(ZMQ_FD), F_DUPFD_CLOEXEC, 3));
  }

  bool has_input() { return (get(ZMQ_EVENTS) & ZMQ_POLLIN) != 0; }

  void send(const std::vector<std::string>& frames) {
    for (const std::string& frame : frames) {
      RECKON_ZMQ(zmq_send)
      (socket_.get(), frame.data(), frame.size(), ZMQ_DONTWAIT | (&frame == &frames.back() ? 0 : ZMQ_SNDMORE));
    }
  }

  std::vector<std::string> receive() {
    std::vector<std::string> frames;
    zmq_msg_t frame;
    RECKON_ZMQ(zmq_msg_init)(&frame);
    for (bool more = true; more && RECKON_ZMQ(zmq_msg_recv)(&frame, socket_.get(), ZMQ_DONTWAIT) >= 0;
         more = RECKON_ZMQ(zmq_msg_more)(&frame) != 0) {
      frames.emplace_back(static_cast<const char*>(RECKON_ZMQ(zmq_msg_data)(&frame)), RECKON_ZMQ(zmq_msg_size)(&frame));
    }
    RECKON_ZMQ(zmq_msg_close)(&frame);
    return frames;
  }

  std::unique_ptr<Stream> signals;  // Readable when has_input() may have changed. Any use of the socket resets it.

 private:
  template <typename Value>
  void set(int option, Value value) {
    RECKON_ZMQ(zmq_setsockopt)(socket_.get(), option, &value, sizeof value);
  }
  int get(int option) {
    int value = 0;
    size_t size = sizeof value;
    RECKON_ZMQ(zmq_getsockopt)(socket_.get(), option, &value, &size);
    return value;
  }

  HeldSocket held_;  // The sandbox can write where the socket is, so its name could become a link.
  std::unique_ptr<void, int (*)(void*)> socket_{nullptr, RECKON_ZMQ(zmq_close)};
};

std::string signature(const std::string& key, const std::string* parts) {
  return to_hex(hmac_sha256(key, parts[0] + parts[1] + parts[2] + parts[3]));
}

void deliver(const std::vector<std::string>& frames, const std::string& key, const Wire::Receiver& receiver) {
  const auto start = std::ranges::find(frames, kDelimiter);
  if (frames.end() - start < 6 || !same_secret(start[1], signature(key, &start[2]))) return;
  std::array<json::object, 4> parts;
  try {
    for (long i = 0; i < 4; ++i) parts.at(i) = std::move(parse_json(start[2 + i]).as_object());
  } catch (const std::exception&) {
    return;
  }
  receiver({std::move(parts[0]), std::move(parts[1]), std::move(parts[2]), std::move(parts[3])});
}

Task<> listen(std::shared_ptr<Socket> socket, std::string key, Wire::Receiver receiver, Budget life) {
  for (int taken = 1; !life.spent(); ++taken) {
    if (!socket->has_input()) {
      co_await socket->signals->wait(life);
      continue;
    }
    deliver(socket->receive(), key, receiver);
    if (taken % kMessagesInOneTurn == 0) co_await give_way();
  }
}

class ZmqWire : public Wire {
 public:
  ZmqWire(const Executor& executor, HeldSocket shell, HeldSocket iopub, std::string key, Receiver receiver)
      : shell_(std::make_shared<Socket>(executor, ZMQ_DEALER, std::move(shell))),
        key_(std::move(key)),
        receiver_(std::move(receiver)) {
    for (const auto& socket : {shell_, std::make_shared<Socket>(executor, ZMQ_SUB, std::move(iopub))}) {
      spawn(executor, listen(socket, key_, receiver_, {.stop = ended_.get_token()}));
    }
  }
  ~ZmqWire() override { ended_.request_stop(); }
  ZmqWire(const ZmqWire&) = delete;
  ZmqWire& operator=(const ZmqWire&) = delete;

  void send(const Message& request) override {
    std::vector<std::string> frames = {std::string(kDelimiter),   "",
                                       to_json(request.header),   "{}",
                                       to_json(request.metadata), to_json(request.content)};
    frames[1] = signature(key_, &frames[2]);
    shell_->send(frames);
    while (shell_->has_input()) deliver(shell_->receive(), key_, receiver_);
  }

 private:
  std::shared_ptr<Socket> shell_;
  std::string key_;
  Receiver receiver_;
  std::stop_source ended_;
};

}  // namespace

json::object new_connection(const std::filesystem::path& prefix) {
  return {{"transport", "ipc"}, {"ip", prefix.string()}, {"key", random_id()}, {"signature_scheme", "hmac-sha256"},
          {"shell_port", 1},    {"iopub_port", 2},       {"stdin_port", 3},    {"control_port", 4},
          {"hb_port", 5}};
}

std::unique_ptr<Wire> connect_by_zmq(const Executor& executor, const json::object& connection,
                                     Wire::Receiver receiver) {
  const auto hold = [&connection](const char* port) {
    return HeldSocket(fmt::format("{}-{}", string_at(connection, "ip"), number_at(connection, port, 0)));
  };
  HeldSocket shell = hold("shell_port");
  HeldSocket iopub = hold("iopub_port");
  if (!shell.is_held() || !iopub.is_held()) return nullptr;
  return std::make_unique<ZmqWire>(executor, std::move(shell), std::move(iopub),
                                   std::string(string_at(connection, "key")), std::move(receiver));
}

}  // namespace reckon::jupyter
