// The actor that a Python world drives, by the names in its palette.
#include <cmath>

#include <fmt/format.h>

#include "bindings/python/native/parts.hpp"
#include "sim/actor_state.hpp"
#include "sim/python/python.hpp"

namespace evochart::python {
namespace {

using sim::external::position_of;

// A chart bound to a palette, once for all its episodes.
struct Casting {
  Casting(const sim::Palette& its_palette, const hsm::Chart& chart)
      : palette(its_palette), bound(palette, hsm::Program(sim::adopt(palette, chart))) {}

  sim::Palette palette;
  sim::BoundChart bound;
};

template <typename List>
std::uint32_t position_named(nb::handle name, const List& declared, std::string_view what) {
  return position_of(nb::str(name).c_str(), declared, what);
}

nb::object names_in(nb::handle names, std::string_view what) {
  if (!nb::isinstance<nb::str>(names)) return nb::borrow(names);
  throw nb::type_error(
      fmt::format("{} is a list of names, such as ['{}']", what, nb::str(names).c_str()).c_str());
}

class NamedActor {
 public:
  NamedActor(const std::shared_ptr<const Casting>& casting, std::uint64_t most_ticks)
      : palette_(casting->palette),
        actor_(sim::BoundChart::new_actor({casting, &casting->bound})),
        most_ticks_(most_ticks) {
    actor_.start();
  }

  void tick(nb::handle senses, nb::handle events, nb::handle guards) {
    if (ticks_++ == most_ticks_) {
      throw InputError(fmt::format(
          "an episode had no score after {} ticks; end it, or raise world.max_ticks", most_ticks_));
    }
    set_senses(senses);
    for (std::size_t guard = 0; guard < palette_.guards.size(); ++guard)
      actor_.set_guard(guard, false);
    for (const nb::handle name : names_in(guards, "guards"))
      actor_.set_guard(position_named(name, palette_.guards, "guard"), true);
    actor_.advance();
    for (const nb::handle name : names_in(events, "events"))
      actor_.send(position_named(name, palette_.events, "event"));
  }

  const sim::Activity& running(std::size_t channel) const {
    if (palette_.channels.empty()) throw InputError("this world's palette has no activities");
    return palette_.channels[channel].activities[actor_.activity(channel)];
  }

  nb::dict arguments(std::size_t channel) const {
    nb::dict values;
    for (std::size_t at = 0; const sim::Argument& argument : running(channel).arguments)
      values[argument.name.c_str()] = actor_.argument(at++, channel);
    return values;
  }

  nb::dict activities() const {
    nb::dict all;
    for (std::size_t channel = 0; channel < palette_.channels.size(); ++channel)
      all[running(channel).name.c_str()] = arguments(channel);
    return all;
  }

  std::vector<std::string_view> actions() const {
    std::vector<std::string_view> names;
    for (const std::uint32_t action : actor_.actions())
      names.emplace_back(palette_.actions[action].name);
    return names;
  }

  std::vector<std::uint64_t> counts() const { return sim::python::counts_of(actor_, palette_); }

 private:
  void set_senses(nb::handle senses) {
    if (senses.is_none()) return;
    if (!nb::isinstance<nb::list>(senses) && nb::hasattr(senses, "keys")) {
      for (const nb::handle name : senses)
        set_sense(position_named(name, palette_.senses, "sense"), nb::object(senses[name]));
    } else if (const std::size_t count = nb::len(senses); count != palette_.senses.size()) {
      throw InputError(fmt::format("the palette has {} senses, but {} were given",
                                   palette_.senses.size(), count));
    } else {
      for (std::size_t at = 0; const nb::handle value : senses) set_sense(at++, value);
    }
  }

  void set_sense(std::size_t sense, nb::handle given) {
    const double value = PyFloat_AsDouble(given.ptr());
    if (PyErr_Occurred() != nullptr) throw nb::python_error();
    if (!std::isfinite(value)) {
      throw InputError(fmt::format("the sense '{}' is {}, but it must be finite",
                                   palette_.senses[sense].name, value));
    }
    actor_.set_sense(sense, value);
  }

  const sim::Palette& palette_;  // which the actor keeps alive
  sim::Actor actor_;
  std::uint64_t most_ticks_;
  std::uint64_t ticks_ = 0;
};

}  // namespace

sim::external::Declaration declared_in(const std::string& json) {
  return sim::external::read_declaration(sim::external::parse_answer(json));
}

void bind_actor(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<sim::Palette>(module, "Palette")
      .def("__init__", [](sim::Palette* palette, const std::string& declaration) {
        new (palette) sim::Palette(declared_in(declaration).roles.front().palette);
      });
  nb::class_<Casting>(module, "Casting").def(nb::init<const sim::Palette&, const hsm::Chart&>());
  nb::class_<NamedActor>(module, "Actor")
      .def(nb::init<const std::shared_ptr<const Casting>&, std::uint64_t>())
      .def("tick", &NamedActor::tick, "senses"_a = nb::none(), "events"_a = nb::tuple(),
           "guards"_a = nb::tuple())
      .def_prop_ro("activity",
                   [](const NamedActor& self) -> std::string_view { return self.running(0).name; })
      .def_prop_ro("arguments", [](const NamedActor& self) { return self.arguments(0); })
      .def_prop_ro("activities", &NamedActor::activities)
      .def_prop_ro("actions", &NamedActor::actions)
      .def("_counts", &NamedActor::counts);
}

}  // namespace evochart::python
