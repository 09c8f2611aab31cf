"""The Maven plugin, on the project of test_record_builds.py. Its tests run a, b, c and e, and Failsafe runs f."""

import shutil

import pytest
from harness import BINARY, tool, write_files
from plugins import NOT_APPLIED, REPORTS, accepted, add_untested_call, build, edit, summaries, version
from test_record_builds import APACHE, JACOCO, MAVEN, dependency, plugin, state

SUREFIRE = plugin(APACHE + "-surefire-plugin:${surefire}")


def declaration(more="<extensions>true</extensions>"):
    return dependency(f"fika:fika-maven-plugin:{version()}", more).replace("dependency>", "plugin>")


class Shop:
    def __init__(self, folder, repository):
        self.folder, self.repository = folder, repository
        self.baseline = folder / "fika-baseline.json"

    def command(self, *arguments):
        return ["mvn", "--batch-mode", f"-Dmaven.repo.local={self.repository}", "-Dexec.skip", *arguments]

    def mvn(self, *arguments, below=".", **options):
        return build(*self.command(*arguments), cwd=self.folder / below, **options)

    def configure(self, options):
        edit(self.folder / "pom.xml", "</extensions>", f"</extensions><configuration>{options}</configuration>")


def unbuilt_shop(folder, repository):
    write_files(folder, MAVEN)
    edit(folder / "pom.xml", SUREFIRE, declaration() + SUREFIRE)
    return Shop(folder, repository)


@pytest.fixture(scope="module")
def first_build(tmp_path_factory, plugin_repository):
    shop = unbuilt_shop(tmp_path_factory.mktemp("maven") / "my shop", plugin_repository)
    return shop, shop.mvn("verify")


@pytest.fixture
def shop(first_build, tmp_path):
    return Shop(shutil.copytree(first_build[0].folder, tmp_path / "moved"), first_build[0].repository)


def test_the_first_build_writes_the_baseline_and_a_new_untested_call_fails_the_next(first_build, shop):
    log = first_build[1]
    assert summaries(log) == [(8, 5)] and "Commit it" in log and "Picked up" not in log
    assert accepted(shop.baseline) == "dgh"
    assert sorted(file.name for file in (shop.folder / "target/fika").iterdir()) == REPORTS
    assert state(shop.folder) == "abcef"

    add_untested_call(shop.folder)
    log = shop.mvn("verify", fails=True)
    assert "Gate failed: 1 new untested call" in log and "Cart.z()" in log and "BUILD SUCCESS" not in log
    assert accepted(shop.baseline) == "dgh"


@pytest.mark.slow
def test_the_baseline_is_updated_only_when_asked(shop):
    add_untested_call(shop.folder)
    assert "mvn verify -Dfika.updateBaseline" in shop.mvn("--quiet", "verify", fails=True)
    shop.mvn("verify", "-Dfika.updateBaseline")
    assert accepted(shop.baseline) == "dghz"


@pytest.mark.slow
def test_ci_writes_no_baseline(shop):
    shop.baseline.unlink()
    log = shop.mvn("verify", fails=True, env={"CI": "true"})
    assert summaries(log) == [(8, 5)] and "a build in CI does not write one" in log
    assert not shop.baseline.exists()


@pytest.mark.slow
def test_in_parallel_with_many_forks_jacoco_and_arg_lines(shop, tmp_path):
    """The fork fails unless it gets its own line, and JaCoCo's property is set only as the build runs."""
    line = f"<argLine>@{{argLine}} -javaagent:{tool('mockito.jar')} -Down=1</argLine>"
    own = SUREFIRE.replace("</plugin>", f"<configuration>{line}</configuration></plugin>")
    edit(shop.folder / "pom.xml", SUREFIRE, own + plugin(JACOCO, "prepare-agent"))
    edit(
        shop.folder / "core/src/test/java/core/OtherTest.java",
        "Cart.b();",
        'System.getProperty("own").trim(); Cart.b();',
    )
    temporary = tmp_path / "with space"
    temporary.mkdir()
    forks = ["-T2", "-DforkCount=2", "-DreuseForks=false"]
    assert summaries(
        shop.mvn("clean", "verify", *forks, env={"JDK_JAVA_OPTIONS": f'"-Djava.io.tmpdir={temporary}"'})
    ) == [(8, 5)]
    assert all((shop.folder / module / "target/jacoco.exec").stat().st_size > 1000 for module in ("core", "app"))
    assert not list(temporary.glob("fika*"))


@pytest.mark.slow
def test_an_arg_line_of_a_property_that_nobody_sets_and_an_old_surefire(shop):
    own = SUREFIRE.replace("</plugin>", "<configuration><argLine>${ofAProfile}</argLine></configuration></plugin>")
    edit(shop.folder / "pom.xml", SUREFIRE, own)
    assert summaries(shop.mvn("clean", "verify", "-Dsurefire=2.12.4")) == [(8, 5)]


