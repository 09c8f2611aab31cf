fika_module(text USES display LIBRARIES third_party::dtl)
