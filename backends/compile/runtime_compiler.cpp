#include "backends/compile/runtime_compiler.h"

namespace hone {

RuntimeCompiler::RuntimeCompiler(const Library& library, const std::string& prefix,
                                 const std::string& code, const std::string& assembly) {
    const auto find = [&]<class Pointer>(Pointer& function, const std::string& name) {
        function = reinterpret_cast<Pointer>(library.symbol((prefix + name).c_str()));
    };
    const auto findGetter = [&](Getter& getter, const std::string& what) {
        find(getter.size, "Get" + what + "Size");
        find(getter.bytes, "Get" + what);
    };
    find(m_create, "CreateProgram");
    find(m_destroy, "DestroyProgram");
    find(m_addName, "AddNameExpression");
    find(m_compile, "CompileProgram");
    find(m_linkName, "GetLoweredName");
    find(m_errorText, "GetErrorString");
    findGetter(m_log, "ProgramLog");
    findGetter(m_code, code);
    if (!assembly.empty()) findGetter(m_assembly, assembly);
}

std::string RuntimeCompiler::Getter::fetch(Handle program) const {
    std::size_t length = 0;
    if (size != nullptr) size(program, &length);
    std::string content(length, '\0');
    if (length > 0) bytes(program, content.data());
    return content;
}

std::string RuntimeCompiler::Getter::fetchText(Handle program) const {
    const std::string text = fetch(program);
    return text.substr(0, text.find('\0'));
}

Compiled RuntimeCompiler::compile(const TranslationUnit& unit, std::span<const std::string> options,
                                  std::span<const MemoryHeader> headers) const {
    std::vector<const char*> texts;
    std::vector<const char*> names;
    for (const MemoryHeader& header : headers) {
        texts.push_back(header.text);
        names.push_back(header.name);
    }
    Handle program = nullptr;
    Result result = m_create(&program, unit.text().c_str(), "parameters",
                             static_cast<int>(headers.size()), texts.data(), names.data());
    if (result != 0) return {.gaveUp = true, .log = m_errorText(result)};
    const std::unique_ptr<Handle, decltype(m_destroy)> owner(&program, m_destroy);
    for (const std::string& name : unit.names()) m_addName(program, name.c_str());

    std::vector<const char*> words;
    words.reserve(options.size());
    for (const std::string& option : options) words.push_back(option.c_str());
    result = m_compile(program, static_cast<int>(words.size()), words.data());
    constexpr Result outOfMemory = 1;
    constexpr Result builtinsMissing = 7;
    Compiled compiled{.accepted = result == 0,
                      .gaveUp = result == outOfMemory || result == builtinsMissing,
                      .log = m_log.fetchText(program)};
    if (!compiled.accepted) {
        if (trimmed(compiled.log).empty()) compiled.log = m_errorText(result);
        return compiled;
    }
    compiled.image = m_code.fetch(program);
    if (unit.first().wantAssembly) compiled.assembly = m_assembly.fetchText(program);
    for (const std::string& name : unit.names()) {
        const char* linkName = "";
        m_linkName(program, name.c_str(), &linkName);
        compiled.linkNames.emplace_back(linkName);
    }
    return compiled;
}

}  // namespace hone
