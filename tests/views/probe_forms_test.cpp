#include <QComboBox>
#include <QLineEdit>

#include "core/base/files.h"
#include "core/profile/counters.h"
#include "tests/qt/driving.h"
#include "tests/support/environment.h"
#include "views/forms/project_forms.h"

using namespace hone;
using namespace hone::test;

TEST_CASE("the forms switch on energy and counters", "[profile]") {
    const auto file = sourceFolder() / "resources/examples/stencil/stencil.hone.toml";
    std::string text = readFile(file);
    ProjectForms forms;
    QObject::connect(&forms, &ProjectForms::edited, &forms,
                     [&](std::size_t offset, std::size_t length, const std::string& with) {
                         forms.showDocument(file, text.replace(offset, length, with), {});
                     });
    forms.showDocument(file, text, {});
    showAndActivate(forms);
    const auto loaded = [&] {
        return loadKernel(file, {.unsaved = {{file.lexically_normal(), text}}});
    };
    const auto enterCounters = [&](const char* typed) {
        auto& edit = child<QLineEdit>(forms, "Counters");
        edit.selectAll();
        QTest::keyClicks(&edit, typed);
        QTest::keyClick(&edit, Qt::Key_Return);
        return loaded().counters;
    };

    for (const EnergyFor scope : {EnergyFor::Contenders, EnergyFor::All, EnergyFor::None}) {
        QTest::keyClick(&child<QComboBox>(forms, "Energy"), Qt::Key_Down);
        CHECK(loaded().energy == scope);
    }
    CHECK(enterCounters("true") == quickCounters());
    CHECK(enterCounters("a__b.sum, c__d.avg") == std::vector<std::string>{"a__b.sum", "c__d.avg"});
}
