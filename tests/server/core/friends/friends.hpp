#pragma once

#include "tests/server/core/visitor.hpp"

namespace gridhall::world {

/// Ann and Bob are registered and Cy is a guest, each on a node of their own if there are three.
class Friends : public testing::TestWithParam<int> {
 protected:
  Friends() {
    world.pass(1s);
    ann.must("register Ann");
    bob.must("register Bob");
    cy.must("hello Cy");
    settle();
  }

  static Settings few_allowed() {
    Settings settings;
    settings.invites.value = 12;
    settings.sent_invitations.value = 2;
    settings.received_invitations.value = 3;
    settings.blocks.value = 2;
    return settings;
  }

  void settle() { world.pass(600ms); }
  int node(int index) const { return index % GetParam(); }

  std::vector<std::string> online(Visitor& asker, const std::string& words = "") {
    settle();
    std::vector<std::string> names;
    const Json reply = asker.must("online " + words);
    for (const Json& player : reply.at("players")) names.push_back(player.at("name"));
    return names;
  }

  std::string invite(Visitor& sender, const std::string& words) {
    std::string id = sender.must("invite " + words).at("session");
    settle();
    return id;
  }

  /// Of Ann, who is first, and Bob.
  std::string finished_game(const std::string& words) {
    std::string id = invite(ann, "Bob " + words);
    bob.must("accept " + id);
    ann.must("resign");
    settle();
    ann.events();
    bob.events();
    return id;
  }

  /// The first node dies. In a cluster, another has its sessions by the time that it is back.
  void crash() {
    world.node(0).crash();
    world.pass(8s);
    world.node(0).start();
    world.pass(1s);
    for (Visitor* visitor : {&ann, &bob, &cy}) visitor->reconnect();
    settle();
  }

  World world{few_allowed(), 0, GetParam()};
  Visitor ann{world, node(0)};
  Visitor bob{world, node(1)};
  Visitor cy{world, node(2)};
};

}  // namespace gridhall::world
