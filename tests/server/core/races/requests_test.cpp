// Forwarded requests take effect once.

#include "tests/server/core/races/races.hpp"

namespace gridhall::world {
namespace {

TEST_F(Races, ALateCopyOfARequestIsIgnoredUnderANewFence) {
  share_grid();
  // The gateway sends a second copy before the first has arrived.
  world.buses[gateway]->transit = [copies = 0](std::string_view message, int /*to*/) mutable {
    return kind_of(message) != "errand" ? 0ms : ++copies == 1 ? 500ms : 3000ms;
  };
  bob.ask("place");
  world.pass(600ms);
  EXPECT_EQ(bob.next_reply()["ok"], true);
  fail_next_write(owner);
  world.pass(4s);
  EXPECT_EQ(alice.state().at("monsters").size(), 1);
}

TEST_F(Races, ARequestThatOutlivesItsGatewayIsDropped) {
  share_grid();
  world.buses[gateway]->transit = [](std::string_view /*message*/, int /*to*/) { return 1s; };
  bob.ask("place");
  world.node(gateway).exit();
  world.pass(3s);
  EXPECT_EQ(alice.state().at("monsters").size(), 0);
}

TEST_F(Races, AStoredReplyIsFoundThoughItsRequestLeftLate) {
  start_game(alice, bob, "scrabble");
  lose(owner, "answer");
  // The request waits behind a heartbeat's commit until it is time to look for its reply.
  world.stores[gateway].write_fault = [this] {
    world.pass(450ms);
    return Fault::none;
  };
  world.freeze(400ms);
  world.send(*bob.pipe, "{\"cmd\":\"resign\"}\n");
  world.pass(3s);
  EXPECT_EQ(bob.next_reply()["ok"], true);
}

TEST_F(Races, AKeyIsLookedUpAgainWhenTheSessionComesToTheGateway) {
  share_grid();
  lose(gateway, "errand");
  bob.ask("place key=once");
  ask_elsewhere("place key=once");
  world.node(owner).exit();
  world.pass(2s);
  EXPECT_EQ(bob.next_reply()["duplicate"], true);
  EXPECT_EQ(bob.state().at("monsters").size(), 1);
}

TEST_F(Races, AKeyIsLookedUpAgainWhenTheTournamentComesToTheGateway) {
  const std::string id = ask_elsewhere("organise monsters").at("tournament");
  const std::string request = "enter " + id + " bot=greedy key=once";
  // The first copy outlives its connection, and so its claim. The others are lost.
  world.buses[gateway]->transit = [copies = 0](std::string_view message, int /*to*/) mutable {
    if (kind_of(message) != "errand") return std::optional(0ms);
    return ++copies == 1 ? std::optional(200ms) : std::nullopt;
  };
  bob.ask(request);
  world.hang_up(*bob.pipe);
  bob.reconnect();
  bob.ask(request);
  world.pass(300ms);
  world.node(owner).exit();
  world.pass(3s);
  EXPECT_EQ(bob.next_reply()["duplicate"], true);
  EXPECT_EQ(bob.must("standings " + id).at("standings").size(), 1);
}

TEST_F(Races, ADuplicateThatIsFoundOnASecondLookStoresNoSecondReply) {
  share_grid();
  std::size_t replies_stored = 0;
  for (SharedStore& store : world.stores)
    store.on_commit = [&](const Batch& batch) { replies_stored += batch.keys.size(); };
  lose(gateway, "errand");
  bob.ask("place key=once");
  ask_elsewhere("place key=once");
  world.node(owner).exit();
  world.pass(2s);
  EXPECT_EQ(bob.next_reply()["duplicate"], true);
  EXPECT_EQ(replies_stored, 1);
}

TEST_F(Races, ARequestIsNotHeldUpByItsOwnKeyWhenTheSessionComesToTheGateway) {
  share_grid();
  lose(gateway, "errand");
  bob.ask("place key=once");
  world.node(owner).exit();
  world.pass(2s);
  EXPECT_EQ(bob.next_reply()["ok"], true);
}

}  // namespace
}  // namespace gridhall::world
