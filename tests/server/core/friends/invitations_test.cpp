#include "tests/server/core/friends/friends.hpp"

namespace gridhall::world {
namespace {

using testing::IsEmpty;

class FriendsInvitations : public Friends {};

INSTANTIATE_TEST_SUITE_P(Nodes, FriendsInvitations, testing::Values(1, 3),
                         testing::PrintToStringParamName());

TEST_P(FriendsInvitations, AnInvitationIsForItsInviteeAloneAndBecomesAPublicGame) {
  const std::string id = invite(ann, "cy first=them total_seconds=90");
  const Json invited = cy.event("invited");
  EXPECT_EQ(invited["session"], id);
  EXPECT_EQ(invited["names"], Json({"Cy", "Ann"}));
  EXPECT_EQ(invited["options"]["total_seconds"], 90);
  EXPECT_EQ(cy.must("invitations")["received"], ann.must("invitations")["sent"]);
  EXPECT_THAT(bob.must("list")["sessions"], IsEmpty());
  for (const char* command : {"accept ", "join ", "decline ", "uninvite ", "watch "})
    EXPECT_THAT(bob.verdict(command + id), StartsWith("forbidden"));
  EXPECT_THAT(ann.verdict("accept " + id), StartsWith("no_invitation"));
  EXPECT_THAT(cy.verdict("uninvite " + id), StartsWith("no_invitation"));

  EXPECT_EQ(cy.must("accept " + id)["seat"], 0);
  EXPECT_EQ(cy.must("accept " + id)["seat"], 0);
  settle();
  EXPECT_EQ(cy.event("turn")["session"], id);
  EXPECT_NE(ann.event("started"), nullptr);
  EXPECT_THAT(ann.verdict("uninvite"), StartsWith("no_invitation"));
  EXPECT_THAT(cy.must("invitations")["received"], IsEmpty());
  EXPECT_EQ(bob.must("list")["sessions"][0]["session"], id);
  bob.must("watch " + id);
}

TEST_P(FriendsInvitations, AMoveGoesToTheInvitationThatWasAccepted) {
  const std::string id = invite(ann, "Bob first=me");
  invite(ann, "Cy");
  bob.must("accept " + id);
  settle();
  EXPECT_EQ(ann.must("pass")["session"], id);
}

TEST_P(FriendsInvitations, APrivateInvitationKeepsItsSeatFromThoseWithItsCode) {
  const Json sent = ann.must("invite Bob private");
  const std::string id_and_code = text_at(sent, "session") + " " + text_at(sent, "code");
  EXPECT_THAT(cy.verdict("join " + id_and_code), StartsWith("session_full"));
  bob.must("join " + text_at(sent, "session"));
  EXPECT_THAT(cy.must("list")["sessions"], IsEmpty());
  cy.must("watch " + id_and_code);
}

TEST_P(FriendsInvitations, AnInvitationEndsWhenDeclinedWithdrawnOrLeft) {
  const std::string declined = invite(ann, "Bob");
  bob.must("decline " + declined + " busy");
  settle();
  EXPECT_EQ(ann.event("declined")["reason"], "busy");
  EXPECT_EQ(ann.event("ended")["reason"], "declined");
  EXPECT_EQ(bob.event("invitation_ended")["reason"], "declined");
  for (const char* command : {"uninvite", "leave", "resign"}) {
    const std::string id = invite(ann, "Bob");
    ann.must(command);
    settle();
    EXPECT_EQ(bob.event("invitation_ended")["reason"], "cancelled");
    EXPECT_THAT(bob.verdict("accept " + id), StartsWith("game_over"));
    EXPECT_THAT(ann.verdict("rematch"), HasSubstr("never started"));
  }
  EXPECT_THAT(bob.reconnect()["ended"], IsEmpty());
}

TEST_P(FriendsInvitations, AnInvitationOutlastsACrashAndStillExpiresOnTime) {
  world.hang_up(*bob.pipe);
  const std::string kept = invite(ann, "Bob");
  const std::string left = invite(ann, "Bob");
  const Time expiry = world.now() - 600ms + Settings().invitation.value;
  crash();
  EXPECT_EQ(bob.reconnect()["invitations"].size(), 2);
  EXPECT_EQ(bob.must("accept " + kept)["state"]["status"], "playing");
  world.pass(expiry - world.now() - 1s);
  EXPECT_EQ(bob.must("invitations")["received"][0]["session"], left);
  bob.events();
  world.pass(2s);
  EXPECT_EQ(bob.event("invitation_ended")["reason"], "expired");
  EXPECT_THAT(bob.verdict("accept " + left), HasSubstr("expired"));
}

TEST_P(FriendsInvitations, ARatedGameFollowsTheRulesOfRating) {
  EXPECT_THAT(ann.verdict("invite Cy rated"), HasSubstr("Cy is a guest"));
  EXPECT_THAT(cy.verdict("invite Ann rated"), HasSubstr("you are a guest"));
  for (const std::string words : {"hints=true", "total_seconds=0", "move_seconds=0.1", "first=me"})
    EXPECT_THAT(ann.verdict("invite Bob rated " + words), StartsWith("forbidden"));
  finished_game("");
  EXPECT_THAT(ann.must("player")["games"], IsEmpty());
  finished_game("rated");
  EXPECT_EQ(bob.must("player")["games"][0]["points"], 1);
  EXPECT_EQ(ann.must("rematch")["state"]["invitation"]["rated"], true);
}

TEST_P(FriendsInvitations, AnInviterWhoHasGoneLosesNoRating) {
  const std::string id = invite(ann, "Bob rated move_seconds=5");
  world.hang_up(*ann.pipe);
  settle();
  if (bob.must("accept " + id)["seat"] == 0) bob.must("pass");
  world.pass(7s);
  EXPECT_EQ(bob.event("ended")["reason"], "timeout");
  EXPECT_THAT(bob.must("player")["games"], IsEmpty());
}

TEST_P(FriendsInvitations, RefusesWhatCannotBePlayed) {
  EXPECT_THAT(ann.verdict("accept"), HasSubstr("say which invitation"));
  EXPECT_THAT(ann.verdict("invite ann"), HasSubstr("your own name"));
  EXPECT_THAT(ann.verdict("block ann"), HasSubstr("your own name"));
  EXPECT_THAT(ann.verdict("invite Nobody"), StartsWith("no_player"));
  EXPECT_THAT(ann.verdict("invite Bob monsters mode=open"), StartsWith("bad_request"));
  EXPECT_THAT(ann.verdict("invite Bob " + with_racks("QUIZ/AT")), HasSubstr("only for create"));
}

TEST_P(FriendsInvitations, InvitationsAreLimitedInNumberAndRate) {
  invite(ann, "Bob");
  invite(ann, "Bob");
  EXPECT_THAT(ann.verdict("invite Cy"), HasSubstr("max-sent-invitations"));
  invite(cy, "Bob");
  EXPECT_THAT(cy.verdict("invite Bob"), HasSubstr("max-received-invitations"));
  bob.must("block Ann");
  invite(cy, "Bob");

  for (int count = 0; count < 12; ++count) {
    bob.must("invite Ann");
    bob.must("uninvite");
  }
  EXPECT_THAT(bob.verdict("invite Ann"), HasSubstr("max-invites"));
  world.pass(1min);
  bob.must("invite Ann");
}

TEST_P(FriendsInvitations, ARematchSwapsTheSeatsAndIsOfferedOnce) {
  const std::string game = finished_game("first=me challenge=double move_seconds=40");
  const Json options = ann.state().at("options");
  const std::string id = ann.must("rematch").at("session");
  EXPECT_EQ(ann.must("rematch")["session"], id);
  settle();
  EXPECT_EQ(bob.event("invited")["rematch_of"], game);
  const Json crossed = bob.must("rematch");
  EXPECT_EQ(crossed["session"], id);
  EXPECT_EQ(crossed["seat"], nullptr);
  EXPECT_EQ(bob.must("create scrabble me open rematch=" + game)["session"], id);
  EXPECT_EQ(bob.must("join " + id)["seat"], 0);
  EXPECT_EQ(bob.state()["options"], options);
  EXPECT_EQ(ann.must("rematch " + game)["session"], id);
  EXPECT_THAT(ann.verdict("rematch " + id), StartsWith("forbidden"));
  EXPECT_THAT(cy.verdict("rematch " + game), StartsWith("not_seated"));
}

TEST_P(FriendsInvitations, ARematchOfSeveralRotatesThemAndNeedsThemAll) {
  const std::string game =
      ann.must("create monsters me open bot:greedy open mode=turns")["session"];
  bob.must("join " + game);
  cy.must("join " + game);
  for (Visitor* visitor : {&cy, &bob, &ann}) visitor->must("resign");
  settle();
  const Json offer = bob.must("rematch").at("state").at("invitation");
  EXPECT_EQ(offer["names"], Json({"Bob", "bot:greedy", "Cy", "Ann"}));
  const std::string id = offer.at("session");
  EXPECT_EQ(ann.must("accept " + id)["seat"], 3);
  EXPECT_EQ(ann.state()["invitation"]["to"], Json({"Cy"}));
  EXPECT_EQ(cy.must("accept " + id)["state"]["status"], "playing");
}

TEST_P(FriendsInvitations, ABuiltInBotAcceptsAtOnce) {
  ann.must("create " + with_racks("QUIZ/AT"));
  ann.must("resign");
  const Json again = ann.must("rematch");
  EXPECT_EQ(again["seat"], 1);
  EXPECT_EQ(again["state"]["status"], "playing");
  EXPECT_EQ(ann.must("invite bot:greedy rated")["state"]["rated"], true);
}

TEST(FriendsAtNetcat, AreToldWhatToType) {
  World world;
  Visitor ann(world);
  Visitor bob(world);
  const std::string id_follows = "uninvite ";
  ann.exchange("hello Ann\n");
  bob.exchange("hello \"Big Bob\"\n");
  EXPECT_EQ(ann.exchange("online\n"), "Ann  (guest)\nBig Bob  (guest)\n");
  const std::string sent = ann.exchange("invite \"big bob\" first=them\n");
  EXPECT_THAT(sent, HasSubstr("Waiting for Big Bob to accept an unrated game of scrabble"));
  const std::string id = sent.substr(sent.find(id_follows) + id_follows.size(), 6);
  EXPECT_THAT(bob.exchange(""), HasSubstr("Type accept " + id + ", or decline " + id + ".\n"));
  EXPECT_THAT(bob.exchange("accept " + id + "\n"), HasSubstr("Your turn."));
  bob.exchange("call_off\n");
  EXPECT_THAT(ann.exchange(""), HasSubstr("Big Bob wants to call the game off."));
  EXPECT_EQ(ann.exchange("call_off\n"), "Ann agrees.\nThe game is called off by agreement.\n");
}

}  // namespace
}  // namespace gridhall::world
