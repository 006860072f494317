// Messages of the Jupyter kernel protocol, version 5, and what carries them.
#pragma once

#include <functional>

#include "base/json.h"

namespace reckon::jupyter {

struct Message {
  json::object header;
  json::object parent;
  json::object metadata;
  json::object content;
};

class Wire {
 public:
  using Receiver = std::function<void(const Message&)>;  // Gets what comes on the shell and IOPub channels.

  virtual ~Wire() = default;
  virtual void send(const Message& request) = 0;  // On the shell channel. It never blocks.
};

}  // namespace reckon::jupyter
