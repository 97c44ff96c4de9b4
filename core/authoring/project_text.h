#pragma once

#include "core/authoring/notation.h"
#include "core/authoring/toml_text.h"

namespace hone {

/// The parts of a project that hold any number of entries.
enum class Collection : std::uint8_t {
    Constants,
    Parameters,
    Metrics,
    Constraints,
    Limits,
    Arguments,
    Buffers,
    Symbols,
    Steps,
};

/// One kernel's part of a project's text, for reading and changing field by field. Paths are those
/// of the longest spelling: a parameter has `values`, a metric has `formula`, and a list of one has
/// an item, also where the text leaves those out. Changes throw InputError where they can't be
/// made.
class ProjectText {
public:
    /// Takes the first kernel unless there is one named `kernel`. Throws InputError where the text
    /// is not TOML or has no kernel; it may have any other fault.
    ProjectText(std::string text, const std::string& kernel);

    [[nodiscard]] const std::string& text() const { return m_toml.text(); }
    [[nodiscard]] const KeyPath& kernel() const { return m_kernel; }
    /// False for a variant and for a kernel with a template. Their keys are spread over tables that
    /// others share, so the rest of this class is not for them.
    [[nodiscard]] bool standsAlone() const;
    [[nodiscard]] KeyPath pathOf(Collection collection) const;
    [[nodiscard]] std::vector<KeyPath> entries(Collection collection) const;
    /// The path as the text spells it.
    [[nodiscard]] KeyPath resolve(const KeyPath& path) const;
    /// Empty where it is absent.
    [[nodiscard]] std::string read(const KeyPath& path, Notation notation) const;

    /// A new name also replaces the old one wherever the project uses it.
    void write(const KeyPath& path, Notation notation, std::string_view typed);
    /// Also removes a table of settings that this leaves empty.
    void clear(const KeyPath& path);
    /// Adds an entry that is valid as it stands.
    void add(Collection collection);
    /// A parameter also leaves the default configuration and the reference's.
    void remove(const KeyPath& entry);
    void moveUp(const KeyPath& entry);

private:
    /// The key that an entry of a parameter or a metric may leave out; else null.
    [[nodiscard]] const char* impliedKey(const KeyPath& entry) const;
    [[nodiscard]] std::vector<KeyPath> settingsOf(const KeyPath& entry) const;
    [[nodiscard]] std::string unusedName(const std::string& stem) const;
    void set(const KeyPath& path, const std::string& value);
    void rename(const KeyPath& entry, const std::string& name);
    void renameInExpressions(const KeyPath& path, const std::string& from, const std::string& to);
    void setRole(const KeyPath& argument, std::string_view role);

    TomlText m_toml;
    KeyPath m_kernel;
};

}  // namespace hone
