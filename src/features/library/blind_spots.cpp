#include "fika/features/library/blind_spots.hpp"

namespace fika::library {

bool BlindSpots::empty() const {
    return reflection.empty() && broken_references.empty() && jdk_services.empty() && jdk_entries.empty() &&
           native_methods.empty() && unreadable_methods.empty() && !no_class_path && !no_jdk;
}

}  // namespace fika::library
