// A chart in the form that a population holds: one block of a few hundred bytes, in which the
// palette's names are ids. An hsm::Chart is a hundred small allocations, so a genome is far cheaper
// to keep, to free and to send to another process. Its bytes are never stored, and may change in
// any version.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "hsm/chart.hpp"
#include "sim/palette.hpp"

namespace evochart::evolve {

/// Numbers a palette's names, its events first.
struct PaletteIds {
  explicit PaletteIds(const sim::Palette& palette);

  hsm::Names names;
  std::uint32_t events = 0;
};

/// Immutable. Copies share their data.
class Genome {
 public:
  /// What is known without unpacking the chart.
  struct Summary {
    /// The chart's hsm::behaviour_hash().
    std::uint64_t behaviour = 0;
    std::uint32_t states = 0;
    std::uint32_t transitions = 0;
    std::uint32_t depth = 0;
    /// Whether it has no variable or sequence, and reacts only to timers and the palette's events.
    bool plain = false;
  };

  /// A name that has no id, such as a state's, is spelt out.
  explicit Genome(const hsm::Chart& chart, std::shared_ptr<const PaletteIds> ids = nullptr);
  /// Takes the bytes() of a genome that this same build made, with the same ids.
  Genome(std::string_view bytes, std::shared_ptr<const PaletteIds> ids);

  const Summary& summary() const { return data_->summary; }
  /// What the size penalty counts, as size_of() does for a chart.
  std::size_t size() const { return summary().states + summary().transitions; }
  std::string_view bytes() const { return data_->bytes; }

  /// Of the members that hsm::Chart sets, only each state's `depth` and `end` are filled in.
  hsm::Draft draft() const;
  hsm::Chart chart() const { return hsm::Chart(draft()); }

 private:
  struct Data {
    Summary summary;
    std::string bytes;
    std::shared_ptr<const PaletteIds> ids;
  };

  std::shared_ptr<const Data> data_;
};

}  // namespace evochart::evolve
