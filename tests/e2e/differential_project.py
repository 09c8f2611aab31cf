"""The project that the differential mode and the combinatorial strategy are tried on."""

from pathlib import Path

from harness import cached_folder, files_below, javac, write_files

FIXTURE = Path(__file__).parent / "fixtures/differential"


def built(*edits):
    """With the classes of each package in a folder of its name. An edit is a text and what replaces it."""
    sources = {name: text.decode() for name, text in files_below(FIXTURE).items()}
    for old, new in edits:
        assert sum(text.count(old) for text in sources.values()) == 1
        sources = {name: text.replace(old, new) for name, text in sources.items()}

    def make(folder):
        write_files(folder / "src", sources)
        javac(folder / "src", folder / "all", "-g", "--release", "8")
        for name, data in files_below(folder / "all").items():
            write_files(folder / name.split("/")[0], {name: data})

    return cached_folder(sources, make)


def arguments(package, *options):
    limit = [] if "--time-limit" in options else ["--time-limit", "280"]
    return ["generate", built() / package, "--classpath", built() / "tax", "--jobs", "1", *limit, *options]
