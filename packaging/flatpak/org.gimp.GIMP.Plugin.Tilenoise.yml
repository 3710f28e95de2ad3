# Tilenoise as an extension of Flathub's GIMP 3. An extension cannot bring a GEGL module, so this
# has no live filter.
id: org.gimp.GIMP.Plugin.Tilenoise
branch: '3'
runtime: org.gimp.GIMP
runtime-version: stable
sdk: org.gnome.Sdk//50
build-extension: true
separate-locales: false

build-options:
  prefix: /app/extensions/Tilenoise
  libdir: /app/extensions/Tilenoise/lib
  prepend-pkg-config-path: /app/extensions/Tilenoise/lib/pkgconfig
  ldflags: -Wl,-rpath,/app/extensions/Tilenoise/lib
  env:
    CMAKE_PREFIX_PATH: /app/extensions/Tilenoise

cleanup: [/bin, /include, /lib/cmake, /lib/gegl-0.4, /lib/gimp, /lib/pkgconfig, /share/man, '*.a', '*.la']

modules:
  - name: isa-l
    config-opts: [--disable-static]
    sources:
      - {type: git, url: 'https://github.com/intel/isa-l.git', tag: v2.31.1}

  # GIMP has OpenEXR, but not its headers.
  - name: libdeflate
    buildsystem: cmake-ninja
    config-opts: [-DCMAKE_BUILD_TYPE=Release]
    sources:
      - {type: git, url: 'https://github.com/ebiggers/libdeflate.git', tag: v1.23}
  - name: imath
    buildsystem: cmake-ninja
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DBUILD_TESTING=OFF]
    sources:
      - {type: git, url: 'https://github.com/AcademySoftwareFoundation/Imath.git', tag: v3.1.12}
  - name: openexr
    buildsystem: cmake-ninja
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DBUILD_TESTING=OFF, -DOPENEXR_BUILD_TOOLS=OFF]
    sources:
      - {type: git, url: 'https://github.com/AcademySoftwareFoundation/openexr.git', tag: v3.2.12}

  - name: tilenoise
    buildsystem: meson
    builddir: true
    config-opts: [--buildtype=release]
    post-install:
      - mv "$FLATPAK_DEST/lib/gimp/3.0/plug-ins" "$FLATPAK_DEST"
      - install -D -m 644 -t "$FLATPAK_DEST/share/metainfo" ../packaging/flatpak/*.metainfo.xml
    sources:
      - {type: git, path: ../..}
