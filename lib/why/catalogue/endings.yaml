# How jobs end: kills, states and exit codes. An exit code is matched as STATUS:SIGNAL.
- name: out-of-memory
  text: ["oom-kill", "oom_kill", "Out Of Memory", "xceeded memory limit", "job memory limit", "step memory limit", "xceeded virtual memory limit"]
  reason: ["OutOfMemory"]
  state: ["OUT_OF_ME*"]
  pattern: 'Detected \d+ oom.kill|oom.kill[: ]|: Out Of Memory|[Ee]xceeded (?:job |step |virtual )?memory limit'
  sample: "slurmstepd: error: Detected 1 oom-kill event(s) in StepId=4242.batch cgroup."
  summary: the job used more memory than it asked for, and a process was killed
  cause: This is the node's main memory, not the GPU's. Either the work needs more, or the program
    leaks. Slurm samples usage, so the MaxRSS that it reports can miss the peak.
  change:
    - Ask for more with --mem or --mem-per-cpu.
    - If a larger request only fails later, find the leak; look at caches, data-loader workers and
      files in /dev/shm, which all count.
  waiting: futile
  fields: [MinMemoryNode, MinMemoryCPU, ReqMem, MaxRSS]
  options: [mem, mem-per-cpu, mem-per-gpu]
  inspect: [more-memory]
  hides: [killed, worker-killed]
  rules: [memory-without-unit, directive-after-command, indented-directive, misspelt-directive,
    less-memory-than-vram]

- name: time-limit
  text: ["DUE TO TIME LIMIT", "hitting max wall clock limit"]
  reason: ["TimeLimit"]
  state: ["TIMEOUT"]
  sample: "slurmstepd: error: *** JOB 4242 ON cpu01 CANCELLED AT 2026-03-01T12:00:03 DUE TO TIME LIMIT ***"
  summary: the job reached its time limit and was ended
  cause: Slurm ends a job when its --time is up, finished or not. If the log went quiet long before
    that, the program hung and more time will not help.
  change:
    - Raise --time, or save checkpoints; --signal=B:USR1@300 warns the script five minutes ahead.
  waiting: futile
  fields: [TimeLimit, RunTime]
  options: [time]
  inspect: [more-time]
  hides: [killed, cancelled]
  rules: [time-in-minutes, directive-after-command, indented-directive, misspelt-directive,
    srun-inside-srun, steps-run-in-turn]

- name: preempted
  text: ["DUE TO PREEMPTION"]
  state: ["PREEMPTED"]
  sample: "slurmstepd: error: *** JOB 4242 ON gpu01 CANCELLED AT 2026-03-01T12:00:03 DUE TO PREEMPTION ***"
  summary: the job was ended to make room for one of higher priority
  cause: Its partition or QOS uses nodes only while their owners do not need them.
  change:
    - Save checkpoints and add --requeue, or use a partition or QOS that is not preempted.
  waiting: helps
  fields: [Partition, QOS, PreemptTime]
  hides: [killed, cancelled]

- name: node-failure
  text: ["DUE TO NODE FAILURE", "Node failure on", "UNCORRECTABLE MEMORY ERROR", "killed due node failure"]
  state: ["NODE_FAIL", "BOOT_FAIL"]
  sample: "srun: error: Node failure on cpu03"
  summary: one of the job's nodes failed
  cause: It crashed, did not boot or stopped answering the controller. The script is seldom at fault.
  change:
    - Submit the job again. If the same node fails twice, avoid it with --exclude and tell the staff.
  waiting: helps
  fields: [NodeList, FailedNode]
  hides: [killed, cancelled]

- name: requeued
  text: ["DUE TO JOB REQUEUE"]
  state: ["REQUEUED"]
  sample: "slurmstepd: error: *** JOB 4242 ON gpu01 CANCELLED AT 2026-03-01T12:00:03 DUE TO JOB REQUEUE ***"
  summary: the job was stopped and put back in the queue
  cause: The script, you, the staff or a preemption requeued it. It will run again from its first
    line, under the same id.
  change:
    - Make the script resume from a checkpoint, and add --open-mode=append to keep the earlier log.
  waiting: helps
  fields: [Restarts]
  hides: [killed, cancelled]

