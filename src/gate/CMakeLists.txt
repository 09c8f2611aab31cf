fika_module(gate USES reach source LIBRARIES third_party::json)
