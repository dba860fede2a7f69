// Narrow windows in a cluster, each held open on purpose.

#include "tests/server/core/visitor.hpp"

namespace gridhall::world {
namespace {

/// Alice is on the node that owns what she creates, and Bob on a gateway to it.
class Races : public testing::Test {
 protected:
  static constexpr int owner = 0;
  static constexpr int gateway = 1;

  Races() { world.pass(1s); }

  static std::string kind_of(std::string_view message) {
    return Json::from_cbor(message).at("kind");
  }

  void lose(int sender, const std::string& kind) {
    world.buses[sender]->transit = [kind](std::string_view message, int /*to*/) {
      return kind_of(message) == kind ? std::nullopt : std::optional(0ms);
    };
  }

  void fail_next_write(int node, Duration taking = {}) {
    world.stores[node].write_fault = [this, taking, failed = false]() mutable {
      if (std::exchange(failed, true)) return Fault::none;
      world.pass(taking);
      return Fault::refused;
    };
  }

  void plug_in_bus(bool plugged_in) {
    for (SimulatedBus* bus : world.buses) bus->plugged_in = plugged_in;
  }

  bool holds(int node, const std::string& id) {
    const auto lease = world.database.leases.find(id);
    return lease != world.database.leases.end() && lease->second.node == world.stores[node].node();
  }

  std::string share_grid() {
    std::string id = alice.must("create monsters").at("session");
    bob.must("join " + id);
    return id;
  }

  /// Bob does it on a second connection, to the owner.
  Json ask_elsewhere(const std::string& typed) {
    if (bob.token.empty()) bob.must("hello");
    Visitor elsewhere(world, owner);
    elsewhere.must("hello token=" + bob.token);
    return elsewhere.must(typed);
  }

  /// Adopting is so slow that a heartbeat follows, which takes as long to fail.
  void fail_after_adopting() {
    world.stores[gateway].before_statement = [this, adopted = false]() mutable {
      if (adopted || world.database.sessions.empty()) return;
      adopted = holds(gateway, world.database.sessions.begin()->first);
      if (!adopted) return;
      world.pass(400ms);
      fail_next_write(gateway, 400ms);
    };
  }

  /// Of Bob and a bot. Its one game goes to the gateway.
  std::string start_tournament() {
    world.database.draw_lot = [] { return gateway; };
    std::string id = alice.must("organise monsters bots=greedy size=2").at("tournament");
    bob.ask("enter " + id);
    return id;
  }

