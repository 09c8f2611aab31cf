fika_module(report USES program)
