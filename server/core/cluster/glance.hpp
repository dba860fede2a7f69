#pragma once

#include "server/core/session.hpp"

namespace gridhall {

/// How far a session has come: all that a node needs to know of one that it does not own.
struct Glance {
  std::int64_t seq = 0;
  int turn = 0;
  /// The player whose move is awaited, or 0.
  PlayerId mover = 0;
  bool ended = false;
};

inline void to_json(Json& json, const Glance& glance) {
  json = {glance.seq, glance.turn, glance.mover, glance.ended};
}

inline void from_json(const Json& json, Glance& glance) {
  glance = {json.at(0), json.at(1), json.at(2), json.at(3)};
}

inline Glance glance_at(const SessionRecord& record) {
  return {record.seq, record.turn, record.mover(), record.status == Status::ended};
}

/// As the session's audience knows it, which is without its news.
inline Glance glance_before_news(const Session& session) {
  const SessionRecord& record = session.record;
  if (session.news.empty()) return glance_at(record);
  const std::int64_t seq = record.seq - std::ssize(session.news);
  return session.prompt_due ? Glance{seq, record.turn - 1}
                            : Glance{seq, record.turn, record.mover()};
}

}  // namespace gridhall
