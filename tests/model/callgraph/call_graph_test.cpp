#include "fika/model/callgraph/call_graph.hpp"

#include <set>

#include <gmock/gmock.h>

#include "fika/model/callgraph/callbacks.hpp"
#include "helpers/sample_build.hpp"

namespace fika::callgraph {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const test::Loaded& shapes() {
    static const test::Loaded loaded({test::compile({{"p/S.java", R"(package p;
        public class S {
            interface Shape { void draw(); }
            static class Circle implements Shape { public void draw() {} }
            private static class NeverMade implements Shape { public void draw() {} }
            static final Shape CONSTANT = new Circle();
            static Shape variable = new Circle();
            final Shape field = new Circle();

            void fresh() { ((Shape) new Circle()).draw(); }
            void local(int n) { Shape s = new Circle(); while (n-- > 0) s.draw(); }
            void constant() { CONSTANT.draw(); }
            void ofVariable() { variable.draw(); }
            void ofField() { field.draw(); }
            void reassigned(Shape other, boolean b) { Shape s = new Circle(); if (b) s = other; s.draw(); }
            void chosen(Shape other, boolean b) { (b ? other : new Circle()).draw(); }
            void parameter(Shape s, boolean b) { if (b) s = new Circle(); s.draw(); }

            abstract static class Open { void work() {} }
            private abstract static class Hidden { void work() {} }
            static sealed abstract class Sealed { void work() {} }
            enum Bodies { A { void work() {} }; void work() {} }
            enum Mixed { A { void work() {} }, B; void work() {} }
            static final class OfOpen extends Open { void work() {} }
            static final class OfHidden extends Hidden { void work() {} }
            static final class OfSealed extends Sealed { void work() {} }
            void work(Open a, Hidden b, Sealed c, Bodies d, Mixed e) { a.work(); b.work(); c.work(); d.work(); e.work(); }

            static class Job implements Runnable, java.io.Serializable {
                public void run() {}
                public void rest() {}
                public String toString() { return ""; }
                private Object readResolve() { return this; }
            }
        })"}}) / "classes"});
    return loaded;
}

std::vector<program::MethodId> all_callers(const CallGraph& graph, const program::Method& method) {
    std::vector<program::MethodId> callers;
    for (const Edge& edge : graph.callers(method.id)) callers.push_back(edge.caller);
    for (const GroupId group : graph.groups_of(method.id)) {
        for (const Edge& edge : graph.callers(group)) callers.push_back(edge.caller);
    }
    return callers;
}

std::set<std::string_view> callers_of(std::string_view method, Precision precision) {
    const CallGraph graph(*shapes().program, shapes().context, precision);
    std::set<std::string_view> names;
    for (const program::MethodId id : all_callers(graph, shapes().method(method)))
        names.insert(graph.program()[id].name());
    return names;
}

TEST(CallGraph, AnExactReceiverSelectsOneMethod) {
    EXPECT_EQ(callers_of("p/S$NeverMade.draw", Precision::cha).size(), 8);
    EXPECT_EQ(callers_of("p/S$Circle.draw", Precision::rta).size(), 8);
    // Reflection can make an object of a private class, and can set a final instance field.
    EXPECT_THAT(callers_of("p/S$NeverMade.draw", Precision::rta),
                ElementsAre("chosen", "ofField", "ofVariable", "parameter", "reassigned"));
}

TEST(CallGraph, OnlyATypeThatNobodyCanInstantiateIsNoReceiver) {
    for (const char* closed : {"p/S$Hidden.work", "p/S$Sealed.work", "p/S$Bodies.work"}) {
        EXPECT_THAT(callers_of(closed, Precision::cha), ElementsAre("work")) << closed;
        EXPECT_THAT(callers_of(closed, Precision::rta), IsEmpty()) << closed;
    }
    for (const char* open : {"p/S$Open.work", "p/S$Mixed.work", "p/S$OfHidden.work", "p/S$Bodies$1.work"})
        EXPECT_THAT(callers_of(open, Precision::rta), ElementsAre("work")) << open;
}

TEST(CallGraph, DispatchStaysOnAClassPath) {
    const test::SampleBuild build;
    const program::Program program(build.inputs, build.context);
    const CallGraph graph(program, build.context);
    std::vector<std::string> calls;
    for (const program::Class* type : program.classes()) {
        const program::Method* apply = type->find_method({"apply", "()V"});
        if (apply == nullptr) continue;
        for (const program::MethodId caller : all_callers(graph, *apply))
            calls.push_back(program[program[caller].owner->module()].name + " to " + program[type->module()].name);
    }
    EXPECT_THAT(calls, ElementsAre("core to app", "left to left", "right to right"));
}

TEST(Callbacks, AreOverridesAndHooks) {
    const auto names = [](Side side, CallbackRules rules) {
        std::vector<std::string_view> found;
        for (const program::Method* method : callbacks_of(*shapes().program, shapes().type("p/S$Job"), side, rules))
            found.push_back(method->name());
        return found;
    };
    EXPECT_THAT(names(Side::project, {}), ElementsAre("readResolve", "run", "toString"));
    EXPECT_THAT(names(Side::project, {.found_by_name = false}), ElementsAre("run", "toString"));
    EXPECT_THAT(names(Side::project, {.overrides_jdk = false}), ElementsAre("readResolve"));
    EXPECT_THAT(names(Side::dependencies, {}), IsEmpty());
}

}  // namespace
}  // namespace fika::callgraph
