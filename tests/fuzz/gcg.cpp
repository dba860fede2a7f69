#include <cstdint>
#include <cstdlib>

#include "engine/scrabble/gcg_replay.hpp"

namespace gridhall::scrabble {
namespace {

std::optional<GcgReplay> replay_if_sound(const Gcg& record) {
  static const Library library;
  try {
    return replay_gcg(record, library);
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

/// Any bytes are refused or replayed, and what replays does so alike once written out again.
void check_gcg(std::string_view bytes) {
  Gcg record;
  try {
    record = read_gcg(bytes);
  } catch (const Refusal&) {
    return;
  }
  const std::optional<GcgReplay> first = replay_if_sound(record);
  if (!first) return;

  std::vector<std::string> names;
  for (const GcgPlayer& player : record.players) names.push_back(player.name);
  record.players = gcg_players(names);
  const std::optional<GcgReplay> second = replay_if_sound(read_gcg(write_gcg(record)));
  if (!second || second->board != first->board || second->scores != first->scores) std::abort();
}

}  // namespace
}  // namespace gridhall::scrabble

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  gridhall::scrabble::check_gcg({reinterpret_cast<const char*>(data), size});
  return 0;
}
