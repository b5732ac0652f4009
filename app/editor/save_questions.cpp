#include "app/editor/save_questions.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/text.hpp"
#include "hsm/analysis/hash.hpp"

namespace evochart::app {
namespace {

using LossEffect = hsm::Loss::Effect;

std::string replacement_question(const StoredChart& target, bool was_read_here) {
  const std::string start =
      target.path().file +
      (was_read_here ? " has changed on disk since it was opened" : " exists already");
  if (!target.is_document()) return start + ". Replace it?";
  if (target.diagram_line() == 0) {
    return start + ", and has no state diagram. Add the chart at its end?";
  }
  return fmt::format("{}. Replace its diagram at line {}? The rest of it stays as it is.", start,
                     target.diagram_line());
}

std::string lines_in_words(std::span<const int> lines) {
  constexpr std::size_t most_named = 5;
  if (lines.front() == 0) return "";
  const std::size_t named = std::min(lines.size(), most_named);
  return fmt::format("line{} {}{}: ", lines.size() > 1 ? "s" : "",
                     fmt::join(lines.first(named), ", "),
                     named < lines.size() ? fmt::format(" and {} more", lines.size() - named) : "");
}

class LossList {
 public:
  // Those that matter most come first, and those that are alike share an item.
  void add(const std::string& heading, hsm::Losses losses) {
    constexpr std::array marks = {"", " (may change behaviour)", " (changes behaviour)"};
    if (losses.empty()) return;
    std::ranges::stable_sort(losses, std::greater(), &hsm::Loss::effect);
    worst_ = std::max(worst_, losses.front().effect);
    std::map<std::string_view, std::vector<int>> lines;
    for (const hsm::Loss& loss : losses) {
      std::vector<int>& own = lines[loss.what];
      if (own.empty() || own.back() != loss.line) own.push_back(loss.line);
    }
    text_ += "\n\n" + heading;
    for (const hsm::Loss& loss : losses) {
      const auto own = lines.extract(loss.what);
      if (own.empty()) continue;
      text_ += fmt::format("\n• {}{}{}", lines_in_words(own.mapped()), loss.what,
                           marks[static_cast<std::size_t>(loss.effect)]);
    }
  }

  const std::string& text() const { return text_; }
  LossEffect worst() const { return worst_; }

 private:
  std::string text_;
  LossEffect worst_ = LossEffect::harmless;
};

std::string verdict_on(LossEffect worst, const std::string& format) {
  constexpr std::array verbs = {"will still", "may not", "will not"};
  return fmt::format("It {} {}.", verbs[static_cast<std::size_t>(worst)],
                     format == "mermaid" ? "show the same states and transitions in Mermaid"
                     : format == "scxml" ? "behave the same in an SCXML engine"
                                         : "behave the same");
}

// Empty if nothing is lost.
std::string loss_question(const PlannedSave& save) {
  const std::string& file = save.target.path().file;
  const std::string& format = save.target.format().name;
  const bool converts = format != "chart";
  LossList list;
  hsm::Losses own = save.version && converts ? save.target.losses() : hsm::Losses();
  if (save.rewritten.recoded) own.push_back({0, "its encoding, which becomes UTF-8"});
  list.add(fmt::format("From {} as it is on disk:", file), std::move(own));
  if (save.source && save.source->format().name != "chart") {
    hsm::Losses left = save.source->losses();
    if (save.source->format().name != format) std::erase_if(left, std::mem_fn(&hsm::Loss::respelt));
    list.add(fmt::format("Left behind in {}:", save.source->path().file), std::move(left));
  }
  if (converts) {
    list.add("From the editor's text, as only a .chart file keeps its comments:",
             hsm::losses_in(save.text, ".chart"));
  }
  hsm::Losses unfit;
  for (const std::string& note : save.rewritten.notes) {
    unfit.push_back({0, note, LossEffect::unknown});
  }
  list.add("This format cannot hold the whole chart:", std::move(unfit));
  if (list.text().empty()) return "";
  return fmt::format("{} will lose what is listed here. {}{}", file,
                     verdict_on(list.worst(), format), list.text());
}

}  // namespace

std::vector<SaveQuestion> questions_before(const PlannedSave& save) {
  const std::optional<std::string> on_disk = save.target.version();
  std::vector<SaveQuestion> questions;
  if (on_disk && on_disk != save.version) {
    questions.push_back(
        {"replace " + *on_disk, replacement_question(save.target, save.version.has_value())});
  }
  if (const std::string text = loss_question(save); !text.empty()) {
    const std::uint64_t listed = hsm::hash_bytes(on_disk.value_or("") + text);
    questions.push_back({"lose " + fingerprint_text(listed), text});
  }
  return questions;
}

}  // namespace evochart::app
