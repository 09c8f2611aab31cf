#include "counting.hpp"

#include <algorithm>

#include "fika/input/classfile/annotation.hpp"
#include "fika/model/dataflow/copies.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::coverage {
namespace {

using classfile::Opcode;
using dataflow::Index;

/// Annotations that cannot be read could be any.
bool has_annotation(const classfile::ClassFile& file, const classfile::Attributes& attributes, std::string_view part) {
    try {
        return std::ranges::any_of(annotation_types(file.pool, attributes),
                                   [&](std::string_view type) { return contains(type, part); });
    } catch (const FormatError&) {
        return true;
    }
}

bool is_one_of(Opcode opcode, std::initializer_list<Opcode> opcodes) {
    return std::ranges::find(opcodes, opcode) != opcodes.end();
}

/// Marks what each idiom of the compilers may take out of the counters.
class IdiomMarker {
public:
    IdiomMarker(const dataflow::Body& body, std::vector<Counting>& counting) : body_(body), counting_(counting) {}

    void mark_all() {
        if (!body_.try_ranges().empty()) mark_resources();
        if (std::ranges::any_of(body_.try_ranges(), &dataflow::TryRange::catches_any)) mark_handler_scaffolding();
        for (Index index = 0; index < body_.size(); ++index) {
            const Opcode opcode = body_[index].opcode;
            if (is_switch(opcode)) mark_switch(index);
            if (opcode == Opcode::new_) mark_impossible_case(index);
            if (opcode == Opcode::getstatic || opcode == Opcode::putstatic) mark_assertion(index);
        }
    }

private:
    void doubt(Index first, Index last) {
        for (Index index = first; index <= last && index < body_.size(); ++index) {
            counting_[index] = std::max(counting_[index], Counting::doubtful);
        }
    }

    [[nodiscard]] bool releases_resource(Index index) const {
        const std::string_view name = body_.member(index).name;
        return is_method_call(body_[index].opcode) &&
               (name == "close" || name == "addSuppressed" || name == "$closeResource");
    }

    /// Every compiler's try-with-resources is made of a few opcodes around `close` and `addSuppressed`. JaCoCo can
    /// take a `close()` of the programmer's for the compiler's, so none in such a method is trusted.
    void mark_resources() {
        bool suppresses = false;
        for (Index index = 0; index < body_.size() && !suppresses; ++index) {
            suppresses = releases_resource(index) && body_.member(index).name != "close";
        }
        const auto is_glue = [&](Index index) {
            using enum Opcode;
            return index < body_.size() &&
                   is_one_of(body_[index].opcode, {aload, astore, ifnull, ifnonnull, if_acmpeq, goto_, athrow});
        };
        for (Index call = 0; suppresses && call < body_.size(); ++call) {
            if (!releases_resource(call)) continue;
            Index first = call;
            Index last = call;
            while (is_glue(first - 1)) --first;
            while (is_glue(last + 1)) ++last;
            doubt(first, last);
        }
    }

    /// What surrounds the copies of a `finally` block, and the exits of a `synchronized` one.
    void mark_handler_scaffolding() {
        for (const dataflow::TryRange& range : body_.try_ranges()) {
            if (range.catches_any()) doubt(range.handler, range.handler);
        }
        for (Index index = 1; index < body_.size(); ++index) {
            const Opcode opcode = body_[index].opcode;
            if (opcode == Opcode::goto_ || opcode == Opcode::nop) doubt(index, index);
            const bool unwinds = opcode == Opcode::athrow || opcode == Opcode::monitorexit;
            if (unwinds && is_one_of(body_[index - 1].opcode, {Opcode::aload, Opcode::monitorexit})) {
                doubt(index - 1, index);
            }
        }
    }

    /// A switch on a string is one on its hash code, followed by comparisons.
    void mark_switch(Index index) {
        using enum Opcode;
        counting_[index] = Counting::loose;
        if (body_.member(index - 1).name != "hashCode") return;
        // Unless javac made it, all of this is folded into the store of the string, which takes the cases' colour.
        constexpr Index longest_prelude = 5;
        for (Index before = index; before > 0 && index - before < longest_prelude && !body_.is(before, astore);) {
            counting_[--before] = Counting::loose;
        }
        for (Index next = index + 1; next < body_.size(); ++next) {
            const Opcode opcode = body_[next].opcode;
            const classfile::MemberRef callee = body_.member(next);
            const bool compares = callee.owner == "java/lang/String" && callee.name == "equals";
            if (!compares && !is_between(opcode, iconst_m1, iconst_5) &&
                !is_one_of(opcode, {aload, ldc, ifeq, ifne, goto_, bipush, sipush, istore})) {
                break;
            }
            doubt(next, next);
        }
    }

