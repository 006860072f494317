#include "platform/warden/calls.h"

#include <fcntl.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <map>
#include <thread>

#include "platform/warden/fifo.h"

namespace reckon::warden {
namespace {

using Word = std::uint64_t;
constexpr Word kHere = static_cast<Word>(AT_FDCWD);

// One waiting thread. It gets exactly one of these replies.
struct Reply {
  int listener;
  std::uint64_t id;

  void send(int error, unsigned flags = 0) const {
    seccomp_notif_resp response{.id = id, .val = 0, .error = -error, .flags = flags};
    ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
  }
  bool is_awaited() const { return ioctl(listener, SECCOMP_IOCTL_NOTIF_ID_VALID, &id) == 0; }
  void outcome(long result) const { send(result < 0 ? errno : 0); }
  // Only where registers alone decide, since the code could change its memory once that has been read.
  void leave_to_the_kernel() const { send(0, SECCOMP_USER_NOTIF_FLAG_CONTINUE); }
  void file(const Descriptor& opened, int flags) const {
    seccomp_notif_addfd gift{.id = id,
                             .flags = SECCOMP_ADDFD_FLAG_SEND,
                             .srcfd = static_cast<unsigned>(opened.number()),
                             .newfd_flags = static_cast<unsigned>(flags & O_CLOEXEC)};
    if (!opened.is_open() || ioctl(listener, SECCOMP_IOCTL_NOTIF_ADDFD, &gift) < 0) send(errno);
  }
};

// Each method takes the arguments of the call's *at form.
class Call {
 public:
  Call(Reply reply, pid_t thread, const Rules& rules) : reply_(reply), target_(thread), rules_(rules) {}

  void open(Word start, Word path, int flags, mode_t mode) {
    if ((flags & O_PATH) != 0) return reply_.leave_to_the_kernel();  // It can neither read nor write.
    const std::string text = target_.text_at(path);
    const bool creates = (flags & O_CREAT) != 0;
    const bool must_be_new = creates && (flags & O_EXCL) != 0;
    Entry entry = target_.find(start, text, !must_be_new && ((flags & O_NOFOLLOW) == 0 || text.ends_with('/')));
    if (!entry.object.is_open()) {
      if (!creates) throw Refusal{ENOENT};
      prepare_to_make(entry);
      const Descriptor made(openat(entry.folder.number(), entry.spelling().c_str(), flags | O_EXCL | O_NOCTTY, mode));
      if (!made.is_open() && errno == EEXIST && !must_be_new) return open(start, path, flags, mode);
      return reply_.file(made, flags);
    }
    if (must_be_new) throw Refusal{EEXIST};
    require(entry.object.path(), (flags & (O_ACCMODE | O_TRUNC)) != O_RDONLY);
    if ((flags & O_TMPFILE) == O_TMPFILE) target_.adopt_umask();
    flags = (flags & ~(O_NOFOLLOW | O_CREAT)) | O_NOCTTY;
    if (entry.object.type() != S_IFIFO)
      return reply_.file(Descriptor(::open(entry.object.link().c_str(), flags, mode)), flags);
    std::thread([reply = reply_, target = target_, fifo = std::move(entry.object), flags] {
      bool is_first_try = true;  // An open that does not wait is not interrupted.
      const auto is_wanted = [&] {
        return std::exchange(is_first_try, false) || (reply.is_awaited() && !target.has_signal());
      };
      reply.file(open_fifo(fifo, flags, is_wanted), flags);
    }).detach();
  }

  void make_folder(Word start, Word path, mode_t mode) {
    const Entry entry = entry_at(start, path);
    prepare_to_make(entry);
    reply_.outcome(mkdirat(entry.folder.number(), entry.name.c_str(), mode));
  }

  void make_node(Word start, Word path, mode_t mode, dev_t device) {
    const Entry entry = entry_at(start, path);
    prepare_to_replace(entry);
    reply_.outcome(mknodat(entry.folder.number(), entry.spelling().c_str(), mode, device));
  }

  void remove(Word start, Word path, int flags) {
    const Entry entry = entry_at(start, path);
    if (!entry.object.is_open()) throw Refusal{ENOENT};
    require_movable(entry);
    reply_.outcome(unlinkat(entry.folder.number(), entry.spelling().c_str(), flags));
  }

