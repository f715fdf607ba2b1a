"""Prints the Mrecords/s of the classic swarm's error evaluations in PyTorch: single precision, no
TF32, all 100 iterations in one CUDA graph. Unlike hpcurve, it is not timed moving the swarm."""

import statistics
import sys
from typing import NamedTuple

import torch

RECORDS, INPUTS, HIDDEN, PARTICLES, ITERATIONS = 10000, 10, 50, 30, 100


class Problem(NamedTuple):
    inputs: torch.Tensor  # with a row of ones, for the biases
    targets: torch.Tensor
    first_weights: torch.Tensor
    second_weights: torch.Tensor
    second_biases: torch.Tensor


def uniform(*shape: int) -> torch.Tensor:
    return 2 * torch.rand(shape, device="cuda") - 1


def make_problem() -> Problem:
    return Problem(
        torch.cat([uniform(INPUTS, RECORDS), torch.ones(1, RECORDS, device="cuda")]),
        uniform(RECORDS),
        uniform(PARTICLES * HIDDEN, INPUTS + 1),
        uniform(PARTICLES, 1, HIDDEN),
        uniform(PARTICLES, 1, 1),
    )


def errors(problem: Problem) -> torch.Tensor:
    """The whole swarm's first layer is one product."""
    hidden = (problem.first_weights @ problem.inputs).tanh_().view(PARTICLES, HIDDEN, RECORDS)
    outputs = torch.baddbmm(problem.second_biases, problem.second_weights, hidden).tanh_()
    return outputs.sub_(problem.targets).square_().mean(dim=(1, 2))


def replay_seconds(graph: torch.cuda.CUDAGraph) -> float:
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    start.record()
    graph.replay()
    end.record()
    end.synchronize()
    return float(start.elapsed_time(end)) / 1e3


def main() -> None:
    torch.manual_seed(1)
    torch.backends.cuda.matmul.allow_tf32 = False
    problem = make_problem()
    errors(problem)  # cuBLAS cannot start inside a capture
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for _ in range(ITERATIONS):
            found = errors(problem)
    seconds = statistics.median(replay_seconds(graph) for _ in range(15))

    expected = errors(Problem(*(array.double() for array in problem)))
    if not ((found - expected).abs() <= 64 * 2**-24 * (1 + expected)).all():
        sys.exit("train_pytorch: the errors are wrong")
    print(RECORDS * PARTICLES * ITERATIONS / seconds / 1e6)


if __name__ == "__main__":
    main()
