#pragma once

#include <map>
#include <set>

#include "server/store/rows.hpp"

namespace gridhall {

struct Attendee {
  std::string name;
  bool registered = false;
  std::string folded_name;
  std::set<std::string> addresses;
};
using Attendees = std::map<PlayerId, Attendee>;

/// Who is connected to other nodes, as of a moment ago.
class Attendance {
 public:
  virtual ~Attendance() = default;
  virtual bool is_elsewhere(PlayerId player) const = 0;
  virtual void add_those_elsewhere(Attendees& everyone) const = 0;
  /// After the player's connections to this node, name or analyses may have changed.
  virtual void note_change(PlayerId player) = 0;
};

}  // namespace gridhall
