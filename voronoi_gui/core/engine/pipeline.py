"""numba's compiler, less the work that kernels have no use for.

By itself it optimises every function three times, and makes machine code even of the parts that
are only ever inlined. Here each kernel is optimised once, with its parts in it.
"""

from typing import Any, ClassVar

from llvmlite.binding import Linkage  # type: ignore[import-untyped]
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _KernelLibrary(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _PartLibrary(_KernelLibrary):
    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if not function.is_declaration and function.linkage == Linkage.external:
                function.linkage = Linkage.available_externally


class KernelCompiler(Compiler):  # type: ignore[misc]
    _library: ClassVar[type] = _KernelLibrary

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.state.library = self._library(self.state.targetctx.codegen(), "kernel")
        self.state.library.enable_object_caching()


class PartCompiler(KernelCompiler):
    _library = _PartLibrary
