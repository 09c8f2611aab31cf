#include "fika/evidence/excerpts/test_template.hpp"

#include <algorithm>

#include "fika/model/frameworks/apis.hpp"
#include "fika/model/sourcemap/class_names.hpp"
#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::excerpts {
namespace {

/// Four of them, a number and `FikaTest.class` stay under the 255 bytes of a file name.
constexpr std::size_t longest_word = 56;

/// Tools find the test's name after the word `class`, so no name may hold that.
std::string word_for(std::string_view name) {
    if (name.starts_with('<')) name = name.substr(1, name.size() - 2);
    std::string word(name.empty() ? "Anonymous" : name.substr(0, longest_word));
    // One `_` for each character that is not ASCII, not for each of its bytes.
    std::erase_if(word, [](unsigned char byte) { return (byte & 0xC0U) == 0x80; });
    if (word.empty()) word = "_";
    std::ranges::replace_if(
        word, [](char byte) { return !is_letter_or_digit(byte); }, '_');
    for (std::size_t at = word.find("class"); at != std::string::npos; at = word.find("class", at)) word[at] = 'C';
    return word;
}

std::string name_stem(const program::Program& program, const Records& records, const Record& record) {
    const program::Class& type = *program[records.approaches[record.approach].entry_point].owner;
    std::string stem = word_for(source::simple_name(type.file(), type.name()));
    if (is_digit(stem.front())) stem.front() = '_';
    return stem.append("_").append(records.goals[record.goal].test_name);
}

}  // namespace

std::string test_class_name(const program::Program& program, const Records& records, const Record& record) {
    std::string name = name_stem(program, records, record);
    // A stem that looks numbered is always given a number, or it could equal another stem with its number.
    if (record.namesakes > 0 || std::ranges::all_of(after_last(name, '_'), is_digit)) {
        name.append("_").append(std::to_string(record.namesakes + 1));
    }
    return name += "FikaTest";
}

std::string test_template(const program::Program& program, const Records& records, const Record& record) {
    const program::Method& entry = program[records.approaches[record.approach].entry_point];
    std::string method = entry.info->is_constructor() ? "Constructor" : word_for(entry.name());
    method.front() = to_upper(method.front());

    std::string text;
    const std::string_view package = entry.owner->package();
    if (!package.empty()) text.append("package ").append(replaced(package, '/', '.')).append(";\n\n");
    text.append("import " + replaced(frameworks::junit5_api.test, '/', '.') + ";\n\npublic class ")
        .append(test_class_name(program, records, record));
    return text.append(" {\n    @Test\n    public void test").append(method).append("() {\n        // TODO\n    }\n}");
}

std::string goal_test_name(const program::Method& caller, const classfile::MemberRef& target) {
    return word_for(caller.name()) + '_' + word_for(source::simple_name(caller.owner->file(), target.owner)) + '_' +
           word_for(target.name);
}

void number_namesakes(const program::Program& program, Records& records, const Workers& workers) {
    const std::vector<std::string> stems = workers.map(
        records.size(), [&](std::size_t at) { return lower_case(name_stem(program, records, records.items[at])); });
    HashMap<std::string_view, std::uint32_t> counts;
    for (const bool is_usual : {true, false}) {
        for (std::size_t at = 0; at < stems.size(); ++at) {
            if ((records.items[at].rank < usual_paths) == is_usual) records.items[at].namesakes = counts[stems[at]]++;
        }
    }
}

}  // namespace fika::excerpts
