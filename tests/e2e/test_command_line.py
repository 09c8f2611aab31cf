"""What a person or a script sees: transcripts, exit statuses, and files that are whole or untouched."""

import os
import pty
import resource
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import BINARY, analyze, files_below, write_files, write_jar

TRANSCRIPTS = sorted((Path(__file__).parent / "transcripts").glob("*.txt"))


@pytest.fixture
def project(idioms, tmp_path):
    """A copy of the sample, with broken forms of its files beside them."""
    folder = Path(shutil.copytree(idioms, tmp_path / "project"))
    classes = files_below(folder / "classes")
    write_files(
        folder,
        {
            "empty.jar": b"",
            "cut.jar": (folder / "app.jar").read_bytes()[:3000],
            "cut.xml": (folder / "jacoco.xml").read_bytes()[:3000],
            "map.json": '{"acme": ["org.acme:acme:jar:2.1"]}',
            "bad-ignore.txt": "acme\ncom.foo, com.bar\n",
        },
    )
    write_jar(folder / "one-bad-class.jar", classes | {"depot/Paths.class": classes["depot/Paths.class"][:100]})
    write_jar(folder / "no-classes.jar", {"README": "text"})
    return folder


@pytest.mark.parametrize("transcript", TRANSCRIPTS, ids=lambda path: path.stem)
def test_transcript(transcript, project):
    """After an intended change, FIKA_UPDATE_TRANSCRIPTS=1 rewrites them for review."""
    commands = [line for line in transcript.read_text().splitlines() if line.startswith("$ ")]
    blocks = []
    for command in commands:
        done = subprocess.run(
            [BINARY, *shlex.split(command)[2:]],
            cwd=project,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        blocks.append(f"{command}\n{done.stdout}[exit {done.returncode}]\n")
    if os.environ.get("FIKA_UPDATE_TRANSCRIPTS"):
        transcript.write_text("\n".join(blocks))
    assert commands
    assert "\n".join(blocks) == transcript.read_text()


def test_any_number_of_threads_writes_the_same_bytes(idioms, tmp_path):
    for jobs in (1, 2, 7):
        analyze(
            "app.jar",
            "--classpath",
            "acme.jar",
            "--jacoco",
            "html",
            "--jobs",
            jobs,
            cwd=idioms,
            output=tmp_path / str(jobs),
        )
    assert len(files_below(tmp_path / "1")) == 2
    assert files_below(tmp_path / "1") == files_below(tmp_path / "2") == files_below(tmp_path / "7")


def test_sites_only_writes_the_same_sites_and_nothing_else(idioms, tmp_path):
    arguments = ["app.jar", "--classpath", "acme.jar", "--jacoco", "jacoco.exec", "--sources", "src"]
    whole = analyze(*arguments, cwd=idioms, output=tmp_path / "whole")
    assert analyze(*arguments, "--sites-only", cwd=idioms, output=tmp_path / "only").sites == whole.sites
    assert list(files_below(tmp_path / "only")) == ["call_sites.json"]


def test_a_write_that_fails_leaves_earlier_output_whole(idioms, tmp_path):
    analyze("app.jar", "--jacoco", "html", cwd=idioms, output=tmp_path)
    before = files_below(tmp_path)
    room = len(before["call_sites.json"]) + 2000
    failed = analyze(
        "app.jar",
        "--sources",
        "src",
        cwd=idioms,
        output=tmp_path,
        status=2,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert "third_party_apis_full_methods.json: it cannot be written" in failed.stderr
    assert files_below(tmp_path) == before


def test_the_ignore_file_in_the_working_folder_is_read_however_it_was_saved(project):
    (project / "ignored_packages.txt").write_bytes("# ours\r\n\r\n  acme.*  # the library\r\n".encode("utf-16"))
    assert analyze("app.jar", cwd=project, output="out").sites == []


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_appears_on_a_terminal_unless_it_is_declined(idioms, tmp_path, no_color, coloured):
    screen, terminal = pty.openpty()
    subprocess.run(
        [BINARY, "analyze", "app.jar", "--output-dir", tmp_path],
        cwd=idioms,
        stdout=terminal,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "NO_COLOR": no_color, "TERM": "xterm"},
        check=True,
    )
    assert (b"\x1b[" in os.read(screen, 4096)) == coloured


def test_timings_name_each_stage_on_stderr(idioms, tmp_path):
    done = analyze("app.jar", "--jacoco", "html", "--timings", "--quiet", cwd=idioms, output=tmp_path)
    assert done.stdout == ""
    assert {"load classes", "find paths", "extract source", "total"} <= {
        line.split("  ")[0] for line in done.stderr.splitlines()
    }
