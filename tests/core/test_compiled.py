from voronoi_gui.core.compiled import kernel


def test_a_kernel_works_where_it_cannot_be_cached():
    homeless = {}
    exec(compile("def double(x): return 2 * x", "/no/such/folder/file.py", "exec"), homeless)
    assert kernel(homeless["double"])(21) == 42
