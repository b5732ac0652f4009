// `evochart completion`: prints a shell's completion script, made from the table of commands.
#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/commands/command.hpp"
#include "app/console.hpp"
#include "app/program_name.hpp"
#include "app/text.hpp"
#include "hsm/formats/formats.hpp"

namespace evochart::app {
namespace {

/// The words that a script offers. Those of lists are plain, and need no quoting in any shell.
struct Vocabulary {
  std::string program;
  std::vector<Command> commands;
  std::string formats;
  std::string keys;
  std::string shells;
};

std::vector<Parameter> options_of(const Command& command) {
  std::vector<Parameter> options = command.parameters;
  std::erase_if(options, [](const Parameter& one) { return !one.name.starts_with("--"); });
  options.push_back({"--json", "", "Print the result as JSON"});
  options.push_back({"--help", "", "Print the help"});
  return options;
}

bool takes_key(const Parameter& option) { return option.value_name.starts_with("KEY="); }

bool takes_path(const Parameter& option) {
  static const std::set<std::string> paths = {"FILE", "DIR", "NEW", "CONFIG"};
  return paths.contains(option.value_name);
}

std::string bash_script(const Vocabulary& words) {
  std::string names;
  std::string options;
  std::string values;
  for (const Command& command : words.commands) {
    names += command.name + ' ';
    options += fmt::format("      {}) words='", command.name);
    for (const Parameter& option : options_of(command)) {
      options += option.name + ' ';
      if (option.value_name.empty() || takes_path(option)) continue;
      const char* offer = takes_key(option) ? "words=$keys; compopt -o nospace" : "words=";
      if (option.name == "--format") offer = "words=$formats";
      values += fmt::format("      '{} {}') {} ;;\n", command.name, option.name, offer);
    }
    options += "' ;;\n";
  }
  return fmt::format(R"(_{0}_complete() {{
  local command=${{COMP_WORDS[1]}} words formats='{1}' keys='{2}'
  if ((COMP_CWORD == 1)); then
    words='{3}--help --version'
  elif [[ $2 == -* ]]; then
    case $command in
{4}    esac
  else
    case "$command $3" in
{5}      'completion completion') words='{6}' ;;
      *) compopt -o default; return ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -F _{0}_complete {0}
)",
                     words.program, words.formats, words.keys, names, options, values,
                     words.shells);
}

std::string with_backslash_before(std::string_view special, std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string zsh_specification(const Parameter& option, const Vocabulary& words) {
  std::string text = fmt::format("{}{}[{}]", option.count == Count::any ? "*" : "", option.name,
                                 with_backslash_before("[]:\\", option.help));
  if (option.value_name.empty()) return text;
  text += fmt::format(":{}:", option.value_name);
  if (option.name == "--format") return text + '(' + words.formats + ')';
  if (takes_key(option)) return text + "{compadd -S '' -a keys}";
  return text + (takes_path(option) ? "_files" : " ");
}

std::string zsh_script(const Vocabulary& words) {
  std::string names;
  std::string cases;
  for (const Command& command : words.commands) {
    names += fmt::format("    {}\n", sim::posix_quoted(command.name + ':' + command.summary));
    cases += fmt::format("    {}) _arguments", command.name);
    for (const Parameter& option : options_of(command)) {
      cases += " \\\n      " + sim::posix_quoted(zsh_specification(option, words));
    }
    cases += command.name == "completion" ? fmt::format(" ':shell:({})' ;;\n", words.shells)
                                          : " '*:file:_files' ;;\n";
  }
  return fmt::format(R"(#compdef {0}
_{0}() {{
  local -a keys=({1}) subcommands=(
{2}  )
  if ((CURRENT == 2)); then
    _describe command subcommands
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
{3}  esac
}}
if [[ $funcstack[1] == _{0} ]]; then _{0} "$@"; else compdef _{0} {0}; fi
)",
                     words.program, words.keys, names, cases);
}

std::string fish_script(const Vocabulary& words) {
  std::string text;
  const auto offer = [&](std::string_view when, std::string_view what, std::string_view help) {
    text += fmt::format("complete -c {} -n '{}' {} -d '{}'\n", words.program, when, what,
                        with_backslash_before("'\\", help));
  };
  for (const Command& command : words.commands) {
    offer("__fish_use_subcommand", "-f -a " + command.name, command.summary);
    for (const Parameter& option : options_of(command)) {
      std::string what = "-l " + option.name.substr(2);
      if (!option.value_name.empty()) what += takes_path(option) ? " -r" : " -x";
      if (option.name == "--format") what += fmt::format(" -a '{}'", words.formats);
      if (takes_key(option)) what += fmt::format(" -a '{}'", words.keys);
      offer("__fish_seen_subcommand_from " + command.name, what, option.help);
    }
  }
  offer("__fish_seen_subcommand_from completion", fmt::format("-f -a '{}'", words.shells), "Shell");
  return text;
}

struct Shell {
  std::string_view name;
  std::string (*script)(const Vocabulary&);
};

constexpr std::array<Shell, 3> shells = {
    {{"bash", bash_script}, {"zsh", zsh_script}, {"fish", fish_script}}};

Vocabulary vocabulary_of(Worlds worlds) {
  Vocabulary words{.program = program_name(), .commands = commands()};
  const auto append = [](std::string& list, std::string_view word) {
    list += fmt::format("{}{}", list.empty() ? "" : " ", word);
  };
  for (const hsm::Format& format : hsm::formats()) append(words.formats, format.name);
  for (const Shell& shell : shells) append(words.shells, shell.name);
  std::set<std::string> keys;
  for (const sim::WorldKind& world : worlds) {
    const sim::Settings settings = config_in("", "", {&world, 1});
    for (const sim::Key& key : settings.keys()) {
      if (is_plain_word(key.name)) keys.insert(key.name + '=');
    }
  }
  for (const std::string& key : keys) append(words.keys, key);
  return words;
}

void perform_completion(const Arguments& arguments, Worlds worlds) {
  const std::string name = *arguments.text("SHELL");
  const auto* shell = std::ranges::find(shells, name, &Shell::name);
  if (shell == shells.end()) {
    throw InputError(fmt::format("no completion for '{}'; there is bash, zsh and fish", name));
  }
  const std::string script = shell->script(vocabulary_of(worlds));
  if (arguments.json) return print_json({{"shell", name}, {"script", script}});
  print_document(script);
}

}  // namespace

Command completion_command() {
  return {
      .name = "completion",
      .summary = "Print a shell's completion script",
      .parameters = {{"SHELL", "", "bash, zsh or fish", Count::one}},
      .details =
          R"(Unless a package has put it in place, add one of these to the shell's start-up file:
  source <(evochart completion bash)
  source <(evochart completion zsh)
  evochart completion fish | source)",
      .perform = perform_completion};
}

}  // namespace evochart::app
