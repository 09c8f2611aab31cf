fika_module(generate USES proof search LIBRARIES third_party::json TEST_LIBRARIES rapidcheck)
