#include <gtest/gtest.h>

#include "wire/envelope.h"

namespace reckon::wire {
namespace {

json::object object_of(std::string_view text) { return parse_json(text).as_object(); }

TEST(Wire, EachRequestIsWrittenAsItWasRead) {
  const std::vector<std::string_view> lines = {
      R"({"expr":"a*x","assume":"x > 0","vars":{"a":"2"},"digits":30,"task":"compute"})",
      R"({"op":"factor","args":{"expr":"12"},"task":"cell"})",
      R"({"vars":{"a":[1,2]},"task":"export"})",
      R"({"value":{"result":"pi"},"task":"import"})",
      R"({"task":"cell_ops"})",
      R"({"query":"limit","task":"help"})",
      R"({"query":"limit","task":"reference"})",
      R"({"task":"status"})"};
  ASSERT_EQ(lines.size(), std::variant_size_v<Request>);
  for (size_t index = 0; index < lines.size(); ++index) {
    Envelope envelope = decode_request(object_of(lines[index]));
    EXPECT_EQ(envelope.request.index(), index);
    EXPECT_EQ(to_json(encode_request(std::move(envelope.request))), lines[index]);
  }
  EXPECT_THROW(decode_request(object_of(R"({"task":"juggle"})")), Failure);
}

TEST(Wire, ARequestThatIsSentAgainCarriesItsLatestTerms) {
  RequestLine line(encode_request(Help{"limit"}));
  line.set_seconds(9);
  EXPECT_FALSE(decode_request(object_of(line.text())).isolated);
  line.set_isolated();
  line.set_seconds(2.5);
  EXPECT_EQ(line.text().find('\n'), line.text().size() - 1);
  const Envelope envelope = decode_request(object_of(line.text()));
  EXPECT_EQ(std::get<Help>(envelope.request).query, "limit");
  EXPECT_EQ(envelope.seconds, 2.5);
  EXPECT_TRUE(envelope.isolated);
}

TEST(Wire, AResultKeepsItsOrderAndNothingOfTheEnvelope) {
  Reply reply = decode_reply(object_of(R"({"input":"i","picture":"p","retiring":true,"result":"r","notes":[]})"));
  EXPECT_TRUE(reply.retiring && !reply.retry_isolated && !reply.error);
  const auto computed = decode<Computed>(std::move(reply.answer));
  EXPECT_EQ(computed.picture, "p");
  EXPECT_EQ(to_json(computed.fields), R"({"input":"i","result":"r","notes":[]})");
}

TEST(Wire, AnswersArriveWhole) {
  const std::string_view cell = R"({"value":[1],"hidden":{"a":1},"notes":["n"],"picture":"p"})";
  EXPECT_EQ(to_json(encode(decode<CellValue>(object_of(cell)))), cell);
  const NamedLists ops = {{"gcd", {"a", "b"}}, {"pi", {}}};
  EXPECT_EQ(decode<Signatures>(encode(Signatures{ops})).ops, ops);
}

TEST(Wire, ARefusalKeepsItsKindAndMessage) {
  const Reply reply = decode_reply(encode_reply({.error = Failure(Fault::too_large, "Ask for less.")}));
  ASSERT_TRUE(reply.error);
  EXPECT_EQ(reply.error->fault(), Fault::too_large);
  EXPECT_STREQ(reply.error->what(), "Ask for less.");
  EXPECT_TRUE(decode_reply(encode_reply({.retry_isolated = true})).retry_isolated);
}

TEST(Wire, LargePayloadsAreMoved) {
  Compute compute{.expr = json::string(size_t{1} << 20U, 'x'), .vars = {{"a", json::array(1000, 1)}}};
  const void* const text = compute.expr.data();
  const void* const items = compute.vars.at("a").as_array().data();
  const Envelope envelope = decode_request(encode_request(std::move(compute)));
  EXPECT_EQ(static_cast<const void*>(std::get<Compute>(envelope.request).expr.data()), text);
  EXPECT_EQ(std::get<Compute>(envelope.request).vars.at("a").as_array().data(), items);
}

}  // namespace
}  // namespace reckon::wire
