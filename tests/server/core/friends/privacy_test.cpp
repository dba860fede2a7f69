#include "tests/server/core/friends/friends.hpp"

namespace gridhall::world {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class FriendsPrivacy : public Friends {};

INSTANTIATE_TEST_SUITE_P(Nodes, FriendsPrivacy, testing::Values(1, 3),
                         testing::PrintToStringParamName());

TEST_P(FriendsPrivacy, OnlineListsEachNameOnceAndInPages) {
  Visitor again(world, node(2));
  again.must("hello token=" + ann.token);
  Visitor namesake(world, node(0));
  namesake.must("hello cy");
  EXPECT_THAT(online(bob), ElementsAre("Ann", "Bob", testing::StrCaseEq("Cy")));
  EXPECT_EQ(bob.must("online limit=2")["next"], "Bob");
  EXPECT_FALSE(bob.must("online limit=3").contains("next"));
  EXPECT_THAT(online(bob, "after=ANN limit=1"), ElementsAre("Bob"));
  EXPECT_THAT(bob.verdict("invite Cy"), StartsWith("no_player: several guests"));

  namesake.must("hello Abe");
  world.hang_up(*cy.pipe);
  world.hang_up(*ann.pipe);
  EXPECT_THAT(online(bob), ElementsAre("Abe", "Ann", "Bob"));
}

TEST_P(FriendsPrivacy, HidingHoldsOnEveryConnectionAndOutlastsACrash) {
  Visitor again(world, node(2));
  again.must("hello token=" + ann.token);
  ann.must("hide");
  EXPECT_THAT(online(bob), ElementsAre("Bob", "Cy"));
  ann.must("new_token");
  EXPECT_THAT(online(bob), ElementsAre("Bob", "Cy"));
  crash();
  EXPECT_THAT(online(bob), ElementsAre("Bob", "Cy"));
  EXPECT_EQ(ann.must("privacy")["hidden"], true);
  ann.must("unhide");
  EXPECT_THAT(online(bob), ElementsAre("Ann", "Bob", "Cy"));
}

TEST_P(FriendsPrivacy, AnUnhideThatCannotBeStoredShowsNobody) {
  ann.must("hide");
  FaultyStore& store = GetParam() == 1 ? world.store : world.stores[0];
  store.write_fault = [] { return Fault::refused; };
  EXPECT_THAT(ann.verdict("unhide"), StartsWith("unavailable"));
  store.write_fault = [] { return Fault::none; };
  world.pass(1s);
  EXPECT_THAT(online(ann), ElementsAre("Bob", "Cy"));
}

TEST_P(FriendsPrivacy, NoAnswerTellsTheHiddenFromTheAbsent) {
  const auto answers = [&] {
    settle();
    Json invitation = ann.must("invite Bob first=me").at("state").at("invitation");
    invitation.erase("session");
    invitation.erase("expires_ms");
    return Json{invitation, ann.verdict("invite Cy"), ann.verdict("invite Cy rated"),
                ann.verdict("block Cy")};
  };
  bob.must("hide");
  cy.must("hide");
  const Json hidden = answers();
  world.hang_up(*bob.pipe);
  world.hang_up(*cy.pipe);
  EXPECT_EQ(hidden, answers());
  EXPECT_THAT(hidden.at(1).get<std::string>(), StartsWith("no_player"));
}

TEST_P(FriendsPrivacy, NothingFromABlockedPlayerArrivesAndTheyAreNotTold) {
  const std::string game = finished_game("");
  bob.must("block ann");
  crash();
  EXPECT_EQ(bob.must("privacy")["blocked"], Json({"Ann"}));
  const std::string unseen = invite(ann, "Bob");
  const std::string offered = ann.must("rematch " + game).at("session");
  EXPECT_EQ(ann.must("invitations")["sent"][1]["to"], Json({"Bob"}));
  bob.must("unblock ANN");
  EXPECT_THAT(bob.verdict("unblock Ann"), StartsWith("no_player"));
  EXPECT_THAT(bob.must("invitations")["received"], IsEmpty());
  EXPECT_THAT(bob.verdict("accept " + unseen), StartsWith("forbidden"));
  EXPECT_NE(bob.must("rematch " + game)["session"], offered);
  ann.must("uninvite " + unseen);
  settle();
  EXPECT_THAT(bob.transcript, Not(HasSubstr("\"invitation_ended\",\"session\":\"" + unseen)));
  EXPECT_EQ(bob.event("invited"), nullptr);
  invite(ann, "Bob");
  EXPECT_NE(bob.event("invited"), nullptr);
}

TEST_P(FriendsPrivacy, AHiddenGuestWhoInvitesCanBeBlocked) {
  cy.must("hide");
  invite(cy, "Bob");
  bob.must("block Cy");
  EXPECT_THAT(bob.must("invitations")["received"], IsEmpty());
  bob.must("block Ann");
  bob.must("block Ann");
  Visitor(world, 0).must("register Di");
  EXPECT_THAT(bob.verdict("block Di"), HasSubstr("max-blocks"));
}

}  // namespace
}  // namespace gridhall::world
