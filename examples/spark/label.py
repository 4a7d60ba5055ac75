"""Labels pages with their levels on Apache Spark, and merges a profile for each site.

    pip install pyspark
    python examples/spark/label.py pages.jsonl out --check

A page is a row such as {"id": 1, "site": "example.org", "text": "..."}. The folders out/labels and
out/sites get the JSON Lines of `edu-text profile` and `edu-text merge-profiles`.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Iterable

from pyspark import SparkConf, SparkContext

LOOPBACK = "127.0.0.1"
LABEL = ["profile", "--jsonl", "--threads", "1"]
# Status 1 means that some rows failed, and each of those has its own `error`.
ALLOW_FAILED_ROWS = ["/bin/sh", "-c", '"$@"; [ $? -le 1 ]', "sh"]


def local_spark(workers: int) -> SparkContext:
    """Starts Spark on this machine, listening on loopback alone and with no web page."""
    os.environ["SPARK_LOCAL_IP"] = LOOPBACK
    os.environ["PYSPARK_PYTHON"] = sys.executable
    settings = SparkConf().setMaster(f"local[{workers}]").setAppName("edu-text")
    settings.set("spark.driver.bindAddress", LOOPBACK).set("spark.driver.host", LOOPBACK)
    settings.set("spark.ui.enabled", "false").set("spark.log.level", "ERROR")
    return SparkContext(conf=settings)


def is_labelled(row: str) -> bool:
    return "error" not in json.loads(row)


def label(spark: SparkContext, program: str, pages: str, out: str) -> int:
    """Runs the job on any Spark whose workers have `program`, and counts the rows that failed."""
    labelling = shlex.join([*ALLOW_FAILED_ROWS, program, *LABEL])
    spark.textFile(pages).pipe(labelling, checkCode=True).saveAsTextFile(f"{out}/labels")

    # Merging is associative, so each partition is merged before anything is shuffled.
    merging = shlex.join([program, "merge-profiles"])
    labels = spark.textFile(f"{out}/labels")
    shards = labels.filter(is_labelled).pipe(merging, checkCode=True)
    by_site = shards.keyBy(lambda row: json.loads(row)["site"]).partitionBy(spark.defaultParallelism)
    by_site.values().pipe(merging, checkCode=True).saveAsTextFile(f"{out}/sites")
    return labels.filter(lambda row: not is_labelled(row)).count()


def rows_of(outputs: Iterable[bytes]) -> list[str]:
    """The rows that did not fail, sorted. A failure names its line, which differs by partition."""
    rows = (row.decode() for output in outputs for row in output.splitlines())
    return sorted(filter(is_labelled, rows))


def equals_one_process(program: str, pages: Path, out: Path) -> bool:
    labels = subprocess.run([program, *LABEL, pages], stdout=subprocess.PIPE).stdout
    sites = subprocess.run([program, "merge-profiles"], input=labels, stdout=subprocess.PIPE).stdout
    return all(
        rows_of([alone]) == rows_of(part.read_bytes() for part in (out / name).glob("part-*"))
        for name, alone in [("labels", labels), ("sites", sites)]
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pages", type=Path, help="a file of JSON Lines")
    parser.add_argument("out", type=Path, help="a folder to create")
    parser.add_argument("--program", default="edu-text", help="the edu-text command")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--check", action="store_true", help="compare with one process's result")
    arguments = parser.parse_args()
    pages: Path = arguments.pages.resolve()
    out: Path = arguments.out.resolve()
    found = shutil.which(arguments.program)
    if found is None:
        parser.error(f"there is no {arguments.program}; give its path with --program")
    if not pages.is_file():
        parser.error(f"there is no file {pages}")
    if out.exists():
        parser.error(f"{out} exists; name a new folder")
    program = os.path.abspath(found)

    with local_spark(arguments.workers) as spark:
        failed = label(spark, program, f"file://{pages}", f"file://{out}")
    print(f"Wrote {out}/labels and {out}/sites. Rows with an `error`: {failed}.")
    if arguments.check:
        if not equals_one_process(program, pages, out):
            print("The result differs from that of one process.", file=sys.stderr)
            return 1
        print("The labels and the sites' profiles equal those of one process, byte for byte.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
