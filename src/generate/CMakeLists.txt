fika_module(generate USES reach jvm junit flow LIBRARIES third_party::deflate third_party::json
            TEST_LIBRARIES rapidcheck)

if(TARGET generate_test)
    target_include_directories(generate_test PRIVATE .)
endif()
