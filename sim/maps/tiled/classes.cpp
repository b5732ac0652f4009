#include "sim/maps/tiled/classes.hpp"

#include <fmt/format.h>

#include "sim/maps/tiled/companions.hpp"

namespace evochart::sim::tiled {
namespace {

constexpr std::size_t max_object_parts = 4'000'000;
constexpr int max_property_depth = 16;

// A file of object types, from before Tiled 1.9, has no <properties> and calls values defaults.
pugi::xml_node members_of(pugi::xml_node holder) {
  return std::string_view(holder.name()) == "objecttype" ? holder : holder.child("properties");
}

std::string plain_value(pugi::xml_node property) {
  std::string_view text = property.attribute("value").value();
  if (text.empty()) text = property.attribute("default").as_string(property.text().get());
  // Only an empty string marks by being there. Any other empty value is its type's zero.
  const std::string_view type = property.attribute("type").as_string("string");
  const bool is_string = type == "string" && property.attribute("propertytype").empty();
  return text.empty() && !is_string ? "false" : normal_value(text);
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
    const Markup& project = *files_.emplace_back(open_companion(path, "project", shelf_, level_));
    add_classes(project, "class");
    if (project.label(project.root(), "objecttypes").empty()) return;
    const std::string types = path_beside(project, project.root(), "objecttypes");
    add_classes(*files_.emplace_back(open_companion(types, "objecttypes", shelf_, level_)),
                "objecttype");
  } catch (const InputError& error) {
    level_.warnings.push_back(
        fmt::format("{}, so the defaults of its classes are unknown", error.message()));
  }
}

PropertyReader::Class* PropertyReader::find_class(const std::string& type, std::string_view use) {
  if (type.empty()) return nullptr;
  if (!has_looked_) {
    has_looked_ = true;
    const std::vector<std::string> projects = projects_of(level_.file, shelf_);
    if (projects.size() > 1) {
      level_.warnings.push_back(
          fmt::format("the defaults of classes come from '{}', though '{}' is a project too",
                      projects[0], projects[1]));
    }
    if (!projects.empty()) read_project(projects.front());
  }
  const auto found = classes_.find({type, std::string(use)});
  return found == classes_.end() ? nullptr : &found->second;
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
  const bool is_new = gathered.places.insert(path.place).second;
  const std::string_view type = node.attribute("type").value();
  if (type == "class" || !node.child("properties").empty()) {
    const std::string name = markup->label(node, "propertytype");
    if (is_new) gathered.list.push_back({path.name, normal_value(name.empty() ? "class" : name)});
    const Path inner{path.name + '.', path.place + '.', path.depth};
    add_members(property, inner, gathered);
    if (const Class* known = find_class(name, "property")) {
      add_members(known->element, inner, gathered);
    } else if (level_.unknown_class.empty()) {
      level_.unknown_class = name;
    }
  } else if (is_new && type == "list") {
    std::size_t count = 0;
    for (const pugi::xml_node item : node.children("item")) {
      const std::string place = fmt::format("{}[{}]", path.place, count++);
      add_value({markup, item}, {path.name, place, path.depth + 1}, gathered);
    }
  } else if (is_new) {
    gathered.list.push_back({path.name, plain_value(node)});
  }
}

void PropertyReader::add_members(const Element& holder, const Path& outer, Gathered& gathered) {
  for (const pugi::xml_node node : members_of(holder.node).children("property")) {
    const std::string name = holder.markup->label(node, "name");
    add_value({holder.markup, node}, {outer.name + name, outer.place + name, outer.depth + 1},
              gathered);
  }
}

std::shared_ptr<const PropertyList> PropertyReader::read_list(const Element& element) {
  Gathered gathered;
  add_members(element, {}, gathered);
  return std::make_shared<PropertyList>(std::move(gathered.list));
}

void PropertyReader::add_own(Properties& properties, const Element& element) {
  if (element.node.child("properties").child("property").empty()) return;
  properties.push_back(read_list(element));
}

void PropertyReader::add_defaults(Properties& properties, const std::string& type,
                                  std::string_view use) {
  Class* known = find_class(type, use);
  if (known == nullptr) return;
  if (!known->defaults) known->defaults = read_list(known->element);
  properties.push_back(known->defaults);
}

}  // namespace evochart::sim::tiled
