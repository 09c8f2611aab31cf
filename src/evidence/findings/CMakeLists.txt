fika_module(findings USES reach sourcemap LIBRARIES third_party::json)
