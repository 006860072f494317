#pragma once

#include "base/async.h"
#include "base/json.h"

namespace reckon::mcp {

// Sends progress for one request, every five seconds and whenever its tool reports any, until this object is gone.
class Progress {
 public:
  using Report = std::function<void(double done, double total)>;

  // With a null token it sends nothing.
  Progress(const Executor& executor, json::value token, std::function<void(std::string line)> notify);
  ~Progress() { ended_.request_stop(); }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  const Report& reporter() const { return report_; }  // A copy may outlive this object.

 private:
  std::stop_source ended_{std::nostopstate};
  Report report_ = [](double, double) {};
};

}  // namespace reckon::mcp
