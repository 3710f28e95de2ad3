project(
  'tilenoise',
  'c',
  version: '1.2.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release'],
)

cc = meson.get_compiler('c')
root_include = include_directories('.')

add_project_arguments(
  '-DTN_VERSION="@0@"'.format(meson.project_version()),
  '-DGETTEXT_PACKAGE="tilenoise"',
  # A fused multiply-add rounds differently, and pixels must be the same on every CPU.
  '-ffp-contract=off',
  '-Wshadow',
  '-Wmissing-prototypes',
  language: 'c',
)

subdir('core/noise')
subdir('core/surface')
if get_option('noise_only')
  subdir('tests/portability')
  subdir_done()
endif

glib_dep = dependency('gio-2.0', version: '>= 2.70', include_type: 'system')

subdir('core/recipe')
subdir('core/inputs')
subdir('core/parallel')
subdir('core/export')
subdir('core/preview')
subdir('core/editing')
subdir('plugin/request')
subdir('cli')

# Each GIMP whose headers are here gets a plug-in. One GEGL operation serves them all.
hosts = []
if get_option('gimp')
  foreach known : [
    {'name': 'gimp2', 'api': '2.0', 'least': '2.10', 'gtk': 'gtk+-2.0'},
    {'name': 'gimp3', 'api': '3.0', 'least': '3.0', 'gtk': 'gtk+-3.0'},
  ]
    found = dependency('gimpui-' + known['api'], version: '>= ' + known['least'],
                       include_type: 'system', required: false)
    if found.found()
      # GIMP's own folder, moved to our prefix. Systems differ in where they put it.
      gimp = dependency('gimp-' + known['api'])
      folder = gimp.get_variable('gimplibdir').replace(gimp.get_variable('prefix') + '/', '')
      hosts += {
        'name': known['name'],
        'gimp_dep': found,
        'gtk_dep': dependency(known['gtk'], include_type: 'system'),
        'plugin_dir': folder / 'plug-ins/tilenoise',
      }
    endif
  endforeach
  assert(hosts.length() > 0,
         'The headers of neither GIMP 2.10 (gimpui-2.0) nor GIMP 3 (gimpui-3.0) were found. '
         + 'Install either, or set up with -Dgimp=false to build the command alone.')

  gegl_dep = dependency('gegl-0.4', include_type: 'system')
  subdir('ui')
  subdir('plugin')
  subdir('plugin/gegl')
  subdir('po')
endif

if get_option('tests')
  subdir('tests')
  subdir('bench')
endif
