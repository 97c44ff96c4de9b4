#include "core/profile/profile_store.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/hash.h"
#include "core/profile/breakdown.h"
#include "core/profile/wave_blobs.h"
#include "core/store/database.h"

namespace hone {
namespace {

/// The rows that belong to one profile.
struct ProfileRows {
    sqlite3* database;
    std::int64_t id;

    /// `count` includes the column of the profile.
    [[nodiscard]] sql::Query inserter(std::string_view table, std::size_t count) const {
        return {database,
                fmt::format("INSERT INTO profile_{} VALUES ({})", table, sql::placeholders(count))};
    }

    [[nodiscard]] sql::Query select(std::string_view columns, std::string_view table,
                                    std::string_view order = "position") const {
        return {database, fmt::format("SELECT {} FROM profile_{} WHERE profile = {} ORDER BY {}",
                                      columns, table, id, order)};
    }

    void putNumbers(std::string_view table, const std::map<std::string, double>& numbers) const {
        sql::Query row = inserter(table, 3);
        for (const auto& [name, value] : numbers) row.with(id, name, value).next();
    }

    [[nodiscard]] std::map<std::string, double> numbers(std::string_view table) const {
        std::map<std::string, double> found;
        for (sql::Query row = select("name, value", table, "name"); row.next();)
            found[row.text(0)] = row.number(1);
        return found;
    }

    void putTexts(std::string_view table, std::span<const std::string> texts) const {
        sql::Query row = inserter(table, 3);
        for (std::size_t at = 0; at < texts.size(); ++at) row.with(id, at, texts[at]).next();
    }