@pytest.mark.slow
def test_a_module_that_does_not_inherit_the_declaration_is_recorded(shop):
    root = (shop.folder / "pom.xml").read_text().replace(declaration(), "")
    own = "<groupId>com.example</groupId><artifactId>all</artifactId><version>1</version><packaging>pom</packaging>"
    modules = "<modules><module>core</module><module>app</module></modules>"
    parts = f"{own}{modules.replace('</modules>', '<module>parent</module></modules>')}<build><plugins>{declaration()}"
    top = f"<project><modelVersion>4.0.0</modelVersion>{parts}</plugins></build></project>"
    write_files(shop.folder, {"pom.xml": top, "parent/pom.xml": root.replace(modules, "")})
    for module in ("core", "app"):
        edit(shop.folder / module / "pom.xml", "</parent>", "<relativePath>../parent</relativePath></parent>")
    assert summaries(shop.mvn("clean", "verify")) == [(8, 5)]


@pytest.mark.slow
@pytest.mark.parametrize("option", ["-DskipTests", "-Dfika.skip"])
def test_a_build_without_tests_passes_and_says_that_it_was_not_judged(shop, option):
    add_untested_call(shop.folder)
    assert NOT_APPLIED in shop.mvn("verify", option, "-DskipITs")


@pytest.mark.slow
def test_tests_that_cannot_be_recorded_fail_the_build(shop):
    log = shop.mvn("clean", "verify", "-DforkCount=0", fails=True)
    assert "forkCount=0 need `fika-api-finder record`" in log and "no coverage data" in log


@pytest.mark.slow
def test_some_modules_are_judged_with_the_earlier_tests_of_the_others(shop):
    log = shop.mvn("verify", "-pl", "core")
    assert summaries(log) == [(8, 5)] and "kept 2 from before" in log and NOT_APPLIED not in log
    (shop.folder / "core/src/test/java/core/OtherTest.java").unlink()
    assert "Cart.b()" in shop.mvn("clean", "verify", below="core", fails=True)


@pytest.mark.slow
def test_some_modules_get_no_verdict_while_the_others_are_unbuilt(first_build, tmp_path):
    shop = unbuilt_shop(tmp_path, first_build[0].repository)
    shutil.copy(first_build[0].baseline, shop.baseline)
    log = shop.mvn("verify", "-pl", "core")
    assert summaries(log) == [(4, 2)] and NOT_APPLIED in log


@pytest.mark.slow
def test_a_filtered_build_that_fails_before_verify_keeps_the_other_tests(shop):
    log = shop.mvn("test", "-Dtest=CartTest", "-Dfails", fails=True)
    assert "Recorded 1 test, and kept 3 from before" in log and not summaries(log)
    assert state(shop.folder) == "abcef"


@pytest.mark.slow
def test_the_options(shop, tmp_path):
    own = shutil.copy(BINARY, tmp_path / "my own")
    arguments = "<argument>--fail-under</argument><argument>90</argument><argument>--html=a $b.html</argument>"
    shop.configure(f"<baseline>ci/accepted.json</baseline><arguments>{arguments}</arguments>")
    assert "there is no such baseline" in shop.mvn("verify", fails=True)
    write_files(shop.folder, {"ci/accepted.json": shop.baseline.read_text()})
    assert "90% is required" in shop.mvn("verify", f"-Dfika.executable={own}", fails=True)
    assert (shop.folder / "a $b.html").is_file()
    assert "missing is no file" in shop.mvn("verify", "-Dfika.executable=missing", fails=True)


@pytest.mark.slow
def test_the_baseline_that_the_file_of_options_names_counts(shop):
    shop.baseline.rename(shop.folder / "accepted.json")
    write_files(shop.folder, {"fika.options": "[analyze]\nbaseline = accepted.json\n"})
    add_untested_call(shop.folder)
    assert "Gate failed: 1 new untested call" in shop.mvn("verify", fails=True)
    assert not shop.baseline.exists()


@pytest.mark.slow
def test_a_goal_without_the_extension_says_what_to_add(shop):
    edit(shop.folder / "pom.xml", declaration(), declaration(""))
    assert "Add <extensions>true</extensions>" in shop.mvn("fika:check", fails=True)


@pytest.mark.slow
def test_under_record_the_plugin_leaves_the_tests_to_it(shop):
    log = build(BINARY, "record", "--", *shop.command("clean", "verify", "-DforkCount=0"), cwd=shop.folder)
    assert NOT_APPLIED in log and summaries(log) == [(8, 5)]
