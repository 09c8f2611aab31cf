"""The recipes of examples/ci/, run on examples/orders with Maven."""

import os
import shutil
import subprocess

import pytest
from harness import BINARY, ROOT, cached_folder, files_below, run, write_files

RECIPES = ROOT / "examples/ci"
ORDERS = {name: text for name, text in files_below(ROOT / "examples/orders").items() if not name.startswith("target/")}
ADDED = b"""package com.example.orders;

public final class Added {
    public Object parser() { return new com.google.gson.Gson(); }
}
"""


def built(files):
    def build(folder):
        write_files(folder, files)
        run("mvn", "-B", "-q", "verify", cwd=folder)

    return cached_folder(("orders", files), build)


def status_and_log(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env={**os.environ, "FIKA": str(BINARY)}, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


MAKE = ["make", "-f", RECIPES / "Makefile", "RUN_TESTS=touch tests-ran"]
STEP = [RECIPES / "check-dependency-calls.sh"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("accept", "check", "failure", "files"),
    [
        ([*MAKE, "accept-dependency-calls"], [*MAKE, "check-dependency-calls"], 2, ["../../tests-ran", "report.html"]),
        ([*STEP, "--update-baseline"], STEP, 1, ["report.html", "results.sarif", "summary.md"]),
    ],
    ids=["make", "shell"],
)
def test_it_passes_until_an_untested_call_is_added(tmp_path, accept, check, failure, files):
    before = shutil.copytree(built(ORDERS), tmp_path / "before")
    assert "there is no such baseline" in status_and_log(*check, cwd=before)[1]
    assert status_and_log(*accept, cwd=before)[0] == 0
    assert status_and_log(*check, cwd=before)[0] == 0

    after = shutil.copytree(built({**ORDERS, "src/main/java/com/example/orders/Added.java": ADDED}), tmp_path / "after")
    shutil.copy(before / "fika-baseline.json", after)
    status, log = status_and_log(*check, cwd=after)
    assert status == failure
    assert "Gate failed: 1 new untested call" in log
    assert "com/example/orders/Added.java:4: com.google.gson.Gson.<init>()" in log
    assert all((after / "target/fika" / name).exists() for name in files)
