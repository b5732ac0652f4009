#include "app/view/stored_replays.hpp"

namespace evochart::app {
namespace {

constexpr std::string_view plays_prefix = "plays/";

}  // namespace

void StoredReplays::keep(const std::string& key, const std::string& document) {
  const std::scoped_lock lock(mutex_);
  documents_[key] = document;
}

std::optional<std::string> StoredReplays::find(const std::string& key) const {
  const std::scoped_lock lock(mutex_);
  const auto found = documents_.find(key);
  return found != documents_.end() ? std::optional(found->second) : std::nullopt;
}

void StoredReplays::store(evolve::RunFile& run) const {
  const std::scoped_lock lock(mutex_);
  std::map<std::string, std::string> texts = run.documents().texts;
  for (const auto& [key, document] : documents_) texts[std::string(plays_prefix) + key] = document;
  run.store_documents(texts);
}

std::vector<std::string> StoredReplays::load(const evolve::RunFile& run) {
  const evolve::Documents stored = run.documents();
  std::vector<std::string> keys;
  for (const auto& [name, document] : stored.texts) {
    if (name.starts_with(plays_prefix))
      keep(keys.emplace_back(name.substr(plays_prefix.size())), document);
  }
  return keys;
}

}  // namespace evochart::app
