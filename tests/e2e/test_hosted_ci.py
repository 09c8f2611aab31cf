"""action.yml and the template for GitLab: against the schemas of their hosts, and their scripts on examples/orders."""

import hashlib
import json
import os
import platform
import re
import shutil
import subprocess
import sys

import pytest
from harness import BINARY, ROOT, fika, read_json, run, tool, write_files
from plugins import version
from ruamel.yaml import YAML
from test_recipes import ADDED, ORDERS

ACTION = ROOT / "action.yml"
WORKFLOW = ROOT / "examples/ci/github-actions.yml"
TEMPLATE = ROOT / "integrations/gitlab/fika.gitlab-ci.yml"
HOSTILE = "$(touch injected) `touch injected`; touch injected"


def read_yaml(file):
    return YAML(typ="safe").load(file)


@pytest.mark.parametrize(
    ("file", "schema"), [(ACTION, "github-actions"), (WORKFLOW, "github-workflows"), (TEMPLATE, "gitlab-ci")]
)
def test_it_fits_the_schema_of_its_host(file, schema):
    run(sys.executable, "-m", "check_jsonschema", "--builtin-schema", f"vendor.{schema}", file)


def test_actionlint_accepts_the_example_and_the_steps(tmp_path):
    """It reads only workflows, so the steps become one."""
    action = read_yaml(ACTION)
    inputs = {name: {"type": "string"} for name in action["inputs"]}
    job = {"runs-on": "ubuntu-24.04", "steps": action["runs"]["steps"]}
    files = {
        ".git/HEAD": "",
        "action.yml": ACTION.read_text(),
        ".github/workflows/example.yml": WORKFLOW.read_text().replace(f"OWNER/fika-api-finder@v{version()}", "./"),
        ".github/workflows/steps.yml": json.dumps({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"all": job}}),
    }
    assert "uses: ./" in files[".github/workflows/example.yml"]
    write_files(tmp_path, files)
    run(tool("actionlint") / "bin/actionlint", cwd=tmp_path)


def test_no_input_is_interpolated_into_a_script():
    assert not [step for step in read_yaml(ACTION)["runs"]["steps"] if "${{" in step.get("run", "")]
    assert "$[[" not in TEMPLATE.read_text()


class Job:
    """A checkout with the project in a folder of its own, and a release."""

    def __init__(self, folder):
        self.folder, self.checkout = folder, folder / "my checkout"
        self.project = self.checkout / "my service"
        write_files(self.project, ORDERS)
        self.release = folder / f"team/fika/releases/download/v{version()}"
        self.release.mkdir(parents=True)
        name = f"fika-api-finder-{version()}-linux-{platform.machine().replace('aarch64', 'arm64')}"
        self.executable = shutil.copyfile(BINARY, self.release / name)
        (self.release / "SHA256SUMS").write_text(f"{hashlib.sha256(BINARY.read_bytes()).hexdigest()}  {name}\n")
        self.log, self.published = "", {}

    def shell(self, command, env):
        env = os.environ | {"TMPDIR": str(self.folder)} | env
        done = subprocess.run(command, cwd=self.checkout, env=env, capture_output=True, text=True)
        self.log += done.stdout + done.stderr
        return done.returncode == 0


