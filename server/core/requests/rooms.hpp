#pragma once

#include "server/core/contests/invitations/invitations.hpp"
#include "server/core/contests/seeks/matchmaker.hpp"
#include "server/core/contests/stewarding/steward.hpp"
#include "server/core/journal/upkeep.hpp"
#include "server/core/players/gate.hpp"
#include "server/core/requests/claims.hpp"
#include "server/core/requests/permits.hpp"
#include "server/core/requests/routing.hpp"
#include "server/core/requests/uploads.hpp"
#include "server/core/sessions/catch_up.hpp"

namespace gridhall {

/// All that differs between a server that is alone and a node of a cluster.
struct Topology {
  NoticeBoard& notices;
  Attendance& attendance;
  Ownership& ownership;
  RemoteSessions& remote;
  RemoteHoldings& holdings;
  Outages& outages;
  Router& router;
  Directory& directory;
};

/// The rooms, each handed those before it that it needs. Only what handles requests, and what is
/// above that, sees them all. One thread owns them, so nothing is locked.
struct Rooms : Runtime, Topology {
  Rooms(Settings chosen, const Catalogue& games, Host& effects, const Seed& entropy,
        const Topology& topology, Journal::Listener& listener)
      : Runtime(std::move(chosen), games, effects, entropy),
        Topology(topology),
        journal(effects, listener, metrics) {
    scheduler.pace_by([this] { return journal.is_behind(); });
  }

  /// Whether this node has the session or the tournament in memory.
  bool holds(const std::string& id) {
    return sessions.find(id) != nullptr || tournaments.find(id) != nullptr;
  }

  void grant_permits() {
    long_reads.grant();
    replays.grant();
    unowned_changes.grant();
    if (connections.has_memory()) long_replies.grant();
  }

  void drop_uploads(ConnectionId connection) {
    submissions.drop(connection);
    reports.drop(connection);
  }

  Journal journal;
  Upkeep upkeep{*this, journal};
  Serials serials;
  Connections connections{*this, journal};

  Claims keys_in_progress;
  /// For requests that read much, and for those whose replies are long too.
  Permits long_reads;
  Permits long_replies;
  /// A replay is as slow as its rules, so it keeps neither of those from anyone.
  Permits replays{1};
  /// Each change to an arena, or to a tournament that has ended, builds on the one before.
  Permits unowned_changes{1};
  /// Apart, so that no player can keep a worker out.
  Uploads submissions{settings.submission_bytes, settings.all_upload_bytes};
  Uploads reports{settings.report_bytes, settings.all_upload_bytes};
  Gate gate{*this, journal, notices};
  Players players{*this, journal, connections, notices, attendance};

  Analyses analyses{*this, connections, attendance};
  Sessions sessions{*this, serials, analyses, holdings};
  Loader loader{*this, journal, sessions};
  Referee referee{*this, journal, connections, players, sessions, loader, ownership, outages};
  CatchUp catch_up{*this, journal, connections, loader, remote};

  Arranger arranger{*this, journal, connections, sessions, referee, ownership};
  Matchmaker matchmaker{*this, journal, connections, players, sessions, remote, referee, arranger};
  Announcer announcer{connections, notices};
  Invitations invitations{*this, journal, connections, notices, sessions, referee, announcer};
  GameOrders game_orders{*this, journal, notices, sessions, loader, referee};
  Tournaments tournaments{*this, journal, announcer, game_orders};
  Steward steward{*this,     players,  sessions,  loader,     referee,
                  ownership, arranger, announcer, tournaments};
};

}  // namespace gridhall
