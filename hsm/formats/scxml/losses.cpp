// Finds what the reader passes over in an SCXML document, and what the writer spells differently.
#include "hsm/formats/losses.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "hsm/ascii.hpp"
#include "hsm/formats/scxml/scxml.hpp"
#include "hsm/formats/scxml/tree.hpp"

namespace evochart::hsm::scxml {
namespace {

bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// The attributes that the reader gives a meaning, or else a note, each between blanks.
bool is_read(const std::string& element, const std::string& attribute) {
  static const std::map<std::string_view, std::string_view> known = {
      {"scxml", " version initial name datamodel binding "},
      {"state", " id initial "},
      {"parallel", " id "},
      {"final", " id "},
      {"history", " id type "},
      {"transition", " event cond target type "},
      {"data", " id expr "},
      {"raise", " event eventexpr "},
      {"send", " event eventexpr target targetexpr type typeexpr id delay delayexpr "},
      {"param", " name expr "},
      {"cancel", " sendid sendidexpr "},
      {"assign", " location locationexpr expr "},
      {"if", " cond "},
      {"elseif", " cond "},
      {"log", " label expr "},
      {"evochart:do", " activity channel "},
      {"evochart:argument", " name value "}};
  const auto found = known.find(element);
  return attribute.starts_with("evochart:") ||
         (found != known.end() && mentions(found->second, " " + attribute + " "));
}

bool is_editor_data(std::string_view name) {
  constexpr auto signs = std::to_array<std::string_view>(
      {"editor", "geometry", "layout", "metadata", "schemalocation"});
  return std::ranges::any_of(signs, [&](auto sign) { return mentions(lower_case(name), sign); });
}

// Whether it has "()", as `armed()` does and `In('A')` does not.
bool has_call(std::string script) {
  std::erase_if(script, [](char c) { return blanks.find(c) != std::string_view::npos; });
  return mentions(script, "()");
}

void collect_logs(const Element& element, std::set<std::string>& texts) {
  if (element.name == "log") texts.emplace(element.get("expr"));
  for (const Element& child : element.children) collect_logs(child, texts);
}

class LossFinder : pugi::xml_tree_walker {
 public:
  LossFinder(std::string_view text, const std::string& file) : text_(text), file_(file) {}

  Losses run() && {
    Reading reading{.structure_only = true};
    const Chart chart = read_scxml(text_, file_, reading);
    for (const std::string& note : reading.notes) add_note(note);
    Notes ignored;
    collect_logs(write_plain(chart, ignored), logs_kept_);
    visit(parse(text_, file_));
    pugi::xml_document document;
    document.load_buffer(text_.data(), text_.size(), pugi::parse_full, pugi::encoding_utf8);
    document.traverse(*this);
    return std::move(losses_);
  }

 private:
  // A note is "file:line:column: message".
  void add_note(std::string_view note) {
    note.remove_prefix(file_.size() + 1);
    const std::string_view place = note.substr(0, note.find(": "));
    const std::string_view message = note.substr(place.size() + 2);
    noted_.emplace(place);
    losses_.push_back(
        {parse_number<int>(place.substr(0, place.find(':'))).value_or(0), std::string(message),
         message.starts_with("dropped") ? Loss::Effect::changes : Loss::Effect::unknown});
  }

  void add(const Element& element, Loss::Effect effect, std::string what) {
    losses_.push_back({element.origin.line, std::move(what), effect});
  }

  void add_respelt(const Element& element, Loss::Effect effect, std::string what) {
    losses_.push_back({element.origin.line, std::move(what), effect, true});
  }

  void add_unread(const Element& element, std::string_view kind, std::string_view name) {
    name.remove_prefix(name.find(':') + 1);
    if (is_editor_data(name)) {
      add(element, Loss::Effect::harmless,
          fmt::format("an editor's data, the {} '{}'", kind, name));
    } else {
      add(element, Loss::Effect::unknown, fmt::format("the {} '{}'", kind, name));
    }
  }

  void visit(const Element& element) {
    const std::string& name = element.name;
    const bool is_noted =
        noted_.contains(fmt::format("{}:{}", element.origin.line, element.origin.column));
    if (name.starts_with("other:")) {
      if (!is_noted) add_unread(element, "element", name);
      return;
    }
    if (is_noted && !is_read(name, "id") && name != "scxml" && name != "transition") return;
    for (const auto& [attribute, value] : element.attributes) {
      if (!is_read(name, attribute)) add_unread(element, "attribute", attribute);
    }
    if (!is_noted) check_meaning(element);
    for (const Element& child : element.children) visit(child);
  }

  void check_meaning(const Element& element) {
    using enum Loss::Effect;
    const std::string& name = element.name;
    const std::string text = excerpt(element.text);
    const bool takes_value = name == "data" || name == "assign";
    if (name == "script") {
      if (has_call(element.text)) {
        add_respelt(element, changes,
                    fmt::format("the calls in \"{}\", which become <log>s", text));
      }
    } else if (!text.empty() && name != "evochart:original" &&
               (!takes_value || element.find("expr") != nullptr)) {
      add(element, Loss::Effect::harmless, fmt::format("the text \"{}\"", text));
    }
    if (const std::string cond(element.get("cond")); has_call(cond)) {
      add_respelt(element, changes,
                  fmt::format("the calls in \"{}\", which become plain names", excerpt(cond)));
    }
    if (const std::string expr(element.get("expr")); name == "log" && !logs_kept_.contains(expr)) {
      add_respelt(
          element, changes,
          fmt::format("the value of \"{}\", which is logged as it is spelt", excerpt(expr)));
    }
    if (name == "data" && text.empty() && element.find("expr") == nullptr) {
      add(element, unknown,
          fmt::format("that '{}' starts undefined; it will start at 0", element.get("id")));
    }
    if (const auto model = element.get("datamodel"); !model.empty() && model != "ecmascript") {
      add_respelt(element, unknown,
                  fmt::format("the data model '{}', which becomes ecmascript", model));
    }
  }

  // The tree of elements has none of these.
  bool for_each(pugi::xml_node& node) override {
    static const std::map<pugi::xml_node_type, std::string_view> kinds = {
        {pugi::node_comment, "comment"},
        {pugi::node_pi, "processing instruction"},
        {pugi::node_doctype, "document type"}};
    const auto kind = kinds.find(node.type());
    if (kind == kinds.end()) return true;
    for (; std::cmp_less(counted_, node.offset_debug()); ++counted_) {
      if (text_[counted_] == '\n') ++line_;
    }
    losses_.push_back({line_, fmt::format("the {} \"{}\"", kind->second, excerpt(node.value()))});
    return true;
  }

  std::string_view text_;
  const std::string& file_;
  Losses losses_;
  std::set<std::string> noted_;  // each "line:column"
  std::set<std::string> logs_kept_;
  std::size_t counted_ = 0;
  int line_ = 1;  // of the byte at `counted_`
};

}  // namespace
}  // namespace evochart::hsm::scxml

namespace evochart::hsm {

Losses scxml_losses(std::string_view text, const std::string& file) {
  return scxml::LossFinder(text, file).run();
}

}  // namespace evochart::hsm
