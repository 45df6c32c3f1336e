/* The size of the OpenMP team. */
#ifndef CPU_TEAM_H
#define CPU_TEAM_H

/* How many threads a parallel region of the calling thread may ask for: OpenMP's own number, or
 * fewer if the system would not start that many. libgomp ends the process when one fails to start.
 */
int cpu_team_size(void);

#endif
