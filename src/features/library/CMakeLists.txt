fika_module(library USES reach)
