#!/bin/bash
# The cuda backend's tags and images. It needs nvcc and no GPU.
# shellcheck source=tests/cmake/common.sh
source "$CHECKOUT/tests/cmake/common.sh"
CUDA_PATH=$(dirname "$1")
export CUDA_PATH

kernel_source k.tn.c 'out[1] * out[2] + out[3]'
kernel_source native.cu '__cosf(threadIdx.x)'

set_of() {
    configure "tenon_add_plugin(demo BACKEND cuda ARCHS \"$1\" SOURCES k.tn.c)" \
        'get_target_property(set demo TENON_ARCHS)' "message(\"set=\${set}.\")"
}
for typed in 'SM_90A sm_86,compute_80' ',90a;;86-real, 80-VIRTUAL,86'; do
    succeeds set_of "$typed"
    says 'set=compute_80;sm_86;sm_90a.'
done
for typed in sm_91 sm90 sm_80a 90f all gfx90a; do
    fails set_of "sm_80 $typed"
    says "tag \"$typed\""
done

mkdir fake
printf '#!/bin/sh\necho 9.0; echo 8.0; echo 9.0\n' >fake/nvidia-smi
chmod +x fake/nvidia-smi
PATH=$PWD/fake:$PATH succeeds set_of native
says 'set=sm_80;sm_90.'
printf '#!/bin/sh\nexit 6\n' >fake/nvidia-smi
PATH=$PWD/fake:$PATH fails set_of native
says 'tag "native"' 'no GPU'

# nvcc's host compiler preprocesses the kernels. The choice outlasts the variable.
printf '#!/bin/sh\nexec c++ -DHOST_COMPILER_SAYS=42 "$@"\n' >fake/chosen-g++
chmod +x fake/chosen-g++
kernel_source host.tn.c HOST_COMPILER_SAYS
plugin='tenon_add_plugin(host BACKEND cuda ARCHS sm_90 SOURCES host.tn.c)'
rm -r build
CUDAHOSTCXX=no-such-g++ fails configure "$plugin"
says CUDAHOSTCXX no-such-g++
PATH=$PWD/fake:$PATH CUDAHOSTCXX=chosen-g++ succeeds configure "$plugin"
succeeds configure_and_build "$plugin"
rm -r build

succeeds configure_and_build \
    'set(TENON_CUDA_ARCHS 90a 80-virtual)' 'set(TENON_CPU_ARCHS native)' \
    'tenon_add_plugin(each SOURCES k.tn.c NATIVE_SOURCES 90a=native.cu)' \
    'tenon_add_plugin(linked BACKEND cuda ARCHS sm_90 SOURCES k.tn.c OPTIONS -dlto)' \
    'tenon_add_plugin(unfused BACKEND cuda ARCHS sm_90 SOURCES k.tn.c OPTIONS -dlto CONTRACT OFF)'
equal "$(noted digest build/each.cuda.compute_80.sm_90a.so)" "$(noted digest build/each.cpu.*.so)"

units=build/CMakeFiles/each_cuda.tenon
succeeds cat $units/compute_80/*.image
says '.target sm_80' '.entry tn_kernel_answer'
equal "$(find $units -name 'native.cu*.image' -printf '%h')" $units/sm_90a
for cubin in "$units"/sm_90a/*.image build/CMakeFiles/linked.tenon/sm_90/*.image; do
    succeeds readelf -hSW "$cubin"
    says EXEC 'NVIDIA CUDA' .text.tn_kernel_answer
done

code_of() {
    readelf -x .text.tn_kernel_answer build/CMakeFiles/"$1".tenon/sm_90/*.image 2>/dev/null
}
[[ $(code_of linked) != "$(code_of unfused)" ]] || fail "CONTRACT has no effect under -dlto"
