#include "sim/maps/tiled/walls/walls.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/ascii.hpp"
#include "sim/maps/tiled/walls/advice.hpp"
#include "sim/maps/tiled/walls/candidates.hpp"
#include "sim/maps/tiled/walls/selectors.hpp"
#include "sim/quoting.hpp"

namespace evochart::sim::tiled {
namespace {

constexpr const char* collides_selector = "property:collides";

// The walls that several selectors give together.
struct Walls {
  Selection selection;
  /// Of the selectors that make a wall.
  Texts selectors;
  Texts words;
  /// Of those that name something, but make no wall.
  Texts idle_words;
  /// Why a tileset that one of them needs could not be read, if so.
  std::string failure;

  void add(const std::string& selector, const Selected& selected) {
    selection.add(selected.selection);
    if (selected.needs_tilesets && failure.empty()) failure = selected.failure;
    if (selected.words.empty()) return;
    if (!selected.failure.empty()) {
      selection.note(fmt::format("{}, so any of its tiles that {} would select are floor",
                                 selected.failure, selector));
    }
    const bool is_idle = selected.selection.walls() == 0;
    (is_idle ? idle_words : words).push_back(selected.words);
    if (!is_idle) selectors.push_back(selector);
  }

  std::string in_words() const {
    if (words.empty() && idle_words.empty()) return "nothing";
    return fmt::format("{}", fmt::join(words.empty() ? idle_words : words, " and "));
  }
};

struct Convention {
  Texts selectors;
  bool is_guess = false;
};

Texts selectors_with(const std::vector<Candidate>& candidates, Evidence evidence) {
  Texts selectors;
  for (const Candidate& candidate : candidates) {
    const bool is_usual = hsm::lower_case(candidate.selector) == collides_selector;
    if (candidate.evidence == evidence && !is_usual) selectors.push_back(candidate.selector);
  }
  return selectors;
}

// None at all if they are so many that the names cannot mean what they seem to.
Convention guess(const std::vector<Candidate>& candidates, Evidence evidence) {
  constexpr std::size_t most_guesses = 16;
  Texts guesses = selectors_with(candidates, evidence);
  if (guesses.size() > most_guesses) guesses.clear();
  return {std::move(guesses), true};
}

class WallBuilder {
 public:
  WallBuilder(const Level& level, bool is_accepted, LoadedMap& loaded)
      : level_(level), is_accepted_(is_accepted), loaded_(loaded), raster_(level) {}

  std::map<std::string, InputError> build_chosen(const WallChoice& choice) {
    Walls walls{Selection(level_, raster_)};
    std::map<std::string, InputError> idle;
    for (const std::string& selector : choice.rules) {
      const Selected selected =
          select(level_, selector, raster_, Members::by_short_name, choice.where);
      const bool is_idle = selected.selection.walls() == 0;
      if (!selected.failure.empty() && selected.needs_tilesets && !is_accepted_) {
        throw InputError({level_.file},
                         fmt::format("{}, and world.walls = {} needs it; restore it, "
                                     "or embed it in the map",
                                     selected.failure, toml_quoted(selector)));
      }
      walls.add(selector, selected);
      if (!is_idle) continue;
      walls.selection.note(
          fmt::format("world.walls names '{}', which makes no wall here", selector));
      constexpr std::size_t most_errors = 100;  // only one is ever shown
      if (is_accepted_ || idle.size() == most_errors) continue;
      idle.try_emplace(selector, choice.where, why_idle(selector, selected));
    }
    if (walls.selectors.empty() && !is_accepted_) throw InputError(idle.at(choice.rules.front()));
    hand_over(walls);
    return idle;
  }

  void build_detected() {
    // Conventions that make no wall may still have something to warn of.
    Walls used{Selection(level_, raster_)};
    const std::vector<Candidate> candidates = find_candidates(level_);
    // What was drawn for this map outranks what its tilesets say, and both outrank a guess by name.
    const std::array known{Convention{Texts{"Collision", "Collisions", "type:collision"}},
                           Convention{Texts{collides_selector}},
                           Convention{Texts{std::string(shapes_selector)}},
                           guess(candidates, Evidence::marks_walls),
                           guess(candidates, Evidence::shows_walls),
                           guess(candidates, Evidence::member)};
    auto convention = known.begin();
    for (; convention != known.end() && used.selectors.empty(); ++convention) {
      const auto& [selectors, is_guess] = *convention;
      const std::optional<Walls> walls = is_guess ? try_all(selectors) : select_all(selectors);
      if (!walls || (is_guess && !walls->selection.leaves_room())) continue;
      if (!walls->failure.empty() && !is_accepted_) {
        ask_for_walls(
            fmt::format("no Collision layer holds walls, and {}, so its tiles' "
                        "properties and shapes are unknown",
                        walls->failure));
      }
      used.selection.add(walls->selection);
      used.selectors = walls->selectors;
      used.words = walls->words;
      if (used.idle_words.empty() && !is_guess) used.idle_words = walls->idle_words;
    }
    if (used.selectors.empty() && used.idle_words.empty() && !is_accepted_) {
      ask_for_walls(
          "no walls were found: none comes from a layer, object, type or property with a name such "
          "as 'collision', "
          "'solid' or 'wall', or from a tile's collision shape");
    }
    hand_over(used);
    for (; convention != known.end() && !convention->is_guess; ++convention) {
      mention_unused(convention->selectors, used);
    }
    for (const Evidence evidence : {Evidence::marks_walls, Evidence::shows_walls, Evidence::member,
                                    Evidence::mentions_walls}) {
      mention_unused(selectors_with(candidates, evidence), used);
    }
    if (!used.selectors.empty()) return;
    loaded_.warnings.push_back(fmt::format("no wall comes from {}{}", loaded_.walls, advice()));
  }

