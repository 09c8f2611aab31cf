#include "fika/model/dataflow/copies.hpp"

#include <algorithm>
#include <map>

#include <gtest/gtest.h>

#include "helpers/java.hpp"
#include "helpers/tools.hpp"

namespace fika::dataflow {
namespace {

// Each method's name ends in the number of places where its source calls `work` or closes a resource.
const std::string clean_up_source = R"(
class CleanUp {
    static class Resource implements AutoCloseable { public void close() {} }
    static void work() {}
    static boolean test() { return true; }
    static Resource open() { return null; }

    void plain_2() { try { work(); } finally { work(); } }
    void oneLine_3() { try { test(); } finally { work(); work(); } work(); }
    int manyExits_1() {
        for (;;) {
            try {
                if (test()) return 1;
                if (test()) break;
                if (test()) continue;
                test();
            } catch (IllegalStateException empty) {
            } catch (RuntimeException e) {
                return 2;
            } finally {
                work();
            }
        }
        return 0;
    }
    void nested_3() {
        try { try { if (test()) return; } finally { work(); } } finally { try { work(); } finally { work(); } }
    }
    void catchInside_2() { try { test(); } finally { try { work(); } catch (RuntimeException e) { work(); } } }
    void switchInside_3(int i) {
        try { if (test()) return; } finally { switch (i) { case 1: work(); case 2: work(); break; default: work(); } }
    }
    int returns_1() { try { if (test()) return 1; } finally { work(); return 2; } }
    void rethrows_1() { try { if (test()) return; } finally { work(); throw new Error(); } }
    void breaks_2() { while (test()) { try { test(); } finally { work(); break; } } work(); }
    void locked_2() { synchronized (this) { synchronized (CleanUp.class) { work(); } } work(); }
    void catchAll_2() { try { test(); } catch (Throwable t) { work(); throw t; } work(); }

    void resource_1() { try (Resource r = open()) { test(); } }
    void emptyBody_2() { try (Resource a = open(); Resource b = open()) {} }
    void emptyBody_1(Resource given) { try (Resource r = given) {} }
    void neverNull_1() { try (Resource r = new Resource()) { test(); } }
    int leftEarly_1() { try (Resource r = open()) { if (test()) return 1; if (test()) return 2; } return 3; }
    int three_3() {
        try (Resource a = open(); Resource b = new Resource(); Resource c = open()) { if (test()) return 1; }
        return 2;
    }
    int returnsAlways_2() { try (Resource a = open(); Resource b = open()) { return test() ? 1 : 2; } }
    void sameSlot_2() { try (Resource r = open()) { test(); } try (Resource r = open()) { test(); } }
    void explicit_2() { try (Resource r = open()) { test(); r.close(); } }
    void explicitThenThrows_2() { try (Resource r = open()) { if (r != null) r.close(); throw new Error(); } }
    void inFinally_2() { try { test(); } finally { try (Resource r = open()) { work(); } } }
    <T extends Runnable & AutoCloseable> void generic_1(T t) throws Exception { try (T r = t) { test(); } }

    void likeNewJavac_2() {
        Resource r = open();
        try {
            test();
        } catch (Throwable t) {
            if (r != null) try { r.close(); } catch (Throwable s) { t.addSuppressed(s); }
            throw t;
        }
        if (r != null) r.close();
    }
    void likeOldJavac_2() {
        Resource r = new Resource();
        Throwable primary = null;
        try { test(); } catch (Throwable t) { primary = t; throw t; } finally {
            if (primary != null) try { r.close(); } catch (Throwable s) { primary.addSuppressed(s); }
            else r.close();
        }
    }
})";

/// Calls of `work` and `close`, counting each group once.
int count_places(const classfile::ClassFile& file, const classfile::MethodInfo& method) {
    const auto is_wanted = [&](classfile::Offset offset) {
        const classfile::Instruction instruction = classfile::decode(method.code.bytecode, offset);
        if (!is_method_call(instruction.opcode)) return false;
        const std::string_view name = file.pool.member(instruction.pool_index()).name;
        return name == "work" || name == "close";
    };
    int places = 0;
    for (const classfile::Instruction& one : method.code.instructions()) places += is_wanted(one.offset) ? 1 : 0;
    for (const std::vector<classfile::Offset>& group : find_copies(file, method)) {
        EXPECT_TRUE(group.size() > 1 && std::ranges::is_sorted(group)) << method.name;
        if (is_wanted(group[0])) places -= static_cast<int>(group.size()) - 1;
    }
    return places;
}

void expect_one_group_for_each_place(std::vector<std::string> compiler, std::string_view except = {}) {
    std::string key = clean_up_source;
    for (const std::string& word : compiler) key += word;
    const Path folder = test::cached_folder(key, [&](const Path& draft) {
        test::write_files(draft, {{"CleanUp.java", clean_up_source}});
        compiler.insert(compiler.end(), {"-nowarn", "-d", ".", "CleanUp.java"});
        test::run(compiler, draft);
    });
    const classfile::ClassFile file = classfile::parse(map_file(folder / "CleanUp.class"));
    int checked = 0;
    for (const classfile::MethodInfo& method : file.methods) {
        if (method.name.find('_') == std::string_view::npos || method.name == except) continue;
        EXPECT_EQ(count_places(file, method), method.name.back() - '0') << method.name;
        ++checked;
    }
    EXPECT_GT(checked, 20);
}

TEST(Copies, OfJavac) { expect_one_group_for_each_place({"javac", "-g"}); }

TEST(Copies, WithoutLines) { expect_one_group_for_each_place({"javac", "-g:none"}, "likeOldJavac_2"); }

TEST(Copies, OfJavac8) {
    FIKA_NEED_TOOL("jdk8");
    expect_one_group_for_each_place({test::tool("jdk8") / "bin/javac", "-g"});
}

TEST(Copies, OfEcj) { expect_one_group_for_each_place({"java", "-jar", test::tool("ecj.jar"), "-11", "-g"}); }

}  // namespace
}  // namespace fika::dataflow
