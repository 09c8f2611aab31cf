fika_module(platform LIBRARIES ${CMAKE_DL_LIBS})
