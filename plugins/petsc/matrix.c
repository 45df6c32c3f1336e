#include "matrix.h"

#include "products.h"
#include "vector.h"
#include "writes.h"

#include <stdbool.h>

#define SUFFIX "tenon"

typedef PetscErrorCode (*method)(Mat);

/* The sequential or the parallel form of the type, and the methods of its base that it wraps. */
typedef struct kind {
    MatType base, name;
    const char *conversion;
    method destroy, retrieve_values;
} kind;

#define KIND(base)                                                             \
    {                                                                          \
        base, base SUFFIX, "MatConvert_" base "_" base SUFFIX "_C", NULL, NULL \
    }
static kind sequential = KIND(MATSEQAIJ), parallel = KIND(MATMPIAIJ);

static const char retrieval[] = "MatRetrieveValues_C";
static const char any_product[] = "MatProductSetFromOptions_anytype_C";

static kind *kind_of(Mat mat)
{
    return strncmp(((PetscObject)mat)->type_name, MATMPIAIJ, strlen(MATMPIAIJ)) ? &sequential
                                                                                : &parallel;
}

PetscErrorCode matrix_get_names(Mat mat, MatType *name, MatType *base)
{
    PetscBool is_ours;
    PetscCall(
        PetscObjectTypeCompareAny((PetscObject)mat, &is_ours, sequential.name, parallel.name, ""));
    *name = is_ours ? kind_of(mat)->name : NULL;
    *base = is_ours ? kind_of(mat)->base : NULL;
    return PETSC_SUCCESS;
}

static PetscErrorCode destroy(Mat mat, const kind *of)
{
    PetscCall(products_free(mat));
    PetscCall(PetscObjectComposeFunction((PetscObject)mat, of->conversion, NULL));
    PetscCall(PetscObjectComposeFunction((PetscObject)mat, any_product, NULL));
    return of->destroy(mat);
}

/* There are two, since MatHeaderMerge destroys a matrix that has no name. */
static PetscErrorCode destroy_sequential(Mat mat)
{
    return destroy(mat, &sequential);
}

static PetscErrorCode destroy_parallel(Mat mat)
{
    return destroy(mat, &parallel);
}

/* PETSc 3.18 changes the values here without raising the state. */
static PetscErrorCode retrieve_values(Mat mat)
{
    PetscCall(kind_of(mat)->retrieve_values(mat));
    return PetscObjectStateIncrease((PetscObject)mat);
}

/* Calls the first factor's method of this name that is not `except`, if the product still lacks
 * one. */
static PetscErrorCode try_factors(Mat result, const char *name, method except)
{
    const Mat factors[] = {result->product->A, result->product->B, result->product->C};
    for (int i = 0; i < 3 && factors[i] && !result->ops->productsymbolic; ++i) {
        method found;
        PetscCall(PetscObjectQueryFunction((PetscObject)factors[i], name, &found));
        if (found && found != except)
            return found(result);
    }
    return PETSC_SUCCESS;
}

/* PETSc finds the method for a product of unlike matrices by their exact types, and comes here when
 * that fails. This looks again, as if the matrices of this type were standard ones. */
static PetscErrorCode choose_product(Mat result)
{
    const Mat factors[] = {result->product->A, result->product->B, result->product->C};
    char name[256] = "MatProductSetFromOptions_";
    for (int i = 0; i < 3 && factors[i]; ++i) {
        MatType ours, base;
        PetscCall(matrix_get_names(factors[i], &ours, &base));
        PetscCall(
            PetscStrlcat(name, ours ? base : ((PetscObject)factors[i])->type_name, sizeof name));
        PetscCall(PetscStrlcat(name, "_", sizeof name));
    }
    PetscCall(PetscStrlcat(name, "C", sizeof name));
    PetscCall(try_factors(result, name, NULL));
    return try_factors(result, any_product, choose_product);
}

