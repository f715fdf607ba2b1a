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
