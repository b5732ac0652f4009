// `edit`: one change to the chart, made in its text.
#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/editor/calls.hpp"
#include "app/editor/request.hpp"
#include "app/editor/sliders.hpp"
#include "evolve/variation/single_mutation.hpp"
#include "hsm/ascii.hpp"
#include "hsm/formats/losses.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/notation/rewriter.hpp"
#include "hsm/formats/syntax/kinds.hpp"
#include "hsm/formats/text.hpp"
#include "sim/palette/channels.hpp"

namespace evochart::app {
namespace {

// An `Edit` of api.ts, with its names looked up in the chart.
class EditRequest {
 public:
  EditRequest(const Json& edit, const hsm::Chart& chart) : edit_(edit), chart_(chart) {}

  bool has(const char* key) const { return edit_.contains(key) && !edit_.at(key).is_null(); }
  std::string text(const char* key) const { return edit_.at(key); }
  std::vector<std::string> texts(const char* key) const { return edit_.at(key); }
  std::optional<std::string> optional_text(const char* key) const {
    return has(key) ? std::optional(text(key)) : std::nullopt;
  }

  // Blanks round a typed name are slips.
  std::string typed_name() const {
    return std::string(hsm::trimmed(optional_text("name").value_or("")));
  }

  std::uint64_t whole(const char* key, std::uint64_t most) const {
    return whole_number_in(edit_, key, most);
  }

  template <typename Kind>
  std::optional<Kind> kind(std::span<const std::string> names) const {
    if (!has("kind")) return std::nullopt;
    const std::string name = text("kind");
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) return static_cast<Kind>(found - names.begin());
    throw InputError(fmt::format("unknown kind '{}'{}", name, suggestion(name, names)));
  }

  hsm::StateId state(const char* key = "state") const { return require_state(chart_, text(key)); }

  std::vector<hsm::StateId> states() const {
    std::vector<hsm::StateId> ids;
    for (const std::string& name : texts("states")) ids.push_back(require_state(chart_, name));
    return ids;
  }

  hsm::TransitionId transition() const {
    return static_cast<hsm::TransitionId>(whole("transition", hsm::none));
  }

  hsm::revise::TransitionChange transition_change() const {
    hsm::revise::TransitionChange change{
        .guard = optional_text("guard"),
        .actions = optional_text("actions"),
        .kind = kind<hsm::TransitionKind>(hsm::transition_kind_names)};
    if (has("source")) change.source = state("source");
    if (edit_.contains("target")) {
      change.targets = has("target") ? std::vector{state("target")} : std::vector<hsm::StateId>{};
    }
    if (has("events")) change.events = texts("events");
    if (has("after")) change.after = whole("after", hsm::max_delay);
    if (has("delay")) {
      if (text("delay").empty())
        change.after = 0;
      else
        change.delay = text("delay");
    }
    if (has("when")) change.when = edit_.at("when").get<bool>();
    return change;
  }

