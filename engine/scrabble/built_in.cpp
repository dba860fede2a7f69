#include "engine/scrabble/built_in.hpp"

#include "engine/scrabble/reading.hpp"
#include "engine/text.hpp"

namespace gridhall::scrabble {
namespace {

/// From LETTER:COUNT:VALUE for each kind of tile, the blank first.
TileSet tile_set_of(std::string_view kinds) {
  std::vector<Letter> letters;
  std::vector<Supply> supplies;
  for (const std::string_view kind : split(kinds)) {
    const std::vector<std::string_view> facts = parts(kind, ':');
    if (facts[0] != "?") letters.push_back(Letter::from(facts[0]));
    supplies.push_back({std::stoi(std::string(facts[1])), std::stoi(std::string(facts[2]))});
  }
  return {Alphabet(std::move(letters)), std::move(supplies)};
}

/// From its top left quarter, which ends at the centre square.
Layout mirrored(std::string_view quarter) {
  std::vector<std::string> rows;
  for (const std::string_view half : split(quarter, " \n")) {
    rows.push_back(std::string(half) + std::string(half.rbegin() + 1, half.rend()));
  }
  const int centre = static_cast<int>(rows.size()) - 1;
  for (int row = centre - 1; row >= 0; --row) rows.push_back(rows[row]);
  return {rows, {centre, centre}};
}

constexpr std::string_view standard_quarter = R"(
    =..'...=
    .-..."..
    ..-...'.
    '..-...'
    ....-...
    ."..."..
    ..'...'.
    =..'...-)";

constexpr std::string_view super_quarter = R"(
    ~..'...=..'
    .-.."...-..
    ..-..^...-.
    '..=..'...=
    ."..-..."..
    ..^..-...'.
    ...'..-...'
    =......-...
    .-.."..."..
    ..-..'...'.
    '..=..'...-)";

}  // namespace

std::vector<std::pair<std::string, TileSet>> built_in_tile_sets() {
  return {
      {"english",
       tile_set_of("?:2:0 A:9:1 B:2:3 C:2:3 D:4:2 E:12:1 F:2:4 G:3:2 H:2:4 I:9:1 J:1:8 K:1:5 L:4:1 "
                   "M:2:3 N:6:1 O:8:1 P:2:3 Q:1:10 R:6:1 S:4:1 T:6:1 U:4:1 V:2:4 W:2:4 X:1:8 Y:2:4 "
                   "Z:1:10")},
      {"english_super",
       tile_set_of("?:4:0 A:16:1 B:4:3 C:6:3 D:8:2 E:24:1 F:4:4 G:5:2 H:5:4 I:13:1 J:2:8 K:2:5 "
                   "L:7:1 M:6:3 N:13:1 O:15:1 P:4:3 Q:2:10 R:13:1 S:10:1 T:15:1 U:7:1 V:3:4 W:4:4 "
                   "X:2:8 Y:4:4 Z:2:10")},
      {"french",
       tile_set_of("?:2:0 A:9:1 B:2:3 C:2:3 D:3:2 E:15:1 F:2:4 G:2:2 H:2:4 I:8:1 J:1:8 K:1:10 "
                   "L:5:1 M:3:2 N:6:1 O:6:1 P:2:3 Q:1:8 R:6:1 S:6:1 T:6:1 U:6:1 V:2:4 W:1:10 "
                   "X:1:10 Y:1:10 Z:1:10")},
      {"german",
       tile_set_of("?:2:0 A:5:1 Ä:1:6 B:2:3 C:2:4 D:4:1 E:15:1 F:2:4 G:3:2 H:4:2 I:6:1 J:1:6 K:2:4 "
                   "L:3:2 M:4:3 N:9:1 O:3:2 Ö:1:8 P:1:4 Q:1:10 R:6:1 S:7:1 T:6:1 U:6:1 Ü:1:6 V:1:6 "
                   "W:1:3 X:1:8 Y:1:10 Z:1:3")},
      {"spanish",
       tile_set_of("?:2:0 A:12:1 B:2:3 C:4:3 CH:1:5 D:5:2 E:12:1 F:1:4 G:2:2 H:2:4 I:6:1 J:1:8 "
                   "L:4:1 LL:1:8 M:2:3 N:5:1 Ñ:1:8 O:9:1 P:2:3 Q:1:5 R:5:1 RR:1:8 S:6:1 T:4:1 "
                   "U:5:1 V:1:4 X:1:8 Y:1:4 Z:1:10")},
      {"polish",
       tile_set_of("?:2:0 A:9:1 Ą:1:5 B:2:3 C:3:2 Ć:1:6 D:3:2 E:7:1 Ę:1:5 F:1:5 G:2:3 H:2:3 I:8:1 "
                   "J:2:3 K:3:2 L:3:2 Ł:2:3 M:3:2 N:5:1 Ń:1:7 O:6:1 Ó:1:5 P:3:2 R:4:1 S:4:1 Ś:1:5 "
                   "T:3:2 U:2:3 W:4:1 Y:4:2 Z:5:1 Ź:1:9 Ż:1:5")},
      {"catalan",
       tile_set_of("?:2:0 A:12:1 B:2:3 C:3:2 Ç:1:10 D:3:2 E:13:1 F:1:4 G:2:3 H:1:8 I:8:1 J:1:8 "
                   "L:4:1 L·L:1:10 M:3:2 N:6:1 NY:1:10 O:5:1 P:2:3 QU:1:8 R:8:1 S:8:1 T:5:1 U:4:1 "
                   "V:1:4 X:1:10 Z:1:8")},
  };
}

std::vector<std::pair<std::string, Layout>> built_in_layouts() {
  return {{"standard", mirrored(standard_quarter)}, {"super", mirrored(super_quarter)}};
}

const TileSet& english_tiles() {
  static const TileSet tiles = built_in_tile_sets().front().second;
  return tiles;
}

bool scores_like_english(const TileSet& tiles) {
  const TileSet& english = english_tiles();
  if (tiles.alphabet() != english.alphabet()) return false;
  for (Tile tile = 0; tile <= english.alphabet().last_letter(); ++tile) {
    if (tiles.value(tile) != english.value(tile)) return false;
  }
  return true;
}

}  // namespace gridhall::scrabble
