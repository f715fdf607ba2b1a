# Arrays at the limits of the card's memory. Nothing else may use the card meanwhile.
# shellcheck shell=bash

if [[ $BACKEND == cuda ]]; then
    check_program "FFTs of very wide rows, and without room for cuFFT" fft/full_card
else
    skip "a full card" "it is for CUDA"
fi
