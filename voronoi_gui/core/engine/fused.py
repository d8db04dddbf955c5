"""The fused multiply-add, for kernels."""

from collections.abc import Callable
from typing import Any, cast

from numba import types
from numba.extending import intrinsic


def _product_error(_: Any, a: Any, b: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.fma(*values, builder.fneg(builder.fmul(*values)))

    return types.float64(types.float64, types.float64), emit


# Exactly what rounding takes off a·b. Only kernels can call it.
product_error = cast(Callable[[float, float], float], intrinsic(_product_error))
