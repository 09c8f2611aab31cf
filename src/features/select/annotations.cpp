#include "annotations.hpp"

#include "fika/support/base/error.hpp"
#include "words.hpp"

namespace fika::select {
namespace {

constexpr std::string_view inert_names[] = {"Override",
                                            "Deprecated",
                                            "SuppressWarnings",
                                            "SafeVarargs",
                                            "FunctionalInterface",
                                            "Serial",
                                            "Nullable",
                                            "Nonnull",
                                            "NonNull",
                                            "CheckForNull",
                                            "NullMarked",
                                            "CheckReturnValue",
                                            "Generated",
                                            "ThreadSafe",
                                            "GuardedBy",
                                            "API",
                                            "Beta",
                                            "VisibleForTesting",
                                            "CanIgnoreReturnValue",
                                            "SuppressFBWarnings"};
constexpr std::string_view inert_packages[] = {
    "java/lang/", "kotlin/",     "scala/", "groovy/", "org/checkerframework/", "com/google/errorprone/",
    "net/jcip/",  "org/mockito/"};

constexpr std::string_view wrapper_names[] = {"Transactional", "Cacheable",     "CacheEvict", "CachePut",
                                              "PreAuthorize",  "PostAuthorize", "Secured",    "RolesAllowed",
                                              "Async",         "Retryable",     "Timed",      "Counted"};

}  // namespace

Annotations annotations_of(const program::Class& owner, const classfile::Attributes& attributes) {
    try {
        return classfile::runtime_annotations(owner.file().pool, attributes);
    } catch (const FormatError& error) {
        if (!owner.in_project()) return {};
        throw InputError(std::string(owner.name()) + ".class", error.what(), "Build the project again");
    }
}

Annotations with_meta(const program::Program& program, Annotations annotations) {
    for (std::size_t at = 0; at < annotations.size(); ++at) {
        const std::string_view name = annotations[at].type;
        const program::Class* type = is_inert_annotation(name) ? nullptr : program.find(name);
        if (type == nullptr || find_annotation(annotations, name) != &annotations[at]) continue;
        for (Annotation& meta : annotations_of(*type)) {
            if (!is_inert_annotation(meta.type)) annotations.push_back(std::move(meta));
        }
    }
    return annotations;
}

const Annotation* find_annotation(const Annotations& annotations, std::string_view type) {
    const auto found = std::ranges::find(annotations, type, &Annotation::type);
    return found == annotations.end() ? nullptr : &*found;
}

bool is_inert_annotation(std::string_view name) {
    return starts_with_any(name, inert_packages) || is_one_of(after_last(name, '/'), inert_names);
}

bool is_called_by_annotation(const program::Method& method) {
    return std::ranges::any_of(annotations_of(method), [](const Annotation& annotation) {
        const std::string_view name = after_last(annotation.type, '/');
        if (annotation.on_parameter) return name.starts_with("Observes") || name == "Disposes";
        return !is_inert_annotation(annotation.type) && !is_one_of(name, wrapper_names);
    });
}

std::vector<std::string_view> classes_in_signature(const program::Class& owner, const classfile::Member& member) {
    const classfile::ConstantPool& pool = owner.file().pool;
    std::string_view rest = member.descriptor;
    if (const auto attribute = member.attributes.find(pool, "Signature"); attribute && attribute->size() == 2) {
        const std::uint16_t index = BigEndianReader(*attribute).u16();
        if (pool.tag(index) == classfile::Tag::utf8) rest = pool.utf8(index);
    }
    std::vector<std::string_view> names;
    for (std::size_t at = rest.find_first_of("LT"); at != std::string_view::npos; at = rest.find_first_of("LT")) {
        const std::string_view name = rest.substr(at + 1, rest.find_first_of(";<:", at) - at - 1);
        if (rest[at] == 'L' && !name.empty()) names.push_back(name);
        rest.remove_prefix(at + 1 + name.size());
    }
    return names;
}

std::vector<const program::Class*> lineage_of(const program::Program& program, const program::Class& type) {
    const program::Lineage& lineage = program.lineage(type);
    std::vector<const program::Class*> all = lineage.classes;
    all.insert(all.end(), lineage.interfaces.begin(), lineage.interfaces.end());
    return all;
}

}  // namespace fika::select
