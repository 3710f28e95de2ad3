# Neither flag changes a value. They let the compiler vectorize the plain loops.
noise_args = ['-fno-math-errno', '-fno-trapping-math']
# A call to memmove costs more than the short rows that it would copy.
noise_args += cc.get_supported_arguments('-fno-tree-loop-distribute-patterns')
if get_option('b_sanitize') != 'none'
  noise_args += '-DTN_SANITIZED'
endif
instruction_sets = {'generic': []}
is_x86 = host_machine.cpu_family() in ['x86', 'x86_64']

if is_x86
  # The x87 unit keeps extra precision, which would change pixels.
  noise_args += ['-msse2', '-mfpmath=sse']
endif
if is_x86 and get_option('avx')
  noise_args += '-DTN_HAS_AVX'
  # Structs of vectors must be copied in whole vectors, or reading them back stalls.
  copy_flags = {}
  foreach bits : ['256', '512']
    flags = ['-mmove-max=' + bits]
    # From GCC 16 the first does both jobs, and this one brings a warning.
    if cc.get_id() == 'gcc' and cc.version().version_compare('<16')
      flags += '-mstore-max=' + bits
    endif
    copy_flags += {bits: cc.get_supported_arguments(flags)}
  endforeach
  instruction_sets += {
    'avx2': ['-mavx2'] + copy_flags['256'],
    'avx512': ['-mavx512f', '-mavx512dq', '-mavx512bw', '-mavx512vl'] + copy_flags['512'],
  }
  if host_machine.system() == 'windows' and cc.get_id() == 'gcc'
    # GCC does not align the Windows stack for wide vectors (GCC bug 54412).
    noise_args += '-Wa,-muse-unaligned-vector-move'
  endif
endif

subdir('kernels')

subdir('sources')

libm_dep = cc.find_library('m')

noise_dep = declare_dependency(
  link_with: static_library(
    'noise',
    'bases.c',
    'block.c',
    'buffer.c',
    'cells.c',
    'equalize.c',
    'field.c',
    'fit.c',
    'fractal.c',
    'lattice.c',
    'points.c',
    'portable-math.c',
    'range-samples.c',
    'rotation.c',
    'simd.c',
    'spline.c',
    'tone.c',
    'warp.c',
    source_files,
    c_args: noise_args,
    include_directories: root_include,
    dependencies: libm_dep,
    link_whole: kernel_libraries,
    pic: true,
  ),
  include_directories: root_include,
  dependencies: libm_dep,
)
