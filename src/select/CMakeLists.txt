fika_module(select USES reach source vcs workspace LIBRARIES third_party::json)
if(TARGET select_test)
    target_include_directories(select_test PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
endif()
