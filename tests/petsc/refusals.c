/* What a change of type loses gives an error, and never a wrong result. */
#include "suite.h"

#define IS_OLD PETSC_VERSION_LT(3, 19, 0)

static PetscErrorCode change_a_ghosted_type(PetscScalar *array, Vec *x)
{
    PetscCall(VecCreateGhostWithArray(PETSC_COMM_WORLD, 2, PETSC_DECIDE, 1, (const PetscInt[]){0},
                                      array, x));
    if (!array)
        PetscCall(VecSet(*x, 1));
    return VecSetType(*x, "tenon");
}

static PetscErrorCode update_lost_ghosts(PetscScalar *array)
{
    Vec x;
    PetscCall(change_a_ghosted_type(array, &x));
    return VecGhostUpdateBegin(x, INSERT_VALUES, SCATTER_FORWARD);
}

static PetscErrorCode set_a_lost_ghost(void)
{
    Vec x;
    PetscCall(change_a_ghosted_type(NULL, &x));
    return VecSetValueLocal(x, 2, 1, INSERT_VALUES);
}

static PetscErrorCode change_the_type_after_writing(PetscScalar value)
{
    Vec x;
    PetscScalar sum;
    PetscCall(VecCreateSeq(PETSC_COMM_SELF, 1, &x));
    PetscCall(VecSet(x, value));
    PetscCall(VecSetType(x, "tenon"));
    PetscCall(VecSum(x, &sum));
    EXPECT(sum == value, "the value is gone");
    return VecDestroy(&x);
}

static PetscErrorCode change_the_type_round_an_array(PetscScalar *array)
{
    Vec x;
    PetscCall(VecCreateSeqWithArray(PETSC_COMM_SELF, 1, 1, array, &x));
    PetscCall(VecSetType(x, "tenon"));
    return VecDestroy(&x);
}

static PetscErrorCode give_ghosts(Vec x)
{
    PetscCall(VecMPISetGhost(x, 1, (const PetscInt[]){0}));
    return VecGhostUpdateBegin(x, INSERT_VALUES, SCATTER_FORWARD);
}

static PetscErrorCode change_the_type_during_assembly(void)
{
    Mat mat;
    PetscCall(MatCreateSeqAIJ(PETSC_COMM_SELF, 2, 2, 1, NULL, &mat));
    PetscCall(MatSetValue(mat, 0, 0, 1, INSERT_VALUES));
    return MatSetType(mat, "aijtenon");
}

static PetscErrorCode change_the_type_from(MatType former)
{
    Mat mat;
    PetscCall(MatCreate(PETSC_COMM_WORLD, &mat));
    PetscCall(MatSetSizes(mat, 2, 2, PETSC_DETERMINE, PETSC_DETERMINE));
    PetscCall(MatSetType(mat, former));
    PetscCall(MatSetUp(mat));
    PetscCall(MatSetType(mat, "aijtenon"));
    return MatDestroy(&mat);
}

PetscErrorCode test_refusals(void)
{
    Mat mat;
    Vec b, x;
    PetscCall(make_laplacian("aijtenon", 6, &mat));
    PetscCall(MatCreateVecs(mat, &x, &b));
    PetscCall(MatMult(mat, x, b)); /* PetscFinalize gets these with their copies on the device */
    PetscCall(PetscPushErrorHandler(PetscReturnErrorHandler, NULL));
    const PetscErrorCode of_ghosts = IS_OLD ? PETSC_ERR_ORDER : PETSC_ERR_ARG_WRONG;
    const struct {
        PetscErrorCode found, expected;
    } codes[] = {{update_lost_ghosts(NULL), of_ghosts},
                 {update_lost_ghosts((PetscScalar[3]){0}), PETSC_ERR_ORDER},
                 {change_the_type_round_an_array((PetscScalar[]){1}), PETSC_ERR_ORDER},
                 {change_the_type_round_an_array(NULL), 0},
                 {set_a_lost_ghost(), of_ghosts},
                 {change_the_type_after_writing(0), 0},
                 {change_the_type_after_writing(1), IS_OLD ? PETSC_ERR_ORDER : 0},
                 {give_ghosts(x), PETSC_ERR_ARG_WRONG},
                 {change_the_type_during_assembly(), PETSC_ERR_ORDER},
                 {change_the_type_from(MATSHELL), PETSC_ERR_ARG_WRONG},
                 {change_the_type_from(MATMFFD), PETSC_ERR_ARG_WRONG},
                 {change_the_type_from(MATCONSTANTDIAGONAL), PETSC_ERR_ARG_WRONG},
                 {change_the_type_from(MATBAIJ), 0},
                 {change_the_type_from(MATSELL), 0},
                 {change_the_type_from(MATDENSE), 0}};
    PetscCall(PetscPopErrorHandler());
    for (int i = 0; i < COUNT_OF(codes); ++i)
        EXPECT(codes[i].found == codes[i].expected, "case %d gave the code %d, and not %d", i,
               (int)codes[i].found, (int)codes[i].expected);
    return 0;
}
