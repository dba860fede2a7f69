#include <gmock/gmock.h>

#include "server/host/nats_protocol.hpp"

namespace gridhall::host {
namespace {

using testing::ElementsAre;

std::vector<std::string> addresses_in(const std::string& urls) {
  std::vector<std::string> addresses;
  for (const NatsServer& server : read_nats_urls({urls})) addresses.push_back(server.address());
  return addresses;
}

TEST(NatsUrls, ACommaSeparatesServersOnlyBeforeAScheme) {
  EXPECT_THAT(addresses_in("nats://u:a,b@one,nats://[::1], tls://three:1/"),
              ElementsAre("one:4222", "[::1]:4222", "three:1"));
}

TEST(NatsUrls, EmptyItemsAreSkipped) {
  EXPECT_THAT(addresses_in(",nats://one:1,, ,nats://two, "), ElementsAre("one:1", "two:4222"));
}

TEST(NatsUrls, ALoginIsReadAsWrittenAndThenWithItsEscapesDecoded) {
  EXPECT_THAT(read_nats_urls({R"(nats://u:"\,:/@%z%4@host)"}).at(0).logins,
              ElementsAre(NatsLogin{"u", R"("\,:/@%z%4)"}));
  EXPECT_THAT(read_nats_urls({"nats://a%3Ab:%2c@host"}).at(0).logins,
              ElementsAre(NatsLogin{"a%3Ab", "%2c"}, NatsLogin{"a:b", ","}));
}

TEST(NatsUrls, TlsAndALoginHoldForTheOtherServers) {
  const NatsServer first = read_nats_urls({"nats://one", "tls://token@two"}).at(0);
  EXPECT_TRUE(first.needs_tls);
  EXPECT_THAT(first.logins, ElementsAre(NatsLogin{"token", ""}));
}

TEST(NatsUrls, ABadOneIsRefused) {
  for (const char* url : {"", "host:4222", "nats://user:secret", "nats://host:0",
                          "nats://host:65536", "nats://one,two", ",", "nats://a b"})
    EXPECT_THROW(read_nats_urls({url}), std::invalid_argument) << url;
}

TEST(NatsFrames, AreTheSameWhereverTheInputIsCut) {
  const std::string all = "PING\r\nMSG a.b 1 4\r\n\r\n\r\n\r\nMSG c 2 reply 0\r\n\r\n-ERR 'No'\r\n";
  for (std::size_t cut = 0; cut <= all.size(); ++cut) {
    std::vector<std::string> frames;
    std::size_t taken = 0;
    for (const std::size_t end : {cut, all.size()}) {
      std::string_view input = std::string_view(all).substr(taken, end - taken);
      while (const std::optional<NatsFrame> frame = take_nats_frame(input))
        frames.push_back(std::string(frame->subject).append("|").append(frame->body));
      taken = end - input.size();
    }
    EXPECT_THAT(frames, ElementsAre("|", "a.b|\r\n\r\n", "c|", "|'No'")) << cut;
  }
}

TEST(NatsFrames, AnythingElseIsRefusedBeforeItTakesMuchMemory) {
  for (const std::string& text :
       {std::string("HTTP/1.1 400\r\n"), std::string("MSG a 1 -1\r\n"), std::string("MSG\r\n"),
        std::string("MSG a 1 99999999999\r\n"), std::string(std::size_t{2} << 20, 'x')}) {
    std::string_view input = text;
    EXPECT_THROW(take_nats_frame(input), std::runtime_error);
  }
  for (const char* info : {"{", "[]", R"({"max_payload":"1"})", R"({"max_payload":1e24})"})
    EXPECT_THROW(read_nats_info(info), std::runtime_error) << info;
}

}  // namespace
}  // namespace gridhall::host
