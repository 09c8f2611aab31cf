#pragma once

#include "drafts.hpp"

namespace fika::generate {

/// Names scenarios, and says in each what it is for.
class Wording {
public:
    Wording(const Subject& subject, const Campaign& campaign, const Options& options);

    /// Its class is named after one of its sites, and no other site of the project gives the same name.
    [[nodiscard]] junit::TestClass test_class(const Draft& draft) const;

private:
    [[nodiscard]] std::string stem(const reach::Site& site) const;
    [[nodiscard]] std::string describe(const reach::Site& site) const;

    const Subject& subject_;
    const Campaign& campaign_;
    const Options& options_;
    IdVector<reach::SiteId, unsigned> namesakes_before_;
};

}  // namespace fika::generate
