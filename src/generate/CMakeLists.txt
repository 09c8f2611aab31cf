fika_module(generate USES reach jvm junit flow LIBRARIES third_party::deflate)
