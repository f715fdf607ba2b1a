#!/usr/bin/env bats
# The real result sets in results/, and what the README quotes from them.
# shellcheck disable=SC2154 # `says` sets page
load timings

@test "the README's verdict is that of the reference run" {
    quoted=$(sed -n '/^    Use the /,/^$/p' "$SOURCE/README.md" | tr -s ' \n' ' ')
    [[ $quoted == *'times faster'* ]]
    says "$quoted" "$SOURCE/results/h100/eigenvalue.h5"
    [[ $page == *'#SBATCH --gres=gpu:1'*'start-up swamps'* ]]
}

@test "a whole default job of a GPU node fits one page, with advice for each workload" {
    says 'Use the GPU queue for solve and train' "$SOURCE/results/h100/default.h5"
    [[ $page == *'Use the CPU queue for fft'*'checked and passed, in 744 trials'* ]]
    (($(hpcurve report "$SOURCE/results/h100/default.h5" | wc -l) <= 50))
}

@test "with prices, every workload keeps a row, and the advice does not overstate" {
    says 'The break-even in cost may lie higher' "$SOURCE/results/h100/default.h5" --core-hour 0.05 --gpu-hour 2.40
    [[ $page == *'solve (double) 96-128'*' fft (forward, '*' train (pso, '*' train (rprop, '*'more are left out'* ]]
    [[ $page == *'stays on it for 2 to 7 calls'* ]]
}

@test "a program's energy and picture name the clock that they go by" {
    says 'Energy for one whole run at 4096' "$SOURCE/results/h100/eigenvalue.h5" --full
    command -v gnuplot >/dev/null || skip "gnuplot is not installed"
    hpcurve plot "$SOURCE/results/h100/eigenvalue.h5" -o plots
    grep -q 'own timer' plots/program-eigenvalue.svg
}
