#include "protocol/request/typed_command.hpp"

#include <fmt/core.h>

#include "engine/text.hpp"
#include "protocol/catalogue/options.hpp"
#include "protocol/command/errors.hpp"

namespace gridhall {
namespace {

/// More than any command has fields, and it keeps the cost of a line linear.
constexpr int most_named_words = 64;

struct TypedWord {
  /// What stood before an equals sign, if that looks like a field's name.
  std::string name;
  std::string value;
};

std::vector<TypedWord> typed_words(std::string_view line) {
  std::vector<TypedWord> words;
  bool in_word = false;
  bool in_quotes = false;
  bool could_be_name = false;
  int named = 0;
  for (const char letter : line) {
    if (!in_quotes && (letter == ' ' || letter == '\t')) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) {
      words.emplace_back();
      could_be_name = true;
    }
    TypedWord& word = words.back();
    if (letter == '"') {
      in_quotes = !in_quotes;
    } else if (letter == '=' && could_be_name && !word.value.empty()) {
      word.name = ascii_lower(std::exchange(word.value, {}));
      ++named;
    } else {
      word.value += letter;
    }
    could_be_name &= letter == '_' || std::isalpha(static_cast<unsigned char>(letter)) != 0;
  }
  if (in_quotes) throw Refusal(error::bad_request, "a double quote is not closed");
  if (named > most_named_words) throw Refusal(error::bad_request, "too many name=value words");
  return words;
}

Json number_or_text(std::string_view text) {
  if (text.find_first_not_of("0123456789.-") != std::string::npos) return text;
  Json number = Json::parse(text, nullptr, false);
  return number.is_number() ? number : Json(text);
}

/// The game that `game=` or else a bare word names, if any.
const GameType* game_named(std::span<const TypedWord> words, const Catalogue& catalogue) {
  for (const std::string_view name : {"game", ""}) {
    for (const TypedWord& word : words) {
      const GameType* game = word.name == name ? catalogue.find_game(word.value) : nullptr;
      if (game != nullptr) return game;
    }
  }
  return nullptr;
}

class TypedParser {
 public:
  TypedParser(const Catalogue& catalogue, const Catalogue::Entry& entry,
              std::span<const TypedWord> words)
      : entry_(entry), request_{{"cmd", entry.command.name}} {
    if (find_field(entry.all_fields, "options") == nullptr) return;
    // The named game's come first. Others count too, as a fork names none; `create` checks them.
    if (const GameType* game = game_named(words, catalogue)) options_ = all_options(*game);
    for (const auto& game : catalogue.games())
      options_ = joined(std::move(options_), all_options(*game));
  }

  void add_named(const std::string& name, const std::string& value) {
    const Field* field = find_field(entry_.all_fields, name);
    if (field == nullptr && entry_.depends_on_game) return;
    if (field != nullptr || options_.empty()) {
      request_[name] = typed_value(value, field);
    } else if (Json& options = request_["options"]; !options.is_string()) {
      options[name] = typed_value(value, find_field(options_, name));
    }
  }

  void add_bare(const std::string& value) {
    if (entry_.depends_on_game) return;
    // A name with a digit in it is not known for one until here.
    if (const std::size_t equals = value.find('='); equals != value.npos) {
      const std::string option = ascii_lower(value.substr(0, equals));
      if (find_field(options_, option) != nullptr)
        return add_named(option, value.substr(equals + 1));
    }
    const Field* field = next_positional();
    if (field != nullptr && field->takes_words) {
      const auto before = optional_at<std::string>(request_, field->name);
      request_[field->name] = before ? *before + ' ' + value : value;
      return;
    }
    const std::string name = ascii_lower(value);
    const bool may_be_flag = field == nullptr || !field->required;
    if ((may_be_flag && is_flag(entry_.all_fields, name)) || is_flag(options_, name)) {
      add_named(name, "true");
    } else if (field == nullptr) {
      throw Refusal(error::bad_request, fmt::format("\"{}\" is one word too many; an example: {}",
                                                    excerpt(value), entry_.command.example));
    } else if (field->type == FieldType::text_list) {
      for (const std::string_view item : split(value, ",")) request_[field->name].push_back(item);
    } else if (field->type == FieldType::integer_list) {
      for (const Json& item : typed_value(value, field)) request_[field->name].push_back(item);
    } else {
      request_[field->name] = typed_value(value, field);
    }
  }

  /// Whether a word with this before its equals sign is part of a text.
  bool is_text(const std::string& name) const {
    return find_field(entry_.all_fields, name) == nullptr &&
           std::ranges::any_of(entry_.all_fields, &Field::takes_words);
  }

  Json take() { return std::move(request_); }

 private:
  static bool is_flag(const std::vector<Field>& fields, std::string_view name) {
    const Field* field = find_field(fields, name);
    return field != nullptr && field->type == FieldType::flag;
  }

  const Field* next_positional() const {
    for (const std::string_view name : entry_.command.positional) {
      const Field* field = find_field(entry_.all_fields, name);
      if (field->type == FieldType::text_list || field->type == FieldType::integer_list ||
          field->takes_words || !request_.contains(name))
        return field;
    }
    return nullptr;
  }

  const Catalogue::Entry& entry_;
  std::vector<Field> options_;
  Json request_;
};

}  // namespace

Json typed_value(const std::string& text, const Field* field) {
  switch (field == nullptr ? FieldType::text : field->type) {
    case FieldType::integer:
    case FieldType::number:
    case FieldType::text_or_number:
      return number_or_text(text);
    case FieldType::integer_list: {
      Json list = Json::array();
      for (const std::string_view item : split(text, ", ")) list.push_back(number_or_text(item));
      return list;
    }
    case FieldType::flag: {
      const std::string answer = ascii_lower(text);
      if (answer == "true" || answer == "yes" || answer == "on") return true;
      if (answer == "false" || answer == "no" || answer == "off") return false;
      return text;
    }
    case FieldType::text_list:
      return split(text, ", ");
    default:
      return text;
  }
}

Json parse_typed(std::string_view line, const Catalogue& catalogue,
                 const Catalogue::Entry* version) {
  if (!is_utf8(line)) throw Refusal(error::bad_request, "the line is not valid UTF-8");
  const std::vector<TypedWord> words = typed_words(line);
  const std::span rest = std::span(words).subspan(1);
  TypedParser parser(catalogue,
                     version != nullptr ? *version : catalogue.command(words.at(0).value), rest);
  // Named words first, so that bare ones fill only the fields that are left.
  for (const TypedWord& word : rest) {
    if (word.name == "cmd") throw Refusal(error::bad_request, "the command is the first word");
    if (!word.name.empty() && !parser.is_text(word.name)) parser.add_named(word.name, word.value);
  }
  for (const TypedWord& word : rest) {
    if (word.name.empty()) {
      parser.add_bare(word.value);
    } else if (parser.is_text(word.name)) {
      parser.add_bare(word.name + '=' + word.value);
    }
  }
  return parser.take();
}

}  // namespace gridhall