  void rename(Word old_start, Word old_path, Word new_start, Word new_path, unsigned flags) {
    const Entry from = entry_at(old_start, old_path);
    const Entry to = entry_at(new_start, new_path);
    require_movable(from);
    require_movable(to);
    // A folder could carry hidden entries out of a place where they are allowed. On this error, programs copy instead.
    const auto is_folder = [](const Entry& entry) { return entry.object.is_open() && entry.object.type() == S_IFDIR; };
    if ((is_folder(from) || is_folder(to)) && rules_.is_closed(from.path(), true) != rules_.is_closed(to.path(), true))
      throw Refusal{EXDEV};
    reply_.outcome(
        renameat2(from.folder.number(), from.spelling().c_str(), to.folder.number(), to.spelling().c_str(), flags));
  }

  void link(Word old_start, Word old_path, Word new_start, Word new_path, int flags) {
    const Descriptor from =
        writable(old_start, old_path, (flags & AT_SYMLINK_FOLLOW) != 0 ? flags : flags | AT_SYMLINK_NOFOLLOW);
    const Entry to = entry_at(new_start, new_path);
    prepare_to_replace(to);
    reply_.outcome(linkat(AT_FDCWD, from.link().c_str(), to.folder.number(), to.spelling().c_str(), AT_SYMLINK_FOLLOW));
  }

  void symlink(Word text, Word start, Word path) {
    const Entry entry = entry_at(start, path);
    prepare_to_replace(entry);
    reply_.outcome(symlinkat(target_.text_at(text).c_str(), entry.folder.number(), entry.spelling().c_str()));
  }

  void change_mode(Word start, Word path, mode_t mode) {
    reply_.outcome(chmod(writable(start, path, 0).link().c_str(), mode));
  }

  void change_mode_of_open(Word file, mode_t mode) { reply_.outcome(chmod(writable(file).link().c_str(), mode)); }

  void change_owner_of_open(Word file, uid_t user, gid_t group) {
    reply_.outcome(fchownat(writable(file).number(), "", user, group, AT_EMPTY_PATH));
  }

  void change_owner(Word start, Word path, uid_t user, gid_t group, int flags) {
    reply_.outcome(fchownat(writable(start, path, flags).number(), "", user, group, AT_EMPTY_PATH));
  }

  void change_times(Word start, Word path, Word given, int flags) {
    const Descriptor object = path == 0 ? writable(start) : writable(start, path, flags);
    std::array<timespec, 2> times{};
    if (given != 0) target_.copy(given, times.data(), sizeof times);
    reply_.outcome(utimensat(AT_FDCWD, object.link().c_str(), given != 0 ? times.data() : nullptr, 0));
  }

  void truncate(Word path, off_t size) { reply_.outcome(::truncate(writable(kHere, path, 0).link().c_str(), size)); }

  void bind(int socket, Word given, socklen_t size) {
    sockaddr_storage address{};  // Longer than any address, so a path in it ends.
    if (size >= sizeof address) throw Refusal{EINVAL};
    target_.copy(given, &address, size);
    const char* path = reinterpret_cast<const char*>(&address) + offsetof(sockaddr_un, sun_path);
    if (address.ss_family == AF_UNIX && *path != '\0') {
      const Entry entry = target_.find(AT_FDCWD, path, false);
      if (!entry.object.is_open()) prepare_to_replace(entry);
      checked(fchdir(target_.folder(AT_FDCWD).number()));
    }
    reply_.outcome(::bind(target_.socket(socket).number(), reinterpret_cast<const sockaddr*>(&address), size));
  }

 private:
  Entry entry_at(Word start, Word path) { return target_.find(start, target_.text_at(path), false); }

  void require(const std::filesystem::path& path, bool writing) const {
    if (is_of_the_warden(path) || !rules_.allows(path, writing)) throw Refusal{EACCES};
  }

  void require_movable(const Entry& entry) const {
    require(entry.path(), true);
    if (rules_.is_pinned(entry.path())) throw Refusal{EACCES};
  }

  void prepare_to_make(const Entry& entry) const {
    if (entry.object.is_open()) throw Refusal{EEXIST};
    require(entry.path(), true);
    target_.adopt_umask();
  }

  void prepare_to_replace(const Entry& entry) const {
    prepare_to_make(entry);
    require_movable(entry);
  }

  Descriptor writable(Word open_file) {
    Descriptor object = target_.folder(open_file);
    require(object.path(), true);
    return object;
  }

  Descriptor writable(Word start, Word path, int at_flags) {
    Descriptor object = target_.object(start, target_.text_at(path), at_flags);
    require(object.path(), true);
    return object;
  }

