#pragma once

#include "server/core/cluster/forwarding/presence_slice.hpp"
#include "server/core/cluster/peers/peers.hpp"
#include "server/core/requests/call.hpp"
#include "server/core/serving/dispatch.hpp"

namespace gridhall {

/// As released nodes know it on the bus.
inline constexpr std::string_view forwarded_request_kind = "errand";

/// On an owner, the connection of another node's client, with its latest request.
// NOLINTNEXTLINE(bugprone-exception-escape): as for Presence.
struct Proxy : Connection {
  NodeId gateway = 0;
  ConnectionId client = 0;
  std::int64_t number = 0;
  std::string about;
  /// Where its gateway listens, and the secret that seals its stored answers.
  Fence fence = 0;
  std::string secret;
  Time last_heard;
  /// Kept if the request could change something, which must not happen twice.
  std::string answer;
};

/// The owner's side of forwarding.
class Proxies {
 public:
  Proxies(Rooms& rooms, Messenger& messenger, const Peers& peers)
      : rooms_(rooms), messenger_(messenger), peers_(peers) {
    messenger.on_message(forwarded_request_kind,
                         [this](const Json& forwarded) { hear(forwarded); });
  }

  /// Sends the reply of a proxy's call to its gateway. That of a change is also stored, with the
  /// change.
  void answer(Call& call, bool ok) {
    auto& proxy = static_cast<Proxy&>(call.connection);
    const bool writes = call.envelope.entry != nullptr && call.would_write();
    const bool stored = ok && writes && rooms_.journal.writable();
    Json answer{{"kind", "answer"},
                {"client", proxy.client},
                {"number", proxy.number},
                {"stored", stored},
                {"reply", proxy.held ? std::exchange(proxy.held->bytes, {}) : ""}};
    describe_changes(call, proxy.about, answer);

    std::string bytes = encoded(answer);
    if (stored) {
      rooms_.journal.batch().cluster.answers.push_back(
          {proxy.gateway, static_cast<std::int64_t>(proxy.client), proxy.number,
           rooms_.secrets.seal(bytes, proxy.secret)});
    }
    if (writes) proxy.answer = bytes;
    messenger_.post_encoded(messenger_.to_node(proxy.fence), std::move(bytes));
  }

  /// What the requests under way are about.
  std::set<std::string> subjects_in_use() const {
    std::set<std::string> subjects;
    for (const auto& [origin, proxy] : proxies_) {
      if (proxy.call) subjects.insert(proxy.about);
    }
    return subjects;
  }

  void forget_idle() {
    // Well past the time for which a gateway sends a request again.
    const Time longest_ago = rooms_.time.now() - Duration(30'000);
    std::erase_if(proxies_,
                  [&](const auto& entry) { return entry.second.last_heard <= longest_ago; });
  }

  void failed() { proxies_.clear(); }

 private:
  void hear(const Json& forwarded) {
    // Its client may have sent it again through another node, and taken a refusal as final.
    if (peers_.has_gone(forwarded.at("fence"))) return;
    const std::pair<NodeId, ConnectionId> origin(forwarded.at("gateway"), forwarded.at("client"));
    const auto known = proxies_.find(origin);
    if (known != proxies_.end() && is_repeat(known->second, forwarded)) return;
    const std::string& about = text_at(forwarded, "about");
    // Under an earlier fence, this node may have carried it out and forgotten.
    if (forwarded.at("to") != messenger_.self().fence || !rooms_.holds(about))
      return tell_gateway(forwarded, "not_mine");

    const Time now = rooms_.time.now();
    Connection connection{
        .address = forwarded.at("address"),
        .form = forwarded.at("text") ? Form::text : Form::json,
        .presence = presence_from(forwarded.at("presence"), about),
        .input_arrived = now - Duration(forwarded.at("age_ms").get<std::int64_t>())};
    connection.presence.player.seen = rooms_.host.now();
    Proxy& proxy = proxies_[origin] = {std::move(connection),  origin.first, origin.second,
                                       forwarded.at("number"), about,        forwarded.at("fence"),
                                       forwarded.at("secret"), now};
    dispatch_forwarded(rooms_, proxy, text_at(forwarded, "request"), forwarded.at("typed"));
  }

  /// Answers a request that has come before, unless it is as well done again.
  bool is_repeat(Proxy& known, const Json& forwarded) {
    const std::int64_t number = forwarded.at("number");
    if (number != known.number) return number < known.number;
    known.last_heard = rooms_.time.now();
    if (known.call) {
      tell_gateway(forwarded, "working");
    } else if (!known.answer.empty()) {
      messenger_.post_encoded(messenger_.to_node(known.fence), known.answer);
    } else {
      return false;
    }
    return true;
  }

  void tell_gateway(const Json& forwarded, std::string_view kind) {
    messenger_.post(
        messenger_.to_node(forwarded.at("fence")),
        {{"kind", kind}, {"client", forwarded.at("client")}, {"number", forwarded.at("number")}});
  }

  Rooms& rooms_;
  Messenger& messenger_;
  const Peers& peers_;
  std::map<std::pair<NodeId, ConnectionId>, Proxy> proxies_;
};

}  // namespace gridhall
