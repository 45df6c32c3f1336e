/* The arithmetic of the everyday kernels, which Tenon's side and the baselines share so that they
 * compute the same. It is included once for each type, with `real`, TN_FN and TYPED(name) defined.
 */

/* clang-format off */
#define D3Q19_X {0, 1, -1, 0,  0, 0,  0, 1, -1,  1, -1, 1, -1,  1, -1, 0,  0,  0,  0}
#define D3Q19_Y {0, 0,  0, 1, -1, 0,  0, 1, -1, -1,  1, 0,  0,  0,  0, 1, -1,  1, -1}
#define D3Q19_Z {0, 0,  0, 0,  0, 1, -1, 0,  0,  0,  0, 1, -1, -1,  1, 1, -1, -1,  1}
/* clang-format on */

/* Population q after a BGK collision. `along` is the flow's velocity in its direction. */
TN_FN real TYPED(collide)(int q, real population, real density, real along, real speed2)
{
    const real weight = q == 0 ? (real)1 / 3 : q < 7 ? (real)1 / 18 : (real)1 / 36;
    const real equilibrium =
        weight * density * (1 + 3 * along + (real)4.5 * along * along - (real)1.5 * speed2);
    return population + (real)1.2 * (equilibrium - population);
}

/* The Lennard-Jones force over the distance, from the distance's square. No pair of the suite's
 * particles is near the cutoff, where a rounding would decide. */
TN_FN real TYPED(lennard_jones)(real r2)
{
    if (r2 > (real)2.94)
        return 0;
    const real inverse2 = 1 / r2;
    const real inverse6 = inverse2 * inverse2 * inverse2;
    return 24 * inverse2 * inverse6 * (2 * inverse6 - 1);
}

/* The normal distribution function, by formula 26.2.17 of Abramowitz and Stegun. */
TN_FN real TYPED(normal)(real x)
{
    const real t = 1 / (1 + (real)0.2316419 * fabs(x));
    const real high = (real)1.781477937 + t * ((real)-1.821255978 + t * (real)1.330274429);
    const real series = t * ((real)0.319381530 + t * ((real)-0.356563782 + t * high));
    const real tail = (real)0.3989422804014327 * exp(-x * x / 2) * series;
    return x > 0 ? 1 - tail : tail;
}

/* The Black-Scholes price of a European call. */
TN_FN real TYPED(call_price)(real spot, real strike, real years)
{
    const real rate = (real)0.02;
    const real spread = (real)0.3 * sqrt(years);
    const real d = (log(spot / strike) + rate * years) / spread + spread / 2;
    return spot * TYPED(normal)(d) - strike * exp(-rate * years) * TYPED(normal)(d - spread);
}

/* The monotonised central slope, from the differences on either side of a cell. */
TN_FN real TYPED(limited_slope)(real left, real right)
{
    if (left * right <= 0)
        return 0;
    const real central = (left + right) / 2;
    return central * fmin((real)1, 2 * fmin(fabs(left), fabs(right)) / fabs(central));
}

/* The bin of a value in [0, 1). */
TN_FN int TYPED(bin_of)(real value)
{
    return (int)(value * (real)BINS);
}
