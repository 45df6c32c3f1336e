! Uploads an array with ghost cells so that its block index is fastest on the device, takes its
! Laplacian there, and downloads the interior. The data is a cubic, whose Laplacian is known.
program blocks
    use tenon
    implicit none
    integer, parameter :: fields = 5, n = 8, ghosts = 3, count = 37
    integer, parameter :: lo = 1 - ghosts, hi = n + ghosts
    real(c_double), save :: q(fields, lo:hi, lo:hi, lo:hi, count), answer(fields, n, n, n, count)
    type(tenon_device) :: device
    type(tenon_stream) :: stream
    type(tenon_module) :: plugin
    type(tenon_kernel) :: laplacian
    type(tenon_buffer) :: u, out
    type(tn_layout) :: on_host, on_device, compact
    type(tn_layout), target :: interior
    integer :: f, i, j, k, b

    do concurrent (f=1:fields, i=lo:hi, j=lo:hi, k=lo:hi, b=1:count)
        q(f, i, j, k, b) = f*i**3 + 10*b*j**3 + 1000*k**3
    end do

    call tenon_check(tenon_device_open("", device))
    stream = tenon_device_stream(device)
    call tenon_check(tenon_module_load(device, "blocks", plugin))
    call tenon_check(tenon_kernel_get(plugin, "laplacian", laplacian))

    call tenon_check(tenon_layout_make(lbound(q), ubound(q), on_host))
    call tenon_check(tenon_layout_make(lbound(q), ubound(q), on_device, order=[5, 1, 2, 3, 4]))
    call tenon_check(tenon_layout_box(on_device, lbound(answer), ubound(answer), interior))
    call tenon_check(tenon_alloc(stream, "u", TENON_F64, on_device%count, u))
    call tenon_check(tenon_alloc(stream, "out", TENON_F64, on_device%count, out))
    call tenon_check(tenon_array_upload(stream, u, on_device, q, on_host, c_sizeof(q)))
    call tenon_check(tenon_launch(stream, laplacian, tenon_items(product(interior%extent)), &
                                  [tenon_arg(interior), tenon_arg(u), tenon_arg(out)]))

    call tenon_check(tenon_layout_make(lbound(answer), ubound(answer), compact))
    call tenon_check(tenon_array_download(stream, answer, compact, out, interior, c_sizeof(answer)))
    call tenon_check(tenon_device_close(device))

    do concurrent (f=1:fields, i=1:n, j=1:n, k=1:n, b=1:count)
        answer(f, i, j, k, b) = answer(f, i, j, k, b) - 6*(f*i + 10*b*j + 1000*k)
    end do
    print "(a, i0, a, es8.1)", "the largest error in ", size(answer), " values is ", maxval(abs(answer))
    if (.not. all(abs(answer) <= 0)) error stop 1
end program
