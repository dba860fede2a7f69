#pragma once

#include <deque>

#include "tests/server/simulation/ledger.hpp"
#include "tests/server/world/world.hpp"

namespace gridhall::simulation {

/// A careful client, as the manual says to write one: it sends each request again until it has an
/// answer, fills gaps with `watch`, and notes all that it is told in the ledger.
class Player {
 public:
  Player(world::World& world, Random& random, Ledger& ledger)
      : world_(world), random_(random), ledger_(ledger) {}

  /// Reconnects if need be, reads what has come, and sends the next request.
  void step();
  /// Thinks of something new to do: create, join, watch, place, attack or resign.
  void take_initiative();

  world::Pipe& pipe() { return *pipe_; }
  const std::string& token() const { return token_; }
  bool idle() const { return pipe_->open && wanted_.empty() && recovery_.empty(); }
  /// The last `seq` heard of each session that it follows.
  const std::map<std::string, std::int64_t>& heard() const { return heard_; }

 private:
  void reconnect();
  void want(Json request);
  Json new_session();
  void hear_event(const Json& event, std::string_view line);
  void hear_reply(const Json& reply);
  void note_success(const Json& request, const Json& reply);
  void answer_prompt(const Json& state);

  world::World& world_;
  Random& random_;
  Ledger& ledger_;
  std::shared_ptr<world::Pipe> pipe_;
  std::string token_;
  /// What a new connection sends first, and then the rest.
  std::deque<Json> recovery_;
  std::deque<Json> wanted_;
  /// The queue whose front has been sent and not answered.
  std::deque<Json>* awaited_ = nullptr;
  std::map<std::string, std::int64_t> heard_;
  /// Sessions whose gap this connection has asked to have filled.
  std::set<std::string> caught_up_;
  std::vector<std::pair<std::string, std::string>> own_monsters_;
  std::vector<std::string> grids_;
};

}  // namespace gridhall::simulation
