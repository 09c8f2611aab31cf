#include "fika/model/frameworks/declared_methods.hpp"

#include <algorithm>

#include "fika/model/program/resolution.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::frameworks {
namespace {

using program::Class;
using program::Method;

/// The first of the annotations, or of those that they are composed of, that has this meaning.
std::string_view annotation_that(Meaning meaning, const program::Program& view, const Class& owner,
                                 const classfile::Attributes& attributes) {
    for (const Annotation& one : with_meta(view, annotations_of(owner.file(), attributes))) {
        if (!one.on_parameter && means(one.type, meaning)) return one.type;
    }
    return {};
}

bool is_base_of_proxies(std::string_view name) {
    return means(name, Meaning::proxy_base) || (means(name, Meaning::repository) && name.ends_with("Repository"));
}

/// What the `<mapper>` element of an XML file has as its namespace.
std::string_view mapper_namespace(std::string_view xml) {
    for (std::size_t at = xml.find("<mapper"); at != std::string_view::npos; at = xml.find("<mapper", at + 1)) {
        const std::string_view tag = xml.substr(at, xml.find('>', at) - at);
        const std::size_t quote = tag.find_first_of("\"'", tag.find("namespace"));
        if (quote != std::string_view::npos)
            return trim(tag.substr(quote + 1, tag.find(tag[quote], quote + 1) - quote - 1));
    }
    return {};
}

void add_scanned_packages(const Class& type, const Annotation& scan, std::vector<std::string>& packages) {
    const std::size_t before = packages.size();
    for (const Annotation::Value& value : scan.values) {
        if (value.element == "basePackageClasses") packages.emplace_back(before_last(value.text.substr(1), '/'));
        if (value.element != "value" && value.element != "basePackages") continue;
        for (const std::string_view name : split(value.text, ',')) packages.push_back(replaced(trim(name), '.', '/'));
    }
    if (packages.size() == before) packages.emplace_back(type.package());
}

/// In a pattern like `com/shop/**/mapper`, a star is taken for any text.
bool lies_in(std::string_view name, std::string_view pattern) {
    const std::string whole = std::string(pattern) + '/';
    std::size_t at = 0;
    for (const std::string_view piece : split(whole, '*')) {
        const std::size_t found = name.find(piece, at);
        if (found == std::string_view::npos || (piece.data() == whole.data() && found != 0)) return false;
        at = found + piece.size() - (piece.ends_with('/') ? 1 : 0);
    }
    return true;
}

}  // namespace

std::string_view DeclaredMethods::framework_of(const program::Program& view, const classfile::MemberRef& called) const {
    const Class* named = view.find_in_project(called.owner);
    if (named == nullptr || !named->access().is_abstract() || named->access().is_annotation()) return {};
    const Method* declared = resolve_method(view, called).member;
    if (declared == nullptr || !declared->access().is_abstract() || !declared->owner->in_project() ||
        program::is_method_of_object(declared->selector()))
        return {};
    const Class& owner = *declared->owner;
    const auto annotated = [&](Meaning meaning) {
        return annotation_that(meaning, program_.from(owner), owner, declared->info->attributes);
    };
    // A class of the project that implements such an interface is a fallback or a second implementation.
    std::string_view framework = framework_of(owner);
    if (framework.empty()) framework = annotated(Meaning::proxy_method);
    if (!framework.empty()) return has_fragment(*named, *declared) ? std::string_view() : framework;

    if (!owner.access().is_interface() || is_implemented(*declared)) return {};
    for (const Class* type : subtypes_.below(named->name())) {
        if (!type->access().is_interface()) continue;
        if (const std::string_view found = framework_of(*type); !found.empty()) return found;
        if (is_mapper(*type)) return names_with(Meaning::runs_mappers).front();
    }
    return annotated(Meaning::client_or_server);
}

/// The nearest supertype or annotation by which a framework knows the type.
std::string_view DeclaredMethods::framework_of(const Class& type) const {
    if (!type.access().is_interface()) return {};
    const program::Program& view = program_.from(type);
    const program::Lineage& lineage = view.lineage(type);
    for (const Class* above : lineage.interfaces) {
        if (!above->in_project() && is_base_of_proxies(above->name())) return above->name();
    }
    const auto missing = std::ranges::find_if(lineage.missing_interfaces, is_base_of_proxies);
    if (missing != lineage.missing_interfaces.end()) return *missing;
    return annotation_that(Meaning::proxy_type, view, type, type.file().attributes);
}

bool DeclaredMethods::is_implemented(const Method& declared) const {
    return std::ranges::any_of(subtypes_.below(declared.owner->name()), [&](const Class* type) {
        const Method* selected = select_method(program_.from(*type), *type, declared.selector());
        return !type->is_test() && selected != nullptr && selected->owner->in_project() &&
               !selected->access().is_abstract() && !selected->access().is_bridge();
    });
}

/// Spring Data leaves a method to a class that is named after the repository, or after one of its interfaces.
bool DeclaredMethods::has_fragment(const Class& type, const Method& declared) const {
    const auto implements = [&](const Class* repository) {
        const Class* fragment = program_.from(type).find_in_project(std::string(repository->name()) + "Impl");
        const Method* method = fragment != nullptr ? fragment->find_method(declared.selector()) : nullptr;
        return method != nullptr && is_base_of_proxies(framework_of(*repository));
    };
    return implements(&type) || implements(declared.owner);
}

bool DeclaredMethods::is_mapper(const Class& type) const {
    const Mappers& mappers = mappers_.get([&] {
        Mappers found;
        for (std::size_t at = 0; at < program_.artifact_count(); ++at) {
            const program::Artifact& artifact = program_[program::ArtifactId(at)];
            if (artifact.origin == program::Origin::project) add_xml_mappers(artifact.root, found);
        }
        for (const Class* one : program_.classes()) {
            for (const Annotation& annotation : annotations_of(one->file(), one->file().attributes)) {
                if (means(annotation.type, Meaning::scans_mappers))
                    add_scanned_packages(*one, annotation, found.packages);
            }
        }
        return found;
    });
    const auto holds_it = [&](const std::string& package) { return lies_in(type.name(), package); };
    return mappers.names.contains(replaced(type.name(), '/', '.')) || std::ranges::any_of(mappers.packages, holds_it);
}

void DeclaredMethods::add_xml_mappers(const archive::ClassRoot& root, Mappers& mappers) const {
    for (const archive::Entry& entry : root.container->entries()) {
        if (!entry.name.starts_with(root.prefix) || !entry.name.ends_with(".xml")) continue;
        try {
            mappers.names.emplace(mapper_namespace(root.container->read(entry, limits_.xml_size).view()));
        } catch (const FormatError&) {
            // MyBatis could not read it either.
            continue;
        }
    }
}

}  // namespace fika::frameworks
