#include "sim/maps/tiled/classes.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/ascii.hpp"
#include "sim/maps/tiled/companions.hpp"

namespace evochart::sim::tiled {
namespace {

constexpr std::size_t max_object_parts = 4'000'000;
constexpr int max_property_depth = 16;

// An XML file of object types, from before Tiled 1.9, has no <properties> and calls values
// defaults.
pugi::xml_node members_of(pugi::xml_node holder) {
  const pugi::xml_node list = holder.child("properties");
  return list.empty() && std::string_view(holder.name()) == "objecttype" ? holder : list;
}

}  // namespace

void PropertyReader::count_parts(std::size_t count) {
  parts_ += count;
  if (parts_ <= max_object_parts) return;
  throw InputError({level_.file}, fmt::format("a map's objects may have at most {} corners and "
                                              "properties together; use fewer",
                                              max_object_parts));
}

void PropertyReader::count_parts(const Properties& properties) {
  for (const auto& list : properties) count_parts(list->size());
}

void PropertyReader::read_project(const std::string& path) {
  const auto add_classes = [&](const Markup& markup, const char* element) {
    for (const pugi::xml_node type : markup.root().children(element)) {
      const std::string name = markup.label(type, "name");
      const std::string_view uses = type.attribute("uses").value();
      for (const char* use : {"object", "tile", "tileset", "layer", "property"}) {
        if (!uses.empty() && uses.find(fmt::format(" {} ", use)) == uses.npos) continue;
        classes_.try_emplace({name, use}, Class{.element = Element{&markup, type}});
      }
    }
  };
  try {
    std::string types = path;
    if (names_a_project(path)) {
      const Markup& project =
          *files_.emplace_back(open_companion(path, "project", sources_, level_));
      add_classes(project, "class");
      for (const pugi::xml_node type : project.root().children("enum")) {
        Enum& added = enums_[project.label(type, "name")];
        added.has_flags = type.attribute("flags").as_bool();
        for (const pugi::xml_node value : type) added.names.push_back(project.label(value, "name"));
      }
      if (project.label(project.root(), "objecttypes").empty()) return;
      types = path_beside(project, project.root(), "objecttypes");
    }
    add_classes(*files_.emplace_back(open_companion(types, "objecttypes", sources_, level_)),
                "objecttype");
  } catch (const InputError& error) {
    level_.warnings.push_back(
        fmt::format("{}, so the defaults of its classes are unknown", error.message()));
  }
}

void PropertyReader::look_for_project() {
  if (std::exchange(has_looked_, true)) return;
  const std::vector<std::string> projects = projects_of(level_.file, sources_);
  if (projects.size() > 1) {
    level_.warnings.push_back(
        fmt::format("the defaults of classes come from '{}', though '{}' is a project too",
                    projects[0], projects[1]));
  }
  if (!projects.empty()) read_project(projects.front());
  if (sources_.stored_only) return;
  const std::unique_ptr<Markup> aside = project_aside(level_.file);
  if (!aside) return;
  project_aside_ = aside->file();
  for (const pugi::xml_node type : aside->root().children("class")) {
    if (!members_of(type).first_child().empty())
      classes_aside_.insert(type.attribute("name").value());
  }
}

PropertyReader::Class* PropertyReader::find_class(const std::string& type, std::string_view use) {
  if (type.empty()) return nullptr;
  look_for_project();
  const auto found = classes_.find({type, std::string(use)});
  if (found != classes_.end()) return &found->second;
  if (classes_aside_.contains(type)) {
    level_.warnings.push_back(
        fmt::format("the defaults of the class '{}' are left out, since '{}' is not in or above "
                    "the map's folder; copy that project into the map's folder",
                    type, project_aside_));
    classes_aside_.clear();
  }
  return nullptr;
}

// Empty if the project does not say.
std::string PropertyReader::enum_names(const std::string& type, std::string_view number) {
  look_for_project();
  const auto known = enums_.find(type);
  const auto value = hsm::parse_number<std::uint32_t>(number);
  if (known == enums_.end() || !value) return {};
  const auto& [names, has_flags] = known->second;
  if (!has_flags) return *value < names.size() ? names[*value] : "";
  std::vector<std::string_view> flags;
  for (std::size_t bit = 0; bit < std::min<std::size_t>(names.size(), 32); ++bit) {
    if ((*value >> bit & 1U) != 0) flags.emplace_back(names[bit]);
  }
  return flags.empty() ? "false" : fmt::format("{}", fmt::join(flags, ","));
}

std::string PropertyReader::text_of(const Value& value) {
  const std::string_view type = value.declared.attribute("type").as_string("string");
  const std::string custom = value.declared.attribute("propertytype").value();
  if (type == "class" || !value.written.child("properties").empty()) {
    return normal_value("class " + custom);
  }
  std::string text = value.written.attribute("value").value();
  if (text.empty()) text = value.written.attribute("default").as_string(value.written.text().get());
  if (text.empty()) {
    // Only an empty string marks by being there, and a class's is there whether wanted or not.
    if (type != "string" || !custom.empty()) return "false";
    return value.is_default ? "unfilled" : "";
  }
  const bool is_numbered = type == "int" && !custom.empty();
  const std::string names = is_numbered ? enum_names(custom, text) : "";
  // An object's id and a place in an enum are not true for being 1.
  if (type == "object" || (is_numbered && names.empty())) return text.substr(0, 20);
  if (is_numbered) text = names;
  if (custom.empty() || text.find(',') == std::string::npos) return normal_value(text);
  count_parts(text.size() / 16);
  return hsm::lower_case(text);
}

// What is written comes before the defaults of its class, and the first value for a place stands.
void PropertyReader::add_value(const Element& property, const Path& path, Gathered& gathered) {
  const auto& [markup, node] = property;
  // A member repeats the names of all that hold it.
  if (path.depth > 1) count_parts(1 + path.place.size() / 16);
  if (path.depth > max_property_depth) {
    markup->fail(node, fmt::format("classes and lists of properties may nest at most {} deep",
                                   max_property_depth));
  }
  const auto [place, is_new] = gathered.places.try_emplace(path.place);
  const std::string_view type = node.attribute("type").value();
  if (is_new && type != "list") {
    place->second = gathered.values.size();
    gathered.values.push_back({path.name, node, node, path.is_default});
  } else if (place->second) {
    pugi::xml_node& declared = gathered.values[*place->second].declared;
    if (declared.attribute("type").empty()) declared = node;
  }
  if (type == "class" || !node.child("properties").empty()) {
    const std::string name = markup->label(node, "propertytype");
    Path inner{path.name + '.', path.place + '.', path.depth, path.is_default};
    add_members(property, inner, gathered);
    if (const Class* known = find_class(name, "property")) {
      inner.is_default = true;
      add_members(known->element, inner, gathered);
    } else if (level_.unknown_class.empty()) {
      level_.unknown_class = name;
    }
  } else if (is_new && type == "list") {
    std::size_t count = 0;
    for (const pugi::xml_node item : node.children("item")) {
      const std::string within = fmt::format("{}[{}]", path.place, count++);
      add_value({markup, item}, {path.name, within, path.depth + 1, path.is_default}, gathered);
    }
  }
}

void PropertyReader::add_members(const Element& holder, const Path& outer, Gathered& gathered) {
  for (const pugi::xml_node node : members_of(holder.node).children("property")) {
    const std::string name = holder.markup->label(node, "name");
    add_value({holder.markup, node},
              {outer.name + name, outer.place + name, outer.depth + 1, outer.is_default}, gathered);
  }
}

std::shared_ptr<const PropertyList> PropertyReader::read_list(const Element& element,
                                                              bool is_default) {
  Gathered gathered;
  add_members(element, {.is_default = is_default}, gathered);
  auto list = std::make_shared<PropertyList>();
  for (const Value& value : gathered.values) list->push_back({value.name, text_of(value)});
  return list;
}

void PropertyReader::add_own(Properties& properties, const Element& element) {
  if (element.node.child("properties").child("property").empty()) return;
  properties.push_back(read_list(element, false));
}

void PropertyReader::add_defaults(Properties& properties, const std::string& type,
                                  std::string_view use) {
  Class* known = find_class(type, use);
  if (known == nullptr) return;
  if (!known->defaults) known->defaults = read_list(known->element, true);
  properties.push_back(known->defaults);
}

}  // namespace evochart::sim::tiled
