fika_module(generate USES findings jvm junit dataflow LIBRARIES third_party::deflate third_party::json
            TEST_LIBRARIES rapidcheck)