 private:
  Walls select_all(const Texts& selectors) {
    Walls walls{Selection(level_, raster_)};
    for (const std::string& selector : selectors) {
      walls.add(selector, select(level_, selector, raster_));
    }
    return walls;
  }

  // Leaves out each selector that adds no wall to those before it and `used`, or that would take
  // the last room from `used`. Nothing if they pass a limit, which a convention that may not be
  // used is free to.
  std::optional<Walls> try_all(const Texts& selectors, const Walls* used = nullptr) try {
    Raster raster(level_);
    Walls walls{Selection(level_, raster_)};
    if (used != nullptr) walls.selection.add(used->selection);
    for (const std::string& selector : selectors) {
      const Selected selected = select(level_, selector, raster);
      if (selected.needs_tilesets && !selected.failure.empty()) continue;
      Selection both = walls.selection;
      both.add(selected.selection);
      if (used != nullptr && !both.leaves_room()) continue;
      if (both.walls() > walls.selection.walls()) walls.add(selector, selected);
      walls.selection = std::move(both);
    }
    return walls;
  } catch (const InputError&) {
    return std::nullopt;
  }

  void mention_unused(Texts selectors, const Walls& used) {
    std::erase_if(selectors, [&](const std::string& selector) {
      const auto offers_it = [quoted = toml_quoted(selector)](const std::string& warning) {
        return warning.find(quoted) != std::string::npos;
      };
      return std::ranges::count(used.selectors, selector) > 0 ||
             std::ranges::any_of(loaded_.warnings, offers_it);
    });
    if (const std::size_t most = most_tries(level_); selectors.size() > most) {
      loaded_.warnings.push_back(fmt::format(
          "more names suggest walls than can be tried, such as {}; say what is wall in world.walls",
          toml_quoted(selectors[most])));
      selectors.resize(most);
    }
    const std::optional<Walls> both = try_all(selectors, &used);
    if (!both || both->selectors.empty()) return;
    const std::size_t more = both->selection.walls() - used.selection.walls();
    Texts all = used.selectors;
    all.insert(all.end(), both->selectors.begin(), both->selectors.end());
    loaded_.warnings.push_back(
        fmt::format("{} would add {} wall {}; for both, set world.walls = {}", both->in_words(),
                    more, more == 1 ? "cell" : "cells", toml_list(all)));
  }

  void hand_over(const Walls& walls) {
    loaded_.map = walls.selection.map();
    loaded_.wall_rules = walls.selectors;
    loaded_.walls = walls.in_words();
    const Texts warnings = walls.selection.warnings();
    loaded_.warnings.insert(loaded_.warnings.end(), warnings.begin(), warnings.end());
    const std::vector<std::size_t> sizes = find_regions(loaded_.map).sizes;
    if (sizes.empty() || std::ranges::max(sizes) < min_room_cells) loaded_.other_walls = advice();
  }

  const std::string& advice() {
    if (!advice_) advice_ = likely_selectors(level_);
    return *advice_;
  }

  [[noreturn]] void ask_for_walls(std::string_view problem) {
    throw InputError({level_.file}, fmt::format("{}. Say what is wall in world.walls. {}{}",
                                                problem, layer_list(level_), advice()));
  }

  std::string why_idle(const std::string& selector, const Selected& selected) {
    Texts reasons = selected.selection.warnings();
    if (!selected.failure.empty()) reasons.push_back(selected.failure);
    reasons.insert(reasons.end(), level_.warnings.begin(), level_.warnings.end());
    reasons.resize(std::min<std::size_t>(reasons.size(), 5));
    if (!selected.words.empty()) {
      if (reasons.empty())
        reasons = {"what it selects is empty, false or only text, or lies on or past the border"};
      return fmt::format("world.walls names '{}', which makes no wall in {}: {}.{}", selector,
                         level_.file, fmt::join(reasons, "; "), advice());
    }
    Texts known{std::string(shapes_selector)};
    for (const Layer& layer : level_.layers) known.push_back(layer.names.back());
    const std::string* close = closest(selector, known);
    reasons.push_back(close != nullptr && *close != selector
                          ? fmt::format("did you mean '{}'?", *close)
                          : fmt::format("give {}.", selector_forms));
    return fmt::format("world.walls names '{}', which matches nothing in {}; {} {}{}", selector,
                       level_.file, fmt::join(reasons, "; "), layer_list(level_), advice());
  }

  const Level& level_;
  bool is_accepted_;
  LoadedMap& loaded_;
  Raster raster_;
  std::optional<std::string> advice_;
};

}  // namespace

std::map<std::string, InputError> build_walls(const Level& level, const WallChoice& choice,
                                              bool is_accepted, LoadedMap& loaded) {
  WallBuilder builder(level, is_accepted, loaded);
  if (!choice.rules.empty()) return builder.build_chosen(choice);
  builder.build_detected();
  return {};
}

}  // namespace evochart::sim::tiled
