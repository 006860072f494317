#include "server/tools/wolfram_tools.h"

#include "base/base64.h"
#include "base/text.h"
#include "server/engines/wolfram_text/characters.h"
#include "server/tools/sections.h"

namespace reckon {
namespace {

using mcp::ToolResult;
constexpr size_t kLargestPng = 700'000;

size_t big_endian(std::string_view bytes) {
  size_t number = 0;
  for (const char byte : bytes) number = number << 8U | static_cast<unsigned char>(byte);
  return number;
}

Task<std::string> as_png(BuiltinEngine& painter, std::string image, Budget budget) {
  if (image.find("<svg") == std::string::npos) {
    std::erase(image, '\n');
    std::string png = from_base64(image).value_or("");
    if (!png.starts_with("\x89PNG") || png.size() < 24)
      fail(Fault::unable, "The kernel gave no image. Run `reckon doctor --wolfram`.");
    if (png.size() <= kLargestPng) co_return png;
    image = fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}">)"
                        R"(<image width="{0}" height="{1}" href="data:image/png;base64,{2}"/></svg>)",
                        big_endian(png.substr(16, 4)), big_endian(png.substr(20, 4)), image);
  }
  co_return co_await painter.rasterize(std::string(trim(image)), budget.within(std::chrono::seconds(30)));
}

BoundedText standard(const BoundedText& text, bool has_escapes = false) {
  const std::string whole = text.text();
  if (text.is_cut(SIZE_MAX) && whole.find_first_of("\xEE\xEF") == std::string::npos) return text;
  BoundedText converted;
  converted.append(wolfram::in_standard_unicode(whole, has_escapes));
  return converted;
}

Task<ToolResult> evaluate(wolfram::Engine& engine, BuiltinEngine& painter, wolfram::Request request,
                          mcp::CallContext context) {
  const bool draws = request.evaluation.form == "image";
  const auto reply = std::make_shared<wolfram::Reply>();
  context.show_output([reply, room = context.room / 2] { return reply->out.text(room); });
  wolfram::Outcome outcome = co_await engine.evaluate(request, reply, context.budget);
  std::string png;
  if (draws && !outcome.failure) {
    if (reply->value.is_cut(SIZE_MAX)) fail(Fault::too_large, "The picture is over 8 MiB. Draw fewer points.");
    png = co_await as_png(painter, reply->value.text(), context.budget);
    reply->value.clear();
    reply->value.append("An image.");
  }
  if (outcome.failure) reply->value.append(std::string("Error: ") + outcome.failure->what());
  if (reply->value.text(context.room).find("-Graphics") != std::string::npos)
    outcome.notes.emplace_back("evaluate_image draws graphics, and form InputForm gives their data.");
  const std::string advice = request.owner.confinement.advice(reply->messages.text(4000));
  if (!advice.empty()) outcome.notes.push_back(advice);
  BoundedText notes;
  notes.append(join(outcome.notes, "\n"));
  const std::array texts = {standard(reply->value, request.evaluation.form == "InputForm"), standard(reply->messages),
                            standard(reply->out)};
  std::vector<Section> sections = {{"result", texts[0]}, {"messages", texts[1]}, {"stdout", texts[2]}};
  if (notes.size() > 0) sections.push_back({"notes", notes});
  ToolResult result = in_sections(sections, context.room);
  if (outcome.failure) {
    result.structured.value().erase("result");
    mark_failed(result, outcome.failure->fault(), outcome.failure->what());
  }
  if (!png.empty()) result.add_png(png);
  co_return result;
}

}  // namespace

wolfram::Request wolfram_request(const Config& config, const mcp::Caller& caller) {
  const Access access(config, caller);
  wolfram::Request request;
  request.owner = {caller.name, access.confinement("wolfram"),
                   static_cast<size_t>(access.limit(&Config::Role::max_sessions, INT32_MAX))};
  request.policy = {access.security(), access.security_section()};
  if (config.found && config.found->lines.contains("security")) request.policy.found_rules = config.found->security;
  request.evaluation.form = config.kernel.default_format;
  request.evaluation.timeout = static_cast<double>(access.limit(&Config::Role::timeout, config.kernel.timeout));
  request.evaluation.hard_timeout =
      static_cast<double>(access.limit(&Config::Role::hard_timeout, config.kernel.hard_timeout));
  return request;
}

void add_wolfram_tools(mcp::Server& server, wolfram::Engine& engine, BuiltinEngine& painter, const Config& config) {
  using mcp::Type;
  const auto runner = [&engine, &painter, &config](bool draws) {
    return [&engine, &painter, &config, draws](const json::object& args, const mcp::CallContext& context) {
      wolfram::Request request = wolfram_request(config, context.caller);
      request.evaluation.code = string_at(args, "expression");
      if (draws || args.contains("form")) request.evaluation.form = draws ? "image" : string_at(args, "form");
      if (!string_at(args, "session_id").empty()) request.session = string_at(args, "session_id");
      request.ends_session = flag_at(args, "end_session");
      return evaluate(engine, painter, std::move(request), context);
    };
  };
  const mcp::Parameter expression{"expression", Type::string,
                                  "Wolfram Language code. The last statement gives the value.", true};
  const mcp::Parameter session{"session_id", Type::string, "Any name, to keep definitions from call to call."};
  server.tools.push_back(
      {"evaluate",
       fmt::format(
           "Evaluates Wolfram Language on {}{}. Gives the value as text, then any messages and printed output. Results "
           "are not checked. Without session_id, no definition outlasts the call. Symbols for files, programs, the "
           "network and ToExpression are refused by default.",
           engine.profile().name, engine.profile().caution),
       {expression,
        {"form",
         Type::string,
         fmt::format("Default {}.", config.kernel.default_format),
         false,
         {"TeXForm", "OutputForm", "InputForm", "StandardForm", "TraditionalForm"}},
        session,
        {"end_session", Type::boolean, "Ends the session after this call, and frees its kernel."}},
       mcp::Effect::overwrites,
       runner(false),
       [&config](const mcp::Caller& caller) { return Access(config, caller).confinement("wolfram").summary(); }});
  server.tools.push_back(
      {"evaluate_image",
       fmt::format("Evaluates Wolfram Language on {}, and gives the value as a PNG, as for Plot[Sin[x], {{x, 0, 6}}].",
                   engine.profile().name),
       {expression, session},
       mcp::Effect::overwrites,
       runner(true)});
}

}  // namespace reckon
