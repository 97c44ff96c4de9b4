#pragma once

#include "core/measure/scanner.h"

namespace hone {

/// Judges what a launch left in its buffers.
class Checker {
public:
    Checker(Device& device, Workspace& workspace);

    /// Runs a launch once, from its initial data.
    using RunReference = std::function<void(const Launch&)>;

    /// Works out what the outputs must hold. Call it before the trial's launch, since references
    /// run in the same buffers.
    void prepare(const Trial& trial, const RunReference& run, std::vector<std::string>& notes);
    /// Sets the status, message and agreement.
    void judge(const Trial& trial, Measurement& measurement);

private:
    void prepareExpected(const Launch& launch, const BoundArgument& output);
    /// Takes what the output now holds as right. Says why agreeing with it proves nothing, if so.
    std::optional<std::string_view> learnFrom(const Launch& reference, const BoundArgument& output);
    std::optional<std::string> failedStatement(const Launch& launch, const BoundArgument& output);
    /// With a reference: only the outputs that need one. Without: all else.
    std::optional<std::string> scan(const Trial& trial, const Launch* reference);

    Workspace& m_workspace;
    Scanner m_scanner;
    /// The sides of statements that don't depend on the launch, such as the sum of an input.
    std::map<Hash, Value> m_totals;
};

}  // namespace hone
