#pragma once

#include "core/measure/scanner.h"

namespace hone {

/// The outputs of a launch that need a reference, by their positions.
using Outputs = std::map<std::size_t, HostBuffer>;

/// Judges what a launch left in its buffers.
class Checker {
public:
    Checker(Device& device, Workspace& workspace);

    /// Runs a launch once, from its initial data.
    using RunReference = std::function<Outputs(const Launch&)>;

    /// Works out what the outputs must hold. Call it before the trial's launch, since references
    /// run in the same buffers.
    void prepare(const Trial& trial, const RunReference& run, std::vector<std::string>& notes);
    /// Sets the status, message, agreement and errors.
    void judge(const Trial& trial, Measurement& measurement);
    /// A sentence on a write to an input or a guard, if there was one.
    std::optional<std::string> strayWrite(const Launch& launch, const Binary& helpers);

private:
    void prepareExpected(const Trial& trial, const BoundArgument& output);
    /// Takes `after`, the reference's output at this position, as right. Says why agreeing with it
    /// proves nothing, if so.
    std::optional<std::string_view> learnFrom(const Trial& trial, const Launch& reference,
                                              std::size_t position, HostBuffer after);
    /// `right` has this type, and is kept if the trial measures errors.
    void demand(const Trial& trial, const Hash& key, const BoundArgument& output, HostBuffer right,
                ScalarType type, std::vector<std::uint8_t> mask);
    std::optional<std::string> failedStatement(const Trial& trial, const BoundArgument& output,
                                               Measurement& measurement);
    void measureErrorsOf(const Trial& trial, Measurement& measurement);
    /// With a reference: only the outputs that need one. Without: all else.
    std::optional<std::string> scan(const Trial& trial, const Launch* reference);

    Workspace& m_workspace;
    Scanner m_scanner;
    /// The sides of statements that don't depend on the launch, such as the sum of an input.
    std::map<Hash, Value> m_totals;
};

}  // namespace hone
