/* Marks for what the sanitizer backend would report, and the author intends. Include kernel.h, not
 * this file.
 *
 *   TN_ALLOW_RACE(expression)        its accesses may race with any others
 *   TN_ALLOW_UNWRITTEN(expression)   it may read memory that nothing has written
 *
 * Each has the value of its expression, which may be an assignment or a call, and is no lvalue. The
 * mark covers the helpers that the expression calls. On other backends it leaves no code. */
#ifndef TENON_KERNEL_MARKS_H
#define TENON_KERNEL_MARKS_H

#ifndef TN_ALLOW_RACE
#define TN_ALLOW_RACE(expression) (expression)
#endif

#ifndef TN_ALLOW_UNWRITTEN
#define TN_ALLOW_UNWRITTEN(expression) (expression)
#endif

#endif