 private:
  const Json& edit_;
  const hsm::Chart& chart_;
};

// A mutant has its world's tick length and senses. The text keeps its own tick length, and declares
// senses only if it did before.
hsm::Revision declaring_as(const hsm::Chart& before, hsm::Revision mutation) {
  hsm::Draft draft = mutation.chart.draft();
  draft.tick = before.tick();
  if (before.senses().empty()) draft.senses.clear();
  mutation.chart = hsm::Chart(std::move(draft));
  return mutation;
}

hsm::Revision revision_for(const Json& json, const hsm::Chart& chart, const Setup& setup) {
  namespace revise = hsm::revise;
  const EditRequest edit(json, chart);
  const std::string operation = edit.text("op");
  if (operation == "add_state") {
    hsm::State child{
        .name = edit.typed_name(),
        .kind = edit.kind<hsm::StateKind>(hsm::state_kind_names).value_or(hsm::StateKind::normal)};
    if (edit.has("activity")) {
      child.activities = {sim::activity_for(setup.palette(), chart, edit.text("activity"))};
    }
    return revise::add_state(chart, edit.state("parent"), std::move(child));
  }
  if (operation == "add_region") return revise::add_region(chart, edit.state());
  if (operation == "enclose") return revise::enclose(chart, edit.states());
  if (operation == "dissolve") return sim::dissolve(setup.palette(), chart, edit.state());
  if (operation == "move") return revise::move(chart, edit.states(), edit.state("parent"));
  if (operation == "set_default") return revise::set_default(chart, edit.state());
  if (operation == "rename") return revise::rename(chart, edit.state(), edit.typed_name());
  if (operation == "set_activity") {
    return sim::set_activity(setup.palette(), chart, edit.state(), edit.text("channel"),
                             edit.optional_text("activity"));
  }
  if (operation == "set_argument") {
    return sim::set_argument(setup.palette(), chart, edit.state(), edit.text("activity"),
                             edit.text("argument"), edit.text("value"));
  }
  if (operation == "move_slider") {
    return move_slider(chart, setup.palette(), edit.whole("slider", hsm::none), edit.text("label"),
                       json.at("value").get<double>());
  }
  if (operation == "set_actions") {
    return revise::set_actions(chart, edit.state(), edit.optional_text("entry"),
                               edit.optional_text("exit"));
  }
  if (operation == "remove_states") return revise::remove_states(chart, edit.states());
  if (operation == "connect") {
    revise::TransitionChange parts = edit.transition_change();
    parts.source = edit.state("source");
    return revise::connect(chart, parts);
  }
  if (operation == "change_transition") {
    return revise::change_transition(chart, edit.transition(), edit.transition_change());
  }
  if (operation == "reorder") {
    return revise::reorder(chart, edit.transition(), json.at("by").get<double>() < 0);
  }
  if (operation == "remove_transition") return revise::remove_transition(chart, edit.transition());
  if (operation == "mutate") {
    return declaring_as(
        chart, evolve::try_mutation(chart, edit.text("operator"),
                                    edit.whole("seed", std::numeric_limits<std::uint64_t>::max()),
                                    edit.texts("locked"), setup.palette(), setup.options));
  }
  throw InputError(fmt::format("there is no edit '{}'", operation));
}

hsm::Chart chart_to_edit(const std::string& text) {
  try {
    return hsm::read_notation(text);
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("mend line {} of the text first: {}", error.where().line, error.message()));
  }
}

void answer_edit(const Json& request, hsm::JsonWriter& answer, const EditorContext& context) {
  const std::string before = hsm::decode_text(request.at("text").get<std::string>(), {});
  const Json& edit = request.at("edit");
  const hsm::Revision revision = revision_for(edit, chart_to_edit(before), *context.setup);
  hsm::NewNames new_names;
  if (edit.at("op") == "rename") new_names[edit.at("state")] = revision.states.front();
  const std::string text = hsm::rewrite_notation(before, revision.chart, new_names);
  // A chart may be within the model's limits and its text past the reader's.
  hsm::read_notation(text);
  answer.open('{');
  answer.members("text", text, "summary", revision.summary + comments_gone(before, text));
  answer.members("checked", [&] { write_checked(answer, text, context); });
  answer.key("selection");
  answer.object(
      "states", revision.states, "transition",
      revision.transition == hsm::none ? std::nullopt : std::optional(revision.transition));
  answer.close('}');
}

}  // namespace

void add_edit_calls(Calls& calls, const EditorContext& context) {
  calls["edit"] = [&context](const Json& request, hsm::JsonWriter& answer) {
    try {
      answer_edit(request, answer, context);
    } catch (const InputError& error) {
      // Its line would be one of a text that the user never gets to see.
      std::string sentence = error.message();
      if (!sentence.ends_with('?')) sentence += '.';
      const std::string_view first_word = std::string_view(sentence).substr(0, sentence.find(' '));
      if (std::ranges::all_of(first_word, hsm::is_small))
        sentence[0] = hsm::to_capital(sentence[0]);
      throw InputError(sentence);
    }
  };
}

}  // namespace evochart::app
