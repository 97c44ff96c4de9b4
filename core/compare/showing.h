#pragma once

#include <map>
#include <memory>
#include <unordered_map>

#include "core/compare/comparison.h"
#include "core/compare/noise.h"
#include "core/store/records.h"

namespace hone {

/// What makes results of different runs comparable.
struct ShowingKey {
    bool ofSuite = false;
    std::string kernel;
    std::string variant;
    std::string device;
    /// The size and the replaced constants.
    std::string size;
    std::string objective;
    /// The parameters that change the problem.
    std::string contest;

    // NOLINTNEXTLINE(modernize-use-nullptr): the generated comparison has a literal 0
    friend auto operator<=>(const ShowingKey&, const ShowingKey&) = default;
};

/// One configuration of a search.
struct Tried {
    Configuration configuration;
    Status status = Status::Ok;
    bool reused = false;
    NoisyValue observation;
};

/// How a kernel did on one problem in one run.
struct Showing {
    ShowingKey key;
    /// Of its run.
    std::string uuid;
    std::string driver;
    std::string compiler;
    /// How a suite timed it, such as "100 reps as a graph".
    std::string method;
    Metric objective;
    bool checked = false;
    bool throttled = false;
    bool impossible = false;
    /// The winner, or why there is none.
    ComparedValue best;
    NoisyValue observation;

    /// The rest is of searches. `tried` is by a hash of the parameters' names and values.
    std::shared_ptr<const Run> search;
    std::unordered_map<std::uint64_t, Tried> tried;
    std::uint64_t winner = 0;
    /// A run of it that came later and did not finish.
    std::shared_ptr<const Run> unfinished;
};

/// The latest first.
using Showings = std::map<ShowingKey, std::vector<Showing>>;

/// At most `depth` for each key. Throws InputError.
Showings readShowings(const ComparedSource& source, std::size_t depth);

}  // namespace hone
