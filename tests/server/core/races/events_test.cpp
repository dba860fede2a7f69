// Each client gets each event once.

#include "tests/server/core/races/races.hpp"

namespace gridhall::world {
namespace {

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

}  // namespace
}  // namespace gridhall::world
