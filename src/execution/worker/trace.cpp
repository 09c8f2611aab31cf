#include <bit>

#include "fika/execution/worker/probes.hpp"
#include "fika/execution/worker/wire.hpp"

namespace fika::worker {
namespace {

Trace::Operand read_operand(Reader& reader) {
    switch (reader.u8()) {
        case 0: return static_cast<std::int64_t>(reader.u64());
        case 1: return std::bit_cast<double>(reader.u64());
        default: return reader.text();
    }
}

}  // namespace

Trace Trace::read(Reader& reader) {
    return {reader.list([](Reader& in) {
                return Hit{ProbeId(in.u32()), std::bit_cast<float>(in.u32())};
            }),
            reader.list([](Reader& in) {
                return Comparison{ProbeId(in.u32()), read_operand(in), read_operand(in)};
            })};
}

}  // namespace fika::worker
