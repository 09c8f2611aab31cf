#pragma once

#include "search_types.hpp"
#include "witnesses.hpp"

namespace fika::generate {

/// Names scenarios, and says in each what it is for.
class ScenarioWriter {
public:
    ScenarioWriter(const Subject& subject, const SearchState& state, const Options& options);

    /// Its class is named after one of its sites, and no other site of the project gives the same name.
    [[nodiscard]] junit::TestClass test_class(const Witness& witness) const;

private:
    [[nodiscard]] std::string stem(const reach::Site& site) const;
    [[nodiscard]] std::string describe(const reach::Site& site) const;

    const Subject& subject_;
    const SearchState& state_;
    const Options& options_;
    IdVector<reach::SiteId, unsigned> namesakes_before_;
};

/// An empty test class for the subject's module. `number`, from 1, tells apart those with the same stem. The name gets
/// a version too, where the user has edited a file of that name.
junit::TestClass new_test_class(std::string_view package, std::string stem, std::size_t number, std::string_view suffix,
                                const Subject& subject, const Options& options);

}  // namespace fika::generate
