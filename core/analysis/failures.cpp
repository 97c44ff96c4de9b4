#include "core/analysis/failures.h"

#include <algorithm>
#include <map>

#include "core/base/text.h"

namespace hone {
namespace {

/// The words of a message that hold no digit. A compiler's first word is kept: it is the place.
std::string causeOf(Status status, std::string_view message) {
    std::string cause;
    for (const std::string_view word : split(message, ' ')) {
        const bool isPlace = cause.empty() && status == Status::CompileError;
        if (isPlace || word.find_first_of("0123456789") == std::string_view::npos) cause += word;
        cause += ' ';
    }
    return cause;
}

}  // namespace

std::vector<FailureGroup> groupFailures(
    const Dataset& data, const std::vector<std::pair<std::int64_t, std::string>>& failures) {
    std::vector<FailureGroup> groups;
    std::map<std::pair<Status, std::string>, std::size_t> groupOfCause;
    for (const auto& [id, message] : failures) {
        // The database can be ahead of the table.
        const std::optional<Row> row = data.table.find(id);
        if (!row || data.hidden.contains(*row)) continue;
        const Status status = data.table.outcome(*row).status;
        if (status == Status::Ok) continue;
        const auto [entry, isNew] =
            groupOfCause.try_emplace({status, causeOf(status, message)}, groups.size());
        if (isNew) groups.push_back({status, message});
        groups[entry->second].rows.push_back(*row);
    }
    for (FailureGroup& group : groups) std::ranges::sort(group.rows);
    std::ranges::stable_sort(groups, std::greater(),
                             [](const FailureGroup& group) { return group.rows.size(); });
    return groups;
}

std::size_t countLike(const FailureGroup& group, std::span<const FailureGroup> others) {
    const std::string cause = causeOf(group.status, group.message);
    const auto same = std::ranges::find_if(others, [&](const FailureGroup& other) {
        return other.status == group.status && causeOf(other.status, other.message) == cause;
    });
    return same == others.end() ? 0 : same->rows.size();
}

}  // namespace hone