- name: task-failure-ended-step
  text: ["DUE TO TASK FAILURE"]
  sample: "error: *** STEP 4242.0 ON cpu01 CANCELLED AT 2026-03-01T12:00:03 DUE TO TASK FAILURE ***"
  summary: one task failed, and Slurm ended the step's others
  cause: That is what --kill-on-bad-exit, or the site's KillOnBadExit, asks for.
  change:
    - Look above this line for the first task's own error. Tasks that were "Terminated" are not at fault.
  waiting: futile
  weak: true

- name: cancelled
  text: [" CANCELLED AT "]
  state: ["CANCELLED*"]
  pattern: 'CANCELLED AT \S+ (?:\*\*\*|DUE to SIGNAL)'
  sample: "slurmstepd: error: *** JOB 4242 ON cpu01 CANCELLED AT 2026-03-01T12:00:03 ***"
  summary: the job or one of its steps was cancelled
  cause: Someone ran scancel or pressed Ctrl-C. Slurm also cancels steps that are still running when
    the script ends, or when another of their tasks has failed.
  change:
    - '`sacct -j {job} -o JobID,State%30` shows the user id that cancelled it.'
    - If the script starts steps with &, end it with `wait`.
  waiting: may-help
  weak: true
  hides: [killed]
  rules: [background-without-wait]

- name: deadline-missed
  reason: ["DeadLine"]
  state: ["DEADLINE"]
  sample: DeadLine
  summary: the job could no longer end before its deadline, and was removed
  cause: With --deadline, Slurm drops a job once its time limit no longer fits before that time.
  change:
    - Submit it again with a later --deadline, a shorter --time or a --time-min.
  waiting: futile
  fields: [Deadline, TimeLimit]
  options: [deadline, time]

- name: inactive-allocation
  reason: ["InactiveLimit"]
  sample: InactiveLimit
  summary: the job was ended because its srun or salloc stopped answering
  cause: The terminal was closed or suspended, or the login node lost contact with the controller.
  change:
    - Use sbatch for long work, or keep the session alive in tmux.
  waiting: futile
  hides: [time-limit]

- name: launch-failed
  reason: ["JobLaunchFailure"]
  exit: ["0:53"]
  text: ["Could not open stdout file", "Could not open stderr file", "IO setup failed"]
  sample: JobLaunchFailure
  summary: the job failed before its script began, so it may have left no log
  cause: Most often Slurm could not create the log file. Its folder is missing (Slurm creates it only
    from 23.02), is not writable or not mounted on the node, or the quota is full.
  change:
    - Create the folder of --output and --error before submitting, on a shared file system, and check
      your quota. If that is not it, give the staff the job id.
  waiting: futile
  fields: [StdOut, StdErr, BatchHost]
  options: [output, error]
  inspect: [log-folder]
  rules: [missing-log-folder, log-is-folder, tilde-in-path, variable-in-directive]

- name: unkillable-step
  text: ["JOB NOT ENDING WITH SIGNALS", "Kill task failed"]
  sample: "slurmstepd: error: *** JOB 4242 STEPD TERMINATED ON gpu01 AT 2026-03-01T12:02:03 DUE TO JOB NOT ENDING WITH SIGNALS ***"
  summary: a process would not end when the job did
  cause: It was stuck in the kernel, usually on a file system or a GPU driver. Slurm drains such a node.
  change:
    - Tell the staff the node and the time. Check that the job's last output files are whole.
  waiting: may-help

- name: suspended
  state: ["SUSPENDED", "STOPPED"]
  sample: SUSPENDED
  summary: the job is paused
  cause: A job of higher priority or an administrator has suspended it, or it was sent SIGSTOP. It
    keeps its memory.
  change:
    - A suspended job resumes by itself or by the staff's hand; a stopped one with
      `scancel --signal=CONT {job}`.
  waiting: may-help
  fields: [SuspendTime]

- name: killed
  text: ["Killed", "exit code 137", "exitcode: -9", "signal 9 (SIGKILL)", "signal: killed", "WTERMSIG 9"]
  exit: ["137:0", "9:0", "0:9"]
  pattern: '^Killed$|line \d+: +\d+ Killed|tasks? [\d,-]+: Killed|exit code 137|exitcode: -9|signal 9 \(|signal: killed|WTERMSIG 9\b'
  sample: "/var/spool/slurmd/job04242/slurm_script: line 9: 31337 Killed     python train.py"
  summary: a process was killed with SIGKILL
  cause: The program did not end by itself, and nothing here says who killed it.
  suspects:
    - The job ran out of memory. This is by far the most common cause.
    - The job was cancelled or reached its time limit, and did not end in time.
  change:
    - Look for OUT_OF_MEMORY in `sacct -j {job} -o JobID,State%20,ReqMem,MaxRSS`, and if so raise --mem.
  waiting: futile
  fields: [MinMemoryNode, MinMemoryCPU, ReqMem, MaxRSS]
  options: [mem, mem-per-cpu, mem-per-gpu]

