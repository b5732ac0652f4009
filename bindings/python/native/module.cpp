// The module itself, its exceptions, and the command.
#include "app/cli.hpp"
#include "bindings/python/native/parts.hpp"
#include "evolve/run/trust.hpp"
#include "sim/built_in_worlds.hpp"
#include "sim/python/python.hpp"

namespace evochart::python {
namespace {

// A message may quote a user's bytes, which need not be UTF-8.
nb::object text_of(std::string_view bytes) {
  return nb::steal(PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "replace"));
}

template <typename... Texts>
void raise_as(const char* maker, const Texts&... texts) {
  const nb::object error = nb::module_::import_("evochart._errors").attr(maker)(text_of(texts)...);
  PyErr_SetObject(error.type().ptr(), error.ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const sim::python::Raised& error) {
    raise_as("from_worker", error.what(), error.pickled());
  } catch (const LoopError& error) {
    raise_as("LoopError", error.what());
  } catch (const evolve::Untrusted& error) {
    raise_as("untrusted", error.what());
  } catch (const InputError& error) {
    raise_as("InputError", error.what());
  } catch (const sim::external::Breach& error) {
    raise_as("InputError", error.what());
  } catch (const evolve::Interrupted&) {
    raise_as("Stopped");
  }
}

int run_command(const std::vector<nb::bytes>& words) {
  std::vector<const char*> argv;
  argv.reserve(words.size() + 1);
  for (const nb::bytes& word : words) argv.push_back(word.c_str());
  argv.push_back(nullptr);
  return app::run_cli(static_cast<int>(words.size()), argv.data(), sim::built_in_worlds());
}

}  // namespace
}  // namespace evochart::python

NB_MODULE(_native, module) {  // NOLINT: the macro's own
  using namespace evochart::python;
  // Notebooks and threads that are cut off hold objects to the very end.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate);
  module.attr("version") = EVOCHART_VERSION;
  module.def("run_command", run_command);
  bind_chart(module);
  bind_machine(module);
  bind_actor(module);
  bind_run(module);
  bind_stored_run(module);
}
