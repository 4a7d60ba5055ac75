// KenLM as a peer: `kenlm-peer score|fill|bundle MODEL ITEMS`. src/peers.rs has the protocol.
// An item's sentences are parted by tabs and their tokens by spaces. `<gap>` precedes a gap's word.

#include <algorithm>
#include <cctype>
#include <cmath>
#include <ctime>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "lm/enumerate_vocab.hh"
#include "lm/model.hh"

using Strings = std::vector<std::string>;
using Item = std::vector<Strings>;
using Fillers = std::vector<std::pair<float, lm::WordIndex>>;
using lm::ngram::State;

Strings Split(const std::string &text, char separator) {
  std::istringstream stream(text);
  Strings parts;
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

// The tokens that may fill a gap.
struct Words : lm::EnumerateVocab {
  std::vector<lm::WordIndex> ids;
  void Add(lm::WordIndex id, const StringPiece &word) override {
    if (std::isalpha(static_cast<unsigned char>(word.data()[0]))) ids.push_back(id);
  }
};

template <class Model> struct Peer {
  const Model &model;
  const Words &words;

  lm::WordIndex Id(const std::string &token) const { return model.GetVocabulary().Index(token); }

  // Scores `id` after `state`, and moves the state on.
  float Step(State &state, lm::WordIndex id) const {
    const State before = state;
    return model.Score(before, id, state);
  }

  double Score(const Strings &sentence) const {
    State state = model.BeginSentenceState();
    double total = 0;
    for (const auto &token : sentence) total += Step(state, Id(token));
    return (total + Step(state, model.GetVocabulary().EndSentence())) * std::log(10);
  }

  // Tries every word, scoring only the n-grams that touch the gap. Gives the best rivals of the
  // gap's own word, with the worst of them last, and that word's score.
  std::pair<Fillers, float> Fill(const Strings &sentence, size_t count) const {
    State before = model.BeginSentenceState();
    auto token = sentence.begin();
    while (*token != "<gap>") Step(before, Id(*token++));
    std::vector<lm::WordIndex> window;
    while (++token != sentence.end()) window.push_back(Id(*token));
    window.push_back(model.GetVocabulary().EndSentence());
    window.resize(std::min<size_t>(window.size(), model.Order()));

    Fillers rivals;
    float own = 0;
    for (const auto id : words.ids) {
      State state = before;
      float score = Step(state, id);
      for (size_t i = 1; i < window.size(); ++i) score += Step(state, window[i]);
      if (id == window[0]) own = score;
      else rivals.emplace_back(score, id);
    }
    std::nth_element(rivals.begin(), rivals.begin() + count - 1, rivals.end(), std::greater<>());
    return {Fillers(rivals.begin(), rivals.begin() + count), own};
  }

  // Chooses four sentences greedily, and gives their word's lead over its best rival.
  float Bundle(const Item &candidates) const {
    std::vector<std::pair<Fillers, float>> pool;
    for (const auto &sentence : candidates) {
      auto &[rivals, own] = pool.emplace_back(Fill(sentence, 1000));
      const float floor = rivals.back().first;
      const auto gain = [&](float score) { return std::log1p(std::pow(10.f, score - floor)); };
      own = gain(own);
      for (auto &rival : rivals) rival.first = gain(rival.first);
    }
    std::vector<float> totals(model.GetVocabulary().Bound());
    float own = 0, best_rival = 0;
    for (int added = 0; added < 4; ++added) {
      size_t choice = 0;
      float lead = -INFINITY;
      for (size_t i = 0; i < pool.size(); ++i) {
        float rival = best_rival;
        for (const auto &[gain, id] : pool[i].first) rival = std::max(rival, totals[id] + gain);
        if (pool[i].second - rival > lead) lead = pool[i].second - rival, choice = i;
      }
      own += pool[choice].second;
      for (const auto &[gain, id] : pool[choice].first) best_rival = std::max(best_rival, totals[id] += gain);
      pool.erase(pool.begin() + choice);
    }
    return own - best_rival;
  }
};

// After its seconds, an answer has the sum of the results.
template <class Model> void Serve(const std::string &task, const char *path, const std::vector<Item> &items) {
  Words words;
  lm::ngram::Config config;
  config.enumerate_vocab = &words;
  config.load_method = util::READ;
  const Model model(path, config);
  const Peer<Model> peer{model, words};
  const bool scores = task == "score", fills = task == "fill";
  for (size_t count; std::cin >> count;) {
    const std::clock_t start = std::clock();
    double sum = 0;
    for (size_t i = 0; i < count; ++i) {
      if (scores) for (const auto &sentence : items[i]) sum += peer.Score(sentence);
      else if (fills) for (const auto &sentence : items[i]) sum += peer.Fill(sentence, 100).second;
      else sum += peer.Bundle(items[i]);
    }
    std::cout << static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC << ' ' << sum << std::endl;
  }
}

int main(int, char **arguments) {
  std::vector<Item> items;
  std::ifstream lines(arguments[3]);
  for (std::string line; std::getline(lines, line);) {
    auto &item = items.emplace_back();
    for (const auto &sentence : Split(line, '\t')) item.push_back(Split(sentence, ' '));
  }
  lm::ngram::ModelType type;
  lm::ngram::RecognizeBinary(arguments[2], type);
  const auto serve = type == lm::ngram::TRIE ? Serve<lm::ngram::TrieModel> : Serve<lm::ngram::ProbingModel>;
  serve(arguments[1], arguments[2], items);
}
