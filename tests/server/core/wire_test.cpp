#include "tests/server/core/visitor.hpp"

namespace gridhall::world {
namespace {

class Wire : public testing::Test {
 protected:
  World world;
  Visitor ann{world};
};

TEST_F(Wire, ABadLineGetsItsCauseAndTheConnectionLives) {
  const std::vector<std::array<std::string, 3>> cases{
      {"{", "bad_json", "parse error"},
      {"hi there", "bad_json", "help"},
      {"{\"cmd\":\"hello\",\"name\":\"\xff\"}", "bad_json", "UTF-8"},
      {"[]", "bad_request", "object"},
      {"{}", "bad_request", "cmd"},
      {R"({"cmd":"plase"})", "unknown_command", "place"},
      {R"({"cmd":"place","nane":"a"})", "bad_request", "name"},
      {R"({"cmd":"place","y":1.5})", "bad_request", "whole number"},
      {R"({"cmd":"place","y":18446744073709551615})", "bad_request", "to 2048"},
      {R"({"cmd":"create","game":"monsters","options":{"widht":9}})", "bad_request", "width"},
      {R"({"cmd":"create","game":"scrabble","seats":["me","bot:x"]})", "bad_request", "greedy"},
      {R"({"cmd":"state"})", "no_session", "create"},
      {R"({"cmd":)" + std::string(40, '['), "too_large", "32"},
      {std::string(70'000, 'x'), "too_large", "64 KiB"}};
  for (const auto& [line, code, cause] : cases) {
    Json reply = Json::parse(ann.exchange(line + '\n'));
    EXPECT_EQ(reply["error"]["code"], code) << line.substr(0, 80);
    EXPECT_THAT(text_at(reply["error"], "message"), HasSubstr(cause));
  }
  EXPECT_EQ(ann.exchange("{\"cmd\":\"PING\",\"id\":\"x\"}\n"), "{\"ok\":true,\"id\":\"x\"}\n");
}

TEST_F(Wire, NoFieldTakesALongRunOfCombiningMarks) {
  std::string marks;
  for (int count = 0; count < 65; ++count) marks += "\u0301";
  for (const std::string start : {"check ok a", "anagram a", "player a", "leaderboard lexicon=a",
                                  "create scrabble position=a"}) {
    EXPECT_THAT(ann.exchange(start + marks + '\n'), HasSubstr("64 accents")) << start;
  }
}

TEST_F(Wire, AReplyComesBeforeItsEventsHoweverLinesAreCut) {
  world.portion = [](std::size_t /*waiting*/) { return 1; };
  ann.must("create monsters");
  EXPECT_THAT(ann.exchange("\r\n \n{\"cmd\":\"place\",\"id\":7}\r\n"),
              testing::MatchesRegex(R"(."ok":true,"id":7[^{]*."event":"placed"[^{]*)"));
}

TEST_F(Wire, TypingSwitchesToTextAndABraceSwitchesBack) {
  EXPECT_THAT(ann.exchange("create monsters\n"), HasSubstr("#"));
  EXPECT_THAT(ann.exchange("what\n"), testing::MatchesRegex("Error: .*help.*"));
  EXPECT_THAT(ann.exchange("place \"Big Adam\" 1 2\n"), HasSubstr("[B]"));
  EXPECT_THAT(ann.exchange("{\"cmd\":\"ping\"}\n"), StartsWith("{"));
}

TEST_F(Wire, EveryCommandHasHelpWithAnExampleThatItAccepts) {
  const Json commands = ann.must("help").at("commands");
  std::size_t versions = 0;
  for (const Catalogue::Entry& entry : small_games().commands()) versions += entry.each().size();
  ASSERT_EQ(commands.size(), versions);
  for (const Json& command : commands) {
    Visitor reader(world);
    EXPECT_THAT(reader.verdict(text_at(command, "example")), Not(StartsWith("bad_request")));
    EXPECT_THAT(Visitor(world).exchange("help " + text_at(command, "name") + '\n'),
                HasSubstr(text_at(command, "example")));
  }
}

TEST_F(Wire, AClientThatClosesItsSendingHalfGetsEveryReply) {
  world.send(*ann.pipe, "{\"cmd\":\"create\",\"game\":\"monsters\"}\n{\"cmd\":\"place\"}");
  world.close_sending(*ann.pipe);
  EXPECT_EQ(ann.next_reply()["seat"], 0);
  EXPECT_TRUE(ann.next_reply().contains("spot"));
  EXPECT_FALSE(ann.pipe->open);
}

TEST_F(Wire, AWatcherThatClosesItsSendingHalfStaysUntilTheEnd) {
  world.delay = [](Wait what) { return what == Wait::thinking ? 1s : 0s; };
  ann.must("create monsters bot:greedy bot:random mode=turns");
  world.close_sending(*ann.pipe);
  world.pass(3s);
  EXPECT_TRUE(ann.pipe->open);
  world.pass(200s);
  EXPECT_NE(ann.event("ended"), nullptr);
  EXPECT_FALSE(ann.pipe->open);
}

TEST_F(Wire, AClientThatLeavesItsLastRepliesUnreadIsDropped) {
  Visitor bob(world);
  ann.pipe->stalled = bob.pipe->stalled = true;
  world.send(*ann.pipe, "ping\nquit\n");
  world.send(*bob.pipe, "ping\n");
  world.close_sending(*bob.pipe);
  world.pass(Settings().stall.value - 5s);
  EXPECT_TRUE(ann.pipe->open && bob.pipe->open);
  world.pass(10s);
  EXPECT_FALSE(ann.pipe->open);
  EXPECT_FALSE(bob.pipe->open);
}

TEST_F(Wire, AWebPageCannotDriveThePort) {
  EXPECT_EQ(ann.exchange("POST / HTTP/1.1\r\nHost: x\r\n\r\ncreate monsters\n"), "");
  EXPECT_FALSE(ann.pipe->open);
  EXPECT_TRUE(Visitor(world).must("list")["sessions"].empty());
}

}  // namespace
}  // namespace gridhall::world
