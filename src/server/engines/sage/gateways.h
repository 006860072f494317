// Sage kernels on Jupyter Server, Kernel Gateway or Enterprise Gateway, through their REST and WebSocket API.
#pragma once

#include <set>

#include "server/config/config.h"
#include "server/engines/sage/kernel.h"
#include "server/net/client.h"

namespace reckon::sage {

class Gateways {
 public:
  Gateways(Executor executor, const Config& config);  // Fails, with the line, on a bad URL or a missing token.

  bool empty() const { return gateways_.empty(); }
  // On the one with the fewest kernels, of those that answer.
  Task<std::unique_ptr<Kernel>> start_kernel(Output output, Budget budget);
  Task<> shut_down();  // Ends every kernel of ours.

  struct Gateway {
    net::Url url;
    std::string token;
    std::string kernel_name;
    std::set<std::string> kernels = {};  // Ours, until they are known to have ended.
    size_t starting = 0;
    size_t ending = 0;

    net::Request request(const std::string& method, const std::string& path) const;
    Task<> end_kernel(std::string id);
  };

 private:
  Task<std::vector<Gateway*>> by_load();

  Executor executor_;
  std::list<Gateway> gateways_;
};

}  // namespace reckon::sage
