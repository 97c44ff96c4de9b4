#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QScopeGuard>
#include <QSettings>

#include "app/gui/tuner_files.h"
#include "core/remote/hosts.h"
#include "tests/app/gui/workbench.h"

using namespace hone;
using namespace hone::test;

namespace {

struct Team : Workbench {
    [[nodiscard]] bool reports(const std::string& text) const {
        return eventually([&] { return messages().find(text) != std::string::npos; });
    }

    /// Fills in the dialog with this title, and accepts it.
    void submit(const QString& title, const std::map<QString, QString>& entries = {}) {
        auto& dialog = child<QDialog>(window, title);
        for (const auto& [field, text] : entries) child<QLineEdit>(dialog, field).setText(text);
        child<QDialogButtonBox>(dialog).button(QDialogButtonBox::Ok)->click();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    [[nodiscard]] std::filesystem::path writeCache(const std::string& name,
                                                   const std::string& time) {
        return folder.write(name,
                            R"({"device_name": "A100", "kernel_name": "add", "problem_size": 64,
"tune_params_keys": ["block"], "tune_params": {"block": [32, 64]}, "objective": "time", "cache": {
"32": {"block": 32, "time": 90.0}, "64": {"block": 64, "time": )" +
                                time + "}}}");
    }
};

}  // namespace

TEST_CASE("jobs on different machines never wait for each other", "[teams]") {
    const Inventory all{{{.id = "host", .isCpu = true},
                         {.id = "a/cuda:0", .hardware = "pci-1"},
                         {.id = "me@a/cuda:0", .hardware = "pci-1"},
                         {.id = "b/cuda:0", .hardware = "pci-1"}}};
    const auto disturb = [&](const std::vector<std::string>& one,
                             const std::vector<std::string>& other) {
        return wouldDisturb(one, other, all);
    };
    CHECK_FALSE(disturb({"a/cuda:0"}, {"b/cuda:0"}));
    CHECK_FALSE(disturb({"host"}, {"b/cuda:0"}));
    CHECK_FALSE(disturb({}, {"b/cuda:0"}));
    CHECK(disturb({"a/cuda:0"}, {"me@a/cuda:0"}));
    CHECK(disturb({"a/cuda:0", "b/cuda:0"}, {"b/host"}));
}

TEST_CASE("Automatic goes elsewhere only for a better kind of device", "[teams]") {
    Inventory all{{{.id = "opencl:0", .api = Api::OpenCl, .isCpu = true},
                   {.id = "a/opencl:0", .api = Api::OpenCl, .isCpu = true}}};
    CHECK(automaticElsewhere(all, Language::OpenCl).empty());
    CHECK(automaticElsewhere(all, Language::Cuda).empty());
    all.devices.push_back({.id = "a/cuda:0"});
    CHECK(automaticElsewhere(all, Language::Cuda) == "a/cuda:0");
    CHECK(automaticElsewhere(all, Language::Portable) == "a/cuda:0");
    all.devices.push_back({.id = "cuda:0"});
    CHECK(automaticElsewhere(all, Language::Cuda).empty());
}

TEST_CASE_METHOD(Team, "added machines give devices or errors, and a silent one holds up nothing",
                 "[teams]") {
    // tests/cli uses a real sshd.
    permissions(folder.write("bin/ssh", R"(#!/bin/sh
while [ "$1" != -- ]; do shift; done
case $2 in far) exec sh -c "$3";; silent) exec sleep 600;; esac
echo "no route to $2" >&2
)"),
                std::filesystem::perms::owner_all);
    const auto putBack = qScopeGuard([path = qgetenv("PATH")] {
        qputenv("PATH", path);
        remove(hostsFile());
    });
    qputenv("PATH", QByteArray((folder.path() / "bin").c_str()) + ":" + qgetenv("PATH"));
    open(twiceProject("[0]"));
    trigger("Add a Machine…");
    submit("Add a Machine", {{"Name", "two words"}});
    CHECK(child<QLabel>(child<QDialog>(window, "Add a Machine"), "Fault")
              .text()
              .contains("not the name"));
    submit("Add a Machine", {{"Name", "silent"}});
    for (const char* name : {"gone", "far"}) {
        trigger("Add a Machine…");
        submit(
            "Add a Machine",
            {{"Name", name}, {"Path of hone", QString::fromStdString(programFolder() / "hone")}});
    }
    CHECK(reports("no route to gone"));
    auto& devices = child<QComboBox>(window, "Device");
    REQUIRE(eventually([&] { return devices.findData("far/opencl:0") > 0; }));
    CHECK(devices.findText("silent  looking…") > 0);
    devices.setCurrentIndex(devices.findData("far/opencl:0"));
    press("Run");
    awaitEnd();
    CHECK(countAmong(2, "ok") == 2);
    CHECK(window.shownRun().data().table.run().device == "far/opencl:0");

