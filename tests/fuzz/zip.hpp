#pragma once

#include <tuple>

#include "fika/input/archive/class_root.hpp"
#include "fika/support/base/error.hpp"

namespace fika::fuzz {

/// Reads every entry and every nested archive. Throws InputError for a bad archive; any other outcome is a bug.
inline void read_whole_zip(Buffer bytes) {
    Limits limits;
    limits.class_size.value = limits.nested_jar_size.value = limits.source_size.value = Limits::mebibyte;
    archive::Opener opener(limits);
    const archive::SharedContainer zip = opener.open_zip(std::move(bytes), "input.jar");
    for (const archive::Entry& entry : zip->entries()) {
        try {
            std::ignore = zip->read(entry, limits.class_size);
        } catch (const FormatError&) {
            continue;  // One bad entry leaves the others readable.
        }
    }
    const Context context{limits, Workers(1)};
    const archive::Application application = unpack_application(zip, opener, context);
    for (const auto* roots : {&application.own, &application.libraries}) {
        for (const archive::ClassRoot& root : *roots) list_classes(root, 17, limits);
    }
}

}  // namespace fika::fuzz
