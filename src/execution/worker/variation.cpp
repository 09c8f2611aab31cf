#include "variation.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include <fmt/core.h>

namespace fika::worker {
namespace {

struct Region {
    std::string_view language;
    std::string_view country;
    std::string_view zone;
    std::string_view encoding;
};

/// The first two are never on the same day, and between them change digits, letter case, separators and weeks.
constexpr std::array<Region, 5> regions{{
    {"tr", "TR", "Pacific/Kiritimati", "ISO-8859-1"},
    {"ar", "EG", "Pacific/Pago_Pago", "US-ASCII"},
    {"en", "US", "America/St_Johns", "UTF-8"},
    {"de", "DE", "Europe/Berlin", "ISO-8859-15"},
    {"en", "GB", "UTC", "UTF-8"},
}};

}  // namespace

void vary(process::Command& command, sandbox::Sandbox& sandbox, Variation variation) {
    using namespace std::chrono;
    if (variation == Variation::none) return;
    const unsigned number = static_cast<unsigned>(variation) - static_cast<unsigned>(Variation::plain);
    // Of two equal options, the later counts.
    const auto add = [&](std::string flag) {
        command.argv.insert(std::ranges::find(command.argv, "-cp"), std::move(flag));
    };
    add(fmt::format("-Dfika.variation={}", number));
    if (number == 0) return;

    const Region& region = regions[(number - 1) % regions.size()];
    add(fmt::format("-Duser.language={}", region.language));
    add(fmt::format("-Duser.country={}", region.country));
    add(fmt::format("-Duser.timezone={}", region.zone));
    add(fmt::format("-Dfile.encoding={}", region.encoding));
    add(fmt::format("-XX:ActiveProcessorCount={}", 1 + number % 3));

    // Each step changes every field of a date and a time, and seven of them pass through every day of the week.
    constexpr milliseconds step = days(400) + 5h + 7min + 11s;
    add(fmt::format("-Dfika.clock.shift={}", (step * (1 + (number - 1) % 16)).count()));
    add(fmt::format("-Dfika.clock.tick={}", number % 2 == 1 ? 1009 : 0));

    const std::string name = "user" + std::string(number % 16, 'x');
    const Path folder = sandbox.scratch / name / "tmp";
    std::error_code ignored;
    create_directories(folder, ignored);
    add("-Duser.name=" + name);
    add("-Duser.home=" + folder.parent_path().native());
    add("-Djava.io.tmpdir=" + folder.native());
    command.environment["USER"] = name;
    if (number % 2 == 0) command.environment["CI"] = "true";
    command.environment["PATH"] = command.environment["PATH"].value_or("") + ':' + folder.native();
    // A name that is an address resolves without a line in /etc/hosts.
    sandbox.host_name = fmt::format("127.0.0.{}", 2 + number % 200);
}

}  // namespace fika::worker
