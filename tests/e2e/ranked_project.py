"""A recorded application with one method for each reason to write a test, named so that their order is of no help."""

from harness import cached_folder, files_below, write_jar
from record_projects import junit4
from recorded import CLASSES, LIBRARY, MOCKITO, Project

LIBRARY_SOURCES = {
    "lib/Store.java": "package lib; public interface Store { Object find(); Object save(Object value); }",
    "lib/Memory.java": """package lib; public class Memory implements Store {
        public Object find() { return 1; } public Object save(Object value) { return value; } }""",
    "lib/Text.java": "package lib; public class Text { public static void trim() {} public static void pad() {} }",
    "lib/Logger.java": "package lib; public class Logger { public static void warn() {} }",
    "cache/Cache.java": "package cache; public class Cache { public static void make() {} }",
    "boot/Boot.java": "package boot; public class Boot { public static void run() {} }",
}
MAIN = {
    "shop/App.java": """package shop;
public class App {
    public static void main(String[] words) { boot.Boot.run(); }
    public void alarms() { lib.Logger.warn(); lib.Logger.warn(); lib.Logger.warn(); lib.Logger.warn(); }
    public void both() { lib.Text.trim(); lib.Text.trim(); }
    public void chain() { first(); second(); third(); }
    private void first() { lib.Text.trim(); }
    private void second() { lib.Text.pad(); }
    private void third() { lib.Text.pad(); }
}""",
    "shop/Till.java": """package shop;
public class Till {
    public Object reads(lib.Store store) { return store.find(); }
    public void writes(lib.Store store) { store.save(1); }
    public Object shared(lib.Store store) { return store.find(); }
    public void zones() { cache.Cache.make(); }
}""",
}
TESTS = {
    "shop/TillTest.java": """package shop;
import org.junit.Test;
public class TillTest {
    static lib.Store mock() { return org.mockito.Mockito.mock(lib.Store.class); }
    @Test public void readsMock() { new Till().reads(mock()); }
    @Test public void writesMock() { new Till().writes(mock()); }
    @Test public void sharesMock() { new Till().shared(mock()); }
    @Test public void sharesMemory() { new Till().shared(new lib.Memory()); }
    @Test public void sharesBoth() { new Till().shared(mock()); new Till().shared(new lib.Memory()); }
}"""
}


def ranked_project():
    """The folder, which is a repository, and the arguments that analyse it from there."""

    def build(folder):
        project = Project.built(folder, main=MAIN, tests=TESTS, library=LIBRARY_SOURCES, jars=MOCKITO)
        (folder / ".git").mkdir()
        for name in ("cache", "boot"):
            classes = files_below(folder / "lib/classes" / name)
            write_jar(folder / f"lib/{name}.jar", {f"{name}/{file}": content for file, content in classes.items()})
        project.record_command(junit4(project, "TillTest"))

    folder = cached_folder(("ranked", LIBRARY_SOURCES, MAIN, TESTS), build)
    libraries = f"lib/cache.jar:lib/boot.jar:{LIBRARY}"
    return folder, [CLASSES, "--classpath", libraries, "--recording", "build/fika.recording", "--sources", "."]
