#include "fika/execution/worker/wire.hpp"

namespace fika::worker {

Writer& Writer::texts(const std::vector<std::string>& values) {
    count(values.size());
    for (const std::string& value : values) text(value);
    return *this;
}

Writer& Writer::classes(const Classes& values) {
    count(values.size());
    for (const ClassBytes& value : values) text(value.name).text(value.bytes);
    return *this;
}

Writer& Writer::raw(std::string_view value) {
    bytes_ += value;
    return *this;
}

Writer& Writer::number(std::uint64_t value, unsigned width) {
    while (width-- > 0) bytes_ += static_cast<char>(value >> (8 * width));
    return *this;
}

}  // namespace fika::worker
