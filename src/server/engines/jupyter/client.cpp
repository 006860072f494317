#include "server/engines/jupyter/client.h"

#include "base/base64.h"
#include "base/memory.h"
#include "base/random_id.h"
#include "base/text.h"
#include "base/timestamp.h"

namespace reckon::jupyter {
namespace {

constexpr size_t kImageBytes = size_t{16} << 20U;

std::string without_colours(std::string_view text) {
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\x1B') {
      at = std::min(text.find('m', at), text.size());
    } else {
      plain += text[at];
    }
  }
  return plain;
}

// Our kernel sends only the user's lines. IPython sends whole frames, in which an arrow marks the line.
std::string users_lines(const json::array& traceback) {
  std::string lines;
  for (const std::string& entry : strings_of(traceback)) {
    const std::string frame = without_colours(entry);
    if (frame.starts_with("line ")) lines += "\n  " + frame;
    if (!trim(frame).starts_with("Cell ")) continue;
    for (const std::string& line : split(frame, '\n')) {
      if (line.starts_with('-') && line.find("> ") != std::string::npos)
        lines += "\n  line" + excerpt(line.substr(line.find("> ") + 1), 200);
    }
  }
  return lines;
}

}  // namespace

void Output::claim_memory() {
  constexpr size_t kKeptWithoutRoom = 65536;  // More than a result shows by default.
  const std::array texts = {&result, &latex, &out, &err, &error};
  size_t bytes = 0;
  for (const BoundedText* text : texts) bytes += text->size_kept();
  for (const std::string& image : images) bytes += image.size();
  if (!memory || memory->try_resize(kCopiesOfText * bytes)) return;
  for (BoundedText* text : texts) text->lower_limit(kKeptWithoutRoom);
  for (; images.size() > 1; images.pop_back()) ++images_left_out;
}

Wire::Receiver Client::receiver() {
  return [this](const Message& message) { receive(message); };
}

void Client::lose() {
  lost_ = true;
  changed_.notify_all();
}

std::string Client::send(std::string_view type, json::object content, json::object metadata) {
  static const std::string session = random_id();
  std::string id = random_id();
  if (type == "execute_request") request_ = id;
  wire_->send({{{"msg_id", id},
                {"msg_type", type},
                {"session", session},
                {"username", ""},
                {"date", timestamp()},
                {"version", "5.3"}},
               {},
               std::move(metadata),
               std::move(content)});
  return id;
}

Task<bool> Client::greet(Budget budget) {
  for (auto pause = std::chrono::milliseconds(100); !live_ && !lost_ && !budget.spent(); pause += pause / 2) {
    send("kernel_info_request", json::object(), json::object());
    const Budget round = budget.within(pause);
    while (!live_ && !lost_ && !round.spent()) co_await changed_.wait(round);
  }
  co_return live_ && !lost_;
}

void Client::execute(json::object content, json::object metadata) {
  begun_ = replied_ = idle_ = missed_ = false;
  probe_.clear();
  reply_.clear();
  content.insert({{"silent", false},
                  {"store_history", false},
                  {"user_expressions", json::object()},
                  {"allow_stdin", false},
                  {"stop_on_error", false}});
  send("execute_request", std::move(content), std::move(metadata));
}

void Client::probe() {
  if (!request_.empty() && !is_done()) probe_ = send("kernel_info_request", {}, {});
}

Task<bool> Client::wait(Budget budget, bool only_begun) {
  const auto reached = [this, only_begun] { return is_done() || (only_begun && begun_); };
  while (!reached() && !lost_ && !budget.spent()) co_await changed_.wait(budget);
  co_return reached();
}

void Client::take_data(const json::object& data, bool is_result) {
  std::string encoded(string_at(data, "image/png"));
  std::erase(encoded, '\n');
  const std::string png = from_base64(encoded).value_or("");
  if (png.starts_with("\x89PNG")) {
    size_t bytes = png.size();
    for (const std::string& image : output_->images) bytes += image.size();
    if (bytes <= kImageBytes) output_->images.push_back(png);
    output_->images_left_out += bytes <= kImageBytes ? 0 : 1;
  }
  if (is_result) {
    output_->result.append(string_at(data, "text/plain"));
    output_->latex.append(string_at(data, "text/latex"));
  } else if (png.empty() && data.contains("text/plain")) {
    output_->out.append(std::string(string_at(data, "text/plain")) + "\n");
  }
}

void Client::receive(const Message& message) {
  const std::string_view type = string_at(message.header, "msg_type");
  const std::string_view parent = string_at(message.parent, "msg_id");
  const json::object& content = message.content;
  const bool is_idle = type == "status" && string_at(content, "execution_state") == "idle";
  live_ |= is_idle && !parent.empty();
  if (type == "stream")
    (string_at(content, "name") == "stderr" ? output_->err : output_->out).append(string_at(content, "text"));
  if (type == "display_data") take_data(object_at(content, "data"), false);
  if (is_idle && !probe_.empty() && parent == probe_ && !is_done()) missed_ = replied_ = idle_ = true;
  if (!request_.empty() && parent == request_) {
    begun_ = true;
    idle_ |= is_idle;
    if (type == "execute_result") take_data(object_at(content, "data"), true);
    if (type == "execute_reply") {
      replied_ = true;
      reply_ = content;
      for (const json::value& page : array_at(content, "payload")) {
        if (page.is_object())
          output_->result.append(without_colours(string_at(object_at(page.get_object(), "data"), "text/plain")));
      }
    }
    if ((type == "error" || type == "execute_reply") && content.contains("ename") && output_->error.size() == 0) {
      const std::string_view value = string_at(content, "evalue");
      output_->error.append(fmt::format("{}{}{}{}", string_at(content, "ename"), value.empty() ? "" : ": ", value,
                                        users_lines(array_at(content, "traceback"))));
    }
  }
  output_->claim_memory();
  changed_.notify_all();
}

}  // namespace reckon::jupyter
