#!/usr/bin/env bash
# Runs the job on two workers and compares it with one process. Needs Java 17 and `pip install pyspark`.
set -euo pipefail
cd "$(dirname "$0")/../.."

cargo build --quiet --package edu-text-cli
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# Each run of the sample's lines is a page, and every site has pages in both partitions.
python3 - docs/sample.txt >"$work/pages.jsonl" <<'PYTHON'
import json, sys

lines: list[str] = open(sys.argv[1], encoding="utf-8").readlines()
for number in range(2000):
    text = "".join(lines[number % len(lines) :][: 1 + number % 11])
    topics = {f"topic {number % 3}": 0.7, "other": 0.3}
    print(json.dumps({"id": number, "site": f"site {number % 7}", "text": text, "topics": topics}))
PYTHON

python3 examples/spark/label.py "$work/pages.jsonl" "$work/out" --check \
    --program "${CARGO_TARGET_DIR:-target}/debug/edu-text"
test "$(cat "$work"/out/labels/part-* | wc -l)" -eq 2000
test "$(cat "$work"/out/sites/part-* | wc -l)" -eq 7
