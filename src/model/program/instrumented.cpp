#include "instrumented.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/input/classfile/class_id.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::program {
namespace {

/// An instrumented class asks for its probes by the checksum of the original.
bool has_constant(const classfile::ConstantPool& pool, std::uint64_t value) {
    for (std::size_t at = 1; at < pool.size(); ++at) {
        const auto index = static_cast<std::uint16_t>(at);
        if (pool.tag(index) == classfile::Tag::long_ && pool.number_bits(index) == value) return true;
    }
    return false;
}

}  // namespace

bool is_instrumented(const classfile::ClassFile& file) {
    // An interface whose only code is its initialiser gets no method to fetch the probes.
    if (file.access.is_interface() && contains(file.bytes.view(), "org/jacoco/agent/rt/internal")) return true;
    return std::ranges::count(file.methods, "$jacocoInit", &classfile::MethodInfo::name) > 0;
}

classfile::ClassFile original_of(const classfile::ClassFile& instrumented, const archive::Container& container,
                                 const Limits& limits) {
    const Path originals = resolved(container.location()).parent_path() / "generated-classes/jacoco";
    const Path file = originals / fmt::format("{}.class", instrumented.name);
    if (!contains(instrumented.name, ".") && lies_in(file, originals) && is_file(file)) {
        Buffer bytes = read_file(file, limits.class_size);
        if (has_constant(instrumented.pool, classfile::class_id(bytes.view())))
            return classfile::parse(std::move(bytes));
    }
    throw InputError(
        container.location(),
        fmt::format("JaCoCo has instrumented {} in it, and the original is not in generated-classes/jacoco "
                    "beside it",
                    replaced(instrumented.name, '/', '.')),
        "Name the classes as they were compiled, or compile them again without JaCoCo's `instrument`");
}

}  // namespace fika::program
