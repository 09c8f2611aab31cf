fika_module(sequence USES program TEST_LIBRARIES rapidcheck)
