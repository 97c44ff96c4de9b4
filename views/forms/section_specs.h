#pragma once

#include "views/forms/form_field.h"

namespace hone {

/// The fields of one entry, or of the kernel itself.
struct RowSpec {
    /// Side by side.
    std::vector<FieldSpec> columns;
    /// One below the other, each with its label. Where there are columns, they fold away.
    std::vector<FieldSpec> details;
    bool removable = true;
    bool movable = false;
};

struct SectionSpec {
    QString title;
    QString tip;
    bool startsOpen = false;

    std::optional<Collection> collection;
    /// What one entry is called.
    QString noun;
    RowSpec row;
    /// It shows only the arguments that are buffers.
    bool onlyBuffers = false;
    /// Keys of the kernel itself.
    std::vector<FieldSpec> settings;
    /// Further tables of the kernel whose faults are shown here.
    std::vector<std::string> tables;
};

/// What the forms show, from the top.
std::vector<SectionSpec> sectionSpecs();

}  // namespace hone
