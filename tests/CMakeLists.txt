# What all test programs share. Each module's own tests are declared by fika_module.

find_package(GTest REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(fika_test_support STATIC ${sources})
target_include_directories(fika_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fika_test_support PUBLIC fika_program GTest::gmock GTest::gtest_main PRIVATE fika_warnings)
target_compile_definitions(fika_test_support PRIVATE FIKA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
