#include "engine/scrabble/library.hpp"

#include "engine/scrabble/built_in.hpp"
#include "engine/scrabble/errors.hpp"
#include "engine/scrabble/leaves/leaves.hpp"
#include "engine/scrabble/tactician/tactics.hpp"
#include "engine/text.hpp"

namespace gridhall::scrabble {
namespace {

const std::string& entry_name(const Library::LexiconEntry& entry) { return entry.lexicon.name; }

template <typename Content>
const std::string& entry_name(const Named<Content>& entry) {
  return entry.name;
}

template <typename Item>
const Item* find_named(const std::vector<Item>& items, std::string_view name) {
  const auto found = std::ranges::find(items, folded(name),
                                       [](const Item& item) { return folded(entry_name(item)); });
  return found == items.end() ? nullptr : &*found;
}

template <typename Item>
const Item& choose_named(const std::vector<Item>& items, std::string_view name,
                         std::string_view kind) {
  if (const Item* item = find_named(items, name)) return *item;
  std::string known;
  for (const Item& item : items) known += (known.empty() ? "" : ", ") + entry_name(item);
  reject("there is no {} \"{}\"; the choice is {}", kind, excerpt(name),
         known.empty() ? "empty" : known);
}

template <typename Item>
void check_new_name(const std::vector<Item>& items, std::string_view name, std::string_view kind) {
  // A name must fit into a CGP opcode.
  constexpr std::size_t longest = 64;
  if (name.empty() || name.size() > longest || !is_printable(name) ||
      name.find_first_of(" ;") != std::string_view::npos) {
    reject("\"{}\" cannot name a {}: use 1 to {} bytes with no space or semicolon", excerpt(name),
           kind, longest);
  }
  if (find_named(items, name)) reject("there is already a {} called {}", kind, name);
}

}  // namespace

Library::Library() {
  for (auto& [name, tiles] : built_in_tile_sets()) add_tile_set(name, std::move(tiles));
  for (const auto& [name, layout] : built_in_layouts()) add_layout(name, layout);
}

void Library::add_lexicon(const std::string& name, Lexicon lexicon, std::string_view tiles) {
  check_new_name(lexicons_, name, "lexicon");
  lexicons_.push_back(
      {{name, std::make_shared<Lexicon>(std::move(lexicon))}, tile_set(tiles).name});
}

void Library::add_tile_set(const std::string& name, TileSet tiles) {
  check_new_name(tile_sets_, name, "tile set");
  tile_sets_.push_back({name, std::make_shared<TileSet>(std::move(tiles))});
}

void Library::add_layout(const std::string& name, Layout layout) {
  check_new_name(layouts_, name, "board");
  layouts_.push_back({name, std::make_shared<Layout>(layout)});
}

void Library::add_leaves(const std::string& lexicon_name, Leaves leaves) {
  LexiconEntry& entry = lexicons_[&lexicon(lexicon_name) - lexicons_.data()];
  if (entry.leaves) reject("the lexicon {} has a leave table already", entry.lexicon.name);
  entry.leaves = std::make_shared<Leaves>(std::move(leaves));
}

void Library::add_tactics(const std::string& lexicon_name, const Tactics& tactics) {
  const std::string& name = lexicon(lexicon_name).lexicon.name;
  if (find_named(tactics_, name)) reject("the lexicon {} has tactics already", name);
  tactics_.push_back({name, std::make_shared<Tactics>(tactics)});
}

void Library::equip_bots(Rules& rules) const {
  rules.leaves = leaves(rules.lexicon);
  const Named<Tactics>* tactics = find_named(tactics_, rules.lexicon.name);
  rules.tactics = tactics ? tactics->content : nullptr;
}

std::shared_ptr<const Leaves> Library::leaves(const Named<Lexicon>& lexicon) const {
  for (const LexiconEntry& entry : lexicons_) {
    if (entry.leaves && entry.lexicon.name == lexicon.name &&
        entry.lexicon->alphabet() == lexicon->alphabet()) {
      return entry.leaves;
    }
  }
  return nullptr;
}

const Library::LexiconEntry& Library::lexicon(const std::optional<std::string>& name) const {
  if (!name && !lexicons_.empty()) return lexicons_.front();
  return choose_named(lexicons_, name.value_or(default_lexicon), "lexicon");
}

const Named<TileSet>& Library::tile_set(std::string_view name) const {
  return choose_named(tile_sets_, name, "tile set");
}

bool Library::has_tile_set(std::string_view name) const {
  return find_named(tile_sets_, name) != nullptr;
}

const Named<Layout>& Library::layout(std::string_view name) const {
  return choose_named(layouts_, name, "board");
}

Library Library::without_words() const {
  Library equipment = *this;
  equipment.lexicons_.clear();
  return equipment;
}

Rules Library::rules(const Settings& settings) const {
  Rules rules;
  rules.layout = layout(settings.board.value_or("standard"));
  std::string usual_tiles = "english";
  if (!lexicons_.empty()) {
    const LexiconEntry& entry = lexicon(settings.lexicon);
    rules.lexicon = entry.lexicon;
    equip_bots(rules);
    usual_tiles = entry.tiles;
  }
  if (usual_tiles == "english" && rules.layout.name == "super") usual_tiles = "english_super";
  rules.tiles = tile_set(settings.tiles.value_or(usual_tiles));
  if (rules.lexicon) rules.tiles = tiles_for(rules.lexicon, rules.tiles);

  rules.challenge = settings.challenge.value_or(rules.challenge);
  rules.bingo_bonus = settings.bingo_bonus.value_or(rules.bingo_bonus);
  rules.exchange_minimum = settings.exchange_minimum.value_or(rules.exchange_minimum);
  rules.scoreless_limit = settings.scoreless_limit;
  return rules;
}

Named<TileSet> tiles_for(const Named<Lexicon>& lexicon, const Named<TileSet>& tiles) {
  if (tiles->alphabet() == lexicon->alphabet()) return tiles;
  try {
    return {tiles.name, std::make_shared<TileSet>(tiles->renumbered(lexicon->alphabet()))};
  } catch (const Refusal& refusal) {
    reject(
        "the tile set {} does not suit the lexicon {}: {}; --lexicon NAME:{}=FILE loads one for it",
        tiles.name, lexicon.name, refusal.what(), tiles.name);
  }
}

}  // namespace gridhall::scrabble
