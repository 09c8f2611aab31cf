fika_module(report USES reach scenario)
