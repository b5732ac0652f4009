// An SCXML document as a tree of plain values, with its namespaces resolved.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hsm/formats/formats.hpp"

namespace evochart::hsm::scxml {

inline constexpr const char* standard_namespace = "http://www.w3.org/2005/07/scxml";
inline constexpr const char* our_namespace = "urn:evochart:scxml";
/// The version rises when our namespace changes in a way that an older reader would get wrong. A
/// document has the lowest that holds its chart.
inline constexpr const char* our_version = "1";
inline constexpr const char* version_with_numbers = "2";

/// Keeps a transition on "*" from hearing the events behind timers.
inline constexpr std::string_view not_a_timer = R"(!/^evochart\./.test(_event.name))";

/// Whatever prefixes the document used, names are bare in SCXML's namespace, and start with
/// "evochart:" in ours, "xi:" in XInclude's and "other:" in the rest.
struct Element {
  std::string name;
  std::vector<std::pair<std::string, std::string>> attributes;
  std::string text;
  std::vector<Element> children;
  Origin origin;

  const std::string* find(std::string_view attribute) const {
    for (const auto& [key, value] : attributes) {
      if (key == attribute) return &value;
    }
    return nullptr;
  }
  /// Empty if absent.
  std::string_view get(std::string_view attribute) const {
    const std::string* value = find(attribute);
    return value == nullptr ? std::string_view() : *value;
  }
  Element& set(std::string attribute, std::string value) {
    attributes.emplace_back(std::move(attribute), std::move(value));
    return *this;
  }
  /// The reference lasts until the next child is added.
  Element& add(std::string child) { return children.emplace_back(Element{std::move(child)}); }
};

/// Throws a located InputError for XML that is malformed, too deep or too large.
Element parse(std::string_view text, const std::string& file);
std::string print(const Element& document);

/// The chart that a document's standard SCXML describes. It ignores <evochart:original>, where our
/// writer records the chart as it was before lowering.
Chart read_plain(const Element& document, const std::string& file, Reading& reading);
/// A chart's document, without <evochart:original>.
Element write_plain(const Chart& chart, Notes& notes);

}  // namespace evochart::hsm::scxml