/* From the base type, keeping all that the matrix holds. */
static PetscErrorCode convert(Mat from, PETSC_UNUSED MatType type, MatReuse reuse, Mat *to)
{
    if (reuse == MAT_REUSE_MATRIX)
        return MatCopy(from, *to, SAME_NONZERO_PATTERN);
    if (reuse == MAT_INITIAL_MATRIX)
        PetscCall(MatDuplicate(from, MAT_COPY_VALUES, to));
    Mat mat = *to;
    PetscObject header = (PetscObject)mat;
    kind *of = kind_of(mat);
    if (!of->destroy) {
        of->destroy = mat->ops->destroy;
        PetscCall(PetscObjectQueryFunction(header, retrieval, &of->retrieve_values));
    }
    if (mat->ops->destroy == of->destroy) /* one from MatCreateSubMatrices has its own */
        mat->ops->destroy = of == &parallel ? destroy_parallel : destroy_sequential;
    products_set(mat->ops);
    PetscCall(PetscObjectComposeFunction(header, retrieval, retrieve_values));
    PetscCall(PetscObjectComposeFunction(header, any_product, choose_product));
    PetscCall(PetscObjectComposeFunction(header, of->conversion, convert));
    PetscCall(MatSetVecType(mat, VECTENON));
    return PetscObjectChangeTypeName(header, of->name);
}

/* Whether a program would go on to fill a matrix of this type with MatSetValues. One that it
 * defines in another way, such as a shell, would be left as an empty matrix that multiplies. */
static bool takes_entries(MatType name)
{
    static const char *const families[] = {"aij",   "dense",     "sell",
                                           "hypre", "elemental", "scalapack"};
    for (size_t i = 0; i < sizeof families / sizeof *families; ++i) {
        if (strstr(name, families[i]))
            return true;
    }
    return strcmp(name, MATIS) == 0;
}

static PetscErrorCode create(Mat mat, const kind *of)
{
    PetscBool is_base;
    /* A matrix of another type has been destroyed by now, but may still bear that name. */
    const MatType former = ((PetscObject)mat)->type_name;
    PetscCheck(!former || takes_entries(former), PetscObjectComm((PetscObject)mat),
               PETSC_ERR_ARG_WRONG,
               "the change from %s to %s would lose the operator; in place of -mat_type, use "
               "-dm_mat_type, or give the assembled matrix an options prefix",
               former, of->name);
    /* MatSetType drops an unassembled matrix's entries and preallocation, and MatSetValues would
     * then crash. It has converted an assembled one instead. */
    PetscCheck(mat->insertmode == NOT_SET_VALUES, PETSC_COMM_SELF, PETSC_ERR_ORDER,
               "the change to %s would lose the entries; set the type before MatSetValues, or "
               "after assembly",
               of->name);
    const PetscBool had_a_type = ((PetscObject)mat)->state > 1; /* each MatSetType raises it */
    const PetscBool was_set_up = had_a_type && mat->rmap->setupcalled;
    PetscCall(PetscObjectChangeTypeName((PetscObject)mat, NULL));
    PetscCall(MatSetType(mat, of->base));
    PetscCall(PetscObjectTypeCompare((PetscObject)mat, of->base, &is_base));
    PetscCheck(is_base, PetscObjectComm((PetscObject)mat), PETSC_ERR_SUP,
               "%s builds on %s, which -mat_seqaij_type has turned into %s", of->name, of->base,
               ((PetscObject)mat)->type_name);
    PetscCall(convert(mat, of->name, MAT_INPLACE_MATRIX, &mat));
    return was_set_up ? MatSetUp(mat) : PETSC_SUCCESS;
}

static PetscErrorCode create_sequential(Mat mat)
{
    return create(mat, &sequential);
}

static PetscErrorCode create_parallel(Mat mat)
{
    return create(mat, &parallel);
}

PetscErrorCode matrix_register(void)
{
    PetscCall(MatRegister(sequential.name, create_sequential));
    PetscCall(MatRegister(parallel.name, create_parallel));
    PetscCall(writes_watch());
    return MatRegisterRootName(MATAIJ SUFFIX, sequential.name, parallel.name);
}
