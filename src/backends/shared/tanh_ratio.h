/* The constants of the fast tanh and sigmoid, for CPU vectors and GPU threads alike.
 *
 * With x = k ln(2) / 2 + r, |r| <= ln(2) / 4, and tanh(r) = odd(r) / even(r),
 *
 *     e^2x = 2^k (even + odd) / (even - odd).
 *
 * Both activations are ratios in e^2x, so each costs two short polynomials and one division. With
 * `below` and `above` for (2^k - 1) / 2 and (2^k + 1) / 2,
 *
 *     tanh(x) = (below even + above odd) / (above even + below odd).
 *
 * The 1 in `even` enters last, so that the small terms lose nothing to it. */
#pragma once

/* odd = r (1 + ODD_1 r^2 + ODD_2 r^4) and even = 1 + EVEN_1 r^2 + EVEN_2 r^4, fitted at Chebyshev
 * nodes. The ratio's relative error is under 6e-18. */
#define TANH_ODD_1 0.11109935780430419
#define TANH_ODD_2 0.0010574180698097924
#define TANH_EVEN_1 0.44443269113763173
#define TANH_EVEN_2 0.015868315117563685

/* Without the r^4 terms, for single precision: under 7e-10. */
#define TANH_SINGLE_ODD_1 0.06658699314408448F
#define TANH_SINGLE_EVEN_1 0.3999200796666418F

/* ln(2) / 2, and two parts of it such that k times the first is exact. */
#define HALF_LN2 0.34657359027997264
#define HALF_LN2_HIGH 0x1.62e42fee00000p-2
#define HALF_LN2_LOW 0x1.a39ef35793c76p-34
#define HALF_LN2_SINGLE_HIGH 0x1.62e4p-2F
#define HALF_LN2_SINGLE_LOW 0x1.7f7d1cp-21F

/* Adding this to k rounds it to a whole number, and leaves the exponent field of 2^(k - 1) in the
 * lowest bits. */
#define TANH_SHIFTER (0x1.8p52 + 1022)
#define TANH_SINGLE_SHIFTER (0x1.8p23F + 126)

/* tanh rounds to 1 past its bound. The sigmoid stops falling at minus its bound, while it is still
 * a normal number. */
#define TANH_BOUND 20.0
#define TANH_SINGLE_BOUND 10.0F
#define SIGMOID_BOUND 700.0
#define SIGMOID_SINGLE_BOUND 80.0F