    [[nodiscard]] std::vector<std::string> texts(std::string_view table) const {
        std::vector<std::string> found;
        for (sql::Query row = select("text", table); row.next();) found.push_back(row.text(0));
        return found;
    }
};

/// Binds a file and a line, or two NULLs.
sql::Query& addPlace(sql::Query& row, const SourcePlace* place) {
    return place != nullptr ? row.add(place->file).add(place->line) : row.add(unknown).add(unknown);
}

void putFindings(const ProfileRows& rows, std::span<const Finding> findings) {
    sql::Query row = rows.inserter("findings", 7);
    for (std::size_t at = 0; at < findings.size(); ++at) {
        const Finding& finding = findings[at];
        row.with(rows.id, at, finding.topic, finding.statement, finding.evidence);
        addPlace(row, finding.line ? &*finding.line : nullptr).next();
    }
}

void putSources(const ProfileRows& rows, std::span<const SourceFile> sources) {
    sql::Query content(rows.database, "INSERT OR IGNORE INTO contents VALUES (?, ?)");
    sql::Query file = rows.inserter("files", 4);
    for (std::size_t at = 0; at < sources.size(); ++at) {
        const std::string hash = hashBytes(sources[at].content).hex();
        content.with(hash, sql::Blob{sources[at].content}).next();
        file.with(rows.id, at, sources[at].path, hash).next();
    }
}

void putListing(const ProfileRows& rows, const Listing& listing) {
    rows.putTexts("parts", listing.parts);
    rows.putTexts("functions", listing.functions);
    sql::Query row = rows.inserter("instructions", 15);
    sql::Query frame = rows.inserter("frames", 5);
    sql::Query cost = rows.inserter("costs", 4);
    for (std::size_t at = 0; at < listing.instructions.size(); ++at) {
        const Instruction& one = listing.instructions[at];
        row.with(rows.id, at, one.function, one.address, one.text, one.executions, one.raw.hits,
                 one.raw.latency, one.raw.stall, one.raw.idle, one.caveat,
                 nameOf(classOf(one.text)), totalOf(one));
        addPlace(row, placeOf(one)).next();
        for (std::size_t depth = 0; depth < one.lines.size(); ++depth)
            addPlace(frame.with(rows.id, at, depth), &one.lines[depth]).next();
        for (std::size_t part = 0; part < one.costs.size(); ++part) {
            if (one.costs[part] != 0)
                cost.with(rows.id, at, listing.parts.at(part), one.costs[part]).next();
        }
    }
}

void putWaves(const ProfileRows& rows, const Waves& waves) {
    sql::Query row = rows.inserter("waves", 11);
    for (std::size_t at = 0; at < waves.traced.size(); ++at) {
        const Wave& wave = waves.traced[at];
        row.with(rows.id, at, wave.engine, wave.computeUnit, wave.simd, wave.slot, wave.begin,
                 wave.end, sql::Blob{packed(wave.states)}, sql::Blob{packed(wave.executions)},
                 sql::Blob{packed(wave.waits)})
            .next();
    }
    if (!waves.occupancy.empty())
        rows.inserter("occupancy", 2).with(rows.id, sql::Blob{packed(waves.occupancy)}).next();
}

void requireIntact(bool holds) {
    if (!holds) throw InputError("the database is damaged: a profile's rows don't fit together");
}

SourcePlace placeAt(const sql::Query& row, int column) {
    return {row.text(column), static_cast<int>(row.integer(column + 1))};
}

/// The profiles that meet an SQL condition, without their listings, sources and waves.
std::vector<Profile> readProfileHeads(sqlite3* database, std::string_view condition) {
    std::vector<Profile> profiles;
    sql::Query row(
        database,
        fmt::format("SELECT id, uuid, started, kernel, configuration, origin, "
                    "device_name, result, unit FROM profiles WHERE {} ORDER BY started, id",
                    condition));
    while (row.next()) {
        const ProfileRows rows{database, row.integer(0)};
        Profile profile{.id = rows.id,
                        .uuid = row.text(1),
                        .started = row.text(2),
                        .kernel = row.text(3),
                        .configuration = row.text(4),
                        .origin = row.text(5),
                        .deviceName = row.text(6),
                        .result = row.integer(7),
                        .metrics = rows.numbers("metrics"),
                        .counters = rows.numbers("counters")};
        profile.listing.unit = row.word<CostUnit>(8, costUnitNames);
        profile.notes = rows.texts("notes");
        sql::Query finding = rows.select("topic, statement, evidence, file, line", "findings");
        while (finding.next()) {
            profile.findings.push_back({finding.text(0), finding.text(1), finding.text(2)});
            if (!std::isnan(finding.number(4))) profile.findings.back().line = placeAt(finding, 3);
        }
        profiles.push_back(std::move(profile));
    }
    return profiles;
}

void loadListing(const ProfileRows& rows, Listing& listing) {
    listing.parts = rows.texts("parts");
    listing.functions = rows.texts("functions");
    sql::Query row = rows.select(
        "position, function, address, text, executions, hits, latency, stall, idle, caveat",
        "instructions");
    const auto count = [&](int column) { return static_cast<std::uint64_t>(row.integer(column)); };
    while (row.next()) {
        requireIntact(count(0) == listing.instructions.size() &&
                      count(1) < listing.functions.size());
        listing.instructions.push_back({.function = static_cast<std::uint32_t>(count(1)),
                                        .address = count(2),
                                        .text = row.text(3),
                                        .executions = row.number(4),
                                        .costs = std::vector<double>(listing.parts.size()),
                                        .raw = {count(5), count(6), count(7), count(8)},
                                        .caveat = row.text(9)});
    }
    const auto owner = [&]() -> Instruction& {
        requireIntact(count(0) < listing.instructions.size());
        return listing.instructions[count(0)];
    };
    for (row = rows.select("instruction, file, line", "frames", "instruction, depth"); row.next();)
        owner().lines.push_back(placeAt(row, 1));
    for (row = rows.select("instruction, part, cost", "costs", "instruction"); row.next();) {
        const auto part = std::ranges::find(listing.parts, row.view(1));
        requireIntact(part != listing.parts.end() && std::isfinite(row.number(2)));
        owner().costs[part - listing.parts.begin()] = row.number(2);
    }
}

std::vector<SourceFile> loadSources(const ProfileRows& rows) {
    std::vector<SourceFile> sources;
    sql::Query row =
        rows.select("path, content, content NOT NULL", "files LEFT JOIN contents USING (hash)");
    while (row.next()) {
        requireIntact(row.integer(2) != 0);
        sources.push_back({row.text(0), row.text(1)});
    }
    return sources;
}

Waves loadWaves(const ProfileRows& rows, std::size_t instructionCount) {
    Waves waves;
    sql::Query row = rows.select(
        "engine, compute_unit, simd, slot, begin_cycle, end_cycle, states, executions, waits",
        "waves");
    const auto small = [&](int column) { return static_cast<int>(row.integer(column)); };
    while (row.next()) {
        const std::int64_t begin = row.integer(4);
        const std::int64_t end = row.integer(5);
        requireIntact(-mostCycles <= begin && begin <= end && end <= mostCycles);
        waves.traced.push_back({small(0), small(1), small(2), small(3), begin, end,
                                unpackStates(row.view(6)),
                                unpackExecutions(row.view(7), instructionCount),
                                unpackWaits(row.view(8), instructionCount)});
    }
    row = rows.select("events", "occupancy", "profile");
    if (row.next()) waves.occupancy = unpackEvents(row.view(0));
    return waves;
}

/// Names the file in what `read` finds wrong with it.
template <class Read>
auto readingProfiles(const std::filesystem::path& file, const Read& read) {
    const std::shared_ptr<sqlite3> database = sql::open(file, sql::Mode::Read);
    try {
        return read(database.get());
    } catch (const InputError& error) {
        throw InputError({file.string()}, error.cause());
    }
}

}  // namespace

void storeProfile(const std::filesystem::path& database, Profile& profile) {
    // Closing it before the COMMIT rolls everything back.
    const std::shared_ptr<sqlite3> connection = sql::open(database, sql::Mode::Write);
    sql::execute(connection.get(), "BEGIN IMMEDIATE");
    sql::Query head(connection.get(),
                    "INSERT INTO profiles VALUES (NULL, lower(hex(randomblob(16))), "
                    "strftime('%Y-%m-%dT%H:%M:%SZ', 'now'), ?, ?, ?, ?, nullif(?, 0), ?) "
                    "RETURNING id, uuid, started");
    head.with(profile.kernel, profile.configuration, profile.origin, profile.deviceName,
              profile.result, nameOf(profile.listing.unit))
        .next();
    const ProfileRows rows{connection.get(), head.integer(0)};
    std::string uuid = head.text(1);
    std::string started = head.text(2);
    head.restart();
    rows.putNumbers("metrics", profile.metrics);
    rows.putNumbers("counters", profile.counters);
    rows.putTexts("notes", profile.notes);
    putFindings(rows, profile.findings);
    putSources(rows, profile.sources);
    putListing(rows, profile.listing);
    putWaves(rows, profile.waves);
    sql::execute(connection.get(), "COMMIT");
    profile.id = rows.id;
    profile.uuid = std::move(uuid);
    profile.started = std::move(started);
}

std::vector<Profile> listProfiles(const std::filesystem::path& database) {
    return readingProfiles(database, [](sqlite3* open) { return readProfileHeads(open, "TRUE"); });
}

Profile loadProfile(const std::filesystem::path& database, std::int64_t id) {
    return readingProfiles(database, [id](sqlite3* open) {
        std::vector<Profile> found = readProfileHeads(open, fmt::format("id = {}", id));
        if (found.empty()) throw InputError(fmt::format("it holds no profile {}", id));
        Profile profile = std::move(found.front());
        const ProfileRows rows{open, id};
        loadListing(rows, profile.listing);
        profile.sources = loadSources(rows);
        profile.waves = loadWaves(rows, profile.listing.instructions.size());
        return profile;
    });
}

}  // namespace hone
