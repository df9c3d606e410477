/* How a program wants its tasks laid out. Templates declare one; the normaliser provides it. */
#ifndef JOB_LAYOUT_H
#define JOB_LAYOUT_H

typedef enum {
    LAYOUT_ANY,           /* nothing is known of the program: the request's counts decide */
    LAYOUT_ONE_TASK,      /* one process, with all of the CPUs and GPUs, on one node */
    LAYOUT_RANKS,         /* --ntasks processes of one thread each, started by srun */
    LAYOUT_RANKS_THREADS, /* the same, each with --cpus-per-task threads */
    LAYOUT_TASK_PER_NODE, /* one launcher on each node, which sees all of the node's GPUs */
    LAYOUT_TASK_PER_GPU,  /* a process for each GPU, which sees all of its node's GPUs */
} Layout;

#endif
