#include <fmt/core.h>

#include <algorithm>

#include "core/project/arguments.h"
#include "core/project/formats.h"
#include "core/project/names.h"
#include "core/project/random_fills.h"

namespace hone {
namespace {

Tolerance readTolerance(const Node& table) {
    table.allowKeys("'tolerance'", {"relative", "absolute"});
    Tolerance tolerance;
    if (const Node* part = table.find("relative")) tolerance.relative = part->nonNegative();
    if (const Node* part = table.find("absolute")) tolerance.absolute = part->nonNegative();
    return tolerance;
}

class ArgumentReader {
public:
    ArgumentReader(Kernel& kernel, const ProjectFiles& files, const Tolerance& tolerance)
        : m_kernel(kernel), m_files(files), m_tolerance(tolerance) {}

    /// Adds it to the kernel, after any fields that it has.
    void add(const Node& table, bool listed) {
        Argument argument = table.find("fields") != nullptr       ? readStruct(table)
                            : table.find("texture") != nullptr    ? readTexture(table)
                            : table.find("tensor_map") != nullptr ? readTensorMap(table)
                                                                  : readArgument(table);
        argument.listed = listed;
        m_kernel.arguments.push_back(std::move(argument));
    }

    Argument readSymbol(const Node& table) {
        table.allowKeys("a symbol", {"name", "type", "size", "fill", "seed"});
        Argument symbol = readCommon(table);
        symbol.kind = Argument::Kind::Symbol;
        symbol.fill = readFill(symbol, table);
        return symbol;
    }

private:
    Argument readArgument(const Node& table) {
        table.allowKeys("an argument",
                        {"name", "type", "size", "value", "local", "fill", "timing_fill", "seed",
                         "access", "memory", "symbol", "expect", "where", "check", "tolerance",
                         "fields", "texture", "tensor_map"});
        Argument argument = readCommon(table);
        const Node* local = table.find("local");
        if (const Node* value = table.find("value")) {
            table.allowKeys("a scalar (an argument with a value)", {"name", "type", "value"});
            argument.kind = Argument::Kind::Scalar;
            argument.value = value->expression();
            if (value->kind == Node::Kind::List && value->items().size() != argument.type.lanes) {
                value->fail(fmt::format("a {} takes one value or a list of {}",
                                        argument.type.name(), argument.type.lanes));
            }
        } else if (local != nullptr && local->flag()) {
            table.allowKeys("local memory", {"name", "type", "size", "local"});
            argument.kind = Argument::Kind::Local;
        } else {
            argument.tolerance = m_tolerance;
            readBuffer(argument, table);
        }
        return argument;
    }

    Argument readStruct(const Node& table) {
        table.allowKeys("a struct", {"name", "fields"});
        Argument whole = named(table, Argument::Kind::Struct);
        for (const Node& field : table.itemsOf("fields")) {
            add(field, false);
            const Argument& added = m_kernel.arguments.back();
            if (added.kind != Argument::Kind::Scalar && added.kind != Argument::Kind::Buffer &&
                added.kind != Argument::Kind::Struct)
                field.fail("a field is a scalar, a buffer or a struct");
            whole.members.push_back(added.name);
        }
        if (whole.members.empty()) table.fail("a struct needs at least one field");
        return whole;
    }

    [[nodiscard]] std::vector<Expression> readSizes(const Node& table, std::string_view key) const {
        std::vector<Expression> sizes;
        for (const Node& item : table.itemsOf(key))
            sizes.push_back(item.expression(launchNames(m_kernel)));
        return sizes;
    }

    [[nodiscard]] Argument readTexture(const Node& table) const {
        table.allowKeys("a texture", {"name", "texture", "shape", "filter", "edge",
                                      "normalized_coordinates", "normalized_values"});
        Argument view = named(table, Argument::Kind::Texture);
        view.members = {table.at("texture").text()};
        view.shape = readSizes(table, "shape");
        if (view.shape.size() > 3) table.at("shape").fail("a texture has at most three axes");
        TextureSampling& sampling = view.sampling;
        if (const Node* filter = table.find("filter"))
            sampling.interpolates = filter->choice({"point", "linear"}) == 1;
        if (const Node* edge = table.find("edge"))
            sampling.edge = static_cast<TextureSampling::Edge>(
                edge->choice({"clamp", "border", "wrap", "mirror"}));
        if (const Node* flag = table.find("normalized_coordinates"))
            sampling.normalizedCoordinates = flag->flag();
        if (const Node* flag = table.find("normalized_values"))
            sampling.normalizedValues = flag->flag();
        return view;
    }

    [[nodiscard]] Argument readTensorMap(const Node& table) const {
        constexpr std::size_t mostAxes = 5;
        table.allowKeys("a tensor map",
                        {"name", "tensor_map", "shape", "strides", "box", "swizzle"});
        Argument view = named(table, Argument::Kind::TensorMap);
        view.members = {table.at("tensor_map").text()};
        view.shape = readSizes(table, "shape");
        view.strides = readSizes(table, "strides");
        view.box = readSizes(table, "box");
        if (view.shape.empty() || view.shape.size() > mostAxes)
            table.at("shape").fail("a tensor map has one to five axes");
        if (view.box.size() != view.shape.size())
            table.at("box").fail("'box' needs a size for each axis of 'shape'");
        if (!view.strides.empty() && view.strides.size() + 1 != view.shape.size())
            table.at("strides").fail("'strides' needs one for each axis but the first");
        if (const Node* swizzle = table.find("swizzle"))
            view.swizzleBytes = swizzle->expression(launchNames(m_kernel));
        return view;
    }

