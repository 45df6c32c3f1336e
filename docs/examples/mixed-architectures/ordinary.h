/* What two ordinary shared libraries both define. */
#ifndef ORDINARY_H
#define ORDINARY_H

#ifdef __cplusplus
extern "C" {
#endif

/* Runs a kernel that gives the number of its build. 0 if it could not run. */
int which_build(void);

#ifdef __cplusplus
}
#endif

#endif