  World world{settings_with([](Settings& settings) {
                settings.idle.value = 20s;
                settings.abandon.value = 15s;
              }),
              0, 2};
  Visitor alice{world, owner};
  Visitor bob{world, gateway};
};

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

TEST_F(Races, AWatcherGetsTheEndThatItsNodeMissed) {
  const std::string id = alice.must("create scrabble").at("session");
  bob.must("state session=" + id);
  lose(owner, "news");
  alice.must("resign");
  lose(gateway, "errand");
  bob.ask("watch " + id + " since=0");
  world.pass(2s);
  EXPECT_EQ(bob.event("ended")["reason"], "resigned");
}

TEST_F(Races, AStaleReplicaRepeatsNoEventToAPlayerWhoHasReadPastIt) {
  const std::string id = start_game(alice, bob, "scrabble");
  lose(owner, "news");
  alice.must("resign");
  const std::int64_t resigned = alice.event("resigned").at("seq");
  bob.events();
  // So the gateway loads the ended game itself, before it next checks its replica.
  lose(gateway, "errand");
  bob.ask("watch " + id + " since=" + std::to_string(resigned));
  world.pass(2s);
  EXPECT_EQ(bob.next_reply()["ok"], true);
  const std::vector<Json> events = bob.events();
  ASSERT_EQ(events.size(), 1);
  EXPECT_EQ(events[0].at("event"), "ended");
}

TEST_F(Races, AWatcherGetsAnEndThatComesWhileItCatchesUp) {
  Random random(Seed::from_number(1));
  for (Duration head_start = 0ms; head_start < 100ms; ++head_start) {
    const std::string id = alice.must("create monsters mode=turns").at("session");
    // The end must be stored and told between a read of the store and the news of that read.
    world.delay = [&](Wait what) {
      return what == Wait::disk && random.below(3) == 0 ? 60ms : 0ms;
    };
    bob.transcript.clear();
    bob.ask("watch " + id + " since=0");
    world.pass(head_start);
    alice.ask("resign");
    world.pass(500ms);
    world.delay = [](Wait /*what*/) { return 0ms; };
    world.pass(2s);
    alice.next_reply();
    bob.next_reply();
    EXPECT_THAT(bob.transcript, HasSubstr(R"("event":"ended")")) << head_start.count();
  }
}

TEST_F(Races, ANewGuestGetsTheGameThatBeganBeforeTheAnswerToTheirEntryCame) {
  for (const int adopter : {owner, gateway}) {
    world.database.draw_lot = [adopter] { return adopter; };
    const std::string id = alice.must("organise monsters bots=greedy size=2").at("tournament");
    world.buses[owner]->transit = [](std::string_view /*message*/, int /*to*/) { return 350ms; };
    Visitor guest(world, gateway);
    guest.ask("enter " + id);
    world.pass(3s);
    EXPECT_FALSE(guest.event("started").is_null()) << adopter;
    EXPECT_FALSE(guest.event("turn").is_null()) << adopter;
  }
}

TEST_F(Races, AGameThatIsAdoptedAsTheStoreFailsStillStartsForItsPlayer) {
  fail_after_adopting();
  start_tournament();
  world.pass(3s);
  ASSERT_THAT(world.reports, testing::Contains(HasSubstr("a write failed")));
  EXPECT_FALSE(bob.event("started").is_null());
}

TEST_F(Races, APromptThatIsAwaitedComesThoughTheStoreFailsAsItsGameIsAdopted) {
  start_game(alice, bob, "scrabble");
  world.buses[owner]->transit = [](std::string_view /*message*/, int /*to*/) {
    return std::nullopt;
  };
  alice.must("pass");
  world.pass(1500ms);
  ASSERT_TRUE(bob.event("turn").is_null());
  fail_after_adopting();
  world.node(owner).exit();
  world.pass(4s);
  ASSERT_THAT(world.reports, testing::Contains(HasSubstr("a write failed")));
  EXPECT_EQ(bob.event("turn")["turn"], 2);
}

TEST_F(Races, ALateAnswerFromBeforeAPlayerSatDownCostsThemNoEvents) {
  const std::string id = alice.must("create monsters").at("session");
  bob.must("hello");
  world.buses[owner]->transit = [](std::string_view /*message*/, int /*to*/) { return 350ms; };
  bob.ask("state session=" + id);
  ask_elsewhere("join " + id);
  world.pass(1s);
  alice.must("place");
  world.pass(1s);
  EXPECT_FALSE(bob.event("placed").is_null());
}

TEST_F(Races, TheLateAnswerToJoinRepeatsNoEventOnceTheSessionHasComeToTheGateway) {
  world.database.draw_lot = [] { return gateway; };
  const std::string id = share_grid();
  lose(owner, "answer");
  bob.ask("join " + id);
  alice.must("place");
  EXPECT_FALSE(bob.event("placed").is_null());
  world.node(owner).exit();
  world.pass(1s);
  EXPECT_EQ(bob.next_reply()["ok"], true);
  EXPECT_THAT(bob.events(), testing::IsEmpty());
}

TEST_F(Races, TheLateNoticeOfASeatRepeatsNoEventThatWasWatched) {
  const std::string id = alice.must("create monsters").at("session");
  lose(owner, "nudge");
  ask_elsewhere("join " + id);
  bob.must("watch " + id + " since=0");
  EXPECT_EQ(bob.events().size(), 3);
  alice.must("place");
  world.pass(1s);
  const std::vector<Json> later = bob.events();
  ASSERT_EQ(later.size(), 1);
  EXPECT_EQ(later[0].at("seq"), 4);
}

TEST_F(Races, TheLateNoticeOfASeatRepeatsNoEventOfAGameThatHasEnded) {
  const std::string id = alice.must("create scrabble seats=me,open").at("session");
  lose(owner, "nudge");
  ask_elsewhere("join " + id);
  alice.must("resign");
  bob.must("watch " + id + " since=0");
  EXPECT_FALSE(bob.event("ended").is_null());
  world.pass(1s);
  EXPECT_THAT(bob.events(), testing::IsEmpty());
}

TEST_F(Races, TheNoticeOfASeatThatWasLeftSinceIsIgnored) {
  const std::string id = alice.must("create scrabble seats=me,open,open").at("session");
  lose(owner, "nudge");
  bob.must("join " + id);
  bob.must("leave");
  bob.events();
  world.pass(1s);
  EXPECT_THAT(bob.events(), testing::IsEmpty());
}

TEST_F(Races, ASeekMeetsThatOfAReleaseWithFewerOptions) {
  bob.must("seek monsters");
  world.pass(1s);
  std::string& offer = world.database.seeks.begin()->second.text;
  const std::string added = R"(,\"fair\":false)";
  offer.erase(offer.find(added), added.size());
  // So that, as such a node, it finds no table itself.
  world.node(gateway).pause();
  alice.must("seek monsters");
  world.pass(500ms);
  EXPECT_FALSE(alice.event("matched").is_null());
}

TEST_F(Races, CancellingATournamentStopsAGameThatIsBetweenOwners) {
  const std::string tournament = start_tournament();
  world.pass(1s);
  const std::string game = bob.event("started").at("session");
  ASSERT_TRUE(holds(gateway, game));
  world.node(gateway).crash();
  alice.must("cancel " + tournament);
  world.pass(lease_length + 2s);
  EXPECT_EQ(alice.must("state session=" + game)["state"]["reason"], "cancelled");
}

TEST_F(Races, ANodeGivesUpItsGamesAsSoonAsItBeginsToStop) {
  const std::string id = share_grid();
  world.node(owner).stop();
  world.pass(1500ms);
  EXPECT_TRUE(holds(gateway, id));
}

TEST_F(Races, NobodyLosesOnTimeBeforeASplitIsNoticed) {
  start_game(alice, bob, "scrabble move_seconds=2");
  alice.must("pass");
  world.pass(1s);
  world.buses[gateway]->side = 1;
  world.pass(20s);
  world.buses[gateway]->side = 0;
  world.pass(5s);
  bob.must("pass");
  bob.event("passed");
  EXPECT_EQ(bob.event("passed")["charged_ms"], 0);
}

TEST_F(Races, NoGameIsIdleWhileTheBusIsDownNorJustAfter) {
  start_game(alice, bob, "scrabble");
  plug_in_bus(false);
  world.pass(30s);
  plug_in_bus(true);
  world.pass(19s);
  EXPECT_EQ(alice.state().at("status"), "playing");
  world.pass(3s);
  EXPECT_EQ(alice.state()["reason"], "idle");
}

TEST_F(Races, NoGameIsAbandonedWhileTheBusIsDownNorJustAfter) {
  start_game(alice, bob, "scrabble");
  world.hang_up(*alice.pipe);
  plug_in_bus(false);
  world.pass(30s);
  plug_in_bus(true);
  world.pass(14s);
  EXPECT_EQ(bob.state().at("status"), "playing");
  world.pass(3s);
  EXPECT_EQ(bob.state()["reason"], "abandoned");
}

TEST_F(Races, ClocksStayStoppedInASplitThoughEitherEndGetsANewFence) {
  world.buses[gateway]->side = 1;
  world.pass(3500ms);
  for (const int node : {gateway, owner}) {
    fail_next_write(node);
    world.pass(1500ms);
    EXPECT_THAT(world.node(owner).core().metrics(), HasSubstr("\ngridhall_clocks_running 0"))
        << node;
  }
  world.buses[gateway]->side = 0;
  world.pass(1s);
  EXPECT_THAT(world.node(owner).core().metrics(), HasSubstr("\ngridhall_clocks_running 1"));
}

}  // namespace
}  // namespace gridhall::world
