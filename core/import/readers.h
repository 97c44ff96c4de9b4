#pragma once

#include <simdjson.h>

#include <deque>

#include "core/import/run_builder.h"

/// The reader of each format. Faults are InputErrors that name no file.
namespace hone::tuners {

using simdjson::dom::element;
/// A member that may be absent.
using Member = simdjson::simdjson_result<element>;
using Builders = std::deque<RunBuilder>;

Builders readCache(element root);
Builders readT4(element root);
Builders readKtt(element root);
Builders readWisdom(std::string_view text);

/// These two throw past the limits of one file.
RunBuilder& addRun(Builders& builders);
void requireFewResults(std::size_t count);

/// As numberOf(), but throws for text that starts as a number and is none, such as "1,25".
double timeOf(const Member& member);
/// Of a field of a row; NaN unless it is a measurement.
double measurementOf(std::string_view name, element field);

// These give NaN or nothing for a member that is absent or of another type.
/// It may be in quotes.
double numberOf(const Member& member);
std::string_view textOf(const Member& member);
/// The items of a list. Anything else counts as a list of one.
std::vector<element> itemsOf(const Member& member);
std::vector<std::string> textsOf(const Member& member);
std::vector<std::int64_t> problemSizeOf(const Member& member);
/// itemsOf() for a file's list of results, with requireFewResults().
std::vector<element> resultsOf(const Member& member);
/// `unit` is in milliseconds.
std::vector<float> samplesOf(const Member& member, double unit);

/// Of a parameter. What is neither a number nor a bool is text.
Value valueOf(element item);
/// The milliseconds in a file's unit of time; 1 where it names none.
double timeUnitOf(const Member& member);

/// What a cache's header, or the metadata of T4, says of the run.
void readDescription(const Member& table, RunBuilder& builder);
/// Hone's exports keep the status and the message, for which the formats have no place.
void readOwnFailure(element row, RunBuilder& builder);

/// Calls `read`, and puts `place` in front of any fault.
void within(const std::function<std::string()>& place, const std::function<void()>& read);

}  // namespace hone::tuners
