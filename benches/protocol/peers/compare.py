"""Times a response in edu-protocol, and one encoding of it by MiniLM, in CPU time on one thread.

Needs onnxruntime, tokenizers 0.22 and zstandard, and a folder with tokenizer.json and
onnx/model.onnx from Xenova/all-MiniLM-L6-v2.
"""

import argparse
import json
import re
import resource
import subprocess
import time
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import zstandard
from tokenizers import Tokenizer

Row = dict[str, Any]
RELEASE = Path(__file__).resolve().parents[3] / "target" / "release"
ENCODED = 160


def read(data: Path, name: str) -> list[Row]:
    with zstandard.open(data / "protocol" / f"{name}.dev.jsonl.zst", "rt") as lines:
        return [json.loads(line) for line in lines]


def summaries(data: Path) -> list[Row]:
    """Students' summaries of a long passage, as if each followed its last sentence."""
    sentences = re.split(r"(?<=[.!?])\s+", read(data, "commonlit_sources")[0]["text"])
    place = {"sentences": sentences, "target": len(sentences) - 1}
    return [place | {"response": row["response"]} for row in read(data, "commonlit")]


def minilm_seconds(folder: Path, responses: list[str]) -> float:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession(str(folder / "onnx" / "model.onnx"), options)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(256)
    start = time.process_time()
    for response in responses:
        ids = np.array([tokenizer.encode(response).ids])
        session.run(None, {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0})
    return (time.process_time() - start) / len(responses)


def command_seconds(arguments: list[str], lines: bytes) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = used()
    command = [str(RELEASE / "edu-text"), *arguments, "--jsonl", "--threads", "1"]
    subprocess.run(command, input=lines, stdout=subprocess.DEVNULL, check=True)
    return used() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--onnx", type=Path, required=True)
    given = parser.parse_args()
    sets = {name: read(given.data, name) for name in ["think_aloud", "scientsbank", "beetle"]}
    sets["commonlit"] = summaries(given.data)
    print("| Set | Preparing | A response | By the command | MiniLM | Ratio |\n" + "|---" * 6 + "|")
    for name, rows in sets.items():
        lines = "".join(json.dumps(row) + "\n" for row in rows).encode()
        ours = json.loads(subprocess.check_output([RELEASE / "edu-protocol-benches"], input=lines))
        sample = [row["response"] for row in rows[:: len(rows) // ENCODED]]
        peer = minilm_seconds(given.onnx, sample)
        arguments = ["protocol"] if "sentences" in rows[0] else ["protocol", "match"]
        repeats = 10_000 // len(rows)
        command = "not built"
        if (RELEASE / "edu-text").exists():
            seconds = command_seconds(arguments, lines * repeats) / (repeats * len(rows))
            command = f"{seconds * 1e6:.0f} µs"
        print(
            f"| `{name}` | {ours['prepare'] * 1e6:.0f} µs | {ours['response'] * 1e6:.1f} µs "
            f"| {command} | {peer * 1e3:.1f} ms | {peer / ours['response']:.0f} |"
        )


if __name__ == "__main__":
    main()
