"""What the tests of both plugins share."""

import functools
import os
import re
import subprocess
from pathlib import Path

from harness import BINARY, ROOT, fika, read_json, run

NOT_APPLIED = "The gate on untested calls was not applied"
REPORTS = ["call_sites.json", "report.html", "results.sarif", "summary.md"]


@functools.cache
def version():
    return fika("--version", cwd=ROOT).stdout.split()[1]


def install_plugins(repository):
    """Into a repository that shares all other artifacts with the user's."""
    repository.mkdir()
    for group in (Path.home() / ".m2/repository").glob("*"):
        if group.name != "fika":
            (repository / group.name).symlink_to(group)
    run("env", f"FIKA_BINARY={BINARY}", ROOT / "scripts/install-plugins", f"-Dmaven.repo.local={repository}")


def build(*command, cwd, fails=False, env=None):
    """Its log, as on a developer's machine."""
    env = os.environ | {"CI": "false"} | (env or {})
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=cwd, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert (done.returncode != 0) == fails, done.stdout
    return done.stdout


def edit(file, old, new):
    text = file.read_text()
    assert old in text
    file.write_text(text.replace(old, new))


def add_untested_call(folder):
    call = 'public static void z() { org.apache.commons.lang3.StringUtils.strip(""); }'
    edit(folder / "core/src/main/java/core/Cart.java", "class Cart {", f"class Cart {{ {call}")


def accepted(baseline):
    """The letters of the methods whose calls it accepts."""
    return "".join(sorted(entry["caller"][-3] for entry in read_json(baseline)["accepted"]))


def summaries(log):
    """The calls, and those that are covered, of each."""
    return [(int(calls), int(covered)) for calls, covered in re.findall(r"(\d+) calls into .*?: (\d+) covered", log)]
