#!/usr/bin/env python3
"""Runs a Tenon kernel on PyTorch tensors in place, through ctypes.

usage: axpy.py PATH/TO/libtenon.so.1
The plugin is "example-blas", from the axpy example. The tensors are on a GPU if PyTorch has one.
"""

import ctypes
import sys
from ctypes import byref, c_char_p, c_double, c_int64, c_size_t, c_uint32, c_uint64, c_void_p

import torch

TENON_I64, TENON_F64 = 4, 10
TENON_ARG_SCALAR, TENON_ARG_BUFFER = 1, 2
TENON_UNGROUPED = -(2**63)


class Buffer(ctypes.Structure):
    _fields_ = [
        ("allocation", c_uint64),
        ("offset_bytes", c_uint64),
        ("count", c_int64),
        ("type", c_uint32),
        ("reserved", c_uint32),
    ]


class Value(ctypes.Union):
    _fields_ = [("integer", c_int64), ("real", c_double), ("buffer", Buffer)]


class Arg(ctypes.Structure):
    _fields_ = [("kind", c_uint32), ("type", c_uint32), ("value", Value)]


class Range(ctypes.Structure):
    _fields_ = [("count", c_int64), ("group_items", c_int64)]


tenon = ctypes.CDLL(sys.argv[1] if len(sys.argv) > 1 else "libtenon.so.1")
tenon.tenon_last_error.restype = c_char_p
tenon.tenon_device_stream.restype = c_void_p


def check(status: int) -> None:
    if status != 0:
        raise RuntimeError(tenon.tenon_last_error().decode(errors="replace"))


def wrap(stream: c_void_p, label: bytes, tensor: torch.Tensor) -> Arg:
    if tensor.dtype != torch.float64 or not tensor.is_contiguous():
        raise TypeError("the kernel needs a contiguous tensor of doubles")
    buffer = Buffer()
    count, memory = c_int64(tensor.numel()), c_void_p(tensor.data_ptr())
    check(tenon.tenon_buffer_wrap(stream, label, TENON_F64, count, memory, byref(buffer)))
    return Arg(TENON_ARG_BUFFER, 0, Value(buffer=buffer))


def main() -> int:
    backend = "cuda" if torch.cuda.is_available() else "cpu"
    n = 1 << 20
    x = torch.arange(n, dtype=torch.float64, device=backend)
    y = torch.ones_like(x)

    device, blas, axpy = c_void_p(), c_void_p(), c_void_p()
    native_stream = c_void_p(torch.cuda.current_stream().cuda_stream if x.is_cuda else None)
    check(tenon.tenon_device_adopt(backend.encode(), native_stream, byref(device)))
    stream = c_void_p(tenon.tenon_device_stream(device))
    check(tenon.tenon_module_load(device, b"example-blas", byref(blas)))
    check(tenon.tenon_kernel_get(blas, b"axpy", byref(axpy)))

    args = (Arg * 4)(
        Arg(TENON_ARG_SCALAR, TENON_I64, Value(integer=n)),
        Arg(TENON_ARG_SCALAR, TENON_F64, Value(real=2.0)),
        wrap(stream, b"x", x),
        wrap(stream, b"y", y),
    )
    check(tenon.tenon_launch(stream, axpy, Range(n, TENON_UNGROUPED), args, c_size_t(len(args))))

    # No wait is needed: PyTorch's next operations follow the kernel on its stream.
    right = torch.equal(y, 1 + 2 * x)
    check(tenon.tenon_device_close(device))
    print(f"y += 2 x on {y.device} is {'right' if right else 'wrong'}")
    return 0 if right else 1


if __name__ == "__main__":
    sys.exit(main())
