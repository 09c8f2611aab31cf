// Usage: parse-classes (JAR | CLASS-FOLDER | JDK-HOME)...
// Reads every part of every class, names those that fail, and exits 1 if any did.

#include <atomic>

#include <fmt/core.h>

#include "fika/input/archive/jdk.hpp"
#include "fika/support/base/context.hpp"
#include "fuzz/class_file.hpp"

namespace fika {
namespace {

class Census {
public:
    void add(const Path& path) {
        archive::Opener opener(context_.limits);
        if (!is_file(path / "bin/java")) return add(*opener.open(path));
        const archive::Jdk jdk = open_jdk(path, opener);
        if (jdk.image) add(*jdk.image);
        for (const archive::ClassRoot& jar : jdk.jars) add(*jar.container);
    }

    [[nodiscard]] int report() const {
        const std::vector<Diagnostic> faults = context_.diagnostics.sorted();
        for (const Diagnostic& fault : faults) fmt::print("{}: {}\n", fault.location, fault.message);
        fmt::print("{} parsed, {} failed\n", parsed_.load(), faults.size());
        return faults.empty() && parsed_ > 0 ? 0 : 1;
    }

private:
    void add(const archive::Container& container) {
        context_.workers.for_each(container.entries().size(), [&](std::size_t index) {
            const archive::Entry& entry = container.entries()[index];
            add(container.location_of(entry), [&] { return container.read(entry, context_.limits.class_size); });
        });
    }

    void add(const archive::JdkImage& image) {
        context_.workers.for_each(image.size(), [&](std::size_t index) {
            const auto resource = static_cast<std::uint32_t>(index);
            add(image.name_of(resource), [&] { return image.read(resource, context_.limits.class_size); });
        });
    }

    template <typename Read>
    void add(const std::string& name, const Read& read) try {
        if (!name.ends_with(".class")) return;
        fuzz::read_whole_class(read());
        ++parsed_;
    } catch (const FormatError& error) {
        context_.diagnostics.add("unreadable-class", name, error.what());
    }

    Context context_;
    std::atomic<std::size_t> parsed_ = 0;
};

}  // namespace
}  // namespace fika

int main(int count, char** arguments) try {
    fika::Census census;
    for (const char* path : std::span(arguments, count).subspan(1)) census.add(path);
    return census.report();
} catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
}
