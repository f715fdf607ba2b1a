# gemm, stream and transfer.
# shellcheck shell=bash

passed_with() {
    passed "$1" && has "$@"
}

copies_every_way() {
    passed_with transfer variant pinned pageable &&
        has transfer case direction=to-device direction=to-host &&
        diff <(column seconds transfer) <(column seconds_end_to_end transfer)
}

refuses_tf32() {
    ended tf32 1 "the product's scaled error" && has tf32 status wrong
}

brief=(--preset quick --repeats 2 --precision 'single,double')
start gemm 1 gemm "${brief[@]}" --sizes 1,2,67,1000,2049
start stream 1 stream "${brief[@]}" --sizes 100003,3000001
start transfer 1 transfer "${brief[@]}" --sizes 1,4099,33554433
start shared 3 gemm "${brief[@]}" --share-gpu --sizes 2,1001
# This makes cuBLAS cut single-precision operands to 11 digits, whatever the program asks for.
NVIDIA_TF32_OVERRIDE=1 start tf32 1 gemm --once --precision single --sizes 2048
wait

check "gemm multiplies matrices of any order" passed_with gemm precision single double
check "stream does not skip the elements past its last vector" passed_with stream size 100003
check "transfer copies both ways, pinned and pageable, and times the copy alone" copies_every_way
check "three ranks split a product with --share-gpu" passed_with shared ranks 3
if [[ $BACKEND == cuda ]] && grep -qE 'compute capability +([89]|[1-9][0-9])\.' "$DEVICES"; then
    check "TF32 does not pass as single precision" refuses_tf32
else
    skip "TF32 does not pass as single precision" "this device has no TF32"
fi