    // The run still names the machine, but the settings no longer do.
    remove(hostsFile());
    trigger("Look for Devices Again");
    REQUIRE(eventually([&] { return devices.findData("far/opencl:0") < 0; }));
    trigger("Export as Stand-alone Program…");
    REQUIRE(eventually([&] { return window.findChild<QFileDialog*>() != nullptr; }));
    choosePath(folder.path());
    CHECK(window.jobs().jobs().back()->devices() == std::vector<std::string>{"opencl:0"});
    REQUIRE(eventually([&] { return window.jobs().isIdle(); }));
    CHECK_THAT(messages(), Catch::Contains("make && ./program"));
}

TEST_CASE_METHOD(Team, "imported runs are labelled, judged, exported and merged", "[teams]") {
    showAndActivate(window);
    CHECK_FALSE(looksLikeTunerResults(folder.write("t1.json", R"({"OutputFile": "results"})")));
    for (const auto& [name, time] : {std::pair{"old.json", "1.0"}, {"new.json", "2.0"}}) {
        window.open(writeCache(name, time));
        submit("Import Results");
        REQUIRE(eventually(
            [&, name = name] { return window.shownRun().data().table.run().label == name; }));
    }
    CHECK(countAmong(2, "ok") == 2);
    const std::filesystem::path database = folder.path() / "old.hone.db";

    bringForward("history");
    auto& runs = child<QTreeWidget>(window, "Runs");
    REQUIRE(eventually([&] { return runs.topLevelItemCount() == 2; }));
    runs.setCurrentItem(runs.findItems("old.json", Qt::MatchExactly, 3).at(0));
    press("Label and Notes…");
    submit("Label and Notes", {{"Label", "<b>before"}});
    CHECK(eventually([&] { return columnTexts(*runs.model(), 3).contains("<b>before"); }));
    press("Pin as Baseline");
    bringForward("verdict");
    const auto& verdict = child<QLabel>(window, "Verdict");
    CHECK(eventually([&] { return verdict.text().startsWith("Failed: 1 regressed"); }));
    child<QDoubleSpinBox>(window, "Threshold").setValue(150);
    CHECK(eventually([&] { return verdict.text().startsWith("Passed"); }));

    trigger("C++ Header…");
    choosePath(folder.path() / "best");
    REQUIRE(reports("best.h"));
    CHECK_THAT(readFile(folder.path() / "best.h"), Catch::Contains("A100"));

    trigger("Merge Databases…");
    choosePath(database);
    submit("Merge Databases", {{"Into", "all.db"}});
    CHECK(eventually([&] { return window.windowTitle().startsWith("all.db"); }));
    CHECK(Store(folder.path() / "all.db").runs().size() == 2);
}

TEST_CASE_METHOD(Team, "a pack opens in a new folder, untrusted whatever was there before",
                 "[teams]") {
    open(twiceProject("[0]"));
    trigger("Pack the Project…");
    submit("Pack the Project");
    REQUIRE(reports("Packed"));
    const std::filesystem::path copy = folder.path() / "twice-pack/twice.hone.toml";
    QSettings().setValue("projects/trusted", QStringList{QString::fromStdString(copy)});

    trigger("Open a Pack…");
    auto* name = child<QFileDialog>(window).findChild<QLineEdit*>("fileNameEdit");
    name->setText(QString::fromStdString(folder.path() / "twice-pack.hone.db"));
    QTest::keyClick(name, Qt::Key_Return);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    choosePath(folder.path());
    REQUIRE(eventually([&] { return editor().file().parent_path() == copy.parent_path(); }));
    CHECK(editor().content() == twiceSource);
    CHECK(QSettings().value("projects/trusted").toStringList().isEmpty());
}