    static Argument named(const Node& table, Argument::Kind kind) {
        const Node& name = table.at("name");
        for (const std::string_view part : split(name.text(), ':')) {  // a symbol has a C++ name
            if (name.text().empty() || (!part.empty() && !isIdentifier(part))) {
                name.fail(fmt::format("'{}' is not a name: use letters, digits and underscores",
                                      name.text()));
            }
        }
        return {.name = name.text(), .kind = kind, .location = table.location};
    }

    /// A type, or the name of a constant or parameter that holds types.
    void readType(Argument& argument, const Node& type) const {
        const auto parameter =
            std::ranges::find(m_kernel.parameters, type.text(), &Parameter::name);
        const auto isText = [](const Value& value) {
            return std::holds_alternative<std::string>(value.data);
        };
        if (parameter == m_kernel.parameters.end() || !isText(parameter->values.front())) {
            const auto constant = m_kernel.constants.find(type.text());
            argument.type =
                parseDataType(constant != m_kernel.constants.end() && isText(constant->second)
                                  ? constant->second.text()
                                  : type.text(),
                              type.location);
            return;
        }
        argument.typeParameter = parameter->name;
        const DataType first = parseDataType(parameter->values.front().text(), type.location);
        argument.type = {isFloat(first.scalar) ? ScalarType::Float64 : ScalarType::Int64,
                         first.lanes};
        for (const Value& value : parameter->values) {
            const DataType choice = parseDataType(value.text(), type.location);
            if (isFloat(choice.scalar) != isFloat(first.scalar) || choice.lanes != first.lanes)
                type.fail(fmt::format(
                    "the values of '{}' must all be floats or all be integers, with the same lanes",
                    parameter->name));
        }
    }

    [[nodiscard]] Argument readCommon(const Node& table) const {
        Argument argument = named(table, Argument::Kind::Buffer);
        readType(argument, table.at("type"));
        if (const Node* size = table.find("size")) {
            if (size->kind == Node::Kind::List) size->fail("write a size as a product, not a list");
            argument.size = size->expression();
        }
        return argument;
    }

    /// A formula or a file.
    Fill readContent(Argument& argument, const Node& node) {
        if (node.kind == Node::Kind::Table) {
            node.allowKeys("'" + node.key + "'", {"file"});
            return fileFill(m_kernel, argument, node.at("file"), m_files);
        }
        const std::string text = node.isText() ? lowerCase(node.text()) : "";
        if (text.ends_with(".npy") || text.ends_with(".npz")) {
            return fileFill(m_kernel, argument, node, m_files);
        }
        return formulaFill(node);
    }

    Fill readFill(Argument& argument, const Node& table, std::string_view key = "fill") {
        const Node* fill = table.find(key);
        std::optional<Fill> random;
        if (fill != nullptr && fill->isText()) random = parseRandom(fill->text(), argument, *fill);
        if (const Node* seed = table.find("seed"); seed != nullptr && (random || key == "fill")) {
            if (!random) seed->fail("'seed' needs a random fill");
            random->seed = seed->wholeNumber(0);
        }
        return fill == nullptr ? Fill() : random ? *random : readContent(argument, *fill);
    }

    void readBuffer(Argument& argument, const Node& table) {
        argument.fill = readFill(argument, table);
        argument.timingFill = readFill(argument, table, "timing_fill");
        if (const Node* memory = table.find("memory");
            memory != nullptr && memory->choice({"device", "pinned", "mapped"}) > 0)
            argument.placement = Placement::Pinned;
        const Node* expect = table.find("expect");
        if (expect != nullptr) argument.expect = readContent(argument, *expect);
        if (const Node* where = table.find("where")) argument.where = where->expression();
        if (const Node* check = table.find("check")) argument.check = check->expression();
        if (const Node* symbol = table.find("symbol")) argument.symbol = symbol->text();
        if (const Node* given = table.find("tolerance")) argument.tolerance = readTolerance(*given);

        if (const Node* access = table.find("access")) {
            argument.access =
                static_cast<Access>(access->choice({"read", "write", "read_write", "scratch"}));
        } else if (argument.fill.kind == Fill::Kind::None) {
            argument.access = Access::Write;
        } else if (expect != nullptr || !argument.check.empty()) {
            argument.access = Access::ReadWrite;
        }
    }

    Kernel& m_kernel;
    const ProjectFiles& m_files;
    Tolerance m_tolerance;
};

}  // namespace

void readTomlArguments(Kernel& kernel, const Node& table, const ProjectFiles& files) {
    const Node* given = table.find("tolerance");
    const Tolerance tolerance = given != nullptr ? readTolerance(*given) : Tolerance();
    ArgumentReader reader(kernel, files, tolerance);
    for (const Node& item : table.itemsOf("arguments")) reader.add(item, true);
    for (const Node& item : table.itemsOf("buffers")) reader.add(item, false);
    for (const Node& item : table.itemsOf("symbols")) {
        kernel.arguments.push_back(reader.readSymbol(item));
    }
}

}  // namespace hone
