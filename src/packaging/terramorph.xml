<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-heightmap">
    <comment>Heightmap</comment>
    <glob pattern="*.r8"/>
    <glob pattern="*.r16"/>
    <glob pattern="*.r32"/>
    <glob pattern="*.hgt"/>
    <glob pattern="*.dem" weight="40"/>
  </mime-type>
</mime-info>
