#pragma once

#include "core/project/document.h"
#include "core/project/project_files.h"

namespace hone {

// The readers of each file format. They fill a Kernel that has its project's path and text.

std::vector<std::string> tomlKernelNames(const Node& root);
void readTomlKernel(Kernel& kernel, const Node& root, const LoadOptions& options);
void readTomlPrograms(Kernel& kernel, const Node& table, const ProjectFiles& files);
void readTomlArguments(Kernel& kernel, const Node& table, const ProjectFiles& files);

std::string t1KernelName(const Node& root);
void readT1Kernel(Kernel& kernel, const Node& root, const LoadOptions& options);
void readT1Arguments(Kernel& kernel, const Node& specification, const ProjectFiles& files);

/// Whether a KernelSpecification is in Kernel Tuner's dialect, and not in KTT's.
bool isKernelTunerDialect(const Node& specification);
/// T1 files carry keys of many tools. An unknown one gets a note, unless it is close to a key
/// that the table lacks: that is a misspelling, and an error.
void noteUnknownKeys(Kernel& kernel, const Node& table, const std::vector<std::string>& keys);

}  // namespace hone
