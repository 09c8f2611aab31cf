"""A scenario for a logger's call asserts the message, under each logging library."""

import re
import subprocess

import pytest
from harness import compiled, fika, java, javac, read_json, tool

SLF4J = ["org.slf4j:slf4j-api:2.0.16"]
LOG4J = [f"org.apache.logging.log4j:log4j-{part}:2.24.3" for part in ("api", "core", "slf4j2-impl")]
BACKENDS = {
    "CapturedJdkLog": [*SLF4J, "org.slf4j:slf4j-jdk14:2.0.16"],
    "CapturedLog": [*SLF4J, "ch.qos.logback:logback-classic:1.5.18", "ch.qos.logback:logback-core:1.5.18"],
    "CapturedLog4j": [*SLF4J, "org.slf4j:slf4j-reload4j:2.0.16", "ch.qos.reload4j:reload4j:1.2.25"],
    "CapturedLog4j2": [*SLF4J, *LOG4J],
}
TILL = """package shop; public class Till {
    private static final org.slf4j.Logger LOG = org.slf4j.LoggerFactory.getLogger(Till.class);
    public void open() { if (LOG.isDebugEnabled()) LOG.debug("Opened the till {}", this); }
    public void refund() { LOG.warn("Refused a refund"); throw new IllegalStateException("closed"); } }"""
# It runs after the scenarios, and fails if they have left the logger turned on.
LAST_TEST = """package shop; class ZTest { @org.junit.jupiter.api.Test void isAsBefore() {
    org.junit.jupiter.api.Assertions.assertFalse(org.slf4j.LoggerFactory.getLogger(Till.class).isTraceEnabled()); } }"""
RUNNER = """public class Run { public static void main(String[] words) {
    var out = new java.io.PrintWriter(System.out, true);
    org.junit.platform.console.ConsoleLauncher.run(out, out, words); } }"""


def libraries(coordinates, folder):
    for one in coordinates:
        copy = ["mvn", "-B", "-q", "dependency:copy", f"-Dartifact={one}", f"-DoutputDirectory={folder}"]
        subprocess.run(copy, cwd=folder.parent, check=True)
    return ":".join(map(str, [*sorted(folder.iterdir()), tool("junit-console.jar")]))


@pytest.mark.slow
@pytest.mark.parametrize("helper", BACKENDS)
def test_the_scenarios_fail_without_the_messages_and_leave_the_logger_as_it_was(helper, tmp_path):
    path = libraries(BACKENDS[helper], tmp_path / "lib")

    def till(text):
        return compiled({"shop/Till.java": text}, "-g", "-cp", path) / "classes"

    fika("generate", till(TILL), "--classpath", path, "--strategy", "random,guided", cwd=tmp_path)
    summary = read_json(tmp_path / "generation.json")["summary"]
    assert summary["proven"] == summary["callSites"] == 4
    text = (tmp_path / "scenarios/shop/TillFikaTest.java").read_text()
    assert f"try ({helper} log = new {helper}(Till.class.getName())) {{" in text
    assert 'assertTrue(log.toString().contains("Opened the till"));' in text

    (tmp_path / "scenarios/shop/ZTest.java").write_text(LAST_TEST)
    (tmp_path / "scenarios/Run.java").write_text(RUNNER)
    javac(tmp_path / "scenarios", tmp_path / "out", "-cp", f"{till(TILL)}:{path}")

    def failing(classes):
        selection = ["execute", "-c", "shop.TillFikaTest", "-c", "shop.ZTest"]
        output = java("-cp", f"out:{classes}:{path}", "Run", *selection, cwd=tmp_path)
        assert re.search(rf"\b{summary['scenarios'] + 1} tests started", output)
        return {name[:4] for name in re.findall(r"methodName = '(\w+)'", output)}

    assert failing(till(TILL)) == set()
    assert failing(till(TILL.replace("Opened the", "A").replace("Refused", "No"))) == {"open", "refu"}
