#pragma once

#include "drafts.hpp"
#include "fika/features/generate/generate.hpp"

namespace fika::generate {

/// Names scenarios, and says in each what it is for.
class Wording {
public:
    Wording(const search::Subject& subject, const search::Campaign& campaign, const Options& options);

    /// Its class is named after one of its sites, and no other site of the project gives the same name.
    [[nodiscard]] junit::TestClass test_class(const Draft& draft) const;

private:
    [[nodiscard]] std::string stem(const reach::Site& site) const;
    [[nodiscard]] std::string describe(const reach::Site& site) const;

    const search::Subject& subject_;
    const search::Campaign& campaign_;
    const Options& options_;
    IdVector<reach::SiteId, unsigned> namesakes_before_;
};

}  // namespace fika::generate
