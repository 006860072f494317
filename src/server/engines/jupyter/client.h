// A client of one Jupyter kernel, over any wire. It runs one request at a time.
#pragma once

#include <memory>

#include "base/allowance.h"
#include "base/bounded_text.h"
#include "server/engines/jupyter/message.h"

namespace reckon::jupyter {

// What a kernel has put out since it was last taken.
struct Output {
  BoundedText result;
  BoundedText latex;
  BoundedText out;
  BoundedText err;
  BoundedText error;                // "Name: message", and then the user's lines.
  std::vector<std::string> images;  // PNG, together at most 16 MiB.
  size_t images_left_out = 0;
  std::shared_ptr<Claim> memory;  // That of the call that is running.

  void claim_memory();  // For what has been added. If there is none, less is kept from then on.
};

class Client {
 public:
  explicit Client(std::shared_ptr<Output> output) : output_(std::move(output)) {}

  Wire::Receiver receiver();  // For the wire that attach() then takes.
  void attach(std::unique_ptr<Wire> wire) { wire_ = std::move(wire); }
  void lose();  // The kernel has gone.
  bool is_lost() const { return lost_; }

  Task<bool> greet(Budget budget);  // Until IOPub is live, since it drops whatever comes before.
  void execute(json::object content, json::object metadata = {});
  void probe();  // Asks for a reply that comes after the running request's, in case that one was lost on the way.
  bool has_begun() const { return begun_; }
  bool is_done() const { return replied_ && idle_; }
  bool missed_output() const { return missed_; }
  const json::object& reply() const { return reply_; }
  // Until the request is done, or with `only_begun` has begun. False if the budget is spent or the kernel is lost.
  Task<bool> wait(Budget budget, bool only_begun = false);

 private:
  std::string send(std::string_view type, json::object content, json::object metadata);
  void receive(const Message& message);
  void take_data(const json::object& data, bool is_result);

  std::shared_ptr<Output> output_;
  std::string request_;
  std::string probe_;
  json::object reply_;
  bool live_ = false;
  bool begun_ = false;
  bool replied_ = false;
  bool idle_ = false;
  bool missed_ = false;
  bool lost_ = false;
  Condition changed_;
  std::unique_ptr<Wire> wire_;
};

}  // namespace reckon::jupyter
