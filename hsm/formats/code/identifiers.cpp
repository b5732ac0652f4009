#include "hsm/formats/code/identifiers.hpp"

#include <set>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "hsm/formats/code/words.hpp"
#include "hsm/formats/utf8.hpp"

namespace evochart::hsm::code {
namespace {

class IdentifierScope {
 public:
  IdentifierScope(Identifiers::IsReserved is_reserved, Identifiers::Spell spell,
                  std::set<std::string> taken = {})
      : is_reserved_(is_reserved), spell_(spell), taken_(std::move(taken)) {}

  // Names that are identifiers already choose first, then those that only change case, so that no
  // name is displaced by one that was altered more.
  std::vector<std::string> add(Sort sort, std::span<const std::string> names) {
    std::vector<std::string> words(names.size());
    for (const bool exact : {true, false}) {
      for (std::size_t i = 0; i < names.size(); ++i) {
        if (!words[i].empty() || names[i] != plain_word(names[i])) continue;
        const std::string word = spell_(names[i], sort);
        if ((word == names[i]) == exact && take(sort, word)) words[i] = word;
      }
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (words[i].empty()) words[i] = alter(sort, spell_(plain_word(names[i]), sort));
    }
    return words;
  }

 private:
  bool take(Sort sort, const std::string& word) {
    return !is_reserved_(word, sort) && taken_.insert(word).second;
  }

  std::string alter(Sort sort, const std::string& stem) {
    for (std::uint32_t& tries = tries_[stem];;) {
      std::string word = ++tries == 1 ? stem : fmt::format("{}_{}", stem, tries);
      if (is_reserved_(word, sort)) word += '_';
      if (take(sort, word)) return word;
    }
  }

  Identifiers::IsReserved is_reserved_;
  Identifiers::Spell spell_;
  std::set<std::string> taken_;
  std::map<std::string, std::uint32_t> tries_;
};

}  // namespace

std::string plain_word(std::string_view name) {
  std::string word;
  while (!name.empty()) {
    const std::string_view character = first_character(name);
    name.remove_prefix(character.size());
    if (is_alphanumeric(character[0])) {
      if (word.empty() && is_digit(character[0])) word += 'n';
      word += character;
    } else if (const std::uint32_t code = code_point_of(character); code >= 0x80) {
      word += fmt::format("u{:04x}", code);
    } else if (!word.empty() && word.back() != '_') {
      word += '_';
    }
  }
  if (word.ends_with('_')) word.pop_back();
  return word.empty() ? "unnamed" : word;
}

Identifiers::Identifiers(const Chart& chart, IsReserved is_reserved, Spell spell)
    : none_(spell("none", Sort::state)) {
  const Index& index = chart.index();
  const auto add = [&](Sort sort, std::span<const std::string> names,
                       std::set<std::string> taken = {}) {
    words_[sort] = IdentifierScope(is_reserved, spell, std::move(taken)).add(sort, names);
  };
  const auto add_after = [&](Sort sort, const std::string& first, const Names& names) {
    add(sort, names.all().subspan(1), {first});
    words_[sort].insert(words_[sort].begin(), first);
  };
  add(Sort::state, index.states.all(), {none_});
  words_[Sort::history] = words_[Sort::state];
  add(Sort::activity, index.activities.all(), {none_});
  add_after(Sort::event, spell("other", Sort::event), index.events);
  add_after(Sort::channel, spell("main", Sort::channel), index.channels);
  add(Sort::label, index.labels.all(), {none_});
  add(Sort::variable, index.variables.all());
  add(Sort::number, index.numbers.all());
  for (const State& state : chart.states()) {
    for (const Activity& activity : state.activities) {
      for (const Argument& argument : activity.arguments) arguments_.add(argument.name);
    }
  }
  add(Sort::argument, arguments_.all());

  std::map<Sort, std::vector<std::string>> made;
  for (const Timer& timer : index.timers) {
    made[Sort::timer].push_back(
        fmt::format("{}_after_{}", of(Sort::state, timer.state), timer.delay));
  }
  for (StateId id = 0; id < chart.states().size(); ++id) {
    for (std::size_t i = 1; i <= chart.transitions_of(id).size(); ++i) {
      made[Sort::transition].push_back(fmt::format("{}_{}", of(Sort::state, id), i));
    }
  }
  for (const Sequence& sequence : chart.sequences()) made[Sort::sequence].push_back(sequence.name);
  for (const auto& [sort, names] : made) add(sort, names);

  std::vector<std::string> performances;
  for (const std::string& name : index.activities.all()) performances.push_back("do_" + name);
  IdentifierScope host(is_reserved, spell);
  words_[Sort::guard] = host.add(Sort::guard, index.guards.all());
  words_[Sort::sense] = host.add(Sort::sense, index.senses.all());
  words_[Sort::action] = host.add(Sort::action, index.actions.all());
  words_[Sort::performance] = host.add(Sort::performance, performances);
}

const std::string& Identifiers::of(Sort sort, std::uint32_t id) const {
  return id == none ? none_ : words_.at(sort)[id];
}

const std::string& Identifiers::of_argument(std::string_view name) const {
  return of(Sort::argument, arguments_.find(name));
}

std::string class_name(const Chart& chart) {
  return pascal_case(plain_word(chart.state(root).name)) + "Chart";
}

}  // namespace evochart::hsm::code
