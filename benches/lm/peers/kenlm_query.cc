// KenLM's side of `edu-lm-benches query`, with the same arguments and the same report.

#include <algorithm>
#include <cctype>
#include <cmath>
#include <ctime>
#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

#include "lm/enumerate_vocab.hh"
#include "lm/model.hh"

using Sentence = std::vector<std::string>;
using lm::ngram::State;

// The tokens that may fill a gap.
struct Words : lm::EnumerateVocab {
  std::vector<lm::WordIndex> ids;
  std::vector<std::string> spellings;

  void Add(lm::WordIndex id, const StringPiece &word) override {
    if (!std::isalpha(static_cast<unsigned char>(word.data()[0]))) return;
    ids.push_back(id);
    spellings.emplace_back(word.data(), word.size());
  }
};

double Now() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

// Scores `id` after `state`, and moves the state on.
template <class Model> float Step(const Model &model, State &state, lm::WordIndex id) {
  const State before = state;
  return model.Score(before, id, state);
}

template <class Model> double Score(const Model &model, const Sentence &sentence) {
  State state = model.BeginSentenceState();
  double total = 0;
  for (const auto &word : sentence) total += Step(model, state, model.GetVocabulary().Index(word));
  return total + Step(model, state, model.GetVocabulary().EndSentence());
}

// Tries every word in the middle of a sentence, ranks the top 100, and gives the best.
template <class Model>
std::string Fill(const Model &model, const Words &words, const Sentence &sentence) {
  const auto &vocabulary = model.GetVocabulary();
  const size_t gap = sentence.size() / 2;
  State before = model.BeginSentenceState();
  for (size_t i = 0; i < gap; ++i) Step(model, before, vocabulary.Index(sentence[i]));
  std::vector<lm::WordIndex> after;
  for (size_t i = gap + 1; i <= sentence.size() && i < gap + model.Order(); ++i) {
    after.push_back(i < sentence.size() ? vocabulary.Index(sentence[i]) : vocabulary.EndSentence());
  }

  std::vector<std::pair<float, size_t>> costs;
  for (size_t i = 0; i < words.ids.size(); ++i) {
    State state = before;
    float score = Step(model, state, words.ids[i]);
    for (const auto id : after) score += Step(model, state, id);
    costs.emplace_back(-score, i);
  }
  std::partial_sort(costs.begin(), costs.begin() + 100, costs.end());
  return words.spellings[costs[0].second];
}

template <class Model>
void Report(const char *path, const std::vector<Sentence> &sentences, size_t gaps) {
  Words words;
  lm::ngram::Config config;
  config.enumerate_vocab = &words;
  config.load_method = util::READ;
  const Model model(path, config);

  double total = 0, count = 0, scoring = INFINITY;
  for (const auto &sentence : sentences) count += sentence.size() + 1;
  for (int run = 0; run < 3; ++run) {
    const double start = Now();
    total = 0;
    for (const auto &sentence : sentences) total += Score(model, sentence);
    scoring = std::min(scoring, Now() - start);
  }

  const double start = Now();
  std::string best;
  for (size_t i = 0; i < gaps; ++i) best += (i ? ",\"" : "\"") + Fill(model, words, sentences[i]) + '"';
  std::cout << "{\"gap\":" << (Now() - start) / gaps << ",\"token\":" << scoring / count
            << ",\"perplexity\":" << std::pow(10, -total / count) << ",\"best\":[" << best << "]}\n";
}

int main(int count, char **arguments) {
  if (count != 4) {
    std::cerr << "usage: kenlm_query MODEL TOKENS GAPS\n";
    return 2;
  }
  std::vector<Sentence> sentences;
  std::ifstream tokens(arguments[2]);
  for (std::string line; std::getline(tokens, line);) {
    std::istringstream words(line);
    sentences.emplace_back(std::istream_iterator<std::string>(words), std::istream_iterator<std::string>());
  }
  lm::ngram::ModelType type;
  lm::ngram::RecognizeBinary(arguments[1], type);
  const auto report = type == lm::ngram::TRIE ? Report<lm::ngram::TrieModel> : Report<lm::ngram::QuantArrayTrieModel>;
  report(arguments[1], sentences, std::stoul(arguments[3]));
}
