"""vec, algo and sparse, against NumPy."""

import math

import numpy as np
import pytest
from conftest import read
from numpy.testing import assert_allclose, assert_array_equal

import tenon

W, X, Y = np.array([[5.0, 6, 7], [1, 4, 2], [3, 0.5, 8]])


@pytest.mark.parametrize(
    "name, operands, expected",
    [
        ("set", "w 2", [2, 2, 2]),
        ("copy", "w x", X),
        ("swap", "w x", X),
        ("scale", "w 2", 2 * W),
        ("shift", "w 2", W + 2),
        ("multiply", "w x y", X * Y),
        ("divide", "w x y", X / Y),
        ("minimum", "w x y", np.minimum(X, Y)),
        ("maximum", "w x y", np.maximum(X, Y)),
        ("reciprocal", "w x", 1 / X),
        ("sqrt", "w x", np.sqrt(X)),
        ("exp", "w x", np.exp(X)),
        ("log", "w x", np.log(X)),
        ("pow", "w x 3", X**3),
        ("axpy", "w 2 x", 2 * X + W),
        ("aypx", "w 2 x", 2 * W + X),
        ("axpby", "w 2 x 3", 2 * X + 3 * W),
        ("waxpy", "w 2 x y", 2 * X + Y),
        ("axpbypcz", "w 2 x 3 y 4", 2 * X + 3 * Y + 4 * W),
        ("gather", "w x i", [2, 1, 4]),
        ("scatter", "w i x", [4, 2, 1]),
        ("scatter_add", "w i x", W + [4, 2, 1]),
    ],
)
def test_vec_writes_its_first_operand(device, place, name, operands, expected):
    arrays = {"w": place(W), "x": place(X), "y": place(Y), "i": place(np.array([2, 0, 1]))}
    given = [arrays[word] if word in arrays else int(word) for word in operands.split()]
    getattr(device.vec, name)(*given)
    assert_allclose(read(arrays["w"]), expected, rtol=1e-14)
    if isinstance(given[0], np.ndarray):
        given[0].flags.writeable = False
        with pytest.raises(tenon.Error, match=f'vec.{name} refuses ".": it is read-only'):
            getattr(device.vec, name)(*given)


@pytest.mark.parametrize("dtype", [np.complex64, np.complex128])
def test_vec_returns_reductions(device, place, dtype):
    a, b = np.array([3 + 4j, -2, 1j], dtype), np.array([1, 2j, 3], dtype)
    x, y, vec = place(a), place(b), device.vec
    assert (vec.sum(x), vec.dot(x, y), vec.dotu(x, y)) == (a.sum(), np.vdot(a, b), a @ b)
    norms = [vec.norm(x, 1), vec.norm(x), vec.norm(x, math.inf)]
    assert_allclose(norms, [8, 30**0.5, 5], rtol=1e-6)
    assert (vec.min(x), vec.max(x)) == ((-2, 1), (3, 0))
    assert vec.dots([x, y] * 8, y) == [np.vdot(a, b), 14] * 8
    assert vec.dotus([x, y], y) == [a @ b, b @ b]
    assert vec.axpy_dot(y, 1j, x, x) == np.vdot(a, b + 1j * a)
    assert_allclose(vec.axpy_norm(y, -1j, x), 14**0.5, rtol=1e-6)
    vec.conjugate(y, x)
    assert_array_equal(read(y), a.conj())
    vec.abs(y, x)
    assert_allclose(read(y), [5, 2, 1], rtol=1e-6)


def test_scalars_and_results_may_stay_on_the_device(device, place):
    w, x, above, below = place(W), place(X), place(np.zeros(1)), place(np.array([2.0]))
    assert device.vec.sum(x, result=above) is None
    device.vec.axpy(w, tenon.Quotient(above, below, -2), x)
    device.vec.axpys(w, [below, tenon.Quotient(denominator=below), np.float32(1)] * 5, [x] * 15)
    assert_array_equal(read(w), W + (-7 + 5 * 3.5) * X)


def test_the_reproducible_mode_sums_exactly():
    device = tenon.open()
    assert not device.vec.reproducible
    device.vec.reproducible = True
    assert device.vec.reproducible
    assert device.vec.sum(device.array([1e17, 1, -1e17] * 100)) == 100