- name: segmentation-fault
  text: ["Segmentation fault", "segmentation fault occurred", "exit code 139", "exitcode: -11"]
  exit: ["139:0", "11:0", "0:11"]
  sample: "srun: error: cpu01: task 3: Segmentation fault (core dumped)"
  summary: the program crashed on a bad memory access
  cause: The crash is in the program or a library; Slurm only reports it.
  suspects:
    - The stack is too small, which is common in Fortran and OpenMP programs.
    - Other modules are loaded than the program was built with.
    - The program has a bug, or its input is not what it expects.
  change:
    - Try `ulimit -s unlimited` and the modules of the build; then run a small case under a debugger.
  waiting: futile

- name: illegal-instruction
  text: ["Illegal instruction", "exit code 132"]
  exit: ["132:0", "0:4"]
  sample: "srun: error: big01: task 0: Illegal instruction (core dumped)"
  summary: the program uses instructions that this node's CPU lacks
  cause: It was compiled for a newer or different processor, often with -march=native on another node.
  change:
    - Build it on the oldest kind of node that it must run on, or pick nodes with --constraint;
      `sinfo -o "%N %f"` lists their features.
  waiting: futile
  fields: [NodeList]

- name: bus-error
  text: ["Bus error", "exit code 135"]
  exit: ["135:0", "0:7"]
  sample: "srun: error: cpu01: task 0: Bus error (core dumped)"
  summary: the program lost memory that it had mapped from a file
  cause: A mapped file could not be read or grown.
  suspects:
    - Shared memory (/dev/shm) or the job's memory ran out.
    - The program or a library was rebuilt or replaced while it ran.
  change:
    - Raise --mem, and leave a running job's programs and environment untouched.
  waiting: futile

- name: exit-not-found
  exit: ["127:0"]
  text: ["exit code 127"]
  sample: "127:0"
  summary: a command or a shared library was not found
  cause: That is what exit code 127 means. The log names it.
  change:
    - Load the module or activate the environment in the script, before the command.
  waiting: futile
  weak: true
  hides: [exit-code]

- name: exit-not-executable
  exit: ["126:0"]
  text: ["exit code 126"]
  sample: "126:0"
  summary: a command was found but could not be run
  cause: That is what exit code 126 means. The file is not executable, or is a folder.
  change:
    - Run `chmod +x` on it, or start it through its interpreter.
  waiting: futile
  weak: true
  hides: [exit-code]

- name: ended-by-signal
  exit: ["0:[1-9]*", "129:0", "13[0-46]:0", "138:0", "14[0-3]:0"]
  reason: ["RaisedSignal*"]
  sample: "0:15"
  summary: the script or its last command was ended by a signal
  cause: The signal is the number after the colon, or the exit code less 128. 6 is the program's own
    abort, 15 a request to end, and 10 and 12 usually come from --signal with no trap to catch them.
  change:
    - Read the end of the log. If the job uses --signal, the receiver must handle that signal.
  waiting: futile
  weak: true
  hides: [exit-code]
  options: [signal]
  rules: [signal-never-handled]

- name: exit-code
  exit: ["[1-9]*"]
  reason: ["NonZeroExitCode"]
  text: ["Exited with exit code"]
  sample: "srun: error: cpu01: task 0: Exited with exit code 1"
  summary: the program ended with an error of its own
  cause: Slurm ran it and only passes on its exit code. A script's code is that of its last command.
  change:
    - Read the log from its first error on; later errors often follow from that one.
  waiting: futile
  weak: true
  fields: [StdErr]
  inspect: [last-line]

- name: running
  state: ["RUNNING"]
  sample: RUNNING
  summary: the job was running when Slurm reported this
  cause: Slurm knows of nothing wrong. If the log stays empty, the program may be buffering its output.
  waiting: irrelevant
  weak: true
  fields: [RunTime, TimeLimit, NodeList, StdOut]

- name: completed
  state: ["COMPLETED"]
  sample: COMPLETED
  summary: the job completed
  cause: The script's last command succeeded. Without `set -e`, earlier ones may have failed.
  waiting: irrelevant
  weak: true
  fields: [RunTime, StdOut]
