#pragma once

#include <list>
#include <mutex>
#include <set>
#include <thread>

#include "server/cli/games/contender.hpp"
#include "server/cli/remote/remote.hpp"
#include "server/client/bot_seat.hpp"

namespace gridhall::cli {

/// Copies of a program that share out one player's games. The first plays on the caller's thread
/// and connection. Each other one has its own, hears every game there, and attends to its share.
class ProgramCopies {
 public:
  struct Setup {
    const Remote& remote;
    const Contender& contender;
    const Catalogue& catalogue;
    int count = 1;
    /// Whether a copy that keeps losing by its own faults stops them all.
    bool stops_if_broken = false;
  };

  /// Returns once all are ready to play as the player in this reply to `hello`.
  ProgramCopies(const Setup& setup, const Json& greeting);
  ~ProgramCopies() { stop_.request_stop(); }

  /// Gives the first copy the caller's next event, if any, and returns it.
  std::optional<Json> play_next(client::Client& server) { return step(copies_.front(), server); }
  /// Throws what has stopped any of them.
  void check();

 private:
  struct Copy {
    client::BotSeat seat;
    /// The games that it has lost by a fault since it last played one through.
    std::set<std::string> faulted;
    /// Its unfinished ones. Only with the lock.
    int games = 0;
  };
  struct Share {
    Copy* copy = nullptr;
    /// It is forgotten once every copy has heard the end.
    int ends_heard = 0;
  };

  void run(Copy& copy, client::Client& server);
  std::optional<Json> step(Copy& copy, client::Client& server);
  void handle(Copy& copy, client::Client& server, const Json& event);
  /// A session that none has heard of yet goes to the least busy.
  Copy& player_of(const std::string& session, bool is_end);
  bool is_idle(const Copy& copy);
  void fail(std::exception_ptr failure);

  const Setup setup_;
  const std::string name_;
  std::stop_source stop_;
  std::list<Copy> copies_;
  std::mutex mutex_;
  std::map<std::string, Share> shares_;
  std::exception_ptr failure_;
  /// Last, since destroying one waits for it.
  std::vector<std::jthread> threads_;
};

}  // namespace gridhall::cli
