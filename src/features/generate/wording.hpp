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

/// An empty test class for the subject's module. `number`, from 1, tells apart those with the same stem. The name gets
/// a version too, where the user has edited a file of that name.
junit::TestClass new_test_class(std::string_view package, std::string stem, std::size_t number, std::string_view suffix,
                                const search::Subject& subject, const Options& options);

}  // namespace fika::generate
