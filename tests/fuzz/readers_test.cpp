// What fuzzing found, in tests/fuzz/found/READER, and the seeds that it starts from.
#include "tests/fuzz/readers.hpp"

#include <filesystem>
#include <iomanip>
#include <map>
#include <random>
#include <set>
#include <sstream>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "hsm/formats/text.hpp"

namespace evochart::fuzz {
namespace {

TEST(Fuzzing, EverySeedIsSound) {
  for (const Reader& reader : readers()) {
    for (const std::string& seed : reader.seeds()) EXPECT_TRUE(reader.takes(seed)) << seed;
  }
}

// Under the sanitizers, this unwinds each reader from every field in turn.
TEST(Fuzzing, AWrongValueAnywhereInJsonIsRefusedCleanly) {
  using Json = nlohmann::ordered_json;
  std::map<std::string, int> refusals;
  for (const Reader& reader : readers()) {
    // A seed of several lines of JSON gives its first.
    std::istringstream seed(reader.seeds().front());
    if (seed.peek() != '{') continue;
    Json sound;
    seed >> sound;
    const Json leaves = sound.flatten();
    for (const auto& leaf : leaves.items()) {
      Json damaged = sound;
      for (const Json& wrong : {Json{{"wrong", true}}, Json(1e100)}) {
        damaged[Json::json_pointer(leaf.key())] = wrong;
        refusals[std::string(reader.name)] += reader.takes(damaged.dump()) ? 0 : 1;
      }
    }
  }
  for (const char* name : {"json", "tmj", "snapshot", "checkpoint", "answers"}) {
    EXPECT_GT(refusals[name], 0) << name;
  }
}

TEST(Fuzzing, AWordOfTheDictionaryAnywhereInAChartIsTakenOrRefusedCleanly) {
  std::istringstream dictionary(hsm::read_file("tests/fuzz/numbers.dict"));
  std::string word;
  std::getline(dictionary, word);
  std::vector<std::string> words;
  while (dictionary >> std::quoted(word)) words.push_back(word);
  const std::set<std::string_view> chosen = {"notation", "rewriting", "json", "scxml",
                                             "mermaid",  "snapshot",  "steps"};
  std::mt19937_64 random(1);
  for (const Reader& reader : readers()) {
    if (!chosen.contains(reader.name)) continue;
    const std::string seed = reader.seeds().front();
    std::set<bool> outcomes;
    for (int trial = 0; trial < 300; ++trial) {
      const std::size_t place = random() % seed.size();
      const std::size_t length = random() % 4;
      const std::string text =
          std::string(seed).replace(place, length, words[random() % words.size()]);
      EXPECT_NO_THROW(outcomes.insert(reader.takes(text))) << text;
    }
    EXPECT_EQ(outcomes.size(), 2) << reader.name;
  }
}

TEST(Fuzzing, WhatItFoundIsTakenOrRefusedAsItsNameSays) {
  for (const Reader& reader : readers()) {
    const std::filesystem::path folder = std::filesystem::path("tests/fuzz/found") / reader.name;
    if (!exists(folder)) continue;
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
      const bool taken = file.path().filename().string().starts_with("taken-");
      EXPECT_EQ(reader.takes(hsm::read_file(file)), taken) << file;
    }
  }
}

}  // namespace
}  // namespace evochart::fuzz
