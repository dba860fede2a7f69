#include "tests/server/core/directing/club.hpp"
#include "tests/server/simulation/directing.hpp"

namespace gridhall::world {
namespace {

/// One evening on which the director does things at random, and the players mostly resign.
class WildEvening : public Club {
 public:
  explicit WildEvening(std::uint64_t seed) : dice_(Seed::from_number(seed)) {
    constexpr std::array formats{
        "round_robin",   "round_robin table=3",      "gauntlet rounds=2", "swiss",
        "swiss table=3", "swiss king_of_the_hill=1", "knockout games=3",  "knockout"};
    std::string words = formats.at(seed % formats.size());
    if (dice_.one_in(4)) words += " paired";
    if (!dice_.one_in(4)) words += " hold";
    open(words, {names_.begin(), names_.begin() + 3 + dice_.below(3)});
    direct("start");
  }

  void take_a_step() {
    const std::uint32_t choice = dice_.below(40);
    const std::string& name = dice_.any_of(names_);
    if (choice == 0) return crash();
    if (choice < 3) return void(ask(member(name), "enter late"));
    if (choice < 4) return void(ask(member(name), "withdraw"));
    if (choice < 12) return resign(name);
    const Json before = host.must("leaderboard monsters reserve=2");
    world.send(*host.pipe, to_line(simulation::any_act(id, names_, dice_)) + '\n');
    const Json reply = host.next_reply();
    if (reply.at("ok") == true) ++accepted[reply.value("act", "")];
    // At a larger table, that may end a game which someone else has resigned.
    if (!reply.contains("act") && standings().at("table") == 3) return;
    ASSERT_EQ(host.must("leaderboard monsters reserve=2"), before) << to_line(reply);
  }

  /// With no more than is needed to get on.
  void play_to_the_end() {
    for (int step = 0; step < 300 && standings().at("status") != "ended"; ++step) {
      for (const char* act : {"resume", "hold off"}) ask(host, act);
      for (const std::string& name : names_) resign(name);
    }
  }

  std::map<std::string, int> accepted;

 private:
  void resign(const std::string& name) {
    const Json greeting = member(name).must("hello token=" + member(name).token);
    for (const Json& session : greeting.at("sessions"))
      member(name).ask("resign session=" + session.get<std::string>());
  }

  simulation::Dice dice_;
  const std::vector<std::string> names_{"Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gil"};
};

TEST(AnyActs, MoveNoRatingAndLeaveATournamentThatFinishesAndAddsUp) {
  const char* asked = std::getenv("GRIDHALL_SEEDS");
  const std::uint64_t seeds = asked != nullptr ? std::stoull(asked) : 32;
  std::map<std::string, int> accepted;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    SCOPED_TRACE(seed);
    WildEvening evening(seed);
    for (int step = 0; step < 60; ++step) evening.take_a_step();
    evening.play_to_the_end();
    const Json standings = evening.standings();
    ASSERT_EQ(standings["reason"], "finished");
    const auto ending_of = [&](const std::string& session) {
      return evening.host.must("state session=" + session).at("state");
    };
    ASSERT_NO_THROW(simulation::audit_standings(
        standings, evening.pairings(), evening.direct("log limit=200").at("log"), ending_of));
    EXPECT_EQ(evening.world.reports, std::vector<std::string>());
    for (const auto& [act, count] : evening.accepted) accepted[act] += count;
  }
  for (const char* act : {"admit", "hold", "swap", "bye", "plan", "pause", "resume", "add_time",
                          "score", "replay", "announce", "share", "start"})
    EXPECT_GT(accepted[act], 0) << act;
}

}  // namespace
}  // namespace gridhall::world
