#include "fika/evidence/findings/fingerprint.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/model/program/module_of.hpp"
#include "fika/model/program/signature.hpp"
#include "fika/model/sourcemap/class_names.hpp"
#include "fika/model/sourcemap/inlined_code.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"

namespace fika::findings {
namespace {

/// Names classes and methods by what the source says, leaving out what a compiler adds.
class StableNames {
public:
    StableNames(const callgraph::CallGraph& graph, const program::Program& view) : graph_(graph), program_(view) {}

    /// Constructors count as one: they share field initialisers, and compilers give them hidden parameters.
    [[nodiscard]] std::string caller(const program::Method& method) const {
        const std::string name = scope(*method.owner) + '.' + std::string(method.name());
        return method.name().starts_with('<') ? name : name + parameters(method.descriptor());
    }

    [[nodiscard]] std::string target(const reach::Site& site) const {
        return plain(class_used_for(site)) + '.' + std::string(site.target.name) + parameters(site.target.descriptor);
    }

private:
    static std::string plain(std::string_view name) { return replaced(replaced(name, '/', '.'), '$', '.'); }

    [[nodiscard]] std::string scope(const program::Class& type) const {
        const program::Class* outer = source::outer_class(program_, type);
        if (outer == nullptr) return plain(type.name());
        const std::string name(source::instantiated_name(type));
        if (!source::is_local(type)) return scope(*outer) + '.' + name;
        const program::Method* home = declaring_method(type, *outer);
        return (home != nullptr ? caller(*home) : scope(*outer)) + ".{" + name + '}';
    }

    /// Null in an initialiser or constructor, which compilers record in different ways.
    [[nodiscard]] const program::Method* declaring_method(const program::Class& type,
                                                          const program::Class& outer) const {
        const classfile::MemberRef& recorded = type.file().enclosing_method;
        const program::Method* method = outer.find_method({recorded.name, recorded.descriptor});
        if (method == nullptr) return nullptr;
        // Inside a lambda, some compilers record its body and others the method that holds it.
        if (const auto holders = graph_.holders(method->id); !holders.empty()) method = &program_[holders.front()];
        return method->name().starts_with('<') ? nullptr : method;
    }

    [[nodiscard]] std::string parameters(std::string_view descriptor) const {
        return program::parameter_list(descriptor, [&](std::string_view name) { return type_name(name); });
    }

    /// Not `scope`, which would never end for a local class that is a parameter of its own method.
    [[nodiscard]] std::string type_name(std::string_view name) const {
        const program::Class* type = program_.find_in_project(name);
        const program::Class* outer = type != nullptr ? source::outer_class(program_, *type) : nullptr;
        if (outer == nullptr) return plain(name);
        return type_name(outer->name()) + '.' + std::string(source::instantiated_name(*type));
    }

    /// The library class through which the project gets at the target. For an inherited method that is the one that
    /// the project extends, since the next version of the library may declare the method further up.
    [[nodiscard]] std::string_view class_used_for(const reach::Site& site) const {
        const auto uses = graph_.outward_uses(program_[site.at().method].owner->id());
        const auto use = std::ranges::lower_bound(uses, site.at(), {}, &callgraph::Use::at);
        if (use == uses.end() || use->at != site.at() || use->symbol == nullptr) return site.target.owner;
        const program::Class* heir = program_.find_in_project(use->symbol->named.owner);
        const program::Class* declarer = heir != nullptr ? program_.find(site.target.owner) : nullptr;
        if (declarer == nullptr) return site.target.owner;
        const program::Lineage& lineage = program_.lineage(*heir);
        for (const auto* supertypes : {&lineage.classes, &lineage.interfaces}) {
            for (const program::Class* type : *supertypes) {
                if (!type->in_project() && program_.lineage(*type).includes(*declarer)) return type->name();
            }
        }
        return site.target.owner;
    }

    const callgraph::CallGraph& graph_;
    const program::Program& program_;
};

/// A name in a class file may hold what JSON cannot, and a fingerprint must read back as it was written.
std::string as_unicode(std::string text) {
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t length = utf8_sequence_length(std::string_view(text).substr(at));
        if (length == 0) text[at] = '?';
        at += std::max<std::size_t>(length, 1);
    }
    return text;
}

/// Stored baselines know a call in a default argument by the method that Kotlin makes for it.
const program::Method& compiled_caller(const callgraph::CallGraph& graph, const reach::Site& site) {
    const auto holders = graph.holders(site.at().method);
    const bool is_default = !holders.empty() && graph.program()[holders.front()].name().ends_with("$default");
    return graph.program()[is_default ? holders.front() : site.caller()];
}

}  // namespace

Fingerprints fingerprint_sites(const callgraph::CallGraph& graph, const reach::Sites& sites, const Workers& workers) {
    Fingerprints fingerprints(sites.size());
    workers.for_each(sites.size(), [&](std::size_t at) {
        const reach::Site& site = sites[reach::SiteId(at)];
        const program::Program& program = graph.program();
        // Code in a class that Kotlin regenerated is named like that of any anonymous class.
        const program::Method& code = program[site.at().method];
        const program::Method& caller = source::is_regenerated(*code.owner) ? code : compiled_caller(graph, site);
        const StableNames names(graph, program.from(*caller.owner));
        fingerprints[reach::SiteId(at)] = {as_unicode(names.caller(caller)), as_unicode(names.target(site)),
                                           std::string(qualifier_of(program, *caller.owner))};
    });
    return fingerprints;
}

IdVector<reach::SiteId, std::string> digests(const Fingerprints& fingerprints) {
    IdVector<reach::SiteId, std::string> result;
    HashMap<std::uint64_t, unsigned> seen;
    for (const Fingerprint& fingerprint : fingerprints) {
        const std::string module = fingerprint.module.empty() ? "" : '\n' + fingerprint.module;
        const std::uint64_t hash = stable_hash(fingerprint.caller + '\n' + fingerprint.target + module);
        result.add(fmt::format("{:016x}:{}", hash, ++seen[hash]));
    }
    return result;
}

}  // namespace fika::findings
