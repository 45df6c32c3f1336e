#include <math.h>
#include <tenon/kernel.h>

typedef struct {
    float node, weight;
} point;

static const point gauss[] = {{-0.7745967F, 5.0F / 9}, {0, 8.0F / 9}, {0.7745967F, 5.0F / 9}};

TN_FN float sine_over(float middle, float half, TN_CONSTANT const point *rule)
{
    float sum = 0;
    for (int j = 0; j < 3; ++j)
        sum += rule[j].weight * sin(middle + half * rule[j].node);
    return half * sum;
}

TN_KERNEL(integrate, (int64_t n, TN_RESULT(float) area))
{
    const float half = (float)M_PI / (float)(2 * n);
    float sum = 0;
    TN_FOR(i, n)
        sum += sine_over((float)(2 * i + 1) * half, half, gauss);
    tn_reduce_sum(area, sum);
}