    /// The default of an exhaustive switch, and the handler around a record pattern.
    void mark_impossible_case(Index index) {
        constexpr Index longest = 7;
        const std::string_view type = body_.file().pool.class_name(body_[index].pool_index());
        if (type != "java/lang/MatchException" && type != "java/lang/IncompatibleClassChangeError") return;
        Index last = index;
        while (last < index + longest && !body_.is(last, Opcode::athrow)) ++last;
        doubt(body_.is(index - 1, Opcode::astore) ? index - 1 : index, last);
    }

    /// The test of the flag, and the six instructions that set it.
    void mark_assertion(Index index) {
        if (body_.member(index).name != "$assertionsDisabled") return;
        if (body_.is(index, Opcode::getstatic)) return doubt(index, index + 1);
        doubt(index - std::min(index, 6U), index);
    }

    const dataflow::Body& body_;
    std::vector<Counting>& counting_;
};

/// JaCoCo has some twenty filters for Kotlin. None drops a call to a library from an ordinary function, except with
/// its whole line; so only those calls are trusted.
void doubt_kotlin(const dataflow::Body& body, std::vector<Counting>& counting) {
    const classfile::MethodInfo& method = body.method();
    const bool rewritten = method.access.is_synthetic() || method.name == "invokeSuspend" ||
                           contains(method.descriptor, "kotlin/coroutines/") ||
                           contains(method.descriptor, "androidx/compose/");
    for (Index index = 0; index < body.size(); ++index) {
        const Opcode opcode = body[index].opcode;
        const std::string_view owner = body.member(index).owner;
        const bool trusted = !rewritten && !owner.empty() && !owner.starts_with("kotlin") &&
                             !owner.starts_with("java/lang/") && owner != body.file().name;
        if (!trusted) counting[index] = std::max(counting[index], Counting::doubtful);
        // The tests of `?.`, and the last of an exhaustive `when`, whose `else` throws.
        if (opcode == Opcode::ifnull || opcode == Opcode::ifnonnull ||
            (is_jump(opcode) && body.is(body.index_of(body[index].target()), Opcode::new_))) {
            counting[index] = Counting::loose;
        }
    }
}

}  // namespace

ClassTraits::ClassTraits(const classfile::ClassFile& file)
    : kotlin(has_annotation(file, file.attributes, "Lkotlin/Metadata;")),
      generated(file.access.is_synthetic() || has_annotation(file, file.attributes, "Generated")) {
    // kotlinc gives each inline function a marker variable.
    constexpr std::string_view marker = "$i$f$";
    for (std::uint16_t index = 0; kotlin && index < file.pool.size(); ++index) {
        if (file.pool.tag(index) == classfile::Tag::utf8 && file.pool.utf8(index).starts_with(marker)) {
            inline_functions.push_back(file.pool.utf8(index).substr(marker.size()));
        }
    }
    std::ranges::sort(inline_functions);
}

bool may_be_left_out(const ClassTraits& traits, const classfile::ClassFile& file, const classfile::MethodInfo& method) {
    if (traits.kotlin || traits.generated || method.access.is_synthetic() || method.access.is_bridge()) return true;
    if (method.is_constructor() && method.access.is_private() && method.descriptor == "()V") return true;
    if (file.super_name == "java/lang/Enum" &&
        (method.is_constructor() || method.name == "values" || method.name == "valueOf")) {
        return true;
    }
    // A record's accessors, `toString`, `hashCode` and `equals` are at most this long.
    constexpr std::size_t longest_record_method = 8;
    if (file.super_name == "java/lang/Record" && method.code.bytecode.size() <= longest_record_method) return true;
    return has_annotation(file, method.attributes, "Generated");
}

MethodCounting classify_instructions(const ClassTraits& traits, const dataflow::Body& body) {
    MethodCounting counting{std::vector(body.size(), Counting::counted), find_finally_copies(body)};
    for (const std::vector<Index>& group : counting.finally_copies) {
        for (const Index index : group) counting.instructions[index] = Counting::merged;
    }
    IdiomMarker(body, counting.instructions).mark_all();
    if (traits.kotlin) doubt_kotlin(body, counting.instructions);
    return counting;
}

}  // namespace fika::coverage
