fika_module(sequence USES program worker TEST_LIBRARIES rapidcheck)
