#pragma once

#include "app/cli/commands.h"

namespace hone::cli {

struct ProfileArguments {
    /// With `list` or `show`, its file may be the database itself.
    ProjectArguments project;
    std::string device;
    std::string database;
    /// NAME=VALUE
    std::vector<std::string> settings;
    std::optional<std::int64_t> run;
    std::optional<std::int64_t> result;
    /// A stored profile's number, "default", or settings.
    std::vector<std::string> against;
    bool list = false;
    std::optional<std::int64_t> show;
    std::string csv;
};

int profileCommand(const ProfileArguments& arguments, bool json);

}  // namespace hone::cli
