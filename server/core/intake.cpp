#include "server/core/intake.hpp"

namespace gridhall {

Session& take_in_session(Hall& hall, const std::string& record) {
  SessionRecord read = read_record(record);
  const GameType& type = hall.catalogue.game(read.game);
  return hall.sessions.add(std::move(read), type, hall.time.now());
}

void take_in_tournament(Hall& hall, const TournamentRow& row) {
  (hall.tournaments[row.id] = read_tournament(row)).changed = hall.time.now();
}

void take_in_unless_damaged(Hall& hall, const std::function<void()>& take_in) {
  try {
    take_in();
  } catch (const std::exception& error) {
    hall.host.report(fmt::format("cannot take over a session or a tournament: {}", error.what()));
  }
}

}  // namespace gridhall
