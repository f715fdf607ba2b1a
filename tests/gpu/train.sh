# The fused training kernels, and the trainers' steps.
# shellcheck shell=bash

# On equal problems, the GPU's swarm and steps must end where the CPU's do.
trains_as_the_cpu() {
    passed both && has both side cpu gpu &&
        paste <(column case both) <(column detail both) | awk -F '\t' '
            { sub(/.*mean_squared_error=/, "", $2); error = $2 + 0; print $1, error }
            $1 in first { pairs++; if ((error / first[$1] - 1)^2 > 1e-8) exit pairs = 9 }
            { first[$1] = error }
            END { exit pairs != 2 }'
}

# ran_as JOB TEXT: every row's detail has that.
ran_as() {
    passed "$1" && ! column detail "$1" | grep -v "$2"
}

sums_do_not_drift() {
    passed repeated && has repeated variant blas fused
}

fused_has_three_ranks() {
    passed shared && has shared ranks 3
}

brief=(--variant fused --trainer 'pso,rprop' --repeats 2)
start classic 1 train "${brief[@]}" --sizes 10,10000
start largest 1 train "${brief[@]}" --sizes 100,20000 --inputs 64 --hidden 256 --outputs 16 \
    --activation sigmoid --iterations 3 --particles 2
start long 1 train "${brief[@]}" --sizes 3000000 --inputs 2 --hidden 3 --iterations 3 --particles 2
yes $'0,0,0\n0,1,1\n1,0,1\n1,1,0' | head -1000000 >xor.csv
start repeated 1 train --input xor.csv --variant blas,fused --trainer pso,rprop --precision double \
    --hidden 1 --iterations 1 --particles 3 --repeats 1
deep=("${brief[@]}" --sizes '10,20000' --iterations 5 --particles 3 --outputs 16)
start deep 1 train "${deep[@]}" --inputs 64 --hidden 128,128,128
HPCURVE_OLD_GPU=1 start deep-old 1 train "${deep[@]}" --hidden 50,40,30,20 --activation sigmoid
start deeper 1 train "${brief[@]}" --sizes 100 --hidden 5,4,3,3,3 --iterations 3
BACKEND=cpu,$BACKEND start both 1 train "${brief[@]}" --sizes 200 --precision double --threads 1 \
    --iterations 15 --particles 70
start shared 3 train "${brief[@]}" --share-gpu --sizes 2,1000 --iterations 4
wait

check "fused trains the classic network" passed classic
check "fused trains its largest network" passed largest
check "fused takes more records than one grid holds" passed long
check "sums over many repeated records do not drift" sums_do_not_drift
check "fused trains a deep network" ran_as deep products=
check "fused trains it without tensor cores" ran_as deep-old products=scalar
check "a deeper network goes to blas, and the row says so" ran_as deeper fallback=blas
check "both trainers end at the CPU's error" trains_as_the_cpu
check "three ranks split the records of fused" fused_has_three_ranks

for program in activations networks deep_networks; do
    check_program "tests/backends/mlp/$program" mlp/$program "$BACKEND"
done
HPCURVE_OLD_GPU=1 check_program "deep_networks on older cards" mlp/deep_networks "$BACKEND"
