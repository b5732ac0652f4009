#include "app/cli.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <new>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include "app/cluster/cluster.hpp"
#include "app/commands/command.hpp"
#include "app/console.hpp"
#include "app/program_name.hpp"
#include "evolve/results/assessment.hpp"
#include "evolve/run/trust.hpp"
#include "platform/host.hpp"
#include "platform/signals.hpp"
#include "platform/terminal.hpp"

namespace evochart::app {
namespace {

enum ExitStatus : std::uint8_t { done = 0, failed = 1, bad_input = 2 };

constexpr const char* overview_footer = R"(Examples:
  evochart init guard && evochart run guard/evochart.toml
  evochart run --help

Exit status: 0 done, 1 failed, 2 bad usage or input, 130 interrupted.)";

// Help is written with commands such as "evochart run", which a user's own program makes its own.
std::string with_program_name(std::string help, const std::vector<Command>& all) {
  const std::string program = program_name();
  for (const Command& command : all) {
    const std::string written = "evochart " + command.name;
    const std::string own = program + " " + command.name;
    for (std::size_t at = help.find(written); at != std::string::npos;
         at = help.find(written, at + own.size())) {
      help.replace(at, written.size(), own);
    }
  }
  return help;
}

std::string help_row(const std::string& name, const std::string& meaning) {
  constexpr std::size_t width = 28;
  if (name.size() < width) return fmt::format("  {:{}}{}\n", name, width, meaning);
  return fmt::format("  {}\n  {:{}}{}\n", name, "", width, meaning);
}

// From version 2.5 on, CLI11's own layout would break the examples' lines and drop their indents.
std::string help_page(const CLI::App* parser, const std::string& name, CLI::AppFormatMode) {
  const CLI::Formatter parts;
  std::string usage = name + " [OPTIONS]";
  std::string positionals;
  std::string options;
  for (const CLI::Option* option : parser->get_options()) {
    const bool positional = option->get_positional();
    if (positional) usage += " " + parts.make_option_usage(option);
    (positional ? positionals : options) +=
        help_row(option->get_name(positional, !positional) + parts.make_option_opts(option),
                 option->get_description());
  }
  std::string subcommands;
  for (const CLI::App* each : parser->get_subcommands({})) {
    subcommands += help_row(each->get_name(), each->get_description());
  }
  if (!subcommands.empty()) usage += " [SUBCOMMAND]";
  const auto section = [](std::string_view title, const std::string& rows) {
    return rows.empty() ? "" : fmt::format("{}:\n{}\n", title, rows);
  };
  return fmt::format("{}\nUsage: {}\n\n{}{}{}{}\n", parser->get_description(), usage,
                     section("Positionals", positionals), section("Options", options),
                     section("Subcommands", subcommands), parser->get_footer());
}

// Every value arrives as text: CLI11 would take -1 as unsigned and 010 as octal.
void declare(CLI::App& parser, const Parameter& parameter, Arguments& arguments) {
  if (parameter.name.starts_with("--") && parameter.value_name.empty()) {
    const auto set = [&arguments, name = parameter.name] { arguments.add(name, "true"); };
    parser.add_flag_callback(parameter.name, set, parameter.help);
    return;
  }
  const auto keep = [&arguments, name = parameter.name](const CLI::results_t& values) {
    for (const std::string& value : values) arguments.add(name, value);
    return true;
  };
  CLI::Option* option = parser.add_option(parameter.name, keep, parameter.help);
  option->type_name(parameter.value_name)->required(parameter.count == Count::one);
  if (parameter.count != Count::any) return;
  option->take_all();
  if (option->get_positional()) option->expected(0, -1)->allow_extra_args();
}

void declare(CLI::App& program, const Command& command, const std::string& footer,
             Arguments& arguments) {
  CLI::App& parser = *program.add_subcommand(command.name, command.summary);
  parser.allow_extras()->footer(footer);
  for (const Parameter& parameter : command.parameters) declare(parser, parameter, arguments);
  parser.add_flag("--json", arguments.json, "Print the result as JSON");
}

const Command& command_named(const std::string& name, const std::vector<Command>& all) {
  std::vector<std::string> names;
  for (const Command& command : all) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  throw InputError(fmt::format("unknown command '{}'{}", name, suggestion(name, names)));
}

void refuse_leftovers(const CLI::App& parser, const Command& command) {
  std::vector<std::string> options = {"--json", "--help"};
  for (const Parameter& parameter : command.parameters) {
    if (parameter.name.starts_with("--")) options.push_back(parameter.name);
  }
  for (const std::string& word : parser.remaining()) {
    if (word == "--") continue;
    if (!word.starts_with('-')) {
      throw InputError(fmt::format("unexpected argument '{}'; see '{} {} --help'", word,
                                   program_path(), command.name));
    }
    const std::string name = word.substr(0, word.find('='));
    throw InputError(
        fmt::format("{} has no option '{}'{}", command.name, name, suggestion(name, options)));
  }
}

void dispatch(std::vector<std::string> words, const std::vector<Command>& all, Worlds worlds) {
  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  Arguments arguments;
  CLI::App program("Evolves statecharts as game behaviours.", program_name());
  program.formatter_fn(help_page);
  program.set_version_flag("--version", "evochart " EVOCHART_VERSION, "Print the version and exit");
  program.footer(with_program_name(overview_footer, all))->require_subcommand(0, 1);
  for (const Command& command : all) {
    declare(program, command, with_program_name(command.details, all), arguments);
  }

  const bool names_command = !words.empty() && !words.front().starts_with('-');
  const Command* command = names_command ? &command_named(words.front(), all) : nullptr;
  try {
    std::ranges::reverse(words);
    program.parse(words);
  } catch (const CLI::CallForHelp&) {
    return print(program.help());
  } catch (const CLI::CallForVersion&) {
    return print(program.version() + "\n");
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see '{} {}--help'", error.what(), program_path(),
                                 command != nullptr ? command->name + " " : ""));
  }
  if (command == nullptr) throw InputError("name a command first\n\n" + program.help());
  refuse_leftovers(*program.get_subcommand(command->name), *command);
  if (arguments.flag(trust_parameter().name)) return command->perform(arguments, worlds);
  command->perform(arguments, evolve::distrusting(worlds));
}

