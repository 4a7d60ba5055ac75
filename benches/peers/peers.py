"""The Python peers: `peers.py NAME FOLDER ITEMS`. src/peers.rs has the protocol.

Each imports its own packages, so that a process pays for no others.
"""

# mypy: disable-error-code="import-untyped, import-not-found"

import inspect
import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

Work = Callable[[str], object]


def lexrank(_: Path) -> Work:
    """The best three sentences, by sumy."""
    from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer
    from sumy.nlp.stemmers import Stemmer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.utils import get_stop_words

    class Splitter:
        """sumy's tokenisers, without the list of abbreviations that is a download."""

        to_sentences = PunktSentenceTokenizer().tokenize
        words = NLTKWordTokenizer()

        def to_words(self, sentence: str) -> list[str]:
            return [word for word in self.words.tokenize(sentence) if word.isalpha()]

    summarizer = LexRankSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    return lambda text: summarizer(PlaintextParser.from_string(text, Splitter()).document, 3)


def minilm(folder: Path) -> Work:
    """An encoding in ONNX Runtime, in windows of the 256 pieces that the model was trained on."""
    import onnxruntime
    from tokenizers import Tokenizer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession(str(folder / "onnx/model.onnx"), options)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()

    def encode(text: str) -> None:
        pieces = np.array([tokenizer.encode(text).ids])
        for ids in np.hsplit(pieces, range(256, pieces.size, 256)):
            session.run(None, {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0})

    return encode


def trafilatura(_: Path) -> Work:
    """A page's article, without readers' comments."""
    from trafilatura import extract

    return lambda page: extract(page, include_comments=False)


def textstat(language: str) -> Work:
    """The language's variant of Flesch's score. Each pass starts with no text or word cached."""
    import pyphen
    from textstat import textstat as scorer

    scorer.set_lang(language)
    modules = [module for name, module in sys.modules.items() if name.startswith("textstat.backend.")]
    cached = {it for module in modules for it in vars(module).values() if hasattr(it, "cache_clear")}
    by_text = [it for it in cached if "text" in inspect.signature(it).parameters]
    seen: set[str] = set()

    def score(text: str) -> object:
        if text in seen:
            seen.clear()
            for function in by_text:
                function.cache_clear()
            for dictionary in pyphen.hdcache.values():
                dictionary.cache.clear()
        seen.add(text)
        return scorer.flesch_reading_ease(text)

    return score


def svd(folder: Path) -> None:
    """Answers with scikit-learn's seconds, the share of the squared norm that it keeps, and ours."""
    from scipy.sparse import csr_matrix
    from sklearn.decomposition import TruncatedSVD

    rows, columns, bits = np.fromfile(folder / "cells", "<u4").reshape(-1, 3).T.copy()
    matrix = csr_matrix((bits.view("<f4"), (rows, columns)))
    ours = np.fromfile(folder / "right", "<f4").reshape(matrix.shape[1], -1)
    norm = np.square(matrix.data, dtype=np.float64).sum()
    for _ in sys.stdin:
        start = time.process_time()
        theirs = TruncatedSVD(300, random_state=0).fit(matrix).components_.T
        seconds = time.process_time() - start
        bases = [np.linalg.qr(vectors.astype(np.float64))[0] for vectors in [theirs, ours]]
        print(seconds, *(np.square(matrix @ basis).sum() / norm for basis in bases), flush=True)


def serve(work: Work, items: Path) -> None:
    texts = [json.loads(line) for line in items.read_bytes().splitlines()]
    work("This warms it up. So does this.")
    for count in sys.stdin:
        start = time.process_time()
        for text in texts[: int(count)]:
            work(text)
        print(time.process_time() - start, flush=True)


if __name__ == "__main__":
    name, folder, items = sys.argv[1:]
    if name == "svd":
        svd(Path(folder))
    elif name.startswith("textstat-"):
        serve(textstat(name.removeprefix("textstat-")), Path(items))
    else:
        serve({"lexrank": lexrank, "minilm": minilm, "trafilatura": trafilatura}[name](Path(folder)), Path(items))
