# The devices command, and the three main workloads on the vendor's libraries.
# shellcheck shell=bash

lists_limits() {
    local fact
    cat "$DEVICES"
    for fact in 'UUID +(GPU|MIG)-' 'driver; runtime +.*CUDA [0-9]' 'compute capability +[0-9]+\.[0-9]' \
        'memory +[1-9]' 'multiprocessors +[1-9]' 'clock +[1-9]' 'shared memory +[1-9]' \
        'constant memory +[1-9]' 'registers +[1-9]' 'warp +32' 'block limits +1024 x' \
        'grid limits +[1-9]' 'rank 0 has it; vector addition passed'; do
        grep -qE "^ +$fact" "$DEVICES" || { echo "missing: $fact" && return 1; }
    done
}

skips_only_the_largest() {
    ended solve 0 && diff <(paste <(column size solve) <(column status solve) | sort -un) \
        <(printf '%s\tok\n' 1 67 1000 2049 && printf '4000000\tskipped\n') &&
        [[ $(column status solve | grep -cv ok) == 2 ]] && column reason solve | grep 'GPU memory'
}

has_three_ranks() {
    passed "$1" && has "$1" ranks 3
}

# The first pivot is zero, and the answer to the right-hand side is 1, 2, 3.
solves_the_users_matrix() {
    passed matrix && has matrix side gpu && cat x.mtx &&
        awk 'NR > 2 && ($1 - (NR - 2))^2 < 1e-24 { right++ } END { exit right != 3 }' x.mtx
}

saves_nothing_if_singular() {
    ended singular 1 'singular to double precision' && [[ ! -e none.mtx ]]
}

array='%%MatrixMarket matrix array real general'
printf '%s\n' "$array" '3 3' 0 1 4 2 0 1 1 3 0 >a.mtx
printf '%s\n' "$array" '3 1' 7 10 6 >b.mtx
printf '%s\n' "$array" '3 3' .1 .4 .7 .2 .5 .8 .3 .6 .9 >singular.mtx

brief=(--preset quick --repeats 2 --precision 'single,double')
network=(--trainer 'pso,rprop' --hidden '9,5' --outputs 2 --iterations 4 --particles 5)
[[ $BACKEND == cuda ]] && solver=cusolver transform=cufft || solver=lapack transform=fftw
start solve 1 solve "${brief[@]}" --variant "$solver" --sizes 1,67,1000,2049,4000000
start fft 1 fft "${brief[@]}" --variant "$transform" --sizes 1,8,97,1000,8192 --points 100000 \
    --mode forward,inverse,two-way
start train 1 train "${brief[@]}" --variant blas --sizes 1,65,3001 "${network[@]}"
start matrix 1 solve --variant "$solver" --input a.mtx --rhs b.mtx --save x.mtx
start singular 1 solve --variant "$solver" --input singular.mtx --save none.mtx
wait
start shared-fft 3 fft "${brief[@]}" --share-gpu --variant "$transform" --sizes 64,5000 \
    --points 10000
start shared-train 3 train "${brief[@]}" --share-gpu --variant blas --sizes 2,1000 "${network[@]}"
wait

check "devices lists the GPU's limits" lists_limits
check "$solver solves, and a size too large is a skipped row" skips_only_the_largest
check "$transform transforms any length in every mode" passed fft
check "both trainers run on cuBLAS" passed train
check "three ranks split a batch of transforms with --share-gpu" has_three_ranks shared-fft
check "three ranks split the records with --share-gpu" has_three_ranks shared-train
check "a user's matrix is solved and saved" solves_the_users_matrix
check "a singular matrix is refused" saves_nothing_if_singular
