#include "fika/synthesis/construction/makers.hpp"

#include "fika/model/frameworks/names.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/construction/jdk_makers.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::construction {
namespace {

using program::Class;
using program::Origin;

/// Of a larger library, only the package of the wanted type is looked into.
constexpr std::size_t largest_library = 1500;

}  // namespace

Makers::Makers(const sequence::Types& types, Actions& actions) : types_(types), actions_(actions) {
    const program::Program& program = types.program();
    add_jdk_makers();
    for (const Class* type : program.classes()) {
        add_class(*type);
        const classfile::ConstantPool& pool = type->file().pool;
        for (std::uint16_t index = 1; index < pool.size(); ++index) {
            if (pool.tag(index) != classfile::Tag::class_) continue;
            const std::string_view name = pool.class_name(index);
            if (name.starts_with("java/") || program.provenance(name).origin != Origin::dependency) continue;
            if (const Class* used = program.find(name)) add_class(*used);
        }
    }
    library_classes_.resize(program.artifact_count());
    for (const std::string_view name : program.dependency_class_names()) {
        if (const program::ArtifactId artifact = program.provenance(name).artifact) {
            library_classes_[artifact.index()].push_back(name);
        }
    }
}

void Makers::add(const Source& source, std::string_view result, bool is_direct) {
    const Class* made = types_.find(result);
    if (made == nullptr) return;
    const bool by_jdk = source.owner->origin() == Origin::platform;
    const program::Lineage& lineage = types_.program().lineage(*made);
    for (const auto* group : {&lineage.classes, &lineage.interfaces}) {
        for (const Class* above : *group) {
            if (above != made && above->name() == "java/lang/Object") continue;
            Tier tier = !is_direct ? getter : above == made ? exact : of_subtype;
            // A test takes the JDK's own list or stream, long before one of the project's many.
            if (above->origin() == Origin::platform && !by_jdk) {
                if (!source.owner->in_project() || (!is_direct && made->name().starts_with("java/"))) continue;
                tier = getter;
            }
            ways_[above].tiers[tier].push_back(source);
        }
    }
}

void Makers::add_class(const Class& type) {
    if (!added_.insert(&type).second || (means(type.name(), frameworks::Meaning::test_library) && !type.in_project()))
        return;
    const std::string own = sequence::descriptor_of(type.name());
    const bool in_jdk = type.origin() == Origin::platform;
    const auto is_hidden = [&](classfile::Access access) {
        return access.is_private() || access.is_synthetic() || (!type.in_project() && !access.is_public());
    };
    const bool is_factory = type.name().ends_with("Builder") || type.name().ends_with("Factory");
    for (const program::Method& method : type.methods()) {
        const std::string_view result = method.info->is_constructor() ? own : after_last(method.descriptor(), ')');
        if (is_hidden(method.access()) || (in_jdk && !method.info->is_constructor())) continue;
        if (method.info->is_constructor() && type.access().is_abstract()) continue;
        // What returns its own receiver makes nothing.
        if (method.is_virtual() && (result == own || result == sequence::object_type)) continue;
        add({&type, &method, nullptr}, result, !method.is_virtual() || (is_factory && !result.ends_with("Builder;")));
    }
    for (const classfile::FieldInfo& field : type.file().fields) {
        if (field.access.is_static() && !is_hidden(field.access)) add({&type, nullptr, &field}, field.descriptor, true);
    }
    if (type.access().is_abstract() || in_jdk) return;
    const program::Lineage& lineage = types_.program().lineage(type);
    for (const auto* group : {&lineage.classes, &lineage.interfaces}) {
        for (const Class* above : *group) ways_[above].subtypes.push_back(&type);
    }
}

void Makers::add_jdk_makers() {
    for (const JdkMaker& maker : jdk_makers()) {
        const Class* owner = types_.program().find(maker.owner);
        if (owner == nullptr) continue;
        for (const program::Method& method : owner->methods()) {
            if (!maker.member.starts_with(method.name()) || !contains(maker.member, "(") ||
                !method.descriptor().starts_with(maker.member.substr(method.name().size()))) {
                continue;
            }
            Action* action = actions_.of(method);
            if (action == nullptr) continue;
            action->samples = maker.samples;
            add({owner, &method, nullptr}, action->signature.result.erasure(), true);
        }
        for (const classfile::FieldInfo& field : owner->file().fields) {
            if (field.name == maker.member) add({owner, nullptr, &field}, field.descriptor, true);
        }
    }
}

void Makers::add_library_of(const Class& type) {
    add_class(type);
    std::vector<std::string_view>& names = library_classes_[type.artifact().index()];
    const bool whole = names.size() <= largest_library;
    for (const std::string_view name : names) {
        if (!whole && before_last(name, '/') != type.package()) continue;
        const Class* other = types_.program().find(name);
        if (other != nullptr && other->access().is_public()) add_class(*other);
    }
    if (whole) names.clear();
}

const Makers::Ways& Makers::ways_to(const Class& type) {
    if (ways_[&type].complete) return ways_[&type];
    if (type.origin() == Origin::dependency) add_library_of(type);
    const bool is_open = type.access().is_enum() || is_plain_data_in_jdk(type.name());
    const bool is_listed = !ways_[&type].tiers[exact].empty() && !type.access().is_enum();
    if (type.origin() == Origin::platform && is_open && !is_listed) add_class(type);
    ways_[&type].complete = true;
    return ways_[&type];
}

std::span<const Class* const> Makers::subtypes(const Class& type) { return ways_to(type).subtypes; }

Action* Makers::action_of(const Source& source) {
    return source.method != nullptr ? actions_.of(*source.method) : actions_.of(*source.owner, *source.field);
}

}  // namespace fika::construction
