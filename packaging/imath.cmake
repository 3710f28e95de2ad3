# OpenEXR's C library needs only Imath's headers, which are the same on every system.
foreach(name Imath::Imath Imath::ImathConfig)
  if(NOT TARGET ${name})
    add_library(${name} INTERFACE IMPORTED)
    target_include_directories(${name} INTERFACE /usr/include/Imath)
  endif()
endforeach()
