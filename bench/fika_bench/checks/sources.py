"""Path methods get their source, that source parses, and every test template compiles."""

import re
from collections import Counter
from pathlib import Path

from .. import java
from ..environment import BenchError, join_classpath, run, scratch_folder
from ..product import Product, read_records, source_file_of
from ..project import Project
from ..table import share
from .outcome import Outcome

_REQUIRED_SHARE = 0.995
_JUNIT = "org.junit.jupiter:junit-jupiter-api:5.14.2"


def check(product: Product, project: Project) -> Outcome:
    outcome = Outcome()
    if not project.sources:
        return outcome
    entries: set[tuple[str, str]] = set()
    templates: list[str] = []
    with scratch_folder() as scratch:
        # Without coverage every site gets its records.
        run(*product.analyze_command(project, "--sources", project.sources), cwd=scratch)
        for record in read_records(scratch):
            if len(record["methodSources"]) != len(record["path"]) - 1:
                outcome.faults.append(f"not one source for each project method of {record['path']}")
            entries.update(zip(record["path"], record["methodSources"], strict=False))
            templates.append(record["testTemplate"])
        unparsed = _unparsed(sorted(entries), scratch)
        outcome.faults += unparsed + _uncompiled(templates, project, scratch)

    methods = {method for method, _ in entries}
    with_file = {method for method in methods if (project.sources / source_file_of(method)).exists()}
    missing = {method: text for method, text in entries if method in with_file and re.fullmatch(r"//.*\n?", text)}
    outcome.notes += [f"no source for {method}: {text.strip()}" for method, text in sorted(missing.items())]
    if len(with_file) - len(missing) < _REQUIRED_SHARE * len(with_file):
        outcome.faults.append(f"under {_REQUIRED_SHARE:.1%} of the path methods with a source file got their source")
    outcome.rows.append(
        {
            "path methods": len(methods),
            "with a source file": len(with_file),
            "got source": share(len(with_file) - len(missing), len(with_file)),
            "distinct sources": len(entries),
            "do not parse": len(unparsed),
            "templates": len(templates),
            "faults": len(outcome.faults),
        }
    )
    return outcome


def _unparsed(entries: list[tuple[str, str]], scratch: Path) -> list[str]:
    fields = (field for method, text in entries for field in [method, _simple_class_name(method), text])
    (scratch / "entries").write_text("\0".join(fields), encoding="utf-8")
    return java.run_main(java.program("syntax", []), "fika.syntax.ParseMembers", scratch / "entries").splitlines()


def _simple_class_name(signature: str) -> str:
    """javac's parser takes a constructor only in a class of the same name."""
    return signature.partition("(")[0].split(".")[-2].lstrip("0123456789") or "Anonymous"


def _uncompiled(templates: list[str], project: Project, scratch: Path) -> list[str]:
    faults = []
    names: Counter[str] = Counter()
    files = []
    for index, template in enumerate(templates):
        declared = re.findall(r"\bclass\s+([\w$]+)", template)
        if len(declared) != 1:
            faults.append(f"a template does not declare exactly one class: {template!r}")
            continue
        names.update(declared)
        files.append(scratch / "templates" / str(index) / f"{declared[0]}.java")
        files[-1].parent.mkdir(parents=True)
        files[-1].write_text(template, encoding="utf-8")
    faults += [f"{count} templates declare {name}" for name, count in names.items() if count > 1]
    if files:
        (scratch / "files").write_text("".join(f'"{file}"\n' for file in files), encoding="utf-8")
        classpath = join_classpath([project.classes, *project.classpath, *java.libraries(_JUNIT)])
        try:
            java.javac("-nowarn", "-implicit:none", "-cp", classpath, "-d", scratch / "classes", f"@{scratch}/files")
        except BenchError as error:
            faults.append(f"the templates do not compile: {error}")
    return faults
