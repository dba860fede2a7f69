#include <cstdint>
#include <cstdlib>

#include "engine/text.hpp"
#include "tests/server/world/world.hpp"

namespace gridhall::world {
namespace {

/// Whatever a client sends, cut anywhere, the server neither fails nor echoes a control character.
void check_requests(std::string_view bytes) {
  Settings settings;
  settings.cells.value = 10'000;
  settings.player_bot_games.value = 2;
  World world(settings);
  world.portion = [&](std::size_t waiting) {
    return bytes.size() % 2 == 0 ? waiting : 1 + waiting / 2;
  };
  const auto pipe = world.connect();
  world.send(*pipe, bytes);
  world.close_sending(*pipe);
  world.pass(Duration(1000));
  if (!world.reports.empty()) std::abort();
  for (const std::string_view line : split(pipe->arrived, "\n")) {
    if (line.starts_with("{\"") ? !Json::accept(line) : !is_printable(line)) std::abort();
  }
}

}  // namespace
}  // namespace gridhall::world

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  gridhall::world::check_requests({reinterpret_cast<const char*>(data), size});
  return 0;
}
