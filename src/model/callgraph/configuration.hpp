#pragma once

#include "managed_classes.hpp"
#include "resources.hpp"

namespace fika::callgraph {

/// Starts the classes that files name: the project's own settings and descriptors, the registries and service files
/// that libraries bring, and the resources that reached code asks for.
class Configuration {
public:
    Configuration(const program::Program& view, const Resources& resources, DependencyGraph& graph,
                  ManagedClasses& managed)
        : program_(view), resources_(resources), graph_(graph), managed_(managed) {}

    /// Those that are read although no code in sight asks for them.
    void read_unasked();

    void note(const program::Method& method, const MethodSummary& summary);
    /// Reads the resources that the noted methods name.
    void apply();

    [[nodiscard]] bool has_unreadable_file() const { return has_unreadable_file_; }

private:
    struct Request {
        const program::Method* method;
        classfile::Offset offset;
        const Resource* resource;
    };

    std::vector<std::string> words_in(const Resource& resource);
    DependencyEdge enter(const Resource& resource, EdgeKind kind);
    [[nodiscard]] bool is_loaded_from_outside(std::string_view service) const;
    void read_own(const Resource& resource);
    void read_build_file(const Resource& resource);
    void read_registry(const DependencyEdge& from, const Resource& resource);
    void read_manifest(const Resource& resource);

    const program::Program& program_;
    const Resources& resources_;
    DependencyGraph& graph_;
    ManagedClasses& managed_;
    std::vector<Request> requests_;
    HashMap<const Resource*, NodeId> groups_;
    bool has_unreadable_file_ = false;
};

}  // namespace fika::callgraph
