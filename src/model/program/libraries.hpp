#pragma once

#include <atomic>
#include <mutex>

#include "fika/model/program/program.hpp"

namespace fika::program {

/// The classes that load on demand: listed up front, and each parsed once, when any view first asks for it.
class Program::Libraries {
public:
    Libraries(std::optional<archive::Jdk> jdk, const IdVector<ArtifactId, Artifact>& artifacts, const Context& context);

    /// Call these before any look-up.
    void reserve(std::size_t count);
    void add(const archive::ClassEntry& entry, const archive::Container& container, ArtifactId artifact);
    void seal();

    [[nodiscard]] const std::optional<archive::Jdk>& jdk() const { return jdk_; }
    [[nodiscard]] bool jdk_has_package(std::string_view package) const;
    [[nodiscard]] Provenance provenance(std::string_view name, const Ranks& ranks) const;
    [[nodiscard]] const Class* find(std::string_view name, const Ranks& ranks) const;
    [[nodiscard]] std::vector<std::string_view> dependency_class_names(const Ranks& ranks) const;
    [[nodiscard]] std::size_t loaded_count() const;

private:
    /// A class in a jar or folder. It has no artifact if the jar is the JDK's.
    struct Listed {
        archive::ClassEntry entry;
        const archive::Container* container;
        ArtifactId artifact;
        Id<Listed> next;  ///< Another class of the same name.
    };

    struct Slot {
        std::atomic<bool> tried = false;
        const Class* loaded = nullptr;
    };

    [[nodiscard]] std::optional<std::uint32_t> position_of(std::string_view name, std::uint32_t hash) const;
    /// Slots are numbered through the listed classes, and on through the resources of the JDK's image.
    [[nodiscard]] std::optional<std::size_t> slot_of(std::string_view name, const Ranks& ranks) const;
    /// Of the listed classes with this name, the first on the class path that is not in `except`.
    [[nodiscard]] Id<Listed> first_listed(std::string_view name, const Ranks& ranks, ArtifactId except = {}) const;
    [[nodiscard]] Origin origin_of(ArtifactId artifact) const;
    [[nodiscard]] std::unique_ptr<Class> load(std::size_t slot, std::string_view name) const;

    std::optional<archive::Jdk> jdk_;
    const IdVector<ArtifactId, Artifact>& artifacts_;
    const Context& context_;
    std::vector<Listed> listed_;
    PositionTable positions_;
    HashSet<std::string_view> jdk_jar_packages_;

    mutable std::vector<Slot> slots_;
    mutable std::mutex mutex_;
    mutable std::vector<std::unique_ptr<Class>> loaded_;
};

}  // namespace fika::program
