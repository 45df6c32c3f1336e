/* Newton's gravity between all pairs of bodies, in units where G = 1. */
#include "gravity.h"

/* a_i = sum over j of m_j d / (|d|^2 + softening^2)^(3/2), where d = x_j - x_i.
 *
 * An item keeps one body and its sum, while its group takes all the bodies a tile at a time. */
TN_KERNEL(attract, (int64_t n, float softening, TN_GLOBAL const body *TN_RESTRICT bodies,
                    TN_GLOBAL vector *TN_RESTRICT accelerations))
{
    TN_GROUP_SIZE(TILE, 4);
    TN_SHARED body tile[TILE];
    TN_GROUPS(g, (n + TILE - 1) / TILE) {
        TN_PER_ITEM float x, y, z, ax, ay, az;
        TN_ITEMS(i, tn_min(TILE, n - g * TILE)) {
            const body mine = bodies[g * TILE + i];
            x = mine.x;
            y = mine.y;
            z = mine.z;
        }
        for (int64_t first = 0; first < n; first += TILE) {
            /* Bodies without mass fill up the last tile. */
            TN_ITEMS(j, TILE)
                tile[j] = first + j < n ? bodies[first + j] : (body){0, 0, 0, 0};
            tn_barrier();
            TN_ITEMS(i, TILE) {
                TN_UNROLL_BY(32)
                for (int j = 0; j < TILE; ++j) {
                    const float dx = tile[j].x - x, dy = tile[j].y - y, dz = tile[j].z - z;
                    const float inverse =
                        tn_rsqrt(softening * softening + dx * dx + dy * dy + dz * dz);
                    const float pull = tile[j].mass * inverse * (inverse * inverse);
                    ax += pull * dx;
                    ay += pull * dy;
                    az += pull * dz;
                }
            }
            tn_barrier();
        }
        TN_ITEMS(i, tn_min(TILE, n - g * TILE))
            accelerations[g * TILE + i] = (vector){ax, ay, az};
    }
}

/* v += a dt */
TN_KERNEL(kick, (int64_t n, float dt, TN_GLOBAL const vector *a, TN_GLOBAL vector *v))
{
    TN_FOR(i, n) {
        v[i].x += a[i].x * dt;
        v[i].y += a[i].y * dt;
        v[i].z += a[i].z * dt;
    }
}

/* x += v dt */
TN_KERNEL(drift, (int64_t n, float dt, TN_GLOBAL const vector *v, TN_GLOBAL body *bodies))
{
    TN_FOR(i, n) {
        bodies[i].x += v[i].x * dt;
        bodies[i].y += v[i].y * dt;
        bodies[i].z += v[i].z * dt;
    }
}
