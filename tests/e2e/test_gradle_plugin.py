"""The Gradle plugin, with both caches. The tests run a, b, c and e, and the suite `integration` runs f."""

import os
import shutil

import pytest
from harness import BINARY, tool, write_files
from plugins import NOT_APPLIED, REPORTS, accepted, add_untested_call, build, edit, summaries, version
from test_record_builds import JAVA_PROJECT, SOURCES, main_class, one_test, state

PLUGIN = "fika.api-finder"
PROJECT = {
    **SOURCES,
    **one_test("app", "TillIT", "Till.f();", "integration"),
    "gradle.properties": "org.gradle.caching=true\norg.gradle.configuration-cache=true\norg.gradle.parallel=true\n"
    "org.gradle.unsafe.configuration-cache=true\norg.gradle.warning.mode=fail\n"
    "org.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC\norg.gradle.daemon.idletimeout=120000\n",
    "settings.gradle": """pluginManagement { repositories { mavenLocal() } }
        include 'core', 'app'
        buildCache.local.directory = '../cache'""",
    "core/build.gradle": f"plugins {{ id 'java-library' }}{JAVA_PROJECT}",
    "app/build.gradle": f"""plugins {{ id 'java' }}{JAVA_PROJECT}
        dependencies {{ implementation project(':core') }}
        testing.suites.register('integration', JvmTestSuite) {{
            useJUnit('4.13.2')
            dependencies {{ implementation project() }}
        }}
        check.dependsOn 'integration'
        """,
}


class Shop:
    def __init__(self, folder, repository, env):
        self.folder, self.repository, self.env = folder, repository, env
        self.baseline = folder / "fika-baseline.json"
        write_files(folder, {**PROJECT, "build.gradle": f"plugins {{ id '{PLUGIN}' version '{version()}' }}\n"})

    def gradle(self, *arguments, before=(), **options):
        command = ["gradle", f"-Dmaven.repo.local={self.repository}", *arguments]
        return build(*before, *command, cwd=self.folder, env=self.env, **options)

    def append(self, script, text):
        with (self.folder / script).open("a") as file:
            file.write(f"\n{text}\n")


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    """An environment with a daemon of its own. FIKA_GRADLE can name the folder of another Gradle."""
    folder = tmp_path_factory.mktemp("daemons")
    env = {
        "PATH": f"{os.environ.get('FIKA_GRADLE') or tool('gradle').resolve()}/bin:{os.environ['PATH']}",
        "GRADLE_OPTS": f"-Dorg.gradle.daemon.registry.base={folder} -XX:TieredStopAtLevel=1",
    }
    yield env
    build("gradle", "--stop", cwd=folder, env=env)


@pytest.fixture
def shop(tmp_path, plugin_repository, daemon):
    return Shop(tmp_path / "my shop", plugin_repository, daemon)


def test_the_first_build_writes_the_baseline_and_a_new_untested_call_fails_the_next(shop):
    log = shop.gradle("check")
    assert summaries(log) == [(8, 5)] and "Commit it" in log
    assert accepted(shop.baseline) == "dgh"
    assert sorted(file.name for file in (shop.folder / "build/reports/fika").iterdir()) == REPORTS
    assert state(shop.folder) == "abcef"

    add_untested_call(shop.folder)
    log = shop.gradle("check", fails=True)
    assert "Reusing configuration cache" in log and "Gate failed: 1 new untested call" in log and "Cart.z()" in log


@pytest.mark.slow
def test_tests_from_the_cache_bring_their_recording_to_another_checkout(shop, tmp_path):
    shop.gradle("check")
    log = shop.gradle("check")
    assert ":app:test UP-TO-DATE" in log and summaries(log) == [(8, 5)]

    other = Shop(tmp_path / "other", shop.repository, shop.env)
    shutil.copy(shop.baseline, other.baseline)
    shutil.rmtree(shop.folder)
    other.append("core/build.gradle", "// An edit that no test can notice.")
    log = other.gradle("build")
    assert all(f"{task} FROM-CACHE" in log for task in (":core:test", ":app:test", ":app:integration"))
    assert summaries(log) == [(8, 5)] and "no new untested call" in log
    assert state(other.folder) == "abcef"


