#include "protocol/monsters/grid_text.hpp"

#include <fmt/format.h>

#include <map>

#include "engine/monsters/shape.hpp"
#include "engine/text.hpp"

namespace gridhall::monsters {
namespace {

constexpr int window_side = 16;
constexpr std::size_t most_monsters_named = 24;

struct Span {
  int first = 0;
  int last = 0;
};

/// The part of one axis to draw, with `focus` in it.
Span window_around(int focus, int size) {
  const int first = std::clamp(focus - window_side / 2, 0, std::max(0, size - window_side));
  return {first, std::min(size, first + window_side) - 1};
}

Point point_of(const Json& monster) { return {int_at(monster, "y"), int_at(monster, "x")}; }

Point focus_of(const Json& state, Shape shape) {
  if (state.contains("near")) return point_of(state.at("near"));
  if (const auto spot = optional_at<Spot>(state, "from_spot")) {
    return shape.point(std::min(*spot, shape.spots() - 1));
  }
  for (const Json& monster : state.at("monsters")) {
    if (monster.at("seat") == state.at("seat")) return point_of(monster);
  }
  return state.at("monsters").empty() ? Point{} : point_of(state.at("monsters").front());
}

/// Four columns: the initial, in brackets if the monster is the viewer's.
std::string monster_cell(const Json& monster, const Json& state) {
  std::string_view initial = code_points(trim(text_at(monster, "name"))).front();
  if (display_width(initial) == 0) initial = "?";
  const bool own = monster.at("seat") == state.at("seat");
  return fmt::format("{}{}{}{}", display_width(initial) == 1 ? " " : "", own ? '[' : ' ', initial,
                     own ? ']' : ' ');
}

std::string roll_call(const std::vector<const Json*>& shown, const Json& state) {
  std::map<int, std::vector<std::string>> by_seat;
  for (const Json* monster : std::span(shown).first(std::min(shown.size(), most_monsters_named))) {
    const auto [y, x] = point_of(*monster);
    by_seat[int_at(*monster, "seat")].push_back(
        fmt::format("{} ({} {})", text_at(*monster, "name"), y, x));
  }
  std::string text;
  for (const auto& [seat, names] : by_seat) {
    const auto owner = optional_at<std::string>(state.at("players").at(seat), "name");
    text += fmt::format("{}: {}\n", state.at("seat") == seat ? "[Yours]" : owner.value_or("(open)"),
                        fmt::join(names, ", "));
  }
  if (shown.size() > most_monsters_named) {
    text += fmt::format("and {} more\n", shown.size() - most_monsters_named);
  }
  return text;
}

}  // namespace

std::string draw_grid(const Json& state) {
  const Shape shape{int_at(state, "height"), int_at(state, "width")};
  const Point focus = focus_of(state, shape);
  const Span rows = window_around(focus.y, shape.height);
  const Span columns = window_around(focus.x, shape.width);

  std::vector<const Json*> shown;
  std::map<Spot, std::string> cells;
  for (const Json& monster : state.at("monsters")) {
    const auto [y, x] = point_of(monster);
    if (y < rows.first || y > rows.last || x < columns.first || x > columns.last) continue;
    shown.push_back(&monster);
    cells[monster.at("spot")] = monster_cell(monster, state);
  }
  const Spot known_from = state.value("from_spot", Spot{0});
  const Spot known_until = state.value("next_spot", shape.spots());

  std::string text = " y\\x";
  // Neighbouring four-digit numbers would run together.
  for (int x = columns.first; x <= columns.last; ++x) text += fmt::format("{:>3} ", x % 1000);
  for (int y = rows.first; y <= rows.last; ++y) {
    text += fmt::format("\n{:>4}", y);
    for (int x = columns.first; x <= columns.last; ++x) {
      const std::optional<Spot> spot = shape.spot({y, x});
      if (!spot) {
        text += "  # ";
      } else if (*spot < known_from || *spot >= known_until) {
        text += "    ";
      } else {
        text += cells.contains(*spot) ? cells[*spot] : "  . ";
      }
    }
  }
  text += "\n";
  if (shape.height > window_side || shape.width > window_side) {
    text +=
        fmt::format("This is y {}-{}, x {}-{} of {} by {}. For another part: state y=Y x=X\n",
                    rows.first, rows.last, columns.first, columns.last, shape.height, shape.width);
  }
  return text + roll_call(shown, state);
}

std::string advise_on_grid(const Json& state) {
  const Json& player = state.at("players").at(int_at(state, "seat"));
  if (state.at("options").at("mode") == "turns" &&
      (player.at("reserve") == 0 || state.at("free") == 0)) {
    return "Type attack NAME, or pass.\n";
  }
  const bool may_choose = state.at("options").at("placement") != "random";
  return fmt::format("Type place NAME{}, or attack NAME to clear the four spots beside it.\n",
                     may_choose ? " (or place NAME Y X)" : "");
}

std::optional<std::string> tell_monster_event(const Json& event) {
  if (event.at("event") == "placed") {
    return fmt::format("{} places {} at y {}, x {} (spot {}).\n", text_at(event, "player"),
                       text_at(event, "name"), int_at(event, "y"), int_at(event, "x"),
                       int_at(event, "spot"));
  }
  if (event.at("event") != "attacked") return std::nullopt;
  const auto killed = event.at("killed").get<std::vector<std::string>>();
  return fmt::format("{} attacks with {} and removes {}{}.\n", text_at(event, "player"),
                     text_at(event, "name"), fmt::join(killed, ", "),
                     killed.empty() ? "nothing" : "");
}

}  // namespace gridhall::monsters
