"""What the benchmarks share: running the hpcurve on the PATH, and setting a ratio beside its target."""

import csv
import subprocess
import sys
import tempfile
from typing import Sequence

Row = dict[str, str]


def output_of(command: Sequence[str], folder: str = ".") -> str:
    process = subprocess.run(command, capture_output=True, text=True, check=False, cwd=folder)
    if process.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{process.stderr}")
    return process.stdout


def read_rows(*paths: str) -> list[Row]:
    """Those that passed their check."""
    table = output_of(["hpcurve", "report", "--format", "csv", *paths])
    return [row for row in csv.DictReader(table.splitlines()) if row["status"] == "ok"]


def measure(*arguments: str, launcher: Sequence[str] = ()) -> list[Row]:
    """The rows of one `hpcurve run`. A wrong or failed one ends the benchmark."""
    with tempfile.TemporaryDirectory() as folder:
        output_of([*launcher, "hpcurve", "run", "-o", f"{folder}/results.h5", *arguments])
        return read_rows(f"{folder}/results.h5")


def select(rows: list[Row], **wanted: str) -> list[Row]:
    chosen = [row for row in rows if wanted.items() <= row.items()]
    if not chosen:
        sys.exit(f"no row with {wanted} passed")
    return chosen


def rate(rows: list[Row], **wanted: str) -> float:
    """The best of those rows'."""
    return max(float(row["rate"]) for row in select(rows, **wanted))


def judge(work: str, own: float, peer: str, theirs: float, target: float) -> bool:
    is_met = own / theirs >= target
    figures = f"{work:44}{own:10.5g}  {peer:28}{theirs:10.5g}{own / theirs:8.2f}"
    print(figures, f"(target {target:g})", "met" if is_met else "MISSED", flush=True)
    return is_met
