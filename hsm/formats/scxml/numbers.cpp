#include "hsm/formats/scxml/numbers.hpp"

#include <fmt/format.h>

#include "hsm/formats/losses.hpp"
#include "hsm/formats/lowering/lower.hpp"
#include "hsm/formats/scxml/names.hpp"
#include "hsm/formats/syntax/numbers.hpp"

namespace evochart::hsm::scxml {
namespace {

// What `read` makes of all of `text`, which comes from the attributes of `element`.
template <typename Read>
auto scan_mark(const Element& element, std::string_view text, const ContentReader& content,
               const Read& read) {
  try {
    return scan_all(text, {}, read);
  } catch (const InputError& error) {
    content.fail(element, fmt::format("in \"{}\" of <{}>: {}", excerpt(text), element.name,
                                      error.message()));
  }
}

}  // namespace

void write_number_marks(const Chart& chart, Element& document) {
  std::string senses;
  for (const Sense& sense : chart.senses()) {
    senses += (senses.empty() ? "" : " ") + escape(sense.name, Spelling::symbol);
  }
  if (!senses.empty()) document.set("evochart:senses", std::move(senses));
  if (const double seconds = chart.tick().seconds; seconds > 0) {
    document.set("evochart:tick", write_tick_length(seconds));
  }
  if (chart.index().has_when) document.set("evochart:when", when_event(chart));
}

void read_number_marks(const Element& document, ContentReader& content, Outline& outline) {
  for (const std::string_view spelt : words(document.get("evochart:senses"))) {
    content.senses.insert(content.name(spelt));
    outline.add_sense({content.name(spelt), document.origin});
  }
  if (const std::string* tick = document.find("evochart:tick")) {
    outline.set_tick({scan_mark(document, *tick, content, read_tick_length), document.origin});
    content.has_tick_length = true;
  }
}

Element number_element(const NamedNumber& number) {
  Element data{"data"};
  data.set("id", escape(number.name, Spelling::symbol)).set("expr", write_decimal(number.value));
  data.set("evochart:constant", number.in_seconds ? "seconds" : "number");
  if (const std::optional<Interval>& range = number.range) {
    data.set("evochart:range", write_decimal(range->low) + ".." + write_decimal(range->high));
  }
  return data;
}

bool is_named_number(const Element& data) { return data.find("evochart:constant") != nullptr; }

NamedNumber read_named_number(const Element& data, const ContentReader& content) {
  const std::string_view unit = data.get("evochart:constant");
  if (unit != "number" && unit != "seconds") {
    content.fail(data,
                 fmt::format("evochart:constant is number or seconds, not '{}'", excerpt(unit)));
  }
  std::string text =
      write_constant({scan_mark(data, data.get("expr"), content, read_decimal), unit == "seconds"});
  if (const std::string* range = data.find("evochart:range")) text += " in " + *range;
  NamedNumber number = scan_mark(data, text, content, read_number_value);
  number.name = content.name(trimmed(data.get("id")));
  number.origin = data.origin;
  return number;
}

Element activity_element(const Activity& activity) {
  Element element{"evochart:do"};
  element.set("activity", escape(activity.name, Spelling::line));
  if (!activity.channel.empty()) element.set("channel", escape(activity.channel, Spelling::line));
  for (const auto& [name, constant] : activity.arguments) {
    element.add("evochart:argument")
        .set("name", escape(name, Spelling::line))
        .set("value", escape(write_constant(constant), Spelling::line));
  }
  return element;
}

Activity read_activity(const Element& element, const ContentReader& content) {
  Activity activity{content.name(element.get("activity")), content.name(element.get("channel")),
                    element.origin};
  for (const Element& child : element.children) {
    if (child.name != "evochart:argument") continue;
    activity.arguments.push_back(
        {content.name(child.get("name")),
         scan_mark(child, content.name(child.get("value")), content, read_constant)});
  }
  return activity;
}

// SCXML has no exponents. Six places are enough to tell the shortest ticks apart.
std::string delay_text(Tick ticks, const TickLength& tick) {
  if (tick.seconds == 0) return fmt::format("{}ms", ticks);
  std::string text = fmt::format("{:.6f}", static_cast<double>(ticks) * tick.seconds * 1000);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text + "ms";
}

}  // namespace evochart::hsm::scxml
