#pragma once

#include <filesystem>

#include "protocol/catalogue/catalogue.hpp"
#include "server/cli/games/contender.hpp"
#include "server/cli/games/games.hpp"
#include "server/cli/remote/remote.hpp"
#include "server/client/bot_seat.hpp"

namespace gridhall::cli {

/// What the organiser's own programs did, by name and then by session.
using Conducts = std::map<std::string, const std::map<std::string, client::Conduct>*>;

/// One tournament on a server, as the command line works with it.
class TournamentDesk {
 public:
  /// A new name is claimed only if the request `rehearsal` would be accepted from it.
  TournamentDesk(const Remote& remote, const Identity& identity, const std::string& id, bool json,
                 const Json& rehearsal = {});

  /// Opens a new one with this `organise` request.
  void organise(const Json& request);
  void enter_bot(const Contender& bot);
  /// Registers and enters each, and prints their tokens.
  void enter_roster(const std::vector<std::string>& roster);

  /// Sends a command about the tournament that changes it, and prints the outcome.
  void order(const std::string& command, Json fields = Json::object());
  /// Prints every page of a command's reply. `cursor` is the field that takes `next`.
  void list(const std::string& command, const char* cursor, Json fields);

  /// Until there are this many entrants and all are connected, the time is up, or someone at the
  /// terminal presses Enter.
  void wait_for_entrants(std::int64_t count, std::optional<Duration> patience);

  /// Prints its events until it ends.
  void follow();
  void print_standings();
  /// Writes a results folder, with every game that has ended.
  void save(const std::filesystem::path& folder, const Conducts& conducts);

  const std::string& id() const { return id_; }
  /// The request by which a player enters.
  Json entry() const;

 private:
  Json standings(bool follow = false);
  /// Returns the messages of the acts that gave a game its result.
  Json save_log(const std::filesystem::path& file);

  void print(const Json& result, const std::string& text) const;

  const Remote& remote_;
  const Catalogue& catalogue_ = games_without_words();
  client::Client server_;
  std::string id_;
  std::string code_;
  bool json_;
};

}  // namespace gridhall::cli
