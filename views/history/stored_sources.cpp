#include "views/history/stored_sources.h"

#include "core/store/store.h"
#include "views/common/empty_state.h"
#include "views/common/plain_text.h"
#include "views/editor/code_editor.h"

namespace hone {

StoredSources::StoredSources(ShownRun& shown)
    : m_shown(shown), m_whenSeen(*this, [this] { load(); }), m_loading(shown.reporter()) {
    setAccessibleName(tr("Sources of the run"));
    setDocumentMode(true);
    connect(&shown, &ShownRun::runChanged, this, [this] {
        m_loading.cancel();
        while (count() > 0) delete widget(0);
        m_whenSeen.request();
    });
}

void StoredSources::load() {
    const Dataset& results = m_shown.data();
    if (results.table.empty()) return;
    m_loading.start(
        [database = results.database, run = results.table.run()] {
            return Store(database).files(run);
        },
        [this](const std::vector<SourceFile>& files) {
            for (const SourceFile& file : files) {
                auto* editor = new CodeEditor(file.path, file.content);
                editor->setReadOnly(true);
                addTab(editor,
                       tr("%1 (as run)")
                           .arg(asTitle(QString::fromStdString(editor->file().filename()))));
            }
            if (files.empty()) {
                addTab(
                    makeEmptyState(tr(
                        "This run has no sources: it was imported from another tuner's results.")),
                    tr("Sources"));
            }
            setCurrentIndex(1);
        });
}

}  // namespace hone
