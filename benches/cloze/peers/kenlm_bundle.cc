// Bundles of four by brute force in KenLM: every word is tried in every candidate's gap.
// Prints the CPU seconds for each bundle, and then each bundle's disambiguation.

#include <algorithm>
#include <cmath>
#include <ctime>
#include <fstream>
#include <iostream>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>

#include "lm/model.hh"

using Model = lm::ngram::ProbingModel;
constexpr size_t kFillers = 1000, kSize = 4;

struct Gains {
  lm::WordIndex word;
  float own;
  std::vector<std::pair<float, lm::WordIndex>> rivals;
};

// Only the n-grams that touch the gap are scored.
Gains Fill(const Model &model, const std::string &line) {
  const auto &vocabulary = model.GetVocabulary();
  std::istringstream tokens(line);
  lm::ngram::State before = model.BeginSentenceState(), states[2];
  std::string token;
  while (tokens >> token && token != "@") {
    model.Score(before, vocabulary.Index(token), states[0]);
    before = states[0];
  }
  std::vector<lm::WordIndex> window;
  while (tokens >> token) window.push_back(vocabulary.Index(token));
  window.push_back(vocabulary.EndSentence());
  window.resize(std::min<size_t>(window.size(), model.Order()));

  Gains gains{window[0], 0, {}};
  for (lm::WordIndex id = 1; id < vocabulary.Bound(); ++id) {
    float score = model.Score(before, id, states[0]);
    for (size_t i = 1; i < window.size(); ++i) score += model.Score(states[1 - i % 2], window[i], states[i % 2]);
    if (id == gains.word) gains.own = score;
    else gains.rivals.emplace_back(score, id);
  }
  auto &rivals = gains.rivals;
  std::nth_element(rivals.begin(), rivals.begin() + kFillers - 1, rivals.end(), std::greater<>());
  rivals.resize(kFillers);
  const auto gain = [floor = rivals.back().first](float score) { return std::log1p(std::pow(10.f, score - floor)); };
  gains.own = gain(gains.own);
  for (auto &rival : rivals) rival.first = gain(rival.first);
  return gains;
}

float Bundle(std::vector<Gains> pool, size_t words) {
  std::vector<float> totals(words);
  float own = 0, best_rival = 0;
  for (size_t added = 0; added < kSize; ++added) {
    size_t choice = 0;
    float lead = -INFINITY;
    for (size_t i = 0; i < pool.size(); ++i) {
      float rival = best_rival;
      for (const auto &[gain, id] : pool[i].rivals) rival = std::max(rival, totals[id] + gain);
      if (pool[i].own - rival > lead) lead = pool[i].own - rival, choice = i;
    }
    own += pool[choice].own;
    for (const auto &[gain, id] : pool[choice].rivals) best_rival = std::max(best_rival, totals[id] += gain);
    pool.erase(pool.begin() + choice);
  }
  return own - best_rival;
}

int main(int count, char **arguments) {
  if (count != 3) {
    std::cerr << "usage: kenlm_bundle MODEL CANDIDATES\n";
    return 2;
  }
  const Model model(arguments[1]);
  std::ifstream lines(arguments[2]);
  std::vector<Gains> pool;
  std::vector<float> found;
  const std::clock_t start = std::clock();
  for (std::string line; std::getline(lines, line);) {
    if (!line.empty()) pool.push_back(Fill(model, line));
    else found.push_back(Bundle(std::move(pool), model.GetVocabulary().Bound())), pool.clear();
  }
  std::cout << static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / found.size();
  for (const float disambiguation : found) std::cout << ' ' << disambiguation;
  std::cout << '\n';
}
