fika_module(generate USES reach jvm junit flow LIBRARIES third_party::deflate)

if(TARGET generate_test)
    target_include_directories(generate_test PRIVATE .)
endif()
