def _bundle(modules: "dict[str, tuple[bool, str | bytes]]") -> None:
    """Lets `import` find these modules. Each is a package or not, and has a source."""
    import sys
    from importlib.machinery import ModuleSpec
    from types import ModuleType

    class Finder:
        def find_spec(self, name: str, *_: object) -> "ModuleSpec | None":
            if name not in modules or name in getattr(sys, "stdlib_module_names", ()):
                return None
            return ModuleSpec(name, self, is_package=modules[name][0])  # type: ignore[arg-type]

        def create_module(self, _: ModuleSpec) -> None:
            return None

        def exec_module(self, module: ModuleType) -> None:
            module.__file__ = module.__name__.replace(".", "/") + ".py"
            source = modules[module.__name__][1]
            code = compile(source, module.__file__, "exec", dont_inherit=True)
            exec(code, vars(module))  # noqa: S102

    sys.meta_path.insert(0, Finder())
