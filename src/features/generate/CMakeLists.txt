fika_module(generate USES findings proof junit dataflow LIBRARIES third_party::deflate third_party::json
            TEST_LIBRARIES rapidcheck)
