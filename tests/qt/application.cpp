#define CATCH_CONFIG_EXTERNAL_INTERFACES
#include <QApplication>
#include <QSettings>
#include <array>
#include <catch2/catch.hpp>

#include "tests/support/environment.h"

namespace hone::test {
namespace {

/// Gives the tests a QApplication with no display, and each a clean slate of settings.
class ApplicationListener : public Catch::TestEventListenerBase {
public:
    using TestEventListenerBase::TestEventListenerBase;

    void testRunStarting(const Catch::TestRunInfo& /*run*/) override {
        // HONE_TEST_PLATFORM=xcb shows the windows.
        qputenv("QT_QPA_PLATFORM",
                qEnvironmentVariable("HONE_TEST_PLATFORM", "offscreen").toUtf8());
        qputenv("XDG_CONFIG_HOME", (m_home.path() / "config").c_str());
        qputenv("XDG_CACHE_HOME", (m_home.path() / "cache").c_str());
        qputenv("XDG_DATA_HOME", (m_home.path() / "data").c_str());
        m_application.emplace(m_argumentCount, m_arguments.data());
        QApplication::setOrganizationName("hone");
    }

    void testCaseStarting(const Catch::TestCaseInfo& /*test*/) override { QSettings().clear(); }

    void testRunEnded(const Catch::TestRunStats& /*stats*/) override { m_application.reset(); }

private:
    TempFolder m_home;
    std::string m_name = "test";
    int m_argumentCount = 1;
    std::array<char*, 2> m_arguments{m_name.data(), nullptr};
    std::optional<QApplication> m_application;
};

CATCH_REGISTER_LISTENER(ApplicationListener)

}  // namespace
}  // namespace hone::test
