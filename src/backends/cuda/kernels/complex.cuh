/* Complex numbers for kernels, aligned so that one instruction moves one. */
#pragma once

template <typename Real> struct alignas(2 * sizeof(Real)) complex_number {
    Real re, im;
};

template <typename Real>
__device__ inline complex_number<Real> operator*(complex_number<Real> a, complex_number<Real> b)
{
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

template <typename Real> __device__ inline Real power_of(complex_number<Real> value)
{
    return value.re * value.re + value.im * value.im;
}
