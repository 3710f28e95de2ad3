<?xml version="1.0" encoding="UTF-8"?>
<component type="addon">
  <id>org.gimp.GIMP.Plugin.Tilenoise</id>
  <extends>org.gimp.GIMP</extends>
  <name>Tilenoise</name>
  <summary>Layered materials and noise textures that always tile</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Tilenoise renders noises, tiles, weaves and scattered shapes that tile at every setting, and
      layers them into materials. It makes material maps for game engines, masks, terrain, looping
      animations and 3D volumes.
    </p>
    <p>It is in the menu Filters, under Render, Noise, Tileable Noise.</p>
  </description>
</component>
