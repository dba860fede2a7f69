// Nodes that come, go or lose touch.

#include "tests/server/core/races/races.hpp"

namespace gridhall::world {
namespace {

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
