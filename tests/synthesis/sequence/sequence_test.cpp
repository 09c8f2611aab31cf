#include <gmock/gmock.h>

#include "fika/support/base/error.hpp"
#include "fika/synthesis/sequence/statements.hpp"
#include "fika/synthesis/sequence/types.hpp"
#include "helpers/java.hpp"
#include "helpers/property.hpp"

namespace fika::sequence {
namespace {

using testing::ElementsAre;

/// `"a".concat("b").length()`.
Sequence concatenation() {
    return {{string_literal("a"), string_literal("b"),
             call({"java/lang/String", "concat", "(Ljava/lang/String;)Ljava/lang/String;"}, 0, {1}),
             call({"java/lang/String", "length", "()I"}, 2, {})}};
}

TEST(Sequence, DroppingAStatementDropsItsUsers) {
    EXPECT_EQ(concatenation().filtered({true, false, true, true}), (Sequence{{string_literal("a")}}));
}

TEST(Sequence, InsertingAndAppendingRenumberInputs) {
    const Sequence inserted = concatenation().with_inserted(1, concatenation());
    EXPECT_THAT(inserted[3].inputs, ElementsAre(1, 2));
    EXPECT_THAT(inserted[6].inputs, ElementsAre(0, 5));
    EXPECT_THAT(inserted.use_counts(), ElementsAre(1, 1, 1, 1, 0, 1, 1, 0));
    EXPECT_EQ(inserted.filtered({true, false, false, false, false, true, true, true}), concatenation());
}

TEST(Sequence, AnIntegerIsNarrowedAsJavaCastsIt) {
    EXPECT_EQ(integer_literal("B", 200).bits, static_cast<std::uint64_t>(-56));
    EXPECT_EQ(integer_literal("C", -1).bits, 65535U);
    EXPECT_EQ(integer_literal("I", 1LL << 32).bits, 0U);
}

TEST(Generics, ASignatureIsWrittenAsItWasRead) {
    for (const char* text : {"I", "[[TT;", "Ljava/util/Map<TK;+Ljava/util/List<*>;>;", "La<-[I>;"}) {
        EXPECT_EQ(parse_type(text).signature(), text);
    }
    EXPECT_EQ(parse_type("La/Outer<TT;>.Inner<TU;>;").signature(), "La/Outer$Inner;");
}

TEST(Generics, ADamagedSignatureIsReadOrRefused) {
    const std::vector<std::string> originals{"<T::Ljava/lang/Comparable<-TT;>;U:La;:Lb;>([TT;Lc<*>.d<+TU;>;J)TU;"};
    EXPECT_TRUE(test::holds(2000, [&] {
        try {
            for (const TypeParameter& parameter : parse_method_signature(test::damaged(originals)).type_parameters) {
                RC_ASSERT(!parameter.bounds.empty());
            }
        } catch (const FormatError&) {
            RC_SUCCEED("refused");
        }
    }));
}

class JavaTypes : public testing::Test {
protected:
    static const Types& types() {
        static const test::Loaded loaded({test::compile({{"p/A.java", R"(package p;
            import java.util.*;
            public class A {
                public static class Names extends ArrayList<String> {}
                static class Hidden extends Names {}
                private static class Secret {}
                public abstract static class Half implements Comparator<String>, Runnable { public void run() {} }
                public class Inner {}
            })"}}) / "classes"});
        static const Types result(*loaded.program);
        return result;
    }

    static bool is_subtype(std::string_view type, std::string_view of) {
        return types().is_subtype(parse_type(type), parse_type(of));
    }
};

TEST_F(JavaTypes, TypeArgumentsAreInvariantUnlessTheyAreWildcards) {
    EXPECT_TRUE(is_subtype("Lp/A$Names;", "Ljava/util/List<Ljava/lang/String;>;"));
    EXPECT_FALSE(is_subtype("Lp/A$Names;", "Ljava/util/List<Ljava/lang/Object;>;"));
    EXPECT_TRUE(is_subtype("Lp/A$Names;", "Ljava/lang/Iterable<+Ljava/lang/CharSequence;>;"));
    EXPECT_FALSE(is_subtype("Lp/A$Names;", "Ljava/lang/Iterable<-Ljava/lang/CharSequence;>;"));
    EXPECT_FALSE(is_subtype("Ljava/util/ArrayList;", "Ljava/util/List<*>;"));
}

TEST_F(JavaTypes, ConversionsAreThoseOfAMethodCall) {
    EXPECT_TRUE(types().converts("C", "I"));
    EXPECT_FALSE(types().converts("B", "C"));
    EXPECT_TRUE(types().converts("Ljava/lang/Integer;", "D"));
    EXPECT_TRUE(types().converts("I", "Ljava/lang/Number;"));
    EXPECT_FALSE(types().converts("I", "Ljava/lang/Long;"));
}

TEST_F(JavaTypes, WhatATestCanNameDependsOnItsPackage) {
    EXPECT_TRUE(types().is_accessible("[Lp/A$Hidden;", "p"));
    EXPECT_FALSE(types().is_accessible("Lp/A$Secret;", "p"));
    EXPECT_EQ(types().accessible_supertype("[Lp/A$Hidden;", "q"), "[Lp/A$Names;");
    EXPECT_FALSE(types().is_accessible("Lsun/nio/ch/Net;", "p"));
}

TEST_F(JavaTypes, ASubtypeImplementsOnlyWhatNothingElseDoes) {
    const std::vector<const program::Method*> methods = types().abstract_methods(*types().find("Lp/A$Half;"));
    ASSERT_EQ(methods.size(), 1U);
    EXPECT_EQ(types().signature_in(parse_type("Lp/A$Half;"), *methods[0]).parameters[1].signature(), string_type);
    EXPECT_FALSE(Types::is_extensible(*types().find("Lp/A$Inner;")));
}

}  // namespace
}  // namespace fika::sequence
