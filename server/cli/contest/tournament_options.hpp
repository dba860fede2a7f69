#pragma once

#include "server/cli/contest/tournament_desk.hpp"
#include "server/cli/games/game_options.hpp"
#include "server/cli/options/threads_option.hpp"
#include "server/client/interrupt.hpp"

// What the actions of `gridhall tournament` share.
namespace gridhall::cli {

struct TournamentOptions {
  Remote remote;
  Identity identity;
  std::string id;
  std::filesystem::path out;
  bool json = false;

  GameOptions game;
  std::vector<std::string> bots;
  sandbox::Limits limits;
  int threads = usable_cores();
  std::string roster;
  /// The fields that options set just as they are.
  Json fields = Json::object();
  int entrants = 0;
  std::optional<double> wait_seconds;
  bool serve = false;

  TournamentDesk desk(const Json& rehearsal = {}) const {
    return {remote, identity, id, json, rehearsal};
  }
};

using SharedTournamentOptions = std::shared_ptr<TournamentOptions>;

template <typename Value>
CLI::Option* add_field(CLI::App& command, const std::string& flag, Json& fields, const char* field,
                       const std::string& about) {
  return command.add_option_function<Value>(
      flag, [&fields, field](const Value& value) { fields[field] = value; }, about);
}

inline void add_out_option(CLI::App& action, TournamentOptions& options) {
  action.add_option("--out", options.out, "Save the standings and games in this folder")
      ->type_name("DIR");
}

/// Adds the options that every action has, and has it do `act`.
inline CLI::App& add_shared_options(CLI::App& action, const SharedTournamentOptions& options,
                                    const std::function<void(TournamentOptions&)>& act) {
  options->remote.add_to(action, "--server");
  options->identity.add_to(action);
  action.add_flag("--json", options->json, "A line of JSON for each result");
  return *action.callback([options, act] {
    client::catch_interrupts();
    act(*options);
  });
}

/// `run` and `create`.
void add_hosting_actions(CLI::App& parent, const SharedTournamentOptions& options);

}  // namespace gridhall::cli
