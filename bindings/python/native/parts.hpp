// The parts of the module evochart._native. ../evochart/_native.pyi declares all that it offers.
#pragma once

#include <memory>
#include <string>

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "sim/external/declaration.hpp"
#include "sim/world.hpp"

namespace evochart::python {

namespace nb = nanobind;

void bind_chart(nb::module_& module);
void bind_machine(nb::module_& module);
void bind_actor(nb::module_& module);
void bind_run(nb::module_& module);
void bind_stored_run(nb::module_& module);

/// Takes a palette in the protocol's JSON. Throws InputError.
sim::external::Declaration declared_in(const std::string& json);

/// The kind "python", but with episodes that `score` plays in this process. That takes a list of
/// charts and one of seeds, and returns each pair's result as a worker would, in JSON.
using ScoreBatch =
    std::function<std::string(std::vector<hsm::Chart> charts, std::vector<std::uint64_t> seeds)>;
sim::WorldKind told_kind(const std::string& declaration, ScoreBatch score);

}  // namespace evochart::python
