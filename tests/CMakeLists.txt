# What all test programs share. Each module's own tests are declared by fika_module.

find_package(GTest REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS helpers/*.cpp)
add_library(fika_test_helpers STATIC ${sources})
target_include_directories(fika_test_helpers PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fika_test_helpers PUBLIC fika_program GTest::gmock GTest::gtest_main PRIVATE fika_warnings)
target_compile_definitions(fika_test_helpers PRIVATE FIKA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
