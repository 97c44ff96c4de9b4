#pragma once

#include <unordered_map>

#include "core/import/result_file.h"

namespace hone {

/// The milliseconds in a unit of time, however it is spelled.
std::optional<double> millisecondsIn(std::string_view unit);

/// Makes a run from rows of names and values. Faults are InputErrors that name no file.
class RunBuilder {
public:
    /// What the file says of itself.
    ImportOptions description;
    std::string started;
    /// By the file's names. Time, where there is none.
    std::vector<std::string> objectives;

    RunBuilder();

    /// Before the first row. Without it, the first row's names are the parameters, and numbers are
    /// put in rising order.
    void declare(const std::string& name, const std::vector<Value>& values);
    [[nodiscard]] const std::vector<Parameter>& parameters() const { return m_run.parameters; }
    [[nodiscard]] bool isParameter(std::string_view name) const;

    Record& beginRow();
    void set(std::string_view parameter, const Value& value);
    /// Sets a parameter that the row has left out to its value with this text, if it has one.
    void complete(std::size_t parameter, std::string_view text);
    /// A metric's first unit holds for all rows.
    void measure(std::string_view name, double value, std::string_view unit = {});
    void fail(Status status, std::string_view message);
    /// It is over a limit if it was measured, and else a failure.
    void breakConstraint(std::string_view message);
    /// `overhead` is the milliseconds that the row took, beside compiling.
    void endRow(double overhead);

    ImportedRun finish(const ImportOptions& options, std::vector<std::string>& notes);

private:
    template <class Mapped>
    using ByName = std::map<std::string, Mapped, std::less<>>;

    struct Column {
        std::size_t metric = 0;
        double factor = 1;
    };

    void addParameter(std::string_view name);
    std::uint32_t positionOf(std::size_t parameter, const Value& value);
    Column addColumn(std::string_view name, std::string_view unit);
    std::size_t addMetric(std::string_view name, std::string_view unit);
    void applyNames(const ImportOptions& options);
    void chooseObjectives(std::vector<std::string>& notes);
    void settle(Record& record) const;
    void sortValues();
    void dropRepeats(std::vector<std::string>& notes);

    Run m_run;
    std::vector<Record> m_records;
    bool m_declared = false;
    ByName<std::size_t> m_parameters;
    /// For each parameter, its values by their text.
    std::vector<std::unordered_map<std::string, std::uint32_t>> m_positions;
    ByName<Column> m_columns;
};

}  // namespace hone