  Reply reply_;
  Target target_;
  const Rules& rules_;
};

using Args = const __u64*;
using Handler = void (*)(Call&, Args);

const std::map<int, Handler>& handlers() {
  static const std::map<int, Handler> by_number = [] {
    std::map<int, Handler> all = {
        {SCMP_SYS(open), [](Call& c, Args a) { c.open(kHere, a[0], a[1], a[2]); }},
        {SCMP_SYS(openat), [](Call& c, Args a) { c.open(a[0], a[1], a[2], a[3]); }},
        {SCMP_SYS(creat), [](Call& c, Args a) { c.open(kHere, a[0], O_CREAT | O_WRONLY | O_TRUNC, a[1]); }},
        {SCMP_SYS(mkdir), [](Call& c, Args a) { c.make_folder(kHere, a[0], a[1]); }},
        {SCMP_SYS(mkdirat), [](Call& c, Args a) { c.make_folder(a[0], a[1], a[2]); }},
        {SCMP_SYS(mknod), [](Call& c, Args a) { c.make_node(kHere, a[0], a[1], a[2]); }},
        {SCMP_SYS(mknodat), [](Call& c, Args a) { c.make_node(a[0], a[1], a[2], a[3]); }},
        {SCMP_SYS(unlink), [](Call& c, Args a) { c.remove(kHere, a[0], 0); }},
        {SCMP_SYS(rmdir), [](Call& c, Args a) { c.remove(kHere, a[0], AT_REMOVEDIR); }},
        {SCMP_SYS(unlinkat), [](Call& c, Args a) { c.remove(a[0], a[1], a[2]); }},
        {SCMP_SYS(rename), [](Call& c, Args a) { c.rename(kHere, a[0], kHere, a[1], 0); }},
        {SCMP_SYS(renameat), [](Call& c, Args a) { c.rename(a[0], a[1], a[2], a[3], 0); }},
        {SCMP_SYS(renameat2), [](Call& c, Args a) { c.rename(a[0], a[1], a[2], a[3], a[4]); }},
        {SCMP_SYS(link), [](Call& c, Args a) { c.link(kHere, a[0], kHere, a[1], 0); }},
        {SCMP_SYS(linkat), [](Call& c, Args a) { c.link(a[0], a[1], a[2], a[3], a[4]); }},
        {SCMP_SYS(symlink), [](Call& c, Args a) { c.symlink(a[0], kHere, a[1]); }},
        {SCMP_SYS(symlinkat), [](Call& c, Args a) { c.symlink(a[0], a[1], a[2]); }},
        {SCMP_SYS(chmod), [](Call& c, Args a) { c.change_mode(kHere, a[0], a[1]); }},
        {SCMP_SYS(fchmodat), [](Call& c, Args a) { c.change_mode(a[0], a[1], a[2]); }},
        {SCMP_SYS(fchmod), [](Call& c, Args a) { c.change_mode_of_open(a[0], a[1]); }},
        {SCMP_SYS(fchown), [](Call& c, Args a) { c.change_owner_of_open(a[0], a[1], a[2]); }},
        {SCMP_SYS(chown), [](Call& c, Args a) { c.change_owner(kHere, a[0], a[1], a[2], 0); }},
        {SCMP_SYS(lchown), [](Call& c, Args a) { c.change_owner(kHere, a[0], a[1], a[2], AT_SYMLINK_NOFOLLOW); }},
        {SCMP_SYS(fchownat), [](Call& c, Args a) { c.change_owner(a[0], a[1], a[2], a[3], a[4]); }},
        {SCMP_SYS(utimensat), [](Call& c, Args a) { c.change_times(a[0], a[1], a[2], a[3]); }},
        {SCMP_SYS(truncate), [](Call& c, Args a) { c.truncate(a[0], a[1]); }},
        {SCMP_SYS(bind), [](Call& c, Args a) { c.bind(a[0], a[1], a[2]); }}};
    std::erase_if(all, [](const auto& entry) { return entry.first < 0; });  // Those that this architecture lacks.
    return all;
  }();
  return by_number;
}

}  // namespace

std::vector<int> calls_made_by_the_warden() {
  std::vector<int> numbers;
  for (const auto& entry : handlers()) numbers.push_back(entry.first);
  return numbers;
}

void answer(int listener, const seccomp_notif& request, const Rules& rules) {
  const Reply reply{listener, request.id};
  try {
    Call call(reply, static_cast<pid_t>(request.pid), rules);
    handlers().at(request.data.nr)(call, request.data.args);
  } catch (const Refusal& refusal) {
    reply.send(refusal.number);
  } catch (const std::exception&) {
    reply.send(ENOMEM);  // No memory, or no thread.
  }
}

}  // namespace reckon::warden
