fika_module(classfile USES base TEST_USES archive TEST_LIBRARIES rapidcheck)
