"""The manual page and the completion scripts of a build, in real man, bash and zsh."""

import os
import pty
import re
import select
import subprocess
from pathlib import Path

import pytest

BUILD = Path(os.environ.get("FIKA_BINARY", Path(__file__).parents[1] / "build/fika-api-finder")).resolve().parent


def output(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.fixture(scope="module")
def flags():
    """The long options of each command, according to --help."""

    def help_of(*command):
        return output(BUILD / "fika-api-finder", *command, "--help")

    commands = re.findall(r"^  (\w+)  ", help_of().partition("Commands:")[2].partition("\n\n")[0], re.MULTILINE)
    assert "analyze" in commands
    return {name: set(re.findall(r"^  (?:-\w,)?(--[\w-]+)", help_of(name), re.MULTILINE)) for name in commands}


@pytest.fixture(scope="module")
def share(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("prefix")
    output("cmake", "--install", BUILD / "src/cli/manual", "--prefix", prefix)
    return prefix / "share"


def test_the_manual_page_renders_without_warnings_and_has_every_option(share, flags):
    assert output("groff", "-man", "-Tutf8", "-ww", "-z", share / "man/man1/fika-api-finder.1") == ""
    page = output("man", "-M", share / "man", "fika-api-finder", env={"PATH": os.environ["PATH"], "MANWIDTH": "100"})
    commands, _, common = page.partition("\nOPTIONS OF EVERY COMMAND\n")
    sections = dict(re.findall(r"^   (\w+)\n((?:    .*\n|\n)+)", commands, re.MULTILINE))
    described = {
        name: set(re.findall(r"^ {7}(?:-\w, )?(--[\w-]+)", text + common.partition("\nEXIT")[0], re.MULTILINE))
        for name, text in sections.items()
    }
    assert described == flags
    assert "--classpath 'lib/*'" in " ".join(page.split())


class Shell:
    """An interactive shell on a terminal, in which `fika-api-finder` prints its arguments."""

    def __init__(self, command, set_up, folder):
        self.screen, terminal = pty.openpty()
        self.process = subprocess.Popen(
            command,
            cwd=folder,
            env={"PATH": os.environ["PATH"], "HOME": str(folder), "TERM": "dumb", "INPUTRC": os.devnull},
            stdin=terminal,
            stdout=terminal,
            stderr=terminal,
            start_new_session=True,
        )
        os.close(terminal)
        self.send(f'{set_up}; fika-api-finder() {{ printf "<%s>\\n" "got $*"; }}; fika-api-finder')

    def send(self, keys):
        """Types the keys and Enter, and returns the arguments that the line then had."""
        os.write(self.screen, keys.encode() + b"\n")
        text = ""
        while not (found := re.search(r"<got (.*)>", text)):
            assert select.select([self.screen], [], [], 60)[0], f"no answer to {keys!r}: {text}"
            text += os.read(self.screen, 4096).decode()
        return found[1]


@pytest.fixture(scope="module", params=["bash", "zsh"])
def shell(request, share, tmp_path_factory):
    folder = tmp_path_factory.mktemp("work")
    (folder / "output").mkdir()
    for name in ("outline.txt", "my app.jar"):
        (folder / name).touch()
    command, set_up = {
        "bash": (["bash", "--norc", "-i"], f"source {share}/bash-completion/completions/fika-api-finder"),
        "zsh": (["zsh", "-f", "-i"], f"fpath+=({share}/zsh/site-functions); autoload compinit; compinit -u -D"),
    }[request.param]
    shell = Shell(command, set_up, folder)
    yield shell
    shell.process.kill()
    shell.process.wait()
    os.close(shell.screen)


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("ana", "analyze"),
        ("--vers", "--version"),
        ("analyze my", "analyze my app.jar"),
        ("analyze . --format j", "analyze . --format json"),
        ("analyze . --format=j", "analyze . --format=json"),
        ("analyze . --output-dir out", "analyze . --output-dir output"),
        ("analyze . --jacoco a --jacoco outl", "analyze . --jacoco a --jacoco outline.txt"),
        ("analyze . --quiet outl", "analyze . --quiet outline.txt"),
        ("analyze . --fail-under outl", "analyze . --fail-under outl"),
        ("process -j my", "process -j my app.jar"),
        ("process --fail-u", "process --fail-u"),
    ],
)
def test_tab_completes(shell, typed, completed):
    assert shell.send(f"fika-api-finder {typed}\t").rstrip("/") == completed


def test_tab_completes_every_option(shell, flags):
    for command, options in flags.items():
        for option in sorted(options):
            if sum(other.startswith(option[:-1]) for other in options) == 1:
                assert shell.send(f"fika-api-finder {command} {option[:-1]}\t").rstrip("=") == f"{command} {option}"
