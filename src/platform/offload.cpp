#include "platform/offload.h"

#include <malloc.h>

#include <boost/asio/post.hpp>
#include <boost/asio/this_coro.hpp>
#include <mutex>
#include <thread>

namespace reckon {
namespace {

// The thread may outlive the call and the loop, so it reaches the loop only through `executor`, under the lock.
struct Shared {
  std::mutex lock;
  std::optional<Executor> executor;
  std::exception_ptr error;
  bool done = false;  // Only on the loop.
  Condition changed;
};

}  // namespace

Task<> offload(std::function<void(std::stop_token)> work, Budget budget) {
  const auto shared = std::make_shared<Shared>();
  shared->executor = co_await asio::this_coro::executor;
  std::jthread thread([shared, own = std::move(work)](const std::stop_token& stop) {
    try {
      own(stop);
    } catch (...) {
      shared->error = std::current_exception();
    }
    const std::scoped_lock guard(shared->lock);
    if (!shared->executor) return;
    asio::post(*shared->executor, [shared] {
      shared->done = true;
      shared->changed.notify_all();
    });
  });
  while (!shared->done && !budget.spent()) co_await shared->changed.wait(budget);
  if (!shared->done) {
    thread.request_stop();
    thread.detach();
    const std::scoped_lock guard(shared->lock);
    shared->executor.reset();
    budget.throw_if_spent();
  }
  if (shared->error) std::rethrow_exception(shared->error);
}

Task<> offload_if(bool bulky, std::function<void()> work) {
  if (!bulky) co_return work();
  std::function<void(std::stop_token)> then_trim = [&work](const std::stop_token&) {
    work();
    malloc_trim(0);  // Otherwise each thread's heap keeps what it has freed.
  };
  const Budget unlimited;
  co_await offload(std::move(then_trim), unlimited);
}

}  // namespace reckon
