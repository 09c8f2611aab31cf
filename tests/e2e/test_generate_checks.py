"""What the scenarios assert, on a service with mocks. A second version of its library shows what they notice."""

import re

import pytest
from harness import compiled, fika, files_below, java, javac, read_json, tool, write_files
from test_schemas import check

pytestmark = pytest.mark.slow

LIBRARY = """package lib; public class Lib {
    public static String shout(String text) { return text.toUpperCase(java.util.Locale.ROOT) + MARK; }
    public static int twice(int number) { return 2 * number + STEP; }
    public static void fill(java.util.List<String> list) { if (STEP == 0) list.add("one"); }
    public static void refuse(String text) { if (STEP == 0) throw new IllegalStateException(text); }
    public static void log(String text) {}
    public static String nothing() { return null; }
    public static java.math.BigDecimal price() { return java.math.BigDecimal.valueOf(7 + STEP); }
    public static long now() { return System.nanoTime(); }
    public static class Tag { private final String name; public Tag(String name) { this.name = name + MARK; }
        public String getName() { return name; } } }"""
SERVICE = {
    "shop/Inject.java": "package shop; @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)"
    " public @interface Inject {}",
    "shop/Customers.java": "package shop; public interface Customers { boolean isActive(long id);"
    " java.util.Optional<String> nameOf(long id) throws java.io.IOException; void forget(); }",
    "shop/Outbox.java": "package shop; public class Outbox { @Inject public Outbox() { throw new Error(); }"
    " public void send(String text, int copies) {} public int free() { return 0; } }",
    "shop/Greeter.java": """package shop; import lib.Lib; public class Greeter {
        private final Customers customers; @Inject private Outbox outbox;
        public Greeter(Customers customers) { this.customers = customers; }
        public String greet(long id) throws Exception { return Lib.shout(customers.nameOf(id).get().trim()); }
        public void mail() { if (outbox.free() > 2) outbox.send("hello", Lib.twice(21)); }
        public static void stock(java.util.ArrayList<String> list) { Lib.fill(list); }
        public static Lib.Tag label() { return new Lib.Tag("sale"); }
        public static void close() { Lib.refuse("closed"); }
        public static void note() { Lib.log("noted"); }
        public static int broken() { return Lib.nothing().length(); }
        public static long stamp() { return Lib.now(); }
        public static Object price() { return Lib.price(); } }""",
}
OWN_TEST = """package shop; class GreeterTest { @org.junit.jupiter.api.Test void shouldExist() {
    org.assertj.core.api.Assertions.assertThat(new Greeter(null)).isNotNull(); } }"""
TEST_JARS = ["junit-console.jar", "mockito.jar", "byte-buddy.jar", "byte-buddy-agent.jar", "objenesis.jar"]
TEST_PATH = ":".join(str(tool(name)) for name in [*TEST_JARS, "frameworks/assertj-core.jar"])


def library(mark, step):
    return compiled({"lib/Lib.java": LIBRARY.replace("MARK", mark).replace("STEP", step)}) / "classes.jar"


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checks")
    first = library('""', "0")
    service = compiled(SERVICE, "-g", "-cp", str(first)) / "classes"
    own = compiled({"shop/GreeterTest.java": OWN_TEST}, "-cp", f"{service}:{TEST_PATH}") / "classes"
    options = ["--classpath", f"{first}:{TEST_PATH}", "--test-classes", own, "--time-limit", "70"]
    fika("generate", service, *options, "--strategy", "random,guided", cwd=folder)
    check("generation", document := read_json(folder / "generation.json"))
    javac(folder / "scenarios", folder / "out", "-cp", f"{service}:{first}:{TEST_PATH}")
    return folder, document, service


def failing_with(written, jar):
    folder, document, service = written
    command = ["org.junit.platform.console.ConsoleLauncher", "execute", "--scan-classpath", "out"]
    runner = compiled(
        {
            "Run.java": "public class Run { public static void main(String[] words) throws Exception {"
            " var out = new java.io.PrintWriter(System.out, true);"
            f" {command[0]}.run(out, out, words); }} }}"
        },
        "-cp",
        TEST_PATH,
    )
    output = java("-cp", f"{runner}/classes:out:{service}:{jar}:{TEST_PATH}", "Run", *command[1:], cwd=folder)
    assert re.search(rf"\b{len(document['scenarios'])} tests started", output)
    return set(re.findall(r"methodName = '(\w+)'", output))


