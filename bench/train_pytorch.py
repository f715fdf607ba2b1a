"""Prints the Mrecords/s of the classic swarm's error evaluations in PyTorch, written in two ways:
single precision, no TF32, all 100 iterations in one CUDA graph. It is not timed moving the swarm."""

import statistics
import sys
from typing import Callable, NamedTuple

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


def batched(problem: Problem) -> torch.Tensor:
    """As it is usually written: a batched product per layer, with a row per record."""
    first = problem.first_weights.view(PARTICLES, HIDDEN, INPUTS + 1).mT
    inputs = problem.inputs[:INPUTS].T.expand(PARTICLES, RECORDS, INPUTS)
    hidden = torch.baddbmm(first[:, INPUTS:], inputs, first[:, :INPUTS]).tanh_()
    outputs = torch.baddbmm(problem.second_biases, hidden, problem.second_weights.mT).tanh_()
    return outputs.squeeze(2).sub_(problem.targets).square_().mean(dim=1)


def merged(problem: Problem) -> torch.Tensor:
    """Tuned: the whole swarm's first layer is one product, which also adds the biases."""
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


def measure(errors: Callable[[Problem], torch.Tensor], problem: Problem) -> float:
    errors(problem)  # cuBLAS cannot start inside a capture
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for _ in range(ITERATIONS):
            found = errors(problem)
    seconds = statistics.median(replay_seconds(graph) for _ in range(15))

    expected = merged(Problem(*(array.double() for array in problem)))
    if not ((found - expected).abs() <= 64 * 2**-24 * (1 + expected)).all():
        sys.exit(f"train_pytorch: the {errors.__name__} errors are wrong")
    return RECORDS * PARTICLES * ITERATIONS / seconds / 1e6


def main() -> None:
    torch.manual_seed(1)
    torch.backends.cuda.matmul.allow_tf32 = False
    problem = make_problem()
    for errors in (batched, merged):
        print(errors.__name__, measure(errors, problem))


if __name__ == "__main__":
    main()
