"""Runs programs under the tools that measure lines, and converts their reports as pipelines do."""

import xml.etree.ElementTree as ET

from harness import compiled, java, tool

REPORTER = """import com.intellij.rt.coverage.report.api.*;
import java.io.File;
import java.util.List;
import java.util.stream.Stream;

public class Report {
    public static void main(String[] roots) throws Exception {
        ReportApi.xmlReport(new File("./kover.xml"), "Kover", List.of(new File("test.ic")),
                Stream.of(roots).map(File::new).toList(), List.of(), Filters.EMPTY);
    }
}"""


def run_under_intellij(folder, classpath, main, *roots):
    """Writes test.ic, and kover.xml about the classes in `roots`. Returns what the program printed."""
    jars = tool("intellij")
    printed = java(f"-javaagent:{jars}/agent.jar=test.ic,false,false,false,false", "-cp", classpath, main, cwd=folder)
    reporter = compiled({"Report.java": REPORTER}, "-cp", f"{jars}/reporter.jar") / "classes"
    java("-cp", f"{jars}/*:{reporter}", "Report", *roots, cwd=folder)
    return printed


def run_under_cobertura(folder, classpath, main, root):
    """Writes coverage.xml. Cobertura reads the class files of Java 8 at most."""
    jars = f"{tool('cobertura')}/*:{tool('slf4j-api.jar')}:{tool('commons-lang3-3.11.jar')}"
    package = "net.sourceforge.cobertura"
    java("-cp", jars, f"{package}.instrument.InstrumentMain", "--auxClasspath", classpath, "--destination",
         "instrumented", root, cwd=folder)  # fmt: skip
    java("-cp", f"instrumented:{classpath}:{jars}", main, cwd=folder)
    java("-cp", jars, f"{package}.reporting.ReportMain", "--format", "xml", "--destination", ".", cwd=folder)


def run_under_jacoco(folder, classpath, main, *roots):
    java(f"-javaagent:{tool('jacocoagent.jar')}=destfile=jacoco.exec", "-cp", classpath, main, cwd=folder)
    classes = [word for root in roots for word in ("--classfiles", root)]
    java("-jar", tool("jacococli.jar"), "report", "jacoco.exec", *classes, "--xml", "jacoco.xml", cwd=folder)


def as_lcov(report, prefix="src/main/java/", like_bazel=False):
    """Of XML with JaCoCo's elements."""
    rows = []
    for package in ET.parse(report).iter("package"):
        for file in package.iter("sourcefile"):
            rows += ["TN:", f"SF:{prefix}{package.get('name')}/{file.get('name')}"]
            for owner in package.findall(f"class[@sourcefilename='{file.get('name')}']") if like_bazel else []:
                for method in owner.iter("method"):
                    name = f"{owner.get('name')}::{method.get('name')} {method.get('desc')}"
                    ran = method.find("counter[@type='METHOD']").get("covered")
                    rows += [f"FN:{method.get('line')},{name}", f"FNDA:{ran},{name}"]
            for line in file.iter("line"):
                taken = [1] * int(line.get("cb")) + [0] * int(line.get("mb"))
                rows += [f"BRDA:{line.get('nr')},0,{at},{count}" for at, count in enumerate(taken)]
                rows.append(f"DA:{line.get('nr')},{min(int(line.get('ci')), 1)}")
            rows.append("end_of_record")
    return "\n".join(rows) + "\n"
