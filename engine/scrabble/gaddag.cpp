#include "engine/scrabble/gaddag.hpp"

#include <numeric>
#include <utility>

#include "engine/scrabble/errors.hpp"

namespace gridhall::scrabble {

/// Builds nodes children first, and shares each with any equal one built before.
///
/// The forward half is the words' minimal automaton. Whatever follows a turn is already in it, so
/// the backward half needs only each distinct prefix: a quarter of the usual GADDAG strings.
class Gaddag::Builder {
 public:
  /// Reserves its room, since vectors that grew would set the whole program's peak of memory.
  Builder(Gaddag& graph, const PackedWords& words)
      : graph_(graph), cells_(graph.cells_), words_(words), prefix_ends_(count_prefixes(words)) {
    if (std::reduce(prefix_ends_.begin() + 32, prefix_ends_.end()) == 0) graph.header_cells_ = 1;
    const std::size_t count = std::reduce(prefix_ends_.begin(), prefix_ends_.end());
    check_size(count <= most_prefixes);
    scratch_.resize(std::ranges::max(prefix_ends_));
    std::exclusive_scan(prefix_ends_.begin(), prefix_ends_.end(), prefix_ends_.begin(),
                        std::size_t{0});
    prefixes_.resize(count);
    // A language has about as many nodes as prefixes.
    slots_.resize(count * 3 / 2 + 64);
    // What the graph does not fill is never touched, and so takes no memory.
    cells_.reserve(std::min(count * ample_cells_per_prefix, most_cells));
    cells_.assign(graph.header_cells_, 0);
  }

  /// The node after the first `depth` letters, which the words from `first` to before `end` share.
  Node build_forward(std::uint32_t first, std::uint32_t end, std::uint32_t depth) {
    const bool is_word = first < end && words_[first].size() == depth;
    Draft draft(graph_);
    for (std::uint32_t next = first + is_word; next < end;) {
      const std::uint32_t from = next;
      const Tile letter = words_[from][depth];
      while (next < end && words_[next][depth] == letter) ++next;
      const Node node = build_forward(from, next, depth + 1);
      prefixes_[prefix_ends_[letter]++] = {words_.start_of(from) + depth, node};
      draft.add(letter, node);
    }
    return {intern(draft).bits | (is_word ? 1U : 0U)};
  }

  Node build_backward() {
    Draft draft(graph_);
    for (Tile letter = 1; letter <= max_letters; ++letter) {
      const std::span<Prefix> prefixes(prefixes_.data() + prefix_ends_[letter - 1],
                                       prefixes_.data() + prefix_ends_[letter]);
      if (!prefixes.empty()) draft.add(letter, build_backward(prefixes, scratch_, 1));
    }
    return intern(draft);
  }

 private:
  // A language's words share beginnings and endings, and stay far below these. Random ones do not.
  static constexpr std::size_t most_prefixes = 16'000'000;
  static constexpr std::size_t most_cells = std::size_t{1} << 26;
  static constexpr std::size_t ample_cells_per_prefix = 8;

  static void check_size(bool fits) {
    if (!fits) reject("its words are too many and too unlike for a word graph of 256 MiB");
  }

  using ByLetter = std::array<std::size_t, max_letters + 1>;

  /// The distinct ones, by their last letter.
  static ByLetter count_prefixes(const PackedWords& words) {
    ByLetter counts{};
    std::span<const Tile> previous;
    for (std::uint32_t index = 0; index < words.size(); ++index) {
      const std::span<const Tile> word = words[index];
      const auto fresh = std::ranges::mismatch(word, previous).in1;
      for (const Tile letter : std::span(fresh, word.end())) ++counts[letter];
      previous = word;
    }
    return counts;
  }

  struct Prefix {
    /// Where its last letter is in the words' text.
    std::uint32_t last;
    Node forward;
  };

  /// Backwards from its last letter, and `turn_arc` after its first.
  Tile arc_of(const Prefix& prefix, int depth) const { return words_.tile_at(prefix.last - depth); }

  /// A node as its cells. Arcs are added in order.
  class Draft {
   public:
    explicit Draft(const Gaddag& graph) : header_cells_(graph.header_cells_), size_(header_cells_) {
      cells_[0] = cells_[1] = 0;
    }

    void add(Tile arc, Node target) {
      cells_[arc / 32] |= 1U << arc % 32;
      cells_[size_++] = target.bits;
    }
    std::span<const std::uint32_t> cells() const { return {cells_.data(), size_}; }

    Node stored_at(std::uint32_t offset) const {
      const bool turns = (cells_[0] & only(turn_arc)) != 0;
      return {offset << 2 | (turns && Node{cells_[header_cells_]}.is_word() ? 2U : 0U)};
    }

