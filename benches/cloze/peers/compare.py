"""Times edu-cloze, and bundles by brute force in KenLM, in one run by CPU time on one thread.

Needs zstandard, g++, GNU time, KenLM's source with lmplz built in its folder `build`, and release
builds of edu-text-cli, edu-cloze-benches and edu-lm-benches.
"""

import argparse
import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import zstandard

HERE = Path(__file__).parent


def output(*command: object) -> str:
    return subprocess.check_output(list(map(str, command)), stderr=subprocess.DEVNULL, text=True)


def cost(work: Path, *command: object) -> tuple[float, int]:
    """A program's CPU seconds and its peak memory in bytes."""
    output("time", "-f", "%U %S %M", "-o", work / "cost", *command)
    user, system, kilobytes = (work / "cost").read_text().split()
    return float(user) + float(system), int(kilobytes) * 1024


def texts(shards: list[Path], words: int) -> Iterator[str]:
    """Documents, until they have this many words."""
    for shard in shards:
        with zstandard.open(shard, "rt") as lines:
            for line in lines:
                text: str = json.loads(line)["text"]
                yield text
                words -= len(text.split())
                if words <= 0:
                    return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of data sets")
    parser.add_argument("--kenlm", type=Path, default="kenlm", help="KenLM's source")
    parser.add_argument("--built", type=Path, default=HERE / "../../../target/release")
    options = parser.parse_args()
    shards = sorted(options.data.glob("corpus/*.train.jsonl.zst"))
    command, build = options.built / "edu-text", options.kenlm / "build"
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        rows, index, text = work / "rows.jsonl", work / "index", work / "text.txt"
        for words in [2_500_000, 5_000_000, 10_000_000]:
            corpus = list(texts(shards, words))
            rows.write_text("".join(json.dumps({"text": each}) + "\n" for each in corpus))
            seconds, memory = cost(work, command, "cloze", "index", rows, "--output", index)
            ratio = memory / sum(len(each.encode()) for each in corpus)
            print(f"index, {words} words: {seconds:.2f} s, {memory / 1e6:.0f} MB, {ratio:.2f}x the text")
        for words in [50_000, 5_000, 500]:
            text.write_text(" ".join(" ".join(texts(shards, words)).split()[:words]))
            print(f"worksheet command, {words} words: {cost(work, command, 'cloze', text)[0]:.2f} s")
        seconds, _ = cost(work, command, "cloze", "bundle", "--corpus", index, "--words", "make")
        print(f"bundle command, from the saved index: {seconds:.2f} s")

        # A pruned model in KenLM's fastest structure, with the embedded model's words.
        tokens, arpa, peer = work / "tokens", work / "model.arpa", work / "peer"
        output(options.built / "edu-lm-benches", "tokenise", tokens, *shards[:2])
        output(build / "bin/lmplz", "-o", 4, "-S", "1G", "-T", work, "--text", tokens,
               "--arpa", arpa, "--prune", 0, 0, 1)  # fmt: skip
        output("g++", "-O3", "-DNDEBUG", "-DKENLM_MAX_ORDER=6", f"-I{options.kenlm}",
               HERE / "kenlm_bundle.cc", f"-L{build}/lib", "-lkenlm", "-lkenlm_util",
               "-lz", "-lbz2", "-llzma", "-o", peer)  # fmt: skip
        ours = json.loads(output(options.built / "edu-cloze-benches", index, text, work / "gaps"))
        brute_force = float(output(peer, arpa, work / "gaps").split()[0])
        print(f"KenLM, bundle: {brute_force * 1e3:.0f} ms")
        for task, seconds in ours.items():
            ratio_note = f", {brute_force / seconds:.1f}x KenLM" if task.startswith("bundle") else ""
            print(f"library, {task}: {seconds * 1e3:.1f} ms{ratio_note}")


if __name__ == "__main__":
    main()
