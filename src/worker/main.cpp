// reckon-worker: answers one JSON line with one JSON line, confined. With --draw it becomes a confined gnuplot,
// with --fonts a confined fc-match, and with --rasterize a confined rsvg-convert. With --with-z3 it loads Z3 before it
// confines itself.
#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>

#include "base/failure.h"
#include "math/arith/attempt.h"
#include "math/arith/z3.h"
#include "platform/confine.h"
#include "platform/forked.h"
#include "platform/frame.h"
#include "worker/catalog.h"
#include "worker/requests.h"
#include "worker/shared_state.h"

namespace reckon {
namespace {

// Libraries keep caches and leak a little. A worker that has grown this large gives way to a new one.
bool has_grown_large() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss > 300L * 1024;
}

LastWords last_words(int channel) {
  const auto line = [](wire::Reply reply) { return framed(to_json(wire::encode_reply(std::move(reply)))); };
  return {channel, line({.retry_isolated = true}), line({.error = memory_failure(), .retiring = true}),
          line({.error = bug_failure("a method crashed"), .retiring = true})};
}

class LineReader {
 public:
  explicit LineReader(int descriptor) : descriptor_(descriptor) {}

  std::optional<std::string> next() {
    size_t end = unread_.find('\n');
    while (end == std::string::npos) {
      const size_t searched = unread_.size();
      if (!read_more()) return unread_.empty() ? std::nullopt : std::optional(std::exchange(unread_, {}));
      end = unread_.find('\n', searched);
    }
    std::string line = std::exchange(unread_, unread_.substr(end + 1));
    line.resize(end);
    return line;
  }

 private:
  // Asleep in read, the worker would be woken in vain each time that the server takes a reply from the same socket.
  bool read_more() {
    pollfd watch{descriptor_, POLLIN, 0};
    poll(&watch, 1, -1);
    static std::array<char, kLongestBareLine> chunk;
    const ssize_t got = read(descriptor_, chunk.data(), chunk.size());
    if (got > 0) unread_.append(chunk.data(), static_cast<size_t>(got));
    return got > 0 || (got < 0 && errno == EINTR);
  }

  int descriptor_;
  std::string unread_;
};

int serve() {
  // The protocol gets a descriptor of its own, since libraries print to standard output.
  const int channel = dup(STDOUT_FILENO);
  LineReader requests(dup(STDIN_FILENO));
  const int nowhere = open("/dev/null", O_RDWR);
  dup2(nowhere, STDIN_FILENO);
  dup2(nowhere, STDOUT_FILENO);
  close(nowhere);
  arm_fuse(last_words(channel));
  watch_allocations();
  std::optional<Failure> unconfined;
  try {
    confine_to_computing();
  } catch (const Failure& failure) {
    unconfined = failure;
  }

  catalog();  // While the server is still greeting its client.
  while (const std::optional<std::string> line = requests.next()) {
    json::value request = parse_json(*line, 4 * kMaxJsonDepth);
    wire::Reply reply = unconfined ? wire::Reply{.error = unconfined} : reply_to(std::move(request.as_object()));
    reply.retiring |= has_grown_large();
    if (!write_all(channel, framed(to_json(wire::encode_reply(std::move(reply)))))) break;
  }
  _exit(0);
}

}  // namespace
}  // namespace reckon

int main(int argc, char** argv) {
  try {
    if (argc == 2 && std::string_view(argv[1]) == "--draw") reckon::run_confined_reader({"/usr/bin/gnuplot", "-d"});
    if (argc == 2 && std::string_view(argv[1]) == "--fonts")
      reckon::run_confined_reader(
          {"/usr/bin/fc-match", "--sort", "--format=%{fontformat} %{charset}\n", "DejaVu Sans"});
    if (argc == 2 && std::string_view(argv[1]) == "--rasterize") {
      reckon::run_confined_reader(
          {"/usr/bin/rsvg-convert", "--width=900", "--height=900", "--keep-aspect-ratio", "--background-color=white"});
    }
    if (argc == 2 && std::string_view(argv[1]) == "--with-z3") reckon::load_z3();
    return reckon::serve();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "reckon-worker: %s\n", error.what());
    return 1;
  }
}
