#include "evolve/scoring/shared_scoring.hpp"

#include <fmt/format.h>

#include "evolve/scoring/packet.hpp"
#include "evolve/scoring/scorer.hpp"
#include "hsm/analysis/hash.hpp"

namespace evochart::evolve {
namespace {

// With fewer, one chart more or less would leave members waiting.
constexpr std::size_t fewest_charts_a_member = 8;

// By chart where possible: a chart is then compiled once and its metric totals are sent once, and
// no member is held up by having drawn the long episodes.
Tile share_of_member(std::size_t charts, std::size_t episodes, std::size_t rank,
                     std::size_t members) {
  const auto first = [&](std::size_t count) { return count * rank / members; };
  const auto size = [&](std::size_t count) { return count * (rank + 1) / members - first(count); };
  if (charts >= fewest_charts_a_member * members || charts >= episodes) {
    return {first(charts), size(charts), 0, episodes};
  }
  return {0, charts, first(episodes), size(episodes)};
}

// Searches that have parted ways soon differ in it.
std::uint64_t outline_of_batch(std::span<const Genome> genomes,
                               std::span<const std::uint64_t> episodes) {
  hsm::Hasher hasher;
  for (const Genome& genome : genomes) hasher.add(genome.size());
  for (const std::uint64_t episode : episodes) hasher.add(episode);
  return hasher.digest();
}

void pack_scores(std::string& packet, const Scores& scores) {
  pack(packet, scores.by_episode.data(), static_cast<std::size_t>(scores.by_episode.size()));
  for (const auto* totals : {&scores.metric_totals, &scores.scenario_totals}) {
    pack(packet, totals->data(), static_cast<std::size_t>(totals->size()));
  }
  pack(packet, scores.traces.data(), scores.traces.size());
  for (std::size_t row = 0; row < scores.loops.size(); ++row) {
    const std::optional<LoopError>& loop = scores.loops[row];
    if (!loop) continue;
    pack_number(packet, row);
    pack_text(packet, loop->where().file);
    pack(packet, &loop->where().line);
    pack(packet, &loop->where().column);
    pack_text(packet, loop->message());
  }
}

void merge_packed_scores(Unpacker& packet, const Tile& share, Scores& whole) {
  const auto episodes = static_cast<std::size_t>(whole.by_episode.cols());
  const std::size_t end = share.first_chart + share.charts;
  for (std::size_t chart = share.first_chart; chart < end; ++chart) {
    packet.unpack(whole.by_episode.data() + chart * episodes + share.first_episode, share.episodes);
  }
  for (auto* totals : {&whole.metric_totals, &whole.scenario_totals}) {
    const auto width = static_cast<std::size_t>(totals->cols());
    for (std::size_t at = share.first_chart * width; at < end * width; ++at) {
      totals->data()[at] += static_cast<std::int64_t>(packet.number());
    }
  }
  for (std::size_t chart = share.first_chart; chart < end; ++chart) {
    Traces traces;
    packet.unpack(&traces);
    whole.traces[chart] += traces;
  }
  while (!packet.done()) {
    const std::size_t chart = share.first_chart + packet.number();
    Location where{.file = std::string(packet.text())};
    packet.unpack(&where.line);
    packet.unpack(&where.column);
    whole.loops.at(chart).emplace(std::move(where), std::string(packet.text()));
  }
}

}  // namespace

Scores play_in_group(ProcessGroup& group, std::span<const Genome> genomes,
                     std::span<const std::uint64_t> episodes, const PlayGenomes& play) {
  const auto share_of = [&](std::size_t rank) {
    return share_of_member(genomes.size(), episodes.size(), rank, group.size());
  };
  const Tile own = share_of(group.rank());
  const Scores part = play(genomes.subspan(own.first_chart, own.charts),
                           episodes.subspan(own.first_episode, own.episodes));

  const std::uint64_t outline = outline_of_batch(genomes, episodes);
  std::string message;
  pack_number(message, outline);
  pack_scores(message, part);
  const std::vector<std::string> messages = group.exchange(message);

  Scores whole;
  whole.by_episode.setZero(std::ssize(genomes), std::ssize(episodes));
  whole.metric_totals.setZero(std::ssize(genomes), part.metric_totals.cols());
  whole.scenario_totals.setZero(std::ssize(genomes), part.scenario_totals.cols());
  whole.traces.resize(genomes.size());
  whole.loops.resize(genomes.size());
  for (std::size_t rank = 0; rank < messages.size(); ++rank) {
    Unpacker packet(messages[rank]);
    if (packet.number() != outline) {
      throw std::runtime_error(
          fmt::format("ranks {} and {} hold different charts; do they run the same build?",
                      group.rank(), rank));
    }
    merge_packed_scores(packet, share_of(rank), whole);
  }
  return whole;
}

}  // namespace evochart::evolve
