// run.db: the whole of a run in one SQLite file.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "evolve/log.hpp"
#include "evolve/search/records.hpp"

namespace evochart::evolve {

class Database;
class RunConnection;

inline constexpr std::string_view run_file_name = "run.db";

/// A folder's run.db, for messages: only RunFile opens it.
std::string run_file_in(const std::filesystem::path& folder);

/// Whether there is a run.db in the folder, sound or not.
bool holds_run(const std::filesystem::path& folder);

/// Beside run.db, the list of the plain files that were written from it.
inline constexpr std::string_view written_list_name = ".written";

/// All that a run starts from.
struct Recipe {
  /// The resolved config, as TOML.
  std::string config;
  /// Bytes by path, as in sim::Inputs.
  std::map<std::string, std::string> files;
};

/// The search's state after a generation was scored.
struct Checkpoint {
  std::uint32_t generation = 0;
  std::string state;
};

/// The champion as pruned when the run stopped, and its own validation score.
struct FinalChampion {
  hsm::Chart chart;
  double validation = 0;
};

/// A run's results, and what viewers need of a world that they may not build: JSON texts by name.
struct Documents {
  /// How many generations the run had when they were made.
  std::uint32_t generations = 0;
  std::map<std::string, std::string> texts;
};

/// What one commit adds. The checkpoints end with that of the last of the generations.
struct Increment {
  std::vector<Generation> generations;
  std::vector<Ancestor> ancestors;
  std::vector<Checkpoint> checkpoints;
  std::vector<OperatorCount> operator_counts;
};

/// Throws InputError for a folder that holds no run or a damaged one, for a generation that the run
/// does not have, and for a second writer; std::runtime_error when the disk fails.
class RunFile {
 public:
  /// Throws InputError unless create() could use the folder: it must be missing or empty.
  static void require_vacant(const std::filesystem::path& folder);
  /// The run appears whole or not at all. With an empty path, it lives in memory.
  static RunFile create(const std::filesystem::path& folder, const Recipe& recipe,
                        const Log& log = {});
  /// A new run with `source`'s generations up to the checkpoint's, and `recipe` for those after.
  /// `first` is the first of those, if it has been made already.
  static RunFile fork(const std::filesystem::path& folder, const RunFile& source,
                      const Increment& at, const Recipe& recipe, const Increment& first = {});
  /// The run as `source` sees it, once all of that has been checked.
  static RunFile copy(const std::filesystem::path& folder, const RunFile& source);
  /// Sees the run as it was when opened, and may keep a writer waiting until it is closed.
  static RunFile open_to_read(const std::filesystem::path& folder, const Log& log = {});
  /// Checks the whole file first, and leaves a damaged one as it is.
  static RunFile open_to_write(const std::filesystem::path& folder, const Log& log = {});

  RunFile(RunFile&&) noexcept;
  RunFile& operator=(RunFile&&) noexcept;
  ~RunFile();

  const std::filesystem::path& folder() const;

  /// What the next generation will be made from.
  Recipe recipe() const;
  /// What a generation was made from. It differs from recipe() before the point of a fork.
  Recipe recipe_of(std::uint32_t generation) const;
  /// The first generation that was, or will be, made from that recipe.
  std::uint32_t recipe_start(std::uint32_t generation) const;

  /// How many generations are stored. They are numbered from 0.
  std::uint32_t generations() const;
  Generation generation(std::uint32_t number) const;
  std::vector<Generation> history() const;
  hsm::Chart best_chart(std::uint32_t number) const;
  /// The row of the generation whose best chart is the champion.
  Generation champion() const;
  /// Its validation score, which after a fork may not be the one in that row.
  double champion_validation() const;
  /// Those of every normal stop, oldest first.
  std::vector<hsm::Chart> past_final_champions() const;
  /// Nothing unless it was stored after the run's last generation.
  std::optional<FinalChampion> final_champion() const;
  /// Takes a generation's `best_id`, or the `parent` of an Ancestor.
  Ancestor ancestor(std::int64_t id) const;
  /// The youngest chart in the lines of both, which may be one of them; or `no_parent`.
  std::int64_t common_ancestor(std::int64_t one, std::int64_t other) const;
  /// The line of descent of a generation's best chart, oldest first.
  std::vector<Ancestor> ancestry(std::uint32_t number) const;
  std::vector<OperatorCount> operator_counts() const;
  /// That of the last generation.
  std::optional<Checkpoint> last_checkpoint() const;
  /// That of this very generation, if it was kept and is sound.
  std::optional<Checkpoint> checkpoint_at(std::uint32_t generation) const;
  /// One to replay `generation` from: the latest that is sound and not after it.
  std::optional<Checkpoint> checkpoint(std::uint32_t generation) const;
  Documents documents() const;
  /// The last generation after which the run can be forked, even if it is damaged further on.
  std::optional<std::uint32_t> last_sound_generation() const;

  /// For a change that alters no generation, as of the stopping rules.
  void replace_config(const std::string& config);
  /// Forks in place: `recipe` holds from the next generation on, which is `first` if that is made.
  void branch(const Recipe& recipe, const Increment& first = {});
  void store_final_champion(const FinalChampion& champion);
  /// Replaces all that were stored before.
  void store_documents(const std::map<std::string, std::string>& texts);
  /// One atomic commit. Of the checkpoints there stay the latest, those on both sides of a fork,
  /// and those of every `checkpoint_every`-th generation.
  void append(const Increment& increment, std::uint32_t checkpoint_every);

 private:
  explicit RunFile(std::unique_ptr<RunConnection> connection);

  Database& database() const;

  std::unique_ptr<RunConnection> connection_;
  /// The first charts that append() stored, which the run's report then need not parse.
  std::map<std::int64_t, Ancestor> appended_;
  std::size_t appended_parts_ = 0;
};

}  // namespace evochart::evolve
