<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-hone-project">
    <comment>Hone project</comment>
    <sub-class-of type="application/toml"/>
    <sub-class-of type="text/plain"/>
    <icon name="hone"/>
    <glob pattern="*.hone.toml" weight="60"/>
  </mime-type>
  <mime-type type="application/x-hone-results">
    <comment>Hone results</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="hone"/>
    <glob pattern="*.hone.db" weight="60"/>
  </mime-type>
</mime-info>
