#include "server/engines/sage/gateways.h"

#include "base/environment.h"
#include "base/log.h"
#include "base/text.h"
#include "server/engines/sage/remote_kernel.h"

namespace reckon::sage {
namespace {

using Gateway = Gateways::Gateway;
constexpr auto kPatience = std::chrono::seconds(5);

// Adds one until it is dropped.
std::unique_ptr<size_t, void (*)(size_t*)> counted_in(size_t& count) {
  ++count;
  return {&count, [](size_t* own) { --*own; }};
}

// Runs the tasks side by side.
Task<> all_of(Executor executor, std::vector<Task<>> tasks) {
  size_t unfinished = tasks.size();
  Condition finished;
  const auto run = [&](Task<> task) -> Task<> {
    co_await std::move(task);
    --unfinished;
    finished.notify_all();
  };
  for (Task<>& task : tasks) spawn(executor, run(std::move(task)));
  while (unfinished > 0) co_await finished.wait();
}

// A gateway may forbid listing its kernels. Then only ours are counted.
Task<> measure(Gateway& gateway, std::map<Gateway*, size_t>& others) {
  try {
    const net::Reply reply = co_await net::fetch(gateway.request("GET", "/api/kernels"), Budget().within(kPatience));
    if (reply.status != 200 && reply.status != 403) fail(Fault::engine_lost, "It answered {}.", reply.status);
    const size_t all = reply.status == 200 ? parse_json(reply.body).as_array().size() : 0;
    others[&gateway] = all - std::min(all, gateway.kernels.size());
  } catch (const std::exception& error) {
    log_line(fmt::format("the gateway {} is passed over: {}", gateway.url.authority, error.what()));
  }
}

Task<std::string> create_kernel(Gateway& gateway, Budget budget) {
  net::Request request = gateway.request("POST", "/api/kernels");
  request.body = to_json(json::object{{"name", gateway.kernel_name}});
  const auto under_way = counted_in(gateway.starting);
  const net::Reply reply = co_await net::fetch(request, budget);
  const json::value kernel = reply.status == 201 ? parse_json(reply.body) : json::value();
  std::string id(kernel.is_object() ? string_at(kernel.get_object(), "id") : "");
  if (id.empty() || id.find_first_not_of("0123456789abcdefABCDEF-") != std::string::npos) {
    fail(Fault::engine_lost, "{} answered {}; check its token and kernel_name.", gateway.url.authority, reply.status);
  }
  gateway.kernels.insert(id);
  co_return id;
}

}  // namespace

net::Request Gateway::request(const std::string& method, const std::string& path) const {
  net::Request made{.method = method, .url = url};
  made.url.path += path;
  made.headers["Content-Type"] = "application/json";
  if (!token.empty()) made.headers["Authorization"] = "token " + token;
  return made;
}

Task<> Gateway::end_kernel(std::string id) {
  const auto under_way = counted_in(ending);
  try {
    // A gateway answers 500 while it restarts a kernel that has crashed.
    for (const Budget patience = Budget().within(2 * kPatience);;) {
      const net::Reply reply = co_await net::fetch(request("DELETE", "/api/kernels/" + id), patience);
      if (reply.status / 100 == 2 || reply.status == 404) break;
      if (reply.status < 500) fail(Fault::engine_lost, "Its gateway answered {}.", reply.status);
      co_await sleep_out(patience.within(std::chrono::milliseconds(500)));
      patience.throw_if_spent();
    }
    kernels.erase(id);
  } catch (const Failure& failure) {
    log_line(fmt::format("kernel {} may still be running: {}", id, failure.what()));
  }
}

Gateways::Gateways(Executor executor, const Config& config) : executor_(std::move(executor)) {
  for (const Config::Gateway& given : config.sage.gateways) {
    auto url = net::parse_url(given.url);
    if (!url || !url->is_web() || url->has_user || !url->query.empty()) {
      config.refuse("sage.gateways",
                    "a gateway's url is as https://host:8888, and its token is in the variable that token_env names.");
    }
    if (!given.token_env.empty() && environment(given.token_env).empty()) {
      config.refuse("sage.gateways", fmt::format("the variable {} is not set.", excerpt(given.token_env)));
    }
    if (url->path.ends_with('/')) url->path.pop_back();
    gateways_.push_back({*url, std::string(trim(environment(given.token_env))), given.kernel_name});
  }
}

Task<std::vector<Gateway*>> Gateways::by_load() {
  std::map<Gateway*, size_t> others;
  std::vector<Task<>> probes;
  for (Gateway& gateway : gateways_) probes.push_back(measure(gateway, others));
  co_await all_of(executor_, std::move(probes));
  std::vector<Gateway*> healthy;
  for (Gateway& gateway : gateways_) {
    if (others.contains(&gateway)) healthy.push_back(&gateway);
  }
  std::ranges::stable_sort(healthy, {}, [&others](Gateway* gateway) {
    return others[gateway] + gateway->kernels.size() + gateway->starting;
  });
  co_return healthy;
}

Task<std::unique_ptr<Kernel>> Gateways::start_kernel(Output output, Budget budget) {
  const std::vector<Gateway*> healthy = co_await by_load();
  std::string problem = "None answers.";
  for (Gateway* gateway : healthy) {
    budget.throw_if_spent();
    try {
      const std::string id = co_await create_kernel(*gateway, budget);
      co_return co_await connect_remote_kernel(executor_, *gateway, id, output, budget);
    } catch (const Failure& failure) {
      problem = failure.what();
    }
  }
  fail(Fault::engine_lost, "No gateway could start a Sage kernel. {} Try again later.", problem);
}

Task<> Gateways::shut_down() {
  std::vector<Task<>> endings;
  for (Gateway& gateway : gateways_) {
    for (const std::string& id : gateway.kernels) endings.push_back(gateway.end_kernel(id));
  }
  co_await all_of(executor_, std::move(endings));
  // A kernel that was dropped ends itself in the background, and needs its gateway until then.
  constexpr auto kBetweenLooks = std::chrono::milliseconds(10);
  for (const Gateway& gateway : gateways_) {
    while (gateway.ending > 0) {
      const Budget pause = Budget().within(kBetweenLooks);
      co_await sleep_out(pause);
    }
  }
}

}  // namespace reckon::sage
