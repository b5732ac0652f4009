// Reads the custom properties of a Tiled map. A Tiled project can define classes, whose members are
// the default properties of any object, tile, tileset or layer of that class; those are read too.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "sim/maps/tiled/level.hpp"
#include "sim/maps/tiled/markup.hpp"

namespace evochart::sim::tiled {

class PropertyReader {
 public:
  /// The project is looked for only when a class is first used.
  PropertyReader(Level& level, Sources sources) : level_(level), sources_(sources) {}

  /// Appends those written in an element, which may be absent.
  void add_own(Properties& properties, const Element& element);
  /// Appends the members of the class `type`, if the project lets a `use` have that class:
  /// "object", "tile", "tileset" or "layer".
  void add_defaults(Properties& properties, const std::string& type, std::string_view use);

  /// Counts properties and objects' corners, and throws InputError past a limit. Templates, tiles
  /// and classes are repeated at each use, so a small file could otherwise fill the memory.
  void count_parts(std::size_t count);
  void count_parts(const Properties& properties);

 private:
  struct Class {
    Element element;
    std::shared_ptr<const PropertyList> defaults;
  };

  /// What a member's name starts with. Its place also tells the items of a list apart.
  struct Path {
    std::string name;
    std::string place;
    int depth = 0;
    bool is_default = false;
  };

  /// JSON gives a member no type, so that comes from its class's declaration of it.
  struct Value {
    std::string name;
    pugi::xml_node written;
    pugi::xml_node declared;
    bool is_default = false;
  };

  struct Gathered {
    std::vector<Value> values;
    /// Indices into `values`. A list has none, but its items do.
    std::map<std::string, std::optional<std::size_t>> places;
  };

  struct Enum {
    std::vector<std::string> names;
    bool has_flags = false;
  };

  void look_for_project();
  void read_project(const std::string& path);
  Class* find_class(const std::string& type, std::string_view use);
  std::string enum_names(const std::string& type, std::string_view number);
  std::string text_of(const Value& value);
  std::shared_ptr<const PropertyList> read_list(const Element& element, bool is_default);
  void add_members(const Element& holder, const Path& outer, Gathered& gathered);
  void add_value(const Element& property, const Path& path, Gathered& gathered);

  Level& level_;
  Sources sources_;
  bool has_looked_ = false;
  std::vector<std::unique_ptr<Markup>> files_;
  /// By name and use.
  std::map<std::pair<std::string, std::string>, Class> classes_;
  std::map<std::string, Enum> enums_;
  /// A project that lists the map but is not read, and its classes until one is warned of.
  std::string project_aside_;
  std::set<std::string> classes_aside_;
  std::size_t parts_ = 0;
};

}  // namespace evochart::sim::tiled
