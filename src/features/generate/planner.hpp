#pragma once

#include "fika/features/generate/plan.hpp"
#include "fika/synthesis/construction/makers.hpp"

namespace fika::generate {

/// Decides which types each parameter of a method is given, and in which combinations.
class Planner {
public:
    Planner(const sequence::Types& types, construction::Makers& makers, unsigned level);

    MethodPlan plan(const program::Method& method);

private:
    using Classes = std::vector<const program::Class*>;

    Domain domain_of(std::string_view declared, const program::Method& method);
    const Classes& ranked_subtypes(const program::Class& type, std::string_view package);

    const sequence::Types& types_;
    construction::Makers& makers_;
    unsigned level_;
    Classes in_jdk_;  ///< The concrete classes of the JDK that there is a way to make.
    HashMap<std::string, std::unique_ptr<Classes>> ranked_;
};

}  // namespace fika::generate
