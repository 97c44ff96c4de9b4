#include <fmt/core.h>

#include <algorithm>

#include "core/project/formats.h"
#include "core/project/geometry.h"
#include "core/project/names.h"

namespace hone {
namespace {

class StepReader {
public:
    StepReader(const Kernel& kernel, const Node& program, Language language)
        : m_kernel(kernel), m_program(program), m_language(language) {}

    std::vector<Step> read() {
        const Node* steps = m_program.find("steps");
        if (steps == nullptr) return {readLaunch(m_program)};
        m_indices.emplace_back("rep");
        return readAll(*steps);
    }

private:
    [[nodiscard]] Names known(Names names) const {
        names.insert(names.end(), m_indices.begin(), m_indices.end());
        return names;
    }

    [[nodiscard]] const Node* inherited(const Node& own, std::string_view key) const {
        const Node* found = own.find(key);
        return found != nullptr ? found : m_program.find(key);
    }

    std::vector<Step> readAll(const Node& list) {
        if (list.items().empty()) list.fail("'steps' needs at least one step");
        std::vector<Step> steps;
        for (const Node& table : list.items()) {
            Step& step =
                steps.emplace_back(table.find("repeat") != nullptr ? readLoop(table)
                                   : table.find("swap") != nullptr ? readSwap(table)
                                                                   : readListedLaunch(table));
            if (const Node* when = table.find("when"))
                step.when = when->expression(known(spaceNames(m_kernel)));
        }
        return steps;
    }

    Step readLoop(const Node& table) {
        table.allowKeys("a loop", {"repeat", "index", "steps", "when"});
        Step loop{.kind = Step::Kind::Loop,
                  .count = table.at("repeat").expression(known(spaceNames(m_kernel))),
                  .location = table.location};
        if (const Node* index = table.find("index")) {
            loop.index = index->text();
            requireNewName(m_kernel, loop.index, *index);
        }
        m_indices.push_back(loop.index);
        loop.steps = readAll(table.at("steps"));
        m_indices.pop_back();
        return loop;
    }

    [[nodiscard]] Step readSwap(const Node& table) const {
        table.allowKeys("a swap", {"swap", "when"});
        const Node& names = table.at("swap");
        const std::vector<Operand> pair = readOperands(names);
        const auto isBuffer = [&](const Operand& operand) {
            return !operand.name.empty() &&
                   argumentNamed(operand.name).kind == Argument::Kind::Buffer;
        };
        if (pair.size() != 2 || !std::ranges::all_of(pair, isBuffer))
            names.fail("'swap' takes the names of two buffers");
        return {.kind = Step::Kind::Swap, .operands = pair, .location = table.location};
    }

    [[nodiscard]] const Argument& argumentNamed(const std::string& name) const {
        return *std::ranges::find(m_kernel.arguments, name, &Argument::name);
    }

    /// Names, and scalars written as "int32(t + 1)".
    [[nodiscard]] std::vector<Operand> readOperands(const Node& list) const {
        Names names;
        for (const Argument& argument : m_kernel.arguments) {
            if (argument.kind != Argument::Kind::Symbol) names.push_back(argument.name);
        }
        std::vector<Operand> operands;
        for (const Node& item : list.items()) {
            const std::string& text = item.text();
            if (const std::size_t open = text.find('('); open != std::string::npos) {
                const Expression value(text.substr(open), item.location);
                value.requireNames(known(launchNames(m_kernel)));
                operands.push_back(
                    {"", parseDataType(trimmed(text.substr(0, open)), item.location), value});
            } else if (contains(names, text)) {
                operands.push_back({text});
            } else {
                item.fail(fmt::format("there is no argument or buffer '{}'{}", text,
                                      suggestion(text, names)));
            }
        }
        return operands;
    }

    [[nodiscard]] Step readListedLaunch(const Node& table) const {
        table.allowKeys("a step", {"entry", "arguments", "block", "grid", "problem_size",
                                   "grid_divisors", "shared_bytes", "cluster", "cooperative",
                                   "starts_early", "threads", "when"});
        Step step = readLaunch(table);
        if (const Node* arguments = table.find("arguments"))
            step.operands = readOperands(*arguments);
        return step;
    }

    [[nodiscard]] Extent readGrid(const Node& table, const Extent& block) const {
        // A step that says nothing of its grid has the kernel's.
        const bool silent =
            std::ranges::none_of(std::array{"grid", "problem_size", "grid_divisors"},
                                 [&](const char* key) { return table.find(key) != nullptr; });
        const Node& own = silent ? m_program : table;
        const Names names = known(blockNames(m_kernel));
        const Node* divisorList = own.find("grid_divisors");
        if (const Node* grid = own.find("grid")) {
            if (divisorList != nullptr)
                divisorList->fail("give 'grid' or 'grid_divisors', not both");
            return readExtent(*grid, names);
        }
        const Node* problem = inherited(own, "problem_size");
        if (problem == nullptr) table.fail("the kernel needs a 'problem_size' or a 'grid'");
        std::array<const Node*, 3> divisors{};
        if (divisorList != nullptr && divisorList->items().empty()) {
            divisors.fill(divisorList);
        } else if (divisorList != nullptr) {
            const auto given = axesOf(*divisorList);
            // Kernel Tuner lists the factors of one axis, which would silently give another grid
            // here.
            if (given.size() > problem->items().size()) {
                divisorList->fail(
                    "'grid_divisors' has more axes than 'problem_size'; write the "
                    "factors of one axis as a product");
            }
            for (std::size_t axis = 0; axis < given.size(); ++axis) divisors[axis] = &given[axis];
        }
        return coveringGrid(names, block, readExtent(*problem, names), divisors);
    }

    [[nodiscard]] Step readLaunch(const Node& table) const {
        const Node* entry = inherited(table, "entry");
        Step step{.entry = entry != nullptr ? entry->text() : splitVariant(m_kernel.name).first,
                  .location = table.location};
        const auto optional = [&](std::string_view key) {
            const Node* given = inherited(table, key);
            return given != nullptr ? given->expression(known(launchNames(m_kernel)))
                                    : Expression();
        };
        if (isHost(m_language)) {
            step.block.fill(Expression("1", table.location));
            step.grid = step.block;
            step.threads = optional("threads");
            return step;
        }
        if (const Node* threads = inherited(table, "threads"))
            threads->fail("'threads' is for host functions; a kernel has 'block'");
        const Node* block = inherited(table, "block");
        step.block = block != nullptr ? readExtent(*block, known(spaceNames(m_kernel)))
                                      : namedBlock(m_kernel);
        step.grid = readGrid(table, step.block);
        step.sharedBytes = optional("shared_bytes");
        step.cooperative = optional("cooperative");
        step.startsEarly = optional("starts_early");
        if (const Node* cluster = inherited(table, "cluster"))
            step.cluster = readExtent(*cluster, known(launchNames(m_kernel)));
        return step;
    }

    const Kernel& m_kernel;
    const Node& m_program;
    Language m_language;
    Names m_indices;
};

}  // namespace

std::vector<Step> readTomlSteps(const Kernel& kernel, const Node& table, Language language) {
    return StepReader(kernel, table, language).read();
}

}  // namespace hone
