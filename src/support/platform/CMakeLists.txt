fika_module(platform LIBRARIES ${CMAKE_DL_LIBS} third_party::fnmatch)
