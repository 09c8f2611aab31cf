#include "fika/input/archive/jdk_image.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "fika/support/base/byte_reader.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "inflate.hpp"

namespace fika::archive {
namespace {

/// An image has the byte order of the machine that it runs on.
using ImageReader = ByteReader<std::endian::native>;

constexpr std::uint32_t image_magic = 0xCAFEDADA;
constexpr std::uint32_t compressed_magic = 0xCAFEFAFA;
constexpr std::uint32_t hash_multiplier = 0x01000193;

std::uint32_t image_hash(std::string_view name, std::uint32_t seed) {
    for (const char c : name) seed = (seed * hash_multiplier) ^ static_cast<unsigned char>(c);
    return seed & 0x7FFFFFFFU;
}

/// A module is also listed for the mere parents of its packages, such as `javax.annotation`. Up to Java 25 the
/// flags are 1 for those and otherwise 0; later images never have 0, and set a bit for the others.
bool has_resources(std::uint32_t package_flags) { return package_flags == 0 || (package_flags & 4U) != 0; }

}  // namespace

/// The first four members are offsets of strings.
struct JdkImage::Location {
    std::uint64_t module, parent, base, extension, offset, compressed_size, size;
};

JdkImage::JdkImage(Buffer bytes) : bytes_(std::move(bytes)) {
    ImageReader reader(bytes_.view());
    if (reader.u32() != image_magic) throw FormatError("it is not a JDK image for this machine");
    if (const std::uint32_t major = reader.u32() >> 16U; major != 1) {
        throw FormatError(fmt::format("its format version {} is not known", major));
    }
    reader.skip(8);  // flags and resource count
    table_length_ = reader.u32();
    const std::uint32_t locations_size = reader.u32();
    const std::uint32_t strings_size = reader.u32();
    redirects_ = reader.bytes(std::uint64_t{table_length_} * 4);
    offsets_ = reader.bytes(std::uint64_t{table_length_} * 4);
    locations_ = reader.bytes(locations_size);
    strings_ = reader.bytes(strings_size);
    contents_ = reader.rest();
    if (table_length_ == 0) throw FormatError("it holds no classes");
}

JdkImage::Location JdkImage::location_of(std::uint32_t resource) const {
    // Each attribute is a byte of kind and length, then a big-endian value. Kind 0 ends the list.
    std::array<std::uint64_t, 8> values{};
    ImageReader reader(locations_, ImageReader(offsets_, std::uint64_t{resource} * 4).u32());
    for (unsigned head = reader.u8(); head >> 3U != 0; head = reader.u8()) {
        std::uint64_t value = 0;
        for (const char byte : reader.bytes((head & 7U) + 1)) value = value << 8U | static_cast<unsigned char>(byte);
        if (head >> 3U < values.size()) values[head >> 3U] = value;
    }
    return {values[1], values[2], values[3], values[4], values[5], values[6], values[7]};
}

std::string_view JdkImage::string_at(std::uint64_t offset) const {
    const std::string_view rest = ImageReader(strings_, offset).rest();
    return rest.substr(0, rest.find('\0'));
}

JdkImage::NameParts JdkImage::name_parts(std::uint32_t resource) const {
    const Location location = location_of(resource);
    const std::string_view module = string_at(location.module);
    const std::string_view parent = string_at(location.parent);
    const std::string_view extension = string_at(location.extension);
    const auto mark = [](std::string_view part, std::string_view text) { return part.empty() ? part : text; };
    return {mark(module, "/"),    module,   mark(module, "/"), parent, mark(parent, "/"), string_at(location.base),
            mark(extension, "."), extension};
}

std::string JdkImage::name_of(std::uint32_t resource) const {
    std::string name;
    for (const std::string_view part : name_parts(resource)) name += part;
    return name;
}

std::optional<std::uint32_t> JdkImage::find(std::string_view name) const {
    const std::uint64_t bucket = image_hash(name, hash_multiplier) % table_length_;
    // A bucket holds nothing, the complement of a resource's number, or the seed of a second hash.
    const std::uint32_t redirect = ImageReader(redirects_, bucket * 4).u32();
    if (redirect == 0) return std::nullopt;
    const std::uint32_t resource = redirect > INT32_MAX ? ~redirect : image_hash(name, redirect) % table_length_;
    for (const std::string_view part : name_parts(resource)) {
        if (!name.starts_with(part)) return std::nullopt;
        name.remove_prefix(part.size());
    }
    return name.empty() ? std::optional(resource) : std::nullopt;
}

std::vector<std::string_view> JdkImage::modules_of(std::string_view package) const {
    constexpr std::string_view folder = "/packages/";
    std::string name;
    name.reserve(folder.size() + package.size());
    name.append(folder).append(package);
    std::replace(name.begin() + folder.size(), name.end(), '/', '.');
    const auto resource = find(name);
    if (!resource) return {};
    const Location location = location_of(*resource);
    std::vector<std::string_view> modules;
    for (ImageReader pairs(ImageReader(contents_, location.offset).bytes(location.size)); !pairs.at_end();) {
        const std::uint32_t flags = pairs.u32();
        const std::string_view module = string_at(pairs.u32());
        if (has_resources(flags)) modules.push_back(module);
    }
    return modules;
}

std::optional<std::uint32_t> JdkImage::find_class(std::string_view name) const {
    const auto find_in = [&](std::string_view module) {
        return find(std::string("/").append(module).append("/").append(name).append(".class"));
    };
    // Nearly all that are asked for are there, which saves finding the package.
    if (const auto resource = name.starts_with("java/") ? find_in("java.base") : std::nullopt) return resource;
    for (const std::string_view module : modules_of(before_last(name, '/'))) {
        if (const auto resource = find_in(module)) return resource;
    }
    return std::nullopt;
}

Buffer JdkImage::read(std::uint32_t resource, const Limit& limit) const {
    const Location location = location_of(resource);
    if (limit.exceeded_by(location.size)) limit.refuse(location.size, name_of(resource));
    ImageReader reader(contents_, location.offset);
    if (location.compressed_size == 0) return bytes_.slice(reader.bytes(location.size));

    if (reader.u32() != compressed_magic) throw FormatError("a compressed resource is damaged");
    const std::uint64_t compressed_size = reader.u64();
    const std::uint64_t size = reader.u64();
    const std::string_view compressor = string_at(reader.u32());
    reader.skip(5);  // the compressor's settings
    if (compressor != "zip" || size != location.size) {
        throw FormatError("the image was made with `jlink --compress=1`, which is not supported");
    }
    return inflate(reader.bytes(compressed_size), size, Framing::zlib);
}

}  // namespace fika::archive
