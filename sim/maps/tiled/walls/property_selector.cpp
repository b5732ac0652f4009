#include "sim/maps/tiled/walls/property_selector.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "sim/maps/tiled/walls/candidates.hpp"
#include "sim/quoting.hpp"

namespace evochart::sim::tiled {
namespace {

// Asks things for "NAME" or "NAME=VALUE", and remembers the answers that call for a warning.
class PropertyQuestion {
 public:
  PropertyQuestion(std::string_view text, bool as_member)
      : name_(hsm::trimmed(text.substr(0, text.find('=')))),
        as_member_(as_member),
        is_about_walls_(means_walls(name_.substr(name_.rfind('.') + 1))) {
    if (text.find('=') != std::string_view::npos) {
      typed_value_ = hsm::lower_case(hsm::trimmed(text.substr(text.find('=') + 1)));
      value_ = normal_value(typed_value_);
    }
  }

  /// Nothing if the thing lacks the property.
  std::optional<bool> ask(const Properties& properties) {
    if (properties.empty()) return std::nullopt;
    const auto [entry, is_new] = answers_.try_emplace(&properties);
    if (!is_new) return entry->second;
    for (const Property* property : find_named(properties, name_, as_member_)) {
      is_known_ = true;
      note_value(property->value);
      entry->second = marks(property->value) || entry->second.value_or(false);
    }
    if (as_member_ || entry->second) return entry->second;
    for (const Property* member : find_named(properties, name_, true)) {
      if (marks(member->value)) members_left_out_.insert(member->name);
    }
    return entry->second;
  }

  std::optional<bool> ask(const TileUse& tile) {
    std::optional<bool> answer;
    if (tile.kind != nullptr) answer = ask(tile.kind->properties);
    if (tile.kind != nullptr && !answer) answer = ask(tile.kind->defaults);
    return answer;
  }

  bool is_known() const { return is_known_; }

  void note_doubts(Selection& selection) const {
    const bool marks_any = std::ranges::any_of(
        answers_, [](const auto& answer) { return answer.second.value_or(false); });
    for (const std::string& member : members_left_out_) {
      if (!marks_any) break;
      selection.note(fmt::format(
          "'{}' is a member of a class, not the property '{}' itself, and makes no wall; to make "
          "one, add {} to world.walls",
          member, name_,
          toml_quoted(fmt::format("property:{}{}{}", member, value_ ? "=" : "", typed_value_))));
    }
    if (!other_value_.empty()) {
      selection.note(fmt::format(
          "the property '{0}' is '{1}' in places, which is neither true nor false and makes no "
          "wall; to make one, add {2} to world.walls",
          name_, other_value_, toml_quoted(fmt::format("property:{}={}", name_, other_value_))));
    }
    if (!has_true_ || !has_empty_) return;
    selection.note(fmt::format(
        "the property '{}' is true in places and empty in others, and both make walls; for the "
        "true ones alone, use {} in world.walls",
        name_, toml_quoted(fmt::format("property:{}=true", name_))));
  }

 private:
  bool marks(std::string_view value) const {
    if (value_ ? value == *value_ || value == typed_value_ : value == "true" || value.empty()) {
      return true;
    }
    return std::ranges::any_of(items_in(value), [&](std::string_view item) {
      return value_ ? item == typed_value_ : is_about_walls_ && means_walls(item);
    });
  }

  void note_value(std::string_view value) {
    if (value_) return;
    has_true_ = has_true_ || value == "true";
    has_empty_ = has_empty_ || value.empty();
    if (other_value_.empty() && value != "false" && value != "none" && !marks(value)) {
      other_value_ = value;
    }
  }

  std::string name_;
  bool as_member_;
  /// Then a value such as "Solid" marks too.
  bool is_about_walls_;
  std::string typed_value_;
  std::optional<std::string> value_;
  std::set<std::string> members_left_out_;
  std::unordered_map<const Properties*, std::optional<bool>> answers_;
  bool is_known_ = false;
  bool has_true_ = false;
  bool has_empty_ = false;
  std::string other_value_;
};

// The nearest value decides: a tile's or an object's, its tileset's, its layer's, its group's.
Selection::Found add_by_nearest_value(PropertyQuestion& question, Selection& selection) {
  const Layer* noted = nullptr;
  const auto decide = [&](std::optional<bool> own, const Layer& layer, const TileUse& tile) {
    if (!own && tile.tileset != nullptr) own = question.ask(tile.tileset->properties);
    const bool layer_says = question.ask(layer.properties).value_or(false);
    const bool is_wall = own.value_or(layer_says);
    if (layer_says && !is_wall && layer.has_tiles && std::exchange(noted, &layer) != &layer) {
      selection.note(fmt::format(
          "the layer '{}' is marked as wall, but some of its tiles say otherwise and are floor; "
          "name the layer in world.walls to wall them all",
          layer.path()));
    }
    return is_wall;
  };
  return selection.add_where(
      [&](const Layer& layer, const TileUse& tile) {
        return decide(question.ask(tile), layer, tile);
      },
      [&](const Layer& layer, const Object& object) {
        return decide(question.ask(object.properties), layer, object.tile);
      });
}

// Returns whether that leaves room to play.
bool add_by_own_value(std::string_view mark, bool as_member, Selection& selection) {
  PropertyQuestion question(mark, as_member);
  selection.add_where(
      [&](const Layer&, const TileUse& tile) { return question.ask(tile).value_or(false); },
      [&](const Layer&, const Object& object) {
        return question.ask(object.properties).value_or(false);
      });
  question.note_doubts(selection);
  return selection.leaves_room();
}

// A mark that walls the whole map means something else. On a layer it says "look at these tiles",
// and an empty value on every tile was never filled in.
std::optional<Selection> without_weak_marks(std::string_view mark, bool as_member,
                                            const Selection& empty) {
  if (Selection own = empty; add_by_own_value(mark, as_member, own)) {
    own.note(fmt::format(
        "the property '{}' of a layer or a tileset is left out, as it would leave no floor", mark));
    return own;
  }
  if (mark.find('=') != std::string_view::npos) return std::nullopt;
  if (Selection filled = empty; add_by_own_value(fmt::format("{}=true", mark), as_member, filled)) {
    filled.note(fmt::format(
        "empty values of the property '{}' are left out, as they would leave no floor", mark));
    return filled;
  }
  return std::nullopt;
}

}  // namespace

std::string add_marked(const Level& level, std::string_view mark, Members members,
                       bool must_leave_room, Selection& selection) {
  PropertyQuestion question(mark, false);
  const Selection empty = selection;
  Selection::Found found = add_by_nearest_value(question, selection);
  const bool as_member = !question.is_known() && members == Members::by_short_name;
  if (as_member) {
    question = PropertyQuestion(mark, true);
    found = add_by_nearest_value(question, selection);
  }
  question.note_doubts(selection);
  if (must_leave_room && !selection.leaves_room()) {
    if (auto narrower = without_weak_marks(mark, as_member, empty))
      selection = std::move(*narrower);
  }
  if (!level.unknown_class.empty()) {
    selection.note(fmt::format(
        "no .tiled-project in or above the map's folder defines the class '{}', so the defaults of "
        "its members are unknown",
        level.unknown_class));
  }
  if (!question.is_known()) return {};
  return fmt::format("the {}property '{}'", found.tiles ? "tile " : "", mark);
}

}  // namespace evochart::sim::tiled