   private:
    std::array<std::uint32_t, most_header_cells + max_letters + 1> cells_;
    std::size_t header_cells_;
    std::size_t size_;
  };

  /// A radix sort that builds the node for each bucket as it goes.
  Node build_backward(std::span<Prefix> prefixes, std::span<Prefix> scratch, int depth) {
    if (prefixes.size() == 1) return build_chain(prefixes.front(), depth);
    LetterSet arcs = 0;
    std::array<std::uint32_t, max_letters + 1> places{};
    for (const Prefix& prefix : prefixes) {
      const Tile arc = arc_of(prefix, depth);
      arcs |= only(arc);
      ++places[arc];
    }
    std::uint32_t start = 0;
    for (LetterSet rest = arcs; rest != 0;) {
      std::uint32_t& place = places[take_first(rest)];
      start += std::exchange(place, start);
    }
    for (const Prefix& prefix : prefixes) scratch[places[arc_of(prefix, depth)]++] = prefix;

    Draft draft(graph_);
    for (start = 0; arcs != 0;) {
      const Tile arc = take_first(arcs);
      const std::uint32_t count = places[arc] - start;
      draft.add(arc, arc == turn_arc ? scratch[start].forward
                                     : build_backward(scratch.subspan(start, count),
                                                      prefixes.subspan(start, count), depth + 1));
      start += count;
    }
    return intern(draft);
  }

  Node build_chain(const Prefix& prefix, int depth) {
    const Tile arc = arc_of(prefix, depth);
    Draft draft(graph_);
    draft.add(arc, arc == turn_arc ? prefix.forward : build_chain(prefix, depth + 1));
    return intern(draft);
  }

  Node intern(const Draft& draft) {
    const std::span<const std::uint32_t> cells = draft.cells();
    if (cells.size() == graph_.header_cells_) return {};
    if (8 * node_count_ >= 7 * slots_.size()) grow();
    std::uint32_t& slot = slot_for(cells);
    if (slot % most_cells == 0) {
      check_size(cells_.size() + cells.size() <= most_cells);
      slot += static_cast<std::uint32_t>(cells_.size());
      cells_.insert(cells_.end(), cells.begin(), cells.end());
      ++node_count_;
    }
    return draft.stored_at(slot % most_cells);
  }

  /// The node's slot or, if it has none yet, a new one that lacks only the offset.
  std::uint32_t& slot_for(std::span<const std::uint32_t> cells) {
    std::uint64_t hash = 0;
    for (const std::uint32_t cell : cells) hash = (std::rotl(hash, 29) ^ cell) * 0x9E3779B97F4A7C15;
    const auto mark = static_cast<std::uint32_t>((hash >> 26) * most_cells);
    for (std::size_t place = (hash >> 32) * slots_.size() >> 32;; ++place) {
      if (place == slots_.size()) place = 0;
      std::uint32_t& slot = slots_[place];
      if (slot == 0) return slot = mark;
      if ((slot ^ mark) < most_cells && is_stored_at(slot ^ mark, cells)) return slot;
    }
  }

  bool is_stored_at(std::uint32_t offset, std::span<const std::uint32_t> cells) const {
    return offset + cells.size() <= cells_.size() &&
           std::equal(cells.begin(), cells.end(), cells_.begin() + offset);
  }

  /// The nodes are read again from the cells, so that the old table need not be kept meanwhile.
  void grow() {
    const std::size_t size = 2 * std::exchange(slots_, {}).size();
    slots_.resize(size);
    for (std::uint32_t offset = graph_.header_cells_; offset < cells_.size();) {
      const std::uint32_t count = graph_.header_cells_ + count_letters(graph_.arcs({offset << 2}));
      slot_for({&cells_[offset], count}) += offset;
      offset += count;
    }
  }

  const Gaddag& graph_;
  std::vector<std::uint32_t>& cells_;
  const PackedWords& words_;
  /// By last letter.
  std::vector<Prefix> prefixes_;
  /// Where those found so far end in `prefixes_`.
  ByLetter prefix_ends_;
  std::vector<Prefix> scratch_;
  /// An open-addressed table of the nodes so far, as their offsets with some bits of their hashes
  /// above.
  std::vector<std::uint32_t> slots_;
  std::size_t node_count_ = 0;
};

Gaddag::Gaddag(const PackedWords& words) {
  Builder builder(*this, words);
  forward_root_ = builder.build_forward(0, words.size(), 0);
  backward_root_ = builder.build_backward();
}

}  // namespace gridhall::scrabble