// Nothing is unwound, as that may take memory too.
[[noreturn]] void stop_for_lack_of_memory() {
  std::fputs("\nerror: out of memory; allow more, or use fewer --threads or smaller inputs\n",
             stderr);
  std::_Exit(failed);
}

// Debian's mimalloc, if it is linked, calls no new-handler and would abort without a word.
void watch_for_lack_of_memory() {
  std::set_new_handler(stop_for_lack_of_memory);
  using Register = void (*)(void (*)(int, void*), void*);
  const auto register_error =
      reinterpret_cast<Register>(platform::linked_function("mi_register_error"));
  const auto on_error = [](int error, void* /*context*/) {
    if (error == ENOMEM) stop_for_lack_of_memory();
  };
  if (register_error != nullptr) register_error(on_error, nullptr);
}

}  // namespace

int run_cli(int argc, const char* const* argv, std::span<const sim::WorldKind> worlds) {
  platform::prepare_streams();
  platform::survive_failed_writes();
  watch_for_lack_of_memory();
  start_log();
  try {
    if (argc > 0) set_program_path(argv[0]);
    const std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
    const std::vector<Command> all = commands();
    const bool searches = !words.empty() && std::ranges::any_of(all, [&](const Command& command) {
      return command.searches && command.name == words.front();
    });
    perform_once(searches, worlds, [&] { dispatch(words, all, worlds); });
    return done;
  } catch (const InputError& error) {
    log_error(error.what());
    return bad_input;
  } catch (const evolve::Interrupted&) {
    return platform::interrupted_status;
  } catch (const OutputClosed&) {
    return failed;
  } catch (const std::exception& error) {
    log_error(error.what());
    return failed;
  }
}

}  // namespace evochart::app
