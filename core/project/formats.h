#pragma once

#include "core/project/document.h"
#include "core/project/project_files.h"

namespace hone {

// The readers of each file format. They fill a Kernel that has its project's path and text.

std::vector<std::string> tomlKernelNames(const Node& root);
void readTomlKernel(Kernel& kernel, const Node& root, const LoadOptions& options);
/// `variant` is the table of the variant that `table` names as its reference, if it names one.
void readTomlPrograms(Kernel& kernel, const Node& table, const Node* variant,
                      const ProjectFiles& files);
void readTomlArguments(Kernel& kernel, const Node& table, const ProjectFiles& files);

/// The table of "NAME" or "NAME/VARIANT", with all that it takes from its kernel and template.
Node resolveKernelTable(const Node& root, const std::string& name);
/// The steps of a program's table, or its one launch.
std::vector<Step> readTomlSteps(const Kernel& kernel, const Node& table, Language language);

std::string t1KernelName(const Node& root);
void readT1Kernel(Kernel& kernel, const Node& root, const LoadOptions& options);
void readT1Arguments(Kernel& kernel, const Node& specification, const ProjectFiles& files);

/// Whether a KernelSpecification is in Kernel Tuner's dialect, and not in KTT's.
bool isKernelTunerDialect(const Node& specification);
/// T1 files carry keys of many tools. An unknown one gets a note, unless it is close to a key
/// that the table lacks: that is a misspelling, and an error.
void noteUnknownKeys(Kernel& kernel, const Node& table, const std::vector<std::string>& keys);

}  // namespace hone
