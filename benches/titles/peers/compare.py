"""Times one title for each text, beside YAKE and sumy's LexRank.

    cargo build --release -p edu-summarize-benches
    pip install sumy numpy zstandard
    python benches/titles/peers/compare.py DATA_FOLDER
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

os.environ["OMP_NUM_THREADS"] = "1"

import zstandard
from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer
from sumy.nlp.stemmers import Stemmer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

BENCH = Path(__file__).parents[3] / "target/release/edu-summarize-benches"


class Splitter:
    """The NLTK tokenisers that sumy uses, without the list of abbreviations that is a download."""

    sentences = PunktSentenceTokenizer()
    words = NLTKWordTokenizer()

    def to_sentences(self, paragraph: str) -> list[str]:
        return list(self.sentences.tokenize(paragraph))

    def to_words(self, sentence: str) -> list[str]:
        return [word for word in self.words.tokenize(sentence) if word.isalpha()]


def rows(path: Path) -> list[dict[str, Any]]:
    with zstandard.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def lex_rank(texts: list[str]) -> float:
    """The least CPU time of three passes, in microseconds for each text."""
    summarizer = LexRankSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    passes = []
    for _ in range(3):
        start = time.process_time()
        for text in texts:
            summarizer(PlaintextParser.from_string(text, Splitter()).document, 1)
        passes.append(time.process_time() - start)
    return min(passes) * 1e6 / len(texts)


def main(folder: Path) -> None:
    books = rows(folder / "summarize/openstax.dev.jsonl.zst")
    sections = [
        book["text"].encode()[section["start"] : section["end"]].decode()
        for book in books
        for section in book["sections"]
    ]
    sets = {
        "Textbook sections": [text for text in sections if 40 <= len(text.split()) <= 400],
        "News": [row["text"] for row in rows(folder / "summarize/cnn.dev.jsonl.zst")[:60]],
    }
    for name, texts in sets.items():
        words = sum(len(text.split()) for text in texts) // len(texts)
        print(f"{name}, {words} words each; microseconds for one text", flush=True)
        lines = "".join(json.dumps({"text": text}) + "\n" for text in texts)
        subprocess.run([BENCH], input=lines, text=True, check=True)
        print(f"LexRank\t{lex_rank(texts):.0f}\n", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
