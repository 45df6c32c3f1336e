#!/bin/bash
# What CPack makes serves an application, wherever it is unpacked.
# shellcheck source=tests/packaging/example.sh
source "$CHECKOUT/tests/packaging/example.sh"

succeeds cpack --config "$1/CPackConfig.cmake" -B "$scratch/packages"

mkdir archive
tar -xf "$scratch"/packages/tenon-*.tar.gz -C archive --strip-components=1
example_works_with "$PWD/archive"

command -v dpkg-shlibdeps >/dev/null || exit 77
succeeds dpkg-deb --field "$scratch"/packages/tenon_*.deb
says 'Package: tenon' libc6
dpkg-deb --extract "$scratch"/packages/tenon_*.deb root
example_works_with "$PWD/root/usr"