class GitHub(Job):
    def run(self, **given):
        action = read_yaml(ACTION)
        given["working-directory"] = self.project.name
        context = {f"inputs.{name}": given.get(name, one["default"]) for name, one in action["inputs"].items()}
        context["github.action_repository"] = "team/fika"
        summary, outputs = self.folder / "summary", self.folder / "outputs"
        summary.write_text("")
        runner = {
            "RUNNER_OS": "Linux",
            "RUNNER_ARCH": "X64" if platform.machine() == "x86_64" else "ARM64",
            "RUNNER_TEMP": str(self.folder),
            "GITHUB_ACTION_PATH": str(ROOT),
            "GITHUB_SERVER_URL": self.folder.as_uri(),
            "GITHUB_STEP_SUMMARY": str(summary),
            "GITHUB_OUTPUT": str(outputs),
        }

        def filled(text):
            def first_value(match):
                return next(filter(None, (context.get(name) for name in match[1].split(" || "))), "")

            return re.sub(r"\$\{\{ (.*?) }}", first_value, text)

        passed = True
        for step in action["runs"]["steps"]:
            if "run" in step and passed and not (step["id"] == "fetch" and given.get("executable")):
                outputs.write_text("")
                env = runner | {name: filled(value) for name, value in step["env"].items()}
                passed = self.shell(["bash", "-eo", "pipefail", "-c", step["run"]], env)
                for line in outputs.read_text().splitlines():
                    name, _, value = line.partition("=")
                    context[f"steps.{step['id']}.outputs.{name}"] = value
        html, sarif = (step["with"] for step in action["runs"]["steps"] if "uses" in step)
        files = {"summary": summary, "html": filled(html["path"]), "sarif": filled(sarif["sarif_file"])}
        self.published = files if context.get("steps.check.outputs.reports") else {}
        return passed


class GitLab(Job):
    def run(self, **given):
        job = read_yaml(TEMPLATE)["dependency-calls"]
        given = {"releases": self.release.as_uri(), "folder": self.project.name} | given
        env = {f"FIKA_{name.upper()}": value for name, value in given.items()} | {"CI_PROJECT_DIR": str(self.checkout)}
        passed = self.shell(["sh", "-ec", "\n".join(job["script"])], env)
        paths = [self.checkout / path for path in [*job["artifacts"]["paths"], job["artifacts"]["reports"]["sarif"]]]
        self.published = dict(zip(["html", "summary", "sarif"], paths, strict=True)) if paths[0].exists() else {}
        return passed


@pytest.fixture(params=[GitHub, GitLab])
def job(request, tmp_path):
    return request.param(tmp_path)


def test_a_download_that_does_not_match_its_checksum_never_runs(job):
    job.executable.write_text("#!/bin/sh\ntouch injected\n")
    assert not job.run() and "match" in job.log
    assert not list(job.folder.rglob("injected"))


@pytest.mark.slow
def test_it_passes_until_an_untested_call_is_added(job):
    run("git", "init", "-q", cwd=job.checkout)
    assert not job.run() and "there is no such baseline" in job.log and not job.published
    write_files(job.project, {"fika.options": "baseline = accepted.json\n"})
    fika("analyze", ".", "--update-baseline", "--output-dir", job.folder, cwd=job.project)
    assert job.run(), job.log
    assert "no new untested call" in job.published["summary"].read_text()

    write_files(job.project, {"src/main/java/com/example/orders/Added.java": ADDED})
    assert not job.run()
    assert "1 new untested call" in job.published["summary"].read_text() and os.path.isfile(job.published["html"])
    [new] = [one for one in read_json(job.published["sarif"])["runs"][0]["results"] if one["baselineState"] == "new"]
    place = new["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
    assert place == "my%20service/src/main/java/com/example/orders/Added.java"


@pytest.mark.slow
def test_inputs_stay_text(job):
    write_files(job.project, {"tests.sh": 'printf "%s\\n" "$@" >words; exec mvn -B -q test'})
    (job.checkout / HOSTILE).symlink_to(BINARY)
    given = {"command": f"sh tests.sh '{HOSTILE}' $HOME *", "arguments": "--update-baseline --fail-under '1'"}
    assert job.run(executable=f"./{HOSTILE}", baseline=HOSTILE, **given), job.log
    assert (job.project / "words").read_text().splitlines() == [HOSTILE, "$HOME", "*"]
    assert read_json(job.project / HOSTILE)["accepted"]
    assert not list(job.folder.rglob("injected"))


def test_a_command_that_fails_fails_the_job(job):
    assert not job.run(executable=str(BINARY), command="sh -c 'exit 3'")
    assert "exited with status 3" in job.log and not job.published
