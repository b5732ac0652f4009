#include "evolve/scoring/distributed_scoring.hpp"

#include <fmt/format.h>

#include "evolve/scoring/packet.hpp"
#include "evolve/scoring/scorer.hpp"
#include "hsm/analysis/hash.hpp"

namespace evochart::evolve {
namespace {

// With fewer, one chart more or less would leave members waiting.
constexpr std::size_t fewest_charts_a_member = 8;

struct MemberShare {
  std::vector<std::size_t> charts;
  std::size_t first_episode = 0;
  std::size_t episodes = 0;
};

// By chart where possible: a chart's metric totals are then sent once, and no member is held up by
// having drawn the long episodes. Charts are dealt in turn, as neighbours tend to cost alike.
MemberShare share_of_member(const sim::Batch& batch, std::size_t rank, std::size_t members) {
  const std::size_t charts = batch.programs.size();
  const std::size_t episodes = batch.episodes.size();
  MemberShare share{.episodes = episodes};
  if (charts >= fewest_charts_a_member * members || charts >= episodes) {
    for (std::size_t chart = rank; chart < charts; chart += members) share.charts.push_back(chart);
    return share;
  }
  for (std::size_t chart = 0; chart < charts; ++chart) share.charts.push_back(chart);
  share.first_episode = episodes * rank / members;
  share.episodes = episodes * (rank + 1) / members - share.first_episode;
  return share;
}

// Cheap, yet searches that have parted ways soon differ in it.
std::uint64_t outline_of_batch(const sim::Batch& batch) {
  hsm::Hasher hasher;
  for (const hsm::Program& program : batch.programs) {
    hasher.add(program.chart().states().size()).add(program.chart().transitions().size());
  }
  for (const std::uint64_t episode : batch.episodes) hasher.add(episode);
  return hasher.digest();
}

void pack_scores(std::string& packet, const Scores& scores) {
  pack(packet, scores.by_episode.data(), static_cast<std::size_t>(scores.by_episode.size()));
  pack(packet, scores.metric_totals.data(), static_cast<std::size_t>(scores.metric_totals.size()));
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

void merge_packed_scores(Unpacker& packet, const MemberShare& share, Scores& whole) {
  const auto episodes = static_cast<std::size_t>(whole.by_episode.cols());
  for (const std::size_t chart : share.charts) {
    packet.unpack(whole.by_episode.data() + chart * episodes + share.first_episode, share.episodes);
  }
  for (const std::size_t chart : share.charts) {
    for (std::int64_t& total : whole.metric_totals.row(static_cast<Eigen::Index>(chart))) {
      total += static_cast<std::int64_t>(packet.number());
    }
  }
  while (!packet.done()) {
    const std::size_t chart = share.charts.at(packet.number());
    Location where{.file = packet.text()};
    packet.unpack(&where.line);
    packet.unpack(&where.column);
    whole.loops[chart].emplace(std::move(where), packet.text());
  }
}

}  // namespace

Scores play_in_group(ScoringGroup& group, const sim::Batch& batch,
                     const std::function<Scores(const sim::Batch&)>& play) {
  const MemberShare own = share_of_member(batch, group.rank(), group.size());
  std::vector<hsm::Program> programs;
  programs.reserve(own.charts.size());
  for (const std::size_t chart : own.charts) programs.push_back(batch.programs[chart]);
  const Scores part = play({.programs = programs,
                            .episodes = batch.episodes.subspan(own.first_episode, own.episodes),
                            .split = batch.split});

  const std::uint64_t outline = outline_of_batch(batch);
  std::string message;
  pack_number(message, outline);
  pack_scores(message, part);
  const std::vector<std::string> messages = group.exchange(message);

  Scores whole;
  whole.by_episode.setZero(std::ssize(batch.programs), std::ssize(batch.episodes));
  whole.metric_totals.setZero(std::ssize(batch.programs), part.metric_totals.cols());
  whole.loops.resize(batch.programs.size());
  for (std::size_t rank = 0; rank < messages.size(); ++rank) {
    Unpacker packet(messages[rank]);
    if (packet.number() != outline) {
      throw std::runtime_error(
          fmt::format("ranks {} and {} have bred different charts; do they run the same build?",
                      group.rank(), rank));
    }
    merge_packed_scores(packet, share_of_member(batch, rank, group.size()), whole);
  }
  return whole;
}

}  // namespace evochart::evolve