def test_just_the_scenarios_that_say_so_fail_when_the_library_behaves_otherwise(written):
    scenarios = written[1]["scenarios"]
    noticing = {one["test"].partition("#")[2] for one in scenarios if one["noticesChange"]}
    assert failing_with(written, library('""', "0")) == set()
    assert failing_with(written, library('"!"', "1")) == noticing
    assert {name.split("In")[-1].split("From")[-1] for name in noticing} == {
        "Greet",
        "Mail",
        "Stock",
        "Label",
        "Close",
        "Price",
    }
    assert all(1 <= one["assertions"] <= 3 for one in scenarios if one["noticesChange"])


def test_an_accidental_exception_is_a_miss(written):
    missed = [(site["line"], site["reason"]) for site in written[1]["callSites"] if site["result"] == "missed"]
    assert missed == [(10, "accident")]


def test_they_read_like_the_modules_own(written):
    [(name, data)] = files_below(written[0] / "scenarios").items()
    text = data.decode()
    assert name == "shop/GreeterFikaTest.java"
    assert "@Mock\n    private Outbox outbox;" in text
    assert "verify(outbox).send(any(), eq(42));" in text
    assert 'assertThat(Greeter.label().getName()).isEqualTo("sale");' in text
    assert "thrown = assertThrows(IllegalStateException.class, () -> Greeter.close());" in text
    assert 'assertThat(thrown.getMessage()).isEqualTo("closed");' in text
    assert not re.search(r"assertEquals|new Customers|setAccessible|catch", text)
    assert set(re.findall(r"cannot be observed.*\n.*\n.*void (\w+)", text)) == {
        "shouldReachLogInNote",
        "shouldReachNowInStamp",
    }


def test_an_input_is_filled_until_the_call_shows_its_effect(tmp_path):
    drop = "package lib; public class Lists { public static void drop(java.util.List<String> list) { list.clear(); } }"
    jar = compiled({"lib/Lists.java": drop}) / "classes.jar"
    basket = """package shop; public class Basket {
        private final java.util.List<String> names = new java.util.ArrayList<>();
        public void add(String name) { names.add(name); }
        public int size() { return names.size(); }
        public void empty() { lib.Lists.drop(names); } }"""
    service = compiled({"shop/Basket.java": basket}, "-g", "-cp", str(jar)) / "classes"
    fika("generate", service, "--classpath", jar, "--strategy", "random,guided", cwd=tmp_path)
    text = (tmp_path / "scenarios/shop/BasketFikaTest.java").read_text()
    assert re.search(r'basket.add\("[^"]*"\);\s+basket.empty\(\);\s+assertEquals\(0, basket.size\(\)\);', text)


def test_a_path_of_this_machine_is_not_asserted_and_no_default_is_changed(tmp_path):
    lib = """package lib; public class Lib {
        public static String home() { return Lib.class.getResource("Lib.class").toString(); }
        public static void localise() { java.util.Locale.setDefault(java.util.Locale.ITALY); } }"""
    classes = compiled({"lib/Lib.java": lib}) / "classes"
    desk = """package shop; public class Desk { public static String where() { return lib.Lib.home(); }
        public static void settle() { lib.Lib.localise(); } }"""
    service = compiled({"shop/Desk.java": desk}, "-g", "-cp", str(classes)) / "classes"
    fika("generate", service, "--classpath", classes, "--strategy", "random", "--time-limit", "25", cwd=tmp_path)
    text = (tmp_path / "scenarios/shop/DeskFikaTest.java").read_text()
    assert 'assertTrue(Desk.where().contains("Lib.class"));' in text
    sites = read_json(tmp_path / "generation.json")["callSites"]
    assert [site.get("detail") for site in sites if site["line"] == 2] == ["changes a default of the JVM"]


def test_an_object_comes_from_the_modules_fixture(tmp_path):
    sources = {
        "shop/Order.java": "package shop; public class Order { final int seal;"
        " public Order(int seal) { this.seal = seal; } }",
        "shop/Till.java": "package shop; public class Till { public static int ring(Order order) {"
        ' return Integer.toHexString(order.seal * 7919).equals("7a6a") ? lib.Lib.twice(2) : 0; } }',
    }
    first = library('""', "0")
    service = compiled(sources, "-g", "-cp", str(first)) / "classes"
    fixture = """package shop; class Orders { static Order paid() { int seal = 0;
        while (seal * 7919 != 0x7a6a) seal += Integer.lowestOneBit(seal * 7919 ^ 0x7a6a); return new Order(seal); } }"""
    write_files(tmp_path / "src", {"shop/Orders.java": fixture})
    javac(tmp_path / "src", tmp_path / "test-classes", "-cp", service)
    options = ["--classpath", first, "--test-classes", "test-classes", "--strategy", "random,guided"]
    fika("generate", service, *options, cwd=tmp_path)
    assert "assertEquals(4, Till.ring(Orders.paid()));" in (tmp_path / "scenarios/shop/TillFikaTest.java").read_text()
