#include "app/view/chart_json.hpp"

#include <algorithm>
#include <utility>

#include "hsm/analysis/difference.hpp"
#include "hsm/formats/formats.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/notation/parts.hpp"
#include "hsm/formats/syntax/captions.hpp"
#include "hsm/formats/syntax/kinds.hpp"

namespace evochart::app {
namespace {

// A diagram's details, less the kind, which the page draws, and with `do` as in the notation.
std::vector<std::string> lines_inside(const hsm::Chart& chart, hsm::StateId id) {
  std::vector<std::string> lines;
  for (std::string& line : hsm::state_details(chart, id)) {
    if (line.starts_with("do / ")) line.erase(2, 2);
    if (!line.starts_with('(')) lines.push_back(std::move(line));
  }
  const std::string on_default = hsm::default_caption(chart.state(id));
  if (!on_default.empty()) lines.push_back("init " + on_default);
  return lines;
}

void write_state_json(hsm::JsonWriter& json, const hsm::Chart& chart, hsm::StateId id) {
  const hsm::State& state = chart.state(id);
  json.open('{');
  json.members("name", state.name, "kind", hsm::kind_name(state.kind));
  json.members("parent", id == hsm::root ? -1 : std::int64_t{state.parent});
  json.members("initial", state.initial, "lines", lines_inside(chart, id));
  json.list("activities", state.activities,
            [&](const hsm::Activity& activity) { json.value(activity.name); });
  json.close('}');
}

void write_transition_json(hsm::JsonWriter& json, const hsm::Chart& chart,
                           const hsm::Transition& one) {
  json.open('{');
  json.members("source", one.source, "targets", one.targets, "label",
               hsm::transition_label(chart, one));
  if (one.when) json.members("is_rule", true);
  json.close('}');
}

// Each keeps its end.
std::vector<std::string_view> whole_lines(std::string_view text, std::size_t expected) {
  std::vector<std::string_view> lines;
  lines.reserve(expected);
  for (; !text.empty(); text.remove_prefix(lines.back().size())) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size()) + 1));
  }
  return lines;
}

}  // namespace

void write_palette(hsm::JsonWriter& json, const sim::Palette& palette) {
  const auto word = [&](const auto& item) { json.object("name", item.name, "help", item.help); };
  json.open('{');
  json.list("events", palette.events, word);
  json.list("guards", palette.guards, word);
  json.list("actions", palette.actions, word);
  const auto quantity = [&](const auto& item) {
    json.members("name", item.name, "help", item.help, "low", item.low, "high", item.high, "whole",
                 item.whole);
  };
  json.list("senses", palette.senses, [&](const sim::Sense& sense) {
    json.open('{');
    quantity(sense);
    json.close('}');
  });
  const auto argument = [&](const sim::Argument& each) {
    json.open('{');
    quantity(each);
    json.members("fallback", each.fallback);
    json.close('}');
  };
  json.list("channels", palette.channels, [&](const sim::Channel& channel) {
    json.object("name", channel.name, "activities", [&] {
      json.list(channel.activities, [&](const sim::Activity& activity) {
        json.object("name", activity.name, "colour", activity.colour, "help", activity.help,
                    "arguments", [&] { json.list(activity.arguments, argument); });
      });
    });
  });
  json.list("metrics", palette.metrics, word);
  if (palette.tick_seconds > 0) json.members("tick_seconds", palette.tick_seconds);
  json.close('}');
}

void write_chart(hsm::JsonWriter& json, const hsm::Chart& chart) {
  json.open('{');
  write_chart_members(json, chart);
  json.close('}');
}

void write_chart_members(hsm::JsonWriter& json, const hsm::Chart& chart) {
  json.key("states");
  json.open('[');
  for (hsm::StateId id = 0; id < chart.states().size(); ++id) write_state_json(json, chart, id);
  json.close(']');
  json.list("transitions", chart.transitions(), [&](const hsm::Transition& transition) {
    write_transition_json(json, chart, transition);
  });
  json.members("text", hsm::write_notation(chart));
}

void ChartSeries::write(hsm::JsonWriter& json, const hsm::Chart& chart) {
  if (last_ == chart) {
    const auto all = [&](std::size_t count) {
      return [&json, count] { json.tuple([&] { json.tuple(0, count); }); };
    };
    return json.object("states", all(chart.states().size()), "transitions",
                       all(chart.transitions().size()), "text", all(last_lines_.size()));
  }
  const hsm::Chart& last = last_ ? *last_ : chart;
  const auto is_same_state = [&](hsm::StateId id, hsm::StateId old) {
    const hsm::State& is = chart.state(id);
    const hsm::State& was = last.state(old);
    return is.name == was.name && is.parent == was.parent && is.initial == was.initial &&
           hsm::has_same_lines(chart, id, last, old);
  };
  const auto is_same_transition = [&](hsm::TransitionId id, hsm::TransitionId old) {
    const hsm::Transition& is = chart.transition(id);
    const hsm::Transition& was = last.transition(old);
    return is.source == was.source && is.targets == was.targets && hsm::has_same_label(is, was);
  };
  json.open('{');
  json.key("states");
  json.abridged_list(chart.states().size(), last_ ? last.states().size() : 0, is_same_state,
                     [&](hsm::StateId id) { write_state_json(json, chart, id); });
  json.key("transitions");
  json.abridged_list(
      chart.transitions().size(), last_ ? last.transitions().size() : 0, is_same_transition,
      [&](hsm::TransitionId id) { write_transition_json(json, chart, chart.transition(id)); });
  auto text = std::make_unique<const std::string>(hsm::write_notation(chart));
  std::vector<std::string_view> lines = whole_lines(*text, last_lines_.size());
  json.key("text");
  json.abridged_list(
      lines.size(), last_lines_.size(),
      [&](std::size_t at, std::size_t old) { return lines[at] == last_lines_[old]; },
      [&](std::size_t at) { json.value(lines[at]); });
  json.close('}');
  last_ = chart;
  last_text_ = std::move(text);
  last_lines_ = std::move(lines);
}

void write_difference(hsm::JsonWriter& json, const hsm::Chart& before, const hsm::Chart& after) {
  const hsm::Difference difference = hsm::difference(before, after);
  const auto mark = [&](hsm::Mark given) {
    given == hsm::Mark::same ? json.value(std::nullopt) : json.value(hsm::mark_name(given));
  };
  json.open('{');
  json.list("states", difference.states, mark);
  json.list("transitions", difference.transitions, mark);
  json.list("removed_states", difference.removed_states,
            [&](const auto& state) { json.object("name", state.name, "parent", state.parent); });
  json.list("removed_transitions", difference.removed_transitions, [&](const auto& removed) {
    json.object("source", removed.source, "targets", removed.targets, "label", removed.label);
  });
  json.members("summary", difference.summary);
  json.close('}');
}

void write_formats(hsm::JsonWriter& json) {
  json.list(hsm::formats(), [&](const hsm::Format& format) {
    json.object("name", format.name, "extension", format.extensions.front());
  });
}

std::string exports_document(const hsm::Chart& chart) {
  hsm::JsonWriter json;
  json.open('{');
  for (const hsm::Format& format : hsm::formats()) {
    std::string text;
    hsm::Notes notes;
    try {
      text = format.write(chart, notes);
    } catch (const InputError& error) {
      notes.push_back(error.message());
    }
    json.key(format.name);
    json.object("text", text, "notes", notes);
  }
  json.close('}');
  return std::move(json).finish();
}

}  // namespace evochart::app
