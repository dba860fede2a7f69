#pragma once

#include <deque>

#include "tests/server/simulation/dice.hpp"
#include "tests/server/simulation/ledger.hpp"
#include "tests/server/world/world.hpp"

namespace gridhall::simulation {

/// A careful client, as the manual says to write one: it sends each request again until it has an
/// answer, moves to another node when its own is silent, fills gaps with `watch`, and notes all
/// that it is told in the ledger.
class Player {
 public:
  /// With no name, it stays a guest.
  Player(world::World& world, Dice& dice, Ledger& ledger, const std::string& name);

  /// Reconnects if need be, reads what has come, and sends the next request.
  void step();
  /// Thinks of something new to do, in a session, a seek or a tournament.
  void take_initiative();
  void host_club_night();
  void stop_seeking();
  /// Sends nothing for this long, while its clocks run.
  void doze(Duration time) { next_send_ = world_.now() + time; }

  world::Pipe& pipe() { return *link_.pipe; }
  const std::string& token() const { return token_; }
  bool is_hidden() const { return hidden_; }
  bool idle() const { return link_.pipe->open && wanted_.empty() && link_.recovery.empty(); }
  /// For each session that it follows, the `seq` up to which it has heard every event.
  const std::map<std::string, std::int64_t>& heard() const { return heard_; }
  /// The most games that its seeks may have led to.
  std::int64_t games_sought() const { return games_sought_; }

 private:
  /// What lasts only as long as one connection.
  struct Link {
    std::shared_ptr<world::Pipe> pipe;
    /// What it sends before anything in `wanted_`.
    std::deque<Json> recovery;
    /// The queue whose front has been sent and not answered.
    std::deque<Json>* awaited = nullptr;
    Time give_up;
    /// The last `seq` of each session whose events must now come in order.
    std::map<std::string, std::int64_t> streams;
    /// Sessions that have had no event since the reply to `watch`.
    std::set<std::string> just_watched;
    std::set<std::string> results;
  };

  void read();
  void reconnect();
  void want(Json request);
  void follow(const std::string& session);
  void act_in_session();
  void approach_someone();
  void answer(const Json& invitation);
  void direct();
  void note_act(const Json& entry);
  void hear_event(const Json& event, std::string_view line);
  void hear_in_order(const std::string& session, std::int64_t seq, std::string_view line);
  void hear_reply(const Json& reply);
  void note_success(const Json& request, const Json& reply);
  void note_success_in_session(const Json& request, const Json& reply);

  world::World& world_;
  Dice& dice_;
  Ledger& ledger_;
  Link link_;
  std::string token_;
  bool hidden_ = false;
  std::deque<Json> wanted_;
  /// A connection went while the first of those awaited its reply.
  bool was_cut_off_ = false;
  Time next_send_;
  std::map<std::string, std::int64_t> heard_;
  std::set<std::string> ever_followed_;
  std::int64_t games_sought_ = 0;
  std::vector<std::pair<std::string, std::string>> own_monsters_;
  std::vector<std::string> grids_;
  std::vector<std::string> directed_;
};

}  // namespace gridhall::simulation