def test_the_libraries_name_a_faulty_operand(device):
    x, single = device.zeros(3), device.zeros(3, np.float32)
    for call, cause in [
        (lambda: device.vec.axpy(x, 1, single), "operand x"),
        (lambda: device.vec.axpy(x, "1", x), 'vec.axpy refuses "alpha"'),
        (lambda: device.vec.axpy(x, (1, 2), x), 'vec.axpy refuses "alpha"'),
        (lambda: device.vec.dot(x, 3), 'vec.dot refuses "y"'),
        (lambda: device.algo.sort(x, first_bit=2**32), 'algo.sort refuses "first_bit"'),
        (lambda: device.algo.fill_normal(x, 1.5), 'algo.fill_normal refuses "seed"'),
        (lambda: device.sparse.plan((-1, 1), x, x), 'sparse.plan refuses "rows"'),
    ]:
        with pytest.raises(tenon.Error, match=cause):
            call()


def test_overlapping_arrays_do_not_take_each_others_names(device, host):
    whole = np.ones(4)
    with pytest.raises(tenon.Error, match="overlaps") as refusal:
        device.vec.axpy(whole[1:], 2, whole[:-1])
    assert 'operand x ("y")' not in str(refusal.value)


@pytest.mark.parametrize(
    "fold, ufunc, identity",
    [("sum", np.add, 0), ("min", np.minimum, np.inf), ("max", np.maximum, -np.inf)],
)
def test_scans_and_segments(device, place, fold, ufunc, identity):
    values = np.array([3.0, 1, 4, -1, 5])
    x, out = place(values), place(np.zeros(5))
    getattr(device.algo, f"inclusive_{fold}")(out, x)
    assert_array_equal(read(out), ufunc.accumulate(values))
    getattr(device.algo, f"exclusive_{fold}")(out, x)
    assert_array_equal(read(out), [identity, *ufunc.accumulate(values)[:-1]])
    getattr(device.algo, f"segment_{fold}")(out[:2], x, place(np.array([0, 2, 5])))
    assert_array_equal(read(out)[:2], ufunc.reduceat(values, [0, 2]))


@pytest.mark.parametrize("is_portable", [True, False])
def test_sorts(device, place, is_portable):
    device.algo.set_portable(is_portable)
    numbers = np.random.default_rng(1).integers(0, 256, 300, np.int32)
    keys, values = place(numbers), place(np.arange(300))
    device.algo.sort_pairs(keys, values, first_bit=2, bit_count=3)
    assert_array_equal(read(values), np.argsort(numbers >> 2 & 7, kind="stable"))
    device.algo.sort(keys, descending=True)
    assert_array_equal(read(keys), np.sort(numbers)[::-1])


def test_selecting_counting_and_searching(device, place):
    x, out, counts = place(np.arange(5.0)), place(np.zeros(5)), place(np.zeros(2, np.int64))
    flags = np.array([0, 1, 0, 1, 1], np.uint8 if place == device.array else bool)
    assert device.algo.compact(out, x, place(flags)) == 3
    assert device.algo.compact(out, x, place(flags), count=counts[:1]) is None
    assert (read(out).tolist(), read(counts)[0]) == ([1, 3, 4, 0, 0], 3)
    device.algo.histogram(counts, x, 1, 6.0)
    assert read(counts).tolist() == [3, 1]
    device.algo.lower_bound(counts, x, place(np.array([3.5, 1])))
    assert read(counts).tolist() == [4, 1]


def test_random_fills_follow_their_seed(device):
    def draw(fill, *key):
        out = device.empty(4000)
        fill(out, *key)
        return out.download()

    uniform = draw(device.algo.fill_uniform, 2**64 - 1)
    assert abs(uniform.mean() - 0.5) < 0.03 and 0 < uniform.min() and uniform.max() < 1
    assert_array_equal(uniform, draw(device.algo.fill_uniform, 2**64 - 1, 0))
    assert not np.array_equal(uniform, draw(device.algo.fill_uniform, 2**64 - 1, 1))
    assert abs(draw(device.algo.fill_normal, 7).std() - 1) < 0.1


def test_sparse_products(device, place):
    dense = np.array([[1 + 1j, 0, 2], [0, 3j, 0]])
    offsets, indices = place(np.array([0, 2, 3])), place(np.array([0, 2, 1], np.int32))
    values = place(dense[dense != 0])
    plan = device.sparse.plan(dense.shape, offsets, indices, with_transpose=True)
    x, y = place(X + 0j), place(np.ones(2, complex))
    plan.multiply(y, values, x, alpha=2, beta=1j)
    product = 2 * dense @ X + 1j
    assert_array_equal(read(y), product)
    plan.multiply(x, values, y, transpose=True)
    assert_array_equal(read(x), dense.T @ product)
    plan.multiply(x, values, y, transpose=True, conjugate=True)
    assert_array_equal(read(x), dense.conj().T @ product)
    plan.diagonal(y, values)
    assert_array_equal(read(y), dense.diagonal())
    with pytest.raises(tenon.Error, match="row 0"):
        device.sparse.plan((2, 2), offsets, indices)
