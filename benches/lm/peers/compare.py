"""Times edu-lm beside a peer in one run, by CPU time on one thread.

Needs numpy, scipy, scikit-learn, onnxruntime and zstandard. `ngrams` needs g++, and KenLM's
source with lmplz and build_binary built in its folder `build`.
"""

import argparse
import json
import resource
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import zstandard
from scipy.sparse import csr_matrix
from sklearn.decomposition import TruncatedSVD
from threadpoolctl import threadpool_limits

HERE = Path(__file__).parent
OURS = HERE / "../../../target/release/edu-lm-benches"
GAPS = 2000


def run(*command: object) -> tuple[str, float]:
    """A program's output and its CPU time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return done.stdout, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def report(*command: object) -> dict[str, Any]:
    found: dict[str, Any] = json.loads(run(*command)[0])
    return found


def shards(options: argparse.Namespace) -> list[Path]:
    return sorted(options.data.glob("corpus/*.train.jsonl.zst"))[: options.shards]


def ngrams(options: argparse.Namespace, work: Path) -> None:
    build, peer = options.kenlm / "build", work / "kenlm_query"
    run("g++", "-O3", "-DNDEBUG", "-DKENLM_MAX_ORDER=6", f"-I{options.kenlm}",
        HERE / "kenlm_query.cc", f"-L{build}/lib", "-lkenlm", "-lkenlm_util",
        "-lz", "-lbz2", "-llzma", "-o", peer)  # fmt: skip
    train, dev, arpa = work / "train", work / "dev", work / "model.arpa"
    print(report(OURS, "tokenise", train, *shards(options)))
    run(OURS, "tokenise", dev, options.data / "corpus/corpus.dev.jsonl.zst")

    print(f"ours to a packed model: {run(OURS, 'train', train, work / 'ours')[1]:.1f} s")
    print(f"ours to ARPA: {run(OURS, 'train', train, arpa)[1]:.1f} s")
    lmplz = [build / "bin/lmplz", "-o", 4, "-S", "6G", "-T", work, "--text", train, "--arpa", arpa]
    print(f"lmplz to ARPA: {run(*lmplz)[1]:.1f} s")
    for name, flags in {"trie": [], "small trie": ["-q", "8", "-b", "8", "-a", "64"]}.items():
        _, seconds = run(build / "bin/build_binary", "-S", "4G", *flags, "trie", arpa, work / name)
        print(f"build_binary, {name}: {seconds:.1f} s")

    exact: list[str] = []
    for name in ["trie", "small trie", "ours"]:
        command: list[object] = [OURS, "query"] if name == "ours" else [peer]
        found = report(*command, work / name, dev, GAPS)
        exact = exact or found["best"]
        agreement = np.mean([a == b for a, b in zip(exact, found["best"])])
        print(
            f"{name}: {(work / name).stat().st_size / 1e6:.0f} MB,"
            f" perplexity {found['perplexity']:.2f}, {found['token'] * 1e9:.0f} ns a token,"
            f" top 100 in {found['gap'] * 1e3:.3f} ms after {found.get('index', 0):.2f} s,"
            f" best filler as the trie's {agreement:.3f}"
        )
    print(f"ours, all sentences in one call: {found['token together'] * 1e9:.0f} ns a token")


def svd(options: argparse.Namespace, work: Path) -> None:
    seconds = report(OURS, "svd", work, options.passages, *shards(options))["seconds"]
    rows, columns, bits = np.fromfile(work / "cells", "<u4").reshape(-1, 3).T.copy()
    matrix = csr_matrix((bits.view("<f4"), (rows, columns)))
    right = np.fromfile(work / "right", "<f4").reshape(matrix.shape[1], -1)
    print(f"{matrix.shape[0]} x {matrix.shape[1]}, {matrix.nnz} cells")

    start = time.process_time()
    peer = TruncatedSVD(300, random_state=0).fit(matrix)
    results = [("scikit-learn", time.process_time() - start, peer.components_.T)]
    for name, seconds, vectors in [*results, ("ours", seconds, right)]:
        basis = np.linalg.qr(vectors.astype(np.float64))[0]
        kept = np.square(matrix @ basis).sum() / np.square(matrix.data, dtype=np.float64).sum()
        print(f"{name}: {seconds:.2f} s, keeps {kept:.5f} of the squared norm")


def transformers(options: argparse.Namespace, _work: Path) -> None:
    rows = options.data / "cloze/peelle.dev.jsonl.zst"
    for name in ["distilbert/distilbert-base-uncased", "sentence-transformers/all-MiniLM-L6-v2"]:
        found = report(OURS, "transformer", name, rows)
        print(name, {task: f"{seconds * 1e3:.2f} ms" for task, seconds in found.items()})

    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(options.onnx, settings)
    with zstandard.open(rows, "rt") as lines:
        texts = [json.loads(line)["text"] for line in lines][:200]
    start = time.process_time()
    for text in texts:
        # Only the length matters. One piece for each word, the stop and the ends flatters the peer.
        ids = np.ones((1, len(text.split()) + 3), np.int64)
        session.run(None, {"input_ids": ids, "attention_mask": ids, "token_type_ids": ids * 0})
    print(f"ONNX Runtime, MiniLM alone: {(time.process_time() - start) / len(texts) * 1e3:.2f} ms")


def embedded(options: argparse.Namespace, _work: Path) -> None:
    found = report(OURS, "embedded", options.data / "corpus/corpus.dev.jsonl.zst")
    for task, seconds in found.items():
        print(f"{task}: {seconds * 1e6:.2f} µs")


def main() -> None:
    subjects = {subject.__name__: subject for subject in [ngrams, svd, transformers, embedded]}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("subject", choices=subjects)
    parser.add_argument("--data", type=Path, required=True, help="the folder of data sets")
    parser.add_argument("--shards", type=int, default=12, help="how much of the corpus to use")
    parser.add_argument("--passages", type=int, default=100_000, help="rows of the LSA matrix")
    parser.add_argument("--kenlm", type=Path, default="kenlm", help="KenLM's source")
    parser.add_argument("--onnx", default="model.onnx", help="Xenova/all-MiniLM-L6-v2's model")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work, threadpool_limits(1):
        subjects[options.subject](options, Path(work))


if __name__ == "__main__":
    main()
