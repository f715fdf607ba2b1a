# The custom FFT, streams, and the flow of pieces through the GPU.
# shellcheck shell=bash

signals() {
    python3 "$SOURCE/tests/workloads/fft/signals.py" "$@"
}

shared_bytes() {
    column detail "$1" | grep -o 'shared_bytes=[0-9]*' | cut -d= -f2 | sort -n
}

never_falls_back() {
    passed "$1" && [[ $(shared_bytes "$1" | wc -l) == $(column status "$1" | wc -l) ]]
}

stays_in_48_kb() {
    never_falls_back old && (($(shared_bytes old | tail -n 1) <= 48 * 1024))
}

falls_back() {
    passed other && ! column detail other | grep -v fallback=cufft
}

uses_streams() {
    passed streams && has streams tuning streams=1 streams=5 && has streams variant cufft custom
}

convolves() {
    passed "$1" && signals check "$1-out.h5" in.cf32 two-way 256 filter.cf32
}

if [[ $BACKEND != cuda ]]; then
    skip "the custom FFT" "it is for CUDA"
    return
fi

signals make in.cf32 300032 complex64
signals make filter.cf32 256 complex64

# These points leave the last tile and the last piece short.
brief=(fft --preset quick --repeats 1 --points 150011)
modes=(--mode 'forward,inverse,two-way,power')
for precision in single double; do
    start $precision 1 "${brief[@]}" "${modes[@]}" --variant custom --precision $precision \
        --sizes 8,16,32,64,128,256,512,1024,2048,4096,8192
done
HPCURVE_OLD_GPU=1 start old 1 "${brief[@]}" "${modes[@]}" --variant custom --sizes 8,4096,8192
start other 1 "${brief[@]}" "${modes[@]}" --variant custom --sizes 4,1000,12288
start long 1 fft --preset quick --repeats 1 --points 4M --variant custom --sizes 65536
start filtered 1 fft --preset quick --repeats 1 --points 1M --variant custom --sizes 32 --dims 3 --real \
    --filter random
start streams 1 "${brief[@]}" --mode two-way,power --streams 1,5 --sizes 64,2048
for variant in cufft custom; do
    start $variant 1 fft --variant $variant --input in.cf32 --filter filter.cf32 \
        --save $variant-out.h5
done
wait

check "custom passes on long rows, whichever way is fastest" passed long
check "and on filtered cubes" passed filtered
check "custom transforms every power of two in every mode, in single" never_falls_back single
check "and in double" never_falls_back double
check "custom stays within 48 KB of shared memory for older cards" stays_in_48_kb
check "custom leaves other lengths to cuFFT, and says so" falls_back
check "both variants run on several streams" uses_streams
check "cufft convolves a user's signal as NumPy does" convolves cufft
check "custom convolves a user's signal as NumPy does" convolves custom

check_program "custom equals cuFFT on rows, squares and cubes" fft/shapes
HPCURVE_OLD_GPU=1 check_program "and so it does on older cards" fft/shapes
