#include "serialised.hpp"

#include <algorithm>
#include <map>

#include "conversions.hpp"
#include "fika/model/program/resolution.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::upgrade {
namespace {

using classfile::MemberRef;
using program::Class;
using program::Method;

struct StreamUse {
    bool writes = false;
    bool reads = false;
};

/// Tells the calls that write or read an object: the JDK's, and helpers that lead to those within a few calls.
class StreamCalls {
public:
    explicit StreamCalls(const CodeInUse& code) : code_(code) {}

    StreamUse of(const Method& caller, const classfile::Instruction& instruction, unsigned depth = 3) {
        if (!is_method_call(instruction.opcode)) return {};
        const MemberRef called = caller.owner->file().pool.member(instruction.pool_index());
        const bool takes_object = contains(called.descriptor, "Ljava/lang/Object;");
        if (!takes_object && !contains(called.descriptor, serializable)) return {};
        if (called.owner.starts_with("java/") && !called.owner.starts_with("java/io/Object")) return {};
        const Method* target = resolve_method(code_.program, called).member;
        if (target == nullptr) return {};
        if (target->owner->name().starts_with("java/io/Object"))
            return {called.name.starts_with("write"), called.name.starts_with("read")};
        if (depth == 0 || !code_.has(*target)) return {};
        if (const StreamUse* known = lookup(known_, std::pair(target, depth))) return *known;
        StreamUse all;
        for (const classfile::Instruction& inner : target->code().instructions()) {
            const StreamUse one = of(*target, inner, depth - 1);
            all = {all.writes || one.writes, all.reads || one.reads};
        }
        return known_[{target, depth}] = all;
    }

private:
    const CodeInUse& code_;
    std::map<std::pair<const Method*, unsigned>, StreamUse> known_;
};

class SerialisedFinder {
public:
    explicit SerialisedFinder(const CodeInUse& code) : code_(code), calls_(code) {}

    Serialised find() {
        for (const Class* type : code_.project) {
            // Exceptions and enums are serialisable whether or not anyone means to serialise them.
            if (inherits(code_.program, *type, serializable) &&
                !inherits(code_.program, *type, "java/lang/Throwable") && !type->access().is_enum() &&
                !type->access().is_abstract()) {
                add(type->name(), Evidence::declared, code_.use(*type));
            }
            for (const Method& method : type->methods()) scan(method);
        }
        if (writes_unknown_) add_contained();
        std::ranges::stable_sort(found_.classes, {}, &SerialisedClass::evidence);
        return std::move(found_);
    }

private:
    using Evidence = SerialisedClass::Evidence;

    void add(std::string_view name, Evidence evidence, const Use& use) {
        if (!name.starts_with("java/")) found_.classes.push_back({name, evidence, use});
    }

    /// The JVM refuses such code with either version.
    static std::vector<Conversion> conversions_in(const Method& method) try {
        return find_conversions(method);
    } catch (const FormatError&) {
        return {};
    }

    void scan(const Method& method) {
        HashSet<classfile::Offset> writes;
        HashSet<classfile::Offset> after_reads;
        bool takes_serializable = false;
        for (const classfile::Instruction& instruction : method.code().instructions()) {
            if (!is_method_call(instruction.opcode)) continue;
            const StreamUse use = calls_.of(method, instruction);
            if (use.writes) writes.insert(instruction.offset);
            if (use.reads) after_reads.insert(instruction.next);
            takes_serializable =
                takes_serializable ||
                contains(method.owner->file().pool.member(instruction.pool_index()).descriptor, serializable);
        }
        found_.reads_streams = found_.reads_streams || (!after_reads.empty() && writes.empty());
        if (writes.empty() && after_reads.empty() && !takes_serializable) return;
        for (const Conversion& one : conversions_in(method)) {
            const Use use = code_.use(method, one.instruction.offset);
            const bool is_any = one.expected == "java/lang/Object" || one.expected == serializable;
            if (one.check == Conversion::Check::cast && after_reads.contains(one.instruction.offset)) {
                add(one.expected, Evidence::written, use);
            } else if (is_any && !one.is_receiver && writes.contains(one.instruction.offset)) {
                add(one.actual, Evidence::written, use);
                writes_unknown_ = writes_unknown_ || has_unknown_contents(one.actual, method);
            } else if (one.expected == serializable) {
                add(one.actual, Evidence::declared, use);
            }
        }
    }

    /// The parameter of a helper is known where the helper is called.
    [[nodiscard]] bool has_unknown_contents(std::string_view name, const Method& method) const {
        if (name == "java/lang/Object" || name == serializable)
            return !contains(before_last(method.descriptor(), ')'), name);
        if (name.starts_with("java/")) return name.starts_with("java/util/");
        const Class* type = code_.program.find(name);
        return type != nullptr && std::ranges::any_of(type->file().fields, [&](const classfile::FieldInfo& field) {
                   const bool is_raw = contains(field.descriptor, "Ljava/util/") &&
                                       !field.attributes.find(type->file().pool, "Signature");
                   return !field.access.is_static() && (is_raw || field.descriptor.ends_with("Ljava/lang/Object;"));
               });
    }

    void add_contained() {
        for (const Class* type : code_.project) {
            for (const Method& method : type->methods()) {
                for (const Conversion& one : conversions_in(method)) {
                    if (one.expected == "java/lang/Object" && !one.is_receiver)
                        add(one.actual, Evidence::contained, code_.use(method, one.instruction.offset));
                }
            }
        }
    }

    const CodeInUse& code_;
    StreamCalls calls_;
    Serialised found_;
    bool writes_unknown_ = false;
};

}  // namespace

Serialised find_serialised(const CodeInUse& code) { return SerialisedFinder(code).find(); }

}  // namespace fika::upgrade
