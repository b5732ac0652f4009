#include "app/editor/draft_files.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/editor/user_file.hpp"
#include "hsm/ascii.hpp"
#include "hsm/formats/text.hpp"

namespace evochart::app {
namespace {

constexpr std::string_view draft_suffix = ".draft";
constexpr int most_drafts = 100;

// A link is never followed, since it may lead out of the folder.
std::optional<std::string> draft_at(const std::filesystem::path& place) {
  std::error_code ignored;
  if (!is_regular_file(symlink_status(place, ignored))) return std::nullopt;
  try {
    return hsm::read_file(place);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// Null if the draft has none, or is damaged.
nlohmann::json draft_member(const std::string& draft, const char* key) {
  nlohmann::json json = nlohmann::json::parse(draft, nullptr, false);
  return json.is_object() ? std::move(json[key]) : nlohmann::json();
}

// A draft with no id has the empty one.
bool is_draft_of(const std::string& draft, const std::string& id) {
  const nlohmann::json own = draft_member(draft, "id");
  return own.is_null() ? id.empty() : own == id;
}

}  // namespace

std::vector<std::filesystem::path> DraftFiles::places() const {
  std::vector<std::filesystem::path> all = {folder_ / fmt::format(".{}{}", name_, draft_suffix)};
  for (int number = 2; number <= most_drafts; ++number) {
    all.push_back(folder_ / fmt::format(".{}.{}{}", name_, number, draft_suffix));
  }
  return all;
}

std::vector<std::string> DraftFiles::all() const {
  std::vector<std::string> drafts;
  for (const std::filesystem::path& place : places()) {
    if (std::optional<std::string> draft = draft_at(place)) drafts.push_back(std::move(*draft));
  }
  return drafts;
}

bool DraftFiles::has_text() const {
  return std::ranges::any_of(
      all(), [](const std::string& draft) { return draft_member(draft, "text").is_string(); });
}

void DraftFiles::keep(const std::string& id, const std::optional<std::string>& draft,
                      const std::optional<DraftStamp>& source) const {
  std::error_code ignored;
  std::vector<std::filesystem::path> replaced;
  std::optional<std::filesystem::path> free;
  for (const std::filesystem::path& place : places()) {
    if (!free && !exists(symlink_status(place, ignored))) free = place;
    const std::optional<std::string> old = draft_at(place);
    if (old && (is_draft_of(*old, id) || (source && is_draft_of(*old, source->id) &&
                                          draft_member(*old, "time") <= source->time))) {
      replaced.push_back(place);
    }
  }
  if (draft) {
    if (replaced.empty() && !free) {
      throw InputError(fmt::format("{} has {} drafts already; discard some", name_, most_drafts));
    }
    write_for_user(replaced.empty() ? *free : replaced.front(), *draft);
  }
  for (std::size_t i = draft ? 1 : 0; i < replaced.size(); ++i) remove(replaced[i], ignored);
}

std::string DraftFiles::chart_name(const std::string& file_name) {
  if (!file_name.starts_with('.') || !file_name.ends_with(draft_suffix)) return file_name;
  const std::filesystem::path name = std::filesystem::path(file_name.substr(1)).stem();
  const std::string number = name.extension().string();
  const bool is_numbered = !number.empty() && hsm::parse_number<int>(number.substr(1));
  return (is_numbered ? name.stem() : name).string();
}

}  // namespace evochart::app