@pytest.mark.slow
def test_a_comment_in_an_interface_outdates_no_test_that_gradle_reuses(shop):
    price = "package core; public interface Price { default int cents() { return 1; } }"
    write_files(shop.folder, {"core/src/main/java/core/Price.java": price})
    edit(
        shop.folder / "core/src/test/java/core/OtherTest.java",
        "Cart.b();",
        "Price p = new Price() {}; p.cents(); Cart.b();",
    )
    shop.gradle("check")
    shop.append("core/src/main/java/core/Price.java", "// In cents.")
    log = shop.gradle("check")
    assert ":core:test UP-TO-DATE" in log and "no new untested call" in log


@pytest.mark.slow
@pytest.mark.parametrize("script", ["integration.enabled = false", "integration.onlyIf { false }"])
def test_the_old_recording_of_a_task_that_is_now_skipped_does_not_count(shop, script):
    shop.gradle("check")
    shop.append("app/build.gradle", script)
    assert "Till.f()" in shop.gradle("check", fails=True)
    shop.gradle("check", "-Pfika.updateBaseline")
    assert accepted(shop.baseline) == "dfgh"


@pytest.mark.slow
def test_a_build_that_leaves_tests_out_says_that_it_was_not_judged(shop):
    shop.gradle("check")
    add_untested_call(shop.folder)
    assert NOT_APPLIED in shop.gradle("check", "-x", "test", "-x", "integration")
    assert NOT_APPLIED in shop.gradle("check", "-x", ":core:test")
    assert NOT_APPLIED in shop.gradle("check", "-Pfika.skip")
    assert "Cart.z()" in shop.gradle("check", fails=True)


@pytest.mark.slow
def test_with_jacoco_another_agent_many_forks_and_no_configuration_cache(shop):
    for script in ("core/build.gradle", "app/build.gradle"):
        shop.append(script, "apply plugin: 'jacoco'; jacoco.toolVersion = '0.8.16'")
        shop.append(
            script, f"test {{ maxParallelForks = 2; forkEvery = 1; jvmArgs '-javaagent:{tool('mockito.jar')}' }}"
        )
    shop.append("build.gradle", "tasks.register('clean', Delete) { delete layout.buildDirectory }")
    assert summaries(shop.gradle("build", "--no-configuration-cache")) == [(8, 5)]
    assert (shop.folder / "core/build/jacoco/test.exec").stat().st_size > 1000
    assert state(shop.folder) == "abcef"


@pytest.mark.slow
def test_code_that_spring_boot_generates_ahead_of_time_is_not_the_projects(shop):
    """The script has the source set and the task by the names that Boot's plugin gives them."""
    [source] = main_class("core", "Generated", "x").values()
    write_files(shop.folder, {"core/generated/core/Generated.java": source})
    script = """sourceSets { aot { java.srcDir 'generated'; compileClasspath = main.compileClasspath } }
        check.dependsOn 'aotClasses', tasks.register('processAot')"""
    shop.append("core/build.gradle", script)
    assert summaries(shop.gradle("check")) == [(8, 5)]
    assert (shop.folder / "core/build/classes/java/aot/core/Generated.class").is_file()


@pytest.mark.slow
def test_the_options_in_kotlin(shop, tmp_path):
    own = shutil.copy(BINARY, tmp_path / "my own")
    (shop.folder / "build.gradle").unlink()
    script = f"""plugins {{ id("{PLUGIN}") version "{version()}" }}
        fika {{
            baseline.set(file("ci/accepted.json"))
            arguments.addAll("--fail-under", "90")
            executable.set(file("{own}"))
            skip.set(false)
        }}"""
    write_files(shop.folder, {"build.gradle.kts": script})
    assert "there is no such baseline" in shop.gradle("check", fails=True)
    assert "90% is required" in shop.gradle("check", "-Pfika.updateBaseline", fails=True)
    assert accepted(shop.folder / "ci/accepted.json") == "dgh"
    own.unlink()
    assert "my own is no file" in shop.gradle("check", fails=True)


@pytest.mark.slow
def test_in_a_subproject_it_says_where_it_belongs(shop):
    (shop.folder / "build.gradle").unlink()
    edit(shop.folder / "app/build.gradle", "id 'java'", f"id 'java'; id '{PLUGIN}' version '{version()}'")
    assert "belongs to the root project and not to :app" in shop.gradle("check", fails=True)


@pytest.mark.slow
def test_under_record_the_plugin_leaves_the_tests_to_it(shop):
    log = shop.gradle("check", before=[BINARY, "record", "--"])
    assert NOT_APPLIED in log and summaries(log) == [(8, 5)]
    log = shop.gradle("check")
    assert NOT_APPLIED not in log and summaries(log) == [(8, 5)]
