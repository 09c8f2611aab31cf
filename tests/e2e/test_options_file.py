"""fika.options: how it is found, what it sets, and what a checkout must not be able to set."""

import json
import shutil

import pytest
from harness import fika, files_below, read_json, write_files


@pytest.fixture
def repository(idioms, tmp_path):
    folder = tmp_path / "repository"
    (folder / ".git").mkdir(parents=True)
    (folder / "app").mkdir()
    for name in ("app.jar", "acme.jar", "jacoco.exec"):
        shutil.copy(idioms / name, folder / "app")
    return folder


def analyze_with(repository, text, *arguments, status=0):
    write_files(repository, {"fika.options": text})
    return fika("analyze", "app/app.jar", "--classpath", "app/acme.jar", *arguments, cwd=repository, status=status)


def test_it_is_found_above_the_input_and_its_paths_start_at_its_folder(repository, tmp_path):
    options = (
        "# Ours.\r\njacoco = app/jacoco.exec\r\noutput-dir = out\r\n\r\n[analyze]\r\nsites-only = true # Fast.\r\n"
    )
    write_files(repository, {"fika.options": (options + "html = out/calls.html").encode("utf-8-sig")})
    for cwd, jar, shown in [
        (repository / "app", "app.jar", repository),
        (tmp_path, "repository/app/app.jar", "repository"),
    ]:
        shutil.rmtree(repository / "out", ignore_errors=True)
        assert f"Options     {shown}/fika.options\n" in fika("analyze", jar, cwd=cwd).stdout
        assert set(files_below(repository / "out")) == {"call_sites.json", "calls.html"}
        assert read_json(repository / "out/call_sites.json")["summary"]["covered"] > 0


def test_one_outside_the_repository_is_not_read(repository, tmp_path):
    write_files(tmp_path, {"fika.options": "nonsense"})
    fika("analyze", "repository/app/app.jar", cwd=tmp_path)
    shutil.rmtree(repository / ".git")
    fika("analyze", "app.jar", cwd=repository / "app")
    assert "fika.options:1" in fika("analyze", "repository/app/app.jar", cwd=tmp_path, status=2).stderr


def test_the_command_line_wins_over_a_section_and_that_over_the_top(repository):
    def required(text, *arguments):
        done = analyze_with(repository, "jacoco = app/jacoco.exec\n" + text, "--format=json", *arguments)
        return json.loads(done.stdout).get("gates", {}).get("failUnder", {}).get("percent")

    assert required("fail-under = 1\n[audit]\nfail-on = executed") == 1
    assert required("fail-under = 1\n[analyze]\nfail-under = 2") == 2
    assert required("fail-under = 99", "--fail-under", "3") == 3
    assert required("fail-under = 99", "--options", "none") is None
    write_files(repository, {"ci.options": "jacoco = app/jacoco.exec\nfail-under = 4"})
    assert required("fail-under = 99", "--options", "ci.options") == 4


def test_exclusions_add_up(repository):
    analyze_with(repository, "exclude = depot.Paths\nexclude = depot.Copies", "--exclude", "depot.Closures")
    sites = read_json(repository / "call_sites.json")["callSites"]
    assert {site["file"] for site in sites if site.get("excluded")} == {
        f"depot/{name}.java" for name in ("Paths", "Copies", "Closures")
    }


def test_process_reads_it_only_on_request(repository):
    write_files(repository, {"fika.options": "nonsense", "map.json": '{"acme": ["org.acme:acme:jar:2.1"]}'})
    fika("process", "-j=app/app.jar", "-m=map.json", cwd=repository)


@pytest.mark.parametrize(
    ("line", "cause", "remedy"),
    [
        ("exclde = a", 'there is no option "exclde"', "--help"),
        ("--exclude a", "there is no option", "less its dashes"),
        ("[why]\nexclude = a", 'why has no option "exclude"', "why --help"),
        ("[analyse]", "names no command", "[analyze]"),
        ("[", "names no command", "[analyze]"),
        ("baseline =", "has no value", "name = value"),
        ("sites-only = yes", '"yes" is no value', "true|false"),
        ("jobs = -1", "not a whole number", "digits"),
        ("jobs = 1\njobs = 2", "already set at fika.options:2", "Remove one"),
        ("fail-under = most", "not a percentage", "from 0 to 100"),
        ("ignore = a, b", "not a package name", "one package"),
        ("exclude = a, b", "not a pattern", "one at a time"),
        ("limit = paths=many", "not a positive whole number", "paths=5000"),
        ("encoding = Klingon", "does not know that encoding", "ISO-8859-1"),
        ("baseline = gone.json", "no such baseline", "--update-baseline"),
        ("limit = expansion=1G", "cannot set the limit expansion", "command line"),
        ("html = ../calls.html", "outside the folder", "command line"),
        ("html = link/calls.html", "outside the folder", "command line"),
        ("sources = link", "outside the folder", "command line"),
        ("output-dir = .git/hooks", "is hidden", "command line"),
        ("markdown = mvnw", "does not end in .md", "command line"),
    ],
)
def test_an_error_names_the_file_the_line_the_cause_and_the_remedy(repository, tmp_path, line, cause, remedy):
    (repository / "link").symlink_to(tmp_path)
    first, second = analyze_with(repository, f"# Ours.\n{line}\n", status=2).stderr.splitlines()
    assert first.startswith(f"error: fika.options:{2 + line.count(chr(10))}: ")
    assert cause in first
    assert remedy in second
    assert not (repository / "call_sites.json").exists()


@pytest.mark.parametrize(
    "name",
    [
        "unconfined",
        "jdk",
        "classpath",
        "author",
        "test-command",
        "compile-command",
        "write",
        "run",
        "update-baseline",
        "options",
    ],
)
def test_a_checkout_can_run_no_command_and_lift_no_guard(repository, name):
    write_files(repository, {"fika.options": f"{name} = true\n"})
    for command in (["generate", "app/app.jar"], ["record", "--", "touch", "ran"]):
        assert f"fika.options:1: a file of options cannot set {name}" in fika(*command, cwd=repository, status=2).stderr
    assert not (repository / "ran").exists()


def test_a_link_to_another_file_is_not_read(repository, tmp_path):
    write_files(tmp_path, {"private": "secret"})
    (repository / "fika.options").symlink_to(tmp_path / "private")
    error = fika("analyze", "app/app.jar", cwd=repository, status=2).stderr
    assert "it is a link" in error
    assert "secret" not in error
