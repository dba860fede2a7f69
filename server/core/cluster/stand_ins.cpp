#include "server/core/cluster/stand_ins.hpp"

#include "server/core/cluster/messages.hpp"
#include "server/core/cluster/presence_slice.hpp"
#include "server/core/dispatch.hpp"

namespace gridhall {
namespace {

/// Well past the time for which a gateway sends an errand again.
constexpr Duration stand_in_stays{30'000};

void tell_gateway(Hall& hall, const Json& errand, std::string_view kind) {
  post(hall, subject_of_node(hall, errand.at("fence")),
       {{"kind", kind}, {"client", errand.at("client")}, {"number", errand.at("number")}});
}

/// Answers an errand that has come before, unless it is as well done again.
bool is_repeat(Hall& hall, StandIn& known, const Json& errand) {
  const std::int64_t number = errand.at("number");
  if (number != known.number) return number < known.number;
  known.last_heard = hall.time.now();
  if (known.connection.call) {
    tell_gateway(hall, errand, "working");
  } else if (!known.answer.empty()) {
    post_encoded(hall, subject_of_node(hall, known.fence), known.answer);
  } else {
    return false;
  }
  return true;
}

}  // namespace

void hear_errand(Hall& hall, const Json& errand) {
  auto& stand_ins = hall.cluster->stand_ins;
  const std::pair<NodeId, ConnectionId> origin(errand.at("gateway"), errand.at("client"));
  const auto known = stand_ins.find(origin);
  if (known != stand_ins.end() && is_repeat(hall, known->second, errand)) return;
  const std::string& about = text_at(errand, "about");
  // Under an earlier fence, this node may have carried it out and forgotten.
  if (errand.at("to") != hall.cluster->self.fence || !is_here(hall, about))
    return tell_gateway(hall, errand, "not_mine");

  if (known != stand_ins.end()) stand_ins.erase(known);
  StandIn& stand_in = stand_ins[origin] = {
      .gateway = origin.first,
      .client = origin.second,
      .number = errand.at("number"),
      .about = about,
      .fence = errand.at("fence"),
      .secret = errand.at("secret"),
      .connection = {.address = errand.at("address"),
                     .form = errand.at("text") ? Form::text : Form::json,
                     .presence = presence_from(errand.at("presence"), about),
                     .input_arrived =
                         hall.time.now() - Duration(errand.at("age_ms").get<std::int64_t>())},
      .last_heard = hall.time.now()};
  stand_in.connection.presence.player.seen = hall.host.now();
  dispatch_for(hall, stand_in, text_at(errand, "request"), errand.at("typed"));
}

void answer_errand(Call& call, bool ok) {
  Hall& hall = call.hall;
  StandIn& stand_in = *call.stand_in;
  const bool writes = call.envelope.entry != nullptr && call.would_write();
  const bool stored = ok && writes && hall.journal.writable();
  Json answer{{"kind", "answer"},
              {"client", stand_in.client},
              {"number", stand_in.number},
              {"stored", stored},
              {"reply", std::exchange(call.connection.held.bytes, {})}};
  describe_changes(call, answer);
  std::string bytes = encoded(answer);
  if (stored) {
    hall.journal.batch().cluster.answers.push_back(
        {stand_in.gateway, static_cast<std::int64_t>(stand_in.client), stand_in.number,
         hall.secrets.seal(bytes, stand_in.secret)});
  }
  if (writes) stand_in.answer = bytes;
  post_encoded(hall, subject_of_node(hall, stand_in.fence), std::move(bytes));
}

void forget_idle_stand_ins(Hall& hall) {
  std::erase_if(hall.cluster->stand_ins, [now = hall.time.now()](const auto& entry) {
    return now >= entry.second.last_heard + stand_in_stays;
  });
}

}  // namespace gridhall
