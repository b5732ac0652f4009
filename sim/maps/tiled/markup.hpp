// One of Tiled's files as a tree of TMX elements. JSON is translated, so one reader serves both.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <pugixml.hpp>

#include "hsm/error.hpp"

namespace evochart::sim::tiled {

/// Whether text starts as XML or a JSON object does.
bool is_markup(std::string_view text);
/// Goes by the XML's first element or the JSON's outermost keys.
bool is_from_tiled(std::string_view text);

class Markup {
 public:
  /// Throws InputError unless the decoded text is well formed, and a `kind`: "map", "tileset",
  /// "template", "project" or "objecttypes".
  Markup(std::string_view text, std::string file, std::string_view kind);

  const std::string& file() const { return file_; }
  pugi::xml_node root() const { return tree_.document_element(); }

  /// 0 in JSON.
  int line_of(pugi::xml_node node) const;
  /// The message is prefixed with the layer that holds `node`.
  [[noreturn]] void fail(pugi::xml_node node, std::string_view message) const;

  /// These check an attribute's value. A number is `fallback` if the attribute is absent.
  double number(pugi::xml_node node, const char* name, double fallback = 0) const;
  std::int64_t whole(pugi::xml_node node, const char* name, std::int64_t lowest,
                     std::int64_t highest) const;
  std::string label(pugi::xml_node node, const char* name) const;
  /// For a number that is part of an attribute.
  double number_in(pugi::xml_node node, const char* name, std::string_view text) const;

 private:
  void parse_xml(std::string_view text);

  std::string file_;
  pugi::xml_document tree_;
  std::vector<std::uint32_t> line_starts_;
};

/// A node with the file that it is in. Both are null for one that is absent.
struct Element {
  const Markup* markup = nullptr;
  pugi::xml_node node;
};

/// What can be told of JSON without parsing it.
struct JsonSurvey {
  std::vector<std::string_view> outer_keys;
  std::size_t depth = 0;
  /// Counted by commas and opening brackets.
  std::size_t values = 0;
};

JsonSurvey survey_json(std::string_view text);

/// Fills `tree` with the TMX elements that say the same. A project, which has no XML form, becomes
/// a <project> of <folder>, <class> and <enum> elements. Throws InputError.
void translate_json(std::string_view text, const std::string& file, pugi::xml_document& tree);

}  // namespace evochart::sim::tiled
