/* Each marked line must fail to compile, as C and as C++, and no other line may. */
#include <tenon/tenon.h>

TN_STRUCT(cell, (int32_t id;));
TN_STRUCT(face, (int32_t id;));
TN_STRUCT(type, (int32_t id;)); /* what the macro derives from a name is no name of the API */

struct vector {
    float x, y, z;
};

struct index_pair {
    int x, y;
};

void misuse(tenon_buffer buffer, const double *constant, void *untyped, double **nested,
            struct vector vector, struct index_pair indices, cell plain, const cell *fixed)
{
    double result = 0;
    (void)TENON_ARG(buffer);
    (void)TENON_ARG(&result);
    (void)TENON_STRUCT_ARG(cell, fixed);
    (void)TENON_STRUCT_RESULT(cell, &plain);

#ifdef REFUSED
    (void)TENON_ARG(constant);                                     /* refused */
    (void)TENON_ARG(untyped);                                      /* refused */
    (void)TENON_ARG(nested);                                       /* refused */
    (void)TENON_ARG(&buffer);                                      /* refused */
    (void)TENON_ARG("text");                                       /* refused */
    (void)TENON_ARG(1.0L);                                         /* refused */
    (void)TENON_ARG(vector);                                       /* refused */
    (void)TENON_ARG(indices);                                      /* refused */
    (void)TENON_ARG(plain);                                        /* refused */
    (void)TENON_LAUNCH(NULL, NULL, tenon_items(1), buffer, fixed); /* refused */
    (void)TENON_STRUCT_ARG(face, &plain);                          /* refused */
    (void)TENON_STRUCT_RESULT(cell, fixed);                        /* refused */
#else
    (void)constant, (void)untyped, (void)nested, (void)vector, (void)indices;
#endif
}
