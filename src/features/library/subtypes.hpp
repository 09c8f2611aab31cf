#pragma once

#include <span>
#include <vector>

#include "fika/model/program/program.hpp"

namespace fika::library {

/// The class hierarchy of the dependencies, downwards. That takes loading all their classes, so it waits until asked.
class Subtypes {
public:
    Subtypes(const program::Program& program, const Workers& workers) : program_(program), workers_(workers) {}

    /// The classes of dependencies that have objects and are a `type`, in class-path order.
    [[nodiscard]] std::vector<const program::Class*> concrete(const program::Class& type) const;

    /// Those that are a `ResourceBundle`.
    [[nodiscard]] std::vector<const program::Class*> bundles() const;

private:
    using Index = HashMap<const program::Class*, std::vector<const program::Class*>>;

    [[nodiscard]] Index build() const;

    const program::Program& program_;
    const Workers& workers_;
    Lazy<Index> index_;
};

}  // namespace fika::library
