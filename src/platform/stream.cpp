#include "platform/stream.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <boost/asio/posix/stream_descriptor.hpp>

namespace reckon {
namespace {

using Descriptor = asio::posix::stream_descriptor;
constexpr size_t kChunk = 65536;

Task<> pump(std::shared_ptr<Stream> stream, std::function<void(std::string_view)> sink, Budget life) {
  for (co_await stream->wait(life); !life.spent();) {
    const std::optional<std::string> bytes = stream->take();
    if (!bytes) co_return;
    sink(*bytes);
    co_await stream->wait(life);
  }
}

}  // namespace

struct Stream::State : std::enable_shared_from_this<State> {
  State(const Executor& executor, int number) : descriptor(executor, number) {}

  Task<> wait(Descriptor::wait_type type, Budget budget) {
    const size_t way = type == Descriptor::wait_read ? 0 : 1;
    if (!std::exchange(waiting.at(way), true)) {
      descriptor.async_wait(type, [self = shared_from_this(), way](const boost::system::error_code&) {
        self->waiting.at(way) = false;
        self->changed.at(way).notify_all();
      });
    }
    return changed.at(way).wait(std::move(budget));
  }

  Descriptor descriptor;
  std::array<bool, 2> waiting{};
  std::array<Condition, 2> changed;
};

Stream::Stream(const Executor& executor, int descriptor) {
  if (descriptor < 0)
    fail(Fault::engine_lost, "Cannot open a channel to the engine: {}. Try again.", std::strerror(errno));
  fcntl(descriptor, F_SETFL, fcntl(descriptor, F_GETFL) | O_NONBLOCK);
  state_ = std::make_shared<State>(executor, descriptor);
}

Stream::~Stream() {
  boost::system::error_code ignored;
  state_->descriptor.close(ignored);
}

int Stream::descriptor() const { return state_->descriptor.native_handle(); }

bool Stream::is_readable() const {
  pollfd watch{descriptor(), POLLIN, 0};
  return poll(&watch, 1, 0) > 0;
}

bool Stream::peer_has_read_all() const {
  int unread = 0;
  return ioctl(descriptor(), TIOCOUTQ, &unread) == 0 && unread == 0;
}

Task<> Stream::wait(Budget budget) { co_await state_->wait(Descriptor::wait_read, std::move(budget)); }

std::optional<std::string> Stream::take() {
  static thread_local std::array<char, kChunk> chunk;
  const ssize_t got = read(descriptor(), chunk.data(), chunk.size());
  if (got > 0) return std::string(chunk.data(), static_cast<size_t>(got));
  return got < 0 && (errno == EAGAIN || errno == EINTR) ? std::optional<std::string>("") : std::nullopt;
}

Task<std::optional<std::string>> Stream::read_line(Budget budget) {
  while (unread_.find('\n') == std::string::npos) {
    const std::optional<std::string> bytes = take();
    if (!bytes || unread_.size() > kChunk || budget.spent()) co_return std::nullopt;
    unread_ += *bytes;
    if (bytes->empty()) co_await wait(budget);
  }
  std::string line = unread_.substr(0, unread_.find('\n'));
  unread_.erase(0, line.size() + 1);
  co_return line;
}

Task<bool> Stream::write(std::string bytes, Budget budget) {
  for (std::string_view left = bytes; !left.empty();) {
    const ssize_t written = ::write(descriptor(), left.data(), left.size());
    if (written < 0 && ((errno != EAGAIN && errno != EINTR) || budget.spent())) co_return false;
    if (written < 0) co_await state_->wait(Descriptor::wait_write, budget);
    left.remove_prefix(static_cast<size_t>(std::max<ssize_t>(written, 0)));
  }
  co_return true;
}

Drain::Drain(const Executor& executor, int descriptor, std::function<void(std::string_view)> sink)
    : stream_(std::make_shared<Stream>(executor, descriptor)), sink_(std::move(sink)) {
  spawn(executor, pump(stream_, sink_, {.stop = ended_.get_token()}));
}

void Drain::catch_up() {
  // A pipe holds at most a megabyte, and its writer may never stop.
  for (int round = 0; round < 16; ++round) {
    const std::string bytes = stream_->take().value_or("");
    if (bytes.empty()) return;
    sink_(bytes);
  }
}

}  // namespace reckon
